// Which of a sheet's rows are in use, and why the others are not.
#include "base/text.h"
#include "csv/sheet.h"

#include <string.h>

// A Slurm job may be called anything.
static bool names_a_job(const bg_sheet *sheet) {
    return bg_same_word(sheet->header.cells[0], "JobName");
}

static bool starts_with_any(const char *cell, const char *const *starts) {
    for (; *starts; starts++)
        if (g_ascii_strncasecmp(cell, *starts, strlen(*starts)) == 0)
            return true;
    return false;
}

static bool is_total(const char *label) {
    static const char *const labels[] = {"total", "totals",  "grand total", "subtotal",
                                         "sum",   "average", "mean",        "median"};
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        if (bg_same_word(label, labels[i]))
            return true;
    // Total 2026 is one, but Total Energies is a supplier.
    return starts_with_any(label, (const char *[]){"total:", "total (", "total 2", NULL});
}

static bool is_comment(const char *label, const char *last, bool fills_the_row) {
    static const char *const rules[] = {"---", "===", NULL};
    return (*label == '#' && !fills_the_row) ||
           (starts_with_any(label, rules) && starts_with_any(last, rules)) ||
           starts_with_any(label, (const char *[]){"source:", "note:", "notes:", NULL});
}

bg_status bg_sheet_sort_rows(bg_sheet *sheet, bg_diag *diag) {
    for (bg_record_line *row = sheet->rows; row < sheet->rows + sheet->row_count; row++) {
        size_t filled = 0, like_header = 0;
        const char *label = "";
        for (size_t i = 0; i < row->count; i++) {
            filled = *row->cells[i] ? i + 1 : filled;
            label = *label ? label : row->cells[i];
            like_header += bg_same_word(row->cells[i], bg_cell(&sheet->header, (int)i));
        }
        if (filled == 0)
            row->skipped = "empty";
        else if (like_header == row->count && row->count >= sheet->header.count)
            row->skipped = "repeating the header";
        else if (is_comment(label, row->cells[filled - 1], filled >= sheet->header.count) &&
                 !names_a_job(sheet))
            row->skipped = "with a comment";
        else if (is_total(label) && !names_a_job(sheet))
            row->skipped = "with a total";
        else if (filled > sheet->header.count)
            return bg_refuse(
                diag, bg_row_place(sheet, row), NULL,
                "this row has %zu cells, and the header has %zu. %s any cell that holds a '%c'.",
                filled, sheet->header.count, sheet->delimiter == '|' ? "Change" : "Quote",
                sheet->delimiter);
    }
    return BG_OK;
}

bg_sheet *bg_sheet_without_subtotals(bg_sheet *sheet) {
    for (size_t i = 0; sheet && !names_a_job(sheet) && i < sheet->row_count; i++) {
        bg_record_line *row = &sheet->rows[i];
        const char *label = "";
        for (size_t cell = 0; !*label && cell < row->count; cell++)
            label = row->cells[cell];
        const char *last_word = strrchr(label, ' ');
        if (!row->skipped && last_word && bg_same_word(last_word + 1, "total"))
            row->skipped = "with a total";
    }
    return sheet;
}

struct bg_row_filter {
    const char *file;
    GStrv parts; // the column's name, and the value wanted
    char *reason;
    int column;
    size_t kept;
    GPtrArray *others; // the first few values that were not wanted
};

bg_row_filter *bg_row_filter_create(const bg_sheet *sheet, const char *condition, bg_diag *diag) {
    g_auto(GStrv) parts = g_strsplit(condition, "=", 2);
    if (g_strv_length(parts) != 2) {
        bg_refuse(diag, BG_NOWHERE, "--where", "write COLUMN=VALUE, not '%s'.", condition);
        return NULL;
    }
    int column = bg_sheet_column(sheet, g_strstrip(parts[0]), diag);
    if (column < 0)
        return NULL;
    g_strstrip(parts[1]);
    bg_row_filter *filter = g_new(bg_row_filter, 1);
    *filter = (bg_row_filter){sheet->file, g_steal_pointer(&parts),
                              g_strconcat("without ", condition, NULL), column,
                              .others = g_ptr_array_new_with_free_func(g_free)};
    return filter;
}

void bg_row_filter_apply(bg_row_filter *filter, bg_sheet *page) {
    enum { MOST_OTHERS = 200 };
    const char *reason = bg_pool_printf(page->pool, "%s", filter->reason);
    for (bg_record_line *row = page->rows; row < page->rows + page->row_count; row++) {
        const char *cell = bg_cell(row, filter->column);
        if (!row->skipped && !bg_same_word(cell, filter->parts[1])) {
            row->skipped = reason;
            if (filter->kept == 0 && filter->others->len < MOST_OTHERS &&
                !g_ptr_array_find_with_equal_func(filter->others, cell, g_str_equal, NULL))
                g_ptr_array_add(filter->others, g_strdup(cell));
        }
        filter->kept += !row->skipped;
    }
}

bg_status bg_row_filter_check(const bg_row_filter *filter, bg_diag *diag) {
    if (filter->kept > 0)
        return BG_OK;
    bg_guess guess = bg_guess_start(filter->parts[1]);
    for (guint i = 0; i < filter->others->len; i++)
        bg_guess_offer(&guess, filter->others->pdata[i]);
    g_autofree char *hint = bg_guess_hint(&guess);
    return bg_refuse(diag, (bg_place){filter->file, 0, 0}, filter->parts[0], "no row has '%s'. %s",
                     filter->parts[1], hint);
}

void bg_row_filter_free(bg_row_filter *filter) {
    g_strfreev(filter->parts);
    g_free(filter->reason);
    g_ptr_array_unref(filter->others);
    g_free(filter);
}

bg_status bg_sheet_filter(bg_sheet *sheet, const char *condition, bg_diag *diag) {
    g_autoptr(bg_row_filter) filter = bg_row_filter_create(sheet, condition, diag);
    if (!filter)
        return BG_BAD_INPUT;
    bg_row_filter_apply(filter, sheet);
    return bg_row_filter_check(filter, diag);
}

void bg_row_counts_skip(bg_row_counts *account, const char *reason, size_t count) {
    if (count == 0)
        return;
    if (!account->reasons)
        account->reasons = g_array_new(FALSE, FALSE, sizeof(bg_skipped_rows));
    GArray *reasons = account->reasons;
    guint i = 0;
    while (i < reasons->len &&
           strcmp(g_array_index(reasons, bg_skipped_rows, i).reason, reason) != 0)
        i++;
    if (i == reasons->len)
        g_array_append_vals(reasons, &(bg_skipped_rows){g_strdup(reason), 0}, 1);
    g_array_index(reasons, bg_skipped_rows, i).count += count;
    account->used -= count;
    account->skipped += count;
}

void bg_row_counts_add(bg_row_counts *account, const bg_sheet *page) {
    account->header_line = page->header.line;
    account->used += page->row_count;
    for (size_t i = 0; i < page->row_count; i++)
        if (page->rows[i].skipped)
            bg_row_counts_skip(account, page->rows[i].skipped, 1);
}

char *bg_row_counts_text(const bg_row_counts *account) {
    double used = (double)account->used;
    GString *out = g_string_new(NULL);
    g_string_printf(out, "Used %s row%s", bg_count(used).s, bg_plural(used));
    if (account->skipped > 0)
        g_string_append_printf(out, " and skipped %s", bg_count((double)account->skipped).s);
    for (guint i = 0; account->reasons && i < account->reasons->len; i++) {
        const bg_skipped_rows *rows = &g_array_index(account->reasons, bg_skipped_rows, i);
        g_string_append_printf(out, "%s %s %s", i == 0 ? ":" : ",", bg_count((double)rows->count).s,
                               rows->reason);
    }
    if (account->header_line > 1)
        g_string_append_printf(out, ". The header is line %d, and what is above it was passed over",
                               account->header_line);
    return g_string_free(g_string_append_c(out, '.'), FALSE);
}

void bg_row_counts_clear(bg_row_counts *account) {
    for (guint i = 0; account->reasons && i < account->reasons->len; i++)
        g_free(g_array_index(account->reasons, bg_skipped_rows, i).reason);
    g_clear_pointer(&account->reasons, g_array_unref);
}

size_t bg_sheet_skipped(const bg_sheet *sheet) {
    size_t skipped = 0;
    for (size_t i = 0; i < sheet->row_count; i++)
        skipped += sheet->rows[i].skipped != NULL;
    return skipped;
}

char *bg_sheet_account(const bg_sheet *sheet) {
    g_auto(bg_row_counts) account = {0};
    bg_row_counts_add(&account, sheet);
    return bg_row_counts_text(&account);
}
