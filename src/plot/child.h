// Runs another program, with no shell in between, and never waits for it for long.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *const *arguments; // the first is looked for in PATH
    const char *folder;           // NULL for this process's own
    int errors;                   // a descriptor for its standard error; negative discards that
    // Called with all the output that is not yet taken. It may erase what it has used, and returns
    // true if so, which gives the program its time anew. May be NULL.
    bool (*take)(void *context, GString *output);
    void *context;
} bg_child;

// How long a program may go without giving anything that can be used.
int bg_child_patience_seconds(void);

// Appends the program's output. False if it cannot start, runs out of time (G_FILE_ERROR_AGAIN) or
// is stopped by the thread's watch. Either way it is gone on return, with all that it started.
bool bg_child_run(const bg_child *child, GString *output, GError **error);
