// Slurm's accounting records, as the share of each month's GPU-hours that jobs held.
#include "base/text.h"
#include "history/readers.h"

#include <math.h>
#include <string.h>

// A month is whole if the records reach to within this many days of both its ends.
enum { SLACK_DAYS = 3 };
// Times are local, so a full month can gain an hour when the clocks change.
static const double MOST_UTILIZATION = 1.002;

typedef struct {
    bg_record_line *row;
    double start, end; // days; a running job has no end
    double gpus;
} job;

typedef struct {
    bg_history *history;
    int id, cluster, state, start, end, tres; // columns
    bg_date_order order;
    GArray *jobs;
    GHashTable *known; // a job's name and start, to its place among the jobs
    // sacct lists every job that overlaps the period asked for, so jobs stick out at both ends.
    // Only from the first end to the last start is nothing missing.
    double first_start, first_end, last_start, last_time;
} accounts;

// `gres/gpu=4,gres/gpu:a100=4` is four GPUs, told twice. NaN if a count cannot be read.
static double gpus_in(const char *tres) {
    static const char key[] = "gres/gpu";
    g_auto(GStrv) entries = g_strsplit(tres, ",", -1);
    double untyped = 0, typed = 0;
    for (char **entry = entries; *entry; entry++) {
        const char *equals = strchr(g_strstrip(*entry), '=');
        if (!equals)
            return NAN;
        if (g_ascii_strncasecmp(*entry, key, strlen(key)) != 0 ||
            !strchr("=:", (*entry)[strlen(key)]))
            continue;
        guint64 count = 0;
        if (!g_ascii_string_to_unsigned(equals + 1, 10, 0, G_MAXINT, &count, NULL))
            return NAN;
        *((*entry)[strlen(key)] == '=' ? &untyped : &typed) += (double)count;
    }
    return fmax(untyped, typed);
}

// Exports that overlap list a job twice, perhaps once as running. A requeued job starts anew.
static void add_job(accounts *books, job next) {
    char *name = g_strdup_printf("%s/%s/%s", bg_cell(next.row, books->cluster),
                                 bg_cell(next.row, books->id), bg_exact(next.start).s);
    gpointer place = NULL;
    if (!g_hash_table_lookup_extended(books->known, name, NULL, &place)) {
        g_hash_table_insert(books->known, name, GUINT_TO_POINTER(books->jobs->len));
        g_array_append_val(books->jobs, next);
        return;
    }
    g_free(name);
    job *earlier = &g_array_index(books->jobs, job, GPOINTER_TO_UINT(place));
    bool newer = isnan(earlier->end) || next.end > earlier->end;
    (newer ? earlier->row : next.row)->skipped = "repeating a job";
    *earlier = newer ? next : *earlier;
}

static bg_status read_job(accounts *books, bg_record_line *row, bg_diag *diag) {
    const bg_sheet *sheet = books->history->sheet;
    job next = {.row = row};
    // Jobs that --where leaves out still show how far the records reach.
    g_autoptr(bg_diag) unheard = row->skipped ? bg_diag_create() : NULL;
    if (bg_sheet_day(sheet, row, books->start, books->order, &next.start,
                     unheard ? unheard : diag) != BG_OK ||
        bg_sheet_day(sheet, row, books->end, books->order, &next.end, unheard ? unheard : diag) !=
            BG_OK)
        return row->skipped ? BG_OK : BG_BAD_INPUT;
    bool step = strchr(bg_cell(row, books->id), '.') != NULL,
         started = !isnan(next.start) && !bg_same_word(bg_cell(row, books->state), "PENDING");
    if (started && !step) {
        books->first_start = fmin(books->first_start, next.start);
        books->first_end = fmin(books->first_end, next.end);
        books->last_start = fmax(books->last_start, next.start);
        books->last_time = fmax(books->last_time, fmax(next.start, next.end));
    }
    if (row->skipped)
        return BG_OK;
    const char *tres = bg_cell(row, books->tres);
    next.gpus = bg_cell_is_blank(tres) ? 0 : gpus_in(tres);
    row->skipped = step             ? "for steps within a job"
                   : !started       ? "that never started"
                   : next.gpus == 0 ? "with no GPU"
                                    : NULL;
    if (row->skipped)
        return BG_OK;
    if (row->count <= (size_t)books->end)
        return bg_refuse(diag, bg_row_place(sheet, row), "End",
                         "the row is cut short. Mend it, or remove it.");
    if (isnan(next.gpus))
        return bg_refuse(
            diag, bg_row_place(sheet, row), BG_TRES_COLUMN,
            "'%s' is not a list like cpu=8,gres/gpu=2. Export the jobs with --parsable2.", tres);
    // An end up to an hour before the start is the clocks going back.
    if (next.end < next.start - 1.0 / BG_HOURS_PER_DAY)
        return bg_refuse(diag, bg_row_place(sheet, row), "End",
                         "the job ends before it starts. Mend the row, or remove it.");
    add_job(books, next);
    return BG_OK;
}

static void split_into_months(const accounts *books, double gpus) {
    bg_history *history = books->history;
    int first = bg_month_of_day(books->first_start);
    for (int m = first; bg_first_day_of(m) < books->last_time || m == first; m++) {
        bg_history_month *month = bg_history_month_at(history, m);
        double from = bg_first_day_of(m), to = bg_first_day_of(m + 1);
        month->basis = gpus * BG_HOURS_PER_DAY * (to - from);
        month->partial =
            !(books->first_end <= from + SLACK_DAYS && books->last_start >= to - SLACK_DAYS);
    }
    double running = 0;
    for (guint i = 0; i < books->jobs->len; i++) {
        const job *one = &g_array_index(books->jobs, job, i);
        double end = isnan(one->end) ? books->last_time : one->end;
        running += isnan(one->end) != 0;
        for (int m = bg_month_of_day(one->start); end > one->start && bg_first_day_of(m) < end;
             m++) {
            double days = fmin(end, bg_first_day_of(m + 1)) - fmax(one->start, bg_first_day_of(m));
            g_array_index(history->months, bg_history_month, m - first).amount +=
                one->gpus * round(days * BG_HOURS_PER_DAY * BG_SECONDS_PER_HOUR) /
                BG_SECONDS_PER_HOUR;
        }
    }
    if (running > 0)
        bg_history_note(history,
                        "Jobs with no end (%s) count as running until the last time in the file.",
                        bg_count(running).s);
}

static bg_status check_months(const bg_history *history, double gpus, bg_diag *diag) {
    for (guint i = 0; i < history->months->len; i++) {
        const bg_history_month *month = &g_array_index(history->months, bg_history_month, i);
        if (month->amount > MOST_UTILIZATION * month->basis)
            return bg_refuse(diag, bg_history_place(history), "--gpus",
                             "is %s, but in %s jobs held %s GPUs on average. Raise it, or pick one "
                             "partition with --where.",
                             bg_count(gpus).s, bg_month_name(month->month).s,
                             bg_plain(gpus * month->amount / month->basis).s);
        if (month->amount == 0 && !month->partial)
            bg_warn(
                diag, bg_history_place(history), NULL,
                "no job held a GPU in %s, which counts as 0%%. Check that no records are missing.",
                bg_month_name(month->month).s);
    }
    return BG_OK;
}

bg_status bg_history_read_sacct(bg_history *history, const bg_history_request *request,
                                bg_diag *diag) {
    bg_sheet *sheet = history->sheet;
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(job));
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    accounts books = {
        history,
        .id = bg_sheet_find(sheet, bg_sheet_find(sheet, "JobID") < 0 ? "JobIDRaw" : "JobID"),
        .cluster = bg_sheet_find(sheet, "Cluster"),
        .state = bg_sheet_find(sheet, "State"),
        .start = bg_sheet_find(sheet, "Start"),
        .end = bg_sheet_find(sheet, "End"),
        .tres = bg_sheet_find(sheet, BG_TRES_COLUMN),
        .order = request->dates,
        .jobs = jobs,
        .known = known,
        .first_start = NAN,
        .first_end = NAN,
        .last_start = NAN,
        .last_time = NAN};
    if (books.id < 0 || books.start < 0 || books.end < 0)
        return bg_refuse(diag, bg_row_place(sheet, &sheet->header), NULL,
                         "no column is called %s. Export the jobs with `" BG_SACCT_COMMAND "`.",
                         books.id < 0      ? "JobID"
                         : books.start < 0 ? "Start"
                                           : "End");
    if (request->gpus == 0)
        return bg_refuse(
            diag, bg_history_place(history), NULL,
            "sacct does not say how many GPUs there were to use. State it with --gpus N.");
    if (bg_sheet_date_order(sheet, books.start, &books.order, diag) != BG_OK)
        return BG_BAD_INPUT;
    for (size_t i = 0; i < sheet->row_count; i++)
        if (read_job(&books, &sheet->rows[i], diag) != BG_OK)
            return BG_BAD_INPUT;
    if (jobs->len == 0)
        return bg_refuse(
            diag, bg_history_place(history), BG_TRES_COLUMN,
            "no job held a GPU. Slurm records them only if AccountingStorageTRES has gres/gpu.");
    history->name = "utilization";
    history->percent = true;
    bg_history_note(history, "Read as sacct's records of jobs, %s.",
                    bg_history_span(books.first_start, books.last_time).s);
    bg_history_note(history,
                    "Utilization is the GPU-hours that jobs held, over those of %s GPUs. "
                    "That is neither MFU nor how busy the GPUs were.",
                    bg_count(request->gpus).s);
    bg_history_note(
        history,
        "Jobs may be missing before the first one ends and after the last one "
        "starts. A month with over %d such days at either end is partial, and is left out.",
        SLACK_DAYS);
    split_into_months(&books, request->gpus);
    if (check_months(history, request->gpus, diag) != BG_OK)
        return BG_BAD_INPUT;
    bg_history_fit_spread(history, 0, 1, diag);
    return BG_OK;
}
