#include "base/file.h"
#include "cli/commands.h"
#include "cli/progress.h"
#include "run/publish.h"

#include <stdio.h>
#include <string.h>

enum { MOST_MESSAGES_SHOWN = 60 };

static bool is_new(const char *text) {
    static GHashTable *shown;
    if (!shown)
        shown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return g_hash_table_add(shown, g_strdup(text));
}

void show_messages(const bg_diag *diag) {
    // Errors come last, where the eye is.
    for (int errors = 0; errors < 2; errors++) {
        size_t count = 0;
        for (size_t i = 0; i < bg_diag_count(diag); i++) {
            g_autofree char *text = bg_diag_render(diag, i);
            if ((bg_diag_message(diag, i)->severity == BG_ERROR) == errors && is_new(text) &&
                ++count <= MOST_MESSAGES_SHOWN)
                (void)fputs(text, stderr);
        }
        if (count > MOST_MESSAGES_SHOWN)
            (void)fprintf(stderr, "buygate: and %zu more %s.\n", count - MOST_MESSAGES_SHOWN,
                          errors ? "errors" : "warnings");
    }
}

void print_text(char *text) {
    (void)fputs(text, stdout);
    g_free(text);
}

void print_doc(const bg_doc *doc) {
    (void)fputs(doc->text->str, stdout);
}

bg_status read_threads(const arguments *given, int *threads, bg_diag *diag) {
    uint64_t count = 0;
    bg_status status = flag_whole(given, FLAG_THREADS, 1, BG_MOST_THREADS, &count, diag);
    *threads = (int)count;
    return status;
}

// A flag that stands for a list in the scenario, which it replaces.
static void add_list(const arguments *given, flag_id flag, const char *path, GPtrArray *changes) {
    const GPtrArray *values = given->values[flag];
    g_autoptr(GString) change = g_string_new(NULL);
    for (guint i = 0; i < values->len; i++)
        g_string_append_printf(change, "%s%s", i ? "," : "", (const char *)values->pdata[i]);
    if (values->len > 0)
        g_ptr_array_add(changes, g_strdup_printf("%s=[%s]", path, change->str));
}

bg_status read_recipe(const arguments *given, bg_run_recipe *recipe, int *threads, bg_diag *diag) {
    uint64_t plans = BG_DEFAULT_PLANS, seed = BG_DEFAULT_SEED;
    int method = BG_SOBOL, store = BG_STORE_OUTCOMES;
    flag_whole(given, FLAG_PLANS, 1, BG_MOST_PLANS, &plans, diag);
    flag_whole(given, FLAG_SEED, 0, INT64_MAX, &seed, diag);
    flag_choice(given, FLAG_SAMPLER, BG_METHOD_NAMES, BG_METHOD_COUNT, &method, diag);
    flag_choice(given, FLAG_STORE, BG_STORE_NAMES, BG_STORE_CHOICES, &store, diag);
    read_threads(given, threads, diag);
    if (flag_text(given, FLAG_JSON) && flag_text(given, FLAG_CSV))
        bg_refuse(diag, BG_NOWHERE, NULL, "choose --json or --csv, not both.");
    *recipe = (bg_run_recipe){plans, seed, (bg_method)method, (bg_store_choice)store};
    return bg_diag_error_count(diag) > 0 ? BG_BAD_INPUT : BG_OK;
}

bg_study *open_changed_study(const arguments *given, const char *file, const char *const *more,
                             bg_diag *diag) {
    bg_run_recipe recipe;
    int threads = 0;
    if (read_recipe(given, &recipe, &threads, diag) != BG_OK)
        return NULL;

    g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < given->values[FLAG_SET]->len; i++)
        g_ptr_array_add(changes, g_strdup(given->values[FLAG_SET]->pdata[i]));
    add_list(given, FLAG_REQUIRE, "rent.require", changes);
    add_list(given, FLAG_REGION, "rent.regions", changes);
    for (; more && *more; more++)
        g_ptr_array_add(changes, g_strdup(*more));
    bg_request request = {.file = file,
                          .changes = (const char *const *)changes->pdata,
                          .change_count = changes->len,
                          .priors = flag_text(given, FLAG_PRIORS),
                          .threads = threads};
    bg_study *study = bg_study_open(&request, diag);
    show_messages(diag);
    if (study) {
        study->recipe = recipe;
        study->threads = threads;
    }
    return study;
}

bg_study *open_study(const arguments *given, bg_diag *diag) {
    return open_changed_study(given, given->operands->pdata[0], NULL, diag);
}

bg_replay *open_replay(const arguments *given, bg_diag *diag) {
    int threads = 0;
    if (read_threads(given, &threads, diag) != BG_OK)
        return NULL;
    return bg_replay_open(given->operands->pdata[0], threads, diag);
}

bg_status check_can_save(const arguments *given, const char *path, bg_diag *diag) {
    bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    if (exists && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return bg_refuse(diag, BG_NOWHERE, NULL, "%s is not a plain file. Name one.", path);
    if (exists && !flag_text(given, FLAG_FORCE))
        return bg_refuse(diag, BG_NOWHERE, NULL,
                         "%s already exists. Choose another name, or replace it with --force.",
                         path);
    return BG_OK;
}

bg_status save_scenario(const char *path, const char *text, bg_diag *diag) {
    g_autofree char *target = bg_link_target(path);
    return bg_file_write(target, text, strlen(text), diag);
}

bg_status check_pdf(const arguments *given, bg_diag *diag) {
    if (flag_text(given, FLAG_PDF) && !flag_text(given, FLAG_OUTPUT))
        return bg_refuse(diag, BG_NOWHERE, "--pdf", "needs a folder for the charts. Add -o DIR.");
    return BG_OK;
}

bg_status draw_charts(const arguments *given, const bg_doc *doc, const char *folder,
                      const char *retry, bg_diag *diag) {
    int threads = 0;
    if (read_threads(given, &threads, diag) != BG_OK)
        return BG_BAD_INPUT;
    progress_defer_signals();
    bg_status status =
        bg_publish_charts(doc, folder, flag_text(given, FLAG_PDF) != NULL, threads, retry, diag);
    progress_allow_signals();
    return status;
}
