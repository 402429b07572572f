#include "explore/downloads.h"

#include "explore/html.h"
#include "plot/gnuplot.h"
#include "report/sections/sections.h"
#include "run/publish.h"
#include "scenario/rewrite.h"

bg_request bg_request_to_change(const bg_study *file, const char *const *flags, size_t count,
                                const char *sizes, bg_pool *pool) {
    const bg_scenario *scenario = file->scenario;
    bg_source *sources = bg_pool_new(pool, bg_source, scenario->source_count + 1);
    size_t kept = 0;
    for (size_t i = 0; i < scenario->source_count; i++)
        if (i == 0 || !g_str_equal(scenario->sources[i].name, BG_CHOSEN_SOURCE))
            sources[kept++] = scenario->sources[i];
    if (sizes)
        sources[kept++] = (bg_source){BG_CHOSEN_SOURCE, sizes};
    return (bg_request){.file = sources[0].name,
                        .changes = flags,
                        .change_count = count,
                        .threads = file->threads,
                        .sources = sources,
                        .source_count = kept,
                        .changes_name_no_files = true};
}

bg_snapshot *bg_snapshot_create(const bg_study *file, const bg_scenario *changed) {
    bg_snapshot *snapshot = g_atomic_rc_box_new0(bg_snapshot);
    bg_pool *pool = snapshot->pool = bg_pool_create();
    const char **flags = bg_pool_new(pool, const char *, changed->change_count);
    for (size_t i = 0; i < changed->change_count; i++)
        flags[i] = bg_pool_adopt(pool, g_strdup(changed->changes[i]));
    snapshot->request = bg_request_to_change(file, flags, changed->change_count, NULL, pool);
    snapshot->recipe = file->recipe;
    bg_source *sources = (bg_source *)snapshot->request.sources;
    for (size_t i = 0; i < snapshot->request.source_count; i++)
        sources[i] = (bg_source){bg_pool_adopt(pool, g_strdup(sources[i].name)),
                                 bg_pool_adopt(pool, g_strdup(sources[i].text))};
    snapshot->request.file = sources[0].name;
    return snapshot;
}

bg_snapshot *bg_snapshot_ref(bg_snapshot *snapshot) {
    return snapshot ? g_atomic_rc_box_acquire(snapshot) : NULL;
}

static void snapshot_clear(void *snapshot) {
    bg_pool_free(((bg_snapshot *)snapshot)->pool);
}

void bg_snapshot_unref(bg_snapshot *snapshot) {
    if (snapshot)
        g_atomic_rc_box_release_full(snapshot, snapshot_clear);
}

char *bg_snapshot_flags(const bg_snapshot *snapshot) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < snapshot->request.change_count; i++) {
        g_autofree char *quoted = g_shell_quote(snapshot->request.changes[i]);
        g_string_append_printf(text, "%s--set %s", i ? " " : "", quoted);
    }
    return g_string_free(text, FALSE);
}

char *bg_snapshot_scenario(const bg_snapshot *snapshot, bg_diag *diag) {
    const bg_request *request = &snapshot->request;
    const bg_scenario unread = {.source_count = request->source_count,
                                .change_count = request->change_count,
                                .sources = (bg_source *)request->sources,
                                .changes = (const char **)request->changes};
    return bg_scenario_rewrite(&unread, NULL, 0, request->file, diag);
}

char *bg_snapshot_appendix(const bg_snapshot *snapshot, bg_diag *diag) {
    g_autoptr(bg_study) study = bg_study_open(&snapshot->request, diag);
    g_auto(bg_findings) findings = {0};
    if (!study)
        return NULL;
    study->recipe = snapshot->recipe;
    study->threads = snapshot->request.threads;
    if (bg_study_prepare(study, diag) != BG_OK || bg_study_simulate(study, diag) != BG_OK ||
        bg_study_find(study, &BG_EVERY_QUESTION, &findings, diag) != BG_OK)
        return NULL;
    g_autoptr(bg_doc) doc = bg_doc_create(BG_AS_MARKDOWN, bg_gnuplot_is_installed());
    bg_write_appendix(doc, study, &findings);
    return bg_html_with_charts(doc, study->scenario->name, diag);
}
