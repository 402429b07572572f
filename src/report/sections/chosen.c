// The sizes that were left open, as they were chosen.
#include "report/sections/sections.h"

const char *bg_holding_name(const bg_study *study, const bg_option *option,
                            const bg_holding *holding) {
    return holding->implied ? bg_pool_printf(study->pool, "the %s order",
                                             option->classes[holding->gpu_class].name)
                            : bg_pool_printf(study->pool, "%s '%s'",
                                             BG_HOLDING_KIND_NAMES[holding->kind], holding->name);
}

const char *bg_size_text(const bg_study *study, const char *gpu, bool by_cover, double size) {
    return size == 0  ? "nothing"
           : by_cover ? bg_pool_printf(study->pool, "%s cover", bg_percent(size).s)
                      : bg_nodes_text(study, size, gpu);
}

static void add_holding(bg_grid *table, const bg_study *study, const bg_option *option,
                        const bg_holding *holding) {
    const bg_account *account = bg_account_of(study, option);
    const char *gpu = option->classes[holding->gpu_class].name;
    bg_grid_text(table, option->name);
    bg_grid_text(table, bg_capitalized(study, bg_holding_name(study, option, holding)));
    bg_grid_text(table, bg_size_text(study, gpu, holding->by_cover, bg_size_of(holding)));
    const char *first = NULL;
    for (size_t i = account->holding_count; holding->by_cover && i-- > 0;)
        if (account->holdings[i].holding == holding)
            first = bg_pool_printf(study->pool, "%s in %s",
                                   bg_nodes_text(study, account->holdings[i].nodes, gpu),
                                   bg_scenario_month(study->scenario, holding->month).s);
    bg_grid_text(table, first);
}

bool bg_has_chosen_sizes(const bg_scenario *scenario) {
    return bg_source_text(scenario->sources, scenario->source_count, BG_CHOSEN_SOURCE) != NULL;
}

void bg_show_chosen(bg_doc *doc, const bg_study *study) {
    const bg_scenario *scenario = study->scenario;
    if (!bg_has_chosen_sizes(scenario))
        return;
    bg_grid *table = bg_grid_with("Option|Holding|Size chosen|At its first signing");
    bool covers = false, leaves_out = false;
    for (const bg_option *option = scenario->options;
         option < scenario->options + scenario->option_count; option++) {
        for (const bg_holding *it = option->holdings; it < option->holdings + option->holding_count;
             it++) {
            if (it->size_from != BG_SIZE_CHOSEN)
                continue;
            add_holding(table, study, option, it);
            covers |= it->cover > 0;
            leaves_out |= bg_is_left_out(it);
        }
    }
    bg_doc_lead(doc, "Sizes chosen.",
                "Sizes left open were chosen to give each option its least %scost.%s%s",
                bg_study_is_uncertain(study) ? "expected " : "",
                covers
                    ? " A cover brings all that is held up to that share of the load then expected."
                    : "",
                leaves_out ? " Where the best size is nothing, do not sign: the option's other "
                             "nodes, or renting, do that work for no more."
                           : "");
    bg_doc_table(doc, table);
}
