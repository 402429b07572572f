// What the model leaves out, as far as it bears on this scenario.
#include "report/sections/sections.h"

typedef struct {
    bool lists_holdings, has_rules, sells_out, grows, has_profile, is_taxed, prices_nodes;
} features;

static void note_option(features *found, const bg_scenario *scenario, const bg_option *option) {
    const bg_record *terms = &option->terms;
    found->lists_holdings |= bg_lists_holdings(option);
    found->sells_out |= bg_matters(scenario, terms, BG_F_SOLD_OUT) &&
                        bg_matters(scenario, terms, BG_F_SOLD_OUT_MARKUP);
    found->is_taxed |= bg_matters(scenario, terms, BG_F_TAX_RATE);
    found->prices_nodes |= bg_matters(scenario, terms, BG_F_NODE_PRICE_TREND) ||
                           bg_matters(scenario, terms, BG_F_MARKET_LINK);
    for (const bg_holding *it = option->holdings; it < option->holdings + option->holding_count;
         it++)
        found->has_rules |= it->held && (it->by_cover || it->if_rent_above > 0);
    for (const bg_row *row = option->rows; row < option->rows + option->row_count; row++) {
        found->grows |= bg_matters(scenario, &row->fields, BG_F_GROWTH) ||
                        bg_matters(scenario, &row->fields, BG_F_VOLATILITY);
        found->has_profile |= bg_value_of(scenario, &row->fields, BG_F_PROFILE)->numbers != NULL;
    }
}

void bg_show_limits(bg_doc *doc, const bg_study *study) {
    const bg_scenario *scenario = study->scenario;
    features has = {0};
    for (size_t i = 0; i < scenario->option_count; i++)
        note_option(&has, scenario, &scenario->options[i]);
    bg_doc_heading(doc, 3, "Limits of the model");
    bg_doc_item(doc, "%s",
                has.has_rules ? "A rule for an order or a contract looks back from the last "
                                "half-year mark, and does not foresee an exit."
                : has.lists_holdings
                    ? "Orders and contracts are sized before the future is known."
                    : "Each option places one order, sized before the future is known.");
    bg_doc_item(doc, "Work that the fleet%s cannot take is rented on demand, and %s.",
                has.lists_holdings ? " and any contracts" : "",
                has.sells_out ? "what is sold out is always to be had elsewhere, at the markup"
                              : "that capacity is always to be had");
    bg_doc_item(doc,
                "Rows take turns on owned nodes perfectly, even when they run at the same time.%s",
                has.has_profile ? " Those with a profile peak together." : "");
    bg_doc_item(
        doc, "Each input has one value for the whole horizon. Only %s prices%s move within it.",
        has.prices_nodes ? "rental and hardware" : "rental", has.grows ? " and demand" : "");
    bg_doc_item(doc, "%s",
                has.is_taxed ? "Income tax is one rate, settled monthly. Deductions that the "
                               "horizon never reaches are lost. This is not tax advice."
                             : "Income tax is left out.");
}
