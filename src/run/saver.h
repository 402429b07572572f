// Writes a run's checkpoints on a thread of its own, so that the run waits only for a copy of its
// tallies to be made.
#pragma once

#include "store/unfinished.h"

typedef struct {
    const char *folder, *name;
    bg_saved_run saved;
    bg_pack tallies;
    GThread *thread;
    int error;
    bool has_saved;        // a checkpoint of this saver's is on the disk
    bool has_saved_plans;  // and it holds some work
    int64_t interval, due; // microseconds
} bg_saver;

// These three wait for the checkpoint under way. The first returns the errno of any that failed.
int bg_saver_wait(bg_saver *saver);
void bg_saver_take(bg_saver *saver, bg_tallies *tallies, int threads);
void bg_saver_clear(bg_saver *saver);

// Starts to write `saved`, with the tallies that were last taken.
void bg_saver_start(bg_saver *saver, bg_saved_run saved);
// Starts to put the plans on the disk, so that there is less to wait for at the end.
void bg_saver_flush(bg_saver *saver, const bg_plan_file *plans);

bool bg_saver_is_due(const bg_saver *saver);
