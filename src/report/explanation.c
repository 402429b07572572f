#include "report/explanation.h"

#include "report/sections/sections.h"

#include <math.h>

static void introduce(bg_doc *doc, const bg_explanation *self) {
    const bg_study *view = &self->view;
    const bg_scenario *scenario = view->scenario;
    const bg_outputs *outputs = &view->costing->outputs;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(text, "It is one of %s, under seed %" G_GUINT64_FORMAT,
                           bg_counted((double)view->recipe.plans, "plan").s, view->recipe.seed);
    int outcome = (int)self->outcome;
    if (!isnan(self->percentile))
        g_string_append_printf(
            text, ", and lies at P%s of %s, which is %s here", bg_exact(self->percentile).s,
            outputs->about[outcome].name,
            bg_outcome_text(view, outcome, bg_certain(bg_study_base(view, outcome))).s);
    double saving = bg_study_base(view, outputs->saving);
    bg_doc_lead(doc,
                bg_pool_printf(view->pool, "Plan %" G_GUINT64_FORMAT " of '%s'.", self->plan,
                               scenario->name),
                "%s. Over %s, %s %s %s %s.", text->str, bg_counted(scenario->months, "month").s,
                bg_option_phrase(view, bg_candidate(scenario)),
                bg_saves_or_loses(saving, bg_money_in_full(view, fabs(saving))).s,
                bg_is_tie(saving) ? "with" : "against",
                bg_option_phrase(view, bg_baseline(scenario)));
}

static void show_inputs(bg_doc *doc, const bg_explanation *self) {
    const bg_study *view = &self->view;
    const bg_space *space = &view->scenario->space;
    const bg_output *outcome = &view->costing->outputs.about[self->outcome];
    bg_grid *table = bg_grid_with("Input|>This plan|>Percentile|>Base value");
    bg_grid_column(table, bg_pool_printf(view->pool, "Effect on %s", outcome->name), true);
    for (size_t i = 0; i < space->count; i++) {
        const bg_input *input = &space->inputs[i];
        double rank = 100 * bg_dist_midrank(input->dist, self->inputs[i]),
               effect = self->effects[i];
        bg_grid_text(table, input->name);
        bg_grid_text(table, bg_in_unit(view, self->inputs[i], input->unit).s);
        bg_grid_number(table, rank, bg_fixed(rank, 1, BG_PLAIN, ""));
        bg_grid_text(table, bg_in_unit(view, input->base, input->unit).s);
        bg_grid_number(table, isfinite(effect) ? effect : NAN,
                       bg_in_unit(view, effect, outcome->unit));
    }
    bg_doc_heading(doc, 2, "The inputs");
    bg_doc_table(doc, table);
    bg_doc_say(doc,
               "An effect is that of moving the one input in the base plan. Inputs act together, "
               "so the effects need not add up.");
}

static bg_grid *work_table(const bg_study *view) {
    const bg_option *option = bg_candidate(view->scenario);
    bg_grid *table = bg_grid_with("Row|GPU|>GPU-hours|>From month|>To month|>Width in "
                                  "nodes|>Planned nodes|>Hours with growth");
    for (size_t i = 0; i < option->row_count; i++) {
        const bg_row *row = &option->rows[i];
        const bg_row_account *drawn = &view->base->accounts[view->scenario->gate.candidate].rows[i];
        const double numbers[] = {drawn->gpu_hours, drawn->start, drawn->end, drawn->width,
                                  row->planned_nodes};
        static const int decimals[] = {0, 1, 1, 2, 0};
        bg_grid_text(table, row->name);
        bg_grid_text(table, option->classes[row->gpu_class].name);
        for (size_t k = 0; k < G_N_ELEMENTS(numbers); k++)
            bg_grid_number(table, numbers[k], bg_fixed(numbers[k], decimals[k], BG_PLAIN, ""));
        bg_cell_grown_hours(table, view, row, drawn);
    }
    return table;
}

static bg_grid *gate_table(const bg_study *view) {
    const bg_scenario *scenario = view->scenario;
    const bg_outputs *outputs = &view->costing->outputs;
    bg_grid *table = bg_grid_with("Line|>Threshold|>This plan|>Holds");
    for (bg_gate_line line = 0; line < BG_GATE_LINE_COUNT; line++) {
        const bg_threshold *threshold = &view->costing->thresholds[line];
        const bg_field *field = &BG_FIELDS[threshold->field];
        double value = view->base->gate_values[line];
        if (!threshold->applies)
            continue;
        bg_grid_text(table, field->label);
        bg_grid_printf(table, "at %s %s", threshold->is_floor ? "least" : "most",
                       bg_in_unit(view, threshold->limit, field->unit).s);
        bg_grid_text(table, line == BG_PAYBACK_LINE && bg_has_nothing_to_pay_back(view) ? "no order"
                            : !isinf(value) ? bg_in_unit(view, value, field->unit).s
                            : line == BG_PAYBACK_LINE
                                ? bg_outcome_text(view, outputs->payback, bg_certain(value)).s
                            : line == BG_RATIO_LINE ? "infinite"
                                                    : "past the horizon");
        bg_grid_text(table,
                     bg_study_base(view, outputs->against[0].holds[line]) > 0 ? "yes" : "no");
    }
    for (size_t rival = 0; rival < scenario->gate.rival_count; rival++) {
        bg_grid_printf(table, "All lines, against %s",
                       bg_option_phrase(view, &scenario->options[scenario->gate.rivals[rival]]));
        bg_grid_text(table, NULL);
        bg_grid_text(table, NULL);
        bg_grid_text(table,
                     bg_study_base(view, outputs->against[rival].all_hold) > 0 ? "yes" : "no");
    }
    return table;
}

void bg_show_explanation(bg_doc *doc, const bg_explanation *explanation) {
    const bg_study *view = &explanation->view;
    introduce(doc, explanation);
    if (bg_study_is_uncertain(view))
        show_inputs(doc, explanation);
    const struct {
        const char *heading;
        bg_grid *table;
    } parts[] = {{"The work", work_table(view)},
                 {"The gate", gate_table(view)},
                 {"The cost lines", bg_account_table_create(view, BG_LINE_TABLE)}};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        bg_doc_heading(doc, 2, "%s", parts[i].heading);
        bg_doc_table(doc, parts[i].table);
    }
    bg_show_base_options(doc, view);
    bg_show_row_costs(doc, view);
    bg_show_holdings(doc, view, true);
    bg_show_chosen(doc, view);
    bg_doc_heading(doc, 2, "The months");
    bg_show_monthly_hours(doc, view);
    bg_show_monthly_cash(doc, view);
}
