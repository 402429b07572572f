// One option in the plans in hand: what it holds, and who serves its rows.
#pragma once

#include "tco/model/books.h"

// Each listed holding has one of these. A contract's new term takes the place of the last.
typedef struct {
    const bg_holding *about;
    const bg_signing *signing; // the latest; NULL before the first
    bg_holding_account *account;

    strip nodes;    // K
    strip capacity; // K · f
    window service;
    strip busy; // the part of the month in hand in which each node works

    // For a whole month in service, before inflation. A contract has only `rate`.
    strip hosting, idle_power, busy_power, network, support, later_support;
    strip rate; // of a contract, a loan or a lease
    strip capital_charge;
    window warranty, lease;

    strip basis, residual;
    strip principal;   // still owed
    strip written_off; // the share of the basis deducted so far
    strip proceeds;    // before tax
} holding;

// How one row is served in the month in hand.
typedef struct {
    const demand *work;
    const bg_row *row;      // the option's own, with its prices and its term
    const lanes *on_demand; // GPU-hours, of a pooled row

    // In nodes, over the month.
    strip took, hired;
    strip overflow;     // `on_demand`, where a pool serves the row
    strip time, wanted; // while it does: u · ℓr in one band, and what the row asks or has left
    strip locked_index; // of a reservation
} supply;

typedef struct {
    const bg_pool_outline *about;
    strip opens, closes; // no holding with nodes is in service outside these
    // Σ D over the months before a mark: of the owned rows, and of all. The first is being added
    // up.
    strip recent_load[2], load_at_mark[2];
} pool;

typedef struct {
    books books;
    fields in;
    const bg_outline *outline;
    const world *world;
    supply *rows;
    pool *pools;
    holding *holdings;
    window *extras;
    size_t signed_count;  // of the outline's signings
    size_t signed_before; // the month in hand

    // The same in every month.
    strip scarcity; // the factor on on-demand prices
    strip overhead_per_hour, storage, internet, labor;
    strip first_taxed_month;
    compounding inflation, api_prices;

    // In the month in hand, and unchanged until something starts, ends or grows.
    strip served, contracted; // GPU-hours
    strip at_list_price[2]; // the hours on demand at month 0's prices: of rented rows, and of owned
    strip site_share;       // the part of the month in which any owned nodes are in service

    // So far.
    strip nodes_bought, capex;
    strip served_hours, owned_capacity, contracted_hours, contracted_capacity;
    strip deducted;
    strip runway;
    strip position; // what payback compares

    strip nodes_foreseen; // that will be bought, if the months have been gone through once
} portfolio;

LANES_INLINE const lanes *of_holding(const portfolio *p, const holding *h, bg_field_id id) {
    return field(&p->in, &h->about->fields, id);
}

LANES_INLINE bg_payment payment_of(const portfolio *p, const holding *h) {
    return (bg_payment)setting(&p->in, &h->about->fields, BG_F_PAYMENT);
}

LANES_INLINE holding *end_of_holdings(const portfolio *p) {
    return p->holdings + p->in.option->holding_count;
}

// The ledger's page for the month in hand.
LANES_INLINE bg_month_account *month_account(const portfolio *p) {
    return &p->books.account->months[p->world->month];
}
