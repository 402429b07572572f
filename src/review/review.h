// A stored run beside what has happened since.
#pragma once

#include "review/forecast.h"
#include "review/outturn.h"

// A later order, or a contract's next term.
typedef struct {
    const bg_holding *holding;
    int month;
    double nodes; // 0 if the rule does not fire
    double base_nodes;
    // What the rule looks at, each NaN if it does not.
    double drift, rent_index;
    // The month of the latest figure that those rest on, or -1 if the base plan's stands in.
    int hours_month, rent_month;
    bool rents_too_low;
    bool settled; // all that it looks at has been given, so later months cannot change it
} bg_later_signing;

typedef struct {
    bg_study *run;
    bg_study *study; // the run's, or its stronger rival's if that is what was followed
    const bg_option *option;
    bool option_assumed; // it is the one that the run advised

    bg_actuals actuals;
    bg_forecast forecast;
    bg_outturn outturn;
    size_t later_count;
    bg_later_signing *later;
} bg_review;

typedef struct {
    const char *folder;
    const char *option; // NULL for the one that the run advised
    bg_actuals_request actuals;
    int threads;
} bg_review_request;

// NULL after an error.
bg_review *bg_review_open(const bg_review_request *request, bg_diag *diag);
void bg_review_free(bg_review *review);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bg_review, bg_review_free)
