// Runs the real program in the test's own folder. Everything returned belongs to the running test.
#pragma once

#include "support/scenarios.h"

typedef struct {
    int status; // 128 plus the signal, if one ended it
    const char *out, *err;
} ran;

// The arguments are split and quoted as a shell would, but no shell runs them.
ran buygate(const char *format, ...) G_GNUC_PRINTF(1, 2);
// A line for /bin/sh, in which $BUYGATE is the program.
ran shell(const char *format, ...) G_GNUC_PRINTF(1, 2);

// Ends the test unless the program succeeded, and parses what it printed.
json_t *json_from(ran result);

// Text with each run of white space as one space, so that wrapping does not matter.
const char *unwrapped(const char *text);

#define REFERENCE "'" TEST_DATA "reference.yaml'"
