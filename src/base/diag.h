// Errors and warnings, collected for the caller to show.
#pragma once

#include "buygate/buygate.h"

#include <glib.h>
#include <stdbool.h>

typedef enum { BG_ERROR, BG_WARNING } bg_severity;

// Lines and columns count from 1; 0 is unknown.
typedef struct {
    const char *file;
    int line;
    int column;
} bg_place;

#define BG_NOWHERE ((bg_place){NULL, 0, 0})

typedef struct {
    bg_severity severity;
    bg_place place;
    const char *field; // may be NULL
    const char *text;  // what is wrong, then how to mend it
} bg_message;

typedef struct bg_diag bg_diag;

bg_diag *bg_diag_create(void);
void bg_diag_free(bg_diag *diag);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bg_diag, bg_diag_free)

// A message that repeats an earlier one is dropped. The return value is the status to pass up.
bg_status bg_refuse(bg_diag *diag, bg_place place, const char *field, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
bg_status bg_fail(bg_diag *diag, const char *format, ...) G_GNUC_PRINTF(2, 3);
void bg_warn(bg_diag *diag, bg_place place, const char *field, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

// Takes back all but the first `count` messages.
void bg_diag_truncate(bg_diag *diag, size_t count);

size_t bg_diag_count(const bg_diag *diag);
size_t bg_diag_error_count(const bg_diag *diag);
const bg_message *bg_diag_message(const bg_diag *diag, size_t index);

// Lets messages about `file` quote their line.
void bg_diag_add_source(bg_diag *diag, const char *file, const char *text);

// "file:line:column: error: field: text"; an error goes on to its line and a caret.
char *bg_diag_render(const bg_diag *diag, size_t index);
