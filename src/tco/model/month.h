// One option's month: it decides, dispatches, charges and closes.
#pragma once

#include "tco/model/common.h"
#include "tco/model/owning.h"
#include "tco/model/renting.h"

static void begin_portfolio(portfolio *p) {
    const fields *in = &p->in;
    const bg_outline *outline = p->outline;
    begin_books(&p->books);
    begin_common_costs(p);
    p->signed_count = 0;
    for (holding *h = p->holdings; h < end_of_holdings(p); h++)
        h->signing = NULL;
    for (pool *each = p->pools; each < p->pools + outline->pool_count; each++) {
        fill(each->opens, p->world->months);
        fill(each->closes, 0);
    }
    EACH (v) {
        p->scarcity[v] = 1 + term(in, BG_F_SOLD_OUT)[v] * term(in, BG_F_SOLD_OUT_MARKUP)[v];
        p->internet[v] = term(in, BG_F_INTERNET)[v];
        p->labor[v] = term(in, BG_F_OPS_LABOR)[v] + term(in, BG_F_REMOTE_HANDS)[v];
        p->inflation.level[v] = all(1);
        p->runway[v] = all(INFINITY);
        p->site_share[v] = p->nodes_bought[v] = p->capex[v] = p->served_hours[v] =
            p->owned_capacity[v] = p->contracted_hours[v] = p->contracted_capacity[v] = all(0);
    }
    if (outline->inflated)
        begin_compounding(&p->inflation, term(in, BG_F_INFLATION), 1);
    if (outline->has_terms)
        begin_compounding(&p->api_prices, term(in, BG_F_API_PRICE_TREND), 1);
    if (outline->taxed)
        begin_tax(p);
    if (!BG_ITEMIZE)
        return;
    bg_account_reset(p->books.account, in->option, p->world->months);
    for (size_t i = 0; i < in->option->row_count; i++)
        note_shape(in, p->rows[i].work, &p->books.account->rows[i]);
}

LANES_INLINE void charge_holdings(portfolio *p) {
    static void (*const on_signing[BG_HOLDING_KINDS])(portfolio *, holding *) = {
        take_stock, place_order, sign_contract};
    for (size_t i = p->signed_before; i < p->signed_count; i++) {
        holding *h = &p->holdings[p->outline->signings[i].holding];
        p->books.payer = h->account;
        on_signing[h->about->kind](p, h);
    }
    for (holding *h = p->holdings; h < end_of_holdings(p); h++) {
        if (!h->signing)
            continue;
        p->books.payer = h->account;
        if (h->about->kind == BG_ORDER)
            charge_order(p, h);
        else
            (h->about->kind == BG_CONTRACT ? charge_contract : charge_existing)(p, h);
    }
    p->books.payer = NULL;
}

LANES_INLINE void charge(portfolio *p) {
    const bg_option *option = p->in.option;
    if (p->outline->taxed)
        weigh_deductions(p);
    charge_on_demand(p);
    if (p->outline->has_terms)
        charge_terms(p);
    charge_holdings(p);
    if (option->has_fleet || option->holds[BG_EXISTING])
        charge_site(p);
    charge_common_costs(p);
}

static void check_runway(portfolio *p) {
    const fields *in = &p->in;
    const int m = p->world->month;
    strip had;
    EACH (v)
        had[v] = add_when(at_most(term(in, BG_F_RAISE_MONTH)[v], all(m)),
                          term(in, BG_F_CASH)[v] - term(in, BG_F_BURN)[v] * (m + 1),
                          term(in, BG_F_RAISE)[v]);
    for (const holding *h = p->holdings; h < end_of_holdings(p); h++)
        if (h->signing && h->about->kind != BG_CONTRACT && m + 1 >= h->service.end_of_whole)
            EACH (v)
                had[v] = add_when(at_most(h->service.end[v], all(m + 1)) &
                                      below(h->service.end[v], all(p->world->months)),
                                  had[v], h->proceeds[v]);
    EACH (v) {
        const lanes spent = cash_out(&p->books, v);
        const lane_test is_short = below(had[v] + BG_ROUNDING * magnitude(spent), spent);
        p->runway[v] = choose(is_short, least(p->runway[v], all(m)), p->runway[v]);
    }
}

// Payback asks when today's order is earned back, whenever the cash for anything else is paid.
static void adjust_position(portfolio *p, const holding *h) {
    const lanes now = all(p->world->month + 1);
    const bool is_later = h->signing->month > p->in.option->order_month;
    EACH (v) {
        lanes *position = &p->position[v];
        if (h->about->kind == BG_CONTRACT) {
            *position -=
                of_holding(p, h, BG_F_PREPAY)[v] * h->rate[v] * at_least_0(h->service.end[v] - now);
            continue;
        }
        if (payment_of(p, h) == BG_FINANCED)
            *position += h->principal[v];
        if (is_later) {
            const lanes used_up =
                (now - h->service.start[v]) / of_holding(p, h, BG_F_DEPRECIATION_MONTHS)[v];
            *position -= h->basis[v] * least(at_least_0(1 - used_up), all(1));
        } else if (payment_of(p, h) == BG_LEASED) {
            *position += h->rate[v] *
                         overlap(h->lease.start[v], h->lease.end[v], now, all(p->world->months));
        }
    }
}

static void note_hours(const portfolio *p) {
    bg_month_account *month = month_account(p);
    month->used_hours = followed(p->world->hours);
    month->owned_hours = followed(p->served);
    for (const holding *h = p->holdings; h < end_of_holdings(p); h++) {
        static const bg_hour_source sources[] = {BG_ON_EXISTING, BG_ON_BOUGHT, BG_ON_CONTRACT};
        if (!h->signing)
            continue;
        const double hours = followed(h->capacity) * node_hours(&p->in, h->about->serves, 0)[0];
        h->account->busy_months += followed(h->busy);
        month->hours[sources[h->about->kind]] += followed(h->busy) * hours;
        month->held_hours += followed(h->service.share) * hours;
    }
    for (const supply *row = p->rows; row < p->rows + p->in.option->row_count; row++) {
        bg_row_account *account = &p->books.account->rows[row - p->rows];
        const double hours = node_hours(&p->in, row->row->gpu_class, 0)[0];
        if (!is_open(&row->work->time, p->world->month))
            continue;
        account->used_hours += followed(row->work->hours);
        account->owned_hours +=
            followed(row->took) * followed(term(&p->in, BG_F_AVAILABILITY)) * hours;
        account->contracted_hours += followed(row->hired) * hours;
        if (row->on_demand)
            note_rent(p, row, BG_ON_DEMAND_HOURS, row->on_demand[0],
                      on_demand_rent(p, list_price_of(p, row, row->on_demand[0], 0), 0));
    }
}

LANES_INLINE void close_month(portfolio *p) {
    const bg_option *option = p->in.option;
    if (p->outline->taxed)
        settle_tax(p);
    if (p->in.scenario->has_company)
        check_runway(p);
    EACH (v)
        p->position[v] = cash_out(&p->books, v);
    for (const holding *h = p->holdings; p->outline->defers && h < end_of_holdings(p); h++)
        if (h->signing)
            adjust_position(p, h);
    if (p->outline->has_owned_rows)
        EACH (v)
            p->served_hours[v] += p->served[v];
    if (option->holds[BG_CONTRACT])
        EACH (v)
            p->contracted_hours[v] += p->contracted[v];
    if (BG_ITEMIZE)
        note_hours(p);
}

LANES_INLINE void cost_month(portfolio *p) {
    decide(p);
    dispatch(p);
    charge(p);
    close_month(p);
}
