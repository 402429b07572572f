// Why not fewer nodes, or later?
#include "report/sections.h"

#include <math.h>
#include <stdlib.h>

static const char *choice_phrase(const bg_study *study, const bg_search *search,
                                 const bg_choice_tried *choice) {
    const bg_option *candidate = bg_candidate(study->scenario);
    if (choice->rental)
        return bg_option_phrase(study, choice->rental);
    g_autofree double *nodes = g_new(double, candidate->class_count);
    for (size_t i = 0; i < candidate->class_count; i++)
        nodes[i] = candidate->classes[i].nodes;
    for (size_t i = 0; i < search->class_count; i++)
        nodes[search->classes[i]] = choice->nodes[i];
    const char *fleet = bg_fleet_phrase(study, candidate, nodes);
    return fleet ? bg_pool_printf(study->pool, "%s, ordered in %s", fleet,
                                  bg_scenario_month(study->scenario, choice->order_month).s)
                 : "no nodes";
}

static double measure_of(const bg_search *search, const bg_choice_tried *choice) {
    return (search->objective == BG_BY_WORST_TENTH ? choice->worst_tenth : choice->cost).value;
}

static char *finding_of(const bg_study *study, const bg_search *search) {
    const bg_choice_tried *best = &search->tried[search->best];
    const char *phrase = choice_phrase(study, search, best),
               *own = search->best == 0 ? " (as proposed)" : "";
    if (search->objective != BG_BY_GATE)
        return g_strdup_printf("The best fleet by %s is %s%s",
                               search->objective == BG_BY_WORST_TENTH ? "the worst tenth"
                                                                      : "expected cost",
                               phrase, own);
    if (best->passes.value >=
        bg_base(study->scenario, &study->scenario->gate.fields, BG_F_CONFIDENCE))
        return g_strdup_printf("The cheapest fleet that passes the gate is %s%s", phrase, own);
    return g_strdup_printf("No fleet tried passes the gate. The nearest is %s%s", phrase, own);
}

static void say_finding(bg_doc *doc, const bg_study *study, const bg_search *search,
                        const char *finding) {
    const bg_choice_tried *best = &search->tried[search->best], *again = &search->confirmed;
    double confidence = bg_base(study->scenario, &study->scenario->gate.fields, BG_F_CONFIDENCE);
    g_autoptr(GString) text = g_string_new(finding);
    bool uncertain = bg_study_is_uncertain(study);
    g_string_append_printf(text, ". %s %s",
                           uncertain ? "Checked again on fresh draws, its expected cost is"
                                     : "It costs",
                           bg_estimated(study, again->cost, BG_MONEY).s);
    if (search->best != 0 && search->gain.low <= 0 && search->gain.high >= 0)
        g_string_append(text, ", which cannot be told from the proposal's");
    else if (search->best != 0)
        g_string_append_printf(text, ", %s %s than the proposal's",
                               bg_money_size(study, search->gain).s,
                               search->gain.value > 0 ? "less" : "more");
    if (bg_choice_nodes(best) > 0 && uncertain)
        g_string_append_printf(text, ", and it passes the gate in %s of plans%s",
                               bg_odds(again->passes).s,
                               best->passes.value >= confidence && again->passes.value < confidence
                                   ? ", so its pass is not confirmed"
                                   : "");
    g_string_append_c(text, '.');
    const bg_choice_tried *rental = &search->tried[search->best_rental];
    if (search->best_rental < search->count &&
        measure_of(search, rental) < measure_of(search, best) - 0.5)
        g_string_append_printf(text, " By the same measure, %s is better still.",
                               choice_phrase(study, search, rental));
    g_string_append_printf(
        text,
        " The search tried %s choices on common draws%s. A later order pays today's node price.",
        bg_count((double)search->count).s,
        search->exhaustive ? ", every fleet in every month" : ", moving one decision at a time");
    bg_doc_say(doc, "%s", text->str);
}

static bool differs_in_size_alone(const bg_search *search, const bg_choice_tried *choice,
                                  const bg_choice_tried *from) {
    size_t differences = 0;
    for (size_t i = 0; i < search->class_count; i++)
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
        bool later = !choice->rental && choice->order_month > written->order_month &&
                     bg_choice_nodes(choice) == bg_choice_nodes(written);
        double gap = fabs(bg_choice_nodes(choice) - nodes) + abs(choice->order_month - order_month);
        if ((order_month == written->order_month ? differs_in_size_alone(search, choice, written)
                                                 : later) &&
            gap < least) {
            least = gap;
            best = i;
        }
    }
    return best;
}

static void show_choices(bg_doc *doc, const bg_study *study, const bg_search *search) {
    const bg_choice_tried *written = search->tried;
    double nodes = bg_choice_nodes(written);
    int order = written->order_month;
    size_t surest = 0, safest = 0;
    g_autofree bool *listed = g_new0(bool, search->count);
    for (size_t i = 0; i < search->count; i++) {
        const bg_choice_tried *choice = &search->tried[i];
        listed[i] = choice->rental || bg_choice_nodes(choice) == 0;
        surest =
            !listed[i] && choice->passes.value > search->tried[surest].passes.value ? i : surest;
        safest = !listed[i] && choice->worst_tenth.value < search->tried[safest].worst_tenth.value
                     ? i
                     : safest;
    }
    const size_t picks[] = {0,
                            search->best,
                            surest,
                            safest,
                            neighbour(search, nodes / 2, order),
                            neighbour(search, nodes * 0.75, order),
                            neighbour(search, nodes * 1.25, order),
                            neighbour(search, nodes, order + 6),
                            neighbour(search, nodes, order + 12)};
    for (size_t i = 0; i < G_N_ELEMENTS(picks); i++)
        listed[picks[i]] = true;
    bg_grid *table =
        bg_grid_with("Choice|Note|>Expected cost|>Cost in the worst tenth|>Passes the gate");
    for (;;) {
        size_t next = search->count;
        for (size_t i = 0; i < search->count; i++)
            if (listed[i] && (next == search->count ||
                              search->tried[i].cost.value < search->tried[next].cost.value))
                next = i;
        if (next == search->count)
            break;
        const bg_choice_tried *choice = &search->tried[next];
        listed[next] = false;
        bg_grid_text(table, bg_capitalized(study, choice_phrase(study, search, choice)));
        bg_grid_text(table, next == search->best ? (next ? "best" : "proposed, best")
                            : next == 0          ? "proposed"
                            : next == surest     ? "likeliest to pass"
                            : next == safest     ? "safest fleet"
                                                 : "");
        bg_cell_estimate(table, study, choice->cost, BG_MONEY);
        bg_cell_estimate(table, study,
                         bg_study_is_uncertain(study) ? choice->worst_tenth : bg_certain(NAN),
                         BG_MONEY);
        bg_grid_text(table, bg_choice_nodes(choice) > 0 ? bg_odds(choice->passes).s : NULL);
    }
    bg_doc_table(doc, table);
}

static int by_cost(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void add_named_point(bg_chart *chart, const bg_choice_tried *choice, const char *name) {
    bg_chart_push_number(chart, "named_x", choice->cost.value);
    bg_chart_push_number(chart, "named_y", choice->worst_tenth.value);
    bg_chart_key(chart, "%s", name);
}

static bg_chart *frontier_chart(const bg_study *study, const bg_search *search, const char *title) {
    enum { MOST_NAMED_RENTALS = 7 };
    bg_chart *chart =
        bg_chart_create("frontier", "frontier", title,
                        "Each dot is a fleet size and an order month. Lower left is better");
    bg_axis across = {BG_EMPTY_RANGE, .label = "Expected cost", .unit = BG_MONEY,
                      .currency = study->scenario->currency},
            up = across;
    up.label = "Average cost in the worst tenth of plans";
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, 2 * sizeof(double));
    g_autoptr(GArray) frontier = g_array_new(FALSE, FALSE, 2 * sizeof(double));
    bg_chart_key(chart, "Fleets tried");
    bg_chart_key(chart, "Frontier: nothing is cheaper and safer");
    size_t rentals = 0;
    for (size_t i = 0; i < search->count; i++) {
        const bg_choice_tried *choice = &search->tried[i];
        const double point[2] = {choice->cost.value, choice->worst_tenth.value};
        g_array_append_vals(all, point, 1);
        if (choice->on_frontier)
            g_array_append_vals(frontier, point, 1);
        bool empty = !choice->rental && bg_choice_nodes(choice) == 0;
        if (i == 0 || i == search->best || empty)
            add_named_point(chart, choice,
                            empty               ? "No nodes"
                            : i > 0             ? "Best"
                            : i == search->best ? "Proposed, and best"
                                                : "Proposed");
        else if (choice->rental && rentals++ < MOST_NAMED_RENTALS)
            add_named_point(chart, choice,
                            bg_capitalized(study, choice_phrase(study, search, choice)));
        else if (!choice->rental && !choice->on_frontier)
            continue;
        bg_axis_include(&across, point[0]);
        bg_axis_include(&up, point[1]);
    }
    g_array_sort(frontier, by_cost);
    bg_axis_pad(&across, 0.15);
    bg_axis_pad(&up, 0.15);
    chart->plot_height = 260;
    bg_chart_axis(chart, 'x', across);
    bg_chart_axis(chart, 'y', up);
    bg_chart_data(chart, "every choice: expected cost, worst tenth", (void *)all->data, all->len,
                  2);
    bg_chart_data(chart, "the frontier", (void *)frontier->data, frontier->len, 2);
    return chart;
}

void bg_show_search(bg_doc *doc, const bg_study *study, const bg_search *search) {
    g_autofree char *finding = finding_of(study, search);
    say_finding(doc, study, search, finding);
    show_choices(doc, study, search);
    if (bg_study_is_uncertain(study))
        bg_doc_chart(doc, frontier_chart(study, search, finding));
}
