// The Sobol indices, and the strongest pairs.
#include "base/text.h"
#include "report/sections/shares.h"

static const char *group_label(const bg_study *study, const bg_group *group) {
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    for (size_t i = 0; i < group->driver_count; i++)
        g_ptr_array_add(labels,
                        (char *)bg_in_sentence(
                            study, bg_driver_at(&study->scenario->space, group->drivers[i]).label));
    return bg_pool_adopt(study->pool, bg_join_words(labels, "and"));
}

static void show_pairs(bg_doc *doc, const bg_study *study, const bg_sobol_indices *sobol,
                       size_t most) {
    bg_grid *table = bg_grid_with("Strongest pairs|With|>Together, beyond each alone");
    for (size_t i = 0; i < sobol->pair_count && bg_grid_rows(table) < most; i++) {
        const bg_sobol_pair *pair = &sobol->pairs[i];
        if (pair->is_noise || pair->second.value < 0.0005)
            continue;
        bg_grid_text(table,
                     bg_capitalized(study, group_label(study, &sobol->groups[pair->a].group)));
        bg_grid_text(table,
                     bg_capitalized(study, group_label(study, &sobol->groups[pair->b].group)));
        bg_cell_share(table, pair->second, false);
    }
    bg_doc_table(doc, table);
}

void bg_show_sobol(bg_doc *doc, const bg_study *study, const bg_sobol_indices *sobol,
                   const char *outcome, bool in_full) {
    enum { BRIEF_ROWS = 6, BRIEF_PAIRS = 3, FULL_PAIRS = 8 };
    g_autofree bg_ranked *rows = g_new0(bg_ranked, sobol->count);
    for (size_t i = 0; i < sobol->count; i++) {
        const bg_sobol_index *index = &sobol->groups[i];
        rows[i] = (bg_ranked){group_label(study, &index->group),
                              index->total.value,
                              i,
                              {bg_share_bar(index->first, index->first_is_noise),
                               bg_share_bar(index->total, index->total_is_noise)}};
    }
    bg_rank(rows, sobol->count);
    const bg_sobol_index *top = &sobol->groups[rows[0].index];
    if (top->total_is_noise)
        return;
    size_t measured = sobol->count;
    while (sobol->groups[rows[measured - 1].index].total_is_noise)
        measured--;
    size_t shown = in_full ? sobol->count : MIN(measured, (size_t)BRIEF_ROWS);
    g_autofree char *finding =
        g_strdup_printf("Knowing the %s would remove %s of the variance of the %s", rows[0].label,
                        bg_odds(bg_certain(CLAMP(top->first.value, 0, 1))).s, outcome);
    bg_doc_say(
        doc,
        "%s. That is the first-order Sobol index; the total index adds effects that arise "
        "only together with other inputs.%s%s%s",
        finding,
        study->scenario->space.cluster_count ? " Correlated inputs count as one group." : "",
        sobol->screening_plans > 0
            ? bg_pool_printf(study->pool,
                             " All but the strongest rest only on the %s that screened them.",
                             bg_counted((double)sobol->screening_plans, "plan").s)
            : "",
        bg_top_rows_note(study, shown, sobol->count));
    bg_grid *table = bg_grid_with("Input or group|>Alone (first order)|>With others (total)");
    for (size_t i = 0; i < shown; i++) {
        const bg_sobol_index *index = &sobol->groups[rows[i].index];
        bg_grid_text(table, bg_capitalized(study, rows[i].label));
        bg_cell_share(table, index->first, index->first_is_noise);
        bg_cell_share(table, index->total, index->total_is_noise);
    }
    bg_doc_table(doc, table);
    show_pairs(doc, study, sobol, in_full ? FULL_PAIRS : BRIEF_PAIRS);
    bg_doc_extra_chart(
        doc, bg_ranking_chart(study,
                              (bg_ranking){"sobol-indices",
                                           finding,
                                           "Sobol indices, with 95% intervals",
                                           "Share of the variance",
                                           BG_PERCENT,
                                           0,
                                           {"Alone (first order)", "With others (total)"}},
                              rows, sobol->count));
}
