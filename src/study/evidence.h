// How far the result rests on priors marked weak and on the catalog's figures.
#pragma once

#include "analysis/shapley.h"
#include "study/retrial.h"

// A weak prior's values are put this many times as far from its median.
#define BG_WIDENING 2.0
// Eight times in ten, a catalog figure is taken to be within this factor of the truth.
#define BG_CATALOG_DOUBT 1.25

typedef struct {
    size_t weak_count, figure_count;
    size_t *weak;    // inputs
    bg_ref *figures; // values, which the run takes as exact
    // Of the saving's variance. The first is NaN without Shapley effects, and the second is with
    // the figures in doubt.
    bg_estimate weak_share, catalog_share;
    bg_retrial widened; // with both; not tried if there is neither
} bg_evidence;

// `usual` is the study as it stands, on as many plans as are to be used. `shapley` is of the
// saving. The study owns the result.
bg_status bg_study_evidence(bg_study *study, const bg_retrial *usual, const bg_shapley *shapley,
                            bg_evidence *found, bg_diag *diag);
