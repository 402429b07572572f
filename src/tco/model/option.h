// One option: it decides, dispatches, charges and closes, and each stage goes through the months.
#pragma once

#include "tco/model/common.h"
#include "tco/model/decide.h"
#include "tco/model/owning.h"
#include "tco/model/renting.h"

LANES_INLINE void open_books(portfolio *p) {
    books *money = p->books;
    totals *sum = p->sum;
    const int months = p->world->months;
    for (part i = 0; i < PARTS; i++)
        fill(money->cost[i], 0);
    EACH (v)
        money->resale[v] = money->cash_out[v] = money->deducted[v] = sum->nodes_bought[v] =
            sum->capex[v] = sum->served_hours[v] = sum->owned_hours[v] = sum->contracted_hours[v] =
                sum->contract_hours[v] = all(0);
    strip *const by_month[] = {money->cash, money->deductions, money->bills, money->gpu_rent,
                               sum->deferred};
    for (size_t i = 0; i < G_N_ELEMENTS(by_month); i++)
        clear_series(by_month[i], 0, by_month[i] ? months : 0);
    if (p->inflation)
        find_growth(p->inflation, months, term(&p->in, BG_F_INFLATION), 1);
}

LANES_INLINE void charge_option(const portfolio *p) {
    static void (*const by_kind[BG_HOLDING_KINDS])(const portfolio *, holding *) = {
        charge_existing, charge_order, charge_contract};
    charge_rows(p);
    for (holding *h = p->holdings; h < end_of_holdings(p); h++) {
        p->books->payer.holding = h->account;
        by_kind[h->about->kind](p, h);
    }
    p->books->payer.holding = NULL;
    if (p->in.option->has_fleet || p->in.option->holds[BG_EXISTING])
        charge_site(p);
    charge_common_costs(p);
}

// The sales before the horizon, each in the first month by whose end it has been made.
static void find_proceeds(const portfolio *p, strip *proceeds) {
    const int months = p->world->months;
    clear_series(proceeds, 0, months);
    for (const holding *h = p->holdings; h < end_of_holdings(p); h++) {
        for (int v = 0; h->about->kind != BG_CONTRACT && v < VECTORS; v++) {
            const lanes month = at_least_0(rounded_up(h->end[v]) - 1);
            for (int lane = 0; lane < LANES; lane++)
                if (h->end[v][lane] < months)
                    proceeds[(int)month[lane]][v][lane] += h->proceeds[v][lane];
        }
    }
}

static void find_runway(const portfolio *p) {
    const fields *in = &p->in;
    strip spent = {0}, sold = {0}, runway, *proceeds = p->scratch[0];
    find_proceeds(p, proceeds);
    fill(runway, INFINITY);
    for (int m = 0; m < p->world->months; m++) {
        EACH (v) {
            spent[v] += p->books->cash[m][v];
            sold[v] += proceeds[m][v];
            const lanes had =
                term(in, BG_F_CASH)[v] - term(in, BG_F_BURN)[v] * (m + 1) + sold[v] +
                when(at_most(term(in, BG_F_RAISE_MONTH)[v], all(m)), term(in, BG_F_RAISE)[v]);
            const lane_test is_short = below(had + BG_ROUNDING * magnitude(spent[v]), spent[v]);
            runway[v] = choose(is_short, least(runway[v], all(m)), runway[v]);
        }
    }
    EACH (v)
        p->sum->runway[v] = runway[v];
}

LANES_INLINE void close_books(const portfolio *p) {
    if (p->outline->taxed)
        settle_tax(p);
    if (p->in.scenario->has_company && p->books->cash)
        find_runway(p);
    else
        fill(p->sum->runway, NAN);
    EACH (v) {
        p->sum->used_hours[v] = p->world->used_hours[v];
        p->sum->used_h100_hours[v] = p->world->used_h100_hours[v];
    }
}

static void open_ledger(const portfolio *p) {
    bg_account *account = p->books->account;
    bg_account_reset(account, p->in.option, p->world->months);
    for (size_t i = 0; i < p->in.option->row_count; i++)
        note_shape(&p->in, &p->world->rows[i], &account->rows[i]);
    for (holding *h = p->holdings; h < end_of_holdings(p); h++) {
        h->account = &account->holdings[account->holding_count++];
        *h->account = (bg_holding_account){h->about, h->signing->month, followed(h->nodes),
                                           .start = followed(h->start), .end = followed(h->end)};
    }
}

// Who did the work, for the ledger.
static void note_work(const portfolio *p) {
    static const bg_hour_source sources[] = {BG_ON_EXISTING, BG_ON_BOUGHT, BG_ON_CONTRACT};
    bg_account *account = p->books->account;
    for (int m = 0; m < p->world->months; m++) {
        account->months[m].used_hours = followed(p->world->hours[m]);
        account->months[m].deferred = p->sum->deferred ? followed(p->sum->deferred[m]) : 0;
        account->months[m].rent_index = followed(p->world->index[m]);
    }
    for (const holding *h = p->holdings; h < end_of_holdings(p); h++) {
        const double hours = followed(h->capacity) * node_hours(&p->in, h->about->serves, 0)[0];
        for (int m = h->service.first; m < h->service.end_of_all; m++) {
            bg_month_account *month = &account->months[m];
            h->account->busy_months += followed(h->busy[m]);
            month->hours[sources[h->about->kind]] += followed(h->busy[m]) * hours;
            month->owned_hours = month->hours[BG_ON_EXISTING] + month->hours[BG_ON_BOUGHT];
            month->held_hours += overlap(&h->service, m, 0)[0] * hours;
        }
    }
}

LANES_INLINE void cost_option(portfolio *p) {
    open_books(p);
    decide(p);
    if (BG_ITEMIZE)
        open_ledger(p);
    dispatch(p);
    charge_option(p);
    close_books(p);
    if (BG_ITEMIZE)
        note_work(p);
}
