// The public API with less typing. Everything returned belongs to the running test.
#pragma once

#include "buygate/buygate.h"
#include "study/simple.h"

#define SIMPLE_FILE SOURCE_ROOT "/tests/study/simple.yaml"
#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

// The log that every call here writes to.
bg_log *the_log(void);

// Ends the test unless the call succeeded.
#define OK(call) require_ok(call, __FILE__, __LINE__)
void require_ok(bg_status status, const char *file, int line);

#define CHECK_REFUSED(call, words)                                                                 \
    (CHECK_EQUAL(call, BG_BAD_INPUT), CHECK_CONTAINS(bg_log_text(the_log()), words))

bg_problem *kept_problem(bg_problem *problem);
bg_results *kept_results(bg_results *results);

// simple.yaml with a rental price that is uniform from 2 to 4, set to a few plans.
bg_problem *uncertain_scenario(void);

bg_results *cost_of(bg_problem *problem);
bg_results *run_of(bg_problem *problem, const char *folder);
bg_results *analysis_of(bg_problem *problem, const char *outcome);
double number_in(const bg_results *results, const char *path);
const char *json_in(const bg_results *results);
