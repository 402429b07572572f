// Each input's share of the uncertainty.
#include "report/sections/shares.h"

#include "report/sections/sections.h"

#include <math.h>

static int share_decimals(bg_estimate share) {
    return share.se > 0.005 ? 0 : 1;
}

static bg_word share_text(bg_estimate share, bool is_noise) {
    return is_noise ? (bg_word){"noise"}
           : fabs(share.value) < 0.0005
               ? (bg_word){"< 0.1%"}
               : bg_fixed(share.value, share_decimals(share), BG_PERCENT, "");
}

// Noise can stray below 0, where no share is.
bg_bar bg_share_bar(bg_estimate share, bool is_noise) {
    bg_estimate shown = {fmax(share.value, 0), share.se, fmax(share.low, 0), fmax(share.high, 0)};
    return bg_bar_of_estimate(shown, share_text(share, is_noise));
}

static bg_word with_margin(bg_word value, bg_estimate estimate, int decimals, const char *unit) {
    double step = pow(10, -decimals) / (bg_unit_is_percent(unit) ? 100 : 1);
    double margin = fmax(ceil((estimate.high - estimate.value) / step), 1) * step;
    bg_word text;
    g_snprintf(text.s, sizeof text.s, "%.40s ± %.40s", value.s,
               bg_fixed(margin, decimals, unit, "").s);
    return text;
}

void bg_cell_share(bg_grid *table, bg_estimate share, bool is_noise) {
    bg_word text = share_text(share, is_noise);
    bg_grid_text(table, (is_noise || fabs(share.value) < 0.0005
                             ? text
                             : with_margin(text, share, share_decimals(share), BG_PERCENT))
                            .s);
}

static bool say_why_not(bg_doc *doc, bg_finding finding, bg_census census, const char *outcome) {
    if (finding == BG_CONSTANT)
        bg_doc_say(doc, "The %s is the same in every plan, up to rounding, so nothing drives it.",
                   outcome);
    else if (finding == BG_NOT_FINITE)
        bg_doc_say(doc, "The %s has no value in %s of plans, so it has no variance to share out.",
                   outcome,
                   bg_odds(bg_certain((census.infinite + census.undefined) / census.plans)).s);
    else if (finding == BG_TOO_FEW_PLANS)
        bg_doc_say(doc,
                   "There are too few plans to share out the variance. Ask for more with --plans.");
    return finding != BG_FOUND;
}

static void show_shapley(bg_doc *doc, const bg_study *study, const bg_drivers *found,
                         const char *outcome, const char *cap_note, bool in_full) {
    size_t count = found->shapley.count;
    g_autofree bg_ranked *rows = g_new0(bg_ranked, count);
    for (size_t i = 0; i < count; i++) {
        const bg_shapley_effect *effect = &found->shapley.drivers[i];
        rows[i] = (bg_ranked){bg_driver_at(&study->scenario->space, i).label,
                              effect->is_noise ? 0 : effect->share.value,
                              i,
                              {bg_share_bar(effect->share, effect->is_noise)}};
    }
    bg_rank(rows, count);
    if (found->shapley.drivers[rows[0].index].is_noise) {
        say_why_not(doc, BG_TOO_FEW_PLANS, found->shapley.census, outcome);
        return;
    }
    g_autofree char *finding = g_strdup_printf(
        "Of the uncertainty in the %s, %s comes from %s", outcome,
        bg_odds(bg_certain(CLAMP(rows[0].weight, 0, 1))).s, bg_the(study, rows[0].label));
    size_t measured = count;
    while (rows[measured - 1].weight == 0)
        measured--;
    size_t shown = in_full ? count : MIN(measured, (size_t)BG_MOST_CHARTED_ROWS);
    bg_doc_say(
        doc,
        "%s%s. These shares of the variance (Shapley effects) add up to 100%%, and are split "
        "fairly between inputs that move together. "
        "A rank correlation near 1 means that the %s rises steadily with the input, and "
        "near -1 that it falls.%s%s",
        finding, cap_note, outcome,
        found->shapley.pooled_count > 0
            ? bg_pool_printf(study->pool,
                             " The %s that screening found weakest were measured as one, whose "
                             "share is divided among them.",
                             bg_counted((double)found->shapley.pooled_count, "input").s)
            : "",
        shown < measured   ? bg_top_rows_note(study, shown, count)
        : shown < count    ? " Inputs not listed have no measurable share."
        : measured < count ? " What cannot be told from 0 is marked as noise."
                           : "");
    bg_grid *table = bg_grid_with("Input|>Share of the uncertainty|>Rank correlation");
    for (size_t i = 0; i < shown; i++) {
        const bg_shapley_effect *effect = &found->shapley.drivers[rows[i].index];
        const bg_rank_correlation *rank = &found->ranks.drivers[rows[i].index];
        bg_grid_text(table, bg_capitalized(study, rows[i].label));
        bg_cell_share(table, effect->share, effect->is_noise);
        int decimals = rank->rho.se > 0.005 ? 2 : 3;
        bg_grid_text(table, rank->is_noise
                                ? "noise"
                                : with_margin(bg_fixed(rank->rho.value, decimals, BG_PLAIN, ""),
                                              rank->rho, decimals, BG_PLAIN)
                                      .s);
    }
    bg_doc_table(doc, table);
    bg_chart *chart = bg_ranking_chart(study,
                                       (bg_ranking){"shapley",
                                                    finding,
                                                    "Shapley effects, with 95% intervals",
                                                    "Share of the variance",
                                                    BG_PERCENT,
                                                    0,
                                                    {NULL}},
                                       rows, count);
    bg_doc_extra_chart(doc, chart);
}

static void chart_ranks(bg_doc *doc, const bg_study *study, const bg_rank_correlations *ranks,
                        const char *outcome) {
    if (ranks->finding != BG_FOUND)
        return;
    g_autofree bg_ranked *rows = g_new0(bg_ranked, ranks->count);
    for (size_t i = 0; i < ranks->count; i++) {
        const bg_rank_correlation *rank = &ranks->drivers[i];
        rows[i] =
            (bg_ranked){bg_driver_at(&study->scenario->space, i).label,
                        fabs(rank->rho.value),
                        i,
                        {bg_bar_of_estimate(rank->rho, rank->is_noise ? (bg_word){"noise"}
                                                                      : bg_fixed(rank->rho.value, 2,
                                                                                 BG_PLAIN, ""))}};
    }
    bg_rank(rows, ranks->count);
    const bg_rank_correlation *top = &ranks->drivers[rows[0].index];
    bool stands_out =
        ranks->count == 1 || rows[0].weight - rows[1].weight > top->rho.high - top->rho.value;
    g_autofree char *title =
        top->is_noise
            ? g_strdup_printf("The %s follows no input steadily", outcome)
            : g_strdup_printf("The %s follows %s %s", outcome, bg_the(study, rows[0].label),
                              stands_out ? "most closely" : "and others about equally");
    bg_doc_extra_chart(
        doc, bg_ranking_chart(study,
                              (bg_ranking){"rank-correlations",
                                           title,
                                           "Spearman's rank correlations, with 95% intervals",
                                           "Rank correlation",
                                           BG_PLAIN,
                                           0,
                                           {NULL}},
                              rows, ranks->count));
}

void bg_show_shares(bg_doc *doc, const bg_study *study, const bg_findings *findings, bool in_full) {
    const bg_drivers *found = &findings->drivers;
    const char *outcome =
        bg_in_sentence(study, study->costing->outputs.about[findings->output].label);
    chart_ranks(doc, study, &found->ranks, outcome);
    if (say_why_not(doc, found->shapley.finding, found->shapley.census, outcome))
        return;
    show_shapley(doc, study, found, outcome, bg_censoring_note(study, findings->output), in_full);
    if (found->sobol.finding == BG_FOUND)
        bg_show_sobol(doc, study, &found->sobol, outcome, in_full);
}
