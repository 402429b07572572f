#include "scenario/yaml/tree.h"

#include "base/format.h"
#include "scenario/yaml/syntax.h"
#include "scenario/yaml/tidy.h"

#include <string.h>

typedef struct {
    yaml_parser_t yaml;
    yaml_event_t event;
    const char *text, *file;
    bool has_lines;
    bg_pool *pool;
    bg_diag *diag;
    GHashTable *anchors;
    size_t nodes, bytes; // with aliases expanded
    GArray *aliases;     // may be NULL
    int content_end;     // of the last scalar, alias or bracket
} parser;

static bg_place place_of(const parser *p, yaml_mark_t mark) {
    return p->has_lines ? (bg_place){p->file, (int)mark.line + 1, (int)mark.column + 1}
                        : (bg_place){p->file, 0, (int)mark.index + 1};
}

static bg_span take_span(parser *p) {
    p->content_end = (int)p->event.end_mark.index;
    return (bg_span){(int)p->event.start_mark.index, p->content_end};
}

static bool advance(parser *p) {
    yaml_event_delete(&p->event);
    if (yaml_parser_parse(&p->yaml, &p->event))
        return true;
    yaml_mark_t mark;
    g_autofree char *fault = bg_syntax_fault(&p->yaml, p->text, &mark);
    bg_refuse(p->diag, place_of(p, mark), NULL, "%s", fault);
    return false;
}

static bg_node *refuse_here(parser *p, const char *why) {
    bg_refuse(p->diag, place_of(p, p->event.start_mark), NULL, "%s", why);
    return NULL;
}

static bg_node *refuse_beyond(parser *p, bg_place place, int limit, const char *what) {
    bg_refuse(p->diag, place, NULL, "more than %s %s, which is the limit.", bg_count(limit).s,
              what);
    return NULL;
}

// Counts what an alias would add, and stops at the limits.
static bool fits(parser *p, const bg_node *node, int depth) {
    p->bytes += (node->text ? strlen(node->text) : 0) + (node->key ? strlen(node->key) : 0);
    if (++p->nodes > BG_MOST_NODES || p->bytes > BG_LARGEST_SCENARIO || depth > BG_DEEPEST_NESTING)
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
    const bg_alias alias = {take_span(p), target};
    if (p->aliases)
        g_array_append_val(p->aliases, alias);
    bg_node *copy = bg_node_deep_copy(target, NULL, p->pool);
    copy->span = alias.span;
    copy->aliased = true;
    copy->merged = false;
    return copy;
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
            child->merged = true;
        }
    }
    return true;
}

// A map as far as it has been read.
typedef struct {
    GPtrArray *entries;
    GHashTable *keys;
    bool in_braces;
    bg_node *last;   // the entry before, if it is plain text
    size_t last_end; // in characters
} partial_map;

// Inside { }, YAML ends a value at any comma, and takes what follows for a key with no value. The
// pieces of 230,000 are joined again, for the reader of numbers to judge. Others are refused.
static bool take_stray_key(parser *p, partial_map *map, const bg_node *key, yaml_mark_t start,
                           yaml_mark_t end) {
    bool digits = map->last && g_ascii_isdigit(*key->text) && *map->last->text &&
                  g_ascii_isdigit(map->last->text[strlen(map->last->text) - 1]);
    bool has_no_colon = p->event.start_mark.index == end.index;
    if (digits && start.index == map->last_end + 1 && strlen(map->last->text) < BG_LONGEST_NAME) {
        map->last->text = bg_pool_printf(p->pool, "%s,%s", map->last->text, key->text);
        map->last_end = end.index;
        map->last->span.end = key->span.end;
    } else if (strchr(key->text, ':')) {
        bg_refuse(p->diag, key->place, NULL, "in '%s', put a space after the colon.", key->text);
    } else if (map->last && (digits || has_no_colon)) {
        bg_refuse(p->diag, key->place, map->last->key,
                  "inside { }, a comma ends the value, which cuts '%s' off it. %s", key->text,
                  digits ? "Write 230000, 230k or 2.99." : "Put the whole value in quotes.");
    } else {
        return false;
    }
    return true;
}

static void add_entry(parser *p, partial_map *map, const bg_node *key, bg_node *value) {
    const bg_node *earlier = g_hash_table_lookup(map->keys, key->text);
    value->key = key->text;
    value->key_place = key->place;
    value->key_span = key->span;
    value->quoted_key = key->quoted;
    if (bg_node_is_empty(value))
        value->place = key->place;
    map->last = value->type == BG_SCALAR && !value->quoted ? value : NULL;
    map->last_end = p->event.end_mark.index;
    if (earlier && p->has_lines)
        bg_refuse(p->diag, key->place, key->text, "given twice, here and on line %d. Keep one.",
                  earlier->key_place.line);
    else if (earlier)
        bg_refuse(p->diag, key->place, key->text, "given twice. Keep one.");
    else
        g_hash_table_insert(map->keys, (char *)key->text, value);
    if (!earlier && (key->quoted || strcmp(key->text, "<<") != 0))
        g_ptr_array_add(map->entries, value);
}

static bool parse_entry(parser *p, int depth, partial_map *map) {
    yaml_mark_t start = p->event.start_mark, end = p->event.end_mark;
    const bg_node *key = parse_node(p, depth + 1);
    if (key && key->type != BG_SCALAR)
        bg_refuse(p->diag, key->place, NULL, "a key must be plain text. Check the brackets.");
    bg_node *value = key && key->type == BG_SCALAR && advance(p) ? parse_node(p, depth + 1) : NULL;
    if (!value)
        return false;
    bool stray = map->in_braces && !key->quoted && bg_node_is_empty(value) && !*value->text;
    if (!stray || !take_stray_key(p, map, key, start, end))
        add_entry(p, map, key, value);
    return true;
}

static bool parse_entries(parser *p, int depth, bg_node *node, GPtrArray *entries) {
    g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);
    node->in_brackets = p->event.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
    partial_map map = {entries, keys, node->in_brackets, NULL, 0};
    bg_place place = place_of(p, p->event.start_mark);
    for (int count = 0;; count++) {
        if (!advance(p))
            return false;
        if (p->event.type == YAML_MAPPING_END_EVENT)
            break;
        if (count == BG_MOST_KEYS)
            return refuse_beyond(p, place, BG_MOST_KEYS, "entries in this section");
        if (!parse_entry(p, depth, &map))
            return false;
    }
    const bg_node *merged = g_hash_table_lookup(keys, "<<");
    node->merge = merged && !merged->quoted_key ? merged : NULL;
    if (node->merge && !merge_into(p, merged, entries, keys))
        return false;
    return entries->len <= BG_MOST_KEYS ||
           refuse_beyond(p, place, BG_MOST_KEYS, "entries in this section");
}

static bool parse_items(parser *p, int depth, bg_node *node, GPtrArray *items) {
    node->in_brackets = p->event.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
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
    bg_place place = place_of(p, p->event.start_mark);
    if (depth > BG_DEEPEST_NESTING)
        return refuse_beyond(p, place, BG_DEEPEST_NESTING, "levels of nesting");
    if (++p->nodes > BG_MOST_NODES)
        return refuse_beyond(p, place, BG_MOST_NODES, "keys and values");
    // Every kind of start event has its anchor first, and then its tag.
    const char *tag = (const char *)p->event.data.scalar.tag;
    if (tag && !g_str_has_prefix(tag, "tag:yaml.org,"))
        return refuse_here(
            p,
            "a ! starts a YAML tag, which means nothing here. Quote the text, or remove the tag.");

    bg_node *node = bg_pool_new(p->pool, bg_node, 1);
    node->place = place;
    node->span = take_span(p);
    g_autofree char *anchor = g_strdup((const char *)p->event.data.scalar.anchor);
    node->anchored = anchor != NULL;
    if (p->event.type == YAML_SCALAR_EVENT) {
        if (p->event.data.scalar.length > BG_LONGEST_TEXT)
            return refuse_beyond(p, place, BG_LONGEST_TEXT, "bytes of text in one value");
        p->bytes += p->event.data.scalar.length;
        node->text = bg_pool_adopt(p->pool, g_strdup((const char *)p->event.data.scalar.value));
        node->quoted = p->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
        if (strlen(node->text) != p->event.data.scalar.length)
            return refuse_here(p, "text cannot hold a NUL character. Remove the \\0.");
    } else {
        node->type = p->event.type == YAML_MAPPING_START_EVENT ? BG_MAP : BG_LIST;
        GPtrArray *children = g_ptr_array_new();
        bool whole = (node->type == BG_MAP ? parse_entries : parse_items)(p, depth, node, children);
        node->count = children->len;
        node->children = bg_pool_adopt(p->pool, g_ptr_array_free(children, FALSE));
        if (!whole)
            return NULL;
        // libyaml ends a block where the next thing starts, beyond any comments.
        node->span.end = node->in_brackets ? take_span(p).end : p->content_end;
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

static bg_node *parse_text(parser p, const char *written) {
    g_autofree char *text = bg_tidy_yaml(written);
    p.text = text;
    if (!yaml_parser_initialize(&p.yaml)) {
        bg_fail(p.diag, "out of memory.");
        return NULL;
    }

    p.anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    yaml_parser_set_input_string(&p.yaml, (const unsigned char *)text, strlen(text));
    bg_node *root = parse_stream(&p);
    yaml_event_delete(&p.event);
    yaml_parser_delete(&p.yaml);
    g_hash_table_unref(p.anchors);
    return root;
}

bg_node *bg_tree_parse(const char *written, const char *file, bool has_lines, bg_pool *pool,
                       bg_diag *diag) {
    return parse_text((parser){.file = file, .has_lines = has_lines, .pool = pool, .diag = diag},
                      written);
}

bg_node *bg_tree_parse_noting_aliases(const char *written, const char *file, GArray *aliases,
                                      bg_pool *pool, bg_diag *diag) {
    return parse_text(
        (parser){.file = file, .has_lines = true, .pool = pool, .diag = diag, .aliases = aliases},
        written);
}
