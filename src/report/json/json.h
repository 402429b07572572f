// Results as JSON, as docs/results.md describes them. The caller frees each text with g_free().
#pragma once

#include "scenario/distribution/priors.h"
#include "study/findings.h"

char *bg_check_json(const bg_study *study);
char *bg_cost_json(const bg_study *study);
// `findings` may be NULL.
char *bg_run_json(const bg_study *study, const bg_findings *findings);
char *bg_findings_json(const bg_study *study, const bg_findings *findings);
char *bg_priors_json(const bg_prior_list *list);
