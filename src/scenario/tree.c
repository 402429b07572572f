#include "scenario/tree.h"

#include "base/text.h"
#include "scenario/tidy.h"

#include <string.h>
#include <yaml.h>

typedef struct {
    yaml_parser_t yaml;
    yaml_event_t event;
    const char *text, *file;
    bool has_lines;
    bg_pool *pool;
    bg_diag *diag;
    GHashTable *anchors;
    size_t nodes;
} parser;

static bg_place place_of(const parser *p, yaml_mark_t mark) {
    return p->has_lines ? (bg_place){p->file, (int)mark.line + 1, (int)mark.column + 1}
                        : (bg_place){p->file, 0, (int)mark.index + 1};
}

static bool line_starts_with(const char *text, size_t line, const char *prefix) {
    for (; text && line > 0; line--)
        text = strchr(text, '\n') ? strchr(text, '\n') + 1 : NULL;
    return text && g_str_has_prefix(text + strspn(text, " -"), prefix);
}

// Causes that libyaml's own message does not name. NULL if it is none of them.
static const char *familiar_fault(const char *text, size_t line) {
    if (line_starts_with(text, line, "```"))
        return "this is a Markdown fence. Remove the ``` lines.";
    if (line_starts_with(text, line, "//") || (line > 0 && line_starts_with(text, line - 1, "//")))
        return "a comment starts with #, not //.";
    return line_starts_with(text, line, "\t") ? "YAML is indented with spaces. Replace the tab."
                                              : NULL;
}

static void refuse_syntax(parser *p) {
    yaml_mark_t mark = p->yaml.problem_mark;
    const char *problem = p->yaml.problem ? p->yaml.problem : "out of memory";
    if (p->yaml.error == YAML_READER_ERROR) {
        mark = (yaml_mark_t){0};
        for (size_t i = 0; i < p->yaml.problem_offset && p->text[i]; i++) {
            mark.column = p->text[i] == '\n' ? 0 : mark.column + 1;
            mark.line += p->text[i] == '\n';
        }
        bg_refuse(p->diag, place_of(p, mark), NULL, "%s. Delete the character here.", problem);
    } else if (familiar_fault(p->text, mark.line)) {
        bg_refuse(p->diag, place_of(p, mark), NULL, "%s", familiar_fault(p->text, mark.line));
    } else if (p->yaml.context && p->has_lines && p->yaml.context_mark.line != mark.line) {
        bg_refuse(p->diag, place_of(p, mark), NULL,
                  "not valid YAML: %s %s that starts on line %zu. Check the indentation, and that "
                  "brackets and quotes are closed.",
                  problem, p->yaml.context, p->yaml.context_mark.line + 1);
    } else {
        bg_refuse(p->diag, place_of(p, mark), NULL,
                  "not valid YAML: %s. Check the indentation, and quote text that has a colon or "
                  "starts with a symbol.",
                  problem);
    }
}

static bool advance(parser *p) {
    yaml_event_delete(&p->event);
    if (yaml_parser_parse(&p->yaml, &p->event))
        return true;
    refuse_syntax(p);
    return false;
}

static bg_node *refuse_here(parser *p, const char *why) {
    bg_refuse(p->diag, place_of(p, p->event.start_mark), NULL, "%s", why);
    return NULL;
}

bg_node *bg_node_copy(const bg_node *node, bg_pool *pool) {
    bg_node *copy = bg_pool_new(pool, bg_node, 1);
    *copy = *node;
    if (node->type != BG_SCALAR)
        copy->children = bg_pool_new(pool, bg_node *, node->count + 1);
    for (size_t i = 0; i < node->count; i++)
        copy->children[i] = node->children[i];
    return copy;
}

bg_node *bg_node_deep_copy(const bg_node *node, const char *owner, bg_pool *pool) {
    bg_node *copy = bg_node_copy(node, pool);
    copy->owner = owner;
    for (size_t i = 0; i < node->count; i++)
        copy->children[i] = bg_node_deep_copy(node->children[i], owner, pool);
    return copy;
}

// Counts what an alias would add, and stops at the limits.
static bool fits(parser *p, const bg_node *node, int depth) {
    if (++p->nodes > BG_MOST_NODES || depth > BG_DEEPEST_NESTING)
        return false;
    for (size_t i = 0; i < node->count; i++)
        if (!fits(p, node->children[i], depth + 1))
            return false;
    return true;
}

static bg_node *parse_alias(parser *p, int depth) {
    const bg_node *target = g_hash_table_lookup(p->anchors, p->event.data.alias.anchor);
    if (!target)
        return refuse_here(p, "no finished anchor has this name. Put `&name` on the value, above "
                              "this line.");
    if (!fits(p, target, depth))
        return refuse_here(p, "this alias makes the file too large or too deeply nested.");
    return bg_node_deep_copy(target, NULL, p->pool);
}

static bg_node *parse_node(parser *p, int depth);

// Written keys win over merged ones, and earlier merges over later.
static bool merge_into(parser *p, const bg_node *from, GPtrArray *entries, GHashTable *keys) {
    if (from->type == BG_SCALAR) {
        bg_refuse(p->diag, from->place, "<<", "only maps can be merged. Write `<<: *name`.");
        return false;
    }
    for (size_t i = 0; i < from->count; i++) {
        bg_node *child = from->children[i];
        if (from->type == BG_LIST && !merge_into(p, child, entries, keys))
            return false;
        if (from->type == BG_MAP && !g_hash_table_contains(keys, child->key)) {
            g_hash_table_insert(keys, (char *)child->key, child);
            g_ptr_array_add(entries, child);
        }
    }
    return true;
}

static bool parse_entries(parser *p, int depth, GPtrArray *entries) {
    g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);
    bg_node *merged = NULL;
    while (advance(p)) {
        if (p->event.type == YAML_MAPPING_END_EVENT)
            return !merged || merge_into(p, merged, entries, keys);
        bg_node *key = parse_node(p, depth + 1);
        if (key && key->type != BG_SCALAR)
            bg_refuse(p->diag, key->place, NULL, "a key must be plain text. Check the brackets.");
        bg_node *value =
            key && key->type == BG_SCALAR && advance(p) ? parse_node(p, depth + 1) : NULL;
        if (!value)
            return false;
        const bg_node *earlier = g_hash_table_lookup(keys, key->text);
        if (earlier)
            bg_refuse(p->diag, key->place, key->text, "given twice, here and on line %d. Keep one.",
                      earlier->key_place.line);
        value->key = key->text;
        value->key_place = key->place;
        value->quoted_key = key->quoted;
        if (bg_node_is_empty(value))
            value->place = key->place;
        g_hash_table_insert(keys, (char *)key->text, value);
        if (!key->quoted && strcmp(key->text, "<<") == 0)
            merged = value;
        else
            g_ptr_array_add(entries, value);
    }
    return false;
}

static bool parse_items(parser *p, int depth, GPtrArray *items) {
    while (advance(p)) {
        if (p->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        bg_node *item = parse_node(p, depth + 1);
        if (!item)
            return false;
        item->key = NULL;
        g_ptr_array_add(items, item);
    }
    return false;
}

static bg_node *parse_node(parser *p, int depth) {
    if (p->event.type == YAML_ALIAS_EVENT)
        return parse_alias(p, depth);
    if (depth > BG_DEEPEST_NESTING)
        return refuse_here(p, "nested more than 32 deep, which no scenario needs.");
    if (++p->nodes > BG_MOST_NODES)
        return refuse_here(p, "more than 500,000 keys and values, which is the limit.");

    bg_node *node = bg_pool_new(p->pool, bg_node, 1);
    node->place = place_of(p, p->event.start_mark);
    // Every kind of start event has its anchor first.
    g_autofree char *anchor = g_strdup((const char *)p->event.data.scalar.anchor);
    if (p->event.type == YAML_SCALAR_EVENT) {
        node->text = bg_pool_adopt(p->pool, g_strdup((const char *)p->event.data.scalar.value));
        node->quoted = p->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
        if (strlen(node->text) != p->event.data.scalar.length)
            return refuse_here(p, "text cannot hold a NUL character. Remove the \\0.");
    } else {
        node->type = p->event.type == YAML_MAPPING_START_EVENT ? BG_MAP : BG_LIST;
        GPtrArray *children = g_ptr_array_new();
        bool whole = (node->type == BG_MAP ? parse_entries : parse_items)(p, depth, children);
        node->count = children->len;
        node->children = bg_pool_adopt(p->pool, g_ptr_array_free(children, FALSE));
        if (!whole)
            return NULL;
    }
    if (anchor)
        g_hash_table_insert(p->anchors, g_steal_pointer(&anchor), node);
    return node;
}

static bg_node *parse_stream(parser *p) {
    bg_node *root = NULL;
    while (advance(p)) {
        if (p->event.type == YAML_STREAM_END_EVENT && !root)
            bg_refuse(p->diag, (bg_place){p->file, 0, 0}, NULL, "there is nothing in it.");
        if (p->event.type == YAML_STREAM_END_EVENT)
            return root;
        if (p->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        bg_place start = place_of(p, p->event.start_mark);
        bg_node *document = advance(p) ? parse_node(p, 0) : NULL;
        if (!document)
            return NULL;
        if (root && !bg_node_is_empty(document)) {
            bg_refuse(p->diag, start, NULL,
                      "a second document starts here. Remove the `---`, or give it its own file.");
            return NULL;
        }
        root = root ? root : document;
    }
    return NULL;
}

bg_node *bg_tree_parse(const char *written, const char *file, bool has_lines, bg_pool *pool,
                       bg_diag *diag) {
    g_autofree char *text = bg_tidy_yaml(written);
    parser p = {.text = text, .file = file, .has_lines = has_lines, .pool = pool, .diag = diag};
    if (!yaml_parser_initialize(&p.yaml)) {
        bg_fail(diag, "out of memory.");
        return NULL;
    }
    size_t errors = bg_diag_error_count(diag);
    p.anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    yaml_parser_set_input_string(&p.yaml, (const unsigned char *)text, strlen(text));
    bg_node *root = parse_stream(&p);
    yaml_event_delete(&p.event);
    yaml_parser_delete(&p.yaml);
    g_hash_table_unref(p.anchors);
    return bg_diag_error_count(diag) > errors ? NULL : root;
}

bg_node *bg_node_get(const bg_node *map, const char *key) {
    for (size_t i = 0; map && map->type == BG_MAP && i < map->count; i++)
        if (bg_same_word(map->children[i]->key, key))
            return map->children[i];
    return NULL;
}

bool bg_node_is_empty(const bg_node *node) {
    return node->type == BG_SCALAR && !node->quoted &&
           (!*node->text || strcmp(node->text, "~") == 0 || bg_same_word(node->text, "null"));
}
