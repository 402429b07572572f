// One run from the command line, for `run` and for each member of a batch.
#pragma once

#include "cli/arguments.h"
#include "run/run.h"

// Runs the study into the folder under the command's flags, and saves its work on SIGINT or
// SIGTERM. It prints no summary. `summary_json` is as for bg_run().
bg_status run_into_folder(const arguments *given, bg_study *study, const char *folder,
                          char **summary_json, bg_diag *diag);

// Leaves `shard` as it is if the flag is not given.
bg_status read_shard(const arguments *given, bg_shard *shard, bg_diag *diag);

// For `merge`, which ends as `run` does. The second prints the results, if `json` says that there
// are any, and gives the exit status.
bg_run_request request_from(const arguments *given, const char *folder);
int show_results(const arguments *given, const bg_study *study, const char *folder,
                 const char *json, bg_status status, bg_diag *diag);
