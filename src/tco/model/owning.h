// What owned nodes cost: existing ones, orders, and the site that holds them.
#pragma once

#include "tco/model/finance.h"
#include "tco/model/phase.h"

LANES_INLINE quantity inflated(const portfolio *p, const window *time) {
    return times(during(time), p->inflation);
}

LANES_INLINE lanes rated_kw(const portfolio *p, const holding *h, int v) {
    return h->nodes[v] * of_class(&p->in, h->about->gpu_class, BG_F_NODE_KW)[v];
}

// Of a month at that power.
LANES_INLINE lanes full_power_bill(const portfolio *p, const holding *h, int v) {
    return rated_kw(p, h, v) * BG_HOURS_PER_MONTH * term(&p->in, BG_F_PUE)[v] *
           term(&p->in, BG_F_ELECTRICITY)[v];
}

// For some of a holding's time in service. Existing nodes pay as an order does, but all to a line
// of their own.
LANES_INLINE void run_nodes(const portfolio *p, const holding *h, const window *time,
                            const strip support, bool existing) {
    const fields *in = &p->in;
    strip hosting, network, idle_power;
    EACH (v) {
        hosting[v] = rated_kw(p, h, v) * term(in, BG_F_HOSTING)[v];
        network[v] = h->nodes[v] * term(in, BG_F_NETWORK)[v];
        idle_power[v] = full_power_bill(p, h, v) * term(in, BG_F_IDLE_POWER)[v];
    }
    const charge monthly[] = {{existing ? BG_LINE_UPKEEP : BG_LINE_HOSTING, hosting},
                              {existing ? BG_LINE_UPKEEP : BG_LINE_NETWORK, network},
                              {existing ? BG_LINE_UPKEEP : BG_LINE_POWER, idle_power},
                              {existing ? BG_LINE_UPKEEP : BG_LINE_SUPPORT, support}};
    post_all(p->books, monthly, G_N_ELEMENTS(monthly), inflated(p, time));
}

// What work adds to idling.
LANES_INLINE void meter_power(const portfolio *p, const holding *h, bg_line line) {
    window months;
    strip monthly;
    if (!p->outline->metered)
        return;
    EACH (v)
        monthly[v] = full_power_bill(p, h, v) * (1 - term(&p->in, BG_F_IDLE_POWER)[v]);
    fix_window(&months, h->service.first, h->service.end_of_all, p->world->months);
    post(p->books, line, monthly, times(inflated(p, &months), h->busy));
}

static void charge_existing(const portfolio *p, holding *h) {
    strip support, value, basis, basis_left = {0};
    EACH (v) {
        basis[v] = h->nodes[v] * of_holding(p, h, BG_F_TAX_BASIS)[v];
        support[v] = h->nodes[v] * of_holding(p, h, BG_F_NODE_SUPPORT)[v];
        value[v] = h->nodes[v] * of_holding(p, h, BG_F_VALUE)[v] *
                   growth_over(h->end[v], of_holding(p, h, BG_F_VALUE_TREND)[v]) *
                   market_factor(p, h->end[v], v);
    }
    run_nodes(p, h, &h->service, support, true);
    meter_power(p, h, BG_LINE_UPKEEP);
    if (p->outline->taxed && h->about->fields.at[BG_F_TAX_BASIS])
        write_off(p, h, BG_LINE_EXISTING_DEPRECIATION, basis, basis_left);
    sell(p, h, BG_LINE_EXISTING_RESALE, value, basis_left);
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

// The first order placed in a plan brings the site up.
LANES_INLINE void place_order(const portfolio *p, const holding *h, order_price *price) {
    EACH (v) {
        const lane_test is_first =
            is_positive(h->nodes[v]) & equal(p->sum->nodes_bought[v], all(0));
        const lanes each = node_price(p, h, v);
        price->hardware[v] = h->nodes[v] * (each + of_holding(p, h, BG_F_FABRIC_PER_NODE)[v]);
        const lanes with_tax = price->hardware[v] * (1 + of_holding(p, h, BG_F_SALES_TAX)[v]);
        price->capex[v] = with_tax + h->nodes[v] * of_holding(p, h, BG_F_SETUP_PER_NODE)[v] +
                          when(is_first, term(&p->in, BG_F_SITE_SETUP)[v]);
        price->leased[v] = payment_of(p, h) == BG_LEASED ? with_tax : all(0);
        price->basis[v] = price->capex[v] - price->leased[v];
        post_once(p->books, BG_LINE_BUILDOUT, h->signing->month, v,
                  when(is_first, term(&p->in, BG_F_BUILDOUT_LABOR)[v]), signing_weight(p, h, v));
        p->sum->nodes_bought[v] += h->nodes[v];
        p->sum->capex[v] += price->capex[v];
        if (BG_ITEMIZE) {
            h->account->price = each[0];
            h->account->basis = followed(price->basis);
            p->books->account->capex += h->account->capex = followed(price->capex);
        }
    }
}

LANES_INLINE void run_order(const portfolio *p, const holding *h, const strip capex) {
    window warranty, afterwards;
    strip support, later_support;
    EACH (v) {
        const lanes expiry = h->start[v] + of_holding(p, h, BG_F_WARRANTY_MONTHS)[v];
        set_ends(&warranty, v, h->start[v], least(expiry, h->end[v]), p->world->months);
        set_ends(&afterwards, v, expiry, h->end[v], p->world->months);
        support[v] = capex[v] * term(&p->in, BG_F_SUPPORT)[v] * (1.0 / 12);
        later_support[v] = capex[v] * term(&p->in, BG_F_LATER_SUPPORT)[v] * (1.0 / 12);
    }
    find_months(&warranty);
    find_months(&afterwards);
    run_nodes(p, h, &warranty, support, false);
    run_nodes(p, h, &afterwards, later_support, false);
    meter_power(p, h, BG_LINE_POWER);
}

static void charge_order(const portfolio *p, holding *h) {
    order_price price;
    strip value_left, basis_left = {0};
    place_order(p, h, &price);
    pay_for(p, h, &price);
    run_order(p, h, price.capex);
    if (p->outline->taxed)
        write_off(p, h, BG_LINE_TAX_DEPRECIATION, price.basis, basis_left);
    find_value_left(p, h, &price, value_left);
    sell(p, h, BG_LINE_RESALE, value_left, basis_left);
    if (BG_ITEMIZE)
        depreciate_in_books(p, h, &price);
}

// Paid once while any owned nodes are in service, however many holdings there are.
static void charge_site(const portfolio *p) {
    const fields *in = &p->in;
    phase now;
    for (start_phases(&now, 0); next_phase(p, EVERY_POOL, p->world->months, &now);) {
        if (!has_any(&now, now.owned))
            continue;
        strip internet, labor;
        EACH (v) {
            internet[v] = when(is_positive(now.owned[v]), term(in, BG_F_INTERNET)[v]);
            labor[v] = when(is_positive(now.owned[v]),
                            term(in, BG_F_OPS_LABOR)[v] + term(in, BG_F_REMOTE_HANDS)[v]);
        }
        find_months(&now.time);
        const charge site[] = {{BG_LINE_NETWORK, internet}, {BG_LINE_LABOR, labor}};
        post_all(p->books, site, G_N_ELEMENTS(site), inflated(p, &now.time));
    }
}
