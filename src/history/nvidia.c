// A log of how busy each GPU was, from nvidia-smi or DCGM, as the GPUs in use in each hour.
#include "base/text.h"
#include "history/gauges.h"

#include <string.h>

// A month counts if it has readings on this many days.
enum { FEWEST_DAYS = 14 };

typedef struct {
    bg_source *source;
    bg_log_clock clock;
    GArray *busy;   // of bg_number_column: one, or one for each GPU
    GArray *labels; // the columns that tell GPUs apart
    int model, mig; // columns
    bool named;     // GPUs are told apart
    bg_gauges *gauges;
    GHashTable *models;
    bg_faulty_rows impossible;
    double readings, busy_sum;
    double most_gpus, hours, days; // that the log shows
} logbook;

// NaN if it is unknown.
static bg_status read_busy(logbook *book, const bg_sheet *page, const bg_record_line *row,
                           bg_number_column *column, double *busy, bg_diag *diag) {
    if (bg_sheet_number(page, row, column, busy, diag) != BG_OK)
        return BG_BAD_INPUT;
    *busy /= column->percent ? 1 : 100;
    if (*busy < 0 || *busy > 1)
        bg_faulty_rows_add(&book->impossible, row, column->column);
    if (*busy < 0 || *busy > 1 || (*busy == 0 && bg_same_word(bg_cell(row, book->mig), "Enabled")))
        *busy = NAN;
    return BG_OK;
}

static bg_status read_row(logbook *book, const bg_sheet *page, bg_record_line *row, double *busy,
                          bg_diag *diag) {
    bg_number_column *columns = (bg_number_column *)book->busy->data;
    size_t impossible = book->impossible.count, known = 0;
    for (guint i = 0; i < book->busy->len; i++) {
        if (read_busy(book, page, row, &columns[i], &busy[i], diag) != BG_OK)
            return BG_BAD_INPUT;
        known += !isnan(busy[i]);
    }
    if (known == 0)
        row->skipped = book->impossible.count > impossible ? BG_IMPOSSIBLE_ROW : "with no value";
    double day = NAN;
    if (bg_log_clock_read(&book->clock, page, row, &day, diag) != BG_OK)
        return BG_BAD_INPUT;
    if (isnan(day) || row->count <= (size_t)columns->column)
        return BG_OK;
    for (guint i = 0; i < book->busy->len; i++) {
        if (bg_gauges_add(book->gauges, page, row, book->labels, columns[i].column, day,
                          isnan(busy[i]) ? NAN : (double)(busy[i] > 0), diag) != BG_OK)
            return BG_BAD_INPUT;
        book->busy_sum += isnan(busy[i]) ? 0 : busy[i];
    }
    book->readings += (double)known;
    *bg_log_clock_rows(&book->clock, bg_month_of_day(day)) += known > 0;
    enum { MOST_MODELS = 1000 };
    const char *model = bg_cell(row, book->model);
    if (g_hash_table_size(book->models) < MOST_MODELS &&
        !g_hash_table_contains(book->models, model)) {
        g_hash_table_add(book->models, g_strdup(model));
        bg_source_add_class(book->source, model);
    }
    return BG_OK;
}

static bg_status read_page(bg_sheet *page, void *context, bg_diag *diag) {
    logbook *book = context;
    bg_status status = bg_sheet_date_order(page, book->clock.column, &book->clock.order, diag);
    for (guint i = 0; status == BG_OK && i < book->busy->len; i++)
        status = bg_sheet_settle_mark(page, &g_array_index(book->busy, bg_number_column, i), diag);
    g_autofree double *busy = g_new(double, book->busy->len);
    for (size_t i = 0; status == BG_OK && i < page->row_count; i++)
        if (!page->rows[i].skipped)
            status = read_row(book, page, &page->rows[i], busy, diag);
    return status;
}

// Every hour of every GPU weighs the same, however often it was sampled.
static bg_load add_hours(logbook *book, const bg_gauge_totals *totals) {
    bg_history *history = book->source->history;
    double stated = book->source->request->gpus;
    bg_load load = {totals->first, totals->count, .used = g_new(double, totals->count),
                    .quota = g_new(double, totals->count)};
    for (int h = 0, last_day = 0, days_in_month = 0; h < totals->count; h++) {
        double known = totals->known[h], seen = known + totals->unknown[h];
        load.used[h] = load.quota[h] = NAN;
        if (known == 0)
            continue;
        // Where the GPUs are not told apart, the readings stand for them all.
        double each = !book->named && stated > 0 ? stated / seen : 1;
        load.used[h] = each * totals->sum[h];
        load.quota[h] = stated > 0 ? stated - each * totals->unknown[h] : known;
        bg_history_month *month = bg_history_month_at(history, bg_month_of_hour(load.first + h));
        int day = (load.first + h) / BG_HOURS_PER_DAY;
        days_in_month = (month->basis > 0 ? days_in_month : 0) + (day != last_day);
        month->gpu_hours = month->amount += load.used[h];
        month->basis += load.quota[h];
        month->partial = days_in_month < FEWEST_DAYS;
        book->days += day != last_day;
        last_day = day;
        book->most_gpus = fmax(book->most_gpus, seen);
        book->hours++;
    }
    return load;
}

static bg_status check_capacity(const logbook *book, bg_diag *diag) {
    bg_history *history = book->source->history;
    double stated_gpus = book->source->request->gpus;
    bg_word seen = bg_count(book->most_gpus), stated = bg_count(stated_gpus);
    if (!book->named)
        bg_history_note(history,
                        "The log has no uuid or index to tell GPUs apart, so its readings "
                        "stand for %s.",
                        stated_gpus > 0 ? "all of them" : "one GPU");
    else if (stated_gpus == 0)
        bg_history_note(history,
                        "The capacity is the GPUs in the log, %s at most. If there were "
                        "others, state the total with --gpus.",
                        seen.s);
    else if (book->most_gpus > stated_gpus)
        return bg_refuse(diag, bg_history_place(history), "--gpus",
                         "is %s, but the log shows %s GPUs in one hour. Raise it, or leave it out.",
                         stated.s, seen.s);
    else if (book->most_gpus < stated_gpus)
        bg_warn(diag, bg_history_place(history), "--gpus",
                "is %s, but the log tells only %s apart, so the rest count as idle. If they were "
                "not, leave --gpus out, or log uuid too.",
                stated.s, seen.s);
    if (book->labels->len == 1 && bg_column_like(history->sheet, "uuid|^serial$") < 0 &&
        book->named)
        bg_history_note(history,
                        "With no uuid or hostname, the log is taken to be of one machine.");
    return BG_OK;
}

static void warn_of_gaps(const logbook *book, const bg_gauge_totals *totals, bg_diag *diag) {
    const double NOTABLE = 0.01, MOST = 0.8;
    const bg_history *history = book->source->history;
    double known = totals->count * bg_known_mean(totals->known, 0, totals->count, NULL),
           unknown = totals->count * bg_known_mean(totals->unknown, 0, totals->count, NULL);
    if (unknown > NOTABLE * known)
        bg_warn(diag, bg_history_place(history), NULL,
                "%s of the GPU-hours in the log have no utilization, as happens in MIG mode. They "
                "count as neither used nor available, so the row lacks their work. sacct's "
                "records would show it.",
                bg_percent(unknown / (known + unknown)).s);
    if (known + unknown < MOST * book->most_gpus * book->hours)
        bg_warn(diag, bg_history_place(history), NULL,
                "an hour has readings of %s GPUs on average, and of %s at most. If the others were "
                "at work but not logged, the row understates demand.",
                bg_plain((known + unknown) / book->hours).s, bg_count(book->most_gpus).s);
    if (book->days >= FEWEST_DAYS && book->hours < MOST * BG_HOURS_PER_DAY * book->days)
        bg_warn(diag, bg_history_place(history), NULL,
                "the log has readings in only %s of the hours of its days. If it ran only while "
                "there was work, utilization is overstated.",
                bg_percent(book->hours / (BG_HOURS_PER_DAY * book->days)).s);
}

static bg_status fit_log(logbook *book, bg_diag *diag) {
    bg_history *history = book->source->history;
    g_auto(bg_gauge_totals) totals = bg_gauges_total(book->gauges, NULL, false);
    bg_warn_of_impossible(&book->impossible, history, "between 0 and 100%", diag);
    if (totals.count == 0)
        return bg_refuse(diag, bg_history_place(history), history->name,
                         "no row has both a time and a utilization. A GPU in MIG mode reports "
                         "none: use sacct's records for it.");
    bg_load load = add_hours(book, &totals);
    for (guint i = 0; i < history->months->len; i++) {
        const bg_history_month *month = &g_array_index(history->months, bg_history_month, i);
        if (month->partial)
            bg_row_counts_skip(&history->rows, "in a partial month",
                               *bg_log_clock_rows(&book->clock, month->month));
    }
    bg_history_note(
        history, "Read as a log of how busy each GPU was, %s.",
        bg_history_span(bg_day_of_hour(load.first), bg_day_of_hour(load.first + load.count - 1)).s);
    if (check_capacity(book, diag) != BG_OK) {
        bg_load_clear(&load);
        return BG_BAD_INPUT;
    }
    bg_history_note(history,
                    "Utilization is the share of hours in use, which is neither MFU nor the busy "
                    "percentage (%s on average here). A GPU counts as in use at every reading "
                    "above 0%%.",
                    bg_percent(book->busy_sum / book->readings).s);
    bg_history_note(history,
                    "Hours with no reading count as unknown, not as idle. A month with readings on "
                    "fewer than %d days is partial: the demand row uses it, but not the spread.",
                    FEWEST_DAYS);
    warn_of_gaps(book, &totals, diag);
    history->name = "utilization";
    history->percent = history->has_capacity = true;
    bg_load_hold_readings(&load);
    bg_source_add_demand(book->source, load, 0, diag);
    bg_history_fit_spread(history, 0, 1, diag);
    return BG_OK;
}

static bg_status find_columns(logbook *book, bg_diag *diag) {
    bg_history *history = book->source->history;
    const bg_sheet *sheet = history->sheet;
    g_autoptr(GArray) columns = bg_busy_columns(sheet);
    if (history->name) {
        int named = bg_sheet_column(sheet, history->name, diag);
        if (named < 0)
            return BG_BAD_INPUT;
        g_array_append_val(g_array_set_size(columns, 0), named);
    }
    if (columns->len == 0)
        return bg_refuse(diag, bg_history_place(history), NULL,
                         "no column is called " BG_BUSY_COLUMN
                         ". Make the log with `" BG_NVIDIA_SMI_COMMAND
                         "`, add its header, or name the busy percentage with --column.");
    for (guint i = 0; i < columns->len; i++)
        g_array_append_vals(book->busy,
                            &(bg_number_column){g_array_index(columns, int, i),
                                                .mark = book->source->request->decimal},
                            1);
    int first = g_array_index(columns, int, 0),
        labels[] = {bg_gpu_id_column(sheet),
                    bg_column_like(sheet, "^(hostname|host|node|instance)$")};
    history->name = bg_cell(&sheet->header, first);
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        if (labels[i] >= 0 && labels[i] != first)
            g_array_append_val(book->labels, labels[i]);
    book->named = labels[0] >= 0 || columns->len > 1;
    book->model = bg_column_like(sheet, "^(gpu.?)?(model|name|model.?name)$");
    book->mig = bg_sheet_find(sheet, "mig.mode.current");
    book->clock.column =
        bg_source_clock(book->source, first,
                        "the log has no times. Make it with `" BG_NVIDIA_SMI_COMMAND "`.", diag);
    return book->clock.column < 0 ? BG_BAD_INPUT : BG_OK;
}

bg_status bg_history_read_nvidia_smi(bg_source *source, bg_diag *diag) {
    g_autoptr(GArray) busy = g_array_new(FALSE, FALSE, sizeof(bg_number_column)),
                      labels = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(bg_gauges) gauges = bg_gauges_create();
    g_autoptr(GHashTable) models = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    logbook book = {source,           .clock.order = source->request->dates,
                    .busy = busy,     .labels = labels,
                    .gauges = gauges, .models = models};
    if (find_columns(&book, diag) != BG_OK ||
        bg_source_read(source, read_page, &book, diag) != BG_OK)
        return BG_BAD_INPUT;
    return fit_log(&book, diag);
}
