#include "scenario/yaml/syntax.h"

#include "scenario/yaml/tidy.h"

#include <glib.h>

#include <string.h>

// Causes that libyaml's own message does not name, by what their line looks like.
static const struct {
    const char *pattern, *advice;
    bool fine_in_json;
} FAMILIAR[] = {
    {"^ *```", "this is a Markdown fence. Remove the ``` lines.", false},
    {"^\\s*(//|/\\*)", "a comment starts with #, not // or /*.", false},
    {"^[ -]*\\t", "YAML is indented with spaces. Replace the tab.", true},
    {"^ *[\u2013\u2014\u2022] ", "an item of a list starts with a plain hyphen. Retype it as -.",
     false},
    {"^[ -]*[a-zA-Z_]+ *(=|\uFF1A|:[^ ])[^:]*$",
     "write `key: value`, with a space after the colon.", false},
    {"^[^\"]*[\u201C\u201D].*: ", "curly quotes do not quote text. Retype them as straight ones.",
     false},
};

static char *line_at(const char *text, size_t line) {
    enum { ENOUGH = 200 };
    for (; line > 0 && strchr(text, '\n'); line--)
        text = strchr(text, '\n') + 1;
    return g_utf8_make_valid(text, (gssize)MIN(strcspn(text, "\n"), ENOUGH));
}

static const char *familiar_fault(const char *text, size_t line) {
    g_autofree char *written = line_at(text, line);
    for (size_t i = 0; i < G_N_ELEMENTS(FAMILIAR); i++)
        if (!(FAMILIAR[i].fine_in_json && bg_is_json(text)) &&
            g_regex_match_simple(FAMILIAR[i].pattern, written, 0, 0))
            return FAMILIAR[i].advice;
    return NULL;
}

// A fault in the bytes themselves comes with an offset and no line.
static yaml_mark_t mark_at(const char *text, size_t offset) {
    yaml_mark_t mark = {0};
    for (size_t i = 0; i < offset && text[i]; i++) {
        bool starts_character = (text[i] & 0xC0) != 0x80;
        mark.column = text[i] == '\n' ? 0 : mark.column + starts_character;
        mark.line += text[i] == '\n';
    }
    return mark;
}

char *bg_syntax_fault(const yaml_parser_t *parser, const char *text, yaml_mark_t *mark) {
    // libyaml often notices a fault a line or two after it.
    enum { LINES_LOOKED_BACK = 2 };
    const char *problem = parser->problem ? parser->problem : "out of memory";
    *mark = parser->problem_mark;
    if (parser->error == YAML_READER_ERROR) {
        *mark = mark_at(text, parser->problem_offset);
        return g_strdup_printf("%s. Delete the character here.", problem);
    }

    for (size_t back = 0; back <= MIN(mark->line, LINES_LOOKED_BACK); back++) {
        const char *advice = familiar_fault(text, mark->line - back);
        if (advice) {
            *mark = back == 0 ? *mark : (yaml_mark_t){.line = mark->line - back};
            return g_strdup(advice);
        }
    }
    if (parser->context && parser->context_mark.line != mark->line)
        return g_strdup_printf("not valid YAML: %s %s that starts on line %zu. Check the "
                               "indentation, and that brackets and quotes are closed.",
                               problem, parser->context, parser->context_mark.line + 1);
    return g_strdup_printf("not valid YAML: %s. Check the indentation, and quote text that has a "
                           "colon or starts with a symbol.",
                           problem);
}
