// What rented hours cost: on demand, on a row's own term, and under contracts.
#pragma once

#include "tco/model/dispatch.h"

// Every hour that owned nodes do not serve bears it.
LANES_INLINE void charge_overhead(const portfolio *p, quantity hours) {
    const fields *in = &p->in;
    const double per_usual_hour = in->option->usual_hours > 0 ? 1 / in->option->usual_hours : 0;
    strip price;
    if (!p->outline->has_overhead)
        return;
    EACH (v)
        price[v] = (term(in, BG_F_EGRESS_TB)[v] * term(in, BG_F_EGRESS_PRICE)[v] +
                    term(in, BG_F_RENT_LABOR)[v]) *
                   per_usual_hour;
    post(p->books, BG_LINE_OVERHEAD, price, hours);
}

static void rent_on_demand(const portfolio *p, const bg_row *row, quantity hours) {
    const fields *in = &p->in;
    strip price;
    EACH (v)
        price[v] = in->values[row->price][v] *
                   (1 + term(in, BG_F_SOLD_OUT)[v] * term(in, BG_F_SOLD_OUT_MARKUP)[v]);
    if (row->owned)
        post(p->books, BG_LINE_BURST, price, times(hours, p->world->index));
    else
        post(p->books, BG_LINE_ON_DEMAND, price, times(hours, p->world->index));
    note_hours(p, BG_ON_DEMAND_HOURS, hours);
}

LANES_INLINE void charge_tier(const portfolio *p, const tier *rows) {
    strip *hours = rows->unserved ? rows->unserved : hours_of(p, rows, p->scratch[0]);
    charge_to(p, rows->first);
    charge_overhead(p, times(during(&rows->time), hours));
    if (rows->contracted) {
        strip contracted;
        find_total(times(during(&rows->time), rows->contracted), contracted);
        EACH (v)
            p->sum->contracted_hours[v] += contracted[v];
        if (BG_ITEMIZE)
            p->books->payer.row->contracted_hours = followed(contracted);
        for (int m = rows->time.first; m < rows->time.end_of_all; m++)
            EACH (v)
                p->scratch[0][m][v] = at_least_0(hours[m][v] - rows->contracted[m][v]);
        hours = p->scratch[0];
    }
    rent_on_demand(p, rows->first, times(during(&rows->time), hours));
}

static void rent_spot(const portfolio *p, const bg_row *row, quantity hours) {
    const fields *in = &p->in;
    strip price;
    EACH (v)
        price[v] = (1 + term(in, BG_F_SPOT_WASTE)[v]) * in->values[row->price][v] *
                   (1 - term(in, BG_F_SPOT_DISCOUNT)[v]);
    post(p->books, BG_LINE_SPOT, price, times(hours, p->world->index));
    note_hours(p, BG_ON_SPOT, hours);
}

static void call_api(const portfolio *p, const bg_row *row, const demand *work, quantity hours) {
    const bg_record *f = &row->fields;
    strip monthly, *trend = p->scratch[0];
    find_growth(trend, p->world->months, term(&p->in, BG_F_API_PRICE_TREND), 1);
    EACH (v)
        monthly[v] = field(&p->in, f, BG_F_TOKENS_PER_DAY)[v] * (BG_HOURS_PER_MONTH / 24) *
                     field(&p->in, f, BG_F_API_PRICE)[v] * 1e-6;
    post(p->books, BG_LINE_API, monthly, times(months_of_work(work), trend));
    note_hours(p, BG_ON_API, hours);
}

// The planned nodes are paid for, used or not. Nothing is signed or renewed after an exit.
static void pay_reservation(const portfolio *p, const bg_row *row) {
    const fields *in = &p->in;
    const int months = p->world->months,
              reprice = setting(in, &in->option->terms, BG_F_REPRICE_MONTHS);
    const int step = reprice > 0 ? reprice : months;
    for (int locked = (int)MIN(row->planned_start + BG_SLACK, months);
         locked < MIN(row->planned_end, months); locked += step) {
        const double from = MAX(row->planned_start, locked);
        window period;
        strip monthly;
        fix_window(&period, from, MIN(row->planned_end, locked + step), months);
        EACH (v) {
            const lanes price = row->reserved_price ? in->values[row->reserved_price][v]
                                                    : in->values[row->price][v] *
                                                          (1 - term(in, BG_F_RESERVED_DISCOUNT)[v]);
            monthly[v] = when(below(all(from), exit_of(p->world)[v]),
                              row->planned_nodes * node_hours(in, row->gpu_class, v) * price *
                                  p->world->index[locked][v]);
        }
        post(p->books, BG_LINE_RESERVED, monthly, during(&period));
        note_signed_for(p, locked, monthly,
                        MIN(row->planned_end, reprice > 0 ? locked + step : INFINITY) - from);
    }
}

// Work beyond the planned nodes or dates is rented on demand. `hours` is left with that alone.
static void use_reservation(const portfolio *p, const bg_row *row, const demand *work,
                            const window *months, strip *hours) {
    const int bands = work->bands ? BG_BANDS : 1,
              step = work->bands ? BANDED_MONTHS : p->world->months;
    strip nodes, *used = p->scratch[0];
    fill(nodes, row->planned_nodes);
    for (int first = months->first; first < months->end_of_all; first += step) {
        const slices of = {first, MIN(first + step, months->end_of_all), bands};
        window planned;
        fix_window(&planned, CLAMP(row->planned_start, of.first, of.end),
                   MIN(row->planned_end, of.end), p->world->months);
        find_asked(&p->in, (askers){work, &(size_t){0}, 1}, &planned, nodes, of, p->tables);
        for (int m = of.first; m < of.end; m++) {
            fit_slice(slice_in(p->tables, of, m), bands, hours[m], false, used[m]);
            EACH (v)
                hours[m][v] = at_least_0(hours[m][v] - used[m][v]);
        }
    }
    note_hours(p, BG_ON_RESERVATION, times(during(months), used));
    rent_on_demand(p, row, times(during(months), hours));
}

static void charge_term(const portfolio *p, const bg_row *row, const demand *work) {
    window months;
    fix_window(&months, work->time.first, work->time.end_of_all, p->world->months);
    const quantity hours = times(during(&months), p->scratch[1]);
    clear_series(p->scratch[1], months.first, months.end_of_all);
    add_hours(&p->in, work, p->scratch[1], (strip){0});
    charge_to(p, row);
    charge_overhead(p, hours);
    if (row->term == BG_SPOT) {
        rent_spot(p, row, hours);
    } else if (row->term == BG_API) {
        call_api(p, row, work, hours);
    } else {
        pay_reservation(p, row);
        use_reservation(p, row, work, &months, p->scratch[1]);
    }
}

LANES_INLINE void charge_rows(const portfolio *p) {
    for (const tier *rows = p->tiers; rows < p->tiers + p->tier_count; rows++)
        charge_tier(p, rows);
    for (size_t i = 0; i < p->in.option->row_count; i++)
        if (!p->in.option->rows[i].pooled)
            charge_term(p, &p->in.option->rows[i], &p->world->rows[i]);
    charge_to(p, NULL);
}

// A term's rate is fixed when it is signed.
static void charge_contract(const portfolio *p, holding *h) {
    const bg_holding *about = h->about;
    const int first = h->signing->month, end = h->service.end_of_all;
    strip monthly, prepaid;
    EACH (v) {
        const lanes price = p->in.values[about->price][v] * (1 - p->in.values[about->discount][v]) *
                            p->world->index[first][v];
        const lanes rate = h->nodes[v] * node_hours(&p->in, about->gpu_class, v) * price;
        prepaid[v] = rate * of_holding(p, h, BG_F_PREPAY)[v];
        monthly[v] = rate - prepaid[v];
        if (!about->running)
            post_once(p->books, BG_LINE_PREPAYMENT, first, v, prepaid[v] * (end - first),
                      signing_weight(p, h, v));
        if (BG_ITEMIZE)
            h->account->price = price[0];
    }
    post(p->books, BG_LINE_CONTRACTS, monthly, during(&h->service));
    if (h->signing->prepays)
        post(p->books, BG_LINE_PREPAID_USED, prepaid, during(&h->service));
    // Only the months within the horizon have been prepaid.
    const int months = BG_ITEMIZE ? setting(&p->in, &about->fields, BG_F_CONTRACT_MONTHS) : 0;
    note_signed_for(p, first, monthly, months);
    note_signed_for(p, first, prepaid, first + months - end);
    // Payback counts a prepayment as it is used.
    for (int m = first; p->sum->deferred && h->signing->prepays && !about->running && m < end; m++)
        EACH (v)
            p->sum->deferred[m][v] -= prepaid[v] * (end - (m + 1));
}
