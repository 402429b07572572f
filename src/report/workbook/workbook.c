#include "report/workbook/workbook.h"

#include "report/workbook/parts.h"

#include <math.h>
#include <string.h>

static bg_sheet *add_money_sheet(const bg_workbook *self, const char *name, const char *title,
                                 const char *note) {
    return bg_sheet_add(self->book, name, title,
                        bg_pool_printf(self->book->pool, "The base plan, in %s. %s",
                                       self->scenario->currency, note));
}

// The number keeps each name apart from the others, whatever is cut from it. The dash makes
// libxlsxwriter quote it, which it would not do for a bare number.
static void add_option_sheets(bg_workbook *self) {
    bg_pool *pool = self->book->pool;
    for (size_t i = 0; i < self->scenario->option_count; i++) {
        const char *name = self->scenario->options[i].name;
        self->options[i].sheet = add_money_sheet(
            self, bg_pool_printf(pool, "%zu - %s", i + 1, name),
            bg_pool_printf(pool, "Option '%s', by month", name), "A cost is positive.");
    }
}

static void add_base_plan(bg_workbook *self) {
    const char *contest =
        bg_pool_printf(self->book->pool, "'%s' over '%s'", self->candidate->option->name,
                       self->baseline->option->name);
    bg_pool *pool = self->book->pool;
    self->summary = add_money_sheet(self, "Summary", self->scenario->name,
                                    "That is one plan, with every input at its base value.");
    bg_sheet *assumptions =
        bg_sheet_add(self->book, "Assumptions", "Assumptions",
                     "A record: no formula uses these. To change one, edit the scenario and run it "
                     "again. P10 and P90 have a tenth of plans below and above them.");
    bg_sheet *options = add_money_sheet(self, "Options", "Each option's cost, at present value",
                                        "A cost is positive.");
    bg_sheet *years =
        add_money_sheet(self, "Years", "By fiscal year",
                        "Not discounted. A cost is negative, but commitments are a balance.");
    bg_sheet *flows =
        add_money_sheet(self, "Cash flows", bg_pool_printf(pool, "Cash flows of %s", contest),
                        "After any tax, with sales and the principal still owed at the horizon.");
    bg_sheet *irr = add_money_sheet(self, "IRR", bg_pool_printf(pool, "IRR of %s", contest),
                                    "Each rate is narrowed down from where the NPV changes sign.");
    bg_sheet *payback =
        add_money_sheet(self, "Payback", bg_pool_printf(pool, "Payback of %s", contest),
                        "Not discounted, and without sales.");
    add_option_sheets(self);

    bg_fill_assumptions(self, assumptions);
    bg_fill_rates(self);
    if (bg_has_hardware(self))
        bg_fill_hardware(self, add_money_sheet(self, "Hardware", "Hardware, and its sale",
                                               "Times are in months from the start."));
    for (size_t i = 0; i < self->scenario->option_count; i++)
        bg_fill_months(self, &self->options[i]);
    bg_fill_options(self, options);
    bg_fill_years(self, years);
    bg_fill_flows(self, flows);
    bg_fill_irr(self, irr);
    bg_fill_payback(self, payback);
    bg_fill_summary(self);
}

static double amount_width(const bg_study *study) {
    double largest = 0;
    for (size_t i = 0; i < study->scenario->option_count; i++) {
        double total = study->base->accounts[i].capex;
        for (int m = 0; m < study->scenario->months; m++)
            total += fabs(study->base->accounts[i].months[m].cash);
        largest = fmax(largest, total);
    }
    return MAX(13.0, (double)strlen(bg_count(largest).s) + 4);
}

bg_status bg_workbook_write(const bg_study *study, const char *folder, bg_diag *diag) {
    const bg_scenario *scenario = study->scenario;
    bg_book *book = bg_book_open(folder, BG_WORKBOOK_FILE, diag);
    if (!book)
        return BG_FAILED;
    bg_option_cells *options = bg_pool_new(book->pool, bg_option_cells, scenario->option_count);
    for (size_t i = 0; i < scenario->option_count; i++) {
        options[i].option = &scenario->options[i];
        options[i].account = &study->base->accounts[i];
    }
    bg_workbook self = {.study = study,
                        .scenario = scenario,
                        .book = book,
                        .amount_width = amount_width(study),
                        .options = options,
                        .candidate = &options[scenario->gate.candidate],
                        .baseline = &options[scenario->gate.rivals[0]]};
    add_base_plan(&self);
    if (bg_has_plans(study)) {
        bg_add_percentiles(&self);
        if (bg_add_sample_plans(&self, diag) != BG_OK)
            book->error = LXW_ERROR_MEMORY_MALLOC_FAILED;
    }
    return bg_book_close(book, diag);
}
