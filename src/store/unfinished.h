// What a run keeps beside its results until it has finished: a file of plans, and a checkpoint that
// says how far they go. Neither is an HDF5 file, so neither can pass for results.
#pragma once

#include "store/run_file.h"

#define BG_UNFINISHED_FOLDER "unfinished"
#define BG_CHECKPOINT_FILE "checkpoint"
#define BG_COUNTING_FILE "counting" // the checkpoint of the pass that --until makes first
#define BG_LAYOUT_FILE "layout"

// Both are for g_free(). Files of plans have the same path just when they have the same layout.
char *bg_unfinished_path(const char *folder, const char *name);
char *bg_unfinished_plans_path(const char *folder, const bg_plan_file *plans);

// Whether there is a checkpoint of either kind.
bool bg_unfinished_exists(const char *folder);

// Removes the files of plans other than `kept`, which may be NULL.
void bg_unfinished_tidy(const char *folder, const bg_plan_file *kept);
// Removes all of it, and no file of anyone else's.
void bg_unfinished_remove(const char *folder);

typedef struct {
    bg_run_key key;
    bg_fingerprint fingerprint;
    bg_plan_file plans; // with no descriptor, when counting or when just read
    // The file holds the plans up to this one. While a finished run is being extended, the tallies
    // go further, and the plans in between are still to be copied from its results.
    uint64_t stored;
    bg_bytes tallies;
} bg_saved_run;

// Puts the plans on the disk, and then replaces the checkpoint. Returns 0 or an errno.
int bg_saved_run_write(const char *folder, const char *name, const bg_saved_run *saved);

// Returns 0, ENOENT, or another errno if it cannot be read. The pool owns what is read.
int bg_saved_run_read(const char *folder, const char *name, bg_saved_run *saved, bg_pool *pool);
