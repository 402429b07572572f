// Where the base plan's money goes.
#include "report/sections/sections.h"

#include <math.h>

const char *const BG_ACCOUNT_TABLE_NAMES[BG_ACCOUNT_TABLES + 1] = {"demand", "lines",    "rows",
                                                                   "months", "holdings", NULL};

static void add_amount(bg_grid *table, double value, bool applies) {
    bool huge = value >= 1e15;
    bg_word text = bg_plain(value);
    if (huge)
        g_ascii_formatd(text.s, sizeof text.s, "%.2e", value);
    bg_grid_number(table, applies ? value : NAN, text);
}

void bg_cell_grown_hours(bg_grid *table, const bg_study *study, const bg_row *row,
                         const bg_row_account *account) {
    const bool moves = bg_matters(study->scenario, &row->fields, BG_F_GROWTH) ||
                       bg_matters(study->scenario, &row->fields, BG_F_VOLATILITY);
    bg_grid_number(table, moves ? account->used_hours : NAN, bg_count(account->used_hours));
}

static bg_grid *demand_table(const bg_study *study) {
    const bg_option *rent = &study->scenario->options[BG_LIKE_RENT];
    bg_grid *table =
        bg_grid_with("Row|GPU|>Hours of data seen|>Tokens|>FLOP|>GPU-hours|>From "
                     "month|>To month|>Width in nodes|>Planned nodes|>Rent|>Hours with growth");
    for (size_t i = 0; i < rent->row_count; i++) {
        const bg_row *row = &rent->rows[i];
        const bg_row_account *account = &study->base->accounts[BG_LIKE_RENT].rows[i];
        bg_grid_text(table, row->name);
        bg_grid_text(table, rent->classes[row->gpu_class].name);
        add_amount(table, account->data_hours, account->data_hours > 0);
        add_amount(table, account->tokens, account->tokens > 0);
        add_amount(table, account->flop, account->flop > 0);
        bg_grid_number(table, row->gpu_hours, bg_count(row->gpu_hours));
        bg_grid_number(table, row->planned_start, bg_fixed(row->planned_start, 1, BG_PLAIN, ""));
        bg_grid_number(table, row->planned_end, bg_fixed(row->planned_end, 1, BG_PLAIN, ""));
        bg_grid_number(table, row->width, bg_fixed(row->width, 2, BG_PLAIN, ""));
        bg_grid_number(table, row->planned_nodes, bg_count(row->planned_nodes));
        bg_cell_money(table, study, account->rent + account->burst_rent + account->contract_cost);
        bg_cell_grown_hours(table, study, row, account);
    }
    return table;
}

static void add_line(bg_grid *table, const bg_study *study, bg_line line, size_t first,
                     size_t end) {
    bool used = false;
    for (size_t i = first; i < end; i++)
        used |= fabs(study->base->accounts[i].lines[line]) >= 0.005;
    if (used)
        bg_grid_text(table, BG_LINES[line].label);
    for (size_t i = first; used && i < end; i++) {
        double amount = study->base->accounts[i].lines[line];
        bg_grid_number(table, amount,
                       fabs(amount) < 0.005 ? (bg_word){"–"} : bg_money_in_full(study, amount));
    }
}

static bg_grid *lines_of_options(const bg_study *study, size_t first, size_t end) {
    const bg_scenario *scenario = study->scenario;
    bg_grid *table = bg_grid_with("Line");
    for (size_t i = first; i < end; i++)
        bg_grid_column(table, scenario->options[i].name, true);
    for (bg_heading heading = 0; heading < BG_HEADING_COUNT; heading++)
        for (bg_line line = 0; line < BG_LINE_COUNT; line++)
            if (BG_LINES[line].heading == heading)
                add_line(table, study, line, first, end);
    bg_grid_text(table, "Total cost");
    for (size_t i = first; i < end; i++)
        bg_cell_money(table, study, bg_study_base(study, bg_study_output(study, i, BG_COST)));
    bg_grid_stress_row(table);
    return table;
}

static bg_grid *line_table(const bg_study *study) {
    return lines_of_options(study, 0, study->scenario->option_count);
}

// More columns would run off a printed page.
void bg_show_line_costs(bg_doc *doc, const bg_study *study) {
    enum { MOST_COLUMNS = 5 };
    size_t count = study->scenario->option_count,
           tables = (count + MOST_COLUMNS - 1) / MOST_COLUMNS;
    for (size_t i = 0; i < tables; i++)
        bg_doc_table(doc, lines_of_options(study, (i * count + tables - 1) / tables,
                                           ((i + 1) * count + tables - 1) / tables));
}

static void add_numbers(bg_grid *table, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        bg_grid_number(table, numbers[i], bg_count(numbers[i]));
}

static bg_grid *row_table(const bg_study *study) {
    bg_grid *table = bg_grid_with(
        "option|row|gpu|>planned_nodes|>gpu_hours|>used_hours|>owned_"
        "hours|>rent|>burst_rent|>fleet_cost|>plan_cost|>contracted_hours|>contract_cost");
    for (size_t i = 0; i < study->scenario->option_count; i++) {
        const bg_option *option = &study->scenario->options[i];
        for (size_t k = 0; k < option->row_count; k++) {
            const bg_row *row = &option->rows[k];
            const bg_row_account *account = &study->base->accounts[i].rows[k];
            const double numbers[] = {row->planned_nodes,
                                      row->gpu_hours,
                                      account->used_hours,
                                      account->owned_hours,
                                      account->rent,
                                      account->burst_rent,
                                      account->fleet_cost,
                                      bg_row_plan_cost(account),
                                      account->contracted_hours,
                                      account->contract_cost};
            bg_grid_text(table, option->name);
            bg_grid_text(table, row->name);
            bg_grid_text(table, option->classes[row->gpu_class].name);
            add_numbers(table, numbers, G_N_ELEMENTS(numbers));
        }
    }
    return table;
}

static bg_grid *month_table(const bg_study *study) {
    const bg_scenario *scenario = study->scenario;
    bg_grid *table = bg_grid_with("option|>month|date|>used_hours|>owned_hours|>cash|>cumulative_"
                                  "cash|>expense|>cumulative_expense|>owed");
    for (bg_line line = 0; line < BG_LINE_COUNT; line++)
        bg_grid_column(table, BG_LINES[line].key, true);
    for (bg_hour_source source = 0; source < BG_HOUR_SOURCES; source++)
        bg_grid_column(table, bg_pool_printf(study->pool, "%s_hours", BG_HOUR_SOURCE_KEYS[source]),
                       true);
    for (size_t i = 0; i < scenario->option_count; i++) {
        double cash = 0, expense = 0;
        for (int m = 0; m < scenario->months; m++) {
            const bg_month_account *month = &study->base->accounts[i].months[m];
            cash += month->cash;
            expense += month->expense;
            const double numbers[] = {
                month->used_hours, month->owned_hours, month->cash, cash, month->expense,
                expense,           month->owed};
            bg_grid_text(table, scenario->options[i].name);
            bg_grid_number(table, m, bg_count(m));
            bg_grid_text(table, scenario->start ? bg_scenario_month(scenario, m).s : NULL);
            add_numbers(table, numbers, G_N_ELEMENTS(numbers));
            add_numbers(table, month->lines, BG_LINE_COUNT);
            add_numbers(table, month->hours, BG_HOUR_SOURCES);
        }
    }
    return table;
}

bg_grid *bg_account_table_create(const bg_study *study, bg_account_table which) {
    static bg_grid *(*const makers[BG_ACCOUNT_TABLES])(const bg_study *) = {
        demand_table, line_table, row_table, month_table, bg_holding_table};
    return makers[which](study);
}

void bg_say_accounts(bg_doc *doc, const bg_study *study) {
    const bg_scenario *scenario = study->scenario;
    const double ours = bg_account_run_rate(bg_account_of(study, bg_candidate(scenario)),
                                            scenario->months),
                 theirs = bg_account_run_rate(bg_account_of(study, bg_baseline(scenario)),
                                              scenario->months);
    bool bursts = false;
    for (size_t i = 0; i < scenario->option_count; i++)
        bursts |= study->base->accounts[i].lines[BG_LINE_BURST] >= 0.005;
    bg_doc_say(doc,
               "In the base plan a typical month takes %s of cash with %s%s, and %s with %s%s. The "
               "tables give the base plan's costs over the whole horizon.%s%s",
               bg_money(study, ours).s, bg_option_phrase(study, bg_candidate(scenario)),
               bg_candidate(scenario)->has_fleet ? ", once the fleet is in service" : "",
               bg_is_tie(ours - theirs) ? "the same" : bg_money(study, theirs).s,
               bg_option_phrase(study, bg_baseline(scenario)),
               bg_matters(scenario, &bg_candidate(scenario)->terms, BG_F_TAX_RATE)
                   ? ", before income tax"
                   : "",
               bursts ? " Burst rent pays for work that the fleet cannot take: before delivery, at "
                        "peaks, during failures and after retirement."
                      : "",
               bg_signs_today(study)
                   ? " The total commitment on the first page is the purchase, loan or lease, the "
                     "build-out, the running costs, reservations, contracts and extras, "
                     "undiscounted and before tax."
                   : "");
}

void bg_show_row_costs(bg_doc *doc, const bg_study *study) {
    const bg_option *candidate = bg_candidate(study->scenario);
    const bg_row_account *accounts = study->base->accounts[study->scenario->gate.candidate].rows;
    bg_grid *table = bg_grid_create();
    bg_grid_column(
        table, bg_pool_printf(study->pool, "The work, with %s", bg_option_phrase(study, candidate)),
        false);
    static const char *const titles[] = {
        "Used GPU-hours", "On owned nodes",     "On contracts",       "Rent",
        "Burst rent",     "Share of the fleet", "Share of contracts", "Plan cost"};
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        bg_grid_column(table, titles[i], true);
    double total = bg_study_base(study,
                                 bg_study_output(study, study->scenario->gate.candidate, BG_COST)),
           rest = total;
    for (size_t i = 0; i < candidate->row_count; i++) {
        const bg_row_account *account = &accounts[i];
        const bg_row *row = &candidate->rows[i];
        bool owned = row->owned;
        if (bg_mixes_classes(candidate))
            bg_grid_printf(table, "%s (%s)", row->name, candidate->classes[row->gpu_class].name);
        else
            bg_grid_text(table, row->name);
        bg_grid_number(table, account->used_hours, bg_count(account->used_hours));
        bg_grid_number(table, owned ? account->owned_hours : NAN, bg_count(account->owned_hours));
        const bool contracts = row->pooled && candidate->holds[BG_CONTRACT];
        bg_grid_number(table, contracts ? account->contracted_hours : NAN,
                       bg_count(account->contracted_hours));
        bg_cell_money(table, study, owned ? NAN : account->rent);
        bg_cell_money(table, study, owned ? account->burst_rent : NAN);
        bg_cell_money(table, study, owned ? account->fleet_cost : NAN);
        bg_cell_money(table, study, contracts ? account->contract_cost : NAN);
        bg_cell_money(table, study, bg_row_plan_cost(account));
        rest -= bg_row_plan_cost(account);
    }
    for (int last = fabs(rest) < 0.5; last < 2; last++) {
        bg_grid_text(table, last ? "Total cost" : "Not tied to any row");
        for (size_t i = 1; i < G_N_ELEMENTS(titles); i++)
            bg_grid_text(table, NULL);
        bg_cell_money(table, study, last ? total : rest);
    }
    bg_grid_stress_row(table);
    bg_doc_table(doc, table);
}

void bg_show_monthly_cash(bg_doc *doc, const bg_study *study) {
    const bg_scenario *scenario = study->scenario;
    const char *baseline = bg_baseline(scenario)->name, *candidate = bg_candidate(scenario)->name;
    bg_grid *table = bg_grid_with("Month");
    bg_grid_column(table, bg_pool_printf(study->pool, "Cash out, %s", baseline), true);
    bg_grid_column(table, bg_pool_printf(study->pool, "Cash out, %s", candidate), true);
    bg_grid_column(table, bg_pool_printf(study->pool, "Cash so far, %s", baseline), true);
    bg_grid_column(table, bg_pool_printf(study->pool, "Cash so far, %s", candidate), true);
    bg_grid_column(table, bg_pool_printf(study->pool, "P&L so far, %s", candidate), true);
    double totals[BG_CASH_CURVES] = {0};
    for (int m = 0; m < scenario->months; m++) {
        bg_grid_text(table, bg_scenario_month(scenario, m).s);
        for (bg_cash_curve curve = 0; curve < BG_CANDIDATE_EXPENSE; curve++)
            bg_cell_money(table, study, bg_cash_in_month(scenario, study->base, curve, m));
        for (bg_cash_curve curve = 0; curve < BG_CASH_CURVES; curve++)
            bg_cell_money(table, study,
                          totals[curve] += bg_cash_in_month(scenario, study->base, curve, m));
    }
    bg_doc_table(doc, table);
}
