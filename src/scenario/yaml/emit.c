// libyaml's emitter writes whole documents only, and its escapes are not JSON's.
#include "scenario/yaml/emit.h"

#include <string.h>

enum { INDENT = 2, LINE_WIDTH = 100, LAST_SHORT_ESCAPE = 0xFFFF };

static bool needs_escape(gunichar character) {
    return character != ' ' && character <= LAST_SHORT_ESCAPE &&
           (!g_unichar_isgraph(character) || g_unichar_isspace(character));
}

static bool can_be_plain(bg_emitter emitter, const char *text) {
    if (emitter.json)
        return g_regex_match_simple(
            "^(true|false|-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][-+]?[0-9]+)?)\\z", text, 0, 0);
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        if (needs_escape(g_utf8_get_char(at)))
            return false;
    return *text && !strchr(" &*!|<>'\"%@`", *text) && !strpbrk(text, ",[]{}:#?") &&
           !g_str_has_suffix(text, " ") && (*text != '-' || g_ascii_isdigit(text[1]));
}

static const char *scalar(bg_emitter emitter, const char *text, bool quoted) {
    if (!quoted && can_be_plain(emitter, text))
        return text;
    GString *out = g_string_new("\"");
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character == '"' || character == '\\')
            g_string_append_printf(out, "\\%c", *at);
        else if (character == '\n')
            g_string_append(out, "\\n");
        else if (needs_escape(character))
            g_string_append_printf(out, "\\u%04x", character);
        else
            g_string_append_unichar(out, character);
    }
    g_string_append_c(out, '"');
    return bg_pool_adopt(emitter.pool, g_string_free(out, FALSE));
}

static const char *key_of(bg_emitter emitter, const bg_node *entry) {
    return scalar(emitter, entry->key, entry->quoted_key || emitter.json);
}

const char *bg_emit_flow_entry(bg_emitter emitter, const bg_node *entry) {
    return bg_pool_printf(emitter.pool, "%s: %s", key_of(emitter, entry),
                          bg_emit_flow(emitter, entry));
}

const char *bg_emit_flow(bg_emitter emitter, const bg_node *node) {
    if (node->type == BG_SCALAR)
        return bg_node_is_empty(node) ? "null" : scalar(emitter, node->text, node->quoted);
    const bool is_map = node->type == BG_MAP;
    GString *out = g_string_new(is_map ? "{" : "[");
    for (size_t i = 0; i < node->count; i++)
        g_string_append_printf(
            out, "%s%s", i > 0 ? ", " : "",
            (is_map ? bg_emit_flow_entry : bg_emit_flow)(emitter, node->children[i]));
    g_string_append_c(out, is_map ? '}' : ']');
    return bg_pool_adopt(emitter.pool, g_string_free(out, FALSE));
}

const char *bg_emit_block_value(bg_emitter emitter, const bg_node *entry, int column) {
    const char *line = bg_emit_flow_entry(emitter, entry);
    bool fits = entry->in_brackets && column + g_utf8_strlen(line, -1) <= LINE_WIDTH;
    if (fits || entry->count == 0 ||
        (entry->type == BG_LIST && entry->children[0]->type == BG_SCALAR))
        return bg_pool_printf(emitter.pool, " %s", bg_emit_flow(emitter, entry));
    GString *out = g_string_new(NULL);
    for (size_t i = 0; i < entry->count; i++)
        if (entry->type == BG_MAP)
            g_string_append(out, bg_emit_block_entry(emitter, entry->children[i], column + INDENT));
        else
            g_string_append_printf(out, "\n%*s- %s", column + INDENT, "",
                                   bg_emit_flow(emitter, entry->children[i]));
    return bg_pool_adopt(emitter.pool, g_string_free(out, FALSE));
}

const char *bg_emit_block_entry(bg_emitter emitter, const bg_node *entry, int column) {
    return bg_pool_printf(emitter.pool, "\n%*s%s:%s", column, "", key_of(emitter, entry),
                          bg_emit_block_value(emitter, entry, column));
}
