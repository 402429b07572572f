// The same decision tried again: in a named future, paid for another way, or on wider doubts.
#pragma once

#include "study/study.h"

enum { BG_RETRIAL_PLANS = 16384, BG_EXIT_MONTH = 12 };

typedef struct {
    uint64_t plans;      // 0 if it was not tried
    bg_summary saving;   // against the baseline
    bg_estimate cheaper; // the same
    bg_estimate odds;    // that all the gate's lines hold, against the hardest rival
    bool passes;
    // A future can strand the baseline's reservation, and another rival is then the one to beat.
    const bg_option *cheapest_rival; // the study's
    bg_estimate least_saving;        // against that
} bg_retrial;

// Of a variant with the study's rivals.
bg_status bg_study_retry(const bg_study *study, const bg_costing *costing, const bg_space *space,
                         uint64_t plans, bg_retrial *found, bg_diag *diag);

typedef struct {
    const bg_stress *stress;
    bg_retrial result;
    bool changes_nothing; // there is no order to delay, or nothing to sell
} bg_stress_result;

typedef struct {
    bg_retrial unstressed; // on the same plans
    size_t count;
    bg_stress_result *results; // the built-in ones, and then the scenario's
    bg_stress_result exit;     // the need ends by BG_EXIT_MONTH; not tried in a shorter horizon
} bg_stresses;

// The study owns the results.
bg_status bg_study_stresses(bg_study *study, uint64_t plans, bg_stresses *found, bg_diag *diag);

typedef struct {
    bg_payment payment;
    bool as_planned;
    bg_retrial result;
    // In the base plan, for the candidate's orders.
    double cash_at_signing, payments, payback;
    bg_return base;
} bg_way_to_pay;

// The same orders, all paid for in one way, for each way whose terms are given. There are none
// unless there are two.
typedef struct {
    size_t count;
    bg_way_to_pay ways[BG_LEASED + 1];
} bg_ways_to_pay;

bg_status bg_study_payments(const bg_study *study, uint64_t plans, bg_ways_to_pay *found,
                            bg_diag *diag);
