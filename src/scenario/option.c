// One option: the whole scenario, read again with the option's changes made.
#include "base/text.h"
#include "scenario/reader.h"
#include "scenario/yaml/path.h"

#include <string.h>

int bg_find_option(bg_reader *reader, const bg_value *name) {
    const bg_scenario *scenario = reader->scenario;
    const bg_option *found = bg_option_named(scenario, name->text);
    if (found)
        return (int)(found - scenario->options);
    bg_guess guess = bg_guess_start(name->text);
    for (size_t i = 0; i < scenario->option_count; i++)
        bg_guess_offer(&guess, scenario->options[i].name);
    g_autofree char *hint = bg_guess_hint(&guess);
    bg_refuse(
        reader->diag, name->place, name->path, "there is no option '%s'. %s%s", name->text, hint,
        bg_same_word(name->text, "mixed") ? " `mixed` exists once a row states its `sourcing`."
                                          : "");
    return -1;
}

// All options must have some things in common to be compared. A path that starts with no field
// names a shared input.
static bool is_common_ground(const bg_node *root, const char *path) {
    static const bg_field_id common[] = {
        BG_NO_FIELD,   BG_F_NAME,      BG_F_START,         BG_F_FISCAL_YEAR, BG_F_CURRENCY,
        BG_F_HORIZON,  BG_F_PRIORS,    BG_F_DISCOUNT_RATE, BG_F_GATE,        BG_F_OPTIONS,
        BG_F_STRESSES, BG_F_UNCERTAIN, BG_F_CORRELATIONS};
    bg_field_id id = bg_leading_field(BG_IN_TOP, path);
    for (size_t i = 0; i < G_N_ELEMENTS(common); i++)
        if (id == common[i])
            return true;
    return id == BG_F_COMPANY && !bg_node_get(root, "company");
}

static const bg_node *apply_changes(bg_reader *reader, const bg_node *root, const bg_node *recipe) {
    const bg_node *changes = bg_node_get(recipe, "set");
    const char *path = bg_pool_printf(reader->pool, "options.%s.set", recipe->key);
    if (!changes || !bg_expect_map(reader, changes, path))
        return root;

    for (size_t i = 0; i < changes->count && !bg_reader_gave_up(reader); i++) {
        const bg_node *entry = changes->children[i];
        bool common = is_common_ground(root, entry->key);
        const bg_node *changed = bg_tree_set(root, entry->key, entry, common ? NULL : recipe->key,
                                             entry->key_place, reader->pool, reader->diag);
        if (changed && common)
            bg_refuse(reader->diag, entry->key_place, entry->key,
                      "an option cannot change this: all options must share it to be compared. "
                      "Change it for the whole scenario.");
        else if (changed)
            root = changed;
    }
    return root;
}

static void read_section(bg_reader *reader, const bg_node *root, bg_field_id id, bg_record *terms) {
    const bg_node *node = bg_node_get(root, BG_FIELDS[id].key);
    bg_context context = {
        .section = BG_FIELDS[id].inner, .path = BG_FIELDS[id].key, .origin = BG_WRITTEN};
    bg_read_fields(reader, node, context, terms);
    bg_complete_fields(reader, node, context, terms, NULL);
}

static void read_fleet(bg_reader *reader, const bg_node *counts, bg_market *market) {
    if (counts && counts->type == BG_SCALAR && !bg_node_is_empty(counts)) {
        bg_refuse(reader->diag, counts->place, "own.nodes",
                  "say which class they are: `nodes: {H100: %s}`.", counts->text);
        return;
    }
    if (!counts || !bg_expect_map(reader, counts, "own.nodes"))
        return;
    for (size_t i = 0; i < counts->count; i++) {
        const bg_node *entry = counts->children[i];
        const char *path = bg_join_path(reader, "own.nodes", entry->key);
        size_t index = 0;
        if (!bg_find_class(reader, market, entry->key, entry->key_place, path, &index))
            continue;
        bg_ref *nodes = &g_array_index(market->classes, bg_class, index).fields.at[BG_F_FLEET];
        if (*nodes)
            bg_refuse(reader->diag, entry->key_place, path,
                      "given twice, in two spellings. Keep one.");
        *nodes = bg_read_value(reader, entry, BG_F_FLEET, path,
                               (bg_context){.subject = entry->key, .origin = BG_WRITTEN});
    }
}

static void find_payer(bg_reader *reader, const bg_option *option, bg_extra *extra) {
    const bg_value *payer = bg_value_of(reader->scenario, &extra->fields, BG_F_EXTRA_FOR);
    if (payer->text && bg_same_word(payer->text, "all") &&
        !bg_option_named(reader->scenario, payer->text)) {
        extra->payer = BG_FOR_ALL;
        return;
    }
    int index = payer->text ? bg_find_option(reader, payer) : -1;
    extra->payer = index == BG_LIKE_OWN                          ? BG_FOR_OWNERS
                   : index == BG_LIKE_RENT                       ? BG_FOR_RENTERS
                   : index == option - reader->scenario->options ? BG_FOR_THIS_OPTION
                                                                 : BG_FOR_ANOTHER;
}

static void read_extras(bg_reader *reader, const bg_node *list, bg_option *option) {
    // Loops add the count to this, which C does not allow of a null pointer even for 0.
    option->extras = bg_pool_new(reader->pool, bg_extra, 1);
    if (!list || !bg_expect_list(reader, list, "extras") ||
        !bg_expect_at_most(reader, list, "extras", BG_MOST_ROWS))
        return;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    option->extra_count = list->count;
    option->extras = bg_pool_new(reader->pool, bg_extra, list->count + 1);
    for (size_t i = 0; i < list->count; i++) {
        bg_extra *extra = &option->extras[i];
        extra->name = bg_read_item_name(reader, list, i, "extras", names);
        bg_context context = {.section = BG_IN_EXTRA,
                              .path = bg_join_path(reader, "extras", extra->name),
                              .subject = extra->name,
                              .origin = BG_WRITTEN};
        bg_read_fields(reader, list->children[i], context, &extra->fields);
        bg_complete_fields(reader, list->children[i], context, &extra->fields, NULL);
        find_payer(reader, option, extra);
    }
}

static void move_row(bg_reader *reader, const bg_market *market, const bg_value *target,
                     size_t index, bg_row *row) {
    row->gpu_class = index;
    row->fields.at[BG_F_ROW_PRICE] = row->fields.at[BG_F_ROW_RESERVED_PRICE] =
        row->fields.at[BG_F_ROW_VENDOR] = BG_ABSENT;
    const size_t ends[] = {row->written_class, row->gpu_class};
    for (size_t i = 0; ends[0] != ends[1] && i < 2; i++)
        bg_require_figure(reader, &g_array_index(market->classes, bg_class, ends[i]),
                          BG_F_H100_EQUIVALENT, target->place, target->path,
                          "moving work between classes");
}

static void source_row(bg_reader *reader, const bg_market *market, bg_like like,
                       const bg_record *terms, bg_row *row) {
    const bg_scenario *scenario = reader->scenario;
    const bg_class *classes = (void *)market->classes->data;
    bool wants =
        like == BG_LIKE_OWN || (like == BG_LIKE_MIXED &&
                                bg_choice(scenario, &row->fields, BG_F_SOURCING) == BG_SOURCE_OWN);
    row->marked = wants && !bg_choice(scenario, &classes[row->gpu_class].fields, BG_F_RENT_ONLY);
    row->term =
        (bg_term)(row->fields.at[BG_F_ROW_TERM] ? bg_choice(scenario, &row->fields, BG_F_ROW_TERM)
                                                : bg_choice(scenario, terms, BG_F_TERM));
    if (row->term == BG_API && !row->fields.at[BG_F_API_PRICE])
        row->term = BG_ON_DEMAND;
    if (!bg_is_lasting(row) && row->kind != BG_JOB)
        bg_require_figure(reader, &classes[row->written_class], BG_F_PEAK_TFLOPS, row->place,
                          row->path, "turning FLOP into GPU-hours");
    bg_price_row(reader, market, terms, row);
}

static bg_record read_recipe(bg_reader *reader, const bg_node *recipe) {
    bg_record fields = {{0}};
    bg_context context = {.section = BG_IN_OPTION,
                          .path = bg_join_path(reader, "options", recipe->key),
                          .origin = BG_WRITTEN};
    bg_read_fields(reader, recipe, context, &fields);
    bg_complete_fields(reader, recipe, context, &fields, NULL);
    return fields;
}

void bg_read_option(bg_reader *reader, const bg_node *root, const bg_node *recipe, bg_like like,
                    bg_option *option) {
    bg_scenario *scenario = reader->scenario;
    bg_value target = {0};
    if (recipe) {
        bg_record fields = read_recipe(reader, recipe);
        like = (bg_like)bg_choice(scenario, &fields, BG_F_LIKE);
        target = *bg_value_of(scenario, &fields, BG_F_OPTION_GPU);
        root = apply_changes(reader, root, recipe);
        if (like == BG_LIKE_MIXED && !bg_states_sourcing(root))
            bg_warn(reader->diag, recipe->key_place, bg_join_path(reader, "options", recipe->key),
                    "is like `mixed`, but no row states its `sourcing`, so it rents them all.");
    }
    bg_context top = {.section = BG_IN_TOP, .path = "", .origin = BG_WRITTEN};
    bg_read_fields(reader, root, top, &option->terms);
    bg_complete_fields(reader, root, top, &option->terms, NULL);
    bg_market market = bg_read_market(reader, root);
    bg_read_rows(reader, bg_node_get(root, "demand"), &market, option);
    read_section(reader, root, BG_F_RENT, &option->terms);
    read_section(reader, root, BG_F_OWN, &option->terms);
    read_fleet(reader, bg_node_get(bg_node_get(root, "own"), "nodes"), &market);
    read_section(reader, root, BG_F_STORAGE, &option->terms);
    read_extras(reader, bg_node_get(root, "extras"), option);
    read_section(reader, root, BG_F_COMPANY, &option->terms);
    read_section(reader, root, BG_F_TAX, &option->terms);

    size_t index = 0;
    bool moves = target.text &&
                 bg_find_class(reader, &market, target.text, target.place, target.path, &index);
    for (size_t i = 0; i < option->row_count && !bg_reader_gave_up(reader); i++) {
        bg_row *row = &option->rows[i];
        if (moves)
            move_row(reader, &market, &target, index, row);
        source_row(reader, &market, like, &option->terms, row);
    }
    bg_read_holdings(reader, &market, moves ? &index : NULL, option);
    option->class_count = market.classes->len;
    option->classes = bg_pool_adopt(reader->pool, g_array_free(market.classes, FALSE));
    option->vendor_count = market.vendors->len;
    option->vendors = bg_pool_adopt(reader->pool, g_array_free(market.vendors, FALSE));
}

void bg_make_keep(bg_reader *reader, bg_option *keep) {
    const bg_option *candidate = bg_candidate(reader->scenario);
    const char *name = keep->name;
    *keep = bg_option_copy(candidate, reader->pool);
    keep->name = name;
    keep->lists_orders = true;
    keep->holding_count = 0;
    for (size_t i = 0; i < candidate->holding_count; i++)
        if (candidate->holdings[i].kind != BG_ORDER)
            keep->holdings[keep->holding_count++] = candidate->holdings[i];
    for (size_t i = 0; i < keep->extra_count; i++)
        find_payer(reader, keep, &keep->extras[i]);
}
