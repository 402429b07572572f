// The jobs in Slurm's accounting records, each attempt once.
#pragma once

#include "history/readers.h"

#include <stdint.h>

// Times are the hours of history/load.h.
typedef struct {
    uint64_t id;                 // a checksum of the cluster's and the job's names
    double eligible, start, end; // NaN where the record has none
    double gpus;
    double suspended; // hours
    double limit;     // hours; NaN if unknown
    const char *name; // of a job with no end
    int line;
    bool running; // its state allows it to have no end
    bool stale;   // it has no end, but cannot be running
} bg_job;

typedef struct {
    GArray *started, *unstarted; // of bg_job. The second waited for GPUs, and never ran
    GStringChunk *names;
    // sacct lists every job that overlaps the period asked for, so jobs stick out at both ends.
    // Only from the first end to the last start is nothing missing.
    double first_start, first_end, last_start, last_time;
    bool has_waits;
} bg_jobs;

// `jobs` must be cleared even after an error.
bg_status bg_jobs_read(bg_source *source, bg_jobs *jobs, bg_diag *diag);
void bg_jobs_clear(bg_jobs *jobs);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bg_jobs, bg_jobs_clear)
