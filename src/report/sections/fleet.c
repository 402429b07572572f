// Why not fewer nodes, or later? What the search found.
#include "base/text.h"
#include "report/sections/sections.h"

#include <math.h>

static double measure_of(const bg_optimization *search, const bg_choice_tried *choice) {
    return (search->objective == BG_BY_WORST_TENTH ? choice->worst_tenth : choice->cost).value;
}

static char *finding_of(const bg_study *study, const bg_optimization *search) {
    const bg_choice_tried *best = &search->tried[search->best];
    const char *phrase = bg_choice_summary(study, best),
               *own = search->best == 0 ? " (as proposed)" : "",
               *measure =
                   search->objective == BG_BY_WORST_TENTH ? "the worst tenth" : "expected cost";
    if (search->objective != BG_BY_GATE && !bg_study_is_uncertain(study))
        return bg_choice_buys(best) ? g_strdup_printf("The cheapest fleet is %s%s", phrase, own)
                                    : g_strdup_printf("It is cheapest to buy %s", phrase);
    if (search->objective != BG_BY_GATE)
        return bg_choice_buys(best)
                   ? g_strdup_printf("The best fleet by %s is %s%s", measure, phrase, own)
                   : g_strdup_printf("By %s it is best to buy %s", measure, phrase);
    if (!bg_choice_buys(best))
        return g_strdup("There is no order to put to the gate");
    if (best->passes.value >= bg_confidence(study))
        return g_strdup_printf("The cheapest fleet that passes the gate is %s%s", phrase, own);
    return g_strdup_printf("No fleet tried passes the gate. The nearest is %s%s", phrase, own);
}

static void append_confirmation(GString *out, const bg_study *study,
                                const bg_optimization *search) {
    const bg_choice_tried *best = &search->tried[search->best], *again = &search->confirmed;
    const double confidence = bg_confidence(study);
    const bool uncertain = bg_study_is_uncertain(study);
    g_string_append_printf(out, ". %s %s",
                           uncertain ? "Checked again on fresh plans, the expected cost is"
                                     : "The cost is",
                           bg_estimated(study, again->cost, BG_MONEY).s);
    if (search->best != 0 && search->gain.low <= 0 && search->gain.high >= 0)
        g_string_append(out, ", which cannot be told from the proposal's");
    else if (search->best != 0)
        g_string_append_printf(out, ", %s %s than the proposal's",
                               bg_money_size(study, search->gain).s,
                               search->gain.value > 0 ? "less" : "more");
    if (bg_choice_buys(best) && uncertain)
        g_string_append_printf(out, ", and that fleet passes the gate in %s of plans%s",
                               bg_odds(again->passes).s,
                               best->passes.value >= confidence && again->passes.value < confidence
                                   ? ", so its pass is not confirmed"
                                   : "");
    g_string_append_c(out, '.');
    const bg_choice_tried *rental = &search->tried[search->best_rental];
    if (search->best_rental < search->count &&
        measure_of(search, rental) < measure_of(search, best) - 0.5)
        g_string_append_printf(out, " By the same measure, %s is better still.",
                               bg_choice_summary(study, rental));
}

static void append_method(GString *out, const bg_study *study, const bg_optimization *search) {
    static const char *const kinds[] = {[BG_ITS_SIZE] = "sizes",
                                        [BG_ITS_MONTH] = "months",
                                        [BG_ITS_TRIGGER] = "rent triggers",
                                        [BG_ITS_PAYMENT] = "ways to pay"};
    const bg_option *candidate = bg_candidate(study->scenario);
    g_autoptr(GPtrArray) varied = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (search->varied & 1U << i)
            g_ptr_array_add(varied, (char *)kinds[i]);
    g_autofree char *list = bg_join_words(varied, "and");
    g_string_append_printf(out, " The search varied %s%s, and compared %s%s.", list,
                           search->exhaustive ? " in every way that it allows" : "",
                           bg_counted((double)search->count, "choice").s,
                           bg_study_is_uncertain(study) ? " on the same plans" : "");
    if (search->varied & 1U << BG_ITS_MONTH)
        g_string_append(out, " It moves nothing so late that the horizon would flatter it.");
    if (search->waiting.found &&
        !bg_matters(study->scenario, &candidate->terms, BG_F_NODE_PRICE_TREND) &&
        !bg_matters(study->scenario, &candidate->terms, BG_F_MARKET_LINK))
        g_string_append(out, " Waiting does not change an order's node price.");
    double reach = 0;
    for (size_t i = 0; i < search->count; i++)
        reach = fmax(reach, bg_reach(search->tried[i].passes));
    g_string_append(out, bg_odds_note(study, search->plans, reach));
}

// Fleets that stand out among those tried. Each is the proposal unless another is clearly better.
typedef struct {
    size_t surest, safest;
} standouts;

static standouts standouts_of(const bg_optimization *search) {
    standouts found = {0, 0};
    const bg_choice_tried *tried = search->tried;
    for (size_t i = 0; i < search->count; i++) {
        if (!bg_choice_buys(&tried[i]))
            continue;
        found.surest = tried[i].passes.value > tried[found.surest].passes.value ? i : found.surest;
        found.safest =
            tried[i].worst_tenth.value < tried[found.safest].worst_tenth.value ? i : found.safest;
    }
    if (tried[found.surest].passes.low < tried[search->best].passes.value + 0.01 &&
        bg_choice_buys(&tried[search->best]))
        found.surest = 0;
    return found;
}

// No nodes is left out where a rental option is the same thing.
static bool repeats_a_rental(const bg_optimization *search, const bg_choice_tried *choice) {
    for (const bg_choice_tried *other = search->tried; other < search->tried + search->count;
         other++)
        if (other->rental &&
            bg_is_rounding(other->cost.value - choice->cost.value, choice->cost.value))
            return true;
    return false;
}

static const char *note_on(const bg_study *study, const bg_optimization *search, standouts found,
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

static void show_choices(bg_doc *doc, const bg_study *study, const bg_optimization *search) {
    bool uncertain = bg_study_is_uncertain(study);
    standouts found = uncertain ? standouts_of(search) : (standouts){0, 0};
    g_autoptr(GPtrArray) listed = g_ptr_array_new();
    for (size_t i = 0; i < search->count; i++) {
        bg_choice_tried *choice = &search->tried[i];
        if (i == 0 || i == search->best || i == found.surest || i == found.safest ||
            choice->rental || (i < search->neighbours && bg_choice_buys(choice)) ||
            (i == search->without_nodes && !repeats_a_rental(search, choice)))
            g_ptr_array_add(listed, choice);
    }
    g_ptr_array_sort(listed, cheapest_first);
    bg_grid *table = bg_grid_with(
        uncertain ? "Choice|Order|>Expected cost|>Cost in the worst tenth|>Passes the gate|Note"
                  : "Choice|Order|>Cost|>|>Passes the gate|Note");
    for (guint i = 0; i < listed->len; i++) {
        const bg_choice_tried *choice = listed->pdata[i];
        bool buys = bg_choice_buys(choice);
        bg_grid_text(table, bg_capitalized(study, bg_choice_name(study, choice)));
        bg_grid_text(table,
                     buys ? bg_scenario_month(study->scenario, choice->order_month).s : NULL);
        bg_cell_estimate(table, study, choice->cost, BG_MONEY);
        bg_cell_estimate(table, study, uncertain ? choice->worst_tenth : bg_certain(NAN), BG_MONEY);
        bg_grid_text(table, buys ? bg_odds_or_answer(study, choice->passes).s : NULL);
        bg_grid_text(table, note_on(study, search, found, (size_t)(choice - search->tried)));
    }
    bg_doc_table(doc, table);
}

static void show_decisions(bg_doc *doc, const bg_study *study, const bg_optimization *search) {
    const bg_option *candidate = bg_candidate(study->scenario);
    const bg_choice_tried *best = &search->tried[search->best];
    if (search->best == 0 || bg_choice_is_simple(study, best))
        return;
    bg_grid *table = bg_grid_with("Holding|Proposed|Best");
    for (size_t i = 0; i < candidate->holding_count; i++) {
        const bg_decision *was = &search->tried->strategy.decisions[i],
                          *it = &best->strategy.decisions[i];
        if (bg_is_sunk(&candidate->holdings[i]) || was->size + it->size == 0)
            continue;
        bg_grid_text(table, bg_capitalized(
                                study, bg_holding_name(study, candidate, &candidate->holdings[i])));
        bg_grid_text(table, bg_decision_text(study, i, was));
        bg_grid_text(table,
                     bg_same_decision(was, it) ? "the same" : bg_decision_text(study, i, it));
    }
    bg_doc_table(doc, table);
}

static void say_waiting(bg_doc *doc, const bg_study *study, const bg_waiting *waiting) {
    const char *on_average = bg_study_is_uncertain(study) ? " on average" : "";
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "The best way to order today is %s, which costs %s%s. ",
                    bg_orders_text(study, &waiting->today),
                    bg_estimated(study, waiting->today.cost, BG_MONEY).s, on_average);
    if (!bg_later_order_pays(waiting)) {
        const bg_estimate none = {waiting->later.cost.value + waiting->gain.value,
                                  .se = waiting->later.cost.se + waiting->gain.se};
        g_string_append_printf(text,
                               "No order from month 6 on beats buying nothing, which costs %s.",
                               bg_estimated(study, none, BG_MONEY).s);
    } else {
        g_string_append_printf(text, "The best way to order later is %s, which costs %s. ",
                               bg_orders_text(study, &waiting->later),
                               bg_estimated(study, waiting->later.cost, BG_MONEY).s);
        g_string_append_printf(text, "So waiting %s %s%s%s.",
                               waiting->worth.value > 0 ? "saves" : "costs",
                               bg_money_size(study, waiting->worth).s, *on_average ? " " : "",
                               *on_average ? bg_margin(study, waiting->worth, BG_MONEY).s : "");
    }
    bg_doc_lead(doc, "What waiting is worth.", "%s%s", text->str,
                *bg_early_class_note(study, &study->search->tried[study->search->best])
                    ? ""
                    : bg_early_class_note(study, &waiting->today));
}

void bg_show_search(bg_doc *doc, const bg_study *study, const bg_optimization *search) {
    g_autofree char *finding = finding_of(study, search);
    g_autoptr(GString) text = g_string_new(finding);
    append_confirmation(text, study, search);
    g_string_append(text, bg_early_class_note(study, &search->tried[search->best]));
    append_method(text, study, search);
    bg_doc_say(doc, "%s", text->str);
    show_decisions(doc, study, search);
    show_choices(doc, study, search);
    if (search->waiting.found)
        say_waiting(doc, study, &search->waiting);
    if (bg_study_is_uncertain(study))
        bg_doc_chart(doc, bg_frontier_chart(study, search, finding));
}
