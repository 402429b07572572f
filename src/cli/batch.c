// `run` with several scenarios, or with --sweep. Each run has its own messages, and its own fate.
#include "report/batch.h"

#include "base/file.h"
#include "cli/commands.h"
#include "cli/one_run.h"
#include "cli/progress.h"

#include <stdio.h>

typedef struct {
    const arguments *given;
    bg_batch *batch;
    const char *folder;
    bg_status worst;
    bool had_table, wrote_table;
} batch_job;

static const char *path_of(const batch_job *self, const char *name, const char *file) {
    return bg_pool_adopt(self->batch->pool, g_build_filename(self->folder, name, file, NULL));
}

// What is wrong for every run is said once, before any starts.
static bg_status check_flags(const batch_job *self, bg_diag *diag) {
    double until = 0;

    flag_share(self->given, FLAG_UNTIL, &until, diag);
    if (flag_text(self->given, FLAG_SHARD))
        bg_refuse(diag, BG_NOWHERE, "--shard",
                  "slices one run, not a batch. Give one scenario, and no --sweep.");
    return read_recipe(self->given, &self->batch->recipe, &self->batch->threads, diag);
}

static bg_status check_folder(batch_job *self, bg_diag *diag) {
    self->had_table = g_file_test(path_of(self, BG_BATCH_TABLE, NULL), G_FILE_TEST_EXISTS);
    bool used = self->had_table;
    for (size_t i = 0; i < self->batch->run_count; i++)
        used |= g_file_test(path_of(self, self->batch->runs[i].name, BG_RESULTS_FILE),
                            G_FILE_TEST_EXISTS);
    if (used && !flag_text(self->given, FLAG_FORCE) && !flag_text(self->given, FLAG_RESUME))
        return bg_refuse(
            diag, BG_NOWHERE, NULL,
            "%s already holds results. Go on with --resume, replace them with --force, or "
            "choose another folder with -o.",
            self->folder);
    return BG_OK;
}

// A failure while running outranks bad input.
static void note_failure(batch_job *self, bg_batch_run *run, bg_status status,
                         const bg_diag *messages) {
    show_messages(messages);
    if (status == BG_OK)
        return;
    bg_batch_keep_failure(self->batch, run, messages);
    if (self->worst != BG_FAILED)
        self->worst = status;
}

// Reads every scenario first, so that a slip shows now and not in the morning.
static void look_ahead(batch_job *self, bg_diag *diag) {
    bg_batch *batch = self->batch;
    for (bg_batch_run *run = batch->runs; run < batch->runs + batch->run_count; run++) {
        g_autoptr(bg_diag) messages = bg_diag_create();
        g_autoptr(bg_study) study =
            open_changed_study(self->given, run->file, run->changes, messages);
        note_failure(self, run, study ? bg_batch_admit(batch, run, study, messages) : BG_BAD_INPUT,
                     messages);
    }
    g_autofree char *warning = bg_batch_draws_warning(batch);
    if (warning)
        bg_warn(diag, BG_NOWHERE, NULL, "%s", warning);
    show_messages(diag);
}

static void run_one(batch_job *self, bg_batch_run *run) {
    g_autoptr(bg_diag) messages = bg_diag_create();
    g_autoptr(bg_study) study = bg_batch_study(self->batch, run, messages);
    g_autofree char *summary = NULL;
    bg_status status = study ? run_into_folder(self->given, study, path_of(self, run->name, NULL),
                                               &summary, messages)
                             : BG_BAD_INPUT;
    if (summary)
        bg_batch_keep_results(self->batch, run, study);
    note_failure(self, run, status, messages);
    if (status != BG_OK && bg_stop_asked())
        run->state = BG_STOPPED;
}

// An earlier table stands until a run changes something, so that a mistaken command loses nothing.
static bool owns_table(const batch_job *self) {
    bool owns = !self->had_table;
    for (size_t i = 0; i < self->batch->run_count; i++)
        owns |= self->batch->runs[i].has_results || self->batch->runs[i].state == BG_STOPPED;
    return owns;
}

static bg_status write_table(batch_job *self, bg_diag *diag) {
    if (!owns_table(self))
        return BG_OK;
    g_autofree char *csv = bg_batch_csv(self->batch);
    bg_status status = bg_file_write_text(self->folder, BG_BATCH_TABLE, csv, diag);
    self->wrote_table = status == BG_OK;
    return status;
}

// The table is kept up to date, in case the batch is killed. Only its last writing must succeed.
static void run_all(batch_job *self) {
    g_autoptr(bg_diag) unheeded = bg_diag_create();
    for (size_t i = 0; i < self->batch->run_count && !bg_stop_asked(); i++) {
        bg_batch_run *run = &self->batch->runs[i];
        if (run->state != BG_WAITING)
            continue;
        write_table(self, unheeded);
        (void)fprintf(stderr, "Run %zu of %zu: %s\n", i + 1, self->batch->run_count, run->name);
        run_one(self, run);
    }
}

static void print_table(const batch_job *self) {
    g_autoptr(bg_doc) doc = bg_doc_create(BG_FOR_TERMINAL, false);
    if (flag_text(self->given, FLAG_JSON)) {
        print_text(bg_batch_json(self->batch, self->folder));
    } else if (flag_text(self->given, FLAG_CSV)) {
        print_text(bg_batch_csv(self->batch));
    } else {
        bg_show_batch(doc, self->batch);
        print_doc(doc);
        if (self->wrote_table)
            printf("\nTable: %s\n", path_of(self, BG_BATCH_TABLE, NULL));
    }
}

static int exit_status(const batch_job *self) {
    bool all_buy = true;
    for (size_t i = 0; i < self->batch->run_count; i++)
        all_buy &= self->batch->runs[i].verdict.buy;
    return self->worst == BG_OK && flag_text(self->given, FLAG_REQUIRE_BUY) && !all_buy
               ? EXIT_RENT
               : (int)self->worst;
}

int command_batch(const arguments *given, bg_diag *diag) {
    g_autoptr(bg_batch) batch = bg_batch_create(given->operands, given->values[FLAG_SWEEP], diag);
    const char *folder = flag_text(given, FLAG_OUTPUT);
    batch_job self = {given, batch, .folder = folder ? folder : "results/batch"};
    if (!batch || check_flags(&self, diag) != BG_OK || check_folder(&self, diag) != BG_OK)
        return BG_BAD_INPUT;
    look_ahead(&self, diag);
    if (bg_batch_count(batch, BG_WAITING) == 0) {
        print_table(&self);
        return (int)self.worst;
    }

    g_auto(bg_folder_lock) lock = BG_NO_LOCK;
    if (bg_folder_make(self.folder, diag) != BG_OK ||
        bg_folder_claim(self.folder, &lock, diag) != BG_OK)
        return BG_FAILED;
    progress_defer_signals();
    run_all(&self);
    if (bg_batch_count(batch, BG_WAITING) + bg_batch_count(batch, BG_STOPPED) > 0)
        self.worst =
            bg_fail(diag, "the batch was stopped. To go on, give the same command with --resume%s.",
                    flag_text(given, FLAG_FORCE) ? " in place of --force" : "");
    if (write_table(&self, diag) != BG_OK)
        self.worst = BG_FAILED;
    progress_allow_signals();
    show_messages(diag);
    print_table(&self);
    return exit_status(&self);
}
