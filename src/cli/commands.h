// Each command returns the exit status.
#pragma once

#include "cli/arguments.h"
#include "replay/replay.h"
#include "report/doc/doc.h"

// describe.c
int command_init(const arguments *given, bg_diag *diag);
int command_check(const arguments *given, bg_diag *diag);
int command_cost(const arguments *given, bg_diag *diag);
int command_priors(const arguments *given, bg_diag *diag);
int command_fields(const arguments *given, bg_diag *diag);

// run.c
int command_run(const arguments *given, bg_diag *diag);
int command_report(const arguments *given, bg_diag *diag);

// batch.c: `run` with several scenarios, or with --sweep.
int command_batch(const arguments *given, bg_diag *diag);

// explore.c
int command_explore(const arguments *given, bg_diag *diag);

// merge.c
int command_merge(const arguments *given, bg_diag *diag);

// verify.c
int command_verify(const arguments *given, bg_diag *diag);

// explain.c
int command_explain(const arguments *given, bg_diag *diag);

// export.c
int command_export(const arguments *given, bg_diag *diag);

// compare.c
int command_compare(const arguments *given, bg_diag *diag);

// review.c
int command_review(const arguments *given, bg_diag *diag);

// analyse.c
int command_sensitivity(const arguments *given, bg_diag *diag);
int command_breakeven(const arguments *given, bg_diag *diag);
int command_optimize(const arguments *given, bg_diag *diag);
int command_vendors(const arguments *given, bg_diag *diag);

// fit.c
int command_fit(const arguments *given, bg_diag *diag);

// common.c

// The scenario that the command names, with its flags applied. NULL after an error.
bg_study *open_study(const arguments *given, bg_diag *diag);
// The same for any file, with more changes after those of --set. `more` ends with NULL.
bg_study *open_changed_study(const arguments *given, const char *file, const char *const *more,
                             bg_diag *diag);
// The stored run that the command names. NULL after an error.
bg_replay *open_replay(const arguments *given, bg_diag *diag);
bg_status read_recipe(const arguments *given, bg_run_recipe *recipe, int *threads, bg_diag *diag);
bg_status read_threads(const arguments *given, int *threads, bg_diag *diag);

// Shows, on standard error, the messages that have not been shown yet.
void show_messages(const bg_diag *diag);
// Prints the text and frees it.
void print_text(char *text);
void print_doc(const bg_doc *doc);

// A scenario's file, which replaces another only under --force.
bg_status check_can_save(const arguments *given, const char *path, bg_diag *diag);
bg_status save_scenario(const char *path, const char *text, bg_diag *diag);

// For a command that draws charts only under -o.
bg_status check_pdf(const arguments *given, bg_diag *diag);
// Draws the document's charts into the folder. Without gnuplot it warns, naming `retry`, the
// command that draws them later.
bg_status draw_charts(const arguments *given, const bg_doc *doc, const char *folder,
                      const char *retry, bg_diag *diag);
