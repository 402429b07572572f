// One plan as finance sees it: dated cash flows, their NPV and IRR, and the view by fiscal year.
#pragma once

#include "tco/irr.h"
#include "tco/ledger.h"

// Of following one option instead of another.
typedef struct {
    double npv, npv_before_tax;
    bg_irr irr; // after tax, and without the capital charge, which stands for a rate of return
} bg_return;

// The cash gained at each time, as a GArray of bg_flow. Sales count, and so does the principal
// still owed at the horizon.
GArray *bg_flows_gained(const bg_account *ours, const bg_account *theirs, int months);
bg_return bg_return_over(const bg_account *ours, const bg_account *theirs, int months);

// Each is an effect on cash or on profit, so a cost is negative; but commitments are a balance.
typedef enum {
    BG_YEAR_CAPEX,     // what is bought, whether or not with a loan
    BG_YEAR_OPERATING, // the other cash lines, but for the loan and tax
    BG_YEAR_INTEREST,
    BG_YEAR_BORROWING, // less the principal repaid
    BG_YEAR_TAX,
    BG_YEAR_SALES,
    BG_YEAR_NET_CASH,     // the sum of those
    BG_YEAR_EBITDA,       // operating cash, with prepayments counted as they are used
    BG_YEAR_DEPRECIATION, // on the books
    BG_YEAR_GAIN,         // on sales, over the book value
    BG_YEAR_COMMITMENTS,  // at the end: principal owed, and payments signed for
    BG_YEAR_ITEMS
} bg_year_item;

typedef struct {
    const char *key, *label;
} bg_year_entry;
extern const bg_year_entry BG_YEAR_ENTRIES[BG_YEAR_ITEMS];

static inline bool bg_is_operating(bg_line line) {
    return BG_LINES[line].counts_as & BG_IS_CASH && line != BG_LINE_PURCHASE &&
           line != BG_LINE_LOAN && line != BG_LINE_DEBT && line != BG_LINE_TAX;
}

// At that month's end: the payments that have been signed for, and not yet made.
double bg_still_to_pay(const bg_account *account, int month);

// A fiscal year, as far as it lies within the horizon.
typedef struct {
    int first, end; // months
} bg_year;

int bg_year_count(const bg_scenario *scenario);
bg_year bg_year_at(const bg_scenario *scenario, int index);
// "2027", "Year to Mar 2028", "Jan 2027 to Mar 2027" for part of a year, or "Year 1" with no start.
bg_word bg_year_name(const bg_scenario *scenario, int index);

typedef struct {
    double items[BG_YEAR_ITEMS];
} bg_statement;

// For any stretch of months.
bg_statement bg_statement_of(const bg_account *account, int months, bg_year year);
