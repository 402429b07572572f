// Single values: their shape, and names, flags and choices.
#include "base/text.h"
#include "scenario/reader.h"

#include <string.h>

static bool expect(bg_reader *reader, const bg_node *node, const char *path, unsigned type,
                   const char *wanted) {
    static const char *const found[] = {"a single value", "`key: value` pairs", "a list"};
    if (bg_node_is_empty(node))
        bg_refuse(reader->diag, node->place, path, "has no value. Give it %s, or remove the line.",
                  wanted);
    else if (type == BG_MAP && node->type == BG_SCALAR && strchr(node->text, ':'))
        bg_refuse(reader->diag, node->place, path, "expected %s. Put a space after each colon.",
                  wanted);
    else if (node->type != type)
        bg_refuse(reader->diag, node->place, path, "expected %s, but found %s.", wanted,
                  found[node->type]);
    return node->type == type && !bg_node_is_empty(node);
}

bool bg_expect_map(bg_reader *reader, const bg_node *node, const char *path) {
    return expect(reader, node, path, BG_MAP, "`key: value` pairs");
}

bool bg_expect_list(bg_reader *reader, const bg_node *node, const char *path) {
    return expect(reader, node, path, BG_LIST, "a list, as `[a, b]` or lines that start with `- `");
}

bool bg_expect_at_most(bg_reader *reader, const bg_node *node, const char *path, size_t limit) {
    if (node->count > limit)
        bg_refuse(reader->diag, node->place, path, "has more than %s entries, which is the limit.",
                  bg_count((double)limit).s);
    return node->count <= limit;
}

bool bg_check_name(bg_reader *reader, const char *name, bg_place place, const char *path) {
    bool fits = g_utf8_strlen(name, -1) <= BG_LONGEST_NAME;
    if (!fits)
        bg_refuse(reader->diag, place, path, "a name can have %d characters at most. Shorten it.",
                  BG_LONGEST_NAME);
    return fits;
}

bool bg_expect_text(bg_reader *reader, const bg_node *node, const char *path) {
    return expect(reader, node, path, BG_SCALAR, "a single value");
}

bool bg_expect_number(bg_reader *reader, const bg_node *node, const char *path) {
    return expect(reader, node, path, BG_SCALAR, "a number");
}

int bg_read_choice(bg_reader *reader, const bg_node *node, const char *path,
                   const char *const *choices) {
    if (!bg_expect_text(reader, node, path))
        return -1;
    g_autofree char *word = g_strstrip(g_strdup(node->text));
    for (int i = 0; choices[i]; i++)
        if (bg_same_word(choices[i], word))
            return i;
    bg_guess guess = bg_guess_start(node->text);
    for (int i = 0; choices[i]; i++)
        bg_guess_offer(&guess, choices[i]);
    g_autofree char *hint = bg_guess_hint(&guess);
    bg_refuse(reader->diag, node->place, path, "'%s' is not a choice here. %s", node->text, hint);
    return -1;
}

bool bg_read_flag(bg_reader *reader, const bg_node *node, const char *path, bool *flag) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", NULL};
    int choice = bg_read_choice(reader, node, path, words);
    *flag = choice % 2 == 1;
    return choice >= 0;
}
