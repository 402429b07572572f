// What would be signed: today's orders and contracts, and the later ones with their rules.
#include "report/sections/sections.h"

#include <math.h>

typedef struct {
    double capex, cash, total;
} amounts;

static void add_signing(amounts *sum, const bg_holding_account *signing) {
    sum->capex += signing->capex;
    sum->cash += signing->cash_at_signing;
    sum->total += signing->commitment;
}

static void add_row(bg_grid *table, const bg_study *study, const char *what, const char *when,
                    amounts row) {
    bg_grid_text(table, what);
    bg_grid_text(table, when);
    bg_grid_number(table, row.capex > 0 || row.total == 0 ? row.capex : NAN,
                   bg_money(study, row.capex));
    bg_grid_number(table, row.cash, bg_money(study, row.cash));
    bg_grid_number(table, row.total, bg_money(study, row.total));
}

// The one order that an option implies is shown whatever its month.
static bool is_for_today(const bg_holding_account *signing) {
    return !bg_is_sunk(signing->holding) && (signing->month == 0 || signing->holding->implied);
}

bool bg_signs_today(const bg_study *study) {
    const bg_account *account = bg_account_of(study, bg_candidate(study->scenario));
    for (const bg_holding_account *it = account->holdings;
         it < account->holdings + account->holding_count; it++)
        if (is_for_today(it) && bg_signed_nodes(it) > 0)
            return true;
    return false;
}

static const char *class_name(const bg_study *study, size_t gpu_class) {
    return bg_candidate(study->scenario)->classes[gpu_class].name;
}

static const char *chosen_note(const bg_holding *holding) {
    return holding->size_from == BG_SIZE_CHOSEN ? " (chosen)" : "";
}

static const char *contract_text(const bg_study *study, const bg_holding_account *term) {
    return bg_pool_printf(
        study->pool, "Contract '%s': %s%s for %s at %s", term->holding->name,
        bg_nodes_text(study, term->nodes, class_name(study, term->holding->gpu_class)),
        chosen_note(term->holding), bg_counted(term->end - term->start, "month").s,
        bg_fixed(term->price, 2, "$#/GPU-hour", study->scenario->currency).s);
}

// A lease shows a capex but leaves nothing owned, which whoever signs must see.
static const char *lease_note(const bg_study *study, const bg_account *account) {
    bool leases = false, buys = false;
    for (const bg_holding_account *it = account->holdings;
         it < account->holdings + account->holding_count; it++) {
        if (it->holding->kind != BG_ORDER || !is_for_today(it) || it->nodes == 0)
            continue;
        const bool leased = bg_payment_of(study->scenario, it->holding) == BG_LEASED;
        leases |= leased;
        buys |= !leased;
    }
    return !leases ? "" : buys ? ", some leased" : ", leased";
}

static void show_today(bg_doc *doc, const bg_study *study, const bg_account *account) {
    const bg_scenario *scenario = study->scenario;
    const bg_option *candidate = bg_candidate(scenario);
    const bg_holding_account *end = account->holdings + account->holding_count;
    g_autofree double *nodes = g_new0(double, candidate->class_count);
    const char *chosen = "";
    amounts orders = {.total = account->other_commitments};
    for (const bg_holding_account *order = account->holdings; order < end; order++) {
        if (order->holding->kind == BG_ORDER && is_for_today(order)) {
            nodes[order->holding->gpu_class] += bg_signed_nodes(order);
            add_signing(&orders, order);
            chosen = *chosen ? chosen : chosen_note(order->holding);
        }
    }
    const char *fleet = bg_nodes_phrase(study, candidate, nodes);
    const int month = fleet ? candidate->order_month : 0;
    bg_grid *table = bg_grid_with(
        month == 0
            ? "What would be signed, in the base plan|When|>Capex|>Cash today|>Total commitment"
            : "What would be signed, in the base plan|When|>Capex|>Cash on signing|>Total "
              "commitment");
    amounts all = fleet ? orders : (amounts){0};
    if (fleet)
        add_row(table, study,
                bg_pool_printf(study->pool, "%s%s%s", fleet, chosen, lease_note(study, account)),
                bg_scenario_month(scenario, month).s, orders);
    for (const bg_holding_account *term = account->holdings; term < end; term++) {
        if (term->holding->kind != BG_CONTRACT || !is_for_today(term) || term->nodes == 0)
            continue;
        amounts contract = {0};
        add_signing(&contract, term);
        add_signing(&all, term);
        add_row(table, study, contract_text(study, term), bg_scenario_month(scenario, 0).s,
                contract);
    }
    if (bg_grid_rows(table) > 1) {
        add_row(table, study, "In all", "", all);
        bg_grid_stress_row(table);
    }
    bg_doc_table(doc, table);
}

// "3 H100 nodes", or the rule that finds how many.
static void append_size(GString *out, const bg_study *study, const bg_holding *holding) {
    const char *gpu = class_name(study, holding->gpu_class);
    if (!holding->by_cover) {
        g_string_append(out, bg_nodes_text(study, holding->nodes, gpu));
        return;
    }
    g_string_append_printf(out, "enough %s nodes", gpu);
    if (isfinite(holding->max_nodes))
        g_string_append_printf(out, ", but at most %s,", bg_plain(holding->max_nodes).s);
    g_string_append_printf(out, " to bring all that is held to %s%s of the %s load then expected",
                           bg_percent(holding->cover).s, chosen_note(holding),
                           class_name(study, holding->serves));
}

static void say_later_order(bg_doc *doc, const bg_study *study, const bg_holding_account *order) {
    const bg_holding *holding = order->holding;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "Later, order '%s': in %s, ", holding->name,
                    bg_scenario_month(study->scenario, order->month).s);
    const int mark = order->month - order->month % BG_MONTHS_PER_SHOCK;
    // Until the first mark, rents are today's.
    if (holding->if_rent_above > (mark == 0 ? 1 : 0))
        g_string_append_printf(
            text, "if rents%s are at least %s of today's, ",
            mark < order->month
                ? bg_pool_printf(study->pool, " of %s", bg_scenario_month(study->scenario, mark).s)
                : "",
            bg_percent(holding->if_rent_above).s);
    g_string_append(text, bg_payment_of(study->scenario, holding) == BG_LEASED ? "lease " : "buy ");
    append_size(text, study, holding);
    if (order->nodes == 0)
        bg_doc_item(doc, "%s. The base plan orders none.", text->str);
    else if (holding->by_cover)
        bg_doc_item(doc, "%s. In the base plan that is %s, with a capex of %s.", text->str,
                    bg_counted(order->nodes, "node").s, bg_money(study, order->capex).s);
    else
        bg_doc_item(doc, "%s. In the base plan its capex is %s.", text->str,
                    bg_money(study, order->capex).s);
}

// `first` is the contract's first term that is not today's.
static void say_later_terms(bg_doc *doc, const bg_study *study, const bg_account *account,
                            const bg_holding_account *first) {
    const bg_holding *contract = first->holding;
    const int months = bg_choice(study->scenario, &contract->fields, BG_F_CONTRACT_MONTHS);
    double terms = 0, fewest = INFINITY, most = 0;
    for (const bg_holding_account *term = first; term < account->holdings + account->holding_count;
         term++) {
        if (term->holding == contract) {
            terms++;
            fewest = fmin(fewest, term->nodes);
            most = fmax(most, term->nodes);
        }
    }
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "Later, contract '%s': in %s%s, reserve for %s ", contract->name,
                    bg_scenario_month(study->scenario, first->month).s,
                    terms > 1 ? " and as each term ends" : "", bg_counted(months, "month").s);
    append_size(text, study, contract);
    if (most == 0)
        g_string_append(text, ". The base plan reserves none");
    else if (contract->by_cover)
        g_string_append_printf(text, ". In the base plan that is %s%s%s",
                               fewest < most ? bg_count(fewest).s : "", fewest < most ? " to " : "",
                               bg_counted(most, "node").s);
    bg_doc_item(doc, "%s.", text->str);
}

static void say_sale(bg_doc *doc, const bg_study *study, const bg_holding_account *existing) {
    const bg_holding *holding = existing->holding;
    if (bg_written(study->scenario, &holding->fields, BG_F_SELL_MONTH) &&
        existing->end < study->scenario->months)
        bg_doc_item(doc, "Existing '%s': in %s, sell %s. In the base plan they are worth %s.",
                    holding->name, bg_scenario_month(study->scenario, (int)existing->end).s,
                    bg_nodes_text(study, existing->nodes, class_name(study, holding->gpu_class)),
                    bg_money(study, existing->value_left).s);
}

void bg_show_commitment(bg_doc *doc, const bg_study *study) {
    const bg_account *account = bg_account_of(study, bg_candidate(study->scenario));
    show_today(doc, study, account);
    g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);
    for (const bg_holding_account *later = account->holdings;
         later < account->holdings + account->holding_count; later++) {
        if (later->holding->kind == BG_EXISTING)
            say_sale(doc, study, later);
        const bool is_empty = bg_size_of(later->holding) == 0;
        if (later->month == 0 || later->holding->implied || is_empty ||
            !g_hash_table_add(told, (void *)later->holding))
            continue;
        if (later->holding->kind == BG_ORDER)
            say_later_order(doc, study, later);
        else
            say_later_terms(doc, study, account, later);
    }
}
