// The costs that any option can have: cloud overhead, storage, CPU work and extras.
#pragma once

#include "tco/model/portfolio.h"

static void begin_common_costs(portfolio *p) {
    const fields *in = &p->in;
    const bg_option *option = in->option;
    const double per_usual_hour = option->usual_hours > 0 ? 1 / option->usual_hours : 0;
    EACH (v) {
        p->overhead_per_hour[v] = (term(in, BG_F_EGRESS_TB)[v] * term(in, BG_F_EGRESS_PRICE)[v] +
                                   term(in, BG_F_RENT_LABOR)[v]) *
                                  per_usual_hour;
        p->storage[v] = term(in, BG_F_HOT_TB)[v] * term(in, BG_F_HOT_PRICE)[v] +
                        term(in, BG_F_OBJECT_TB)[v] * term(in, BG_F_OBJECT_PRICE)[v];
    }
    for (size_t i = 0; i < option->extra_count; i++) {
        const bg_record *f = &option->extras[i].fields;
        window *time = &p->extras[i];
        EACH (v) {
            time->start[v] = field(in, f, BG_F_EXTRA_MONTH)[v];
            time->end[v] = time->start[v] + field(in, f, BG_F_EXTRA_MONTHS)[v];
        }
        begin_window(time, p->world->months);
    }
}

static void charge_cpu_work(portfolio *p) {
    const fields *in = &p->in;
    for (const supply *row = p->rows; row < p->rows + in->option->row_count; row++) {
        const bg_record *f = &row->row->fields;
        if (row->row->kind != BG_PREPROCESSING || !is_open(&row->work->time, p->world->month))
            continue;
        EACH (v) {
            const lanes bill = stream_hours(in, row->row, v) * field(in, f, BG_F_CORE_HOURS)[v] *
                               field(in, f, BG_F_CORE_PRICE)[v];
            post(&p->books, BG_LINE_CPU, v,
                 bill * row->work->time.share[v] / length_of(in, row->row, v));
        }
    }
}

// `credits` gains what is only good against rent.
LANES_INLINE void charge_extra(portfolio *p, const bg_extra *extra, const window *time,
                               strip credits) {
    const bool is_cash = setting(&p->in, &extra->fields, BG_F_EXTRA_CASH);
    EACH (v) {
        lanes amount = field(&p->in, &extra->fields, BG_F_EXTRA_AMOUNT)[v] * time->share[v];
        if (extra->payer == BG_FOR_OWNERS)
            amount = when(below(time->start[v], all(p->in.option->order_month)) |
                              is_positive(p->nodes_bought[v] + p->nodes_foreseen[v]),
                          amount);
        post(&p->books, BG_LINE_EXTRAS, v, at_least_0(amount));
        if (is_cash)
            post(&p->books, BG_LINE_GRANTS, v, least(amount, all(0)));
        else
            credits[v] += at_least_0(-amount);
    }
}

// It comes after all of the month's rent, which limits its credits.
static void charge_extras(portfolio *p) {
    const bg_option *option = p->in.option;
    strip credits = {0};
    for (size_t i = 0; i < option->extra_count; i++) {
        if (!is_open(&p->extras[i], p->world->month) ||
            !bg_extra_applies(&option->extras[i], option))
            continue;
        advance_window(&p->extras[i], p->world->month);
        charge_extra(p, &option->extras[i], &p->extras[i], credits);
    }
    if (!p->outline->credited)
        return;
    EACH (v) {
        const lanes used = least(credits[v], p->books.gpu_rent[v]);
        post(&p->books, BG_LINE_CREDITS, v, -used);
        p->books.gpu_rent[v] = all(0);
        if (BG_ITEMIZE)
            p->books.account->lost_credits += (credits[v] - used)[0];
    }
}

LANES_INLINE void charge_common_costs(portfolio *p) {
    EACH (v) {
        const lanes overhead = p->overhead_per_hour[v] * (p->world->hours[v] - p->served[v]);
        const lanes storage = p->storage[v] * p->world->need.share[v];
        post(&p->books, BG_LINE_OVERHEAD, v, overhead);
        post(&p->books, BG_LINE_STORAGE, v, storage);
    }
    if (p->outline->has_cpu_bills)
        charge_cpu_work(p);
    if (p->in.option->extra_count > 0)
        charge_extras(p);
}
