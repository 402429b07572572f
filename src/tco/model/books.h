// An option's money. It moves only by being posted to a line of tco/lines.h, and that table alone
// says which of these sums it joins.
#pragma once

#include "tco/model/world.h"

// Between them these hold the whole cost.
typedef enum { SHARED, RENTED_ROWS, PURCHASE, THE_REST, PARTS } part;

typedef struct {
    strip cost[PARTS], resale; // discounted, and after tax
    strip cash_out, deducted;
    // By month, and NULL unless payback or a runway needs them. Until tax is settled, what is both
    // cash and deductible is in `bills` alone.
    strip *cash, *deductions, *bills;
    bool follows_shared; // in `cash`. Payback alone does not need what both sides pay alike
    strip *gpu_rent;     // by month, if there are credits

    const weights *weights;
    bg_account *account; // the ledger's
    bg_payer payer;
} books;

LANES_INLINE lanes *cost_of(books *self, unsigned is) {
    return self->cost[is & BG_IS_SHARED       ? SHARED
                      : is & BG_IS_RENTED_ROW ? RENTED_ROWS
                      : is & BG_IS_PURCHASE   ? PURCHASE
                                              : THE_REST];
}

// So much for each unit of a quantity.
typedef struct {
    bg_line line;
    const lanes *price;
} charge;

static void record(const books *self, charge entry, const quantity *of) {
    strip *before_tax = self->weights->before_tax;
    for (int m = of->time->first; m < of->time->end_of_all; m++)
        bg_account_record(self->account, self->payer, entry.line, m,
                          followed(entry.price) * followed_in(of, m),
                          before_tax ? followed(before_tax[m]) : 1);
}

LANES_INLINE bool deducts(const books *self, unsigned is) {
    return is & BG_IS_DEDUCTIBLE && self->weights->tax_alone;
}

// NULL if none follows such amounts.
LANES_INLINE strip *series_for(const books *self, unsigned is) {
    const bool paid = is & BG_IS_CASH && (!(is & BG_IS_SHARED) || self->follows_shared);
    return !deducts(self, is) ? (paid ? self->cash : NULL) : paid ? self->bills : self->deductions;
}

LANES_INLINE strip *weights_for(const books *self, unsigned is) {
    if (deducts(self, is))
        return is & BG_IS_COST ? self->weights->after_tax : self->weights->tax_alone;
    return is & BG_IS_COST ? self->weights->before_tax : NULL;
}

// Posts price times quantity, in each month, to lines that all count as the same thing.
LANES_INLINE void post_all(books *self, const charge *charges, size_t count, quantity of) {
    const unsigned is = BG_LINES[charges[0].line].counts_as;
    strip price;
    sums total;
    for (size_t i = 0; i < count; i++) {
        EACH (v)
            price[v] = i > 0 ? price[v] + charges[i].price[v] : charges[i].price[v];
        if (BG_ITEMIZE) {
            g_assert(BG_LINES[charges[i].line].counts_as == is);
            record(self, charges[i], &of);
        }
    }
    spread(&of, &(pass){price, series_for(self, is), 0, weights_for(self, is)}, &total);
    if (is & BG_IS_COST || deducts(self, is))
        EACH (v)
            cost_of(self, is)[v] += price[v] * total.weighted[v];
    if (is & BG_IS_CASH)
        EACH (v)
            self->cash_out[v] += price[v] * total.plain[v];
    if (deducts(self, is))
        EACH (v)
            self->deducted[v] += price[v] * total.plain[v];
    if (is & BG_IS_GPU_RENT && self->gpu_rent)
        add_to_series(self->gpu_rent, price, of);
}

LANES_INLINE void post(books *self, bg_line line, const strip price, quantity of) {
    post_all(self, &(charge){line, price}, 1, of);
}

// Posts an amount that falls at one moment, where it counts `weight` times, and belongs to month m.
LANES_INLINE void post_once(books *self, bg_line line, int m, int v, lanes amount, lanes weight) {
    const unsigned is = BG_LINES[line].counts_as;
    if (is & BG_IS_COST)
        cost_of(self, is)[v] += amount * weight;
    if (is & BG_IS_CASH)
        self->cash_out[v] += amount;
    if (series_for(self, is))
        series_for(self, is)[m][v] += amount;
    if (deducts(self, is)) {
        cost_of(self, is)[v] += amount * self->weights->tax_alone[m][v];
        self->deducted[v] += amount;
    }
    if (is & BG_IS_SALE)
        self->resale[v] -= amount * weight;
    if (!BG_ITEMIZE)
        return;
    bg_account_record(self->account, self->payer, line, m, amount[0], weight[0]);
    if (is & BG_IS_UP_FRONT && self->payer.holding)
        self->payer.holding->cash_at_signing += amount[0];
}
