// The analyses of a study. A command asks for some parts; a run asks for all.
#pragma once

#include "analysis/discovery.h"
#include "analysis/information.h"
#include "analysis/rank_correlation.h"
#include "analysis/shapley.h"
#include "analysis/sobol_indices.h"
#include "analysis/tenths.h"
#include "analysis/tornado.h"
#include "study/breakeven.h"
#include "study/cash.h"
#include "study/evidence.h"
#include "study/optimize.h"
#include "study/quotes.h"

typedef enum {
    BG_FIND_DRIVERS = 1 << 0, // tornadoes, indices, rank correlations, the value of information
    BG_FIND_CURVES = 1 << 1,  // break-even
    BG_FIND_MAP = 1 << 2,
    BG_FIND_WEAKNESSES = 1 << 3,  // distances to a flip, when owning loses, payback by month
    BG_FIND_NEGOTIATION = 1 << 4, // what would make a failing gate pass
    BG_FIND_FLEET = 1 << 5,
    BG_FIND_VENDORS = 1 << 6,
    BG_FIND_CASH = 1 << 7,     // with the ways to pay
    BG_FIND_SPREAD = 1 << 8,   // the shapes of the saving and the costs, and convergence
    BG_FIND_STRESSES = 1 << 9, // and how far the result rests on weak evidence
    BG_FIND_ALL = (1 << 10) - 1,
} bg_finding_part;

typedef struct {
    unsigned parts;
    const char *outcome;       // NULL for the saving
    const char *parameters[2]; // NULL for utilization, and for the rental price
    uint64_t plans;            // for each analysis; 0 for its usual size
    bg_objective objective;
    bool thorough; // in that search
} bg_questions;

typedef struct {
    bg_tornado tornado;
    bg_tenths tenths;
    bg_rank_correlations ranks;
    bg_sobol_indices sobol;
    bg_shapley shapley;
    double cap; // at which the tenths and the indices hold the outcome
    // For the choice between the candidate and the baseline, and among all options.
    bg_information information, information_on_all;
} bg_drivers;

// What "never" counts as where a month must be a number; NaN for an outcome that always is one.
double bg_censoring_limit(const bg_study *study, int output);

// A move of less than this share of its base value makes an input very sensitive.
#define BG_VERY_SENSITIVE 0.10

typedef struct {
    bg_parameter parameter;
    bg_flips flips;
    double chance; // of the input passing the nearest flip of the gate or of the saving
} bg_distance;

// The share by which the parameter must move to reach `to`; NaN if its base is 0.
double bg_distance_share(const bg_parameter *parameter, double to);

typedef struct {
    uint64_t plans;
    bg_estimate saving, passes;
} bg_checkpoint;

enum { BG_SAMPLED_SAVING, BG_SAMPLED_COST, BG_SAMPLED_BASELINE_COST, BG_SAMPLED_MONEY };
enum { BG_MOST_CHECKPOINTS = 16 };

typedef struct {
    unsigned parts; // those asked for that had something to work on
    int output;
    size_t sample_plans; // the first plans, on which the tenths, ranks, conditions and shapes rest

    bg_drivers drivers;

    size_t curve_count, term_count;
    bg_curve curves[2];
    bg_curve terms[3]; // node price, rental price, utilization: those that the scenario has
    bg_map map;

    size_t distance_count;
    bg_distance *distances;
    bg_discovery discovery;
    bg_side discovery_side;
    double discovery_limit; // 0 for the saving; for any other outcome, the edge of its worst tenth
    bg_estimate *paid_back; // by the end of each month

    bg_offers offers;
    bg_cash cash;
    bg_ways_to_pay payments;
    bg_stresses stresses;
    bg_evidence evidence;

    const double *sorted[BG_SAMPLED_MONEY];
    size_t checkpoint_count;
    bg_checkpoint checkpoints[BG_MOST_CHECKPOINTS];
} bg_findings;

// A search's time grows much faster than the holdings, so a run leaves many to `optimize`.
bool bg_is_too_many_to_search(const bg_option *option);

// Negotiation and the search need the study to have been simulated.
bg_status bg_study_find(bg_study *study, const bg_questions *questions, bg_findings *findings,
                        bg_diag *diag);
void bg_findings_clear(bg_findings *findings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bg_findings, bg_findings_clear)
