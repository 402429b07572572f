// What the user has changed on the page, and the --set flags that come to the same.
#pragma once

#include "base/diag.h"
#include "tco/scenario.h"

enum { BG_MOST_CHANGES = 200 };

typedef struct {
    char *path;
    char *value;    // as for --set; empty to leave the field out
    bool at_vendor; // `value` is a vendor, whose prices replace those that are written
} bg_page_change;

// Of bg_page_change, in the order made.
typedef GPtrArray bg_changes;

bg_changes *bg_changes_create(void);
bg_changes *bg_changes_copy(const bg_changes *changes);
// Drops what the change makes pointless. False if there are too many.
bool bg_changes_add(bg_changes *changes, const char *path, const char *value, bool at_vendor);
// Takes back the changes at that path and under it.
void bg_changes_undo(bg_changes *changes, const char *path);

// Each PATH=VALUE, for the scenario as its file has it. The pool owns the array and the texts.
const char **bg_changes_as_flags(const bg_changes *changes, const bg_scenario *file, size_t *count,
                                 bg_pool *pool);
