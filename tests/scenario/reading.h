// What the reader's tests share: a scenario that draws no warning, and tables of changes to it.
#pragma once

#include "support/scenarios.h"

// One row, `work`, on H100s, and a `reserved` option.
extern const char CLEAN[];

typedef struct {
    const char *changes;
    const char *message; // part of it
} remark;

void check_remarks(const remark *remarks, size_t count, bool refused);
#define CHECK_REFUSED(remarks) check_remarks(remarks, G_N_ELEMENTS(remarks), true)
#define CHECK_WARNED(remarks) check_remarks(remarks, G_N_ELEMENTS(remarks), false)

// CLEAN with the changes is accepted without a word.
void check_quiet(const char *changes);

// Each ends the test if there is no such thing.
const bg_value *value_at(const bg_scenario *scenario, const char *path);
const bg_input *input_named(const bg_scenario *scenario, const char *name);
const bg_option *option_named(const bg_scenario *scenario, const char *name);

// The base value at `path` in CLEAN with the changes.
static inline double base_at(const char *changes, const char *path) {
    return value_at(scenario_of(CLEAN, changes), path)->number;
}
