// Any log of times and the GPUs in use, as Prometheus and Grafana export them.
#include "base/text.h"
#include "history/gauges.h"

#include <string.h>

// A quota and a queue are read beside the count, where the file has them.
enum { USED, QUOTA, QUEUE, GAUGES, MOST_GPUS = 10000000 };

typedef struct {
    bg_source *source;
    bg_log_clock clock;
    GArray *counts; // of bg_number_column; they add up
    bg_number_column quota, queue;
    GArray *labels; // the columns that tell series apart
    bool in_step;   // the series are read at the same times
    double unit;    // the GPUs that a count of 1 stands for
    bg_gauges *gauges[GAUGES];
    bg_faulty_rows impossible, blank;
    double with_quota, at_quota; // readings
} logbook;

static bg_number_column *first_count(const logbook *book) {
    return (bg_number_column *)book->counts->data;
}

static bg_status read_count(logbook *book, const bg_sheet *page, bg_record_line *row,
                            bg_number_column *column, double *count, bg_diag *diag) {
    if (bg_sheet_number(page, row, column, count, diag) != BG_OK)
        return BG_BAD_INPUT;
    double stated = book->source->request->gpus;
    if (*count < 0 ||
        (column->percent ? *count > 1 : *count * book->unit > (stated > 0 ? stated : MOST_GPUS))) {
        bg_faulty_rows_add(&book->impossible, row, column->column);
        row->skipped = BG_IMPOSSIBLE_ROW;
    }
    return BG_OK;
}

static bg_status read_row(logbook *book, const bg_sheet *page, bg_record_line *row, bg_diag *diag) {
    double values[GAUGES] = {NAN}, day = NAN;
    for (guint i = 0; i < book->counts->len; i++) {
        double count = NAN;
        if (read_count(book, page, row, first_count(book) + i, &count, diag) != BG_OK)
            return BG_BAD_INPUT;
        if (!isnan(count))
            values[USED] = count + (isnan(values[USED]) ? 0 : values[USED]);
    }
    if (isnan(values[USED])) {
        row->skipped = "with no value";
        bg_faulty_rows_add(&book->blank, row, first_count(book)->column);
    }
    if (row->skipped)
        return BG_OK;
    if (bg_sheet_number(page, row, &book->quota, &values[QUOTA], diag) != BG_OK ||
        bg_sheet_number(page, row, &book->queue, &values[QUEUE], diag) != BG_OK ||
        bg_log_clock_read(&book->clock, page, row, &day, diag) != BG_OK)
        return BG_BAD_INPUT;
    if (row->skipped)
        return BG_OK;
    for (int k = 0; k < GAUGES; k++)
        if (values[k] >= 0 && values[k] <= MOST_GPUS &&
            bg_gauges_add(book->gauges[k], page, row, book->labels, 0, day, values[k], diag) !=
                BG_OK)
            return BG_BAD_INPUT;
    book->with_quota += values[QUOTA] > 0;
    book->at_quota += values[QUOTA] > 0 && values[USED] >= BG_NEAR_QUOTA * values[QUOTA];
    ++*bg_log_clock_rows(&book->clock, bg_month_of_day(day));
    return BG_OK;
}

// The classes that the labels name, which the first rows of each page stand for.
static void add_classes(const logbook *book, const bg_sheet *page) {
    enum { ROWS_SAMPLED = 100 };
    for (size_t i = 0, sampled = 0; i < page->row_count && sampled < ROWS_SAMPLED; i++) {
        sampled += !page->rows[i].skipped;
        for (guint k = 0; !page->rows[i].skipped && k < book->labels->len; k++)
            bg_source_add_class(book->source,
                                bg_cell(&page->rows[i], g_array_index(book->labels, int, k)));
    }
}

static bg_status read_page(bg_sheet *page, void *context, bg_diag *diag) {
    logbook *book = context;
    if (bg_sheet_date_order(page, book->clock.column, &book->clock.order, diag) != BG_OK ||
        bg_sheet_settle_mark(page, &book->quota, diag) != BG_OK ||
        bg_sheet_settle_mark(page, &book->queue, diag) != BG_OK)
        return BG_BAD_INPUT;
    bg_status status = BG_OK;
    for (guint i = 0; status == BG_OK && i < book->counts->len; i++)
        status = bg_sheet_settle_mark(page, first_count(book) + i, diag);
    for (size_t i = 0; status == BG_OK && i < page->row_count; i++)
        if (!page->rows[i].skipped)
            status = read_row(book, page, &page->rows[i], diag);
    add_classes(book, page);
    return status;
}

static bool is_label(const bg_sheet *sheet, int column) {
    const char *cell = bg_first_cell(sheet, column);
    return bg_mentions(sheet->header.cells[column],
                       "(^|[^a-z])(id|num|no|index|gpu|node|host|region|zone|rack|team|cluster|"
                       "user|project|pool|type)$") ||
           (*cell && !bg_holds_numbers(sheet, column) && !bg_cell_is_date(cell));
}

static bool is_count(const logbook *book, int column) {
    for (guint i = 0; i < book->counts->len; i++)
        if (first_count(book)[i].column == column)
            return true;
    return false;
}

// The columns named as GPUs in use; or else every column of numbers that is nothing else.
static void find_counts(logbook *book) {
    const bg_sheet *sheet = book->source->history->sheet;
    const char *named = book->source->request->column;
    for (int any = 0; any < 2 && book->counts->len == 0; any++) {
        for (int i = 0; i < (int)sheet->header.count; i++) {
            const char *title = sheet->header.cells[i];
            bool suits = named ? i == bg_sheet_find(sheet, named)
                         : any ? !is_label(sheet, i) && *bg_first_cell(sheet, i) &&
                                     !bg_mentions(title, BG_QUOTA_TITLE "|" BG_QUEUE_TITLE)
                               : bg_counts_gpus_in_use(title);
            if (suits && i != book->clock.column)
                g_array_append_vals(book->counts,
                                    &(bg_number_column){i, .mark = book->source->request->decimal},
                                    1);
        }
    }
}

static bool counts_nodes(const char *title) {
    return bg_mentions(title, "nodes") && !bg_mentions(title, "gpus");
}

// It must count the same thing as the column in use: pending_gpus, and not pending_jobs.
static int column_beside(const logbook *book, const char *pattern) {
    const bg_history *history = book->source->history;
    for (int i = 0; i < (int)history->sheet->header.count; i++) {
        const char *title = history->sheet->header.cells[i];
        if (bg_mentions(title, pattern) && !is_count(book, i) && !is_label(history->sheet, i) &&
            !bg_mentions(title, "job|pod|cpu|mem|time|hour|sec|power|temp|cost|%") &&
            (counts_nodes(title) == counts_nodes(history->name) || !bg_mentions(title, "gpu|node")))
            return i;
    }
    return -1;
}

// Rows that share a time are different series if a label tells them apart, and else repeats.
static void compare_times(logbook *book, bg_diag *diag) {
    const bg_sheet *sheet = book->source->history->sheet;
    g_autoptr(GHashTable) times = g_hash_table_new(g_str_hash, g_str_equal),
                          values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    size_t rows = 0, clashes = 0;
    const bg_record_line *clash = NULL;
    for (const bg_record_line *row = sheet->rows; row < sheet->rows + sheet->row_count; row++) {
        if (row->skipped)
            continue;
        const char *time = bg_cell(row, book->clock.column),
                   *value = bg_cell(row, first_count(book)->column);
        GString *key = g_string_new(time);
        for (guint i = 0; i < book->labels->len; i++)
            g_string_append_printf(key, "\n%s", bg_cell(row, g_array_index(book->labels, int, i)));
        const char *earlier = g_hash_table_lookup(values, key->str);
        if (earlier && strcmp(earlier, value) != 0 && clashes++ == 0)
            clash = row;
        g_hash_table_insert(values, g_string_free(key, FALSE), (char *)value);
        g_hash_table_add(times, (char *)time);
        rows++;
    }
    book->in_step = 4 * (size_t)g_hash_table_size(times) <= 3 * rows;
    // When the clocks go back, one hour comes twice.
    if (clash && 100 * clashes > rows)
        bg_warn(diag, bg_row_place(sheet, clash), NULL,
                "this row has the time of an earlier one and another value, and no column names "
                "what each is of. Such rows are averaged. If they should add up, add a column "
                "such as `team` or `node`.");
}

static bg_status find_columns(logbook *book, bg_diag *diag) {
    bg_history *history = book->source->history;
    const bg_sheet *sheet = history->sheet;
    int named = history->name ? bg_sheet_column(sheet, history->name, diag) : -1;
    if (history->name && named < 0)
        return BG_BAD_INPUT;
    book->clock.column = bg_source_clock(
        book->source, named, "the log has no times. Name their column with --date-column.", diag);
    if (book->clock.column < 0)
        return BG_BAD_INPUT;
    find_counts(book);
    if (book->counts->len == 0 ||
        (book->counts->len > 1 && book->source->request->kind != BG_HISTORY_LOAD)) {
        g_autofree char *choices = bg_sheet_choices(&sheet->header, "");
        return bg_refuse(diag, bg_row_place(sheet, &sheet->header), NULL,
                         "say which column has the GPUs in use, with --column NAME%s. %s",
                         book->counts->len ? ", or give --kind load to add them up" : "", choices);
    }
    history->name =
        book->counts->len > 1 ? "GPUs in use" : bg_cell(&sheet->header, first_count(book)->column);
    book->unit = counts_nodes(history->name) ? history->gpus_per_node : 1;
    book->quota.column = column_beside(book, BG_QUOTA_TITLE);
    book->queue.column = column_beside(book, BG_QUEUE_TITLE);
    for (int i = 0; i < (int)sheet->header.count; i++)
        if (i != book->clock.column && !is_count(book, i) && is_label(sheet, i))
            g_array_append_val(book->labels, i);
    bg_source_add_class(book->source, history->name);
    compare_times(book, diag);
    return BG_OK;
}

static void explain(const logbook *book, const bg_load *load) {
    bg_history *history = book->source->history;
    const bg_record_line *header = &history->sheet->header;
    g_autoptr(GPtrArray) names = g_ptr_array_new(), labels = g_ptr_array_new();
    for (guint i = 0; i < book->counts->len; i++)
        g_ptr_array_add(names, (char *)header->cells[first_count(book)[i].column]);
    for (guint i = 0; i < book->labels->len; i++)
        g_ptr_array_add(labels, (char *)header->cells[g_array_index(book->labels, int, i)]);
    g_autofree char *counted = bg_join_words(names, "plus"), *told = bg_join_words(labels, "and");
    bg_history_note(
        history,
        "Read as a log of the %s in use (%s), %s. Hours with no reading count as "
        "unknown, not as idle. For only the spread of the column, give --kind values.",
        history->percent              ? "share of GPUs"
        : counts_nodes(history->name) ? "nodes"
                                      : "GPUs",
        counted,
        bg_history_span(bg_day_of_hour(load->first), bg_day_of_hour(load->first + load->count - 1))
            .s);
    size_t series = bg_gauges_series(book->gauges[USED]);
    if (series > 1)
        bg_history_note(history,
                        "The rows hold %s series, told apart by %s, which are added up. To fit "
                        "one, pick it with --where.",
                        bg_count((double)series).s, told);
    if (book->quota.column >= 0)
        bg_history_note(history, "The quota is '%s'.", header->cells[book->quota.column]);
    if (book->queue.column >= 0)
        bg_history_note(history, "The queue is '%s'.", header->cells[book->queue.column]);
}

// In GPUs; NULL if the gauge has no readings.
static double *hourly(const logbook *book, int gauge, const bg_gauge_totals *within) {
    if (bg_gauges_series(book->gauges[gauge]) == 0)
        return NULL;
    g_auto(bg_gauge_totals) totals = bg_gauges_total(book->gauges[gauge], within, book->in_step);
    for (int h = 0; h < totals.count; h++)
        totals.sum[h] *= book->unit;
    return g_steal_pointer(&totals.sum);
}

static void add_months(logbook *book, const bg_load *load) {
    bg_history *history = book->source->history;
    int last = bg_month_of_hour(load->first + load->count - 1);
    for (int h = 0; h < load->count; h++) {
        int number = bg_month_of_hour(load->first + h);
        double rows = (double)*bg_log_clock_rows(&book->clock, number);
        if (isnan(load->used[h]) || (rows == 0 && number == last))
            continue;
        bg_history_month *month = bg_history_month_at(history, number);
        month->gpu_hours += load->used[h];
        month->amount = month->gpu_hours / book->unit;
        month->basis++;
        month->rows = rows;
    }
    bg_history_mark_thin_ends(history);
}

// Days of work between idle nights are no slip, so only rare peaks are suspect.
static void warn_of_spikes(const bg_history *history, const bg_gauge_totals *used, bg_diag *diag) {
    enum { RARE = 20 };
    int known = 0;
    g_autofree double *curve = bg_duration_curve(used->sum, used->count, &known);
    bg_warn_of_stray_values(history->sheet, history->name, curve, NULL,
                            (size_t)MIN(known, MAX(2 * known / RARE, 2 * RARE / 5)), diag);
}

static bg_status fit_log(logbook *book, bg_diag *diag) {
    bg_history *history = book->source->history;
    double stated = book->source->request->gpus;
    history->percent = first_count(book)->percent;
    g_autofree char *rule =
        history->percent
            ? g_strdup("between 0 and 100%")
            : g_strdup_printf("between 0 and %s GPUs", bg_count(stated > 0 ? stated : MOST_GPUS).s);
    bg_warn_of_impossible(&book->impossible, history, rule, diag);
    g_auto(bg_gauge_totals) used = bg_gauges_total(book->gauges[USED], NULL, book->in_step);
    if (used.count == 0)
        return bg_refuse(diag, bg_history_place(history), history->name,
                         "no row has both a time and a count. Check the columns' names.");
    if (history->percent &&
        (stated == 0 || book->counts->len > 1 || bg_gauges_series(book->gauges[USED]) > 1))
        return bg_refuse(diag, bg_history_place(history), history->name,
                         "shares in use take one series, and the GPUs that it is a share of. Pick "
                         "it with --column or --where, and state them with --gpus N.");
    book->unit = history->percent ? stated : book->unit;
    warn_of_spikes(history, &used, diag);
    if (book->blank.count > 0 && bg_gauges_series(book->gauges[USED]) > 1)
        bg_warn(diag, (bg_place){history->sheet->file, book->blank.line, 0}, history->name,
                "this is the first row with no value. Where other series have one, it counts as "
                "0. If it is unknown, remove that time's other rows too.");
    bg_load load = {used.first, used.count, .used = hourly(book, USED, &used),
                    .queue = history->percent ? NULL : hourly(book, QUEUE, &used),
                    .quota = history->percent ? NULL : hourly(book, QUOTA, &used)};
    if (!load.quota && stated > 0) {
        load.quota = g_new(double, load.count);
        for (int h = 0; h < load.count; h++)
            load.quota[h] = stated;
    }
    explain(book, &load);
    bg_load_hold_readings(&load);
    add_months(book, &load);
    bg_source_add_demand(book->source, load, book->at_quota / fmax(1, book->with_quota), diag);
    bg_history_fit_spread(history, 0, history->percent ? 1 : INFINITY, diag);
    return BG_OK;
}

bg_status bg_history_read_counts(bg_source *source, bg_diag *diag) {
    g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(bg_number_column)),
                      labels = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(bg_gauges) used = bg_gauges_create(), quota = bg_gauges_create(),
                         queue = bg_gauges_create();
    logbook book = {source,
                    .clock.order = source->request->dates,
                    .counts = counts,
                    .quota.mark = source->request->decimal,
                    .queue.mark = source->request->decimal,
                    .labels = labels,
                    .gauges = {used, quota, queue}};
    if (find_columns(&book, diag) != BG_OK ||
        bg_source_read(source, read_page, &book, diag) != BG_OK)
        return BG_BAD_INPUT;
    return fit_log(&book, diag);
}
