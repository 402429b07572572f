// How far each input must move, alone, to flip the decision.
#include "base/text.h"
#include "report/sections/ranking.h"
#include "report/sections/sections.h"

#include <math.h>

bg_word bg_move_text(const bg_parameter *parameter, double to) {
    // A rate that can be of either sign is often near 0, and a share of it would say nothing.
    if (bg_unit_is_percent(parameter->unit) && parameter->min < 0)
        return bg_fixed(100 * (to - parameter->base), 1,
                        to > parameter->base ? "+# points" : "# points", "");
    double share = bg_distance_share(parameter, to);
    bg_word text = bg_fixed(share, fabs(share) < 0.1 ? 1 : 0, share > 0 ? "+#%" : "#%", "");
    return isfinite(100 * share) ? text : (bg_word){"from 0"};
}

static void add_flip(bg_grid *table, const bg_study *study, const bg_parameter *parameter,
                     double at) {
    if (isnan(at))
        bg_grid_text(table, "never");
    else
        bg_grid_printf(table, "%s (%s)",
                       bg_estimated(study, bg_certain(at), bg_bare_unit(parameter->unit)).s,
                       bg_move_text(parameter, at).s);
}

static bool is_very_sensitive(const bg_ranked *row) {
    return -row->weight < BG_VERY_SENSITIVE;
}

// The inputs that can flip anything, nearest first.
static size_t rank_distances(const bg_findings *findings, bg_ranked *rows) {
    static const double LONGEST_BAR = 2;
    size_t count = 0;
    for (size_t i = 0; i < findings->distance_count; i++) {
        const bg_distance *distance = &findings->distances[i];
        const double at[2] = {distance->flips.all_lines.nearest, distance->flips.even.nearest};
        if (isnan(at[0]) && isnan(at[1]))
            continue;
        bg_ranked *row = &rows[count++];
        *row = (bg_ranked){distance->parameter.label, -INFINITY, .index = i};
        for (size_t k = 0; k < 2; k++) {
            double share = fabs(bg_distance_share(&distance->parameter, at[k]));
            row->weight = fmax(row->weight, -share);
            row->bars[k] = (bg_bar){!isnan(share), fmin(share, LONGEST_BAR), NAN, NAN,
                                    bg_move_text(&distance->parameter, at[k])};
        }
    }
    bg_rank(rows, count);
    return count;
}

static void show_table(bg_doc *doc, const bg_study *study, const bg_findings *findings,
                       const bg_ranked *rows, size_t count) {
    bg_grid *table = bg_grid_with(
        "Input|>Base value|>The gate flips at|>The saving is 0 at|>Chance of that|Note");
    for (const bg_ranked *row = rows; row < rows + count; row++) {
        const bg_distance *distance = &findings->distances[row->index];
        bg_grid_text(table, bg_capitalized(study, row->label));
        bg_grid_text(table,
                     bg_in_unit(study, distance->parameter.base, distance->parameter.unit).s);
        add_flip(table, study, &distance->parameter, distance->flips.all_lines.nearest);
        add_flip(table, study, &distance->parameter, distance->flips.even.nearest);
        bg_grid_text(table, bg_odds(bg_certain(distance->chance)).s);
        bg_grid_text(table, is_very_sensitive(row)    ? "very sensitive"
                            : is_very_sensitive(rows) ? ""
                                                      : NULL);
    }
    bg_doc_table(doc, table);
}

static const char *likeliest_flip(const bg_study *study, const bg_findings *findings) {
    const bg_distance *likeliest = findings->distances;
    for (size_t i = 1; i < findings->distance_count; i++)
        likeliest =
            findings->distances[i].chance > likeliest->chance ? &findings->distances[i] : likeliest;
    if (likeliest->chance < 0.01)
        return "None has even a 1% chance of moving far enough";
    return bg_pool_printf(
        study->pool, "The likeliest to move far enough is %s, with a chance of %s",
        bg_the(study, likeliest->parameter.label), bg_odds(bg_certain(likeliest->chance)).s);
}

static bool base_plan_passes(const bg_study *study) {
    bool passes = true;
    for (size_t rival = 0; rival < study->scenario->gate.rival_count; rival++)
        passes &= bg_study_base(study, study->costing->outputs.against[rival].all_hold) > 0;
    return passes;
}

void bg_show_distances(bg_doc *doc, const bg_study *study, const bg_findings *findings,
                       bool in_full) {
    static const char opening[] = "One input at a time.";
    g_autofree bg_ranked *rows = g_new0(bg_ranked, findings->distance_count);
    size_t count = rank_distances(findings, rows), sensitive = 0;
    if (count == 0) {
        if (findings->distance_count > 0)
            bg_doc_lead(doc, opening, "No input tried can flip the base plan on its own.");
        return;
    }
    while (sensitive < count && is_very_sensitive(&rows[sensitive]))
        sensitive++;
    g_autofree char *finding =
        sensitive ? g_strdup_printf("%s can flip the base plan with a move of under 10%%",
                                    sensitive == 1 ? "One input"
                                                   : bg_counted((double)sensitive, "input").s)
                  : g_strdup("No input flips the base plan with a move of under 10%");
    const double saving = bg_study_base(study, study->costing->outputs.saving);
    size_t shown = in_full ? count : MIN(count, (size_t)BG_MOST_CHARTED_ROWS);
    bg_doc_lead(
        doc, opening,
        "The base plan %s the gate's numeric lines%s and %s; a flip %s either. %s. %s.%s",
        base_plan_passes(study) ? "passes" : "fails",
        isnan(bg_study_base(study, study->costing->outputs.ratio)) ? " (its ratio is undefined)"
                                                                   : "",
        bg_is_tie(saving) ? "ties with the baseline"
        : saving < 0      ? "loses money"
                          : "saves money",
        bg_is_tie(saving) ? "changes" : "reverses", finding, likeliest_flip(study, findings),
        shown < count                      ? bg_top_rows_note(study, shown, count)
        : count < findings->distance_count ? " Inputs tried but not listed cannot flip it alone."
                                           : "");
    show_table(doc, study, findings, rows, shown);
    while (count > 0 && isinf(rows[count - 1].weight))
        count--;
    bg_ranking about = {"distance-to-flip",
                        finding,
                        "How far each input must move, alone. Bars stop at 200%",
                        "Size of the move, as a share of the base value",
                        BG_PERCENT,
                        .keys = {"To flip the gate", "To flip the saving"}};
    bg_doc_extra_chart(doc, bg_ranking_chart(study, about, rows, count));
}
