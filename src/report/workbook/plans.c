// What the run found over its plans. None of it is live.
#include "report/workbook/parts.h"

#include <math.h>
#include <string.h>

enum { HEADING_ROW = BG_FIRST_FREE_ROW, SAMPLE_PLANS = 1000, MOST_INPUTS_SHOWN = 100 };
enum { LABEL, BASE, MEAN, FIRST_PERCENTILE, LEFT_OUT = FIRST_PERCENTILE + BG_PERCENTILE_COUNT };
enum { COLUMNS_ON_A_PAGE = 14 };

static const char *title_of(const bg_workbook *self, const char *label, const char *unit) {
    const char *words = bg_unit_words(self, unit);
    g_autofree char *lower = g_ascii_strdown(label, -1);
    words = strstr(lower, words) && !strchr(unit, '$') ? "" : words;
    return bg_pool_printf(self->book->pool, "%s%s%s", bg_capitalized(self->study, label),
                          *words ? ", " : "", words);
}

static const char *outcome_title(const bg_workbook *self, int output) {
    const bg_outputs *outputs = &self->study->costing->outputs;
    return title_of(self, output == outputs->saving ? "NPV" : outputs->about[output].label,
                    outputs->about[output].unit);
}

static bg_style outcome_style(const bg_workbook *self, int output) {
    const bg_output *about = &self->study->costing->outputs.about[output];
    const bool is_sum =
        g_str_equal(about->unit, BG_MONEY) && !g_str_has_suffix(about->name, "_hour");
    return BG_INK_RECORD | (is_sum                            ? BG_SHOW_AMOUNT
                            : bg_unit_is_percent(about->unit) ? BG_SHOW_FINE_PERCENT
                                                              : BG_SHOW_DECIMALS);
}

static void put_outcome(const bg_workbook *self, bg_cells at, int output, double value) {
    const bg_style style = outcome_style(self, output);
    if (isinf(value))
        bg_put_text(at, bg_outcome_text(self->study, output, bg_certain(value)).s, style);
    else
        bg_put_number(at, value, style);
}

// With its margin in the row below.
static void put_estimate(const bg_workbook *self, bg_cells at, int output, bg_estimate estimate) {
    put_outcome(self, at, output, estimate.value);
    bg_put_number(bg_cells_down(at, 1, 1), bg_reach(estimate), outcome_style(self, output));
}

// `label` is NULL for an outcome, and names a chance. Moves on to the next free row.
static void add_summary(const bg_workbook *self, bg_cells *at, int output, const char *label) {
    bg_sheet *sheet = at->sheet;
    const bg_summary *summary = &self->study->summaries[output];
    bg_put_text(*at, label ? label : outcome_title(self, output), BG_CELL_BOLD | BG_CELL_WRAPPED);
    bg_put_text(bg_cells_down(*at, 1, 1), "± sampling error", BG_SHOW_TEXT | BG_INK_RECORD);
    put_estimate(self, bg_cell(sheet, at->row, MEAN), output, summary->mean);
    if (!label) {
        put_outcome(self, bg_cell(sheet, at->row, BASE), output,
                    bg_study_base(self->study, output));
        for (int i = 0; i < BG_PERCENTILE_COUNT; i++)
            put_estimate(self, bg_cell(sheet, at->row, FIRST_PERCENTILE + i), output,
                         summary->percentiles[i]);
        bg_put_number(bg_cell(sheet, at->row, LEFT_OUT), summary->infinite + summary->undefined,
                      BG_SHOW_AMOUNT | BG_INK_RECORD);
    }
    at->row += 2;
}

void bg_add_percentiles(const bg_workbook *self) {
    bg_pool *pool = self->book->pool;
    const bg_outputs *outputs = &self->study->costing->outputs;
    bg_sheet *sheet = bg_sheet_add(
        self->book, "Percentiles",
        bg_pool_printf(pool, "Outcomes over %s",
                       bg_counted((double)self->study->recipe.plans, "plan").s),
        "From the model. 10% of plans are below P10, and so on. Errors are 95% margins of sampling "
        "alone, and say nothing of how good the assumptions are.");
    bg_put_headings(bg_cell(sheet, HEADING_ROW, LABEL), "Outcome|>Base plan|>Average");
    for (int i = 0; i < BG_PERCENTILE_COUNT; i++)
        bg_put_heading(bg_cell(sheet, HEADING_ROW, FIRST_PERCENTILE + i),
                       bg_pool_printf(pool, "P%.0f", 100 * BG_PERCENTILE_LEVELS[i]), true);
    bg_put_heading(bg_cell(sheet, HEADING_ROW, LEFT_OUT), "Plans with no number to average", true);
    bg_cells at = bg_cell(sheet, HEADING_ROW + 1, LABEL);
    for (int output = outputs->saving; output < (int)outputs->outcome_count; output++)
        add_summary(self, &at, output, NULL);
    add_summary(self, &at, outputs->against[0].cheaper, "Chance that the NPV is positive");
    const size_t hardest = self->study->verdict.hardest;
    add_summary(self, &at, outputs->against[hardest].all_hold,
                bg_pool_printf(pool, "Chance that the gate holds against '%s'",
                               self->scenario->options[self->scenario->gate.rivals[hardest]].name));
    for (int output = 0; output < outputs->saving; output++)
        add_summary(self, &at, output, NULL);
    bg_sheet_widths(sheet, LABEL, LABEL, 48);
    bg_sheet_widths(sheet, BASE, LEFT_OUT, MAX(self->amount_width, 20));
    bg_sheet_freeze(sheet, HEADING_ROW + 1, BASE, 1);
}

typedef struct {
    const bg_workbook *workbook;
    bg_sheet *sheet;
    int width;
} sample;

static bg_cells add_column(sample *self, const char *title) {
    bg_put_heading(bg_cell(self->sheet, HEADING_ROW, self->width), title, true);
    return bg_cell(self->sheet, HEADING_ROW + 1, self->width++);
}

static void add_outcome(sample *self, const bg_chunk *chunk, int output) {
    const bg_cells top = add_column(self, outcome_title(self->workbook, output));
    for (size_t plan = 0; plan < chunk->count; plan++)
        put_outcome(self->workbook, bg_cells_down(top, (int)plan, 1), output,
                    bg_column(chunk->outputs, (size_t)output)[plan]);
}

static size_t inputs_with_names(const bg_space *space) {
    return bg_driver_count(space) - space->path_count;
}

static bool take_plans(void *context, const bg_chunk *chunk) {
    _Static_assert((int)SAMPLE_PLANS <= (int)BG_CHUNK, "the sample comes as one chunk");
    sample *self = context;
    const bg_study *study = self->workbook->study;
    const bg_outputs *outputs = &study->costing->outputs;
    const bg_space *space = &study->scenario->space;
    const bg_cells numbers = add_column(self, "Plan");
    for (int plan = 0; plan < (int)chunk->count; plan++)
        bg_put_number(bg_cells_down(numbers, plan, 1), plan, BG_INK_RECORD);
    for (int output = outputs->saving; output < (int)outputs->outcome_count; output++)
        add_outcome(self, chunk, output);
    for (size_t i = 0; i < study->scenario->option_count; i++)
        add_outcome(self, chunk, bg_study_output(study, i, BG_COST));
    for (size_t i = 0, shown = 0; i < space->count && shown < MOST_INPUTS_SHOWN; i++) {
        const bg_input *input = &space->inputs[i];
        if (bg_space_path_of(space, i))
            continue;
        const bg_cells top = add_column(self, title_of(self->workbook, input->label, input->unit));
        const bg_style style = bg_style_for(input->unit, bg_dist_quantile(input->dist, 0.9));
        for (size_t plan = 0; plan < chunk->count; plan++)
            bg_put_number(bg_cells_down(top, (int)plan, 1), bg_column(chunk->values, i)[plan],
                          style | BG_INK_RECORD);
        shown++;
    }
    return true;
}

bg_status bg_add_sample_plans(const bg_workbook *self, bg_diag *diag) {
    bg_pool *pool = self->book->pool;
    const bg_study *study = self->study;
    const bg_space *space = &self->scenario->space;
    const uint64_t plans = MIN(study->recipe.plans, (uint64_t)SAMPLE_PLANS);
    const char *left_out =
        inputs_with_names(space) > MOST_INPUTS_SHOWN
            ? bg_pool_printf(pool, " Only the first %d inputs are here.", MOST_INPUTS_SHOWN)
        : space->path_count > 0 ? " The drift of rents or demand around their trends is not shown."
                                : "";
    sample taken = {
        self,
        bg_sheet_add(
            self->book, "Plans",
            bg_pool_printf(pool, "The run's first %s", bg_counted((double)plans, "plan").s),
            bg_pool_printf(pool,
                           "From the model: outcomes, then inputs.%s 'buygate export' "
                           "gives every column of every plan.",
                           left_out)),
        0};
    const bg_subject subject = bg_study_subject(study, study->costing, 0);
    bg_job job = bg_subject_job(&subject, subject.model, plans);
    job.threads = 1;
    job.keeps_inputs = true;
    job.sink = take_plans;
    job.sink_context = &taken;
    if (bg_engine_run(&job, NULL, NULL, diag) != BG_OK)
        return BG_FAILED;
    bg_sheet_widths(taken.sheet, 0, 0, 8);
    bg_sheet_widths(taken.sheet, 1, taken.width - 1, MAX(self->amount_width, 20));
    bg_sheet_freeze(taken.sheet, HEADING_ROW + 1, 1, 1 + (taken.width - 1) / COLUMNS_ON_A_PAGE);
    worksheet_autofilter(taken.sheet->page, HEADING_ROW, 0, HEADING_ROW + (lxw_row_t)plans,
                         (lxw_col_t)taken.width - 1);
    return BG_OK;
}
