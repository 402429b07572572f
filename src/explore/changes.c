#include "explore/changes.h"

#include "scenario/rewrite.h"
#include "scenario/yaml/change.h"
#include "scenario/yaml/emit.h"
#include "scenario/yaml/path.h"

#include <string.h>

static void change_free(void *memory) {
    bg_page_change *change = memory;
    g_free(change->path);
    g_free(change->value);
    g_free(change);
}

static void *change_copy(const void *original, void *unused) {
    (void)unused;
    const bg_page_change *change = original;
    const bg_page_change copy = {g_strdup(change->path), g_strdup(change->value),
                                 change->at_vendor};
    return g_memdup2(&copy, sizeof copy);
}

bg_changes *bg_changes_create(void) {
    return g_ptr_array_new_with_free_func(change_free);
}

bg_changes *bg_changes_copy(const bg_changes *changes) {
    return g_ptr_array_copy((bg_changes *)changes, change_copy, NULL);
}

// Names may hold dots: `demand.v1.5` is another row than `demand.v1`, and no field of it.
static bool is_within(const char *path, const char *outer) {
    if (!g_str_has_prefix(path, outer))
        return false;
    const char *rest = path + strlen(outer);
    for (bg_section section = 0; *rest == '.' && section < BG_SECTION_COUNT; section++)
        if (bg_leading_field(section, rest + 1))
            return true;
    return !*rest;
}

// Removing a row that has no name renames those after it, so a path then means another field.
static bool renumbers(const bg_page_change *change) {
    return !*change->value &&
           g_regex_match_simple("^demand\\.row\\d+$", change->path, G_REGEX_RAW, 0);
}

bool bg_changes_add(bg_changes *changes, const char *path, const char *value, bool at_vendor) {
    const bg_page_change change = {(char *)path, (char *)value, at_vendor};
    for (guint i = changes->len; i-- > 0 && !renumbers(changes->pdata[i]);)
        if (is_within(((bg_page_change *)changes->pdata[i])->path, path))
            g_ptr_array_remove_index(changes, i);
    if (changes->len == BG_MOST_CHANGES)
        return false;
    g_ptr_array_add(changes, change_copy(&change, NULL));
    return true;
}

void bg_changes_undo(bg_changes *changes, const char *path) {
    for (guint i = changes->len; i-- > 0;)
        if (is_within(((bg_page_change *)changes->pdata[i])->path, path))
            g_ptr_array_remove_index(changes, i);
}

typedef struct {
    const bg_scenario *file;
    const bg_node *root; // with the flags so far
    GPtrArray *flags;
    bg_pool *pool;
    bg_diag *unheard; // loading the flags says it all again
} flag_list;

// A removal of what is not there gets no flag.
static void put(flag_list *list, const char *path, const char *value) {
    char *flag = bg_pool_printf(list->pool, "%s=%s", path, value);
    const bg_node *changed = bg_tree_change(list->root, flag, list->pool, list->unheard);
    if (changed != list->root)
        g_ptr_array_add(list->flags, flag);
    list->root = changed ? changed : list->root;
}

// Its correlations go with it.
static void take_out(flag_list *list, const char *path) {
    put(list, path, BG_REMOVED);
    const bg_node *all = bg_node_get(list->root, "correlations");
    if (!all)
        return;
    bg_node *kept = bg_node_copy(all, list->pool);
    kept->count = 0;
    for (size_t i = 0; i < all->count; i++) {
        bool named = false;
        for (size_t k = 0; k < all->children[i]->count; k++) {
            const char *name = all->children[i]->children[k]->text;
            named |= name && is_within(name, path);
        }
        if (!named)
            kept->children[kept->count++] = all->children[i];
    }
    if (kept->count < all->count)
        put(list, "correlations", bg_emit_flow((bg_emitter){.pool = list->pool}, kept));
}

static void take_out_field(flag_list *list, const char *record, bg_field_id id) {
    take_out(list, bg_pool_printf(list->pool, "%s.%s", record, BG_FIELDS[id].key));
}

// A holding has one size and one price, each of which can be given in two ways.
static void take_out_alternative(flag_list *list, const char *path) {
    static const bg_field_id pairs[] = {BG_F_SIZE, BG_F_COVER, BG_F_CONTRACT_PRICE,
                                        BG_F_CONTRACT_DISCOUNT};
    if (!g_str_has_prefix(path, "own.orders.") && !g_str_has_prefix(path, "rent.contracts."))
        return;
    const char *dot = strrchr(path, '.');
    g_autofree char *holding = g_strndup(path, (size_t)(dot - path));
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        if (g_str_equal(dot + 1, BG_FIELDS[pairs[i]].key))
            take_out_field(list, holding, pairs[i ^ 1]);
}

static const char *text_in(const bg_node *entry, bg_field_id id, const char *otherwise) {
    const bg_node *node = bg_node_get(entry, BG_FIELDS[id].key);
    return node && node->text ? node->text : otherwise;
}

// As in the table of vendors, a contract keeps its price if the vendor lists none for its term.
static void reprice_contracts(flag_list *list, const bg_vendor *vendor, const char *only_class) {
    const bg_node *all = bg_node_get(bg_node_get(list->root, "rent"), "contracts");
    for (size_t i = 0; i < bg_node_count(all); i++) {
        const bg_node *contract = all->children[i];
        const char *path =
            bg_pool_printf(list->pool, "rent.contracts.%s", bg_item_name(all, i, list->pool));
        const char *term =
            text_in(contract, BG_F_CONTRACT_MONTHS, BG_FIELDS[BG_F_CONTRACT_MONTHS].initial);
        guint64 months = 0;
        g_ascii_string_to_unsigned(term, 10, 1, BG_MOST_MONTHS, &months, NULL);
        if (bg_quote_for_term(
                bg_vendor_quote(vendor, text_in(contract, BG_F_HOLDING_GPU, only_class)),
                (int)months)) {
            take_out_field(list, path, BG_F_CONTRACT_PRICE);
            take_out_field(list, path, BG_F_CONTRACT_DISCOUNT);
        }
    }
}

// `rent.vendor` sets only the prices that are not written, so those that are must go.
static void reprice(flag_list *list, const char *name) {
    static const bg_field_id of_row[] = {BG_F_ROW_PRICE, BG_F_ROW_RESERVED_PRICE, BG_F_ROW_VENDOR};
    const bg_vendor *vendor = bg_option_vendor(&list->file->options[BG_LIKE_RENT], name);
    const bg_node *rows = bg_node_get(list->root, "demand");
    if (!vendor || bg_node_count(rows) == 0)
        return;
    for (const bg_quote *quote = vendor->quotes; quote < vendor->quotes + vendor->quote_count;
         quote++) {
        const char *gpu = bg_pool_printf(list->pool, "gpus.%s", quote->gpu);
        if (quote->on_demand) {
            take_out_field(list, gpu, BG_F_RENT_PRICE);
            take_out_field(list, gpu, BG_F_RESERVED_PRICE);
        }
    }
    for (size_t i = 0; i < rows->count; i++)
        for (size_t k = 0; k < G_N_ELEMENTS(of_row); k++)
            take_out_field(
                list, bg_pool_printf(list->pool, "demand.%s", bg_item_name(rows, i, list->pool)),
                of_row[k]);
    reprice_contracts(list, vendor, text_in(rows->children[0], BG_F_ROW_GPU, ""));
}

const char **bg_changes_as_flags(const bg_changes *changes, const bg_scenario *file, size_t *count,
                                 bg_pool *pool) {
    g_autoptr(bg_diag) unheard = bg_diag_create();
    const bg_source *source = &file->sources[0];
    flag_list list = {file, bg_tree_parse(source->text, source->name, true, pool, unheard),
                      g_ptr_array_new(), pool, unheard};
    for (guint i = 0; i < changes->len; i++) {
        const bg_page_change *change = changes->pdata[i];
        if (!*change->value) {
            take_out(&list, change->path);
        } else if (change->at_vendor) {
            put(&list, change->path, bg_yaml_text(change->value, pool));
            reprice(&list, change->value);
        } else {
            put(&list, change->path, change->value);
            take_out_alternative(&list, change->path);
        }
    }
    *count = list.flags->len;
    return bg_pool_adopt(pool, g_ptr_array_free(list.flags, FALSE));
}
