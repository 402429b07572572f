#include "csv/sheet.h"

#include "base/format.h"
#include "base/text.h"

#include <csv.h>
#include <stdint.h>
#include <string.h>

// A header is looked for this far into the file.
enum { HEADER_REACH = 1 << 16, TITLE_LINES = 20 };

typedef struct {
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

// Files that are joined keep their byte order marks.
static const char *trimmed(char *cell) {
    enum { BYTE_ORDER_MARK = 0xFEFF };
    size_t length = strlen(cell);
    if (length == 0 || (g_ascii_isgraph(cell[0]) && g_ascii_isgraph(cell[length - 1])))
        return cell;
    while (g_unichar_isspace(g_utf8_get_char(cell)) || g_utf8_get_char(cell) == BYTE_ORDER_MARK)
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
// With `rest`, a quote that is still open at the end is no fault, and its row is left there.
static int split(bg_sheet *sheet, const char *text, int first_line, size_t reach,
                 unsigned char options, const char **rest) {
    splitter self = {.text = g_string_new(NULL),
                     .cell_starts = g_array_new(FALSE, FALSE, sizeof(gsize)),
                     .rows = g_array_sized_new(FALSE, FALSE, sizeof(bg_record_line), 1),
                     .line = first_line,
                     .row_line = first_line};
    struct csv_parser parser;
    csv_init(&parser, options);
    csv_set_delim(&parser, (unsigned char)sheet->delimiter);
    csv_set_space_func(&parser, is_plain_space);
    if (sheet->unquoted)
        csv_set_quote(&parser, '\0');
    int broken = 0;
    const char *row_start = text;
    for (const char *line = text; *line && !broken && (size_t)(line - text) < reach; self.line++) {
        size_t size = strcspn(line, "\n");
        size += line[size] == '\n';
        guint rows = self.rows->len;
        if (csv_parse(&parser, line, size, end_cell, end_row, &self) != size)
            broken = self.row_line;
        if (self.rows->len > rows ||
            (self.row_line == self.line && line[strspn(line, " ")] == '\n'))
            self.row_line = self.line + 1;
        line += size;
        row_start = self.row_line > self.line ? line : row_start;
    }
    if (rest)
        *rest = row_start;
    else if (!broken && csv_fini(&parser, end_cell, end_row, &self) != 0)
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
        if (*header->cells[i])
            bg_guess_offer(&guess, header->cells[i]);
    if (!*written)
        guess.best = NULL;
    return bg_guess_hint(&guess);
}

bg_status bg_sheet_check_header(const bg_sheet *sheet, bg_diag *diag) {
    const bg_record_line *header = &sheet->header;
    size_t data = 0;
    for (size_t i = 0; i < header->count; i++)
        data += bg_cell_is_number(header->cells[i]) || bg_cell_is_date(header->cells[i]);
    bool starts_with_data = bg_cell_is_date(bg_cell(header, 0));
    if (!starts_with_data && 2 * data < bg_filled_cells(header))
        return BG_OK;
    return bg_refuse(diag, bg_row_place(sheet, header), NULL,
                     "the file has no header. Add a first line that names the columns.");
}

static void refuse_column(const bg_sheet *sheet, const char *name, bg_diag *diag) {
    g_autofree char *hint = bg_sheet_choices(&sheet->header, name);
    if (bg_sheet_check_header(sheet, diag) == BG_OK)
        bg_refuse(diag, bg_row_place(sheet, &sheet->header), NULL, "no column is called '%s'. %s",
                  name, hint);
}

int bg_sheet_column(const bg_sheet *sheet, const char *name, bg_diag *diag) {
    size_t matches = 0;
    int column = find_in(&sheet->header, name, &matches);
    if (matches == 0)
        refuse_column(sheet, name, diag);
    if (matches > 1)
        bg_refuse(diag, bg_row_place(sheet, &sheet->header), NULL,
                  "%zu columns are called '%s'. Rename all but one.", matches, name);
    return matches == 1 ? column : -1;
}

size_t bg_filled_cells(const bg_record_line *row) {
    size_t filled = 0;
    for (size_t i = 0; i < row->count; i++)
        filled += *row->cells[i] != '\0';
    return filled;
}

// A line that holds only the name may be a title, so a later one with more in it comes first.
static bg_record_line line_naming(const bg_sheet *sheet, const char *name) {
    bg_record_line lone = {0};
    for (size_t i = 0, matches = 0; i < sheet->row_count; i++) {
        if (find_in(&sheet->rows[i], name, &matches) < 0)
            continue;
        if (bg_filled_cells(&sheet->rows[i]) > 1)
            return sheet->rows[i];
        lone = lone.count ? lone : sheet->rows[i];
    }
    return lone;
}

// The first of the fullest lines. Above a single column, it is the last word before the numbers.
static bg_record_line likeliest_header(const bg_sheet *sheet) {
    bg_record_line best = {0};
    bool in_numbers = false;
    for (size_t i = 0; i < MIN(sheet->row_count, TITLE_LINES); i++) {
        const bg_record_line *row = &sheet->rows[i];
        const char *first = bg_cell(row, 0);
        if (first[0] == '#' && first[1] && i + 1 < sheet->row_count)
            continue;
        size_t filled = bg_filled_cells(row), most = bg_filled_cells(&best);
        bool has_digits = strpbrk(first, "0123456789") != NULL;
        in_numbers |= has_digits && !g_ascii_isalpha(*first);
        bool fuller = filled > most && g_ascii_isalpha(*bg_cell(row, 1));
        bool under_a_title = filled == 1 && most <= 1 && !in_numbers && !has_digits &&
                             g_ascii_isalpha(*first) && !bg_cell_is_blank(first);
        if (best.count == 0 || fuller || under_a_title)
            best = *row;
    }
    return best;
}

// Slurm's pipe-separated output has no quoting, and job names may hold any character.
static bool is_unquoted(char delimiter, const char *text) {
    return delimiter == '|' && *text != '"';
}

// Tries every delimiter. The comma goes last, so that one column of 2,99 stays one column. If no
// line has the name, the header is left as the likeliest, for the message.
static bool find_header(bg_sheet *sheet, const char *text, const char *known_column) {
    bg_record_line best = {0}, likeliest = {0};
    char chosen = 0;
    for (const char *delimiter = "\t;|,"; *delimiter; delimiter++) {
        sheet->delimiter = *delimiter;
        sheet->unquoted = is_unquoted(*delimiter, text);
        split(sheet, text, 1, HEADER_REACH, 0, NULL);
        bg_record_line guess = likeliest_header(sheet),
                       header = known_column ? line_naming(sheet, known_column) : guess;
        likeliest = guess.count > likeliest.count ? guess : likeliest;
        if (header.count > best.count) {
            best = header;
            chosen = *delimiter;
        }
    }
    sheet->delimiter = chosen;
    sheet->header = chosen ? best : likeliest;
    return chosen != 0 && bg_filled_cells(&best) > 0;
}

bool bg_sheet_has_column(const char *text, const char *name) {
    g_autoptr(bg_pool) pool = bg_pool_create();
    return find_header(&(bg_sheet){.pool = pool}, text, name);
}

// Memory goes by the row and by the cell, so the file's size alone does not bound it.
static bg_status check_size(const bg_sheet *sheet, const char *text, bg_diag *diag) {
    size_t lines = 0, cells = 0;
    for (; *text; text++) {
        lines += *text == '\n';
        cells += *text == sheet->delimiter;
    }
    if (lines <= BG_MOST_SHEET_LINES && lines + cells <= BG_MOST_SHEET_CELLS)
        return BG_OK;
    return bg_refuse(diag, (bg_place){sheet->file, 0, 0}, NULL,
                     "the file has %s lines and %s cells, and the limits are %s and %s. Keep only "
                     "the columns you need, or fewer rows.",
                     bg_count((double)lines).s, bg_count((double)(lines + cells)).s,
                     bg_count(BG_MOST_SHEET_LINES).s, bg_count(BG_MOST_SHEET_CELLS).s);
}

static bg_sheet *create_sheet(const char *file) {
    bg_pool *pool = bg_pool_create();
    bg_sheet *sheet = bg_pool_new(pool, bg_sheet, 1);
    *sheet = (bg_sheet){.pool = pool, .file = bg_pool_printf(pool, "%s", file)};
    return sheet;
}

static bg_status split_strictly(bg_sheet *sheet, const char *text, int line, const char **rest,
                                bg_diag *diag) {
    int broken = split(sheet, text, line, SIZE_MAX, CSV_STRICT | CSV_STRICT_FINI, rest);
    if (!broken && (sheet->row_count > 0 || line != sheet->header.line))
        return BG_OK;
    return bg_refuse(diag, (bg_place){sheet->file, broken, 0}, NULL,
                     "a quote is left open, or stands inside a cell. Quote the whole cell, and "
                     "double the quotes within it.");
}

bg_sheet *bg_sheet_parse_first(const char *text, const char *file, const char *known_column,
                               const char **rest, bg_diag *diag) {
    g_autoptr(bg_sheet) sheet = create_sheet(file);
    if (!find_header(sheet, text, known_column)) {
        if (bg_filled_cells(&sheet->header) == 0)
            bg_refuse(diag, (bg_place){file, 0, 0}, NULL, "%s",
                      sheet->header.count
                          ? "the file has no header. Add a first line that names the columns."
                          : "the file is empty.");
        else
            refuse_column(sheet, known_column, diag);
        return NULL;
    }
    if (check_size(sheet, text, diag) != BG_OK)
        return NULL;
    for (int line = 1; line < sheet->header.line; line++)
        text = strchr(text, '\n') + 1;
    sheet->unquoted = is_unquoted(sheet->delimiter, text);
    if (split_strictly(sheet, text, sheet->header.line, rest, diag) != BG_OK)
        return NULL;
    sheet->header = *sheet->rows++;
    sheet->row_count--;
    return bg_sheet_sort_rows(sheet, diag) == BG_OK ? g_steal_pointer(&sheet) : NULL;
}

bg_sheet *bg_sheet_parse_next(const bg_sheet *first, const char *text, int line, const char **rest,
                              bg_diag *diag) {
    g_autoptr(bg_sheet) page = create_sheet(first->file);
    page->delimiter = first->delimiter;
    page->unquoted = first->unquoted;
    page->header = first->header;
    return split_strictly(page, text, line, rest, diag) == BG_OK &&
                   bg_sheet_sort_rows(page, diag) == BG_OK
               ? g_steal_pointer(&page)
               : NULL;
}

bg_sheet *bg_sheet_parse(const char *text, const char *file, const char *known_column,
                         bg_diag *diag) {
    return bg_sheet_parse_first(text, file, known_column, NULL, diag);
}

void bg_sheet_free(bg_sheet *sheet) {
    if (sheet)
        bg_pool_free(sheet->pool);
}
