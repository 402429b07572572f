// How the figures were got, and how far they can be trusted.
#include "report/sections/sections.h"
#include "tco/choosing.h"

#include <gsl/gsl_version.h>
#include <math.h>
#include <string.h>

static void add_figure(bg_grid *table, const bg_study *study, const char *label, bg_estimate figure,
                       const char *unit) {
    bg_grid_text(table, label);
    bg_grid_text(table, bg_estimated_in_full(study, figure, unit).s);
    bg_grid_text(table, bg_margin(study, figure, unit).s);
}

// A class need not have one, and then no table shows the figure.
static bool lacks_h100_equivalent(const bg_study *study, size_t output) {
    for (size_t i = 0; i < study->scenario->option_count; i++)
        if (bg_study_output(study, i, BG_COST_PER_H100_HOUR) == (int)output)
            return study->summaries[output].undefined == (double)study->recipe.plans;
    return false;
}

static void say_what_is_not_finite(bg_doc *doc, const bg_study *study) {
    const bg_outputs *outputs = &study->costing->outputs;
    for (size_t i = 0; i < outputs->outcome_count; i++) {
        double undefined = study->summaries[i].undefined;
        if (undefined > 0 && !lacks_h100_equivalent(study, i))
            bg_doc_say(doc,
                       "%s is undefined in %s of the %s plans, where there is nothing to divide "
                       "by.%s",
                       outputs->about[i].label, bg_count(undefined).s,
                       bg_count((double)study->recipe.plans).s,
                       undefined < (double)study->recipe.plans
                           ? " Its mean and percentiles are of the rest."
                           : "");
    }
}

void bg_show_errors(bg_doc *doc, const bg_study *study) {
    const bg_outputs *outputs = &study->costing->outputs;
    const bg_summary *saving = &study->summaries[outputs->saving];
    if (bg_study_is_uncertain(study) && !bg_always_ties(study)) {
        bg_grid *table = bg_grid_with("Figure|>Estimate|>95% margin");
        add_figure(table, study, "Chance of passing the gate", study->verdict.odds, BG_PERCENT);
        for (bg_gate_line line = 0; line < BG_GATE_LINE_COUNT; line++) {
            const bg_threshold *threshold = &study->costing->thresholds[line];
            if (threshold->applies)
                add_figure(table, study,
                           bg_pool_printf(study->pool, "Chance that the %s line holds",
                                          bg_in_sentence(study, BG_FIELDS[threshold->field].label)),
                           bg_study_mean(study, outputs->against[0].holds[line]), BG_PERCENT);
        }
        add_figure(table, study, "Chance of being cheaper",
                   bg_study_mean(study, outputs->against[0].cheaper), BG_PERCENT);
        add_figure(table, study,
                   bg_pool_printf(study->pool, "Chance of not paying back within %s",
                                  bg_counted(study->scenario->months, "month").s),
                   bg_study_mean(study, outputs->no_payback), BG_PERCENT);
        add_figure(table, study, "Saving, average", saving->mean, BG_MONEY);
        add_figure(table, study, "Saving, P10", saving->percentiles[BG_P10], BG_MONEY);
        add_figure(table, study, "Saving, median", saving->percentiles[BG_P50], BG_MONEY);
        add_figure(table, study, "Saving, P90", saving->percentiles[BG_P90], BG_MONEY);
        add_figure(table, study, "Saving, average of the worst 10%", saving->tail_means[BG_P10],
                   BG_MONEY);
        add_figure(table, study, "Saving, average of the worst 5%", saving->tail_means[BG_P5],
                   BG_MONEY);
        bg_doc_table(doc, table);
    }
    say_what_is_not_finite(doc, study);
}

static void show_convergence(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    bg_grid *table =
        bg_grid_with(">After this many plans|>Average saving|>Chance of passing the gate");
    const bg_checkpoint last = {study->recipe.plans,
                                bg_study_mean(study, study->costing->outputs.saving),
                                study->verdict.odds};
    for (size_t i = 0; i <= findings->checkpoint_count; i++) {
        const bg_checkpoint *at =
            i < findings->checkpoint_count ? &findings->checkpoints[i] : &last;
        bg_grid_text(table, bg_count((double)at->plans).s);
        bg_grid_printf(table, "%s %s", bg_estimated_in_full(study, at->saving, BG_MONEY).s,
                       bg_margin(study, at->saving, BG_MONEY).s);
        bg_grid_printf(table, "%s %s", bg_estimated_in_full(study, at->passes, BG_PERCENT).s,
                       bg_margin(study, at->passes, BG_PERCENT).s);
    }
    bg_doc_table(doc, table);
}

static void append_argument(GString *command, const char *flag, const char *text) {
    g_autofree char *quoted = g_shell_quote(text);
    bool plain = *text && !text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._/=%-")];
    g_string_append_printf(command, " %s%s", flag, plain ? text : quoted);
}

static void show_command(bg_doc *doc, const bg_study *study) {
    const bg_scenario *scenario = study->scenario;
    g_autoptr(GString) command = g_string_new("buygate run");
    append_argument(command, "", scenario->sources[0].name);
    for (size_t i = 0; i < scenario->change_count; i++)
        append_argument(command, "--set ", scenario->changes[i]);
    g_string_append_printf(
        command,
        " --plans %" G_GUINT64_FORMAT " --seed %" G_GUINT64_FORMAT " --sampler %s -o again",
        study->recipe.plans, study->recipe.seed, BG_METHOD_NAMES[study->recipe.method]);
    bg_doc_code(doc, command->str);
}

static void say_analysis_sizes(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    const struct {
        uint64_t plans;
        const char *use;
    } sizes[] = {
        {findings->cash.plans, "for the cash bands, the IRR and the NPV before tax"},
        {findings->stresses.unstressed.plans, "for each stress and way to pay"},
        {findings->curves[0].plans, "at each point of a break-even curve"},
        {findings->map.plans, "at each point of the map"},
        {study->search ? study->search->plans : 0, "for each choice tried"},
        {bg_has_chosen_sizes(study->scenario) ? BG_CHOOSING_PLANS : 0, "others for choosing sizes"},
        {study->rival.plans, "for a better way to rent"},
        {findings->offers.compared ? findings->offers.plans : 0, "for each vendor"},
        {findings->drivers.sobol.plans, "for the Sobol indices"},
        {findings->drivers.shapley.plans, "for the Shapley effects"}};
    g_autoptr(GString) rest = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        if (sizes[i].plans > 0)
            g_string_append_printf(rest, "; %s %s", bg_count((double)sizes[i].plans).s,
                                   sizes[i].use);
    bg_doc_say(doc,
               "Each analysis has its own number of plans, so the same figure can differ a little "
               "between sections: the first %s for the S-curves, the tenths, the warning sign and "
               "the value of information%s.",
               bg_count((double)findings->sample_plans).s, rest->str);
}

static bool has_own_priors(const bg_scenario *scenario) {
    for (size_t i = 1; i < scenario->source_count; i++)
        if (g_str_has_prefix(scenario->sources[i].name, "priors/"))
            return true;
    return false;
}

void bg_show_method(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    static const char *const samplers[BG_METHOD_COUNT] = {
        "scrambled Sobol points, in 32 independent scrambles whose spread gives the errors",
        "Latin hypercubes, in 32 independent series whose spread gives the errors",
        "plain random draws"};
    if (bg_study_is_uncertain(study)) {
        bg_doc_say(doc,
                   "A plan is one set of values for every input, costed month by month under every "
                   "option. This run costed %s, using %s. "
                   "The margins measure only the simulation's own noise. They do not cover wrong "
                   "assumptions.",
                   bg_counted((double)study->recipe.plans, "plan").s,
                   samplers[study->recipe.method]);
        bg_show_errors(doc, study);
        bg_show_retrial_errors(doc, study, findings);
        show_convergence(doc, study, findings);
        say_analysis_sizes(doc, study, findings);
    } else {
        bg_doc_say(doc, "Nothing in the scenario is uncertain, so every figure is the base plan's, "
                        "with no sampling error.");
        bg_show_errors(doc, study);
    }
    bg_doc_say(doc,
               "Made with buygate %s and GSL %s. The file results.h5 holds the scenario and all "
               "that it drew on, and summary.json has every estimate with its error. "
               "This command gives the same figures again%s:",
               BUYGATE_VERSION, gsl_version,
               has_own_priors(study->scenario) ? ", given the same folder of priors (--priors)"
                                               : "");
    show_command(doc, study);
}
