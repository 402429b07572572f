// What rented hours cost in a month: on demand, on a row's own term, and under contracts.
#pragma once

#include "tco/model/dispatch.h"

// Of hours that would cost `list_price` at month 0.
LANES_INLINE lanes on_demand_rent(const portfolio *p, lanes list_price, int v) {
    return list_price * p->world->rents.level[v] * p->scarcity[v];
}

// The ledger's note of who ran up some rent, and on what hours.
LANES_INLINE void note_rent(const portfolio *p, const supply *row, bg_hour_source source,
                            lanes hours, lanes rent) {
    if (!BG_ITEMIZE)
        return;
    bg_row_account *account = &p->books.account->rows[row - p->rows];
    *(row->row->owned ? &account->burst_rent : &account->rent) +=
        rent[0] * followed(p->world->weight.level);
    month_account(p)->hours[source] += hours[0];
}

LANES_INLINE void post_rent(portfolio *p, const supply *row, bg_line line, bg_hour_source source,
                            int v, lanes hours, lanes rent) {
    post(&p->books, line, v, rent);
    note_rent(p, row, source, hours, rent);
}

static void rent_spot(portfolio *p, const supply *row) {
    EACH (v) {
        const lanes hours = row->work->hours[v];
        post_rent(p, row, BG_LINE_SPOT, BG_ON_SPOT, v, hours,
                  list_price_of(p, row, hours * (1 + term(&p->in, BG_F_SPOT_WASTE)[v]), v) *
                      (1 - term(&p->in, BG_F_SPOT_DISCOUNT)[v]) * p->world->rents.level[v]);
    }
}

static void call_api(portfolio *p, const supply *row) {
    const bg_record *f = &row->row->fields;
    EACH (v) {
        const lanes tokens = field(&p->in, f, BG_F_TOKENS_PER_DAY)[v] * (BG_HOURS_PER_MONTH / 24) *
                             row->work->scale[v] * row->work->time.share[v];
        post_rent(p, row, BG_LINE_API, BG_ON_API, v, row->work->hours[v],
                  tokens * field(&p->in, f, BG_F_API_PRICE)[v] * 1e-6 * p->api_prices.level[v]);
    }
}

// The planned nodes are paid for, used or not. Nothing is signed or renewed after an exit.
static void pay_reservation(portfolio *p, supply *self) {
    const bg_row *row = self->row;
    const int m = p->world->month,
              reprice = setting(&p->in, &p->in.option->terms, BG_F_REPRICE_MONTHS);
    const double share = MIN(row->planned_end, m + 1) - MAX(row->planned_start, m);
    if (share <= 0 || row->planned_start + BG_SLACK >= m + 1)
        return;
    const int since_start = m - (int)(row->planned_start + BG_SLACK);
    if (reprice > 0 ? since_start % reprice == 0 : since_start == 0)
        EACH (v)
            self->locked_index[v] =
                when(below(all(MAX(row->planned_start, m)), exit_of(p->world)[v]),
                     p->world->rents.level[v]);
    EACH (v) {
        const lanes price = row->reserved_price ? p->in.values[row->reserved_price][v]
                                                : p->in.values[row->price][v] *
                                                      (1 - term(&p->in, BG_F_RESERVED_DISCOUNT)[v]);
        post_rent(p, self, BG_LINE_RESERVED, BG_ON_RESERVATION, v, all(0),
                  row->planned_nodes * share * node_hours(&p->in, row->gpu_class, v) * price *
                      self->locked_index[v]);
    }
}

// Work beyond the planned nodes or dates is rented on demand.
static void rent_beyond_reservation(portfolio *p, const supply *self) {
    const bg_row *row = self->row;
    const demand *work = self->work;
    const int m = p->world->month, bands = work->bands ? BG_BANDS : 1;
    const lanes from = all(MAX(row->planned_start, m)), to = all(MIN(row->planned_end, m + 1));
    strip width = {0};
    for (int band = 0; band < bands; band++)
        EACH (v)
            width[v] +=
                least(width_in_band(work, band, v), all(row->planned_nodes)) * (1.0 / bands);
    EACH (v) {
        const lanes time = overlap(work->time.start[v], work->time.end[v], from, to);
        const lanes covered =
            width[v] * (work->utilization[v] * time) * node_hours(&p->in, row->gpu_class, v);
        const lanes rest = at_least_0(work->hours[v] - covered);
        note_rent(p, self, BG_ON_RESERVATION, covered, all(0));
        post_rent(p, self, BG_LINE_ON_DEMAND, BG_ON_DEMAND_HOURS, v, rest,
                  on_demand_rent(p, list_price_of(p, self, rest, v), v));
    }
}

static void charge_terms(portfolio *p) {
    for (supply *row = p->rows; row < p->rows + p->in.option->row_count; row++) {
        if (row->row->pooled)
            continue;
        const bg_term term = row->row->term;
        if (term == BG_RESERVED)
            pay_reservation(p, row);
        if (is_open(&row->work->time, p->world->month))
            (term == BG_RESERVED ? rent_beyond_reservation
             : term == BG_SPOT   ? rent_spot
                                 : call_api)(p, row);
    }
    compound(&p->api_prices);
}

LANES_INLINE void charge_on_demand(portfolio *p) {
    if (p->outline->has_rented_rows)
        EACH (v)
            post(&p->books, BG_LINE_ON_DEMAND, v, on_demand_rent(p, p->at_list_price[false][v], v));
    if (p->outline->has_owned_rows)
        EACH (v)
            post(&p->books, BG_LINE_BURST, v, on_demand_rent(p, p->at_list_price[true][v], v));
}

// A term's rate is fixed when it is signed.
static void sign_contract(portfolio *p, holding *h) {
    const bg_holding *about = h->about;
    EACH (v) {
        const lanes price = p->in.values[about->price][v] * (1 - p->in.values[about->discount][v]) *
                            p->world->rents.level[v];
        h->rate[v] = h->nodes[v] * node_hours(&p->in, about->gpu_class, v) * price;
        post_at_signing(&p->books, BG_LINE_PREPAYMENT, v,
                        of_holding(p, h, BG_F_PREPAY)[v] * h->rate[v] *
                            (h->service.end[v] - h->service.start[v]));
        if (BG_ITEMIZE)
            h->account->price = price[0];
    }
}

static void charge_contract(portfolio *p, const holding *h) {
    if (!is_open(&h->service, p->world->month))
        return;
    EACH (v) {
        const lanes prepaid = of_holding(p, h, BG_F_PREPAY)[v];
        post(&p->books, BG_LINE_CONTRACTS, v, (1 - prepaid) * h->rate[v]);
        post(&p->books, BG_LINE_PREPAID_USED, v, prepaid * h->rate[v]);
    }
}
