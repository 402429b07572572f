// An option's sheet: a row for each month, and a column for each thing that it has any of.
#include "report/workbook/parts.h"

#include <math.h>

enum { GROUP_ROW = BG_FIRST_FREE_ROW, TITLE_ROW, TOTAL_ROW, PRESENT_ROW, FIRST_MONTH_ROW };
enum { COLUMNS_ON_A_PAGE = 15 };

typedef struct {
    const bg_workbook *workbook;
    bg_option_cells *of;
    int months, width;
    const char *group; // the heading that the next column starts, if any
} layout;

const char *bg_column_title(int kind) {
    static const char *const titles[BG_COLUMN_KINDS] = {
        [BG_LINE_PRINCIPAL_OWED] = "Principal owed at the horizon",
        [BG_LINE_INTEREST] = "Interest in the loan",
        [BG_LINE_DEBT_INTEREST] = "Interest in loans already taken",
        [BG_LINE_EXISTING_DEPRECIATION] = "Tax depreciation of existing nodes",
        [BG_LINE_PREPAID_USED] = "Prepayments used",
        [BG_LINE_TAX_DEPRECIATION] = "Tax depreciation",
        [BG_LINE_BOOK_DEPRECIATION] = "Depreciation",
        [BG_COLUMN_ALL_HOURS] = "All hours",
        [BG_COLUMN_AT_START] = "At the start",
        [BG_COLUMN_AT_END] = "At the end",
        [BG_COLUMN_CASH] = "Cash out",
        [BG_COLUMN_SALES] = "Sale of hardware",
        [BG_COLUMN_SALE_TAX] = "Tax on sales",
        [BG_COLUMN_START_FACTOR] = "Factor at the start",
        [BG_COLUMN_END_FACTOR] = "Factor at the end",
        [BG_COLUMN_BORROWED] = "Borrowed",
        [BG_COLUMN_OWED] = "Owed on loans",
        [BG_COLUMN_SIGNED_FOR] = "Signed for, not yet paid",
        [BG_COLUMN_GAIN] = "Gain on sale",
        [BG_COLUMN_DEDUCTIONS] = "Tax deductions",
        [BG_COLUMN_DEFERRED] = "Payback adjustment"};
    return titles[kind]           ? titles[kind]
           : kind < BG_LINE_COUNT ? BG_LINES[kind].label
                                  : BG_HOUR_SOURCE_LABELS[kind - BG_COLUMN_HOURS];
}

bg_formula bg_column_sum(const bg_option_cells *of, int kind, int first, int count) {
    return bg_sum(bg_cells_down(of->by_month[kind], first, count));
}

// Columns that lie side by side make one range.
bg_formula bg_lines_sum(const bg_option_cells *of, bool (*counts)(bg_line), int first, int count) {
    bool counted[BG_COLUMN_KINDS + 2] = {0};
    for (bg_line line = 0; line < BG_LINES_AND_MEMOS; line++)
        if (of->by_month[line].sheet && counts(line))
            counted[of->by_month[line].column] = true;
    bg_formula sum = BG_NO_FORMULA;
    for (int column = 0, run = 0; column < (int)G_N_ELEMENTS(counted); column++) {
        if (!counted[column])
            sum = bg_plus(
                of->sheet->book, sum,
                bg_sum((bg_cells){of->sheet, FIRST_MONTH_ROW + first, column - run, count, run}));
        run = counted[column] ? run + 1 : 0;
    }
    return sum;
}

static bool is_paid_at_start(bg_line line) {
    return BG_LINES[line].counts_as & BG_IS_UP_FRONT;
}

static bool is_paid_at_end(bg_line line) {
    return BG_LINES[line].counts_as & BG_IS_CASH && !is_paid_at_start(line);
}

static bool is_deductible(bg_line line) {
    return BG_LINES[line].counts_as & BG_IS_DEDUCTIBLE;
}

// What is left when the model's sums cancel is rounding.
static double less(double amount, double taken) {
    return fabs(amount - taken) > BG_SLACK * fabs(taken) ? amount - taken : 0;
}

// The ledger's Loan has the principal left at the horizon, and its depreciation has what is sold.
static double modelled(const layout *self, int kind, int m) {
    const bg_account *account = self->of->account;
    const bg_month_account *month = &account->months[m];
    double bought = 0, sold = 0;
    switch (kind) {
    case BG_LINE_LOAN:
        return less(month->lines[kind], m + 1 == self->months ? month->owed : 0);
    case BG_LINE_BOOK_DEPRECIATION:
        for (size_t i = 0; i < account->holding_count; i++)
            sold += account->holdings[i].sale.month == m ? account->holdings[i].sale.book_value : 0;
        return less(month->lines[kind], sold);
    case BG_COLUMN_BORROWED:
        for (size_t i = 0; i < account->holding_count; i++)
            bought += account->holdings[i].month == m ? account->holdings[i].basis : 0;
        return less(bought, month->lines[BG_LINE_PURCHASE]);
    case BG_COLUMN_OWED:
        return month->owed;
    case BG_COLUMN_SIGNED_FOR:
        // Rounded, so that two options that owe the same differ by nothing.
        return round(bg_still_to_pay(account, m) * 1e4) / 1e4;
    case BG_COLUMN_DEFERRED:
        return month->deferred;
    default:
        return kind < BG_COLUMN_HOURS ? month->lines[kind] : month->hours[kind - BG_COLUMN_HOURS];
    }
}

// Returns its months.
static bg_cells add_column(layout *self, int kind) {
    bg_sheet *sheet = self->of->sheet;
    const int column = self->width++;
    bg_put_text(bg_cell(sheet, GROUP_ROW, column), g_steal_pointer(&self->group),
                BG_CELL_BOLD | BG_CELL_SHADED);
    bg_put_heading(bg_cell(sheet, TITLE_ROW, column), bg_column_title(kind), true);
    return self->of->by_month[kind] = (bg_cells){sheet, FIRST_MONTH_ROW, column, self->months, 1};
}

// Extras is always there, as the place for a cost of the reader's own.
static void add_modelled(layout *self, int kind, bg_style ink) {
    double amounts[BG_MOST_MONTHS];
    bool any = kind == BG_LINE_EXTRAS;
    for (int m = 0; m < self->months; m++)
        any |= (amounts[m] = modelled(self, kind, m)) != 0;
    if (!any)
        return;
    const bg_cells cells = add_column(self, kind);
    for (int m = 0; m < self->months; m++)
        bg_put_number(bg_cells_down(cells, m, 1), amounts[m], BG_SHOW_AMOUNT | ink);
}

static void add_live(layout *self, int kind, bool applies) {
    if (applies)
        add_column(self, kind);
}

static void add_lines(layout *self, const char *group, bool (*counts)(bg_line)) {
    self->group = group;
    for (bg_heading heading = 0; heading < BG_HEADING_COUNT; heading++)
        for (bg_line line = 0; line < BG_LINE_COUNT; line++)
            if (BG_LINES[line].heading == heading && line != BG_LINE_TAX && counts(line))
                add_modelled(self, line, BG_INK_INPUT);
}

static void add_columns(layout *self) {
    static const int memos[] = {BG_COLUMN_BORROWED,       BG_LINE_INTEREST,
                                BG_COLUMN_OWED,           BG_COLUMN_SIGNED_FOR,
                                BG_LINE_PREPAID_USED,     BG_LINE_BOOK_DEPRECIATION,
                                BG_LINE_TAX_DEPRECIATION, BG_LINE_EXISTING_DEPRECIATION,
                                BG_LINE_DEBT_INTEREST,    BG_COLUMN_DEFERRED};
    const bg_option_cells *of = self->of;
    self->group = "GPU-hours";
    for (int source = 0; source < BG_HOUR_SOURCES; source++)
        add_modelled(self, BG_COLUMN_HOURS + source, BG_INK_RECORD);
    add_live(self, BG_COLUMN_ALL_HOURS, !self->group);
    add_lines(self, "Paid at start", is_paid_at_start);
    const bool pays_up_front = !self->group;
    add_lines(self, "Paid at end", is_paid_at_end);
    add_live(self, BG_LINE_TAX, of->tax_rate.sheet);
    self->group = "Cash paid";
    add_live(self, BG_COLUMN_AT_START, pays_up_front);
    add_live(self, BG_COLUMN_AT_END, true);
    add_live(self, BG_COLUMN_CASH, true);
    self->group = "Also in cost";
    add_modelled(self, BG_LINE_CAPITAL, BG_INK_INPUT);
    add_live(self, BG_LINE_PRINCIPAL_OWED, of->account->months[self->months - 1].owed != 0);
    add_live(self, BG_COLUMN_SALES, of->sales.time.sheet);
    add_live(self, BG_COLUMN_SALE_TAX, of->sales.tax.sheet);
    self->group = "Discounting";
    add_live(self, BG_COLUMN_START_FACTOR, pays_up_front);
    add_live(self, BG_COLUMN_END_FACTOR, true);
    self->group = "Memo";
    for (size_t i = 0; i < G_N_ELEMENTS(memos); i++)
        add_modelled(self, memos[i], BG_INK_INPUT);
    add_live(self, BG_COLUMN_GAIN, of->sales.time.sheet);
    add_live(self, BG_COLUMN_DEDUCTIONS, of->tax_rate.sheet);
}

// Deductions are carried forward to the first taxed month.
static bg_formula income_tax(const bg_option_cells *of, int m) {
    const bg_formula now = bg_column_sum(of, BG_COLUMN_DEDUCTIONS, m, 1),
                     so_far = bg_column_sum(of, BG_COLUMN_DEDUCTIONS, 0, m + 1);
    const double first = bg_cell_value(of->first_taxed, 0), deducted = m < first    ? 0
                                                                       : m == first ? so_far.value
                                                                                    : now.value;
    const char *month = bg_column_sum(of, BG_COLUMN_MONTH, m, 1).text,
               *from = bg_anchor(of->first_taxed);
    return bg_formula_of(of->sheet->book, -bg_cell_value(of->tax_rate, 0) * deducted,
                         "IF(%s<%s,0,-%s*IF(%s-1<%s,%s,%s))", month, from, bg_anchor(of->tax_rate),
                         month, from, so_far.text, now.text);
}

static bg_formula all_hours(const bg_option_cells *of, int m) {
    bg_cells sources = bg_cells_down(of->by_month[BG_COLUMN_ALL_HOURS], m, 1);
    sources.columns = 0;
    for (int source = 0; source < BG_HOUR_SOURCES; source++)
        sources.columns += of->by_month[BG_COLUMN_HOURS + source].sheet != NULL;
    sources.column -= sources.columns;
    return bg_sum(sources);
}

static bg_formula live(const layout *self, int kind, int m) {
    const bg_option_cells *of = self->of;
    bg_book *book = of->sheet->book;
    const bg_cells month = bg_cells_down(of->by_month[BG_COLUMN_MONTH], m, 1);
    switch (kind) {
    case BG_COLUMN_ALL_HOURS:
        return all_hours(of, m);
    case BG_COLUMN_DEDUCTIONS:
        return bg_lines_sum(of, is_deductible, m, 1);
    case BG_LINE_TAX:
        return income_tax(of, m);
    case BG_COLUMN_AT_START:
        return bg_lines_sum(of, is_paid_at_start, m, 1);
    case BG_COLUMN_AT_END:
        return bg_lines_sum(of, is_paid_at_end, m, 1);
    case BG_COLUMN_CASH:
        return bg_plus(book, bg_column_sum(of, BG_COLUMN_AT_START, m, 1),
                       bg_column_sum(of, BG_COLUMN_AT_END, m, 1));
    case BG_LINE_PRINCIPAL_OWED:
        return bg_column_sum(of, BG_COLUMN_OWED, m, m + 1 == self->months);
    case BG_COLUMN_SALES:
        return bg_minus(book, BG_NO_FORMULA,
                        bg_sum_where(of->sales.month, month, of->sales.proceeds));
    case BG_COLUMN_SALE_TAX:
        return bg_sum_where(of->sales.tax_month, month, of->sales.tax);
    case BG_COLUMN_GAIN:
        return bg_sum_where(of->sales.month, month, of->sales.gain);
    case BG_COLUMN_START_FACTOR:
        return bg_discount_factor(self->workbook, bg_sum(month));
    default:
        return bg_discount_factor(self->workbook,
                                  bg_formula_of(book, m + 1, "(%s+1)", bg_address(month)));
    }
}

static bool is_factor(int kind) {
    return kind == BG_COLUMN_START_FACTOR || kind == BG_COLUMN_END_FACTOR;
}

// Each needs only those before it.
static void fill_live(const layout *self) {
    static const int kinds[] = {
        BG_COLUMN_ALL_HOURS,    BG_COLUMN_DEDUCTIONS,   BG_LINE_TAX,
        BG_COLUMN_AT_START,     BG_COLUMN_AT_END,       BG_COLUMN_CASH,
        BG_LINE_PRINCIPAL_OWED, BG_COLUMN_SALES,        BG_COLUMN_SALE_TAX,
        BG_COLUMN_GAIN,         BG_COLUMN_START_FACTOR, BG_COLUMN_END_FACTOR};
    for (const int *kind = kinds; kind < kinds + G_N_ELEMENTS(kinds); kind++)
        for (int m = 0; self->of->by_month[*kind].sheet && m < self->months; m++)
            bg_put_formula(bg_cells_down(self->of->by_month[*kind], m, 1), live(self, *kind, m),
                           is_factor(*kind) ? BG_SHOW_FACTOR : BG_SHOW_AMOUNT);
}

// Nothing, unless the column is part of the cost.
static bg_formula present_value(const bg_option_cells *of, int kind) {
    if (kind == BG_COLUMN_SALES)
        return bg_minus(of->sheet->book, BG_NO_FORMULA,
                        bg_sum_of_products(of->sales.proceeds, of->sales.factor));
    const unsigned is = kind < BG_LINES_AND_MEMOS ? BG_LINES[kind].counts_as : 0;
    if (!(is & (BG_IS_COST | BG_IS_CASH)) && kind != BG_COLUMN_SALE_TAX)
        return BG_NO_FORMULA;
    return bg_sum_of_products(
        of->by_month[kind],
        of->by_month[is & BG_IS_UP_FRONT ? BG_COLUMN_START_FACTOR : BG_COLUMN_END_FACTOR]);
}

static void fill_totals(bg_option_cells *of) {
    const bg_style style = BG_SHOW_AMOUNT | BG_CELL_BOLD;
    bg_put_text(bg_cell(of->sheet, TOTAL_ROW, 0), "Total", BG_CELL_BOLD);
    bg_put_text(bg_cell(of->sheet, PRESENT_ROW, 0), "Present value", BG_CELL_BOLD);
    for (int kind = 0; kind < BG_COLUMN_KINDS; kind++) {
        const bg_cells cells = of->by_month[kind];
        const bool is_balance =
            kind == BG_COLUMN_OWED || kind == BG_COLUMN_SIGNED_FOR || kind == BG_COLUMN_DEFERRED;
        if (!cells.sheet || kind == BG_COLUMN_MONTH || is_factor(kind) || is_balance)
            continue;
        bg_put_formula(bg_cell(of->sheet, TOTAL_ROW, cells.column), bg_sum(cells), style);
        const bg_formula present = present_value(of, kind);
        if (present.text)
            of->present[kind] =
                bg_put_formula(bg_cell(of->sheet, PRESENT_ROW, cells.column), present, style);
    }
}

void bg_fill_months(const bg_workbook *self, bg_option_cells *of) {
    const int months = self->scenario->months, labels = self->scenario->start ? 2 : 1;
    layout sheet = {self, of, months, labels, NULL};
    bg_put_headings(bg_cell(of->sheet, GROUP_ROW, 0), labels == 2 ? "|" : ">");
    bg_put_headings(bg_cell(of->sheet, TITLE_ROW, 0), labels == 2 ? "Month|Date" : "Month");
    of->by_month[BG_COLUMN_MONTH] = (bg_cells){of->sheet, FIRST_MONTH_ROW, 0, months, 1};
    for (int m = 0; m < months; m++) {
        bg_put_number(bg_cell(of->sheet, FIRST_MONTH_ROW + m, 0), m, BG_CELL_LEFT | BG_INK_RECORD);
        if (labels == 2)
            bg_put_text(bg_cell(of->sheet, FIRST_MONTH_ROW + m, 1),
                        bg_scenario_month(self->scenario, m).s, 0);
    }
    add_columns(&sheet);
    fill_live(&sheet);
    fill_totals(of);
    bg_sheet_widths(of->sheet, 0, labels - 1, labels == 2 ? 9 : 14);
    bg_sheet_widths(of->sheet, labels, sheet.width - 1, self->amount_width);
    bg_sheet_freeze(of->sheet, FIRST_MONTH_ROW, labels, 1 + (sheet.width - 1) / COLUMNS_ON_A_PAGE);
}
