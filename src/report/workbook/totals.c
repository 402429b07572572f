// The options' months added up: by line at present value, and by fiscal year as tco/statement.c
// does.
#include "report/workbook/parts.h"

enum { HEADING_ROW = BG_FIRST_FREE_ROW, COLUMNS_ON_A_PAGE = 9, MOST_COLUMNS_UPRIGHT = 5 };

static void finish(const bg_workbook *self, bg_sheet *sheet, int columns) {
    bg_sheet_widths(sheet, 0, 0, 36);
    bg_sheet_widths(sheet, 1, columns, self->amount_width + 4);
    bg_sheet_freeze(sheet, HEADING_ROW + 1, 1, 1 + (columns - 1) / COLUMNS_ON_A_PAGE);
}

static void add_cost_line(const bg_workbook *self, bg_sheet *sheet, int kind, int *row) {
    const int count = (int)self->scenario->option_count;
    bool any = false;
    for (int i = 0; i < count; i++)
        any |= self->options[i].present[kind].sheet != NULL;
    if (!any)
        return;
    bg_put_text(bg_cell(sheet, *row, 0), bg_column_title(kind), 0);
    for (int i = 0; i < count; i++)
        bg_put_formula(bg_cell(sheet, *row, i + 1), bg_sum(self->options[i].present[kind]),
                       BG_SHOW_AMOUNT);
    ++*row;
}

// Returns the row after them.
static int add_cost_lines(const bg_workbook *self, bg_sheet *sheet) {
    int row = HEADING_ROW + 1;
    for (bg_heading heading = 0; heading < BG_HEADING_COUNT; heading++) {
        for (bg_line line = 0; line < BG_LINE_COUNT; line++)
            if (BG_LINES[line].heading == heading)
                add_cost_line(self, sheet, line, &row);
        if (heading == BG_OWNING) {
            add_cost_line(self, sheet, BG_LINE_PRINCIPAL_OWED, &row);
            add_cost_line(self, sheet, BG_COLUMN_SALES, &row);
        }
    }
    add_cost_line(self, sheet, BG_COLUMN_SALE_TAX, &row);
    return row;
}

void bg_fill_options(bg_workbook *self, bg_sheet *sheet) {
    enum { COST, NPV, UNTAXED_COST, UNTAXED_NPV, CASH, MODELLED, ROWS };
    static const char *const labels[ROWS] = {
        "Total cost",     "NPV over the baseline",    "Cost before tax",
        "NPV before tax", "Cash out, not discounted", "Total cost as the model ran"};
    bg_book *book = self->book;
    const int count = (int)self->scenario->option_count, top = add_cost_lines(self, sheet),
              baseline = (int)(self->baseline - self->options) + 1;
    bg_put_heading(bg_cell(sheet, HEADING_ROW, 0), "Line", false);
    for (int row = 0; row < ROWS; row++)
        bg_put_text(bg_cell(sheet, top + row, 0), labels[row], row <= NPV ? BG_CELL_BOLD : 0);
    for (int i = 1; i <= count; i++) {
        const bg_option_cells *of = &self->options[i - 1];
        bg_put_heading(bg_cell(sheet, HEADING_ROW, i), of->option->name, true);
        const bg_cells cost =
            bg_put_formula(bg_cell(sheet, top + COST, i),
                           bg_sum((bg_cells){sheet, HEADING_ROW + 1, i, top - HEADING_ROW - 1, 1}),
                           BG_SHOW_AMOUNT | BG_CELL_BOLD);
        const bg_formula tax = bg_plus(book, bg_sum(of->present[BG_LINE_TAX]),
                                       bg_sum(of->present[BG_COLUMN_SALE_TAX]));
        bg_put_formula(bg_cell(sheet, top + UNTAXED_COST, i), bg_minus(book, bg_sum(cost), tax),
                       BG_SHOW_AMOUNT);
        bg_put_formula(bg_cell(sheet, top + CASH, i), bg_sum(of->by_month[BG_COLUMN_CASH]),
                       BG_SHOW_AMOUNT);
        bg_put_number(
            bg_cell(sheet, top + MODELLED, i),
            bg_study_base(self->study, bg_study_output(self->study, (size_t)i - 1, BG_COST)),
            BG_SHOW_AMOUNT | BG_INK_RECORD);
    }
    for (int i = 1; i <= count; i++) {
        for (int row = top + NPV; row <= top + UNTAXED_NPV; row += UNTAXED_NPV - NPV)
            bg_put_formula(bg_cell(sheet, row, i),
                           bg_minus(book, bg_sum(bg_cell(sheet, row - 1, baseline)),
                                    bg_sum(bg_cell(sheet, row - 1, i))),
                           BG_SHOW_AMOUNT | (row == top + NPV ? BG_CELL_BOLD : 0));
        self->options[i - 1].npv = bg_cell(sheet, top + NPV, i);
        self->options[i - 1].npv_before_tax = bg_cell(sheet, top + UNTAXED_NPV, i);
    }
    finish(self, sheet, count);
}

// `column` is the year's, from its first item down.
static bg_formula year_item(const bg_option_cells *of, bg_year year, bg_year_item item,
                            bg_cells column) {
    // The monthly columns that each item adds and takes away. 0 is no part of any, so it ends a
    // list.
    static const struct {
        int added[4], taken[3];
    } parts[BG_YEAR_ITEMS] = {
        [BG_YEAR_CAPEX] = {.taken = {BG_LINE_PURCHASE, BG_COLUMN_BORROWED}},
        [BG_YEAR_INTEREST] = {.taken = {BG_LINE_INTEREST, BG_LINE_DEBT_INTEREST}},
        [BG_YEAR_BORROWING] = {{BG_COLUMN_BORROWED, BG_LINE_INTEREST, BG_LINE_DEBT_INTEREST},
                               {BG_LINE_LOAN, BG_LINE_DEBT}},
        [BG_YEAR_TAX] = {.taken = {BG_LINE_TAX, BG_COLUMN_SALE_TAX}},
        [BG_YEAR_SALES] = {.taken = {BG_COLUMN_SALES}},
        [BG_YEAR_EBITDA] = {{BG_LINE_PREPAYMENT}, {BG_LINE_PREPAID_USED}},
        [BG_YEAR_DEPRECIATION] = {.taken = {BG_LINE_BOOK_DEPRECIATION}},
        [BG_YEAR_GAIN] = {.added = {BG_COLUMN_GAIN}},
        [BG_YEAR_COMMITMENTS] = {.added = {BG_COLUMN_OWED, BG_COLUMN_SIGNED_FOR}}};
    bg_book *book = of->sheet->book;
    const int first = item == BG_YEAR_COMMITMENTS ? year.end - 1 : year.first,
              count = year.end - first;
    if (item == BG_YEAR_OPERATING)
        return bg_minus(book, BG_NO_FORMULA, bg_lines_sum(of, bg_is_operating, first, count));
    if (item == BG_YEAR_NET_CASH)
        return bg_sum(bg_cells_down(column, 0, BG_YEAR_NET_CASH));
    bg_formula sum = item == BG_YEAR_EBITDA ? bg_sum(bg_cells_down(column, BG_YEAR_OPERATING, 1))
                                            : BG_NO_FORMULA;
    for (int i = 0; parts[item].added[i]; i++)
        sum = bg_plus(book, sum, bg_column_sum(of, parts[item].added[i], first, count));
    for (int i = 0; parts[item].taken[i]; i++)
        sum = bg_minus(book, sum, bg_column_sum(of, parts[item].taken[i], first, count));
    return sum;
}

// The difference comes first, then the candidate, the baseline and the rest.
static int first_row_of(int block) {
    return HEADING_ROW + 2 + block * (BG_YEAR_ITEMS + 2);
}

// `of` is NULL for the difference.
static void add_block(const bg_workbook *self, bg_sheet *sheet, int block,
                      const bg_option_cells *of, const char *title) {
    const int top = first_row_of(block), years = bg_year_count(self->scenario);
    bg_put_text(bg_cell(sheet, top - 1, 0), title, BG_CELL_BOLD);
    for (bg_year_item item = 0; item < BG_YEAR_ITEMS; item++) {
        const int row = top + (int)item;
        const bg_style weight = item == BG_YEAR_NET_CASH ? BG_CELL_BOLD : 0;
        bg_put_text(bg_cell(sheet, row, 0), BG_YEAR_ENTRIES[item].label, weight);
        for (int i = 1; i <= years; i++)
            bg_put_formula(
                bg_cell(sheet, row, i),
                of ? year_item(of, bg_year_at(self->scenario, i - 1), item, bg_cell(sheet, top, i))
                   : bg_minus(self->book, bg_sum(bg_cell(sheet, first_row_of(1) + (int)item, i)),
                              bg_sum(bg_cell(sheet, first_row_of(2) + (int)item, i))),
                BG_SHOW_AMOUNT | weight);
        if (item != BG_YEAR_COMMITMENTS)
            bg_put_formula(bg_cell(sheet, row, years + 1),
                           bg_sum((bg_cells){sheet, row, 1, 1, years}), BG_SHOW_AMOUNT | weight);
    }
}

void bg_fill_years(const bg_workbook *self, bg_sheet *sheet) {
    bg_pool *pool = self->book->pool;
    const int years = bg_year_count(self->scenario);
    bg_put_heading(bg_cell(sheet, HEADING_ROW, 0), NULL, false);
    for (int i = 0; i <= years; i++)
        bg_put_heading(bg_cell(sheet, HEADING_ROW, i + 1),
                       i < years ? bg_year_name(self->scenario, i).s : "Total", true);
    int others = 3;
    for (size_t i = 0; i < self->scenario->option_count; i++) {
        const bg_option_cells *of = &self->options[i];
        const int block = of == self->candidate ? 1 : of == self->baseline ? 2 : others++;
        add_block(self, sheet, block, of,
                  bg_pool_printf(pool, "%s '%s'",
                                 block == 1   ? "Candidate"
                                 : block == 2 ? "Baseline"
                                              : "Option",
                                 of->option->name));
    }
    add_block(self, sheet, 0, NULL, "The candidate less the baseline");
    finish(self, sheet, years + 1);
    if (years < MOST_COLUMNS_UPRIGHT)
        worksheet_set_portrait(sheet->page);
}
