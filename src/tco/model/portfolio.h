// One option in the plans in hand: what it holds, who serves its rows, and what it comes to.
#pragma once

#include "tco/model/books.h"

// Existing nodes, an order, or one term of a contract.
typedef struct {
    strip nodes;      // K
    strip capacity;   // K · f
    strip start, end; // t₀ and t₁, which may come first
    window service;
    strip proceeds; // of its sale, before tax
    strip *busy;    // the part of each month in which a node works; NULL unless power is metered

    const bg_holding *about;
    const bg_signing *signing;
    bg_holding_account *account;
} holding;

// Pooled rows of one class that are all owned, or all rented, at one price. The formulas that share
// out a pool hold for such rows together, so they are served as one. The ledger takes each alone.
typedef struct {
    window time; // the months in which any has work
    const size_t *rows;
    size_t row_count, profiled_count; // those with a profile come first
    const bg_row *first;

    // GPU-hours by month, in a pool with holdings. The second is NULL if it has no contracts.
    strip *unserved, *contracted; // h − served, and the part of that under contracts
} tier;

// Some rows of one class.
typedef struct {
    const demand *all;
    const size_t *which;
    size_t count;
} askers;

// Rows with a profile, added up.
typedef struct {
    askers rows;
    strip *widths;                 // by month and band: Σ w of those that work all month
    bool has_edge[BG_MOST_MONTHS]; // in some plan, one of them may work only part of the month
} summed_rows;

// What outlasts the costing of an option.
typedef struct {
    books books;
    const bg_option *option;
    // By month, what payback adds to the cash paid so far. NULL if that is always 0.
    strip *deferred;

    strip runway, nodes_bought, capex, credits;
    strip used_hours, used_h100_hours;
    strip served_hours, owned_hours, contracted_hours, contract_hours; // used, and paid for
} totals;

// There is one of these, for each option in turn.
typedef struct {
    fields in;
    const bg_outline *outline;
    const world *world;
    totals *sum;
    books *books;

    holding *holdings; // for each of the outline's signings
    tier *tiers;
    size_t tier_count;
    // Tables of the slices of a phase: up to two for each tier of the pool in hand.
    strip *tables;
    size_t table_size;
    summed_rows *summed;

    strip *inflation; // NULL where there is none

    // Series for a step's own use, which hold nothing once it returns.
    strip *scratch[2];
} portfolio;

LANES_INLINE const lanes *of_holding(const portfolio *p, const holding *h, bg_field_id id) {
    return field(&p->in, &h->about->fields, id);
}

LANES_INLINE bg_payment payment_of(const portfolio *p, const holding *h) {
    return (bg_payment)setting(&p->in, &h->about->fields, BG_F_PAYMENT);
}

LANES_INLINE holding *end_of_holdings(const portfolio *p) {
    return p->holdings + p->outline->signing_count;
}

// Of an amount that is paid on signing, at the start of the month.
LANES_INLINE lanes signing_weight(const portfolio *p, const holding *h, int v) {
    return weight_at_start_of(&p->world->weights, h->signing->month, v);
}

// For the ledger: whose costs and hours these are. NULL is no row's.
LANES_INLINE void charge_to(const portfolio *p, const bg_row *row) {
    if (BG_ITEMIZE)
        p->books->payer.row = row ? &p->books->account->rows[row - p->in.option->rows] : NULL;
}

LANES_INLINE void note_signed_for(const portfolio *p, int month, const strip monthly,
                                  double months) {
    if (BG_ITEMIZE)
        p->books->account->months[month].signed_for += followed(monthly) * months;
}

LANES_INLINE void note_hours(const portfolio *p, bg_hour_source source, quantity hours) {
    if (!BG_ITEMIZE)
        return;
    for (int m = hours.time->first; m < hours.time->end_of_all; m++)
        p->books->account->months[m].hours[source] += followed_in(&hours, m);
}
