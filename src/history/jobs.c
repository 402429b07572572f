#include "history/jobs.h"

#include "base/pack.h"
#include "base/text.h"
#include "history/slurm.h"

#include <string.h>

// A job with no end is stale after this many days, and twice as long as any other job ran.
enum { STALE_DAYS = 30, MOST_LISTS = 100000 };

typedef struct {
    bg_source *source;
    bg_jobs *jobs;
    int id, cluster, user, state, eligible, start, end, suspended, elapsed, limit, asked, held;
    bg_date_order order;
    GHashTable *lists; // of resources, each with its bg_tres
    char *first_user;
    bool other_users, sliced, requeued;
    double longest, suspended_hours;
    bg_faulty_rows sharded, unsized, paused; // jobs that the file cannot settle
} accounts;

static bg_tres tres_in(accounts *books, const bg_record_line *row, int column) {
    const char *list = bg_cell(row, column);
    if (bg_cell_is_blank(list))
        return (bg_tres){0};
    const bg_tres *known = g_hash_table_lookup(books->lists, list);
    if (known)
        return *known;
    bg_tres tres = bg_tres_parse(list);
    if (tres.shards > 0 && books->source->request->shards > 0)
        tres = (bg_tres){.gpus = tres.shards / books->source->request->shards};
    g_auto(GStrv) entries = g_strsplit(list, ",", -1);
    for (char **entry = entries; *entry; entry++)
        if (strchr(*entry, ':'))
            bg_source_add_class(books->source, *entry);
    if (g_hash_table_size(books->lists) < MOST_LISTS)
        g_hash_table_insert(books->lists, g_strdup(list), g_memdup2(&tres, sizeof tres));
    return tres;
}

// Jobs that --where leaves out still show how far the records reach, and are never refused.
static bg_status read_time(const accounts *books, const bg_sheet *page, const bg_record_line *row,
                           int column, double *hour, bg_diag *diag) {
    const char *cell = bg_cell(row, column);
    *hour = bg_hour_of_day(bg_cell_day(cell, books->order));
    if (!isnan(*hour) || row->skipped || bg_cell_is_blank(cell))
        return BG_OK;
    return bg_refuse(diag, bg_row_place(page, row), bg_cell(&page->header, column),
                     "'%s' is not a time like 2027-01-15T08:00:00. Export the jobs with "
                     "SLURM_TIME_FORMAT=standard.",
                     cell);
}

static bool may_be_running(const char *state) {
    static const char *const states[] = {"R",          "S",           "RUNNING", "SUSPENDED",
                                         "COMPLETING", "CONFIGURING", "STOPPED"};
    for (size_t i = 0; i < G_N_ELEMENTS(states); i++)
        if (bg_same_word(state, states[i]))
            return true;
    return bg_cell_is_blank(state);
}

// Elapsed leaves out the time suspended. An hour's difference may be the clocks going forward.
static double hours_suspended(accounts *books, const bg_record_line *row, const bg_job *job) {
    double stated = bg_slurm_hours(bg_cell(row, books->suspended)),
           missing = job->end - job->start - bg_slurm_hours(bg_cell(row, books->elapsed));
    if (isnan(stated) && bg_same_word(bg_cell(row, books->state), "SUSPENDED"))
        bg_faulty_rows_add(&books->paused, row, books->id);
    return !isnan(stated) ? stated : missing > 1.0 / 60 ? missing : 0;
}

static bg_status add_job(accounts *books, const bg_sheet *page, bg_record_line *row, bg_job job,
                         bg_diag *diag) {
    bg_tres tres = tres_in(books, row, books->held);
    if (tres.shards > 0)
        bg_faulty_rows_add(&books->sharded, row, books->id);
    if (tres.gpus == 0) {
        row->skipped = tres.shards > 0 ? "with shards of unknown size" : "with no GPU";
        return BG_OK;
    }
    if (row->count <= (size_t)books->end)
        return bg_refuse(diag, bg_row_place(page, row), "End",
                         "the row is cut short. Mend it, or remove it.");
    if (isnan(tres.gpus))
        return bg_refuse(
            diag, bg_row_place(page, row), BG_TRES_COLUMN,
            "'%s' is not a list like cpu=8,gres/gpu=2. Export the jobs with --parsable2.",
            bg_cell(row, books->held));
    // An end up to an hour before the start is the clocks going back.
    if (job.end < job.start - 1)
        return bg_refuse(diag, bg_row_place(page, row), "End",
                         "the job ends before it starts. Mend the row, or remove it.");
    if (tres.unsized)
        bg_faulty_rows_add(&books->unsized, row, books->id);
    books->sliced |= tres.sliced;
    const char *name = bg_cell(row, books->id), *cluster = bg_cell(row, books->cluster),
               *user = bg_cell(row, books->user);
    books->first_user = books->first_user ? books->first_user : g_strdup(user);
    books->other_users |= strcmp(user, books->first_user) != 0;
    job.id = bg_checksum((bg_bytes){name, strlen(name)},
                         bg_checksum((bg_bytes){cluster, strlen(cluster)}, 0));
    job.gpus = tres.gpus;
    job.suspended = hours_suspended(books, row, &job);
    job.limit = bg_slurm_hours(bg_cell(row, books->limit));
    job.running = may_be_running(bg_cell(row, books->state));
    job.name = isnan(job.end) ? g_string_chunk_insert(books->jobs->names, name) : NULL;
    g_array_append_val(books->jobs->started, job);
    return BG_OK;
}

static void add_unstarted(accounts *books, const bg_record_line *row, bg_job job) {
    const char *name = bg_cell(row, books->id);
    job.gpus = tres_in(books, row, books->asked).gpus;
    job.id = bg_checksum((bg_bytes){name, strlen(name)}, 0);
    job.start = job.eligible;
    if (job.gpus > 0 && !isnan(job.eligible))
        g_array_append_val(books->jobs->unstarted, job);
}

static bg_status read_job(accounts *books, const bg_sheet *page, bg_record_line *row,
                          bg_diag *diag) {
    bg_job job = {.line = row->line};
    if (read_time(books, page, row, books->start, &job.start, diag) != BG_OK ||
        read_time(books, page, row, books->end, &job.end, diag) != BG_OK ||
        read_time(books, page, row, books->eligible, &job.eligible, diag) != BG_OK)
        return BG_BAD_INPUT;
    bool step = strchr(bg_cell(row, books->id), '.') != NULL,
         started = !isnan(job.start) && !bg_same_word(bg_cell(row, books->state), "PENDING");
    bg_jobs *jobs = books->jobs;
    if (started && !step) {
        jobs->first_start = isnan(job.end) ? jobs->first_start : fmin(jobs->first_start, job.start);
        jobs->first_end = fmin(jobs->first_end, job.end);
        jobs->last_start = fmax(jobs->last_start, job.start);
        jobs->last_time = fmax(jobs->last_time, fmax(job.start, job.end));
        books->longest = fmax(books->longest, job.end - job.start);
    }
    if (row->skipped)
        return BG_OK;
    // Older versions give a job that was cancelled in the queue its end as a start.
    started &= job.start != job.end || !bg_cell_is_blank(bg_cell(row, books->held));
    if (!started && !step)
        add_unstarted(books, row, job);
    row->skipped = step ? "for steps within a job" : !started ? "that never started" : NULL;
    return row->skipped ? BG_OK : add_job(books, page, row, job, diag);
}

static bg_status read_page(bg_sheet *page, void *context, bg_diag *diag) {
    accounts *books = context;
    bg_status status = bg_sheet_date_order(page, books->start, &books->order, diag);
    for (size_t i = 0; status == BG_OK && i < page->row_count; i++)
        status = read_job(books, page, &page->rows[i], diag);
    return status;
}

// Of the records of one attempt, the one that knows most comes first.
static int by_attempt(const void *first, const void *second) {
    const bg_job *a = first, *b = second;
    if (a->id != b->id)
        return a->id < b->id ? -1 : 1;
    double gap = a->start != b->start ? a->start - b->start
                                      : (isnan(b->end) ? 0 : b->end) - (isnan(a->end) ? 0 : a->end);
    return (gap > 0) - (gap < 0);
}

// Exports that overlap list a job twice, perhaps once as running. A requeued job starts anew.
static size_t drop_repeats(GArray *jobs) {
    g_array_sort(jobs, by_attempt);
    bg_job *all = (bg_job *)jobs->data;
    guint kept = 0, count = jobs->len;
    for (guint i = 0; i < count; i++)
        if (kept == 0 || all[i].id != all[kept - 1].id || all[i].start != all[kept - 1].start)
            all[kept++] = all[i];
    g_array_set_size(jobs, kept);
    return count - kept;
}

// Slurm calls these runaway jobs: the end was never written to the database.
static void find_stale(accounts *books) {
    bg_jobs *jobs = books->jobs;
    bg_job *all = (bg_job *)jobs->started->data;
    for (guint i = 0; i < jobs->started->len; i++) {
        bg_job *job = &all[i];
        bool ran_again = i + 1 < jobs->started->len && all[i + 1].id == job->id;
        double age = jobs->last_time - job->start - job->suspended,
               oldest = isnan(job->limit) ? fmax(STALE_DAYS * BG_HOURS_PER_DAY, 2 * books->longest)
                                          : job->limit + BG_HOURS_PER_DAY;
        job->stale = isnan(job->end) && (!job->running || ran_again || age > oldest);
        books->requeued |= ran_again;
        books->suspended_hours += job->stale ? 0 : job->suspended * job->gpus;
        if (job->stale)
            bg_row_counts_skip(&books->source->history->rows, "with no end, though not running", 1);
        else
            jobs->first_start = fmin(jobs->first_start, job->start);
    }
}

static void warn_of_jobs(const accounts *books, const bg_faulty_rows *found, const char *fault,
                         bg_diag *diag) {
    if (found->count > 0)
        bg_warn(diag, (bg_place){books->source->request->file, found->line, 0}, NULL, "job %s%s %s",
                found->first.s,
                found->count > 1 ? bg_fixed((double)found->count - 1, 0, ", like # more,", "").s
                                 : "",
                fault);
}

static void explain(const accounts *books, bg_diag *diag) {
    bg_history *history = books->source->history;
    warn_of_jobs(books, &books->sharded,
                 "holds shards or MPS shares, and is left out: the file does not say how many make "
                 "a GPU. Find that in gres.conf, and give it as --shards N.",
                 diag);
    warn_of_jobs(books, &books->unsized,
                 "holds a MIG slice whose name does not give its size, so it counts as a whole "
                 "GPU. Put the size in the name, as in gres/gpu:1g.10gb.",
                 diag);
    warn_of_jobs(books, &books->paused,
                 "is suspended, and counts as running: the file does not say since when. Add "
                 "Suspended to sacct's -o.",
                 diag);
    if (*books->first_user && !books->other_users && books->source->request->condition_count == 0)
        bg_warn(diag, bg_history_place(history), "User",
                "every job is %s's. If others use the cluster, give sacct -a; and where "
                "PrivateData hides their jobs, have an administrator export them.",
                books->first_user);
    if (books->sliced)
        bg_history_note(history, "A MIG slice counts as its share of a GPU: seven 1g slices make "
                                 "one, or four on an A30 or an RTX PRO 6000.");
    if (books->suspended_hours > 0)
        bg_history_note(history,
                        "Time suspended (%s GPU-hours) is not work, and is taken evenly off each "
                        "job, although Slurm lets no other job have its GPUs.",
                        bg_count(books->suspended_hours).s);
    else if (books->suspended < 0 && books->elapsed < 0)
        bg_history_note(history, "With no Suspended column, any time suspended counts as use.");
    if (!books->requeued)
        bg_history_note(history, "No job ran twice. Without --duplicates, sacct leaves out all but "
                                 "the last attempt of a job that was requeued.");
}

static int either_column(const bg_sheet *sheet, const char *name, const char *other) {
    return bg_sheet_find(sheet, bg_sheet_find(sheet, name) < 0 ? other : name);
}

bg_status bg_jobs_read(bg_source *source, bg_jobs *jobs, bg_diag *diag) {
    const bg_sheet *sheet = source->history->sheet;
    g_autoptr(GHashTable) lists = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    accounts books = {source,
                      jobs,
                      .id = either_column(sheet, "JobID", "JobIDRaw"),
                      .cluster = bg_sheet_find(sheet, "Cluster"),
                      .user = bg_sheet_find(sheet, "User"),
                      .state = bg_sheet_find(sheet, "State"),
                      .eligible = either_column(sheet, "Eligible", "Submit"),
                      .start = bg_sheet_find(sheet, "Start"),
                      .end = bg_sheet_find(sheet, "End"),
                      .suspended = bg_sheet_find(sheet, "Suspended"),
                      .elapsed = bg_sheet_find(sheet, "Elapsed"),
                      .limit = bg_sheet_find(sheet, "Timelimit"),
                      .asked = bg_sheet_find(sheet, "ReqTRES"),
                      .held = bg_sheet_find(sheet, BG_TRES_COLUMN),
                      .order = source->request->dates,
                      .lists = lists};
    *jobs = (bg_jobs){g_array_new(FALSE, FALSE, sizeof(bg_job)),
                      g_array_new(FALSE, FALSE, sizeof(bg_job)),
                      g_string_chunk_new(1024),
                      NAN,
                      NAN,
                      NAN,
                      NAN,
                      books.eligible >= 0};
    if (books.id < 0 || books.start < 0 || books.end < 0)
        return bg_refuse(diag, bg_row_place(sheet, &sheet->header), NULL,
                         "no column is called %s. Export the jobs with `" BG_SACCT_COMMAND "`.",
                         books.id < 0      ? "JobID"
                         : books.start < 0 ? "Start"
                                           : "End");
    bg_status status = bg_source_read(source, read_page, &books, diag);
    g_autofree char *first_user = books.first_user;
    if (status != BG_OK)
        return status;
    if (isnan(jobs->last_start))
        return bg_refuse(diag, bg_history_place(source->history), "JobID",
                         "no row is a job that started. One whose JobID has a point in it, as in "
                         "12.0, is a step within a job. Export the jobs with -X.");
    if (!first_user)
        return bg_refuse(diag, bg_history_place(source->history), BG_TRES_COLUMN, "%s",
                         books.sharded.count > 0
                             ? "jobs held only shards, and the file does not say how many make a "
                               "GPU. Find that in gres.conf, and give it as --shards N."
                             : "no job held a GPU. Slurm records them only if "
                               "AccountingStorageTRES has gres/gpu.");
    bg_row_counts_skip(&source->history->rows, "repeating a job", drop_repeats(jobs->started));
    drop_repeats(jobs->unstarted);
    find_stale(&books);
    explain(&books, diag);
    return BG_OK;
}

void bg_jobs_clear(bg_jobs *jobs) {
    g_array_unref(jobs->started);
    g_array_unref(jobs->unstarted);
    g_string_chunk_free(jobs->names);
}
