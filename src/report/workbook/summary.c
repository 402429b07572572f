// The first sheet: the rates, the answers, and what is live.
#include "report/workbook/parts.h"

#include <math.h>

enum { LABEL, LIVE, MODEL, NOTE };
static const char RATE_NAME[] = "discount_rate";

static bg_cells here(const bg_workbook *self, int column) {
    return bg_cell(self->summary, self->summary_row, column);
}

static void start_block(bg_workbook *self, const char *titles) {
    self->summary_row++;
    bg_put_headings(here(self, LABEL), titles);
    self->summary_row++;
}

static bg_cells add_rate(bg_workbook *self, const char *label, double value, bg_style style,
                         const char *note) {
    bg_put_text(here(self, LABEL), label, BG_CELL_WRAPPED);
    const bg_cells cell =
        bg_put_number(here(self, LIVE), value, style | BG_INK_INPUT | BG_CELL_SHADED);
    bg_put_number(here(self, MODEL), value, style | BG_INK_RECORD);
    bg_put_text(here(self, NOTE), note, BG_CELL_WRAPPED);
    self->summary_row++;
    return cell;
}

// Options share a cell where they share the value.
static bg_cells tax_cell(bg_workbook *self, const bg_option_cells *of, bg_field_id field,
                         double value) {
    const bool is_rate = field == BG_F_TAX_RATE;
    for (const bg_option_cells *other = self->options; other < of; other++)
        if (other->tax_rate.sheet && other->option->terms.at[field] == of->option->terms.at[field])
            return is_rate ? other->tax_rate : other->first_taxed;
    const char *label = BG_FIELDS[field].label;
    if (of->option->terms.at[field] != self->options[0].option->terms.at[field])
        label = bg_pool_printf(self->book->pool, "%s (%s)", label, of->option->name);
    return add_rate(self, label, value, is_rate ? BG_SHOW_FINE_PERCENT : BG_SHOW_COUNT,
                    is_rate ? NULL : "Deductions wait until then. Months count from 0.");
}

void bg_fill_rates(bg_workbook *self) {
    const bg_scenario *scenario = self->scenario;
    bool charges_capital = false;
    for (size_t i = 0; i < scenario->option_count; i++)
        charges_capital |= self->options[i].account->lines[BG_LINE_CAPITAL] != 0;
    self->summary_row = BG_FIRST_FREE_ROW;
    start_block(self, "Rates|>Live|>As the model ran|");
    self->discount_rate = add_rate(
        self, "Discount rate, a year",
        bg_base(scenario, &scenario->options[0].terms, BG_F_DISCOUNT_RATE), BG_SHOW_FINE_PERCENT,
        charges_capital ? "The costs have a capital charge. Clear it if you set a rate, or capital "
                          "is paid for twice."
                        : "Sizes stay as they are when it changes.");
    workbook_define_name(self->book->file, RATE_NAME,
                         bg_pool_printf(self->book->pool, "=%s", bg_anchor(self->discount_rate)));
    for (bg_option_cells *of = self->options; of < self->options + scenario->option_count; of++) {
        const double rate = bg_base(scenario, &of->option->terms, BG_F_TAX_RATE),
                     first = ceil(bg_base(scenario, &of->option->terms, BG_F_TAX_FROM) - BG_SLACK);
        if (rate > 0 && first < scenario->months) {
            of->tax_rate = tax_cell(self, of, BG_F_TAX_RATE, rate);
            of->first_taxed = tax_cell(self, of, BG_F_TAX_FROM, first);
        }
    }
}

bg_formula bg_discount_factor(const bg_workbook *self, bg_formula time) {
    return bg_formula_of(self->book,
                         pow(1 + bg_cell_value(self->discount_rate, 0), -time.value / 12),
                         "(1+%s)^(-%s/12)", RATE_NAME, time.text);
}

// The note is left to the caller.
static bg_cells add_answer(bg_workbook *self, const char *label, bg_answer live, double modelled,
                           const char *in_words, bg_style style) {
    bg_put_text(here(self, LABEL), label, BG_CELL_BOLD);
    bg_put_answer(here(self, LIVE), live.formula, live.words, style | BG_CELL_BOLD);
    if (in_words)
        bg_put_text(here(self, MODEL), in_words, style | BG_INK_RECORD);
    else
        bg_put_number(here(self, MODEL), modelled, style | BG_INK_RECORD);
    return bg_cell(self->summary, self->summary_row++, NOTE);
}

static void add_answers(bg_workbook *self) {
    const bg_return found = bg_study_return(self->study);
    const double payback = bg_study_base(self->study, self->study->costing->outputs.payback);
    start_block(self, "The candidate over the baseline|>Live|>As the model ran|");
    const bg_option_cells *const sides[] = {self->candidate, self->baseline};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++, self->summary_row++) {
        bg_put_text(here(self, LABEL), i == 0 ? "Candidate" : "Baseline", 0);
        bg_put_text(here(self, LIVE), sides[i]->option->name, BG_SHOW_TEXT | BG_CELL_WRAPPED);
    }
    const bool taxed = self->candidate->tax_rate.sheet || self->baseline->tax_rate.sheet;
    bg_put_text(add_answer(self, "NPV", (bg_answer){bg_sum(self->candidate->npv), NULL}, found.npv,
                           NULL, BG_SHOW_AMOUNT),
                bg_pool_printf(self->book->pool, "What the candidate saves over %s%s.",
                               bg_counted(self->scenario->months, "month").s,
                               taxed ? ", after tax" : ""),
                0);
    if (taxed)
        add_answer(self, "NPV before tax",
                   (bg_answer){bg_sum(self->candidate->npv_before_tax), NULL}, found.npv_before_tax,
                   NULL, BG_SHOW_AMOUNT);
    bg_put_answer(add_answer(self, "IRR", self->irr, found.irr.rates[0],
                             bg_irr_stand_in(found.irr.kind), BG_SHOW_PERCENT),
                  self->irr_meaning.formula, self->irr_meaning.words,
                  BG_CELL_LEFT | BG_CELL_INDENTED);
    bg_put_text(add_answer(self, "Payback, months", self->payback, payback,
                           isinf(payback) ? self->payback.words : NULL, BG_SHOW_COUNT),
                "From the start, until it is never again behind in cash.", 0);
}

static void explain(bg_workbook *self, const char *term, bg_style style, const char *text) {
    bg_put_text(here(self, LABEL), term, style);
    bg_put_paragraph((bg_cells){self->summary, self->summary_row++, LIVE, 1, NOTE}, text);
}

static void add_guide(bg_workbook *self) {
    start_block(self, "Which cells are live|||");
    explain(self, "Black numbers", 0,
            "Live formulas: totals, discounting, income tax, NPV, IRR, payback and the years.");
    explain(
        self, "Blue numbers", BG_INK_INPUT,
        "From the model. Type over one, and the formulas follow. Other blue numbers do not: a "
        "dearer purchase leaves depreciation, support, the loan and resale as they were. Extras "
        "is the place for a cost of your own.");
    explain(self, "Grey numbers", BG_INK_RECORD,
            "From the model, as a record. They follow no change, and are not there to be changed.");
    start_block(self, "Sheets|||");
    explain(self, "Assumptions", 0, "What the scenario says, and what it left to defaults.");
    explain(self, "Options, Years", 0, "Every option by cost line, and by fiscal year.");
    explain(self, "Cash flows, IRR, Payback", 0, "How the figures above are worked out.");
    explain(self, "Numbered sheets", 0, "One for each option: its hours and its costs, by month.");
    if (bg_has_hardware(self))
        explain(self, "Hardware", 0, "What is owned, and what its sale brings in.");
    explain(self, "Percentiles, Plans", 0,
            bg_has_plans(self->study)
                ? "The range of outcomes over all the plans drawn, and a sample of those plans."
            : bg_study_is_uncertain(self->study)
                ? "Left out, because 'buygate cost' draws no plans. 'buygate run' writes them."
                : "Left out, because nothing in the scenario is uncertain.");
}

void bg_fill_summary(bg_workbook *self) {
    add_answers(self);
    add_guide(self);
    bg_sheet_widths(self->summary, LABEL, LABEL, 32);
    bg_sheet_widths(self->summary, LIVE, MODEL, 21);
    bg_sheet_widths(self->summary, NOTE, NOTE, 64);
    bg_sheet_freeze(self->summary, BG_FIRST_FREE_ROW, 0, 1);
    worksheet_gridlines(self->summary->page, LXW_HIDE_ALL_GRIDLINES);
}
