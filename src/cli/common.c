#include "base/file.h"
#include "cli/commands.h"
#include "plot/gnuplot.h"
#include "report/sections.h"

#include <stdio.h>

enum { MOST_THREADS = 1024, MOST_MESSAGES_SHOWN = 60 };

void show_messages(const bg_diag *diag) {
    static size_t shown = 0;
    // Errors come last, where the eye is.
    for (int errors = 0; errors < 2; errors++) {
        size_t count = 0;
        for (size_t i = shown; i < bg_diag_count(diag); i++) {
            if ((bg_diag_message(diag, i)->severity == BG_ERROR) != errors ||
                ++count > MOST_MESSAGES_SHOWN)
                continue;
            g_autofree char *text = bg_diag_render(diag, i);
            (void)fputs(text, stderr);
        }
        if (count > MOST_MESSAGES_SHOWN)
            (void)fprintf(stderr, "buygate: and %zu more %s.\n", count - MOST_MESSAGES_SHOWN,
                          errors ? "errors" : "warnings");
    }
    shown = bg_diag_count(diag);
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
    bg_status status = flag_whole(given, FLAG_THREADS, 1, MOST_THREADS, &count, diag);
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

bg_study *open_study(const arguments *given, bg_diag *diag) {
    uint64_t plans = BG_DEFAULT_PLANS, seed = BG_DEFAULT_SEED;
    int method = BG_SOBOL, store = BG_STORE_OUTCOMES, threads = 0;
    flag_whole(given, FLAG_PLANS, 1, BG_MOST_PLANS, &plans, diag);
    flag_whole(given, FLAG_SEED, 0, INT64_MAX, &seed, diag);
    flag_choice(given, FLAG_SAMPLER, BG_METHOD_NAMES, BG_METHOD_COUNT, &method, diag);
    flag_choice(given, FLAG_STORE, BG_STORE_NAMES, BG_STORE_CHOICES, &store, diag);
    read_threads(given, &threads, diag);
    if (flag_text(given, FLAG_JSON) && flag_text(given, FLAG_CSV))
        bg_refuse(diag, BG_NOWHERE, NULL, "choose --json or --csv, not both.");
    if (bg_diag_error_count(diag) > 0)
        return NULL;

    g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < given->values[FLAG_SET]->len; i++)
        g_ptr_array_add(changes, g_strdup(given->values[FLAG_SET]->pdata[i]));
    add_list(given, FLAG_REQUIRE, "rent.require", changes);
    add_list(given, FLAG_REGION, "rent.regions", changes);
    bg_request request = {.file = given->operands->pdata[0],
                          .changes = (const char *const *)changes->pdata,
                          .change_count = changes->len,
                          .priors = flag_text(given, FLAG_PRIORS)};
    bg_study *study = bg_study_open(&request, diag);
    show_messages(diag);
    if (study) {
        study->recipe = (bg_run_recipe){plans, seed, (bg_method)method, (bg_store_choice)store};
        study->threads = threads;
    }
    return study;
}

bg_status draw_charts(const arguments *given, const bg_doc *doc, const char *folder,
                      const char *retry, bg_diag *diag) {
    int threads = 0;
    if (read_threads(given, &threads, diag) != BG_OK)
        return BG_BAD_INPUT;
    if (!bg_gnuplot_is_installed())
        bg_warn(diag, BG_NOWHERE, NULL,
                "gnuplot was not found, so no charts were drawn. Install it (on Debian: sudo apt "
                "install gnuplot-nox), then %s.",
                retry);
    return bg_charts_draw(doc->charts, folder, flag_text(given, FLAG_PDF) != NULL, threads, diag);
}

bg_status write_tables(const bg_study *study, const char *folder, bg_diag *diag) {
    bg_status status = bg_folder_make(folder, diag);
    for (bg_account_table which = 0; status == BG_OK && which < BG_ACCOUNT_TABLES; which++) {
        g_autoptr(bg_grid) table = bg_account_table_create(study, which);
        g_autofree char *name = g_strconcat(BG_ACCOUNT_TABLE_NAMES[which], ".csv", NULL),
                        *text = bg_grid_to_csv(table);
        status = bg_file_write_text(folder, name, text, diag);
    }
    return status;
}
