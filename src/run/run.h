// The main job: simulates a study into a folder, and writes its report there.
#pragma once

#include "study/study.h"

typedef struct {
    const char *folder;
    bool force;  // replaces a run that is there
    bool resume; // goes on with it instead
    bool report; // the analyses, the charts, the tables and the appendix
    bool pdf;
    double until; // above 0: stop once the gate's odds are known to within this

    // Called now and then on the calling thread. False stops the run as failed. May be NULL.
    bool (*progress)(void *context, uint64_t plans_done);
    void *context;
} bg_run_request;

// Runs the study's recipe, and leaves the study simulated. The folder is locked until it returns.
//
// `summary_json`, which may be NULL, gets the text of summary.json for the caller to free. It is
// set whenever results.h5 is whole, even if the report then fails, and is otherwise NULL.
bg_status bg_run(bg_study *study, const bg_run_request *request, char **summary_json,
                 bg_diag *diag);

// Writes the report of a reopened study again. Of the request it reads `folder` and `pdf`.
bg_status bg_run_report(bg_study *study, const bg_run_request *request, char **summary_json,
                        bg_diag *diag);
