#include "history/gauges.h"

#include <stdint.h>

// An hour has this many slots, each with one bit.
enum { SLOTS = 30, MOST_SERIES_DAYS = 5000000 };

typedef struct {
    double sum;
    uint32_t readings, slots;
} series_hour;

typedef struct {
    uint32_t series;
    int day;
    series_hour hours[BG_HOURS_PER_DAY];
} series_day;

struct bg_gauges {
    GHashTable *latest; // a series' name, to the day that it was last read on
    GHashTable *index;  // of series_day
    GPtrArray *days;
    GString *name;
    int first, end; // hours with a reading
};

static guint hash_day(const void *key) {
    const series_day *day = key;
    return day->series * 40009U + (guint)day->day;
}

static gboolean same_day(const void *first, const void *second) {
    const series_day *a = first, *b = second;
    return a->series == b->series && a->day == b->day;
}

bg_gauges *bg_gauges_create(void) {
    bg_gauges *gauges = g_new(bg_gauges, 1);
    *gauges = (bg_gauges){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                          g_hash_table_new(hash_day, same_day),
                          g_ptr_array_new_with_free_func(g_free),
                          g_string_new(NULL),
                          G_MAXINT,
                          0};
    return gauges;
}

void bg_gauges_free(bg_gauges *gauges) {
    g_hash_table_unref(gauges->latest);
    g_hash_table_unref(gauges->index);
    g_ptr_array_unref(gauges->days);
    g_string_free(gauges->name, TRUE);
    g_free(gauges);
}

size_t bg_gauges_series(const bg_gauges *gauges) {
    return g_hash_table_size(gauges->latest);
}

static series_day *day_of(bg_gauges *gauges, int day) {
    series_day *latest = g_hash_table_lookup(gauges->latest, gauges->name->str);
    if (latest && latest->day == day)
        return latest;
    series_day wanted = {latest ? latest->series : g_hash_table_size(gauges->latest), .day = day},
               *found = g_hash_table_lookup(gauges->index, &wanted);
    if (!found) {
        found = g_memdup2(&wanted, sizeof wanted);
        g_ptr_array_add(gauges->days, found);
        g_hash_table_add(gauges->index, found);
    }
    g_hash_table_insert(gauges->latest, g_strdup(gauges->name->str), found);
    return found;
}

bg_status bg_gauges_add(bg_gauges *gauges, const bg_sheet *page, const bg_record_line *row,
                        const GArray *labels, int column, double day, double value, bg_diag *diag) {
    g_string_truncate(gauges->name, 0);
    for (int rest = column; rest > 0; rest /= 10)
        g_string_append_c(gauges->name, (char)('0' + rest % 10));
    for (guint i = 0; i < labels->len; i++)
        g_string_append(g_string_append_c(gauges->name, '\n'),
                        bg_cell(row, g_array_index(labels, int, i)));
    double time = bg_hour_of_day(day);
    int hour = (int)time;
    series_hour *tally = &day_of(gauges, hour / BG_HOURS_PER_DAY)->hours[hour % BG_HOURS_PER_DAY];
    // The tenth of a second keeps a reading on the minute out of the slot before.
    tally->slots |= 1U << (int)((time - hour + 0.1 / BG_SECONDS_PER_HOUR) * SLOTS);
    if (!isnan(value)) {
        tally->sum += value;
        tally->readings++;
        gauges->first = MIN(gauges->first, hour);
        gauges->end = MAX(gauges->end, hour + 1);
    }
    if (gauges->days->len <= MOST_SERIES_DAYS)
        return BG_OK;
    return bg_refuse(diag, bg_row_place(page, row), NULL,
                     "the log's %s series have over %s days between them, which is the limit. Add "
                     "the series up when you export them, or pick some with --where.",
                     bg_count((double)bg_gauges_series(gauges)).s, bg_count(MOST_SERIES_DAYS).s);
}

bg_gauge_totals bg_gauges_total(const bg_gauges *gauges, const bg_gauge_totals *within,
                                bool in_step) {
    int first = within ? within->first : gauges->first,
        count = within ? within->count : MAX(0, gauges->end - gauges->first);
    bg_gauge_totals totals = {first, count, g_new0(double, count), g_new0(double, count),
                              g_new0(double, count)};
    g_autofree uint32_t *slots = g_new0(uint32_t, count);
    for (guint i = 0; i < gauges->days->len; i++) {
        const series_day *day = gauges->days->pdata[i];
        for (int k = 0; k < BG_HOURS_PER_DAY; k++) {
            const series_hour *tally = &day->hours[k];
            int h = day->day * BG_HOURS_PER_DAY + k - first;
            if (h < 0 || h >= count || !tally->slots)
                continue;
            (tally->readings ? totals.known : totals.unknown)[h]++;
            slots[h] |= tally->slots;
            if (tally->readings)
                totals.sum[h] +=
                    tally->sum / tally->readings * (in_step ? __builtin_popcount(tally->slots) : 1);
        }
    }
    for (int h = 0; h < count; h++)
        totals.sum[h] = totals.known[h] == 0 ? NAN
                        : in_step            ? totals.sum[h] / __builtin_popcount(slots[h])
                                             : totals.sum[h];
    return totals;
}

void bg_gauge_totals_clear(bg_gauge_totals *totals) {
    g_free(totals->sum);
    g_free(totals->known);
    g_free(totals->unknown);
}

bg_status bg_log_clock_read(const bg_log_clock *clock, const bg_sheet *page, bg_record_line *row,
                            double *day, bg_diag *diag) {
    if (row->skipped) {
        *day = bg_cell_day(bg_cell(row, clock->column), clock->order);
        return BG_OK;
    }
    bg_status status = bg_sheet_day(page, row, clock->column, clock->order, day, diag);
    row->skipped = isnan(*day) ? "with no date" : NULL;
    return status;
}

size_t *bg_log_clock_rows(bg_log_clock *clock, int month) {
    return &clock->rows[MIN((size_t)(month - 12 * BG_FIRST_YEAR), G_N_ELEMENTS(clock->rows) - 1)];
}
