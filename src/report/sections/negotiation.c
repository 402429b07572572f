// What would make a failing gate pass.
#include "report/sections/ranking.h"
#include "report/sections/sections.h"

#include <math.h>

static bool is_confident(const bg_study *study, const bg_curve_point *point) {
    return point->passes.value >= bg_confidence(study);
}

// To the three digits shown, and towards the side on which the gate passes.
static double confident_value(const bg_curve *curve) {
    double value = curve->confident.value;
    if (value == 0 || curve->parameter.whole)
        return value;
    double step = pow(10, floor(log10(fabs(value))) - 2);
    return step * (curve->confident_above ? ceil(value / step - 1e-9) : floor(value / step + 1e-9));
}

bool bg_moves_other_rents(const bg_parameter *parameter) {
    return g_str_equal(parameter->name, BG_PRICE_PARAMETER) && parameter->override.count > 1;
}

const char *bg_confident_text(const bg_study *study, const bg_curve *curve) {
    if (isnan(curve->confident.value))
        return NULL;
    bool fails_again = false;
    for (const bg_curve_point *point = curve->points; point < curve->points + curve->count; point++)
        fails_again |= (point->value > curve->confident.value) == curve->confident_above &&
                       !is_confident(study, point);
    return bg_pool_printf(study->pool, "%s or %s%s",
                          bg_in_unit(study, confident_value(curve), curve->parameter.unit).s,
                          fails_again ? "a little " : "", curve->confident_above ? "more" : "less");
}

// No price is likely to move by more than this factor.
static const double MOST_LIKELY_MOVE = 4;

bool bg_is_within_reach(const bg_curve *term) {
    const double base = term->parameter.base, value = term->confident.value;
    if (g_str_equal(term->parameter.name, BG_UTILIZATION_PARAMETER))
        return !isnan(value) && term->confident_above;
    if (g_str_equal(term->parameter.name, BG_PRICE_PARAMETER))
        return value <= base * MOST_LIKELY_MOVE && term->confident_above;
    return value >= base / MOST_LIKELY_MOVE && !term->confident_above;
}

// Why a value is no advice.
static const char *out_of_reach(const bg_curve *term) {
    const bool is_nodes = !g_str_equal(term->parameter.name, BG_PRICE_PARAMETER) &&
                          !g_str_equal(term->parameter.name, BG_UTILIZATION_PARAMETER);
    return isnan(term->confident.value)        ? "no value tried"
           : is_nodes || term->confident_above ? "no likely price"
                                               : "no higher value";
}

void bg_show_negotiation(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    if (!(findings->parts & BG_FIND_NEGOTIATION) || findings->term_count == 0)
        return;
    bg_grid *table = bg_grid_with("If this were fixed, and all else left as it is|>Base value|>The "
                                  "gate passes at|>95% margin|>A change of");
    bg_ranked rows[G_N_ELEMENTS(findings->terms)];
    size_t count = 0;
    for (const bg_curve *term = findings->terms; term < findings->terms + findings->term_count;
         term++) {
        const bg_parameter *parameter = &term->parameter;
        const char *where = bg_is_within_reach(term) ? bg_confident_text(study, term) : NULL;
        bg_grid_printf(table, "%s%s", bg_capitalized(study, parameter->label),
                       bg_moves_other_rents(parameter) ? ", and other rents in proportion" : "");
        bg_grid_text(table, bg_in_unit(study, parameter->base, parameter->unit).s);
        bg_grid_text(table, where ? where : out_of_reach(term));
        bg_grid_text(table, where && bg_study_is_uncertain(study)
                                ? bg_margin(study, term->confident, parameter->unit).s
                                : NULL);
        bg_grid_text(table, where ? bg_move_text(parameter, confident_value(term)).s : NULL);
        double share = where ? bg_distance_share(parameter, confident_value(term)) : NAN;
        if (!isnan(share))
            rows[count++] = (bg_ranked){
                parameter->label,
                -fabs(share),
                (size_t)(term - findings->terms),
                {{true, share, NAN, NAN,
                  bg_in_unit(study, confident_value(term), bg_bare_unit(parameter->unit))}}};
    }
    g_autofree char *aim =
        bg_study_is_uncertain(study)
            ? g_strdup_printf("the numeric lines hold in the %s of plans required",
                              bg_percent(bg_confidence(study)).s)
            : g_strdup("the numeric lines hold");
    bg_doc_lead(doc, "What would make it pass.",
                count
                    ? "Any one of the values below would make %s. Take a node price into a "
                      "negotiation, and watch for a rent or a utilization."
                    : "No likely discount on nodes, higher rent or higher utilization, on its own, "
                      "makes %s.",
                aim);
    bg_doc_table(doc, table);
    if (count == 0)
        return;
    bg_rank(rows, count);
    const bg_curve *nearest = &findings->terms[rows[0].index];
    g_autofree char *title = g_strdup_printf(
        "The gate would pass with %s at %s%s", bg_the(study, rows[0].label),
        bg_confident_text(study, nearest),
        bg_moves_other_rents(&nearest->parameter) ? ", and other rents in proportion" : "");
    bg_doc_extra_chart(
        doc, bg_ranking_chart(
                 study,
                 (bg_ranking){"to-pass", title,
                              "Any one of these moves is enough. Each end shows the value to reach",
                              "Change from the base value", BG_PERCENT, .origin = 0},
                 rows, count));
}
