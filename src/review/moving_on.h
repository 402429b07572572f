// The scenario as it stands today: time moved on, and what was signed carried into every option.
#pragma once

#include "review/review.h"

// What only the user can know.
typedef struct {
    const char *path, *question;
    const char *stand_in; // what the file has meanwhile
} bg_ask;

// The review owns all of it.
typedef struct {
    const char *text;
    const char **notes; // what was carried over, and what could not be. Ends with NULL
    size_t ask_count;
    bg_ask *asks;
} bg_moved_on;

// `answers` are PATH=VALUE, in the new scenario's terms. The text is to be saved as `destination`.
bg_status bg_move_on(const bg_review *review, const GPtrArray *answers, const char *destination,
                     bg_moved_on *moved, bg_diag *diag);
