// The options side by side.
#include "report/sections/sections.h"
#include "tco/review.h"

#include <math.h>

static void add_option_name(bg_grid *table, const bg_study *study, size_t index) {
    const bg_scenario *scenario = study->scenario;
    const bg_option *option = &scenario->options[index];
    bg_grid_printf(table, "%s%s", option->name,
                   index == scenario->gate.candidate   ? " (candidate)"
                   : index == scenario->gate.rivals[0] ? " (baseline)"
                                                       : "");
    bg_grid_text(table, bg_fleet_phrase(study, option));
}

static void note_unequal_work(bg_doc *doc, const bg_study *study) {
    const bg_scenario *scenario = study->scenario;
    for (size_t i = 0; i < scenario->option_count; i++) {
        g_autofree char *unequal =
            bg_unequal_work(scenario, bg_candidate(scenario), &scenario->options[i]);
        if (unequal)
            bg_doc_say(doc, "%s", unequal);
    }
}

// Two names for one course would each seem half as likely to win as that course is.
static void note_ties(bg_doc *doc, const bg_study *study) {
    const bg_option *options = study->scenario->options;
    for (size_t later = 1; later < study->scenario->option_count; later++) {
        const double cost = bg_study_mean(study, bg_study_output(study, later, BG_COST)).value;
        if (!(bg_study_mean(study, bg_study_output(study, later, BG_CHEAPEST)).value > 0))
            continue;
        for (size_t i = 0; i < later; i++) {
            if (bg_is_tie(bg_study_mean(study, bg_study_output(study, i, BG_COST)).value - cost)) {
                bg_doc_say(doc,
                           "Options that tie, as '%s' and '%s' do, share the chance of being "
                           "cheapest.",
                           options[i].name, options[later].name);
                return;
            }
        }
    }
}

static void append_cheapest(GString *out, const bg_study *study) {
    const bg_scenario *scenario = study->scenario;
    size_t cheapest = 0;
    double costs[BG_MOST_OPTIONS] = {0};
    for (size_t i = 0; i < scenario->option_count; i++) {
        costs[i] = bg_study_mean(study, bg_study_output(study, i, BG_COST)).value;
        cheapest = costs[i] < costs[cheapest] ? i : cheapest;
    }
    double gap =
        fmin(costs[scenario->gate.candidate], costs[scenario->gate.rivals[0]]) - costs[cheapest];
    if (gap >= 1)
        g_string_append_printf(
            out, " %s costs %s less than %s%s.",
            bg_capitalized(study, bg_option_phrase(study, &scenario->options[cheapest])),
            bg_money(study, gap).s,
            bg_is_tie(costs[scenario->gate.candidate] - costs[scenario->gate.rivals[0]])
                ? "either"
                : "the cheaper of the two",
            bg_study_is_uncertain(study) ? ", on average" : "");
}

void bg_say_contest(bg_doc *doc, const bg_study *study) {
    const bg_scenario *scenario = study->scenario;
    bg_estimate saving = bg_study_mean(study, study->costing->outputs.saving);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "The baseline to beat is %s, %s. The candidate, %s, costs %s",
                    bg_option_phrase(study, bg_baseline(scenario)),
                    scenario->gate.fields.at[BG_F_BASELINE] ? "as the gate names it"
                    : bg_baseline(scenario)->holds[BG_EXISTING]
                        ? "the cheapest option in the base plan that buys nothing"
                    : scenario->gate.rival_count > 1 ? "the cheapest rental option in the base plan"
                                                     : "the only rental option given",
                    bg_option_phrase(study, bg_candidate(scenario)),
                    bg_is_tie(saving.value)
                        ? "the same"
                        : bg_pool_printf(study->pool, "%s %s", bg_money_size(study, saving).s,
                                         saving.value > 0 ? "less" : "more"));
    if (bg_study_is_uncertain(study) && bg_always_ties(study))
        g_string_append(text, " in every plan");
    else if (bg_study_is_uncertain(study))
        g_string_append_printf(
            text, " on average, and is the cheaper of the two in %s of plans",
            bg_odds(bg_study_mean(study, study->costing->outputs.against[0].cheaper)).s);
    g_string_append_c(text, '.');
    append_cheapest(text, study);
    if (bg_study_is_uncertain(study))
        g_string_append(text, " The costs in the table are averages over all plans.");
    const double *lines = study->base->accounts[scenario->gate.candidate].lines;
    if (lines[BG_LINE_STORAGE] + lines[BG_LINE_CPU] > 0)
        g_string_append(text,
                        " Costs per hour leave out storage and CPU work, which every option pays.");
    if (lines[BG_LINE_OBLIGATIONS] + lines[BG_LINE_DEBT] > 0)
        g_string_append(text, " What is owed under every option is not in the costs per hour.");
    bg_doc_say(doc, "%s", text->str);
}

void bg_show_options(bg_doc *doc, const bg_study *study) {
    if (!bg_study_is_uncertain(study)) {
        bg_show_base_options(doc, study);
        return;
    }
    bg_grid *table = bg_grid_with(
        "Option|Buys|>Average cost|>Eight plans in ten|>Chance of being cheapest|>Per used "
        "GPU-hour|>Per H100-equivalent hour|>Runs out of cash");
    for (size_t i = 0; i < study->scenario->option_count; i++) {
        int cost = bg_study_output(study, i, BG_COST);
        add_option_name(table, study, i);
        bg_cell_estimate(table, study, bg_study_mean(study, cost), BG_MONEY);
        bg_grid_printf(table, "%s to %s",
                       bg_estimated(study, bg_study_percentile(study, cost, BG_P10), BG_MONEY).s,
                       bg_estimated(study, bg_study_percentile(study, cost, BG_P90), BG_MONEY).s);
        bg_estimate cheapest = bg_study_mean(study, bg_study_output(study, i, BG_CHEAPEST)),
                    runs_out = bg_study_mean(study, bg_study_output(study, i, BG_RUNS_OUT));
        bg_grid_number(table, cheapest.value, bg_odds(cheapest));
        bg_cell_estimate(table, study,
                         bg_study_mean(study, bg_study_output(study, i, BG_COST_PER_GPU_HOUR)),
                         BG_MONEY);
        bg_cell_estimate(table, study,
                         bg_study_mean(study, bg_study_output(study, i, BG_COST_PER_H100_HOUR)),
                         BG_MONEY);
        bg_grid_number(table, runs_out.value, bg_odds(runs_out));
    }
    bg_doc_table(doc, table);
    note_ties(doc, study);
    note_unequal_work(doc, study);
}

void bg_show_base_options(bg_doc *doc, const bg_study *study) {
    static const bg_measure measures[] = {BG_COST_PER_GPU_HOUR, BG_COST_PER_H100_HOUR,
                                          BG_FLEET_UTILIZATION, BG_CONTRACT_UTILIZATION, BG_RUNWAY};
    bg_grid *table = bg_grid_with(
        "Option|Buys|>Cost|>Cash out|>Monthly run rate|>Per used "
        "GPU-hour|>Per H100-equivalent hour|>Fleet utilization|>Contract utilization|>Runway");
    for (size_t i = 0; i < study->scenario->option_count; i++) {
        add_option_name(table, study, i);
        bg_cell_money(table, study, bg_study_base(study, bg_study_output(study, i, BG_COST)));
        bg_cell_money(table, study, bg_study_base(study, bg_study_output(study, i, BG_CASH_OUT)));
        bg_cell_money(table, study,
                      bg_account_run_rate(&study->base->accounts[i], study->scenario->months));
        for (size_t k = 0; k < G_N_ELEMENTS(measures); k++) {
            int output = bg_study_output(study, i, measures[k]);
            bool applies =
                output != BG_NO_OUTPUT &&
                (measures[k] != BG_FLEET_UTILIZATION || study->scenario->options[i].has_fleet ||
                 study->scenario->options[i].holds[BG_EXISTING]);
            bg_grid_text(
                table,
                applies ? bg_outcome_text(study, output, bg_certain(bg_study_base(study, output))).s
                        : NULL);
        }
    }
    bg_doc_table(doc, table);
    note_unequal_work(doc, study);
}

void bg_show_rivals(bg_doc *doc, const bg_study *study) {
    const bg_scenario *scenario = study->scenario;
    if (scenario->gate.rival_count < 2)
        return;
    bg_grid *table = bg_grid_with("The candidate against|>Average saving|>Is cheaper|>Ratio line "
                                  "holds|>Payback line holds|>All lines hold");
    for (size_t rival = 0; rival < scenario->gate.rival_count; rival++) {
        const bg_contest *contest = &study->costing->outputs.against[rival];
        bg_grid_text(table, scenario->options[scenario->gate.rivals[rival]].name);
        bg_cell_estimate(table, study, bg_study_mean(study, contest->saving), BG_MONEY);
        const int events[] = {contest->cheaper, contest->holds[BG_RATIO_LINE],
                              contest->holds[BG_PAYBACK_LINE], contest->all_hold};
        for (size_t i = 0; i < G_N_ELEMENTS(events); i++)
            bg_grid_text(table, bg_odds_or_answer(study, bg_study_mean(study, events[i])).s);
    }
    bg_doc_table(doc, table);
}
