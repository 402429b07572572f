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

bg_status bg_sheet_filter(bg_sheet *sheet, const char *condition, bg_diag *diag) {
    g_auto(GStrv) parts = g_strsplit(condition, "=", 2);
    if (g_strv_length(parts) != 2)
        return bg_refuse(diag, BG_NOWHERE, "--where", "write COLUMN=VALUE, not '%s'.", condition);
    int column = bg_sheet_column(sheet, g_strstrip(parts[0]), diag);
    if (column < 0)
        return BG_BAD_INPUT;
    const char *wanted = g_strstrip(parts[1]),
               *reason = bg_pool_printf(sheet->pool, "without %s", condition);
    g_autoptr(GHashTable) others = g_hash_table_new(g_str_hash, g_str_equal);
    bg_guess guess = bg_guess_start(wanted);
    size_t kept = 0;
    for (bg_record_line *row = sheet->rows; row < sheet->rows + sheet->row_count; row++) {
        const char *cell = bg_cell(row, column);
        if (!row->skipped && !bg_same_word(cell, wanted)) {
            row->skipped = reason;
            if (g_hash_table_add(others, (char *)cell))
                bg_guess_offer(&guess, cell);
        }
        kept += !row->skipped;
    }
    g_autofree char *hint = bg_guess_hint(&guess);
    return kept > 0 ? BG_OK
                    : bg_refuse(diag, (bg_place){sheet->file, 0, 0}, parts[0],
                                "no row has '%s'. %s", wanted, hint);
}

size_t bg_sheet_skipped(const bg_sheet *sheet) {
    size_t skipped = 0;
    for (size_t i = 0; i < sheet->row_count; i++)
        skipped += sheet->rows[i].skipped != NULL;
    return skipped;
}

char *bg_sheet_account(const bg_sheet *sheet) {
    size_t skipped = bg_sheet_skipped(sheet);
    double used = (double)(sheet->row_count - skipped);
    GString *out = g_string_new(NULL);
    g_string_printf(out, "Used %s row%s", bg_count(used).s, bg_plural(used));
    if (skipped > 0)
        g_string_append_printf(out, " and skipped %s", bg_count((double)skipped).s);
    g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < sheet->row_count; i++) {
        const char *reason = sheet->rows[i].skipped;
        if (!reason || !g_hash_table_add(told, (char *)reason))
            continue;
        size_t count = 0;
        for (size_t j = i; j < sheet->row_count; j++)
            count += g_strcmp0(sheet->rows[j].skipped, reason) == 0;
        g_string_append_printf(out, "%s %s %s", g_hash_table_size(told) == 1 ? ":" : ",",
                               bg_count((double)count).s, reason);
    }
    if (sheet->header.line > 1)
        g_string_append_printf(out, ". The header is line %d, and what is above it was passed over",
                               sheet->header.line);
    return g_string_free(g_string_append_c(out, '.'), FALSE);
}
