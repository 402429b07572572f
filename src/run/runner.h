// The steps that a run, a resumed run and a merge share: copying stored plans, costing more, and
// finishing the folder.
#pragma once

#include "run/run.h"
#include "run/saver.h"
#include "store/columns.h"
#include "store/writer.h"

typedef struct {
    bg_study *study;
    const bg_run_request *request;
    bg_diag *diag;
    bg_slice slice;
    bg_run_key key;
    bg_fingerprint fingerprint;

    bg_tallies *tallies;
    bg_run_writer *writer; // NULL while --until counts the plans
    uint64_t stored;       // the writer's file holds the plans up to this one
    bg_saver saver;        // without a name, no checkpoints are written
    bool stopped;          // by the thread's watch
} bg_runner;

// Starts at the beginning of the study's recipe, with no writer. Clear it whatever is returned.
bg_status bg_runner_start(bg_runner *runner, bg_study *study, const bg_run_request *request,
                          bg_diag *diag);
bg_status bg_runner_open_file(bg_runner *runner);
void bg_runner_clear(bg_runner *runner);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bg_runner, bg_runner_clear)

// NULL if the bytes are in another layout.
bg_tallies *bg_runner_unpack(const bg_runner *runner, bg_bytes bytes, uint64_t first_plan);

// Starts a checkpoint of the run as it stands.
void bg_runner_save(bg_runner *runner);

// Copies plans into the writer's file until it holds those up to `end_plan`. A read that fails is
// left in `fault`, for the caller to report.
bg_status bg_runner_copy(bg_runner *runner, const bg_plan_file *from, uint64_t end_plan,
                         bg_plan_fault *fault);
// The same from a finished file, with all failures reported.
bg_status bg_runner_copy_results(bg_runner *runner, const bg_run_reader *from, uint64_t end_plan);

// Costs plans until the tallies reach `end_plan`.
bg_status bg_runner_advance(bg_runner *runner, uint64_t end_plan);

// Costs the rest, names the file and publishes it. `summary_json` is as for bg_run(), but not NULL.
bg_status bg_runner_finish(bg_runner *runner, char **summary_json);
