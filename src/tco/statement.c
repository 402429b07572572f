#include "tco/statement.h"

#include "base/calendar.h"

#include <math.h>

const bg_year_entry BG_YEAR_ENTRIES[BG_YEAR_ITEMS] = {{"capex", "Capex"},
                                                      {"operating_cash", "Operating cash"},
                                                      {"interest", "Interest"},
                                                      {"borrowing", "Net borrowing"},
                                                      {"tax", "Income tax saved"},
                                                      {"sales", "Sale of hardware"},
                                                      {"net_cash", "Net cash"},
                                                      {"ebitda", "EBITDA effect"},
                                                      {"depreciation", "Depreciation"},
                                                      {"gain_on_sale", "Gain or loss on sale"},
                                                      {"commitments", "Commitments left"}};

// What two options pay alike cancels only to rounding, which would count as changes of sign.
typedef struct {
    bg_flow flow;
    double size;
} entry;

static void enter(entry *at, double amount) {
    at->flow.amount += amount;
    at->size += fabs(amount);
}

// The first entries are those of each month's start, and of the horizon.
static void enter_account(GArray *entries, const bg_account *account, int months, double sign) {
    entry *by_month = (entry *)(void *)entries->data;
    for (int m = 0; m < months; m++) {
        for (bg_line line = 0; line < BG_LINE_COUNT; line++) {
            const unsigned is = BG_LINES[line].counts_as;
            if (is & BG_IS_CASH)
                enter(&by_month[is & BG_IS_UP_FRONT ? m : m + 1],
                      -sign * account->months[m].lines[line]);
        }
    }
    const bg_holding_account *end = account->holdings + account->holding_count;
    for (const bg_holding_account *it = account->holdings; it < end; it++)
        enter(&by_month[it->sale.tax_month + 1], -sign * it->sale.tax);
    for (const bg_holding_account *it = account->holdings; it < end; it++) {
        entry sale = {{it->end, sign * it->sale.proceeds}, it->sale.proceeds};
        if (it->sale.proceeds != 0)
            g_array_append_val(entries, sale);
    }
}

static int by_time(const void *a, const void *b) {
    const double first = ((const entry *)a)->flow.time, second = ((const entry *)b)->flow.time;
    return (first > second) - (first < second);
}

GArray *bg_flows_gained(const bg_account *ours, const bg_account *theirs, int months) {
    g_autoptr(GArray) entries = g_array_new(FALSE, TRUE, sizeof(entry));
    g_array_set_size(entries, (guint)months + 1);
    for (int m = 0; m <= months; m++)
        g_array_index(entries, entry, m).flow.time = m;
    enter_account(entries, ours, months, 1);
    enter_account(entries, theirs, months, -1);
    g_array_sort(entries, by_time);

    GArray *flows = g_array_sized_new(FALSE, FALSE, sizeof(bg_flow), entries->len);
    for (guint i = 0; i < entries->len;) {
        entry at = g_array_index(entries, entry, i++);
        for (; i < entries->len && g_array_index(entries, entry, i).flow.time == at.flow.time; i++)
            enter(&at, g_array_index(entries, entry, i).flow.amount);
        if (fabs(at.flow.amount) > BG_SLACK * at.size)
            g_array_append_val(flows, at.flow);
    }
    return flows;
}

static bg_irr irr_over(const bg_account *ours, const bg_account *theirs, int months) {
    g_autoptr(GArray) flows = bg_flows_gained(ours, theirs, months);
    return bg_irr_of((const bg_flow *)(void *)flows->data, flows->len);
}

bg_return bg_return_over(const bg_account *ours, const bg_account *theirs, int months) {
    double npv = 0;
    for (bg_line line = 0; line < BG_LINE_COUNT; line++)
        npv += theirs->lines[line] - ours->lines[line];
    return (bg_return){npv, npv - bg_account_tax(theirs) + bg_account_tax(ours),
                       irr_over(ours, theirs, months)};
}

// The months of the first fiscal year that have gone by at month 0.
static int months_gone(const bg_scenario *scenario) {
    const int first = MAX(bg_choice(scenario, &scenario->options[0].terms, BG_F_FISCAL_YEAR), 1);
    return scenario->start ? (scenario->start - (first - 1)) % 12 : 0;
}

int bg_year_count(const bg_scenario *scenario) {
    return (months_gone(scenario) + scenario->months + 11) / 12;
}

bg_year bg_year_at(const bg_scenario *scenario, int index) {
    const int first = 12 * index - months_gone(scenario);
    return (bg_year){MAX(first, 0), MIN(first + 12, scenario->months)};
}

bg_word bg_year_name(const bg_scenario *scenario, int index) {
    const bg_year year = bg_year_at(scenario, index);
    const bg_word first = bg_scenario_month(scenario, year.first),
                  last = bg_scenario_month(scenario, year.end - 1);
    const int length = year.end - year.first;
    bg_word name;
    if (!scenario->start)
        g_snprintf(name.s, sizeof name.s, length < 12 ? "Part of year %d" : "Year %d", index + 1);
    else if (length == 1)
        name = first;
    else if (length < 12)
        g_snprintf(name.s, sizeof name.s, "%s to %s", first.s, last.s);
    else if ((scenario->start + year.first) % 12 == 0)
        g_snprintf(name.s, sizeof name.s, "%d", (scenario->start + year.first) / 12);
    else
        g_snprintf(name.s, sizeof name.s, "Year to %s", last.s);
    return name;
}

static bool is_within(bg_year year, int month) {
    return month >= year.first && month < year.end;
}

static void add_holding(double *items, const bg_holding_account *it, bg_year year) {
    if (is_within(year, it->month)) {
        items[BG_YEAR_CAPEX] -= it->basis;
        items[BG_YEAR_BORROWING] += it->basis;
    }
    if (is_within(year, it->sale.month)) {
        items[BG_YEAR_SALES] += it->sale.proceeds;
        items[BG_YEAR_DEPRECIATION] += it->sale.book_value;
        items[BG_YEAR_GAIN] += it->sale.proceeds - it->sale.book_value;
    }
    if (is_within(year, it->sale.tax_month))
        items[BG_YEAR_TAX] -= it->sale.tax;
}

static void add_month(double *items, const double *lines) {
    double operating = 0;
    for (bg_line line = 0; line < BG_LINE_COUNT; line++)
        operating += bg_is_operating(line) ? lines[line] : 0;
    items[BG_YEAR_OPERATING] -= operating;
    const double interest = lines[BG_LINE_INTEREST] + lines[BG_LINE_DEBT_INTEREST];
    items[BG_YEAR_INTEREST] -= interest;
    items[BG_YEAR_BORROWING] -=
        lines[BG_LINE_PURCHASE] + lines[BG_LINE_LOAN] + lines[BG_LINE_DEBT] - interest;
    items[BG_YEAR_TAX] -= lines[BG_LINE_TAX];
    items[BG_YEAR_EBITDA] -= operating - lines[BG_LINE_PREPAYMENT] + lines[BG_LINE_PREPAID_USED];
    items[BG_YEAR_DEPRECIATION] -= lines[BG_LINE_BOOK_DEPRECIATION];
}

double bg_still_to_pay(const bg_account *account, int month) {
    static const bg_line signed_for[] = {BG_LINE_CONTRACTS, BG_LINE_LEASE, BG_LINE_RESERVED,
                                         BG_LINE_OBLIGATIONS, BG_LINE_DEBT};
    double promised = 0, paid = 0;
    for (const bg_month_account *it = account->months; it <= account->months + month; it++) {
        promised += it->signed_for;
        for (size_t i = 0; i < G_N_ELEMENTS(signed_for); i++)
            paid += it->lines[signed_for[i]];
    }
    return promised - paid > BG_SLACK * paid ? promised - paid : 0;
}

bg_statement bg_statement_of(const bg_account *account, int months, bg_year year) {
    bg_statement statement = {0};
    double *items = statement.items;
    for (size_t i = 0; i < account->holding_count; i++)
        add_holding(items, &account->holdings[i], year);
    for (int m = year.first; m < year.end; m++)
        add_month(items, account->months[m].lines);
    // The Loan line charges it at the horizon, but it is not paid then.
    if (year.end == months)
        items[BG_YEAR_BORROWING] += account->months[months - 1].owed;
    for (bg_year_item item = 0; item < BG_YEAR_NET_CASH; item++)
        items[BG_YEAR_NET_CASH] += items[item];

    items[BG_YEAR_COMMITMENTS] =
        account->months[year.end - 1].owed + bg_still_to_pay(account, year.end - 1);
    return statement;
}
