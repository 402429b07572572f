// Each general analysis, with a result that belongs to the running test.
#pragma once

#include "analysis/discovery.h"
#include "analysis/information.h"
#include "analysis/rank_correlation.h"
#include "analysis/shapley.h"
#include "analysis/sobol_indices.h"
#include "analysis/tenths.h"
#include "formula.h"

bg_tenths tenths_of(const bg_subject *subject, size_t plans);
bg_rank_correlations rank_correlations_of(const bg_subject *subject, size_t plans);
bg_sobol_indices sobol_of(const bg_subject *subject, size_t plans);
bg_shapley shapley_of(const bg_subject *subject, size_t plans);
// On the outcome as a gain.
bg_information information_of(const bg_subject *subject, size_t plans);
// An outcome below 0 is bad.
bg_discovery discovery_of(const bg_subject *subject, size_t plans);
