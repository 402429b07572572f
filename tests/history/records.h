// Fits records in this process. Everything returned belongs to the running test.
#pragma once

#include "history/history.h"
#include "support/suite.h"

// The Unix time of 1 January 2027.
enum { NEW_YEAR = 1798761600 };

typedef struct {
    const bg_history *history; // NULL if the file was refused
    const char *messages;
    const bg_demand *demand; // the first, or NULL
} fitted;

// The members of a bg_history_request may follow. FIT_AS also gives the kind.
#define FIT_FILE(path, as, ...)                                                                    \
    fit_records((bg_history_request){.file = path, .kind = as, __VA_ARGS__})
#define FIT_AS(text, as, ...) FIT_FILE(scratch_file("records.csv", text), as, __VA_ARGS__)
#define FIT_WITH(text, ...) FIT_AS(text, BG_HISTORY_KINDS, __VA_ARGS__)
#define FIT(text) FIT_WITH(text, .gpus = 0)
fitted fit_records(bg_history_request request);

// These end the test if there is no such thing.
const bg_history_month *month_of(fitted result, size_t index);
double value_of(fitted result, size_t index);
const bg_demand *demand_of(fitted result);

GString *test_string(const char *start);
// "2027-01-01T05:00:00", for 5.
const char *time_at(double hours);
