// The scenario at every vendor.
#include "base/text.h"
#include "report/sections/sections.h"

#include <math.h>

static const bg_field_id VENDOR_FACTS[] = {BG_F_REGION, BG_F_FABRIC, BG_F_ORCHESTRATION,
                                           BG_F_TERMS};

static const char *fact_of(const bg_study *study, const bg_offer *offer, bg_field_id fact) {
    return bg_value_of(study->scenario, &offer->vendor->fields, fact)->text;
}

static void add_price(bg_grid *table, const bg_study *study, double price) {
    bg_grid_number(table, price,
                   price < 100 ? bg_fixed(price, 2, BG_MONEY, study->scenario->currency)
                               : bg_money(study, price));
}

bg_grid *bg_vendor_table(const bg_study *study, const bg_offers *offers) {
    bg_grid *table = bg_grid_with("vendor|left_out|>on_demand|>reserved|>on_demand_per_h100_hour|>"
                                  "reserved_per_h100_hour|>on_demand_per_node_month|"
                                  ">reserved_per_node_month|>on_demand_base_cost|>reserved_base_"
                                  "cost|>on_demand_cost|>on_demand_cost_se|>reserved_cost|"
                                  ">reserved_cost_se|>p_candidate_cheaper|>p_candidate_cheaper_se|"
                                  "region|fabric|orchestration|terms|checked|>contracts_base_cost|>"
                                  "contracts_cost|>contracts_cost_se|>three_years");
    for (const bg_offer *offer = offers->offers; offer < offers->offers + offers->count; offer++) {
        const double numbers[] = {offer->price[0],
                                  offer->price[1],
                                  offer->per_h100_hour[0],
                                  offer->per_h100_hour[1],
                                  offer->per_node_month[0],
                                  offer->per_node_month[1],
                                  offer->base_cost[0],
                                  offer->base_cost[1],
                                  offer->cost[0].value,
                                  offer->cost[0].se,
                                  offer->cost[1].value,
                                  offer->cost[1].se,
                                  offer->candidate_wins.value,
                                  offer->candidate_wins.se};
        bg_grid_text(table, offer->vendor->name);
        bg_grid_text(table, offer->left_out);
        for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
            bg_grid_number(table, offer->left_out ? NAN : numbers[i], bg_plain(numbers[i]));
        for (size_t i = 0; i < G_N_ELEMENTS(VENDOR_FACTS); i++)
            bg_grid_text(table, fact_of(study, offer, VENDOR_FACTS[i]));
        bg_grid_text(table, offer->checked);
        const double added[] = {offer->base_cost[BG_WITH_CONTRACTS],
                                offer->cost[BG_WITH_CONTRACTS].value,
                                offer->cost[BG_WITH_CONTRACTS].se, offer->three_years};
        for (size_t i = 0; i < G_N_ELEMENTS(added); i++)
            bg_grid_number(table, offer->left_out ? NAN : added[i], bg_plain(added[i]));
    }
    return table;
}

static void show_prices(bg_doc *doc, const bg_study *study, const bg_offers *offers, bool in_full) {
    bool uncertain = bg_study_is_uncertain(study);
    g_autofree char *titles = g_strconcat(
        "Vendor|>On demand, per GPU-hour|>Reserved, per GPU-hour|>Best, per H100-equivalent "
        "hour|>Best, per node-month|",
        uncertain ? ">Expected cost on demand|>Expected cost reserved|>Expected cost with "
                    "contracts|>Chance of beating it"
                  : ">Cost on demand|>Cost reserved|>Cost with contracts|>Beaten",
        "|>Checked", NULL);
    bg_grid *table = bg_grid_with(titles);
    for (const bg_offer *offer = offers->offers; offer < offers->offers + offers->compared;
         offer++) {
        double per_h100_hour = fmin(offer->per_h100_hour[0], offer->per_h100_hour[1]);
        bg_grid_text(table, offer->vendor->name);
        add_price(table, study, offer->price[BG_ON_DEMAND]);
        add_price(table, study, offer->price[BG_RESERVED]);
        // Where every GPU is an H100, the appendix leaves out a column that would repeat another.
        add_price(table, study,
                  in_full || per_h100_hour != fmin(offer->price[0], offer->price[1]) ? per_h100_hour
                                                                                     : NAN);
        add_price(table, study, fmin(offer->per_node_month[0], offer->per_node_month[1]));
        for (int way = 0; way < BG_OFFER_WAYS; way++)
            bg_cell_estimate(table, study, offer->cost[way], BG_MONEY);
        bg_grid_text(table, bg_odds_or_answer(study, offer->candidate_wins).s);
        bg_grid_text(table, offer->checked);
    }
    bg_doc_table(doc, table);
}

static void show_facts(bg_doc *doc, const bg_study *study, const bg_offers *offers) {
    bg_grid *table =
        bg_grid_with("Vendor|>Three years, per GPU-hour|Region|Fabric|Orchestration|Terms");
    for (const bg_offer *offer = offers->offers; offer < offers->offers + offers->compared;
         offer++) {
        bool known = !isnan(offer->three_years);
        for (size_t i = 0; i < G_N_ELEMENTS(VENDOR_FACTS); i++)
            known |= fact_of(study, offer, VENDOR_FACTS[i]) != NULL;
        if (!known)
            continue;
        bg_grid_text(table, offer->vendor->name);
        add_price(table, study, offer->three_years);
        for (size_t i = 0; i < G_N_ELEMENTS(VENDOR_FACTS); i++)
            bg_grid_text(table, fact_of(study, offer, VENDOR_FACTS[i]));
    }
    bg_doc_table(doc, table);
}

static void show_left_out(bg_doc *doc, const bg_offers *offers) {
    g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = offers->compared; i < offers->count; i++) {
        const char *reason = offers->offers[i].left_out;
        if (!g_hash_table_add(told, (char *)reason))
            continue;
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        for (size_t j = i; j < offers->count; j++)
            if (g_str_equal(offers->offers[j].left_out, reason))
                g_ptr_array_add(names, (char *)offers->offers[j].vendor->name);
        g_autofree char *list = bg_join_words(names, "and");
        bg_doc_item(doc, "Left out (%s): %s.", reason, list);
    }
}

const char *bg_cheaper_vendors(const bg_study *study, const bg_offers *offers) {
    size_t cheaper = 0;
    for (size_t i = 0; i < offers->compared; i++)
        cheaper += offers->offers[i].candidate_wins.value < 0.5;
    if (cheaper == 0 || bg_always_ties(study))
        return NULL;
    // The odds count a tie against the candidate, and one that buys nothing ties often.
    const bool may_tie = bg_account_of(study, bg_candidate(study->scenario))->capex == 0;
    return bg_pool_printf(
        study->pool, "At the prices of %s compared, renting%s %s %s%s.",
        offers->compared == 1
            ? "the one vendor"
            : bg_pool_printf(study->pool, "%zu of the %zu vendors", cheaper, offers->compared),
        study->scenario->options[BG_LIKE_RENT].holds[BG_EXISTING] ? " beside the existing nodes"
                                                                  : "",
        may_tie ? "costs no more than" : "beats",
        bg_option_phrase(study, bg_candidate(study->scenario)),
        bg_study_is_uncertain(study) ? " in most plans" : "");
}

bool bg_mixes_classes(const bg_option *option) {
    for (size_t i = 1; i < option->row_count; i++)
        if (option->rows[i].gpu_class != option->rows[0].gpu_class)
            return true;
    return false;
}

static void say_cheapest(bg_doc *doc, const bg_study *study, const bg_offers *offers) {
    const bg_offer *best = offers->offers;
    const char *candidate = bg_option_phrase(study, bg_candidate(study->scenario));
    g_autoptr(GString) text = g_string_new(NULL);
    if (offers->compared == 1)
        g_string_printf(text, "Only %s could be compared", best->vendor->name);
    else
        g_string_printf(text, "Of %zu vendors compared, %s is the cheapest", offers->compared,
                        best->vendor->name);
    if (bg_always_ties(study) && best->candidate_wins.value == 0)
        g_string_append_printf(text, ", and %s at best ties with it", candidate);
    else if (bg_study_is_uncertain(study))
        g_string_append_printf(text, ", and %s beats it in %s of plans", candidate,
                               bg_odds(best->candidate_wins).s);
    else
        g_string_append_printf(text, ", and %s %s it", candidate,
                               best->candidate_wins.value > 0 ? "beats" : "does not beat");
    double reach = 0;
    for (size_t i = 0; i < offers->compared; i++)
        reach = fmax(reach, bg_reach(offers->offers[i].candidate_wins));
    bg_doc_say(doc,
               "%s. Each row prices the whole scenario at that vendor, the candidate's own renting "
               "included, and sets the candidate against the hardest of its offers.%s%s%s The "
               "catalog's prices are planning figures in dollars, not quotes.",
               text->str,
               study->scenario->options[BG_LIKE_RENT].holds[BG_CONTRACT] ||
                       bg_candidate(study->scenario)->holds[BG_CONTRACT]
                   ? " A contract takes the vendor's price for its length where one is listed, and "
                     "otherwise keeps the discount or the price that it has in the scenario."
                   : "",
               bg_mixes_classes(bg_baseline(study->scenario))
                   ? " Prices are averaged over the work, by its hours."
                   : "",
               bg_odds_note(study, offers->plans, reach));
}

void bg_show_vendors(bg_doc *doc, const bg_study *study, const bg_offers *offers, bool in_full) {
    if (offers->compared == 0)
        bg_doc_say(doc, "No vendor could be compared. A fact that is not known does not meet a "
                        "requirement: record prices and facts under `vendors`.");
    else
        say_cheapest(doc, study, offers);
    show_prices(doc, study, offers, in_full);
    show_facts(doc, study, offers);
    show_left_out(doc, offers);
}
