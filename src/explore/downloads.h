// What the user takes away: the changed scenario, as flags, as a file or as an appendix. Its open
// sizes stay open, so each gives what `run` would.
#pragma once

#include "study/study.h"

// The file's sources and the flags, apart from any study. Any thread may hold one.
typedef struct {
    bg_pool *pool;
    bg_request request;
    bg_run_recipe recipe;
} bg_snapshot;

// It reads nothing from disk. `sizes` is the text of BG_CHOSEN_SOURCE, or NULL to choose them.
bg_request bg_request_to_change(const bg_study *file, const char *const *flags, size_t count,
                                const char *sizes, bg_pool *pool);

bg_snapshot *bg_snapshot_create(const bg_study *file, const bg_scenario *changed);
bg_snapshot *bg_snapshot_ref(bg_snapshot *snapshot);
void bg_snapshot_unref(bg_snapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bg_snapshot, bg_snapshot_unref)

// For g_free(). The last two give NULL after an error.
char *bg_snapshot_flags(const bg_snapshot *snapshot);
char *bg_snapshot_scenario(const bg_snapshot *snapshot, bg_diag *diag);
char *bg_snapshot_appendix(const bg_snapshot *snapshot, bg_diag *diag);
