#include "study/cash.h"

#include "tco/variant.h"

double bg_cash_in_month(const bg_scenario *scenario, const bg_ledger *ledger, bg_cash_curve curve,
                        int month) {
    size_t option = curve == BG_BASELINE_CASH ? scenario->gate.rivals[0] : scenario->gate.candidate;
    const bg_month_account *account = &ledger->accounts[option].months[month];
    return curve == BG_CANDIDATE_EXPENSE ? account->expense : account->cash;
}

static bg_scenario *candidate_and_baseline(const bg_scenario *scenario, bg_pool *pool) {
    bg_scenario *pair = bg_variant_create(scenario, 1, pool);
    bg_variant_add_rival(pair, bg_baseline(scenario));
    return pair;
}

static size_t quarters_in(const bg_scenario *scenario) {
    return (size_t)(scenario->months + 2) / 3;
}

static void *hire_clerk(const void *costing, bg_isa isa) {
    (void)isa;
    return bg_clerk_create(costing);
}

static void dismiss_clerk(void *clerk) {
    bg_clerk_free(clerk);
}

// The outputs are each curve's months, then each cash curve's quarters.
static void itemize_block(const void *self, void *clerk, const bg_block *block,
                          bg_columns outputs) {
    const bg_scenario *scenario = ((const bg_costing *)self)->scenario;
    size_t months = (size_t)scenario->months;
    double inputs[BG_MOST_INPUTS + BG_MOST_PATH_STEPS];
    for (size_t plan = 0; plan < block->count; plan++) {
        for (size_t i = 0; i < scenario->space.count; i++)
            inputs[i] = bg_column(block->values, i)[plan];
        const bg_ledger *ledger = bg_clerk_itemize(clerk, inputs);
        for (bg_cash_curve curve = 0; curve < BG_CASH_CURVES; curve++) {
            double total = 0, quarter = 0;
            for (size_t m = 0; m < months; m++) {
                double amount = bg_cash_in_month(scenario, ledger, curve, (int)m);
                quarter = amount + (m % 3 ? quarter : 0);
                bg_column(outputs, curve * months + m)[plan] = total += amount;
                if (curve != BG_CANDIDATE_EXPENSE)
                    bg_column(outputs, BG_CASH_CURVES * months + curve * quarters_in(scenario) +
                                           m / 3)[plan] = quarter;
            }
        }
    }
}

bg_status bg_study_cash(bg_study *study, uint64_t plans, bg_cash *cash, bg_diag *diag) {
    g_autoptr(bg_pool) pool = bg_pool_create();
    g_autoptr(bg_costing) costing =
        bg_costing_create(candidate_and_baseline(study->scenario, pool), NULL, 0);
    size_t months = (size_t)study->scenario->months, quarters = quarters_in(study->scenario);
    size_t count = BG_CASH_CURVES * months + 2 * quarters;
    bg_tally_kind *kinds = bg_pool_new(pool, bg_tally_kind, count);
    for (size_t i = 0; i < count; i++)
        kinds[i] = BG_TALLY_PERCENTILES;
    bg_summary *all = bg_pool_new(study->pool, bg_summary, count);
    *cash = (bg_cash){plans,
                      months,
                      quarters,
                      {all, all + months, all + 2 * months},
                      {all + 3 * months, all + 3 * months + quarters}};
    bg_subject subject = bg_study_subject(study, costing, 0);
    bg_job job = bg_subject_job(
        &subject, (bg_model){costing, count, hire_clerk, dismiss_clerk, itemize_block}, plans);
    job.kinds = kinds;
    return bg_engine_run(&job, all, NULL, diag);
}

bg_status bg_study_early_exit(const bg_study *study, uint64_t plans, bg_early_exit *exit,
                              bg_diag *diag) {
    g_autoptr(bg_pool) pool = bg_pool_create();
    bg_scenario *pair = candidate_and_baseline(study->scenario, pool);
    pair->options[0].terms.at[BG_F_EXIT_MONTH] = pair->options[1].terms.at[BG_F_EXIT_MONTH] =
        bg_variant_constant(pair, BG_EXIT_MONTH);
    g_autoptr(bg_costing) costing = bg_costing_create(pair, NULL, 0);
    const bg_outputs *outputs = &costing->outputs;
    const int wanted[] = {outputs->saving, outputs->against[0].cheaper};
    bg_summary found[G_N_ELEMENTS(wanted)];
    bg_status status = bg_study_summarise(
        study, costing, (bg_wanted){wanted, G_N_ELEMENTS(wanted), plans, .threads = study->threads},
        found, diag);
    *exit = (bg_early_exit){plans, found[0], found[1].mean};
    return status;
}
