// Why not fewer nodes, or later?
#include "report/sections/sections.h"

#include <math.h>

static const char *choice_name(const bg_study *study, const bg_search *search,
                               const bg_choice_tried *choice) {
    const bg_option *candidate = bg_candidate(study->scenario);
    if (choice->rental)
        return bg_option_phrase(study, choice->rental);
    g_autofree double *nodes = bg_choice_fleet(study, search, choice);
    const char *fleet = bg_nodes_phrase(study, candidate, nodes);
    return fleet ? fleet : search->has_other_orders ? "no nodes at first" : "no nodes";
}

const char *bg_choice_phrase(const bg_study *study, const bg_search *search,
                             const bg_choice_tried *choice) {
    const char *name = choice_name(study, search, choice);
    return bg_choice_nodes(choice) == 0
               ? name
               : bg_pool_printf(study->pool, "%s, ordered in %s", name,
                                bg_scenario_month(study->scenario, choice->order_month).s);
}

static double measure_of(const bg_search *search, const bg_choice_tried *choice) {
    return (search->objective == BG_BY_WORST_TENTH ? choice->worst_tenth : choice->cost).value;
}

static char *finding_of(const bg_study *study, const bg_search *search) {
    const bg_choice_tried *best = &search->tried[search->best];
    const char *phrase = bg_choice_phrase(study, search, best),
               *own = search->best == 0 ? " (as proposed)" : "";
    if (search->objective != BG_BY_GATE && !bg_study_is_uncertain(study))
        return bg_choice_nodes(best) == 0
                   ? g_strdup_printf("It is cheapest to buy %s", phrase)
                   : g_strdup_printf("The cheapest fleet is %s%s", phrase, own);
    if (search->objective != BG_BY_GATE && bg_choice_nodes(best) == 0)
        return g_strdup_printf(
            "By %s it is best to buy %s",
            search->objective == BG_BY_WORST_TENTH ? "the worst tenth" : "expected cost", phrase);
    if (search->objective != BG_BY_GATE)
        return g_strdup_printf("The best fleet by %s is %s%s",
                               search->objective == BG_BY_WORST_TENTH ? "the worst tenth"
                                                                      : "expected cost",
                               phrase, own);
    if (best->passes.value >= bg_confidence(study))
        return g_strdup_printf("The cheapest fleet that passes the gate is %s%s", phrase, own);
    return g_strdup_printf("No fleet tried passes the gate. The nearest is %s%s", phrase, own);
}

static void say_finding(bg_doc *doc, const bg_study *study, const bg_search *search,
                        const char *finding) {
    const bg_choice_tried *best = &search->tried[search->best], *again = &search->confirmed;
    const bg_option *candidate = bg_candidate(study->scenario);
    double confidence = bg_confidence(study);
    g_autoptr(GString) text = g_string_new(finding);
    bool uncertain = bg_study_is_uncertain(study);
    g_string_append_printf(text, ". %s %s",
                           uncertain ? "Checked again on fresh plans, the expected cost is"
                                     : "The cost is",
                           bg_estimated(study, again->cost, BG_MONEY).s);
    if (search->best != 0 && search->gain.low <= 0 && search->gain.high >= 0)
        g_string_append(text, ", which cannot be told from the proposal's");
    else if (search->best != 0)
        g_string_append_printf(text, ", %s %s than the proposal's",
                               bg_money_size(study, search->gain).s,
                               search->gain.value > 0 ? "less" : "more");
    if (bg_choice_nodes(best) > 0 && uncertain)
        g_string_append_printf(text, ", and that fleet passes the gate in %s of plans%s",
                               bg_odds(again->passes).s,
                               best->passes.value >= confidence && again->passes.value < confidence
                                   ? ", so its pass is not confirmed"
                                   : "");
    g_string_append_c(text, '.');
    const bg_choice_tried *rental = &search->tried[search->best_rental];
    if (search->best_rental < search->count &&
        measure_of(search, rental) < measure_of(search, best) - 0.5)
        g_string_append_printf(text, " By the same measure, %s is better still.",
                               bg_choice_phrase(study, search, rental));
    g_string_append_printf(
        text, " The search tried %s choices%s%s.%s%s", bg_count((double)search->count).s,
        uncertain ? " on the same plans" : "",
        search->exhaustive
            ? bg_pool_printf(
                  study->pool, ", every fleet in every month%s",
                  search->last_month < study->scenario->months - 1
                      ? bg_pool_printf(study->pool, " up to %s",
                                       bg_scenario_month(study->scenario, search->last_month).s)
                      : "")
            : ", moving one decision at a time",
        search->has_other_orders || candidate->holds[BG_CONTRACT]
            ? " It varied only what is ordered first: other orders and contracts keep their sizes "
              "or "
              "their rules."
            : "",
        bg_matters(study->scenario, &candidate->terms, BG_F_NODE_PRICE_TREND) ||
                bg_matters(study->scenario, &candidate->terms, BG_F_MARKET_LINK)
            ? ""
            : " Waiting does not change an order's node price.");
    double reach = 0;
    for (size_t i = 0; i < search->count; i++)
        reach = fmax(reach, bg_reach(search->tried[i].passes));
    bg_doc_say(doc, "%s%s", text->str, bg_odds_note(study, search->plans, reach));
}

static bool differs_in_size_alone(const bg_search *search, const bg_choice_tried *choice,
                                  const bg_choice_tried *from) {
    size_t differences = 0;
    for (size_t i = 0; i < search->order_count; i++)
        differences += choice->nodes[i] != from->nodes[i];
    return !choice->rental && choice->order_month == from->order_month && differences == 1 &&
           bg_choice_nodes(choice) > 0;
}

// The choice nearest to `nodes` and `order_month` among those one step from the proposal.
static size_t neighbour(const bg_search *search, double nodes, int order_month) {
    const bg_choice_tried *written = search->tried;
    size_t best = 0;
    double least = INFINITY;
    for (size_t i = 1; i < search->count; i++) {
        const bg_choice_tried *choice = &search->tried[i];
        bool later = !choice->rental && choice->order_month == order_month &&
                     bg_choice_nodes(choice) == bg_choice_nodes(written);
        double gap = fabs(bg_choice_nodes(choice) - nodes);
        if ((order_month == written->order_month ? differs_in_size_alone(search, choice, written)
                                                 : later) &&
            gap < least) {
            least = gap;
            best = i;
        }
    }
    return best;
}

// Fleets that stand out among those tried. Each is the proposal unless another is clearly better.
typedef struct {
    size_t surest, safest;
} standouts;

static standouts standouts_of(const bg_search *search) {
    standouts found = {0, 0};
    const bg_choice_tried *tried = search->tried;
    for (size_t i = 0; i < search->count; i++) {
        if (bg_choice_nodes(&tried[i]) == 0)
            continue;
        found.surest = tried[i].passes.value > tried[found.surest].passes.value ? i : found.surest;
        found.safest =
            tried[i].worst_tenth.value < tried[found.safest].worst_tenth.value ? i : found.safest;
    }
    if (tried[found.surest].passes.low < tried[search->best].passes.value + 0.01 &&
        bg_choice_nodes(&tried[search->best]) > 0)
        found.surest = 0;
    return found;
}

// No nodes is left out where a rental option is the same thing.
static bool repeats_a_rental(const bg_search *search, const bg_choice_tried *choice) {
    for (const bg_choice_tried *other = search->tried; other < search->tried + search->count;
         other++)
        if (other->rental && !choice->rental && other->cost.value == choice->cost.value)
            return true;
    return false;
}

static const char *note_on(const bg_study *study, const bg_search *search, standouts found,
                           size_t index) {
    if (index == search->best && search->objective == BG_BY_GATE &&
        search->tried[index].passes.value < bg_confidence(study))
        return index ? "nearest" : "proposed, nearest";
    return index == search->best   ? (index ? "best" : "proposed, best")
           : index == 0            ? "proposed"
           : index == found.surest ? "likeliest to pass"
           : index == found.safest ? "safest fleet"
                                   : "";
}

static int cheapest_first(const void *a, const void *b) {
    double first = (*(const bg_choice_tried *const *)a)->cost.value,
           second = (*(const bg_choice_tried *const *)b)->cost.value;
    return (first > second) - (first < second);
}

static void show_choices(bg_doc *doc, const bg_study *study, const bg_search *search) {
    double nodes = bg_choice_nodes(search->tried);
    int order = search->tried->order_month;
    bool uncertain = bg_study_is_uncertain(study);
    standouts found = uncertain ? standouts_of(search) : (standouts){0, 0};
    const size_t picks[] = {0,
                            search->best,
                            found.surest,
                            found.safest,
                            neighbour(search, nodes / 2, order),
                            neighbour(search, nodes * 0.75, order),
                            neighbour(search, nodes * 1.25, order),
                            neighbour(search, nodes, order + 6),
                            neighbour(search, nodes, order + 12)};
    g_autoptr(GPtrArray) listed = g_ptr_array_new();
    for (size_t i = 0; i < search->count; i++) {
        bg_choice_tried *choice = &search->tried[i];
        bool wanted = bg_choice_nodes(choice) == 0 && !repeats_a_rental(search, choice);
        for (size_t k = 0; k < G_N_ELEMENTS(picks); k++)
            wanted |= picks[k] == i;
        if (wanted)
            g_ptr_array_add(listed, choice);
    }
    g_ptr_array_sort(listed, cheapest_first);
    bg_grid *table = bg_grid_with(
        uncertain ? "Choice|Order|>Expected cost|>Cost in the worst tenth|>Passes the gate|Note"
                  : "Choice|Order|>Cost|>|>Passes the gate|Note");
    for (guint i = 0; i < listed->len; i++) {
        const bg_choice_tried *choice = listed->pdata[i];
        bool buys = bg_choice_nodes(choice) > 0;
        bg_grid_text(table, bg_capitalized(study, choice_name(study, search, choice)));
        bg_grid_text(table,
                     buys ? bg_scenario_month(study->scenario, choice->order_month).s : NULL);
        bg_cell_estimate(table, study, choice->cost, BG_MONEY);
        bg_cell_estimate(table, study, uncertain ? choice->worst_tenth : bg_certain(NAN), BG_MONEY);
        bg_grid_text(table, buys ? bg_odds_or_answer(study, choice->passes).s : NULL);
        bg_grid_text(table, note_on(study, search, found, (size_t)(choice - search->tried)));
    }
    bg_doc_table(doc, table);
}

void bg_show_search(bg_doc *doc, const bg_study *study, const bg_search *search) {
    g_autofree char *finding = finding_of(study, search);
    say_finding(doc, study, search, finding);
    show_choices(doc, study, search);
    if (bg_study_is_uncertain(study))
        bg_doc_chart(doc, bg_frontier_chart(study, search, finding));
}
