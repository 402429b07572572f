// What a folder already holds, and whether a run may replace it or go on from it.
#pragma once

#include "run/runner.h"

typedef struct {
    bg_pool *pool;
    // Each is NULL unless it is there, belongs to the run in hand, and is to be resumed.
    bg_saved_run *stopped, *counting;
    bg_run_reader *finished;
} bg_earlier;

// Refuses what the request does not allow. Otherwise it prepares the study, with the earlier run's
// tables if there is one, and under `same_plans` gives it that run's number of plans.
bg_status bg_earlier_find(bg_earlier *earlier, bg_study *study, const bg_run_request *request,
                          bg_diag *diag);
void bg_earlier_clear(bg_earlier *earlier);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bg_earlier, bg_earlier_clear)

// Gives a runner the tallies of a checkpoint, or with NULL those of the finished run, if any.
bg_status bg_earlier_give_tallies(const bg_earlier *earlier, const bg_saved_run *saved,
                                  bg_runner *runner);

// Opens the runner's file, starts its checkpoints, and brings the file as far as its tallies.
bg_status bg_earlier_give_plans(bg_earlier *earlier, bg_runner *runner);

// Refuses a folder that holds any run, finished or not, or a run's report.
bg_status bg_check_folder_is_free(const char *folder, bool can_resume, bg_diag *diag);
