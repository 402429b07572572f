#include "explore/explorer.h"

#include "explore/controls.h"
#include "explore/influence.h"
#include "explore/panes.h"
#include "report/json/parts.h"

#include <string.h>

enum { FIRST_PLANS = BG_CHUNK, SHARPER_BY = 16 };

struct bg_explorer {
    const char *priors;
    unsigned file_edits, asks_to_choose; // those that have been heeded
    bg_study *file;
    GHashTable *influence; // NULL until the file is prepared
    bg_reference *reference;
    char *sizes;      // as BG_CHOSEN_SOURCE has them
    char *chosen_for; // the flags, joined, at which they were all last chosen
    char *spoiler;    // the path of the change since which the scenario has been refused, or NULL
};

static const char *sizes_of(const bg_study *study) {
    const char *sizes =
        bg_source_text(study->scenario->sources, study->scenario->source_count, BG_CHOSEN_SOURCE);
    return sizes ? sizes : "";
}

// Takes over both.
static void hold_sizes(bg_explorer *self, char *sizes, char *chosen_for) {
    g_free(self->sizes);
    g_free(self->chosen_for);
    self->sizes = sizes;
    self->chosen_for = chosen_for;
}

static void take_file(bg_explorer *self, bg_study *file) {
    g_clear_pointer(&self->reference, bg_reference_free);
    g_clear_pointer(&self->influence, g_hash_table_unref);
    bg_study_free(self->file);
    self->file = file;
    hold_sizes(self, file ? g_strdup(sizes_of(file)) : NULL, file ? g_strdup("") : NULL);
}

bg_explorer *bg_explorer_create(bg_study *file, const char *priors) {
    bg_explorer *self = g_new0(bg_explorer, 1);
    self->priors = priors;
    take_file(self, file);
    return self;
}

void bg_explorer_free(bg_explorer *explorer) {
    take_file(explorer, NULL);
    g_free(explorer->spoiler);
    g_free(explorer);
}

static bg_study *open_like(const bg_study *file, const bg_request *request, bg_diag *diag) {
    g_autoptr(bg_study) study = bg_study_open(request, diag);
    if (!study)
        return NULL;
    study->recipe = file->recipe;
    study->threads = file->threads;
    return bg_study_prepare(study, diag) == BG_OK ? g_steal_pointer(&study) : NULL;
}

static bg_status refresh_file(bg_explorer *self, unsigned edits, bg_diag *diag) {
    if (edits != self->file_edits) {
        const bg_request request = {.file = self->file->scenario->sources[0].name,
                                    .priors = self->priors,
                                    .threads = self->file->threads};
        bg_study *file = open_like(self->file, &request, diag);
        g_clear_pointer(&self->spoiler, g_free);
        if (!file)
            return BG_BAD_INPUT;
        take_file(self, file);
        self->file_edits = edits;
        bg_diag_truncate(diag, 0); // or the changed scenario would not get its own warnings
    }
    if (self->influence)
        return BG_OK;
    g_autoptr(GHashTable) influence = bg_influence_find(self->file);
    if (bg_study_prepare(self->file, diag) != BG_OK || bg_stop_asked())
        return BG_FAILED;
    self->influence = g_steal_pointer(&influence);
    self->reference = bg_reference_create(self->file);
    return BG_OK;
}

// A size stays held while it is stated or removed, so that undoing that brings it back.
static void add_new_sizes(bg_explorer *self, const char *sizes) {
    g_autofree char *both = g_strconcat(self->sizes, "\n", sizes, NULL);
    g_autoptr(GKeyFile) read = g_key_file_new(), merged = g_key_file_new();
    g_key_file_load_from_data(read, both, strlen(both), G_KEY_FILE_NONE, NULL);
    g_auto(GStrv) options = g_key_file_get_groups(read, NULL);
    for (char **option = options; *option; option++) {
        g_auto(GStrv) paths = g_key_file_get_keys(read, *option, NULL, NULL);
        for (char **path = paths; *path; path++) {
            g_autofree char *size = g_key_file_get_value(read, *option, *path, NULL);
            g_key_file_set_value(merged, *option, *path, size);
        }
    }
    hold_sizes(self, g_key_file_to_data(merged, NULL, NULL), g_strdup(self->chosen_for));
}

static bg_study *open_changed(bg_explorer *self, const bg_question *question, bool *sizes_held,
                              bg_diag *diag) {
    g_autoptr(bg_pool) pool = bg_pool_create();
    size_t count = 0;
    const char **flags = bg_changes_as_flags(question->changes, self->file->scenario, &count, pool);
    g_autoptr(GString) joined = g_string_new(NULL);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(joined, "%s\n", flags[i]);
    if (count == 0)
        hold_sizes(self, g_strdup(sizes_of(self->file)), g_strdup(""));
    const bool chooses = count > 0 && question->asks_to_choose != self->asks_to_choose;
    const bg_request request =
        bg_request_to_change(self->file, flags, count, chooses ? NULL : self->sizes, pool);
    bg_study *study = open_like(self->file, &request, diag);
    if (study || !bg_stop_asked())
        self->asks_to_choose = question->asks_to_choose;
    const bg_changes *changes = question->changes;
    if (study)
        g_clear_pointer(&self->spoiler, g_free);
    else if (!self->spoiler && changes->len > 0 && !bg_stop_asked())
        self->spoiler = g_strdup(((bg_page_change *)changes->pdata[changes->len - 1])->path);
    if (study && chooses)
        hold_sizes(self, g_strdup(sizes_of(study)), g_strdup(joined->str));
    else if (study)
        add_new_sizes(self, sizes_of(study));
    *sizes_held = study && *sizes_of(study) && !g_str_equal(joined->str, self->chosen_for);
    return study;
}

// False if there is nothing to show, because the work failed or was stopped.
static bool show_part(bg_audience audience, const char *name, json_t *content) {
    const bool good = content && !bg_stop_asked();
    if (good)
        audience.show(audience.context, json_pack("{sO}", name, content), NULL);
    json_decref(content);
    return good;
}

static void show_first(const bg_explorer *self, const bg_answer *answer, bg_audience audience) {
    const bg_study *study = answer->changed->study;
    bg_snapshot *snapshot = bg_snapshot_create(self->file, study->scenario);
    g_autofree char *flags = bg_snapshot_flags(snapshot);
    audience.show(audience.context,
                  json_pack("{so so so s[]}", "answer", bg_answer_json(answer), "controls",
                            bg_controls_json(study, self->file->scenario, self->influence), "flags",
                            bg_json_text(flags), "problems"),
                  snapshot);
}

// The first answer goes without the challenges, which take a search, unless it is the last too.
static bool sharpen(bg_explorer *self, bg_study *study, bool sizes_held, bg_audience audience,
                    bg_diag *diag) {
    const bool uncertain = bg_study_is_uncertain(study) || bg_study_is_uncertain(self->file);
    const uint64_t most = uncertain ? study->recipe.plans : MIN(study->recipe.plans, FIRST_PLANS);
    const guint warnings = study->warnings->len;
    bg_tallied changed = {.study = study};
    bg_answer answer = {&changed, NULL, sizes_held, true};
    uint64_t plans = MIN(most, FIRST_PLANS);
    for (int round = 0; answer.sharpening; round++, plans = MIN(most, plans * SHARPER_BY)) {
        answer.sharpening = plans < most;
        const bool in_full = round > 0 || !answer.sharpening;
        if (bg_tally_plans(&changed, plans, NULL, diag) != BG_OK ||
            (study->scenario->change_count > 0 &&
             !(answer.file = bg_reference_for(self->reference, study, diag))))
            return false;
        if (bg_study_is_uncertain(study)) { // the last round's challenges are made again
            g_ptr_array_set_size(study->warnings, (int)warnings);
            study->stake_checked = false;
        }
        if (in_full && bg_study_challenge(study, diag) != BG_OK)
            return false;
        if (round == 0)
            show_first(self, &answer, audience);
        if ((round > 0 && !show_part(audience, "answer", bg_answer_json(&answer))) ||
            (in_full && !show_part(audience, "advice", bg_advice_json(&answer))) ||
            !show_part(audience, "charts", bg_charts_json(study, diag)) ||
            (in_full && round < 2 && !show_part(audience, "vendors", bg_vendors_json(study, diag))))
            return false;
    }
    return true;
}

// Each is {path, text}. The path is of the change that it is about, or else of the field, if any.
static json_t *problems_json(const bg_diag *diag, const char *spoiler) {
    json_t *problems = json_array();
    for (size_t i = 0; i < bg_diag_count(diag); i++) {
        const bg_message *message = bg_diag_message(diag, i);
        if (message->severity != BG_ERROR)
            continue;
        const char *origin = message->place.file;
        const char *flag =
            origin && g_str_has_prefix(origin, "--set ") ? origin + strlen("--set ") : NULL;
        g_autofree char *path = flag ? g_strndup(flag, strcspn(flag, "="))
                                     : g_strdup(spoiler ? spoiler : message->field),
                        *whole = bg_diag_render(diag, i);
        const char *field = message->field ? message->field : path;
        g_autofree char *text = flag ? g_strdup_printf("%s: %s", field, message->text)
                                     : g_strndup(whole, strcspn(whole, "\n"));
        json_array_append_new(
            problems, json_pack("{so so}", "path", bg_json_text(path), "text", bg_json_text(text)));
    }
    return problems;
}

void bg_explorer_answer(bg_explorer *explorer, const bg_question *question, bg_audience audience) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    bool sizes_held = false;
    g_autoptr(bg_study) study = refresh_file(explorer, question->file_edits, diag) == BG_OK
                                    ? open_changed(explorer, question, &sizes_held, diag)
                                    : NULL;
    if (study)
        sharpen(explorer, study, sizes_held, audience, diag);
    if (!bg_stop_asked())
        audience.show(
            audience.context,
            json_pack("{so sb}", "problems", problems_json(diag, explorer->spoiler), "done", true),
            NULL);
}
