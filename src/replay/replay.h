// The plans of a stored run. What was stored is read, and the rest is drawn and costed again.
#pragma once

#include "store/columns.h"
#include "study/study.h"

typedef struct {
    bg_study *study;
    bg_run_reader *file;
} bg_replay;

// NULL after an error.
bg_replay *bg_replay_open(const char *folder, int threads, bg_diag *diag);
void bg_replay_free(bg_replay *replay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bg_replay, bg_replay_free)

// A plan's columns are its outcomes, then its inputs.
static inline size_t bg_first_input_column(const bg_study *study) {
    return study->costing->outputs.outcome_count;
}

static inline size_t bg_column_count(const bg_study *study) {
    return bg_first_input_column(study) + study->scenario->space.count;
}

typedef struct {
    uint64_t first, count;
} bg_plan_range;

typedef struct {
    size_t column_count, range_count;
    const size_t *columns;
    const bg_plan_range *ranges; // within the run
} bg_excerpt;

uint64_t bg_excerpt_plans(const bg_excerpt *excerpt);

// Some plans of an excerpt, with its columns.
typedef struct {
    bg_plan_range plans;
    size_t column_count;
    bg_columns columns;
    GString *text; // for the reader's own use
} bg_page;

typedef struct {
    // Called from any thread, before the page is taken. May be NULL.
    void (*prepare)(const bg_page *page);
    // Called in order, on the calling thread. Anything but BG_OK ends the reading.
    bg_status (*take)(void *context, const bg_page *page, bg_diag *diag);
    void *context;
} bg_page_reader;

// Memory does not grow with the plans.
bg_status bg_replay_read(const bg_replay *replay, const bg_excerpt *excerpt, bg_page_reader reader,
                         bg_diag *diag);
