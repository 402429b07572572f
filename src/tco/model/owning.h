// What owned nodes cost: to buy, to pay off and to keep running.
#pragma once

#include "tco/model/resale.h"

// What a payment of 1 a month is worth at the start. Doubling the term, unlike the closed form,
// loses nothing as the rate goes to 0.
LANES_INLINE lanes annuity(lanes rate, int months) {
    lanes factor = 1 / (1 + rate), sum = all(0), power = all(1);
    for (int bit = 31 - __builtin_clz((unsigned)months); bit >= 0; bit--) {
        sum *= 1 + power;
        power *= power;
        if ((months >> bit) & 1) {
            power *= factor;
            sum += power;
        }
    }
    return sum;
}

LANES_INLINE lanes monthly_interest(const portfolio *p, const holding *h, int v) {
    return of_holding(p, h, BG_F_APR)[v] * (1.0 / 12);
}

LANES_INLINE void price_running(const portfolio *p, holding *h) {
    const fields *in = &p->in;
    EACH (v) {
        const lanes kw = h->nodes[v] * of_class(in, h->about->gpu_class, BG_F_NODE_KW)[v];
        const lanes full_power =
            kw * BG_HOURS_PER_MONTH * term(in, BG_F_PUE)[v] * term(in, BG_F_ELECTRICITY)[v];
        h->hosting[v] = kw * term(in, BG_F_HOSTING)[v];
        h->idle_power[v] = full_power * term(in, BG_F_IDLE_POWER)[v];
        h->busy_power[v] = full_power * (1 - term(in, BG_F_IDLE_POWER)[v]);
        h->network[v] = h->nodes[v] * term(in, BG_F_NETWORK)[v];
    }
}

static void take_stock(portfolio *p, holding *h) {
    strip value;
    price_running(p, h);
    EACH (v) {
        const lanes sold = h->service.end[v];
        h->support[v] = h->nodes[v] * of_holding(p, h, BG_F_NODE_SUPPORT)[v];
        value[v] = h->nodes[v] * of_holding(p, h, BG_F_VALUE)[v] *
                   growth_over(sold, of_holding(p, h, BG_F_VALUE_TREND)[v]) *
                   market_factor(p, sold, v);
    }
    sell(p, h, BG_LINE_EXISTING_RESALE, value);
    if (BG_ITEMIZE)
        h->account->price = followed(of_holding(p, h, BG_F_VALUE));
}

LANES_INLINE lanes node_price(const portfolio *p, const holding *h, int v) {
    const lanes month = all(h->signing->month), today = of_holding(p, h, BG_F_NODE_PRICE)[v];
    if (h->signing->month == 0)
        return today;
    return today * growth_over(month, term(&p->in, BG_F_NODE_PRICE_TREND)[v]) *
           market_factor(p, month, v);
}

// Returns what is paid at the order.
LANES_INLINE lanes finance(const portfolio *p, holding *h, lanes capex, lanes taxed_hardware,
                           int v) {
    h->basis[v] = capex;
    if (payment_of(p, h) == BG_LEASED) {
        h->rate[v] = taxed_hardware * of_holding(p, h, BG_F_LEASE_RATE)[v];
        h->lease.start[v] = h->service.start[v];
        h->lease.end[v] = h->service.start[v] + of_holding(p, h, BG_F_FINANCE_MONTHS)[v];
        h->residual[v] = all(0);
        return h->basis[v] = capex - taxed_hardware;
    }
    if (payment_of(p, h) == BG_CASH)
        return capex;
    const lanes down = capex * of_holding(p, h, BG_F_DOWN_PAYMENT)[v];
    h->principal[v] = capex - down;
    h->rate[v] = h->principal[v] / annuity(monthly_interest(p, h, v),
                                           setting(&p->in, &h->about->fields, BG_F_FINANCE_MONTHS));
    return down;
}

static void place_order(portfolio *p, holding *h) {
    const fields *in = &p->in;
    strip hardware, value_left;
    price_running(p, h);
    EACH (v) {
        const lane_test is_first = is_positive(h->nodes[v]) & equal(p->nodes_bought[v], all(0));
        const lanes price = node_price(p, h, v);
        hardware[v] = h->nodes[v] * (price + of_holding(p, h, BG_F_FABRIC_PER_NODE)[v]);
        const lanes taxed_hardware = hardware[v] * (1 + of_holding(p, h, BG_F_SALES_TAX)[v]);
        const lanes capex = taxed_hardware +
                            h->nodes[v] * of_holding(p, h, BG_F_SETUP_PER_NODE)[v] +
                            when(is_first, term(in, BG_F_SITE_SETUP)[v]);
        h->residual[v] = hardware[v] * of_holding(p, h, BG_F_RESIDUAL_VALUE)[v];
        const lanes paid = finance(p, h, capex, taxed_hardware, v);
        post_at_signing(&p->books, BG_LINE_PURCHASE, v, paid);
        post_at_signing(&p->books, BG_LINE_BUILDOUT, v,
                        when(is_first, term(in, BG_F_BUILDOUT_LABOR)[v]));

        h->capital_charge[v] = paid * term(in, BG_F_COST_OF_CAPITAL)[v] * (1.0 / 12);
        h->support[v] = capex * term(in, BG_F_SUPPORT)[v] * (1.0 / 12);
        h->later_support[v] = capex * term(in, BG_F_LATER_SUPPORT)[v] * (1.0 / 12);
        h->warranty.start[v] = h->service.start[v];
        h->warranty.end[v] = least(h->service.end[v],
                                   h->service.start[v] + of_holding(p, h, BG_F_WARRANTY_MONTHS)[v]);
        h->written_off[v] = all(0);
        p->nodes_bought[v] += h->nodes[v];
        p->capex[v] += capex;
        if (BG_ITEMIZE) {
            h->account->price = price[0];
            p->books.account->capex += h->account->capex = capex[0];
        }
    }
    begin_window(&h->warranty, p->world->months);
    if (payment_of(p, h) == BG_LEASED)
        begin_window(&h->lease, p->world->months);
    find_value_left(p, h, hardware, value_left);
    sell(p, h, BG_LINE_RESALE, value_left);
}

static void repay_loan(portfolio *p, holding *h) {
    const int m = p->world->month,
              last =
                  h->signing->month + setting(&p->in, &h->about->fields, BG_F_FINANCE_MONTHS) - 1;
    if (m > last)
        return;
    EACH (v) {
        const lanes interest = h->principal[v] * monthly_interest(p, h, v);
        post(&p->books, BG_LINE_LOAN, v, h->rate[v]);
        post(&p->books, BG_LINE_INTEREST, v, interest);
        h->principal[v] = m == last ? all(0) : h->principal[v] + interest - h->rate[v];
        if (m == p->world->months - 1)
            post(&p->books, BG_LINE_PRINCIPAL_OWED, v, h->principal[v]);
    }
    if (BG_ITEMIZE)
        month_account(p)->owed += followed(h->principal);
}

static void pay_lease(portfolio *p, holding *h) {
    advance_window(&h->lease, p->world->month);
    EACH (v)
        post(&p->books, BG_LINE_LEASE, v, h->rate[v] * h->lease.share[v]);
}

// Existing nodes pay as an order does, but to a line of their own.
LANES_INLINE void run_nodes(portfolio *p, const holding *h, bool existing) {
    books *money = &p->books;
    EACH (v) {
        const lanes inflation = p->inflation.level[v], in_service = h->service.share[v];
        const lanes warranted = existing ? in_service : h->warranty.share[v];
        const lanes hosting = h->hosting[v] * in_service, network = h->network[v] * in_service;
        const lanes support =
            fused(h->support[v], warranted, h->later_support[v] * (in_service - warranted));
        post(money, existing ? BG_LINE_UPKEEP : BG_LINE_HOSTING, v, hosting * inflation);
        post(money, existing ? BG_LINE_UPKEEP : BG_LINE_NETWORK, v, network * inflation);
        post(money, existing ? BG_LINE_UPKEEP : BG_LINE_SUPPORT, v, support * inflation);
    }
    if (p->outline->metered)
        EACH (v)
            post(money, existing ? BG_LINE_UPKEEP : BG_LINE_POWER, v,
                 (h->idle_power[v] * h->service.share[v] + h->busy_power[v] * h->busy[v]) *
                     p->inflation.level[v]);
}

static void charge_existing(portfolio *p, const holding *h) {
    if (is_open(&h->service, p->world->month))
        run_nodes(p, h, true);
}

LANES_INLINE void charge_order(portfolio *p, holding *h) {
    const int m = p->world->month;
    advance_window(&h->warranty, m);
    if (is_open(&h->service, m))
        run_nodes(p, h, false);
    if (p->outline->charges_capital && m < h->service.end_of_all)
        EACH (v)
            post(&p->books, BG_LINE_CAPITAL, v,
                 h->capital_charge[v] * overlap_with_month(all(m), h->service.end[v], m));
    if (p->outline->defers && payment_of(p, h) != BG_CASH)
        (payment_of(p, h) == BG_LEASED ? pay_lease : repay_loan)(p, h);
    if (p->outline->taxed && is_open(&h->service, m))
        write_off(p, h);
    if (BG_ITEMIZE)
        depreciate_in_books(p, h);
}

// Paid once, however many holdings there are.
LANES_INLINE void charge_site(portfolio *p) {
    EACH (v) {
        const lanes months = p->site_share[v] * p->inflation.level[v];
        const lanes internet = p->internet[v] * months, labor = p->labor[v] * months;
        post(&p->books, BG_LINE_NETWORK, v, internet);
        post(&p->books, BG_LINE_LABOR, v, labor);
    }
    if (p->outline->inflated)
        compound(&p->inflation);
}
