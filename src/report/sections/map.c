// The odds over two parameters.
#include "report/sections/map_frame.h"
#include "study/tie.h"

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

typedef struct {
    double low, high;
} range;

static range odds_range(const bg_map *map) {
    range seen = {1, 0};
    for (size_t cell = 0; cell < map->side * map->side; cell++)
        seen = (range){fmin(seen.low, map->passes[cell].value),
                       fmax(seen.high, map->passes[cell].value)};
    return seen;
}

static char *map_finding(const bg_study *study, const bg_map *map) {
    range seen = odds_range(map);
    if (seen.high == 0 || seen.low == 1)
        return g_strdup_printf("The gate passes %s on the map",
                               seen.high == 0 ? "nowhere" : "everywhere");
    if (!bg_study_is_uncertain(study))
        return g_strdup("The gate passes on only part of the map");
    double odds = odds_at(map, map->parameters[0].base, map->parameters[1].base);
    return g_strdup_printf("With both held at your base values, the gate passes in %s%s of plans",
                           odds >= 0.01 && odds <= 0.99 ? "about " : "",
                           bg_odds(bg_certain(CLAMP(odds, 0.001, 0.999))).s);
}

static bg_chart *map_chart(const bg_study *study, const bg_map *map, const char *title) {
    double confidence = bg_confidence(study);
    bg_chart *chart = bg_chart_create(
        "map", "map", title,
        bg_study_is_uncertain(study)
            ? "The chance of passing the gate if both were known. Darker is likelier"
            : "The gate passes where the map is dark");
    const double levels[] = {confidence, confidence > 0.55 ? 0.5 : confidence / 2,
                             confidence > 0.55 ? 0.2 : (1 + confidence) / 2};
    bool uncertain = bg_study_is_uncertain(study);
    range seen = odds_range(map);
    for (size_t i = 0; i < (uncertain ? G_N_ELEMENTS(levels) : 1); i++) {
        if (levels[i] <= seen.low || levels[i] > seen.high)
            continue;
        bg_chart_push_number(chart, "contour_at", uncertain ? levels[i] : 0.5);
        bg_chart_push_number(chart, "contour_style", (double)i + 1);
        if (uncertain)
            bg_chart_key(chart, "Passes in %s of plans%s", bg_percent(levels[i]).s,
                         i == 0 ? " (required)" : "");
        else
            bg_chart_key(chart, "Where the gate flips");
    }
    g_autofree double *chances = g_new(double, map->side * map->side);
    for (size_t cell = 0; cell < map->side * map->side; cell++)
        chances[cell] = map->passes[cell].value;
    bg_map_fill_chart(chart, study, map, "x, y, chance", chances);
    return chart;
}

static const char *odds_in_cell(const bg_study *study, const bg_map *map, size_t cell) {
    return bg_pool_printf(study->pool, "%s", bg_odds_or_answer(study, map->passes[cell]).s);
}

void bg_show_map(bg_doc *doc, const bg_study *study, const bg_map *map, bool with_table) {
    // A candidate that is the baseline over again leaves a blank, which the sentence covers.
    const bool is_blank = bg_always_ties(study) && odds_range(map).high == 0;
    const bg_parameter *x = &map->parameters[0], *y = &map->parameters[1];
    g_autofree char *title = map_finding(study, map);
    double reach = 0;
    for (size_t cell = 0; with_table && cell < map->side * map->side; cell++)
        reach = fmax(reach, bg_reach(map->passes[cell]));
    if (is_blank)
        bg_doc_lead(doc, "Both together.", "The gate passes at no pairing tried of %s and %s.",
                    bg_the(study, x->label), bg_the(study, y->label));
    else
        bg_doc_lead(doc, "Both together.", "The map shows %s for each pairing of %s and %s. %s.%s",
                    bg_study_is_uncertain(study) ? "the chance of passing the gate"
                                                 : "whether the gate passes",
                    bg_the(study, x->label), bg_the(study, y->label), title,
                    bg_odds_note(study, map->plans, reach));
    if (with_table && !is_blank)
        bg_doc_table(doc, bg_map_table(study, map, odds_in_cell));
    (is_blank ? bg_doc_extra_chart : bg_doc_chart)(doc, map_chart(study, map, title));
    bg_show_winners(doc, study, map, with_table);
}
