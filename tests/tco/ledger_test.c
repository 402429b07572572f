// However a plan's money and hours are cut, the parts add up.
#include "generated.h"
#include "support/portfolios.h"

#include <stdlib.h>

static double measure(costed plan, size_t option, bg_measure what) {
    return plan.ledger->outputs[plan.costing->outputs.of_option[option][what]];
}

static void check_sum(costed plan, size_t option, const char *what, double sum, double total) {
    CHECK_THAT(fabs(sum - total) <= 1e-9 * fmax(fabs(total), 1e3), "%s, %s: %s is %.12g, not %.12g",
               plan.scenario->name, plan.scenario->options[option].name, what, sum, total);
}

static void for_each_option(costed plan, void (*property)(costed, size_t)) {
    for (size_t option = 0; option < plan.scenario->option_count; option++)
        property(plan, option);
}

static void for_generated(const char *changes, void (*property)(costed, size_t)) {
    for (guint32 seed = 0; seed < GENERATED_SCENARIOS; seed++)
        for_each_option(drawn_plan(generated_scenario(seed, false), changes, seed), property);
}

static void for_portfolios(const char *changes, void (*property)(costed, size_t)) {
    for (guint32 seed = 0; seed < RANDOM_PORTFOLIOS / 2; seed++) {
        const char *text =
            until_test_ends(json_dumps(random_portfolio(seed), JSON_INDENT(1)), free);
        for_each_option(drawn_plan(text, changes, seed), property);
    }
}

static bool owns_a_row_of(const bg_option *option, size_t gpu_class) {
    for (const bg_row *row = option->rows; row < option->rows + option->row_count; row++)
        if (row->owned && row->gpu_class == gpu_class)
            return true;
    return false;
}

// No row bears what they cost.
static bool has_nodes_for_no_row(const bg_option *option) {
    for (const bg_holding *it = option->holdings; it < option->holdings + option->holding_count;
         it++)
        if (it->kind == BG_EXISTING && !owns_a_row_of(option, it->serves))
            return true;
    return false;
}

static void check_lines_and_rows(costed plan, size_t option) {
    static const bg_line untied[] = {BG_LINE_OVERHEAD, BG_LINE_STORAGE, BG_LINE_CPU, BG_LINE_EXTRAS,
                                     BG_LINE_CREDITS,  BG_LINE_GRANTS,  BG_LINE_TAX};
    const bg_account *account = &plan.ledger->accounts[option];
    double by_line = 0, by_row = 0;
    for (bg_line line = 0; line < BG_LINE_COUNT; line++)
        by_line += account->lines[line];
    for (size_t i = 0; i < G_N_ELEMENTS(untied); i++)
        by_row += account->lines[untied[i]];
    for (size_t row = 0; row < plan.scenario->options[option].row_count; row++)
        by_row += bg_row_plan_cost(&account->rows[row]);
    check_sum(plan, option, "the sum of lines", by_line, measure(plan, option, BG_COST));
    if (!has_nodes_for_no_row(&plan.scenario->options[option]))
        check_sum(plan, option, "the sum of rows", by_row, measure(plan, option, BG_COST));
}

TEST(lines_and_rows_add_up_to_the_cost) {
    for_generated("discount_rate=13%", check_lines_and_rows);
    for_generated("own.cost_of_capital=7%", check_lines_and_rows);
    for_portfolios(NULL, check_lines_and_rows);
}

static void check_months(costed plan, size_t option) {
    const bg_account *account = &plan.ledger->accounts[option];
    double lines = 0, cash = 0, expense = 0;
    for (int m = 0; m < plan.scenario->months; m++) {
        const bg_month_account *month = &account->months[m];
        for (bg_line line = 0; line < BG_LINE_COUNT; line++)
            lines += month->lines[line];
        cash += month->cash;
        expense += month->expense;
    }
    check_sum(plan, option, "the sum of months", lines, measure(plan, option, BG_COST));
    check_sum(plan, option, "the P&L curve's end", expense, measure(plan, option, BG_COST));
    check_sum(plan, option, "the cash curve's end", cash, measure(plan, option, BG_CASH_OUT));
}

TEST(months_add_up_and_the_profit_and_loss_curve_ends_at_the_undiscounted_cost) {
    for_generated("own.cost_of_capital=7%", check_months);
    for_portfolios("discount_rate=0", check_months);
}

static void check_hours(costed plan, size_t option) {
    const bg_account *account = &plan.ledger->accounts[option];
    double by_month = 0, by_row = 0;
    for (int m = 0; m < plan.scenario->months; m++) {
        const bg_month_account *month = &account->months[m];
        double by_source = 0;
        for (bg_hour_source source = 0; source < BG_HOUR_SOURCES; source++) {
            by_source += month->hours[source];
            CHECK(!(month->hours[source] < -1e-6));
        }
        check_sum(plan, option, "a month's hours by source", by_source, month->used_hours);
        check_sum(plan, option, "a month's owned hours",
                  month->hours[BG_ON_EXISTING] + month->hours[BG_ON_BOUGHT], month->owned_hours);
        CHECK(month->owned_hours <= month->used_hours * (1 + 1e-12));
        by_month += month->used_hours;
    }
    for (size_t row = 0; row < plan.scenario->options[option].row_count; row++)
        by_row += account->rows[row].used_hours;
    check_sum(plan, option, "the months' hours", by_month, by_row);
}

TEST(hours_by_source_add_up_to_the_hours_used) {
    for_generated(NULL, check_hours);
    for_portfolios(NULL, check_hours);
}
