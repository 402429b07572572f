// Existing nodes and orders. A sale's proceeds fall at its very time, and its tax at a month's end.
#include "report/workbook/parts.h"

// clang-format off
enum { OPTION, NAME, GPU, NODES, CAPEX, SIGNED, START, TIME, PROCEEDS, BOOK_VALUE, MONTH, GAIN,
       FACTOR, TAX_BASIS, TAX_MONTH, TAX };
// clang-format on

static bool is_hardware(const bg_holding_account *it) {
    return it->holding->kind != BG_CONTRACT && it->nodes > 0;
}

bool bg_has_hardware(const bg_workbook *self) {
    for (size_t i = 0; i < self->scenario->option_count; i++)
        for (size_t k = 0; k < self->options[i].account->holding_count; k++)
            if (is_hardware(&self->options[i].account->holdings[k]))
                return true;
    return false;
}

static void put_tax(const bg_workbook *self, const bg_option_cells *of,
                    const bg_holding_account *it, bg_sheet *sheet, int row) {
    const double rate = bg_cell_value(of->tax_rate, 0),
                 basis = it->sale.proceeds - it->sale.tax / rate;
    const bg_cells left = bg_put_number(bg_cell(sheet, row, TAX_BASIS),
                                        basis > BG_SLACK * it->sale.proceeds ? basis : 0,
                                        BG_SHOW_AMOUNT | BG_INK_INPUT);
    const bg_cells due = bg_put_formula(
        bg_cell(sheet, row, TAX_MONTH),
        bg_formula_of(self->book, it->sale.tax_month, "MAX(ROUNDUP(%s,0),ROUNDUP(%s-1E-9,0)-1)",
                      bg_anchor(of->first_taxed), bg_address(bg_cell(sheet, row, TIME))),
        BG_SHOW_COUNT);
    bg_put_formula(bg_cell(sheet, row, TAX),
                   bg_formula_of(self->book, it->sale.tax, "IF(%s<%d,%s*(%s-%s),0)",
                                 bg_address(due), self->scenario->months, bg_anchor(of->tax_rate),
                                 bg_address(bg_cell(sheet, row, PROCEEDS)), bg_address(left)),
                   BG_SHOW_AMOUNT);
}

static void put_holding(const bg_workbook *self, const bg_option_cells *of,
                        const bg_holding_account *it, bg_sheet *sheet, int row) {
    const char *names[] = {of->option->name, it->holding->name,
                           of->option->classes[it->holding->gpu_class].name};
    for (int column = OPTION; column <= GPU; column++)
        bg_put_text(bg_cell(sheet, row, column), names[column], 0);
    const struct {
        double number;
        bg_style style;
    } given[] = {[NODES] = {it->nodes, BG_SHOW_COUNT | BG_INK_RECORD},
                 [CAPEX] = {it->capex, BG_SHOW_AMOUNT | BG_INK_RECORD},
                 [SIGNED] = {it->month, BG_SHOW_COUNT | BG_INK_RECORD},
                 [START] = {it->start, BG_SHOW_DECIMALS | BG_INK_RECORD},
                 [TIME] = {it->end, BG_SHOW_DECIMALS | BG_INK_INPUT},
                 [PROCEEDS] = {it->sale.proceeds, BG_SHOW_AMOUNT | BG_INK_INPUT},
                 [BOOK_VALUE] = {it->sale.book_value, BG_SHOW_AMOUNT | BG_INK_INPUT}};
    bg_formula cells[BOOK_VALUE + 1];
    for (int column = NODES; column <= BOOK_VALUE; column++)
        cells[column] = bg_sum(
            bg_put_number(bg_cell(sheet, row, column), given[column].number, given[column].style));
    bg_put_formula(bg_cell(sheet, row, MONTH),
                   bg_formula_of(self->book, it->sale.month, "MAX(%s,ROUNDUP(%s-1E-9,0)-1)",
                                 cells[SIGNED].text, cells[TIME].text),
                   BG_SHOW_COUNT);
    bg_put_formula(bg_cell(sheet, row, GAIN),
                   bg_minus(self->book, cells[PROCEEDS], cells[BOOK_VALUE]), BG_SHOW_AMOUNT);
    bg_put_formula(bg_cell(sheet, row, FACTOR), bg_discount_factor(self, cells[TIME]),
                   BG_SHOW_FACTOR);
    if (of->tax_rate.sheet)
        put_tax(self, of, it, sheet, row);
}

void bg_fill_hardware(bg_workbook *self, bg_sheet *sheet) {
    const int top = BG_FIRST_FREE_ROW + 1;
    int row = top;
    bool taxed = false;
    for (size_t i = 0; i < self->scenario->option_count; i++) {
        bg_option_cells *of = &self->options[i];
        const int first = row;
        for (size_t k = 0; k < of->account->holding_count; k++)
            if (is_hardware(&of->account->holdings[k]))
                put_holding(self, of, &of->account->holdings[k], sheet, row++);
        bg_cells columns[TAX + 1] = {0};
        for (int column = 0; row > first && column <= (of->tax_rate.sheet ? TAX : FACTOR); column++)
            columns[column] = (bg_cells){sheet, first, column, row - first, 1};
        of->sales =
            (bg_sale_cells){columns[TIME],   columns[PROCEEDS], columns[MONTH],    columns[GAIN],
                            columns[FACTOR], columns[TAX],      columns[TAX_MONTH]};
        taxed |= of->sales.tax.sheet != NULL;
    }
    bg_put_headings(bg_cell(sheet, top - 1, OPTION),
                    "Option|Name|GPU|>Nodes|>Capex|>Signed in month|>In service from|>Sold at|"
                    ">Proceeds|>Book value|>Sold in month|>Gain on sale|>Discount factor");
    if (taxed)
        bg_put_headings(bg_cell(sheet, top - 1, TAX_BASIS),
                        ">Tax basis left|>Taxed in month|>Tax on the sale");
    // A sale past the horizon would be in no month.
    worksheet_data_validation_range(
        sheet->page, (lxw_row_t)top, TIME, (lxw_row_t)row - 1, TIME,
        &(lxw_data_validation){.validate = LXW_VALIDATION_TYPE_DECIMAL,
                               .criteria = LXW_VALIDATION_CRITERIA_BETWEEN,
                               .maximum_number = self->scenario->months,
                               .error_message = "A sale must fall "
                                                "within the horizon."});
    bg_sheet_widths(sheet, OPTION, GPU, 18);
    bg_sheet_widths(sheet, NODES, TAX, self->amount_width + 1);
    bg_sheet_freeze(sheet, top, GPU, 1);
}
