// IRR() needs evenly spaced flows and XIRR() whole days, and neither says when there are several
// rates. So the sheet has the NPV at many rates, and halves each step in which it changes sign.
#include "report/workbook/parts.h"

#include <math.h>

enum { HEADING_ROW = BG_FIRST_FREE_ROW, FIRST_ROW, HALVINGS = 40, LEAST_RATES_SHOWN = 3 };
enum { RATE, NPV, CROSSINGS, GAP, LABEL, FIRST_SEARCH };
enum { FOUND_ROW = FIRST_ROW, PLACE_ROW, WIDTH_ROW, SIGN_ROW, FIRST_TRY_ROW };

static const char *const MEANINGS[BG_IRR_KINDS] = {
    [BG_IRR_RETURN] = "A year. The candidate is ahead at any lower discount rate.",
    [BG_IRR_BORROWING] = "A cost of borrowing: the candidate is ahead only at higher rates.",
    [BG_IRR_SEVERAL] = "The IRR sheet has them. Go by the NPV.",
    [BG_IRR_ALWAYS_AHEAD] = "The candidate is ahead at every rate from -99% to 10,000%.",
    [BG_IRR_ALWAYS_BEHIND] = "The candidate is behind at every rate from -99% to 10,000%.",
    [BG_IRR_NO_FLOWS] = "The two pay the same at the same times."};

const char *bg_irr_stand_in(bg_irr_kind kind) {
    return kind == BG_IRR_SEVERAL ? "Several" : kind > BG_IRR_SEVERAL ? "None" : NULL;
}

static bg_formula npv_at(const bg_workbook *self, bg_cells rate) {
    double npv = 0;
    for (int i = 0; i < self->gains.rows; i++)
        npv += bg_cell_value(self->gains, i) *
               pow(1 + bg_cell_value(rate, 0), -bg_cell_value(self->times, i) / 12);
    return bg_formula_of(self->book, npv, "SUMPRODUCT(%s*(1+%s)^(-%s/12))", bg_anchor(self->gains),
                         bg_address(rate), bg_anchor(self->times));
}

static int rising(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// With one between each two of the model's IRRs, however close they are.
static GArray *rates_to_try(const bg_irr *modelled) {
    static const double percents[] = {-98, -95, -90, -80, -70, -60, -50, -40, -30,  -25,  -20, -15,
                                      -10, -5,  0,   5,   10,  15,  20,  25,  30,   35,   40,  50,
                                      60,  70,  80,  100, 150, 200, 300, 500, 1000, 2000, 5000};
    GArray *rates = g_array_new(FALSE, FALSE, sizeof(double));
    g_array_append_vals(rates, ((const double[]){BG_LEAST_IRR, BG_GREATEST_IRR}), 2);
    for (size_t i = 0; i < G_N_ELEMENTS(percents); i++)
        g_array_append_vals(rates, &(double){percents[i] / 100}, 1);
    for (size_t i = 1; i < modelled->count; i++)
        g_array_append_vals(rates, &(double){(modelled->rates[i - 1] + modelled->rates[i]) / 2}, 1);
    g_array_sort(rates, rising);
    return rates;
}

// Returns its column of rates.
static bg_cells fill_profile(const bg_workbook *self, bg_sheet *sheet, const bg_irr *modelled) {
    g_autoptr(GArray) rates = rates_to_try(modelled);
    bg_put_headings(bg_cell(sheet, HEADING_ROW, RATE),
                    ">Rate|>NPV of the cash flows|>Changes of sign so far");
    for (int i = 0; i < (int)rates->len; i++) {
        const int row = FIRST_ROW + i;
        const bg_cells rate =
            bg_put_number(bg_cell(sheet, row, RATE), g_array_index(rates, double, i),
                          BG_SHOW_PERCENT | BG_INK_RECORD);
        const bg_formula npv = npv_at(self, rate);
        const bg_cells cell = bg_put_formula(
            bg_cell(sheet, row, NPV), npv, fabs(npv.value) >= 1e13 ? BG_SHOW_ANY : BG_SHOW_AMOUNT);
        bg_formula crossings = BG_NO_FORMULA;
        if (i > 0) {
            const bg_formula before = bg_sum(bg_cell(sheet, row - 1, NPV));
            crossings =
                bg_plus(self->book, bg_sum(bg_cell(sheet, row - 1, CROSSINGS)),
                        bg_formula_of(self->book, (before.value > 0) != (npv.value > 0),
                                      "IF((%s>0)=(%s>0),0,1)", before.text, bg_address(cell)));
        }
        bg_put_formula(bg_cell(sheet, row, CROSSINGS), crossings, BG_SHOW_COUNT);
    }
    return (bg_cells){sheet, FIRST_ROW, RATE, (int)rates->len, 1};
}

static bg_cells beside(bg_cells cells, int column) {
    cells.column = column;
    return cells;
}

// For the change of sign of that number. Where there is none, every cell holds a dash.
static void fill_search(const bg_workbook *self, bg_cells rates, int number) {
    bg_book *book = self->book;
    const bg_cells top = bg_cell(rates.sheet, 0, FIRST_SEARCH + number - 1),
                   crossings = beside(rates, CROSSINGS), npvs = beside(rates, NPV),
                   place = bg_cells_down(top, PLACE_ROW, 1),
                   width = bg_cells_down(top, WIDTH_ROW, 1), sign = bg_cells_down(top, SIGN_ROW, 1);
    int after = 1;
    while (after < rates.rows - 1 && bg_cell_value(crossings, after) < number)
        after++;
    const char *none = bg_cell_value(crossings, after) < number ? "-" : NULL,
               *at = bg_anchor(place), *all = bg_anchor(rates),
               *guard = bg_pool_printf(book->pool, "IF(%s=\"-\",\"-\"", at);
    const double low = bg_cell_value(rates, after - 1), step = bg_cell_value(rates, after) - low,
                 way = bg_cell_value(npvs, after - 1) > 0 ? 1 : -1;
    bg_put_heading(bg_cells_down(top, HEADING_ROW, 1),
                   bg_pool_printf(book->pool, "Rate %d", number), true);
    bg_put_answer(
        place,
        bg_formula_of(book, after, "IFERROR(MATCH(%d,%s,0)-1,\"-\")", number, bg_anchor(crossings)),
        none, BG_SHOW_COUNT);
    bg_put_answer(
        width,
        bg_formula_of(book, step, "%s,INDEX(%s,%s+1)-INDEX(%s,%s))", guard, all, at, all, at), none,
        BG_SHOW_PERCENT);
    bg_put_answer(
        sign, bg_formula_of(book, way, "%s,IF(INDEX(%s,%s)>0,1,-1))", guard, bg_anchor(npvs), at),
        none, BG_SHOW_COUNT);
    bg_formula next = bg_formula_of(book, low + step / 2, "%s,INDEX(%s,%s)+%s/2)", guard, all, at,
                                    bg_anchor(width));
    for (int i = 0; i < HALVINGS; i++) {
        const bg_cells tried = bg_put_answer(bg_cells_down(top, FIRST_TRY_ROW + i, 1), next, none,
                                             BG_SHOW_FINE_PERCENT);
        const bg_formula npv = npv_at(self, tried);
        next = bg_formula_of(book, next.value + (npv.value > 0 ? way : -way) * ldexp(step, -i - 2),
                             "%s,%s+IF(%s>0,1,-1)*%s*%s/2^%d)", guard, bg_address(tried), npv.text,
                             bg_anchor(sign), bg_anchor(width), i + 2);
    }
    bg_put_answer(bg_cells_down(top, FOUND_ROW, 1), next, none,
                  BG_SHOW_FINE_PERCENT | BG_CELL_BOLD);
}

static void conclude(bg_workbook *self, bg_cells rates) {
    const bg_formula count = bg_sum(bg_cells_down(beside(rates, CROSSINGS), rates.rows - 1, 1)),
                     lowest = bg_sum(bg_cell(rates.sheet, FIRST_ROW, NPV)),
                     rate = bg_sum(bg_cell(rates.sheet, FOUND_ROW, FIRST_SEARCH));
    const bg_irr_kind kind = count.value > 1 ? BG_IRR_SEVERAL
                             : count.value == 1
                                 ? (lowest.value > 0 ? BG_IRR_RETURN : BG_IRR_BORROWING)
                             : lowest.value == 0 ? BG_IRR_NO_FLOWS
                             : lowest.value > 0  ? BG_IRR_ALWAYS_AHEAD
                                                 : BG_IRR_ALWAYS_BEHIND;
    self->irr = (bg_answer){bg_formula_of(self->book, rate.value,
                                          "IF(%s=1,%s,IF(%s=0,\"%s\",\"%s\"))", count.text,
                                          rate.text, count.text, bg_irr_stand_in(BG_IRR_NO_FLOWS),
                                          bg_irr_stand_in(BG_IRR_SEVERAL)),
                            bg_irr_stand_in(kind)};
    self->irr_meaning =
        (bg_answer){bg_formula_of(self->book, 0,
                                  "IF(%s>1,\"%s\",IF(%s=1,IF(%s>0,\"%s\",\"%s\"),"
                                  "IF(%s=0,\"%s\",IF(%s>0,\"%s\",\"%s\"))))",
                                  count.text, MEANINGS[BG_IRR_SEVERAL], count.text, lowest.text,
                                  MEANINGS[BG_IRR_RETURN], MEANINGS[BG_IRR_BORROWING], lowest.text,
                                  MEANINGS[BG_IRR_NO_FLOWS], lowest.text,
                                  MEANINGS[BG_IRR_ALWAYS_AHEAD], MEANINGS[BG_IRR_ALWAYS_BEHIND]),
                    MEANINGS[kind]};
}

void bg_fill_irr(bg_workbook *self, bg_sheet *sheet) {
    static const char *const labels[] = {"IRR", "Lies above the rate in place", "By no more than",
                                         "Sign of the NPV there", "Tries, each half as far"};
    const bg_irr modelled = bg_study_return(self->study).irr;
    const bg_cells rates = fill_profile(self, sheet, &modelled);
    const int searches = MAX((int)modelled.count, LEAST_RATES_SHOWN);
    bg_put_heading(bg_cell(sheet, HEADING_ROW, LABEL), NULL, false);
    for (int i = 0; i < (int)G_N_ELEMENTS(labels); i++)
        bg_put_text(bg_cell(sheet, FOUND_ROW + i, LABEL), labels[i], i == 0 ? BG_CELL_BOLD : 0);
    for (int number = 1; number <= searches; number++)
        fill_search(self, rates, number);
    conclude(self, rates);
    bg_sheet_widths(sheet, RATE, RATE, 12);
    bg_sheet_widths(sheet, NPV, NPV, 22);
    bg_sheet_widths(sheet, CROSSINGS, CROSSINGS, 13);
    bg_sheet_widths(sheet, GAP, GAP, 4);
    bg_sheet_widths(sheet, LABEL, LABEL, 28);
    bg_sheet_widths(sheet, FIRST_SEARCH, FIRST_SEARCH + searches - 1, 13);
    bg_sheet_freeze(sheet, FIRST_ROW, 0, 1);
    worksheet_set_portrait(sheet->page);
}
