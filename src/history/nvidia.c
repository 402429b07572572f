// An nvidia-smi log, as the share of each month in which the GPUs were in use.
#include "base/text.h"
#include "history/readers.h"

#include <math.h>

// A month counts if it has readings on this many days.
enum { FEWEST_DAYS = 14 };

typedef struct {
    double readings, working;
} gpu_hour;

typedef struct {
    bg_history *history;
    double stated_gpus;
    int host_column, gpu_column;
    double most_gpus, hours, days; // that the log shows
    double busy_sum;
    int days_in_month;
    double last_day;
} logbook;

static int first_column_of(const bg_sheet *sheet, const char *const *names) {
    int column = -1;
    for (; *names && column < 0; names++)
        column = bg_sheet_find(sheet, *names);
    return column;
}

// Every hour of every GPU weighs the same, however often it was sampled.
static void add_hour(logbook *book, const bg_dated_value *readings, size_t count) {
    g_autoptr(GHashTable) gpus = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree gpu_hour *tallies = g_new0(gpu_hour, count);
    size_t seen = 0;
    for (const bg_dated_value *one = readings; one < readings + count; one++) {
        g_autofree char *name = g_strconcat(bg_cell(one->row, book->host_column), "/",
                                            bg_cell(one->row, book->gpu_column), NULL);
        gpu_hour *tally = g_hash_table_lookup(gpus, name);
        if (!tally)
            g_hash_table_insert(gpus, g_steal_pointer(&name), tally = &tallies[seen++]);
        tally->readings++;
        tally->working += one->value > 0;
        book->busy_sum += one->value;
    }
    bg_history_month *month = bg_history_month_at(book->history, bg_month_of_day(readings->day));
    book->days_in_month = month->basis > 0 ? book->days_in_month : 0;
    // Where the GPUs are not told apart, the one tally stands for them all.
    double each =
        book->gpu_column < 0 && book->stated_gpus > 0 ? book->stated_gpus / (double)seen : 1;
    for (size_t i = 0; i < seen; i++)
        month->amount += each * tallies[i].working / tallies[i].readings;
    month->basis += book->stated_gpus > 0 ? book->stated_gpus : (double)seen;
    bool new_day = floor(readings->day) != book->last_day;
    book->last_day = floor(readings->day);
    book->days += new_day;
    book->days_in_month += new_day;
    month->partial = book->days_in_month < FEWEST_DAYS;
    book->most_gpus = fmax(book->most_gpus, (double)seen);
    book->hours++;
}

// The half second keeps a reading that is on the hour from being rounded into the hour before.
static double hour_of(const bg_dated_value *reading) {
    return floor(reading->day * BG_HOURS_PER_DAY + 0.5 / BG_SECONDS_PER_HOUR);
}

static bg_status check_capacity(const logbook *book, bg_diag *diag) {
    bg_history *history = book->history;
    bg_word seen = bg_count(book->most_gpus), stated = bg_count(book->stated_gpus);
    if (book->gpu_column < 0)
        bg_history_note(history,
                        "The log has no uuid or index to tell GPUs apart, so its readings "
                        "stand for %s.",
                        book->stated_gpus > 0 ? "all of them" : "one GPU");
    else if (book->stated_gpus == 0)
        bg_history_note(history,
                        "The capacity is the GPUs in the log, %s at most. If there were "
                        "others, state the total with --gpus.",
                        seen.s);
    else if (book->most_gpus > book->stated_gpus)
        return bg_refuse(diag, bg_history_place(history), "--gpus",
                         "is %s, but the log shows %s GPUs in one hour. Raise it, or leave it out.",
                         stated.s, seen.s);
    else if (book->most_gpus < book->stated_gpus)
        bg_warn(diag, bg_history_place(history), "--gpus",
                "is %s, but the log tells only %s apart, so the rest count as idle. If they were "
                "not, leave --gpus out, or log uuid too.",
                stated.s, seen.s);
    return BG_OK;
}

static void explain(const logbook *book, double readings, bg_diag *diag) {
    bg_history *history = book->history;
    bg_history_note(
        history,
        "Utilization is the share of hours in use, which is neither MFU nor nvidia-smi's "
        "busy percentage (%s on average here). A GPU counts as in use at every reading "
        "above 0%%.",
        bg_percent(book->busy_sum / readings).s);
    bg_history_note(history,
                    "Hours with no reading count as unknown, not as idle. A month with "
                    "readings on fewer than %d days is partial, and is left out.",
                    FEWEST_DAYS);
    if (book->days >= FEWEST_DAYS && book->hours < 0.8 * BG_HOURS_PER_DAY * book->days)
        bg_warn(diag, bg_history_place(history), NULL,
                "the log has readings in only %s of the hours of its days. If it ran only while "
                "there was work, utilization is overstated.",
                bg_percent(book->hours / (BG_HOURS_PER_DAY * book->days)).s);
}

bg_status bg_history_read_nvidia_smi(bg_history *history, const bg_history_request *request,
                                     bg_diag *diag) {
    bg_sheet *sheet = history->sheet;
    bg_series busy;
    int clock = -1;
    if (bg_sheet_numbers(sheet, BG_BUSY_COLUMN, request->decimal, &busy, diag) != BG_OK ||
        bg_sheet_date_column(sheet, request->date_column, -1, &clock, diag) != BG_OK)
        return BG_BAD_INPUT;
    if (clock < 0)
        return bg_refuse(diag, bg_row_place(sheet, &sheet->header), NULL,
                         "the log has no times. Make it with `" BG_NVIDIA_SMI_COMMAND "`.");
    for (size_t i = 0; i < busy.count; i++) {
        busy.values[i] /= busy.percent ? 1 : 100;
        if (busy.values[i] < 0 || busy.values[i] > 1)
            return bg_refuse(diag, bg_row_place(sheet, busy.rows[i]), BG_BUSY_COLUMN,
                             "%s is not between 0 and 100%%. Mend it, or empty the cell.",
                             bg_percent(busy.values[i]).s);
    }
    g_autoptr(GArray) dated = bg_history_date_values(history, &busy, clock, request->dates, diag);
    if (!dated)
        return BG_BAD_INPUT;
    logbook book = {history, request->gpus,
                    .host_column =
                        first_column_of(sheet, (const char *[]){"hostname", "host", "node", NULL}),
                    .gpu_column = first_column_of(
                        sheet, (const char *[]){"uuid", "gpu_uuid", "pci.bus_id", "index", NULL})};
    const bg_dated_value *readings = (const bg_dated_value *)dated->data;
    for (size_t first = 0, end = 0; first < dated->len; first = end) {
        while (end < dated->len && hour_of(&readings[end]) == hour_of(&readings[first]))
            end++;
        add_hour(&book, readings + first, end - first);
    }
    bg_history_skip_partial_months(history, dated);
    history->name = "utilization";
    history->percent = true;
    bg_history_note(history, "Read as an nvidia-smi log, %s.",
                    bg_history_span(readings->day, book.last_day).s);
    if (check_capacity(&book, diag) != BG_OK)
        return BG_BAD_INPUT;
    explain(&book, dated->len, diag);
    bg_history_fit_spread(history, 0, 1, diag);
    return BG_OK;
}
