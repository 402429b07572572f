// The scenario priced at every vendor.
#pragma once

#include "study/study.h"

enum { BG_VENDOR_PLANS = 16384 };
// The ways to rent from a vendor: everything on demand, everything reserved, and this.
enum { BG_WITH_CONTRACTS = BG_RESERVED + 1, BG_OFFER_WAYS };

typedef struct {
    const bg_vendor *vendor;
    const char *left_out; // why; NULL for a vendor that is compared

    // Prices are averaged over the rows by their hours. Each pair is on demand, then reserved; the
    // second is NaN unless every row has a reserved quote.
    double price[2], per_h100_hour[2], per_node_month[2];
    double three_years; // NaN unless every row has that quote
    // The last is `rent` as it is written, and NaN unless that has contracts.
    double base_cost[BG_OFFER_WAYS];
    bg_estimate cost[BG_OFFER_WAYS];
    // That the candidate, renting what it must from this vendor, beats the hardest of them.
    bg_estimate candidate_wins;
    const char *checked; // the oldest date among its prices, or NULL
} bg_offer;

typedef struct {
    uint64_t plans;
    size_t count, compared;
    bg_offer *offers; // the compared ones first, cheapest first
} bg_offers;

// The study owns the result.
bg_status bg_study_offers(bg_study *study, uint64_t plans, bg_offers *offers, bg_diag *diag);
