#include "base/text.h"
#include "cli/commands.h"
#include "cli/help.h"
#include "cli/progress.h"
#include "store/hdf.h"

#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#define READING (TAKES(SET) | TAKES(PRIORS) | TAKES(JSON))
#define DRAWING (READING | TAKES(PLANS) | TAKES(SEED) | TAKES(SAMPLER) | TAKES(THREADS))
#define CHARTING (TAKES(OUTPUT) | TAKES(PDF))

static const command COMMANDS[] = {
    {"init", "[FILE]", 0, 1, TAKES(LIKE) | TAKES(FORCE), "write a commented starter scenario",
     "buygate init plan.yaml", command_init},
    {"check", "FILE", 1, 1, READING, "validate a scenario and show what was understood",
     "buygate check plan.yaml", command_check},
    {"cost", "FILE", 1, 1, READING | TAKES(CSV) | TAKES(TABLE) | TAKES(OUTPUT) | TAKES(FORCE),
     "cost the base plan: its sizing, cost lines and gate",
     "buygate cost plan.yaml --set own.nodes.H100=6", command_cost},
    {"run", "FILE...", 1, SIZE_MAX,
     DRAWING | CHARTING | TAKES(UNTIL) | TAKES(STORE) | TAKES(NO_REPORT) | TAKES(FORCE) |
         TAKES(RESUME) | TAKES(SHARD) | TAKES(SWEEP) | TAKES(CSV) | TAKES(REQUIRE_BUY),
     "the main job: simulate, store, and write the appendix",
     "buygate run plan.yaml -o results/plan", command_run},
    {"explore", "FILE", 1, 1, (DRAWING & ~TAKES(JSON)) | TAKES(PORT) | TAKES(NO_OPEN),
     "ask \"what if\" in a browser, and see the odds move", "buygate explore plan.yaml",
     command_explore},
    {"report", "DIR", 1, 1, TAKES(THREADS) | TAKES(PDF) | TAKES(JSON) | TAKES(REQUIRE_BUY),
     "make the charts and the appendix again, from results.h5", "buygate report results/plan --pdf",
     command_report},
    {"merge", "DIR...", 1, SIZE_MAX,
     CHARTING | TAKES(THREADS) | TAKES(NO_REPORT) | TAKES(FORCE) | TAKES(JSON) | TAKES(REQUIRE_BUY),
     "join the shards of a run", "buygate merge shards/* -o results/merged", command_merge},
    {"explain", "DIR", 1, 1,
     TAKES(PLAN) | TAKES(PERCENTILE) | TAKES(OUTCOME) | TAKES(THREADS) | TAKES(JSON),
     "replay one plan: its inputs, months and cost lines",
     "buygate explain results/plan --percentile 5", command_explain},
    {"export", "DIR", 1, 1,
     TAKES(OUTPUT) | TAKES(PLAN) | TAKES(PLANS) | TAKES(COLUMNS) | TAKES(THREADS) | TAKES(FORCE),
     "write a run's plans as CSV",
     "buygate export results/plan --columns saving,inputs -n 1000 -o plans.csv", command_export},
    {"verify", "DIR", 1, 1, TAKES(PLANS) | TAKES(THREADS) | TAKES(JSON),
     "check a run's checksums, and replay some of its plans", "buygate verify results/plan",
     command_verify},
    {"compare", "DIR DIR", 2, 2, TAKES(JSON), "say what changed between two runs",
     "buygate compare results/first-quote results/second-quote", command_compare},
    {"review", "DIR CSV", 2, 2,
     CHARTING | TAKES(OPTION) | TAKES(WRITE) | TAKES(SET) | TAKES(FORCE) | TAKES(DATES) |
         TAKES(DECIMAL) | TAKES(THREADS) | TAKES(JSON),
     "set a run beside what happened, and decide again",
     "buygate review results/plan actuals.csv --write today.yaml", command_review},
    {"sensitivity", "FILE", 1, 1, DRAWING | CHARTING | TAKES(OUTCOME),
     "show what drives the result, and what to find out first",
     "buygate sensitivity plan.yaml --outcome own.cost", command_sensitivity},
    {"breakeven", "FILE", 1, 1, DRAWING | CHARTING | TAKES(OUTCOME) | TAKES(INPUT) | TAKES(AGAINST),
     "show where the decision flips", "buygate breakeven plan.yaml --input gpus.H100.node_price",
     command_breakeven},
    {"optimize", "FILE", 1, 1, DRAWING | CHARTING | TAKES(OBJECTIVE) | TAKES(WRITE) | TAKES(FORCE),
     "find what to sign: how much, when and how to pay",
     "buygate optimize plan.yaml --objective gate", command_optimize},
    {"vendors", "FILE", 1, 1, DRAWING | TAKES(REQUIRE) | TAKES(REGION) | TAKES(CSV),
     "price the scenario at every vendor", "buygate vendors plan.yaml --require private-data",
     command_vendors},
    {"fit", "CSV", 1, 1,
     CHARTING | TAKES(JSON) | TAKES(COLUMN) | TAKES(WHERE) | TAKES(KIND) | TAKES(DATE_COLUMN) |
         TAKES(DATES) | TAKES(DECIMAL) | TAKES(GPUS) | TAKES(GPUS_PER_NODE) | TAKES(SHARDS),
     "turn your logs, bills or prices into lines to paste",
     "buygate fit prices.csv --column price --where gpu=H100", command_fit},
    {"priors", "", 0, 0, TAKES(PRIORS) | TAKES(JSON), "list the priors, with their sources",
     "buygate priors", command_priors},
    {"fields", "", 0, 0, 0, "list every field of a scenario", "buygate fields", command_fields},
    {0},
};

static const command *find_command(const char *name, bg_diag *diag) {
    for (size_t i = 0; COMMANDS[i].name; i++)
        if (strcmp(COMMANDS[i].name, name) == 0)
            return &COMMANDS[i];
    bg_guess guess = bg_guess_start(name);
    for (size_t i = 0; COMMANDS[i].name; i++)
        bg_guess_offer(&guess, COMMANDS[i].name);
    g_autofree char *hint = bg_guess_hint(&guess);
    bg_refuse(diag, BG_NOWHERE, NULL, "there is no command '%s'. %s", name, hint);
    return NULL;
}

static bool is_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static int dispatch(char **words, bg_diag *diag) {
    if (!*words) {
        print_overview(COMMANDS, stderr);
        return BG_BAD_INPUT;
    }
    if (strcmp(*words, "--version") == 0) {
        printf("buygate %s\n", bg_version());
        return BG_OK;
    }
    bool help = is_help(*words) || strcmp(*words, "help") == 0;
    if (help && !*++words) {
        print_overview(COMMANDS, stdout);
        return BG_OK;
    }
    if (help && strcmp(*words, "--man") == 0) {
        print_manual(COMMANDS);
        return BG_OK;
    }
    if (help && strcmp(*words, "--bash-completion") == 0) {
        print_bash_completion(COMMANDS);
        return BG_OK;
    }
    const command *chosen = find_command(*words, diag);
    if (!chosen)
        return BG_BAD_INPUT;
    for (char **word = words + 1; *word; word++)
        help |= is_help(*word);
    if (help) {
        print_command_help(chosen);
        return BG_OK;
    }
    arguments given;
    int status = (int)arguments_parse(chosen, words + 1, &given, diag);
    if (status == BG_OK)
        status = chosen->run(&given, diag);
    arguments_clear(&given);
    return status;
}

int main(int argc, char **argv) {
    bg_hdf_skip_exit_handler();
    bg_init();
#ifdef M_MMAP_THRESHOLD
    // Left to adjust these itself, glibc keeps large freed blocks in every thread's own heap. With
    // only the first set, it hands back pages that the next analysis must fault in again.
    mallopt(M_MMAP_THRESHOLD, 128 << 10);
    mallopt(M_TRIM_THRESHOLD, 4 << 20);
#endif
    // A file-size limit then shows as a write error, which can be reported.
    (void)signal(SIGXFSZ, SIG_IGN);
    g_autoptr(bg_diag) diag = bg_diag_create();
    progress_start();
    int status = dispatch(argv + (argc > 0), diag);
    progress_hide();
    if (fflush(stdout) != 0 || ferror(stdout))
        status = bg_fail(diag, "cannot write to standard output: %s.", g_strerror(errno));
    show_messages(diag);
    return status;
}
