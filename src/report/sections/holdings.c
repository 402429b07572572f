// Each holding in one plan: when, how many, at what price, and how well used.
#include "report/sections/sections.h"

#include <math.h>

bool bg_lists_holdings(const bg_option *option) {
    for (size_t i = 0; i < option->holding_count; i++)
        if (option->holdings[i].held && !option->holdings[i].implied)
            return true;
    return false;
}

static const char *service_text(const bg_study *study, const bg_holding_account *signing) {
    if (signing->nodes == 0 || signing->end <= signing->start)
        return NULL;
    return bg_pool_printf(
        study->pool, "%s to %s",
        bg_scenario_month(study->scenario, (int)(signing->start + BG_SLACK)).s,
        bg_scenario_month(study->scenario, (int)ceil(signing->end - BG_SLACK) - 1).s);
}

static void add_holding(bg_grid *table, const bg_study *study, const bg_option *option,
                        const bg_holding_account *signing) {
    const bg_holding *holding = signing->holding;
    const bool contract = holding->kind == BG_CONTRACT;
    if (holding->implied)
        bg_grid_text(table, "Order");
    else
        bg_grid_printf(table, "%s '%s'",
                       bg_capitalized(study, BG_HOLDING_KIND_NAMES[holding->kind]), holding->name);
    bg_grid_text(table,
                 bg_is_sunk(holding) ? NULL : bg_scenario_month(study->scenario, signing->month).s);
    bg_grid_printf(table, "%s %s", bg_plain(signing->nodes).s,
                   option->classes[holding->gpu_class].name);
    bg_grid_text(table, service_text(study, signing));
    bg_grid_number(table, signing->nodes > 0 ? signing->price : NAN,
                   bg_fixed(signing->price, contract ? 2 : 0, contract ? "$#/GPU-hour" : "$#/node",
                            study->scenario->currency));
    const double used = bg_holding_utilization(signing);
    bg_grid_number(table, used, bg_fixed(used, 0, BG_PERCENT, ""));
    bg_cell_money(table, study, signing->nodes > 0 ? signing->cost : NAN);
}

static void show_option(bg_doc *doc, const bg_study *study, const bg_option *option, bool in_full) {
    const bg_account *account = bg_account_of(study, option);
    bg_grid *table = bg_grid_create();
    bg_grid_column(table, bg_pool_printf(study->pool, "With %s", bg_option_phrase(study, option)),
                   false);
    static const char *const titles[] = {"Signed", "Nodes", "In service", "Price", "Used", "Cost"};
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        bg_grid_column(table, titles[i], i > 2);
    for (size_t i = 0; i < account->holding_count; i++)
        if (in_full || account->holdings[i].nodes > 0)
            add_holding(table, study, option, &account->holdings[i]);
    bg_doc_table(doc, table);
}

void bg_show_holdings(bg_doc *doc, const bg_study *study, bool in_full) {
    const bg_scenario *scenario = study->scenario;
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    for (bg_option *option = scenario->options; option < scenario->options + scenario->option_count;
         option++)
        if (in_full ? bg_account_of(study, option)->holding_count > 0
                    : bg_lists_holdings(option) &&
                          (option == bg_candidate(scenario) || option == bg_baseline(scenario)))
            g_ptr_array_add(shown, option);
    if (shown->len == 0)
        return;
    if (in_full)
        bg_doc_heading(doc, 2, "The holdings");
    bg_doc_say(
        doc,
        "%sA holding's cost is all that is paid for it, less its resale%s%s. It leaves out "
        "the site's internet and staff.",
        in_full ? "" : "These are the base plan's holdings. ",
        bg_matters(scenario, &scenario->options[0].terms, BG_F_DISCOUNT_RATE) ? ", discounted" : "",
        bg_matters(scenario, &bg_candidate(scenario)->terms, BG_F_TAX_RATE)
            ? ", before the tax that it saves"
            : "");
    for (guint i = 0; i < shown->len; i++)
        show_option(doc, study, shown->pdata[i], in_full);
}

bg_grid *bg_holding_table(const bg_study *study) {
    const bg_scenario *scenario = study->scenario;
    bg_grid *table =
        bg_grid_with("option|kind|name|gpu|serves|>month|>nodes|>start|>end|>price|>capex|"
                     ">cash_at_signing|>commitment|>utilization|>cost");
    for (const bg_option *option = scenario->options;
         option < scenario->options + scenario->option_count; option++) {
        const bg_account *account = bg_account_of(study, option);
        for (const bg_holding_account *it = account->holdings;
             it < account->holdings + account->holding_count; it++) {
            const char *const words[] = {option->name, BG_HOLDING_KIND_NAMES[it->holding->kind],
                                         it->holding->name,
                                         option->classes[it->holding->gpu_class].name,
                                         option->classes[it->holding->serves].name};
            const double numbers[] = {it->month,
                                      it->nodes,
                                      it->start,
                                      it->end,
                                      it->price,
                                      it->capex,
                                      it->cash_at_signing,
                                      it->commitment,
                                      bg_holding_utilization(it),
                                      it->cost};
            for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
                bg_grid_text(table, words[i]);
            for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
                bg_grid_number(table, numbers[i], bg_plain(numbers[i]));
        }
    }
    return table;
}
