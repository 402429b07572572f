// The main job: simulates a study into a folder, and writes its report there.
#pragma once

#include "study/study.h"

typedef struct {
    const char *folder;
    bool force;  // replaces a run that is there
    bool resume; // goes on with it instead
    bool report; // the analyses, the charts, the tables and the appendix
    bool pdf;
    double until;    // above 0: stop once the gate's odds are known to within this
    bool same_plans; // on resuming, keeps the earlier run's number of plans
    bg_shard shard;  // a shard gets results.h5 alone, and leaves the study as it was
} bg_run_request;

// Runs the study's recipe, and leaves the study simulated. The folder is locked until it returns.
// If the thread's watch stops it, it fails, and can be resumed.
//
// `summary_json`, which may be NULL, gets the text of summary.json for the caller to free. It is
// set whenever a whole run's results.h5 is there, even if the report then fails, and else is NULL.
bg_status bg_run(bg_study *study, const bg_run_request *request, char **summary_json,
                 bg_diag *diag);

// Writes the report of a reopened study again. Of the request it reads `folder` and `pdf`.
bg_status bg_run_report(bg_study *study, const bg_run_request *request, char **summary_json,
                        bg_diag *diag);
