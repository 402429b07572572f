// The library of priors: distributions with their evidence, to be used as `{prior: NAME}`.
#pragma once

#include "tco/scenario.h"

typedef struct {
    const char *name, *about, *source, *date, *evidence;
    const char *field_path; // what it is for
    const char *file;
    const char *unit;
    bg_provenance provenance;
    double p10, p50, p90;
} bg_prior;

typedef struct {
    bg_scenario *holder; // owns everything
    size_t count;
    bg_prior *priors;
} bg_prior_list;

// The built-in priors, with those of `folder` (which may be NULL) over them.
bg_status bg_priors_list(const char *folder, bg_prior_list *list, bg_diag *diag);
