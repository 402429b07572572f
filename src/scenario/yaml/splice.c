#include "scenario/yaml/splice.h"

#include "scenario/yaml/emit.h"
#include "scenario/yaml/tidy.h"

#include <string.h>

typedef struct {
    const char *from, *to, *text;
} splice;

typedef struct {
    const char *text;
    bg_emitter emitter;
    GArray *splices;
    GHashTable *changed; // nodes of the old tree
} editor;

static const char *at_character(const editor *e, int offset) {
    return g_utf8_offset_to_pointer(e->text, offset);
}

static const char *after_spaces(const char *at) {
    return at + strspn(at, " \t");
}

static const char *line_end(const char *at) {
    return at + strcspn(at, "\n");
}

static const char *back_over(const editor *e, const char *at, const char *characters) {
    while (at > e->text && strchr(characters, at[-1]))
        at--;
    return at;
}

static const char *line_start(const editor *e, const char *at) {
    while (at > e->text && at[-1] != '\n')
        at--;
    return at;
}

static bool starts_line(const editor *e, const char *at) {
    return after_spaces(line_start(e, at)) == at;
}

static int column_of(const editor *e, const char *at) {
    return (int)g_utf8_pointer_to_offset(line_start(e, at), at);
}

static const char *next_token(const char *at) {
    at += strspn(at, " \t\n");
    while (*at == '#')
        at = line_end(at) + strspn(line_end(at), " \t\n");
    return at;
}

static bool is_block(const bg_node *node) {
    return node->type != BG_SCALAR && !node->in_brackets && !node->aliased;
}

static bool is_unwritten(const bg_node *node) {
    return node->span.start == node->span.end;
}

// Inside { }, a key may have no colon.
static const char *after_key(const editor *e, const bg_node *entry) {
    const char *end = at_character(e, entry->key_span.end), *colon = after_spaces(end);
    return *colon == ':' ? colon + 1 : end;
}

// libyaml counts the line feeds after a `|` or `>` text as part of it.
static const char *end_of(const editor *e, const bg_node *node) {
    return node->key && is_unwritten(node) ? after_key(e, node)
                                           : back_over(e, at_character(e, node->span.end), " \t\n");
}

// At its key, or at its dash.
static const char *start_in(const editor *e, const bg_node *parent, const bg_node *child) {
    const char *at =
        at_character(e, parent->type == BG_MAP ? child->key_span.start : child->span.start);
    if (parent->type == BG_MAP || parent->in_brackets)
        return at;
    at = line_start(e, at);
    while (at > e->text && *after_spaces(at) != '-')
        at = line_start(e, at - 1);
    return after_spaces(at);
}

// The last child that is written in `parent` itself and starts before `limit`, if any.
static const bg_node *written_before(const bg_node *parent, int limit) {
    const bg_node *last = parent->merge && parent->merge->span.start < limit ? parent->merge : NULL;
    for (size_t i = 0; i < parent->count; i++) {
        const bg_node *child = parent->children[i];
        if (!child->merged && child->span.start < limit &&
            (!last || child->span.start > last->span.start))
            last = child;
    }
    return last;
}

static void put(editor *e, const char *from, const char *to, const char *text) {
    const splice added = {from, to, text};
    g_array_append_val(e->splices, added);
}

static void insert(editor *e, const char *at, const char *text) {
    put(e, at, at, text);
}

// Takes along the spaces or the line that would be left over. A comment after it stays.
static void cut(editor *e, const char *from, const char *to) {
    const char *next = after_spaces(to), *line = line_start(e, from);
    const bool ends_line = next == line_end(to);
    if (!starts_line(e, from) && (ends_line || *next == '#'))
        put(e, back_over(e, from, " \t"), to, "");
    else if (!ends_line)
        put(e, from, next, "");
    else if (line > e->text)
        put(e, line - 1, next, "");
    else
        put(e, line, next + (*next == '\n'), "");
}

static void replace(editor *e, const bg_node *parent, const bg_node *old, const bg_node *wanted) {
    const char *end = end_of(e, old),
               *start = is_unwritten(old) ? end : at_character(e, old->span.start);
    const char *flow = bg_emit_flow(e->emitter, wanted);
    const char *value = bg_pool_printf(e->emitter.pool, " %s", flow);
    const bool in_block_map = parent->type == BG_MAP && !parent->in_brackets;
    if (in_block_map)
        value = bg_emit_block_value(e->emitter, wanted, column_of(e, start_in(e, parent, old)));

    if (*value == '\n' || (in_block_map && is_block(old))) {
        if (!is_unwritten(old))
            cut(e, start, end);
        insert(e, *value == '\n' ? line_end(end) : after_key(e, old), value);
    } else if (is_unwritten(old)) {
        insert(e, end, parent->type == BG_MAP && end[-1] != ':' ? ":" : "");
        insert(e, end, value);
    } else {
        put(e, start, end, flow);
    }
}

static void append_to_block(editor *e, const bg_node *parent, const bg_node *entry) {
    const bg_node *last = written_before(parent, G_MAXINT);
    const int column = column_of(e, start_in(e, parent, last));
    const char *at = line_end(end_of(e, last));
    // A comment that is indented further belongs to the entry above it.
    while (*at && *after_spaces(at + 1) == '#' && column_of(e, after_spaces(at + 1)) > column)
        at = line_end(at + 1);
    insert(e, at,
           parent->type == BG_MAP ? bg_emit_block_entry(e->emitter, entry, column)
                                  : bg_pool_printf(e->emitter.pool, "\n%*s- %s", column, "",
                                                   bg_emit_flow(e->emitter, entry)));
}

static void append_to_flow(editor *e, const bg_node *parent, const bg_node *entry) {
    const bg_node *last = written_before(parent, G_MAXINT);
    const char *text =
        (parent->type == BG_MAP ? bg_emit_flow_entry : bg_emit_flow)(e->emitter, entry);
    if (!last) {
        insert(e, end_of(e, parent) - 1, text);
        return;
    }
    const char *start = start_in(e, parent, last), *end = end_of(e, last);
    const char *comma = end[-1] == ':' ? " ," : ",";
    if (!starts_line(e, start) || line_end(end) >= end_of(e, parent)) {
        insert(e, end, bg_pool_printf(e->emitter.pool, "%s %s", comma, text));
        return;
    }
    const char *next = next_token(end), *line = line_start(e, start);
    const bool has_comma = *next == ',' && next < line_end(end);
    insert(e, end, has_comma ? "" : comma);
    insert(e, line_end(end),
           bg_pool_printf(e->emitter.pool, "\n%.*s%s%s", (int)(start - line), line, text,
                          has_comma ? "," : ""));
}

static void append(editor *e, const bg_node *parent, const bg_node *entry) {
    (parent->in_brackets ? append_to_flow : append_to_block)(e, parent, entry);
}

static void remove_from_flow(editor *e, const bg_node *parent, const bg_node *child) {
    const char *start = start_in(e, parent, child), *end = end_of(e, child);
    const bg_node *before = written_before(parent, child->span.start);
    const char *comma = *next_token(end) == ',' ? next_token(end)
                        : before                ? next_token(end_of(e, before))
                                                : NULL;
    if (comma == after_spaces(end)) {
        cut(e, start, comma + 1);
    } else if (comma && comma + 1 == back_over(e, start, " \t\n") && *after_spaces(end) != '#') {
        put(e, comma, end, "");
    } else {
        cut(e, start, end);
        if (comma)
            put(e, comma, comma + 1, "");
    }
}

static void remove_written(editor *e, const bg_node *parent, const bg_node *child) {
    const char *start = start_in(e, parent, child), *end = end_of(e, child);
    const char *next = end + strspn(end, " \t\n");
    if (parent->in_brackets)
        remove_from_flow(e, parent, child);
    else if (!starts_line(e, start) && *next != '#')
        put(e, start, next, ""); // the next entry moves up to the item's dash
    else
        cut(e, start, end);
}

static bool supplies(const bg_node *merge, const char *key) {
    for (size_t i = 0; merge->type == BG_LIST && i < merge->count; i++)
        if (supplies(merge->children[i], key))
            return true;
    return bg_node_get(merge, key) != NULL;
}

static void remove_child(editor *e, const bg_node *old, const bg_node *wanted) {
    size_t index = 0;
    while (index < wanted->count && old->children[index] == wanted->children[index])
        index++;
    const bg_node *child = old->children[index];
    if (!child->merged)
        remove_written(e, old, child);
    if (!old->merge || !supplies(old->merge, child->key))
        return;
    // YAML cannot take a merged key away, so the others are written out.
    bg_node *others = bg_node_copy(wanted, e->emitter.pool);
    others->key = old->merge->key;
    others->count = 0;
    others->in_brackets = true;
    for (size_t i = 0; i < wanted->count; i++)
        if (wanted->children[i]->merged)
            others->children[others->count++] = wanted->children[i];
    replace(e, old, old->merge, others);
}

static bool must_be_replaced(const bg_node *old, const bg_node *wanted) {
    return old->type == BG_SCALAR || old->aliased || wanted->set_by ||
           (is_block(old) && wanted->count == 0) ||
           (old->merge && bg_node_holds_changes(old)); // a written key would jump the merged ones
}

static void update_children(editor *e, const bg_node *old, const bg_node *wanted) {
    g_hash_table_add(e->changed, (void *)old);
    if (wanted->count < old->count) {
        remove_child(e, old, wanted);
        return;
    }
    for (size_t i = 0; i < old->count; i++) {
        const bg_node *was = old->children[i], *now = wanted->children[i];
        if (bg_node_same(was, now))
            continue;
        if (was->merged) {
            // Only the very same spelling hides a merged key.
            bg_node *entry = bg_node_copy(now, e->emitter.pool);
            entry->key = was->key;
            append(e, old, entry);
        } else if (must_be_replaced(was, now)) {
            replace(e, old, was, now);
        } else {
            update_children(e, was, now);
        }
    }
    if (wanted->count > old->count)
        append(e, old, wanted->children[old->count]);
}

static bool is_overwritten(const editor *e, const bg_span span) {
    const char *at = at_character(e, span.start);
    for (size_t i = 0; i < e->splices->len; i++) {
        const splice *s = &g_array_index(e->splices, splice, i);
        if (s->from <= at && at < s->to)
            return true;
    }
    return false;
}

// An alias keeps what it stood for when its anchor's value changes or goes.
static void write_out_aliases(editor *e, const bg_document *document) {
    for (size_t i = 0; i < document->alias_count; i++) {
        const bg_alias *alias = &document->aliases[i];
        if ((g_hash_table_contains(e->changed, alias->target) ||
             is_overwritten(e, alias->target->span)) &&
            !is_overwritten(e, alias->span))
            put(e, at_character(e, alias->span.start), at_character(e, alias->span.end),
                bg_emit_flow(e->emitter, alias->target));
    }
}

static int by_position(const void *first, const void *second) {
    const splice *a = first, *b = second;
    return a->from != b->from ? (a->from > b->from) - (a->from < b->from)
                              : (a->to > b->to) - (a->to < b->to);
}

static char *spliced_text(editor *e) {
    g_array_sort(e->splices, by_position); // stable, so insertions at one place keep their order
    GString *out = g_string_new(NULL);
    const char *at = e->text;
    for (size_t i = 0; i < e->splices->len; i++) {
        const splice *s = &g_array_index(e->splices, splice, i);
        g_string_append_len(out, at, MAX(s->from - at, 0));
        g_string_append(out, s->text);
        at = MAX(at, s->to);
    }
    return g_string_free(g_string_append(out, at), FALSE);
}

bool bg_document_parse(bg_document *document, const char *text, const char *file, bg_pool *pool,
                       bg_diag *diag) {
    const size_t earlier_errors = bg_diag_error_count(diag);
    GArray *aliases = g_array_new(FALSE, FALSE, sizeof(bg_alias));
    const bg_node *root = bg_tree_parse_noting_aliases(text, file, aliases, pool, diag);
    document->root = root;
    document->text = bg_pool_adopt(pool, bg_tidy_yaml(text));
    document->json = bg_is_json(text) && bg_node_count(root) > 0 && root->children[0]->quoted_key;
    document->alias_count = aliases->len;
    document->aliases = bg_pool_adopt(pool, g_array_free(aliases, FALSE));
    return root && bg_diag_error_count(diag) == earlier_errors;
}

bool bg_document_change(bg_document *document, const bg_node *wanted, bg_pool *pool) {
    g_autoptr(GArray) splices = g_array_new(FALSE, FALSE, sizeof(splice));
    g_autoptr(GHashTable) changed = g_hash_table_new(NULL, NULL);
    editor e = {document->text, {document->json, pool}, splices, changed};
    update_children(&e, document->root, wanted);
    write_out_aliases(&e, document);

    g_autofree char *text = spliced_text(&e);
    g_autoptr(bg_diag) unheard = bg_diag_create();
    bg_document result;
    if (!bg_document_parse(&result, text, NULL, pool, unheard) ||
        !bg_node_same(result.root, wanted))
        return false;
    *document = result;
    return true;
}

char *bg_document_text(const bg_document *document) {
    return document->json ? bg_restore_surrogates(document->text) : g_strdup(document->text);
}
