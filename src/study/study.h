// A scenario under study: its base plan, and once simulated, its odds.
#pragma once

#include "analysis/subject.h"
#include "scenario/load.h"
#include "store/run_file.h"
#include "tco/costing.h"
#include "tco/statement.h"

enum { BG_DEFAULT_PLANS = 1000000, BG_DEFAULT_SEED = 1, BG_MOST_THREADS = 1024 };

// How the plans that this program gives here compare with a stored run's.
typedef enum { BG_SAME_BITS, BG_SAME_BUT_ROUNDING, BG_DIFFERENT } bg_likeness;

// A way to rent that the scenario lacks: the contracts that its prices imply, or its own contracts
// at their best sizes.
typedef struct {
    struct bg_study *with;   // the scenario with that option added
    const bg_option *option; // NULL if there is none
    const char *recipe;      // its entry under `options`
    uint64_t plans;
    bg_estimate cost;
    bg_estimate saving, odds; // the candidate's, against it
    bool resized;
    bool cuts_saving; // by a tenth or more
    bool changes_verdict;
} bg_stronger_rival;

typedef struct bg_study {
    bg_pool *pool;
    bg_scenario *scenario;
    bg_costing *costing;
    bg_itemizer *itemizer;
    const bg_ledger *base;
    GPtrArray *warnings; // from reading the scenario, as sentences

    bg_run_recipe recipe;
    int threads; // 0 for all

    bg_summary *summaries; // for each output; NULL until simulated
    bg_verdict verdict;
    bool stake_checked;
    bg_stronger_rival rival;
    const struct bg_optimization *search; // NULL until one is made

    bg_likeness likeness;  // to the run that was reopened
    const char *stored_by; // the version that made it
} bg_study;

// NULL after an error.
bg_study *bg_study_open(const bg_request *request, bg_diag *diag);
// The same scenario with one more PATH=VALUE, or NULL for none, read from what the first one read.
bg_study *bg_study_changed(const bg_study *study, const char *change, bg_diag *diag);
// Makes the study, which has not been simulated, one with the sizes chosen that `sources` hold.
bg_status bg_study_take_sizes(bg_study *study, const bg_source *sources, size_t count,
                              bg_diag *diag);
void bg_study_free(bg_study *study);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bg_study, bg_study_free)

// Warns, and keeps the sentence for the appendix and the JSON. Takes over `sentence`.
void bg_study_warn(bg_study *study, char *sentence, bg_diag *diag);

// Warns if gate.ratio_of is left at `plan` and `purchase` would decide otherwise. An uncertain
// study must have been simulated.
bg_status bg_study_check_stake(bg_study *study, bg_diag *diag);

bg_status bg_study_try_stronger_rival(bg_study *study, bg_diag *diag);
// Both of those, once the study is simulated.
bg_status bg_study_challenge(bg_study *study, bg_diag *diag);

// Builds the quantile tables, which everything that draws needs.
bg_status bg_study_prepare(bg_study *study, bg_diag *diag);

// Runs the recipe's plans, storing nothing.
bg_status bg_study_simulate(bg_study *study, bg_diag *diag);

// The parts of that: the engine's job, and taking a copy of one summary for each output.
bg_job bg_study_job(const bg_study *study);
void bg_study_conclude(bg_study *study, const bg_summary *summaries);

bg_subject bg_study_subject(const bg_study *study, const bg_costing *costing, int output);

typedef struct {
    const int *outputs;
    size_t count;
    uint64_t plans;
    const bg_space *space; // NULL for the study's
    int threads;
    bool fresh;      // draws that nothing else in the study has seen
    bool means_only; // skips the percentiles
    size_t
        turned; // so many outputs, the first, are negated, so that the lower tail is a cost's worst
} bg_wanted;

// Runs a variant of the study's scenario, and summarises some of its outputs.
bg_status bg_study_summarise(const bg_study *study, const bg_costing *costing, bg_wanted wanted,
                             bg_summary *summaries, bg_diag *diag);

// The half-width of the widest 95% interval among the odds that decide the verdict.
double bg_study_margin(const bg_study *study);
double bg_study_margin_so_far(const bg_study *study, const bg_tallies *tallies);

// These take BG_NO_OUTPUT too, and give NaN for it.
double bg_study_base(const bg_study *study, int output);
bg_estimate bg_study_mean(const bg_study *study, int output);
bg_estimate bg_study_percentile(const bg_study *study, int output, bg_percentile percentile);

static inline int bg_study_output(const bg_study *study, size_t option, bg_measure measure) {
    return study->costing->outputs.of_option[option][measure];
}

// In the base plan.
static inline const bg_account *bg_account_of(const bg_study *study, const bg_option *option) {
    return &study->base->accounts[option - study->scenario->options];
}

// Of the candidate over the baseline, in the base plan.
bg_return bg_study_return(const bg_study *study);

static inline bool bg_study_is_uncertain(const bg_study *study) {
    return study->scenario->space.count > 0;
}
