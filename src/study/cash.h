// What takes a ledger for each plan: cash and demand over time, and the rate of return.
#pragma once

#include "study/study.h"

enum { BG_CASH_PLANS = 4096 };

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
    // Without a rate, a plan that is always behind ranks lowest, and one always ahead highest.
    // Those of other kinds are left out.
    const bg_summary *irr;
    const bg_summary *npv_before_tax;
    size_t irr_kinds[BG_IRR_KINDS];
} bg_cash;

// Of at most BG_CASH_PLANS plans. The study owns the result.
bg_status bg_study_cash(bg_study *study, uint64_t plans, bg_cash *cash, bg_diag *diag);
