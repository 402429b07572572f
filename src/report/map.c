// The odds over two levers.
#include "report/sections.h"

#include <math.h>

// Between the four cells around a point of the map.
static double odds_at(const bg_map *map, double x, double y) {
    double last = (double)map->side - 1;
    double column =
        CLAMP((x - map->values[0][0]) / (map->values[0][map->side - 1] - map->values[0][0]) * last,
              0, last - 1e-9);
    double row =
        CLAMP((y - map->values[1][0]) / (map->values[1][map->side - 1] - map->values[1][0]) * last,
              0, last - 1e-9);
    const bg_estimate *corner = map->passes + (size_t)row * map->side + (size_t)column;
    double across = column - floor(column), up = row - floor(row);
    return (1 - up) * ((1 - across) * corner[0].value + across * corner[1].value) +
           up * ((1 - across) * corner[map->side].value + across * corner[map->side + 1].value);
}

static bg_chart *map_chart(const bg_study *study, const bg_map *map, const char *title) {
    double confidence = bg_base(study->scenario, &study->scenario->gate.fields, BG_F_CONFIDENCE);
    bg_chart *chart =
        bg_chart_create("map", "map", title,
                        "The chance of passing the gate if both were known. Darker is likelier");
    chart->plot_height = 310;
    for (size_t i = 0; i < 2; i++) {
        const bg_lever *lever = &map->levers[i];
        bg_chart_axis(chart, i ? 'y' : 'x',
                      (bg_axis){map->values[i][0], map->values[i][map->side - 1],
                                bg_axis_label(study, lever->label, lever->unit),
                                .unit = lever->unit, .currency = study->scenario->currency});
        bg_chart_number(chart, i ? "base_y" : "base_x", lever->base);
        bg_chart_number(chart, i ? "likely_bottom" : "likely_left", lever->likely[0]);
        bg_chart_number(chart, i ? "likely_top" : "likely_right", lever->likely[1]);
    }
    g_autofree double *cells = g_new(double, 3 * map->side * map->side);
    for (size_t cell = 0; cell < map->side * map->side; cell++) {
        cells[3 * cell] = map->values[0][cell % map->side];
        cells[3 * cell + 1] = map->values[1][cell / map->side];
        cells[3 * cell + 2] = map->passes[cell].value;
    }
    bg_chart_number(chart, "side", (double)map->side);
    bg_chart_grid(chart, "x, y, chance", cells, map->side, 3);
    const double levels[] = {confidence, confidence > 0.55 ? 0.5 : confidence / 2,
                             confidence > 0.55 ? 0.2 : (1 + confidence) / 2};
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++) {
        bg_chart_push_number(chart, "contour_at", levels[i]);
        bg_chart_key(chart, "Passes in %s of plans%s", bg_percent(levels[i]).s,
                     i == 0 ? " (required)" : "");
    }
    bg_chart_key(chart, "Your base values, with P10 to P90");
    return chart;
}

void bg_show_map(bg_doc *doc, const bg_study *study, const bg_map *map, bool with_table) {
    enum { TABLE_STEP = 3 };
    const bg_lever *x = &map->levers[0], *y = &map->levers[1];
    bool passes_anywhere = false;
    for (size_t cell = 0; cell < map->side * map->side; cell++)
        passes_anywhere |= map->passes[cell].value > 0;
    bg_word odds = bg_odds(bg_certain(odds_at(map, x->base, y->base)));
    g_autofree char *title =
        bg_study_is_uncertain(study)
            ? g_strdup_printf(
                  "With both held at your base values, the gate passes in %s%s of plans",
                  g_ascii_isdigit(*odds.s) ? "about " : "", odds.s)
            : g_strdup(passes_anywhere ? "The gate passes in the dark region"
                                       : "The gate passes nowhere on the map");
    bg_doc_lead(doc, "Both together.",
                "The map shows the chance of passing the gate for each pair of %s and %s. %s.",
                bg_in_sentence(study, x->label), bg_in_sentence(study, y->label), title);
    bg_grid *table = bg_grid_create();
    bg_grid_column(table,
                   bg_pool_printf(study->pool, "%s (down), %s (across)",
                                  bg_capitalized(study, y->label), bg_in_sentence(study, x->label)),
                   false);
    for (size_t column = 0; column < map->side; column += TABLE_STEP)
        bg_grid_column(table, bg_in_unit(study, map->values[0][column], bg_bare_unit(x->unit)).s,
                       true);
    for (size_t step = 0; with_table && step < map->side; step += TABLE_STEP) {
        size_t row = map->side - 1 - step;
        bg_grid_text(table, bg_in_unit(study, map->values[1][row], y->unit).s);
        for (size_t column = 0; column < map->side; column += TABLE_STEP)
            bg_grid_text(table, bg_odds(map->passes[row * map->side + column]).s);
    }
    bg_doc_table(doc, table);
    bg_doc_chart(doc, map_chart(study, map, title));
}
