// Cost against risk, for every choice tried.
#include "report/sections/sections.h"

// The script's point styles. Rental options take those from FIRST_RENTAL on.
enum { PROPOSED = 1, BEST, NO_NODES, FIRST_RENTAL, STYLES = 10 };

static int by_cost(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void add_named_point(bg_chart *chart, const bg_choice_tried *choice, size_t style,
                            const char *name) {
    bg_chart_push_number(chart, "named_style", (double)style);
    bg_chart_push_number(chart, "named_x", choice->cost.value);
    bg_chart_push_number(chart, "named_y", choice->worst_tenth.value);
    bg_chart_key(chart, "%s", name);
}

bg_chart *bg_frontier_chart(const bg_study *study, const bg_optimization *search,
                            const char *title) {
    bg_chart *chart = bg_chart_create("frontier", "frontier", title,
                                      "Each dot is one choice of what to sign. Lower left is "
                                      "better; dots far off the frontier are left out");
    bg_axis across = {BG_EMPTY_RANGE, .label = "Expected cost", .unit = BG_MONEY,
                      .currency = study->scenario->currency},
            up = across;
    up.label = "Average cost in the worst tenth of plans";
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, 2 * sizeof(double));
    g_autoptr(GArray) frontier = g_array_new(FALSE, FALSE, 2 * sizeof(double));
    bg_chart_key(chart, "Choices tried");
    bg_chart_key(chart, "Frontier: nothing is cheaper and safer");
    size_t rentals = 0;
    for (size_t i = 0; i < search->count; i++) {
        const bg_choice_tried *choice = &search->tried[i];
        const double point[2] = {choice->cost.value, choice->worst_tenth.value};
        g_array_append_vals(all, point, 1);
        if (choice->on_frontier)
            g_array_append_vals(frontier, point, 1);
        bool empty = i == search->without_nodes;
        if (i == 0)
            add_named_point(chart, choice, PROPOSED,
                            i == search->best ? "Proposed, and best" : "Proposed");
        else if (empty)
            add_named_point(chart, choice, NO_NODES, "No nodes");
        else if (i == search->best)
            add_named_point(chart, choice, BEST, "Best");
        else if (choice->rental && FIRST_RENTAL + rentals <= STYLES)
            add_named_point(chart, choice, FIRST_RENTAL + rentals++,
                            bg_capitalized(study, bg_choice_name(study, choice)));
        else if (!choice->rental && !choice->on_frontier)
            continue;
        bg_axis_include(&across, point[0]);
        bg_axis_include(&up, point[1]);
    }
    g_array_sort(frontier, by_cost);
    bg_axis_pad(&across, 0.15);
    bg_axis_pad(&up, 0.15);
    chart->plot_height = 230;
    bg_chart_axis(chart, 'x', across);
    bg_chart_axis(chart, 'y', up);
    bg_chart_data(chart, "every choice: expected cost, worst tenth", (void *)all->data, all->len,
                  2);
    bg_chart_data(chart, "the frontier", (void *)frontier->data, frontier->len, 2);
    return chart;
}
