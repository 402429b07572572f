// Cash and demand over time, and what leaving early would cost.
#pragma once

#include "study/study.h"

enum { BG_CASH_PLANS = 4096, BG_EXIT_PLANS = 32768, BG_EXIT_MONTH = 12 };

typedef enum {
    BG_BASELINE_CASH,
    BG_CANDIDATE_CASH,
    BG_CANDIDATE_EXPENSE,
    BG_CASH_CURVES
} bg_cash_curve;

// What a curve adds in one month of a ledger that has both options.
double bg_cash_in_month(const bg_scenario *scenario, const bg_ledger *ledger, bg_cash_curve curve,
                        int month);

typedef struct {
    uint64_t plans;
    size_t months, quarters;
    const bg_summary *cumulative[BG_CASH_CURVES];      // to each month's end
    const bg_summary *quarterly[BG_CANDIDATE_EXPENSE]; // the two cash curves
    const bg_summary *demand;                          // the candidate's GPU-hours in each month
} bg_cash;

// Of at most BG_CASH_PLANS plans. The study owns the result.
bg_status bg_study_cash(bg_study *study, uint64_t plans, bg_cash *cash, bg_diag *diag);

typedef struct {
    uint64_t plans;
    bg_summary saving;
    bg_estimate cheaper;
    bool changes_saving; // not if the need ends by then anyway
} bg_early_exit;

// The need ends at BG_EXIT_MONTH, or at the plan's own exit if that is sooner, with everything
// signed as it was.
bg_status bg_study_early_exit(const bg_study *study, uint64_t plans, bg_early_exit *exit,
                              bg_diag *diag);
