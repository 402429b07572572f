// An option's money. It moves only by being posted to a line of tco/lines.h.
#pragma once

#include "tco/model/world.h"

// Between them these hold the whole cost.
typedef enum { SHARED, RENTED_ROWS, PURCHASE, THE_REST, PARTS } part;

typedef struct {
    const world *world;

    // So far. The first two are discounted and after tax.
    strip cost[PARTS], resale;
    strip bills;      // cash that is deductible
    strip payments;   // cash that is not
    strip write_offs; // deductions that are not cash

    strip gpu_rent; // since credits last looked
    // Of a deduction in the month in hand: the tax that it saves, discounted.
    strip tax_weight;

    bg_account *account;       // the ledger's
    bg_holding_account *payer; // whose charges are being posted
} books;

static void begin_books(books *self) {
    for (part i = 0; i < PARTS; i++)
        fill(self->cost[i], 0);
    EACH (v)
        self->resale[v] = self->bills[v] = self->payments[v] = self->write_offs[v] =
            self->gpu_rent[v] = all(0);
}

// An amount that counts `weight` times in today's money. The ledger puts it in `month`.
LANES_INLINE void post_weighted(books *self, bg_line line, int v, lanes amount, lanes weight,
                                int month) {
    const unsigned is = BG_LINES[line].counts_as;
    lanes *cost = &self->cost[is & BG_IS_SHARED       ? SHARED
                              : is & BG_IS_RENTED_ROW ? RENTED_ROWS
                              : is & BG_IS_PURCHASE   ? PURCHASE
                                                      : THE_REST][v];
    const lanes before_tax = is & BG_IS_COST ? weight : all(0);
    if (is & (BG_IS_COST | BG_IS_DEDUCTIBLE))
        *cost = fused(amount, is & BG_IS_DEDUCTIBLE ? before_tax - self->tax_weight[v] : before_tax,
                      *cost);
    if (is & BG_IS_CASH)
        (is & BG_IS_DEDUCTIBLE ? self->bills : self->payments)[v] += amount;
    else if (is & BG_IS_DEDUCTIBLE)
        self->write_offs[v] += amount;
    if (is & BG_IS_GPU_RENT)
        self->gpu_rent[v] += amount;
    if (is & BG_IS_SALE)
        self->resale[v] -= amount * weight;
    if (BG_ITEMIZE)
        bg_account_record(self->account, self->payer, line, month, amount[0], weight[0]);
}

// An amount of the month in hand, which falls at its end.
LANES_INLINE void post(books *self, bg_line line, int v, lanes amount) {
    post_weighted(self, line, v, amount, self->world->weight.level[v], self->world->month);
}

// An amount that is paid on signing, at the start of the month.
LANES_INLINE void post_at_signing(books *self, bg_line line, int v, lanes amount) {
    post_weighted(self, line, v, amount, self->world->opening_weight[v], self->world->month);
    if (BG_ITEMIZE)
        self->payer->cash_at_signing += amount[0];
}

LANES_INLINE lanes cash_out(const books *self, int v) {
    return self->bills[v] + self->payments[v];
}

LANES_INLINE lanes unshared_cost(const books *self, int v) {
    return self->cost[RENTED_ROWS][v] + self->cost[PURCHASE][v] + self->cost[THE_REST][v];
}

LANES_INLINE lanes total_cost(const books *self, int v) {
    return unshared_cost(self, v) + self->cost[SHARED][v];
}
