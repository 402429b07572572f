// An option's money. It moves only by being posted to a line of tco/lines.h, and that table alone
// says which of these sums it joins.
#pragma once

#include "tco/model/world.h"

// Between them these hold the whole cost.
typedef enum { SHARED, RENTED_ROWS, PURCHASE, THE_REST, PARTS } part;

typedef struct {
    strip cost[PARTS], resale; // discounted, and after tax
    strip cash_out;
    // By month. Each is NULL where nothing needs it: payback or a runway, tax, and credits.
    strip *cash, *deductions, *gpu_rent;
    bool follows_shared; // in `cash`. Payback alone does not need what both sides pay alike

    // What 1 in each month adds to the cost: as it stands, if it is deductible, and if it is only a
    // deduction. NULL is 1.
    strip *before_tax, *after_tax, *tax_alone;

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
    for (int m = of->time->first; m < of->time->end_of_all; m++)
        bg_account_record(self->account, self->payer, entry.line, m,
                          followed(entry.price) * followed_in(of, m),
                          self->before_tax ? followed(self->before_tax[m]) : 1);
}

// Posts price times quantity, in each month, to lines that all count as the same thing.
LANES_INLINE void post_all(books *self, const charge *charges, size_t count, quantity of) {
    const unsigned is = BG_LINES[charges[0].line].counts_as;
    const bool deducts = is & BG_IS_DEDUCTIBLE && self->deductions;
    strip price, total;
    for (size_t i = 0; i < count; i++) {
        EACH (v)
            price[v] = i > 0 ? price[v] + charges[i].price[v] : charges[i].price[v];
        if (BG_ITEMIZE) {
            g_assert(BG_LINES[charges[i].line].counts_as == is);
            record(self, charges[i], &of);
        }
    }
    if (is & BG_IS_CASH && self->cash && (!(is & BG_IS_SHARED) || self->follows_shared))
        spread(&of, self->cash, 0, price, total);
    else
        find_total(of, total);
    if (is & BG_IS_CASH)
        EACH (v)
            self->cash_out[v] += price[v] * total[v];
    if (is & BG_IS_COST || deducts) {
        strip *weights = !deducts          ? self->before_tax
                         : is & BG_IS_COST ? self->after_tax
                                           : self->tax_alone;
        if (weights)
            find_total(times(of, weights), total);
        EACH (v)
            cost_of(self, is)[v] += price[v] * total[v];
    }
    if (deducts)
        add_to_series(self->deductions, price, of);
    if (is & BG_IS_GPU_RENT && self->gpu_rent)
        add_to_series(self->gpu_rent, price, of);
}

LANES_INLINE void post(books *self, bg_line line, const strip price, quantity of) {
    post_all(self, &(charge){line, price}, 1, of);
}

// Posts an amount that falls at one moment, where it counts `weight` times, and belongs to month m.
LANES_INLINE void post_once(books *self, bg_line line, int m, int v, lanes amount, lanes weight) {
    const unsigned is = BG_LINES[line].counts_as;
    cost_of(self, is)[v] += amount * weight;
    if (is & BG_IS_CASH)
        self->cash_out[v] += amount;
    if (is & BG_IS_CASH && self->cash)
        self->cash[m][v] += amount;
    if (is & BG_IS_DEDUCTIBLE && self->deductions) {
        cost_of(self, is)[v] += amount * self->tax_alone[m][v];
        self->deductions[m][v] += amount;
    }
    if (is & BG_IS_SALE)
        self->resale[v] -= amount * weight;
    if (!BG_ITEMIZE)
        return;
    bg_account_record(self->account, self->payer, line, m, amount[0], weight[0]);
    if (is & BG_IS_CASH)
        self->payer.holding->cash_at_signing += amount[0];
}
