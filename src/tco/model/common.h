// The costs that any option can have: storage, CPU work and extras.
#pragma once

#include "tco/model/portfolio.h"

LANES_INLINE void charge_storage(const portfolio *p) {
    const fields *in = &p->in;
    strip monthly;
    EACH (v)
        monthly[v] = term(in, BG_F_HOT_TB)[v] * term(in, BG_F_HOT_PRICE)[v] +
                     term(in, BG_F_OBJECT_TB)[v] * term(in, BG_F_OBJECT_PRICE)[v];
    post(p->books, BG_LINE_STORAGE, monthly, during(&p->world->need));
}

static void charge_cpu_work(const portfolio *p, const demand *work) {
    const fields *in = &p->in;
    const bg_row *row = work->row;
    strip monthly;
    EACH (v)
        monthly[v] = stream_hours(in, row, v) * field(in, &row->fields, BG_F_CORE_HOURS)[v] *
                     field(in, &row->fields, BG_F_CORE_PRICE)[v] / length_of(in, row, v);
    post(p->books, BG_LINE_CPU, monthly, during(&work->time));
}

// The principal in a loan's level payment is that payment, discounted from the loan's end.
static void charge_obligation(const portfolio *p, const bg_record *f, const strip amount,
                              const window *time) {
    strip *interest = p->scratch[1];
    note_signed_for(p, 0, amount, followed(field(&p->in, f, BG_F_EXTRA_MONTHS)));
    if (!f->at[BG_F_EXTRA_APR]) {
        post(p->books, BG_LINE_OBLIGATIONS, amount, during(time));
        return;
    }
    EACH (v) {
        const lanes end =
            field(&p->in, f, BG_F_EXTRA_MONTH)[v] + field(&p->in, f, BG_F_EXTRA_MONTHS)[v];
        const lanes rate = logarithm(1 + field(&p->in, f, BG_F_EXTRA_APR)[v] * (1.0 / 12));
        for (int m = time->first; m < time->end_of_all; m++)
            interest[m][v] = 1 - exponential(-rate * at_least_0(end - m));
    }
    post(p->books, BG_LINE_DEBT, amount, during(time));
    post(p->books, BG_LINE_DEBT_INTEREST, amount, times(during(time), interest));
}

// `credits` gains what is only good against rent.
static void charge_extra(const portfolio *p, const bg_extra *extra, strip *credits) {
    const bg_record *f = &extra->fields;
    window time;
    strip cost, gain;
    EACH (v) {
        const lanes start = field(&p->in, f, BG_F_EXTRA_MONTH)[v];
        lanes amount = field(&p->in, f, BG_F_EXTRA_AMOUNT)[v];
        if (extra->payer == BG_FOR_OWNERS)
            amount = when(below(start, all(p->in.option->order_month)) |
                              is_positive(p->sum->nodes_bought[v]),
                          amount);
        set_ends(&time, v, start, start + field(&p->in, f, BG_F_EXTRA_MONTHS)[v], p->world->months);
        cost[v] = at_least_0(amount);
        gain[v] = least(amount, all(0));
    }
    find_months(&time);
    const quantity months = during(&time);
    if (extra->payer == BG_FOR_ALL)
        charge_obligation(p, f, cost, &time);
    else
        post(p->books, BG_LINE_EXTRAS, cost, months);
    if (setting(&p->in, f, BG_F_EXTRA_CASH))
        post(p->books, BG_LINE_GRANTS, gain, months);
    else if (p->outline->credited)
        add_to_series(credits, gain, months);
}

// It comes after all rent, since credits never exceed the month's.
static void charge_extras(const portfolio *p) {
    const bg_option *option = p->in.option;
    const int months = p->outline->credited ? p->world->months : 0;
    strip *credits = p->scratch[0], *used = p->scratch[1];
    clear_series(credits, 0, months);
    for (const bg_extra *extra = option->extras; extra < option->extras + option->extra_count;
         extra++)
        if (bg_extra_applies(extra, option))
            charge_extra(p, extra, credits);
    for (int m = 0; m < months; m++) {
        EACH (v)
            used[m][v] = most(credits[m][v], -p->books->gpu_rent[m][v]);
        if (BG_ITEMIZE)
            p->books->account->lost_credits += followed(used[m]) - followed(credits[m]);
    }
    if (!p->outline->credited)
        return;
    const quantity taken = times(during(&p->world->horizon), used);
    post(p->books, BG_LINE_CREDITS, p->in.values[BG_ONE], taken);
    find_total(taken, p->sum->credits);
}

LANES_INLINE void charge_common_costs(const portfolio *p) {
    if (p->outline->has_storage)
        charge_storage(p);
    for (const demand *work = p->world->rows; work < p->world->rows + p->in.option->row_count;
         work++)
        if (work->row->kind == BG_PREPROCESSING)
            charge_cpu_work(p, work);
    if (p->in.option->extra_count > 0)
        charge_extras(p);
}
