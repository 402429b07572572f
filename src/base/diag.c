#include "base/diag.h"

#include "base/text.h"

#include <string.h>

enum { LONGEST_QUOTED_LINE = 120 };

struct bg_diag {
    GArray *messages;
    GStringChunk *strings;
    GHashTable *seen;
    GHashTable *sources;
    size_t error_count;
};

bg_diag *bg_diag_create(void) {
    bg_diag *diag = g_new0(bg_diag, 1);
    diag->messages = g_array_new(FALSE, FALSE, sizeof(bg_message));
    diag->strings = g_string_chunk_new(1024);
    diag->seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    diag->sources = g_hash_table_new(g_str_hash, g_str_equal);
    return diag;
}

void bg_diag_free(bg_diag *diag) {
    if (!diag)
        return;
    g_array_unref(diag->messages);
    g_hash_table_unref(diag->seen);
    g_hash_table_unref(diag->sources);
    g_string_chunk_free(diag->strings);
    g_free(diag);
}

static char *keep(bg_diag *diag, const char *text) {
    return text ? g_string_chunk_insert_const(diag->strings, text) : NULL;
}

static char *identity_of(const bg_message *message) {
    const bg_place place = message->place;
    return g_strdup_printf("%d:%s:%d:%d:%s:%s", message->severity, place.file ? place.file : "",
                           place.line, place.column, message->field ? message->field : "",
                           message->text);
}

G_GNUC_PRINTF(5, 0)
static void add(bg_diag *diag, bg_severity severity, bg_place place, const char *field,
                const char *format, va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    if (!g_hash_table_add(diag->seen, identity_of(&(bg_message){severity, place, field, text})))
        return;
    place.file = keep(diag, place.file);
    bg_message message = {severity, place, field && *field ? keep(diag, field) : NULL,
                          keep(diag, text)};
    g_array_append_val(diag->messages, message);
    diag->error_count += severity == BG_ERROR;
}

void bg_diag_truncate(bg_diag *diag, size_t count) {
    while (diag->messages->len > count) {
        const bg_message *last = bg_diag_message(diag, diag->messages->len - 1);
        g_autofree char *identity = identity_of(last);
        g_hash_table_remove(diag->seen, identity);
        diag->error_count -= last->severity == BG_ERROR;
        g_array_set_size(diag->messages, diag->messages->len - 1);
    }
}

bg_status bg_refuse(bg_diag *diag, bg_place place, const char *field, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(diag, BG_ERROR, place, field, format, arguments);
    va_end(arguments);
    return BG_BAD_INPUT;
}

bg_status bg_fail(bg_diag *diag, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(diag, BG_ERROR, BG_NOWHERE, NULL, format, arguments);
    va_end(arguments);
    return BG_FAILED;
}

void bg_warn(bg_diag *diag, bg_place place, const char *field, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(diag, BG_WARNING, place, field, format, arguments);
    va_end(arguments);
}

size_t bg_diag_count(const bg_diag *diag) {
    return diag->messages->len;
}

size_t bg_diag_error_count(const bg_diag *diag) {
    return diag->error_count;
}

const bg_message *bg_diag_message(const bg_diag *diag, size_t index) {
    return &g_array_index(diag->messages, bg_message, index);
}

void bg_diag_add_source(bg_diag *diag, const char *file, const char *text) {
    g_hash_table_insert(diag->sources, keep(diag, file), keep(diag, text));
}

static void quote_line(GString *out, const char *source, bg_place place) {
    for (int line = 1; source && line < place.line; line++) {
        source = strchr(source, '\n');
        source = source ? source + 1 : NULL;
    }
    g_autofree char *line = g_strndup(source ? source : "", source ? strcspn(source, "\r\n") : 0);
    g_autofree char *whole = bg_printable(line);
    glong length = g_utf8_strlen(whole, -1), at = CLAMP(place.column - 1, 0, length);
    if (length == 0)
        return;
    // Of a long line, such as JSON with no line breaks, only the part around the fault.
    glong start = CLAMP(at - LONGEST_QUOTED_LINE / 2, 0, MAX(length - LONGEST_QUOTED_LINE, 0));
    glong end = MIN(start + LONGEST_QUOTED_LINE, length);
    g_autofree char *shown = g_utf8_substring(whole, start, end),
                    *before = g_utf8_substring(whole, start, at);
    const char *cut = start > 0 ? "..." : "";
    g_string_append_printf(out, "%5d | %s%s%s\n", place.line, cut, shown,
                           end < length ? "..." : "");
    if (place.column > 0)
        g_string_append_printf(out, "      | %*s^\n", (int)(strlen(cut) + bg_text_width(before)),
                               "");
}

char *bg_diag_render(const bg_diag *diag, size_t index) {
    const bg_message *message = bg_diag_message(diag, index);
    bg_place place = message->place;
    g_autoptr(GString) head = g_string_new(place.file ? place.file : "buygate");
    if (place.line > 0)
        g_string_append_printf(head, ":%d", place.line);
    if (place.line > 0 && place.column > 0)
        g_string_append_printf(head, ":%d", place.column);
    g_string_append(head, message->severity == BG_ERROR ? ": error: " : ": warning: ");
    if (message->field)
        g_string_append_printf(head, "%s: ", message->field);
    g_string_append(head, message->text);

    g_autofree char *shown = bg_printable(head->str);
    GString *out = g_string_append_c(g_string_new(shown), '\n');
    if (message->severity == BG_ERROR && place.file && place.line > 0)
        quote_line(out, g_hash_table_lookup(diag->sources, place.file), place);
    return g_string_free(out, FALSE);
}
