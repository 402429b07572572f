#include "scenario/sheet.h"

#include "base/format.h"
#include "base/text.h"

#include <csv.h>
#include <stdint.h>
#include <string.h>

// A header is looked for this far into the file.
enum { HEADER_REACH = 1 << 16, TITLE_LINES = 20 };

typedef struct {
    bg_pool *pool;
    GString *text;       // of all cells, each ended by a NUL
    GArray *cell_starts; // within that text
    GArray *rows;
    size_t row_start;
    int line, row_line;
} splitter;

static void end_cell(void *bytes, size_t size, void *context) {
    splitter *self = context;
    g_array_append_val(self->cell_starts, self->text->len);
    g_string_append_len(self->text, bytes ? bytes : "", (gssize)size);
    g_string_append_c(self->text, '\0');
}

static void end_row(int terminator, void *context) {
    (void)terminator;
    splitter *self = context;
    bg_record_line row = {.line = self->row_line,
                          .count = self->cell_starts->len - self->row_start};
    g_array_append_val(self->rows, row);
    self->row_start = self->cell_starts->len;
}

static int is_plain_space(unsigned char character) {
    return character == ' ';
}

static const char *trimmed(char *cell) {
    while (g_unichar_isspace(g_utf8_get_char(cell)))
        cell = g_utf8_next_char(cell);
    for (char *last = g_utf8_find_prev_char(cell, cell + strlen(cell));
         last && g_unichar_isspace(g_utf8_get_char(last)); last = g_utf8_find_prev_char(cell, last))
        *last = '\0';
    return cell;
}

static void link_cells(splitter *self, bg_sheet *sheet) {
    char *text = bg_pool_adopt(sheet->pool, g_string_free(self->text, FALSE));
    const char **cells = bg_pool_new(sheet->pool, const char *, self->cell_starts->len);
    for (guint i = 0; i < self->cell_starts->len; i++)
        cells[i] = trimmed(text + g_array_index(self->cell_starts, gsize, i));
    g_array_unref(self->cell_starts);
    sheet->row_count = self->rows->len;
    sheet->rows = bg_pool_adopt(sheet->pool, g_array_free(self->rows, FALSE));
    for (size_t i = 0; i < sheet->row_count; cells += sheet->rows[i++].count)
        sheet->rows[i].cells = cells;
}

// Splits the lines that start within `reach` bytes. Returns the line of a broken quote, or 0.
static int split(bg_sheet *sheet, const char *text, int first_line, size_t reach,
                 unsigned char options) {
    splitter self = {.text = g_string_new(NULL),
                     .cell_starts = g_array_new(FALSE, FALSE, sizeof(gsize)),
                     .rows = g_array_new(FALSE, FALSE, sizeof(bg_record_line)),
                     .line = first_line,
                     .row_line = first_line};
    struct csv_parser parser;
    csv_init(&parser, options);
    csv_set_delim(&parser, (unsigned char)sheet->delimiter);
    csv_set_space_func(&parser, is_plain_space);
    // Slurm's pipe-separated output has no quoting, and job names may hold any character.
    if (sheet->delimiter == '|' && *text != '"')
        csv_set_quote(&parser, '\0');
    int broken = 0;
    for (const char *line = text; *line && !broken && (size_t)(line - text) < reach; self.line++) {
        size_t size = strcspn(line, "\n");
        size += line[size] == '\n';
        guint rows = self.rows->len;
        if (csv_parse(&parser, line, size, end_cell, end_row, &self) != size)
            broken = self.row_line;
        if (self.rows->len > rows || (self.row_line == self.line && strspn(line, " ") + 1 == size))
            self.row_line = self.line + 1;
        line += size;
    }
    if (!broken && csv_fini(&parser, end_cell, end_row, &self) != 0)
        broken = self.row_line;
    csv_free(&parser);
    link_cells(&self, sheet);
    return broken;
}

static bool is_called(const char *cell, const char *name, bool ignoring_unit) {
    g_autofree char *bare =
        g_strchomp(g_strndup(cell, ignoring_unit ? strcspn(cell, "[(") : strlen(cell)));
    g_autofree char *a = g_utf8_normalize(bare, -1, G_NORMALIZE_ALL),
                    *b = g_utf8_normalize(name, -1, G_NORMALIZE_ALL);
    return a && b && bg_same_word(a, b);
}

static int find_in(const bg_record_line *row, const char *name, size_t *matches) {
    int found = -1;
    *matches = 0;
    for (int ignoring_unit = 0; ignoring_unit < 2 && found < 0; ignoring_unit++)
        for (size_t i = 0; i < row->count; i++)
            if (is_called(row->cells[i], name, ignoring_unit) && (*matches)++ == 0)
                found = (int)i;
    return found;
}

int bg_sheet_find(const bg_sheet *sheet, const char *name) {
    size_t matches = 0;
    return find_in(&sheet->header, name, &matches);
}

char *bg_sheet_choices(const bg_record_line *header, const char *written) {
    bg_guess guess = bg_guess_start(written);
    for (size_t i = 0; i < header->count; i++)
        bg_guess_offer(&guess, header->cells[i]);
    if (!*written)
        guess.best = NULL;
    return bg_guess_hint(&guess);
}

static void refuse_column(const bg_sheet *sheet, const bg_record_line *header, const char *name,
                          bg_diag *diag) {
    g_autofree char *hint = bg_sheet_choices(header, name);
    bg_refuse(diag, bg_row_place(sheet, header), NULL, "no column is called '%s'. %s", name, hint);
}

int bg_sheet_column(const bg_sheet *sheet, const char *name, bg_diag *diag) {
    size_t matches = 0;
    int column = find_in(&sheet->header, name, &matches);
    if (matches == 0)
        refuse_column(sheet, &sheet->header, name, diag);
    if (matches > 1)
        bg_refuse(diag, bg_row_place(sheet, &sheet->header), NULL,
                  "%zu columns are called '%s'. Rename all but one.", matches, name);
    return matches == 1 ? column : -1;
}

// Tries every delimiter. The comma goes last, so that one column of 2,99 stays one column. If no
// line has the name, the header is left as the widest, for the message.
static bool find_header(bg_sheet *sheet, const char *text, const char *known_column) {
    bg_record_line best = {0}, widest = {0};
    char chosen = 0;
    for (const char *delimiter = "\t;|,"; *delimiter; delimiter++) {
        sheet->delimiter = *delimiter;
        split(sheet, text, 1, HEADER_REACH, 0);
        for (size_t i = 0, matches = 0; i < sheet->row_count; i++) {
            const bg_record_line *row = &sheet->rows[i];
            bool wordy = i == 0 || (i < TITLE_LINES && g_ascii_isalpha(*bg_cell(row, 1)));
            widest = row->count > widest.count && wordy ? *row : widest;
            if (row->count > best.count &&
                (known_column ? find_in(row, known_column, &matches) >= 0 : wordy)) {
                best = *row;
                chosen = *delimiter;
            }
        }
    }
    sheet->delimiter = chosen;
    sheet->header = chosen ? best : widest;
    return chosen != 0;
}

bool bg_sheet_has_column(const char *text, const char *name) {
    g_autoptr(bg_pool) pool = bg_pool_create();
    return find_header(&(bg_sheet){.pool = pool}, text, name);
}

// A Slurm job may be called anything.
static bool names_a_job(const bg_sheet *sheet) {
    return bg_same_word(sheet->header.cells[0], "JobName");
}

static bool is_summary(const bg_record_line *row) {
    static const char *const labels[] = {"total",    "total:", "totals",  "grand total",
                                         "subtotal", "sum",    "average", "mean"};
    size_t first = 0;
    while (!*row->cells[first])
        first++;
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        if (bg_same_word(row->cells[first], labels[i]))
            return true;
    return false;
}

static bg_status sort_rows(bg_sheet *sheet, bg_diag *diag) {
    for (bg_record_line *row = sheet->rows; row < sheet->rows + sheet->row_count; row++) {
        size_t filled = 0, like_header = 0;
        for (size_t i = 0; i < row->count; i++) {
            filled = *row->cells[i] ? i + 1 : filled;
            like_header += bg_same_word(row->cells[i], bg_cell(&sheet->header, (int)i));
        }
        if (filled == 0)
            row->skipped = "empty";
        else if (like_header == row->count && row->count >= sheet->header.count)
            row->skipped = "repeating the header";
        else if (row->cells[0][0] == '#' && filled < sheet->header.count)
            row->skipped = "with a comment";
        else if (is_summary(row) && !names_a_job(sheet))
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

bg_sheet *bg_sheet_parse(const char *text, const char *file, const char *known_column,
                         bg_diag *diag) {
    bg_pool *pool = bg_pool_create();
    g_autoptr(bg_sheet) sheet = bg_pool_new(pool, bg_sheet, 1);
    *sheet = (bg_sheet){.pool = pool, .file = bg_pool_printf(pool, "%s", file)};
    if (!find_header(sheet, text, known_column)) {
        if (sheet->header.count == 0)
            bg_refuse(diag, (bg_place){file, 0, 0}, NULL, "the file is empty.");
        else
            refuse_column(sheet, &sheet->header, known_column, diag);
        return NULL;
    }
    for (int line = 1; line < sheet->header.line; line++)
        text = strchr(text, '\n') + 1;
    int broken = split(sheet, text, sheet->header.line, SIZE_MAX, CSV_STRICT | CSV_STRICT_FINI);
    if (broken || sheet->row_count == 0) {
        bg_refuse(diag, (bg_place){file, broken, 0}, NULL,
                  "a quote is left open, or stands inside a cell. Quote the whole cell, and double "
                  "the quotes within it.");
        return NULL;
    }
    sheet->header = *sheet->rows++;
    sheet->row_count--;
    return sort_rows(sheet, diag) == BG_OK ? g_steal_pointer(&sheet) : NULL;
}

void bg_sheet_free(bg_sheet *sheet) {
    if (sheet)
        bg_pool_free(sheet->pool);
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
    return g_string_free(g_string_append_c(out, '.'), FALSE);
}
