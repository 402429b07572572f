// The candidate against the baseline over time: dated cash flows as in tco/statement.c, and payback
// as in tco/model/outcomes.h.
#include "report/workbook/parts.h"

#include <math.h>

enum { HEADING_ROW = BG_FIRST_FREE_ROW, TOTAL_ROW, FIRST_ROW };
enum { TIME, WHEN, THEIRS, OURS, GAINED, FACTOR, PRESENT };

static bg_formula paid_between_months(const bg_workbook *self, const bg_option_cells *of, int m) {
    static const int at_end[] = {BG_COLUMN_AT_END, BG_LINE_PRINCIPAL_OWED, BG_COLUMN_SALE_TAX};
    bg_formula paid = bg_column_sum(of, BG_COLUMN_AT_START, m, m < self->scenario->months);
    for (size_t i = 0; i < G_N_ELEMENTS(at_end); i++)
        paid = bg_plus(self->book, paid, bg_column_sum(of, at_end[i], m - 1, m > 0));
    return paid;
}

// Each time counts once, so that what both options get at that time cancels exactly.
static bg_formula unless_counted(bg_cells time, bg_formula paid) {
    const bg_cells above = bg_cells_down(time, FIRST_ROW - time.row, time.row - FIRST_ROW);
    bool counted = false;
    for (int row = 0; row < above.rows; row++)
        counted |= bg_cell_value(above, row) == bg_cell_value(time, 0);
    return paid.text ? bg_formula_of(time.sheet->book, counted ? 0 : paid.value,
                                     "IF(COUNTIF(%s,%s)>0,0,%s)", bg_anchor(above),
                                     bg_address(time), paid.text)
                     : paid;
}

// The row has its time already. Rounding must not pass for a flow: at a low rate it would be vast.
static void fill_flow(const bg_workbook *self, bg_sheet *sheet, int row, const char *when) {
    bg_book *book = self->book;
    const bg_cells time = bg_cell(sheet, row, TIME);
    const int m = row - FIRST_ROW;
    bg_formula paid[OURS + 1];
    bg_put_text(bg_cell(sheet, row, WHEN), when, 0);
    for (int side = THEIRS; side <= OURS; side++) {
        const bg_option_cells *of = side == OURS ? self->candidate : self->baseline;
        const bg_formula sold = bg_sum_where(of->sales.time, time, of->sales.proceeds);
        paid[side] = bg_sum(bg_put_formula(
            bg_cell(sheet, row, side),
            m <= self->scenario->months ? bg_minus(book, paid_between_months(self, of, m), sold)
                                        : unless_counted(time, bg_minus(book, BG_NO_FORMULA, sold)),
            BG_SHOW_AMOUNT));
    }
    const bg_formula gap = bg_minus(book, paid[THEIRS], paid[OURS]);
    const bg_formula gained = bg_sum(bg_put_formula(
        bg_cell(sheet, row, GAINED),
        bg_formula_of(book, fabs(gap.value) > BG_SLACK * fabs(paid[THEIRS].value) ? gap.value : 0,
                      "IF(ABS(%s)>1E-9*ABS(%s),%s,0)", gap.text, paid[THEIRS].text, gap.text),
        BG_SHOW_AMOUNT));
    const bg_formula factor = bg_sum(bg_put_formula(
        bg_cell(sheet, row, FACTOR), bg_discount_factor(self, bg_sum(time)), BG_SHOW_FACTOR));
    bg_put_formula(
        bg_cell(sheet, row, PRESENT),
        bg_formula_of(book, gained.value * factor.value, "%s*%s", gained.text, factor.text),
        BG_SHOW_AMOUNT);
}

void bg_fill_flows(bg_workbook *self, bg_sheet *sheet) {
    const bg_option_cells *const sides[] = {self->candidate, self->baseline};
    bg_put_headings(
        bg_cell(sheet, HEADING_ROW, TIME),
        ">Months from the start|When|>The baseline pays|>The candidate pays|>Cash gained|"
        ">Discount factor|>Present value");
    int row = FIRST_ROW;
    for (int m = 0; m <= self->scenario->months; m++, row++) {
        bg_put_number(bg_cell(sheet, row, TIME), m, BG_SHOW_DECIMALS | BG_INK_RECORD);
        fill_flow(self, sheet, row,
                  bg_pool_printf(self->book->pool, "%s of %s", m > 0 ? "End" : "Start",
                                 bg_scenario_month(self->scenario, MAX(m - 1, 0)).s));
    }
    for (size_t side = 0; side < G_N_ELEMENTS(sides); side++) {
        for (int i = 0; i < sides[side]->sales.time.rows; i++, row++) {
            bg_put_formula(bg_cell(sheet, row, TIME),
                           bg_sum(bg_cells_down(sides[side]->sales.time, i, 1)), BG_SHOW_DECIMALS);
            fill_flow(self, sheet, row, "A sale, if not counted above");
        }
    }
    const bool charged = self->candidate->present[BG_LINE_CAPITAL].sheet ||
                         self->baseline->present[BG_LINE_CAPITAL].sheet;
    bg_put_text(bg_cell(sheet, TOTAL_ROW, WHEN),
                charged ? "Total, before the capital charge" : "Total", BG_CELL_BOLD);
    for (int column = THEIRS; column <= PRESENT; column++)
        if (column != FACTOR)
            bg_put_formula(bg_cell(sheet, TOTAL_ROW, column),
                           bg_sum((bg_cells){sheet, FIRST_ROW, column, row - FIRST_ROW, 1}),
                           BG_SHOW_AMOUNT | BG_CELL_BOLD);
    self->times = (bg_cells){sheet, FIRST_ROW, TIME, row - FIRST_ROW, 1};
    self->gains = (bg_cells){sheet, FIRST_ROW, GAINED, row - FIRST_ROW, 1};
    bg_sheet_widths(sheet, TIME, TIME, 12);
    bg_sheet_widths(sheet, WHEN, WHEN, 31);
    bg_sheet_widths(sheet, THEIRS, PRESENT, self->amount_width + 2);
    bg_sheet_freeze(sheet, FIRST_ROW, THEIRS, 1);
    worksheet_set_portrait(sheet->page);
}

enum { COUNT, MONTH, SAVED, SO_FAR, ADJUSTMENT, AHEAD, BEHIND };

static void fill_position(const bg_workbook *self, bg_sheet *sheet, int m, bg_cells allowed) {
    bg_book *book = self->book;
    const int row = HEADING_ROW + 1 + m;
    bg_formula cells[BEHIND];
    bg_put_number(bg_cell(sheet, row, COUNT), m + 1, BG_SHOW_COUNT | BG_INK_RECORD);
    bg_put_text(bg_cell(sheet, row, MONTH), bg_scenario_month(self->scenario, m).s, 0);
    for (int column = SAVED; column <= AHEAD; column++) {
        const int kind = column == SAVED ? BG_COLUMN_CASH : BG_COLUMN_DEFERRED;
        const bg_formula formula =
            column == AHEAD ? bg_plus(book, cells[SO_FAR], cells[ADJUSTMENT])
            : column == SO_FAR
                ? bg_plus(book, bg_sum((bg_cells){sheet, row - 1, SO_FAR, m > 0, 1}), cells[SAVED])
                : bg_minus(book, bg_column_sum(self->baseline, kind, m, 1),
                           bg_column_sum(self->candidate, kind, m, 1));
        cells[column] =
            bg_sum(bg_put_formula(bg_cell(sheet, row, column), formula, BG_SHOW_AMOUNT));
    }
    bg_put_formula(bg_cell(sheet, row, BEHIND),
                   bg_formula_of(book, cells[AHEAD].value < -bg_cell_value(allowed, 0),
                                 "IF(%s<-%s,1,0)", cells[AHEAD].text, bg_anchor(allowed)),
                   BG_SHOW_AMOUNT);
}

void bg_fill_payback(bg_workbook *self, bg_sheet *sheet) {
    bg_book *book = self->book;
    const int months = self->scenario->months, below = HEADING_ROW + months + 2;
    bg_put_headings(bg_cell(sheet, HEADING_ROW, COUNT),
                    ">Months gone|At the end of|>Cash saved|>Saved so far|>Adjustment|>Ahead by|"
                    ">Is behind");
    bg_put_text(bg_cell(sheet, below, COUNT), "A shortfall under this is rounding", 0);
    const double size = fabs(bg_sum(self->baseline->by_month[BG_COLUMN_CASH]).value) +
                        fabs(self->baseline->account->lines[BG_LINE_CREDITS]);
    const bg_cells allowed =
        bg_put_number(bg_cell(sheet, below, AHEAD),
                      BG_SLACK * self->candidate->account->capex + BG_ROUNDING * size,
                      BG_SHOW_FACTOR | BG_INK_INPUT);
    int last = 0;
    for (int m = 0; m < months; m++) {
        fill_position(self, sheet, m, allowed);
        last = bg_cell_value(bg_cell(sheet, HEADING_ROW + 1, BEHIND), m) > 0 ? m + 1 : last;
    }
    bg_put_text(bg_cell(sheet, below + 1, COUNT), "Last behind after so many months", 0);
    const char *behind = bg_address(bg_put_formula(
        bg_cell(sheet, below + 1, AHEAD),
        bg_formula_of(book, last, "SUMPRODUCT(MAX(%s*%s))",
                      bg_address((bg_cells){sheet, HEADING_ROW + 1, COUNT, months, 1}),
                      bg_address((bg_cells){sheet, HEADING_ROW + 1, BEHIND, months, 1})),
        BG_SHOW_COUNT));
    bg_put_paragraph(
        (bg_cells){sheet, below + 3, COUNT, 1, BEHIND + 1},
        "The adjustment counts what is owed on loans, and on the first order's lease, "
        "as paid already. It counts a prepayment only as it is used, and a later order "
        "only as it is written down.");
    const char *never = bg_pool_printf(book->pool, "Not within %d", months);
    self->payback = (bg_answer){
        bg_formula_of(book, last + 1, "IF(%s<%d,%s+1,\"%s\")", behind, months, behind, never),
        last < months ? NULL : never};
    bg_sheet_widths(sheet, COUNT, BEHIND, self->amount_width + 2);
    bg_sheet_freeze(sheet, HEADING_ROW + 1, SAVED, 1);
    worksheet_set_portrait(sheet->page);
}
