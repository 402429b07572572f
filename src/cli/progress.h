// A progress bar on a terminal, and stopping cleanly on SIGINT and SIGTERM.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t plans, first_done;
    bool on_terminal;
    int64_t started, drawn; // microseconds
} progress;

progress progress_start(uint64_t plans);
// For bg_run_request. False once a signal has asked the run to stop.
bool progress_update(void *self, uint64_t plans_done);
// Wipes the bar and, unless one has come, gives the signals their usual meaning again.
void progress_end(const progress *self);
// Whether a signal has asked the program to stop.
bool progress_interrupted(void);
