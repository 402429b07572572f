// buygate: the odds that buying GPUs beats renting them. docs/api.md is the manual.
// SPDX-License-Identifier: GPL-3.0-or-later
//
// A function that can fail returns a status and replaces the text of `log`, which may be NULL.
// After a failure, the handle or text that it would have given is NULL, and the number NaN.
// Text is UTF-8, and lists end with NULL. A handle is for one thread at a time.
#ifndef BUYGATE_BUYGATE_H
#define BUYGATE_BUYGATE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// The shared library exports what is declared here, and nothing else.
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

// The values are the program's exit statuses.
typedef enum {
    BG_OK = 0,
    BG_FAILED = 1,   // something went wrong while running
    BG_BAD_INPUT = 2 // the scenario or the request must be mended
} bg_status;

// Call before anything else. It stops GSL from aborting and HDF5 from printing, for the whole
// process.
void bg_init(void);

const char *bg_version(void);

// The errors and warnings of the latest call, as the program would print them.
typedef struct bg_log bg_log;

bg_log *bg_log_create(void);
// Never NULL. It lasts until the log is next used.
const char *bg_log_text(const bg_log *log);
void bg_log_free(bg_log *log);

// Uncertain inputs and the outcomes that follow from them: a scenario, or a model of your own.
typedef struct bg_problem bg_problem;

// Each of `changes`, which may be NULL, is PATH=VALUE as for --set.
bg_status bg_problem_load(const char *file, const char *const *changes, bg_problem **problem,
                          bg_log *log);

// Works out `count` plans: outcomes[k][plan] from inputs[i][plan], and from no other plan. It is
// called from several threads at once. Anything but 0 stops the work as failed.
typedef int bg_problem_function(void *context, size_t count, const double *const *inputs,
                                double *const *outcomes);

// `yaml` holds the `uncertain` and `correlations` sections of a scenario. `inputs` and `outcomes`
// name the function's columns, in order. All is copied but `context`.
bg_status bg_problem_define(const char *yaml, const char *const *inputs,
                            const char *const *outcomes, bg_problem_function *function,
                            void *context, bg_problem **problem, bg_log *log);

// A setting is named and written as the program's flag is: ("plans", "10M"), ("force", "true").
bg_status bg_problem_set(bg_problem *problem, const char *setting, const char *value, bg_log *log);

void bg_problem_free(bg_problem *problem);

// The JSON that the program would print. Results may outlive their problem.
typedef struct bg_results bg_results;

// The base plan, as `buygate cost`.
bg_status bg_problem_cost(bg_problem *problem, bg_results **results, bg_log *log);
// The odds, as `buygate run -o folder`. With no folder it only summarises, and writes nothing.
bg_status bg_problem_run(bg_problem *problem, const char *folder, bg_results **results,
                         bg_log *log);
// What drives an outcome, as `buygate sensitivity`. NULL is the saving, or a model's first outcome.
bg_status bg_problem_analyse(bg_problem *problem, const char *outcome, bg_results **results,
                             bg_log *log);
// A run that was stored earlier.
bg_status bg_results_open(const char *folder, bg_results **results, bg_log *log);

// A path is a JSON Pointer, such as "/outcomes/saving/p50". Text lasts as long as the results.

// true is 1 and false is 0. null, which stands for a number that is not finite, is NaN.
bg_status bg_results_number(const bg_results *results, const char *path, double *number,
                            bg_log *log);
// null is NULL.
bg_status bg_results_text(const bg_results *results, const char *path, const char **text,
                          bg_log *log);
// How many entries a list or a map has, and the key of a map's entry.
bg_status bg_results_count(const bg_results *results, const char *path, size_t *count, bg_log *log);
bg_status bg_results_key(const bg_results *results, const char *path, size_t index,
                         const char **key, bg_log *log);
// The whole document.
bg_status bg_results_json(const bg_results *results, const char **json, bg_log *log);

// Plans `first` to `first + count - 1` of a stored column: "/outcomes/saving" or "/inputs/NAME".
bg_status bg_results_plans(const bg_results *results, const char *path, uint64_t first,
                           size_t count, double *values, bg_log *log);

void bg_results_free(bg_results *results);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
