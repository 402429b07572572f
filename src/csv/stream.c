#include "csv/stream.h"

#include "base/text.h"
#include "base/watch.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { LONGEST_ROW = 16 << 20 };

struct bg_stream {
    char *path;
    FILE *file;
    size_t page_size;
    // Read, and not yet decoded. After the first page they start with the line end that closed the
    // page before, which shows bg_decode their encoding.
    GString *bytes;
    bool started, ended;
    size_t unit, low_byte; // the bytes in a character of ASCII, and which of them is not 0
    GString *text;         // decoded, from the start of a row
    size_t parsed;         // how much of it has become a page
    int line;              // where it starts
};

static void learn_unit(bg_stream *self) {
    const unsigned char *start = (const unsigned char *)self->bytes->str;
    bool wide = self->bytes->len >= 2 && (!start[0] || !start[1] || (start[0] & start[1]) >= 0xFE);
    self->unit = wide ? 2 : 1;
    self->low_byte = wide && (!start[0] || start[0] == 0xFE);
}

// Where the last such character is, or 0 if there is none after the first.
static size_t find_last(const bg_stream *self, char wanted) {
    const char *bytes = self->bytes->str;
    // One that ends the bytes might be the first half of a Windows line end.
    for (size_t i = self->bytes->len / self->unit; i > 2; i--) {
        const char *character = bytes + (i - 2) * self->unit;
        if (character[self->low_byte] == wanted &&
            (self->unit == 1 || !character[1 - self->low_byte]) &&
            (wanted == '\n' || character[self->unit + self->low_byte] != '\n'))
            return (size_t)(character - bytes);
    }
    return 0;
}

static bg_status refuse_reading(const char *path, bg_diag *diag) {
    return bg_refuse(diag, BG_NOWHERE, NULL, "cannot read %s: %s.", path, g_strerror(errno));
}

// Adds a page of whole lines to the text.
static bg_status read_more(bg_stream *self, bg_diag *diag) {
    size_t cut = 0;
    while (cut == 0 && !self->ended && self->bytes->len <= LONGEST_ROW) {
        size_t held = self->bytes->len;
        g_string_set_size(self->bytes, held + self->page_size);
        size_t size = fread(self->bytes->str + held, 1, self->page_size, self->file);
        if (ferror(self->file))
            return refuse_reading(self->path, diag);
        g_string_truncate(self->bytes, held + size);
        self->ended = size < self->page_size;
        if (!self->started)
            learn_unit(self);
        cut = find_last(self, '\n');
        cut = cut ? cut : find_last(self, '\r');
    }
    size_t size = self->ended ? self->bytes->len : cut + self->unit;
    g_autofree char *text = self->ended || cut ? bg_decode(self->bytes->str, size) : NULL;
    if (!text)
        return bg_refuse(diag, BG_NOWHERE, NULL,
                         g_str_has_prefix(self->bytes->str, "\x1F\x8B")
                             ? "%s is compressed. Unpack it, or read it through a pipe: zcat FILE "
                               "| buygate fit /dev/stdin"
                             : "%s is not a text file. Save it as plain text in UTF-8.",
                         self->path);
    g_string_append(self->text, text + (self->started && *text));
    g_string_erase(self->bytes, 0, (gssize)cut);
    self->started = true;
    return BG_OK;
}

bg_stream *bg_stream_open(const char *path, size_t page_size, bg_diag *diag) {
    FILE *file = fopen(path, "rbe");
    if (!file) {
        refuse_reading(path, diag);
        return NULL;
    }
    g_autoptr(bg_stream) self = g_new(bg_stream, 1);
    *self = (bg_stream){
        g_strdup(path), file, page_size, g_string_new(NULL), .text = g_string_new(NULL), .line = 1};
    return read_more(self, diag) == BG_OK ? g_steal_pointer(&self) : NULL;
}

void bg_stream_free(bg_stream *stream) {
    (void)fclose(stream->file);
    g_string_free(stream->bytes, TRUE);
    g_string_free(stream->text, TRUE);
    g_free(stream->path);
    g_free(stream);
}

const char *bg_stream_opening(const bg_stream *stream) {
    return stream->text->str;
}

// `first` is NULL for the first page.
static bg_sheet *parse_page(bg_stream *self, const bg_sheet *first, const char *known_column,
                            bg_diag *diag) {
    const char *text = self->text->str, *rest = text + self->text->len;
    // A row that runs on for this long has a quote left open, which ending the file here reports.
    const char **unfinished =
        self->ended || self->text->len > 2 * LONGEST_ROW + 3 * self->page_size ? NULL : &rest;
    bg_sheet *page = first ? bg_sheet_parse_next(first, text, self->line, unfinished, diag)
                           : bg_sheet_parse_first(text, self->path, known_column, unfinished, diag);
    self->parsed = (size_t)(rest - text);
    return bg_sheet_without_subtotals(page);
}

bg_sheet *bg_stream_first_page(bg_stream *stream, const char *known_column, bg_diag *diag) {
    return parse_page(stream, NULL, known_column, diag);
}

bg_sheet *bg_stream_whole(bg_stream *stream, const char *known_column, bg_diag *diag) {
    while (!stream->ended && stream->text->len <= BG_LARGEST_SHEET)
        if (read_more(stream, diag) != BG_OK)
            return NULL;
    if (stream->text->len <= BG_LARGEST_SHEET)
        return bg_sheet_without_subtotals(
            bg_sheet_parse(stream->text->str, stream->path, known_column, diag));
    bg_refuse(diag, (bg_place){stream->path, 0, 0}, NULL,
              "a file of values or prices can be %d MB at most. Logs and bills have no limit: if "
              "this is one, say which with --kind.",
              BG_LARGEST_SHEET >> 20);
    return NULL;
}

static bg_status drop_parsed(bg_stream *self, bg_diag *diag) {
    size_t lines = 0;
    for (size_t i = 0; i < self->parsed; i++)
        lines += self->text->str[i] == '\n';
    if ((size_t)self->line + lines > BG_MOST_STREAM_LINES)
        return bg_refuse(diag, (bg_place){self->path, 0, 0}, NULL,
                         "the file has over %s lines, which is the limit. Keep fewer readings.",
                         bg_count(BG_MOST_STREAM_LINES).s);
    self->line += (int)lines;
    g_string_erase(self->text, 0, (gssize)self->parsed);
    return BG_OK;
}

bg_status bg_stream_read(bg_stream *stream, bg_sheet *first, bg_page_reader *read, void *context,
                         bg_diag *diag) {
    const bg_phase phase = bg_phase_begin("Reading", "bytes", diag);
    struct stat about;
    // A pipe's size is 0, which shows as unknown.
    const uint64_t size = fstat(fileno(stream->file), &about) == 0 ? (uint64_t)about.st_size : 0;
    bg_status status = read(first, context, diag);
    while (status == BG_OK && !stream->ended && !bg_stop_asked()) {
        if (drop_parsed(stream, diag) != BG_OK || read_more(stream, diag) != BG_OK)
            return bg_phase_end(&phase, BG_BAD_INPUT);
        bg_phase_reach(&phase, size > 0 ? (uint64_t)ftello(stream->file) : 0, size);
        g_autoptr(bg_sheet) page = parse_page(stream, first, NULL, diag);
        status = page ? read(page, context, diag) : BG_BAD_INPUT;
    }
    return bg_phase_end(&phase, status);
}
