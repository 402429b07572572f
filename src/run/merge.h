// Joins the shards of a run.
#pragma once

#include "run/run.h"

// Checks that the folders are the shards of one run, each just once, and gives its study, not yet
// simulated. It puts the folders in the order of their shards. NULL after an error.
bg_study *bg_merge_open(const char **folders, size_t count, int threads, bg_diag *diag);

// Writes the request's folder as bg_run() would have for the whole run. It reads neither `resume`,
// `until` nor `shard`.
bg_status bg_merge(bg_study *study, const char *const *folders, size_t count,
                   const bg_run_request *request, char **summary_json, bg_diag *diag);
