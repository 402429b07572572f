// When the outcome is bad: a few simple conditions that together pick out the bad plans. They are
// found on half of the replicates and judged on the other half.
#pragma once

#include "analysis/finding.h"
#include "analysis/sample.h"

enum { BG_MOST_CLAUSES = 3 };

typedef struct {
    size_t driver;
    bg_side side; // BG_LOWER: under the threshold. BG_UPPER: at least the threshold
    // A round value of the driver. For the path it is a rank: under 0.3 is "in its lowest 30%".
    double threshold;
} bg_clause;

typedef enum {
    BG_DISCOVERY_FOUND,
    BG_DISCOVERY_NEVER,       // no plan is bad
    BG_DISCOVERY_ALWAYS,      // every plan is
    BG_DISCOVERY_UNEXPLAINED, // no conditions were found that hold up on fresh plans
    BG_DISCOVERY_UNDEFINED,   // no plan has an outcome
} bg_discovery_finding;

// Infinite outcomes are good or bad like any other. Undefined ones are left out of every share.
typedef struct {
    bg_discovery_finding finding;
    bg_census census;
    bg_estimate bad; // the share of all plans

    // Only under BG_DISCOVERY_FOUND. The clauses are joined by "and".
    size_t count;
    bg_clause clauses[BG_MOST_CLAUSES];
    bg_estimate coverage;  // the share of bad plans that meet them
    bg_estimate precision; // the share of plans meeting them that are bad
    bg_estimate otherwise; // the share of the other plans that are bad
} bg_discovery;

// A plan is bad if its outcome is strictly below (BG_LOWER) or above (BG_UPPER) the limit.
bg_discovery bg_discovery_find(const bg_subject *subject, const bg_sample *sample, bg_side side,
                               double limit);
