// The `demand` list.
#include "scenario/reader.h"
#include "scenario/yaml/path.h"

static const bg_field_id FOR_FRAMES[] = {BG_F_HOURS, BG_F_CAMERAS, BG_F_FPS, BG_F_TOKENS_PER_FRAME,
                                         BG_NO_FIELD};

const char *bg_read_item_name(bg_reader *reader, const bg_node *list, size_t index,
                              const char *path, GHashTable *seen) {
    const char *name = bg_item_name(list, index, reader->pool);
    if (bg_check_name(reader, name, list->children[index]->place, path) &&
        !g_hash_table_add(seen, (char *)name))
        bg_refuse(reader->diag, list->children[index]->place, path,
                  "two entries are named '%s'. Rename one.", name);
    return name;
}

// The kind decides which keys a row may have, so it is read before them.
static bool read_kind(bg_reader *reader, const bg_node *node, bg_context *context) {
    const bg_node *kind = bg_node_get(node, "kind");
    int choice = kind ? bg_read_choice(reader, kind, bg_join_path(reader, context->path, "kind"),
                                       BG_FIELDS[BG_F_KIND].choices)
                      : BG_PERIOD;
    context->kind = (bg_kind)MAX(choice, 0);
    return choice >= 0;
}

static void read_runs(bg_reader *reader, const bg_node *list, const bg_row *whole, GArray *rows) {
    const char *path = bg_join_path(reader, whole->path, "runs");
    if (!list || !bg_expect_list(reader, list, path))
        return;
    if (list->count == 0)
        bg_refuse(reader->diag, list->place, path, "is empty. Add a run with `hours` and `days`.");
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    bg_row run = *whole;
    run.kind = BG_RUN;
    for (size_t i = 0; i < list->count && rows->len <= BG_MOST_ROWS; i++) {
        const char *name = bg_read_item_name(reader, list, i, path, names);
        if (bg_choice(reader->scenario, &whole->fields, BG_F_RESUME)) {
            run.earlier_hours = run.fields.at[BG_F_HOURS];
            run.earlier_post_hours = run.fields.at[BG_F_POST_HOURS];
        }
        run.name = bg_pool_printf(reader->pool, "%s.%s", whole->name, name);
        run.path = bg_join_path(reader, path, name);
        run.place = list->children[i]->place;
        run.fields = whole->fields;
        if (i > 0)
            run.fields.at[BG_F_START_MONTH] = BG_ABSENT;
        bg_context context = {BG_IN_ROW, run.path, run.name, BG_WRITTEN, BG_RUN};
        bg_read_fields(reader, list->children[i], context, &run.fields);
        bg_complete_fields(reader, list->children[i], context, &run.fields, NULL);
        const bg_value *start = bg_value_of(reader->scenario, &whole->fields, BG_F_START_MONTH);
        if (i == 0 && start->path &&
            run.fields.at[BG_F_START_MONTH] != whole->fields.at[BG_F_START_MONTH])
            bg_warn(reader->diag, start->place, start->path,
                    "does nothing, because the first run has a start_month of its own.");
        g_array_append_val(rows, run);
    }
}

static void check_token_source(bg_reader *reader, const bg_row *row) {
    for (const bg_field_id *id = FOR_FRAMES; row->fields.at[BG_F_TOKENS] && *id; id++) {
        const bg_value *value = bg_value_of(reader->scenario, &row->fields, *id);
        if (row->fields.at[*id] && *id == BG_F_HOURS)
            bg_refuse(reader->diag, value->place, value->path,
                      "the row has `tokens` too. Give the tokens, or the hours that make them, not "
                      "both.");
        else if (row->fields.at[*id])
            bg_warn(reader->diag, value->place, value->path,
                    "does nothing, because the row gives its `tokens`.");
    }
}

static void read_row(bg_reader *reader, const bg_node *node, const char *name, bg_market *market,
                     GArray *rows) {
    bg_row row = {.name = name, .path = bg_join_path(reader, "demand", name), .place = node->place};
    bg_context context = {
        .section = BG_IN_ROW, .path = row.path, .subject = name, .origin = BG_WRITTEN};
    if (!bg_expect_map(reader, node, row.path) || !read_kind(reader, node, &context))
        return;
    row.kind = context.kind;
    bg_read_fields(reader, node, context, &row.fields);
    bg_complete_fields(reader, node, context, &row.fields,
                       row.fields.at[BG_F_TOKENS] ? FOR_FRAMES : NULL);
    check_token_source(reader, &row);
    if (!bg_value_of(reader->scenario, &row.fields, BG_F_PROFILE)->numbers)
        row.fields.at[BG_F_PROFILE] = BG_ABSENT;

    // Finding a class can add values, which moves them.
    const bg_value gpu = *bg_value_of(reader->scenario, &row.fields, BG_F_ROW_GPU);
    bool known = gpu.text &&
                 bg_find_class(reader, market, gpu.text, gpu.place, gpu.path, &row.written_class);
    guint before = rows->len;
    row.gpu_class = row.written_class;
    if (row.kind == BG_SCALING)
        read_runs(reader, bg_node_get(node, "runs"), &row, rows);
    else
        g_array_append_val(rows, row);
    if (!known)
        g_array_set_size(rows, before);
}

void bg_read_rows(bg_reader *reader, const bg_node *list, bg_market *market, bg_option *option) {
    option->rows = bg_pool_new(reader->pool, bg_row, 1); // never NULL, since loops add to it
    if (!list || !bg_expect_list(reader, list, "demand"))
        return;
    if (list->count == 0)
        bg_refuse(reader->diag, list->place, "demand",
                  "is empty. Add a row of work; `buygate init` writes an example.");
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    GArray *rows = g_array_sized_new(FALSE, FALSE, sizeof(bg_row), 1);
    for (size_t i = 0; i < list->count && list->count <= BG_MOST_ROWS && !bg_reader_gave_up(reader);
         i++)
        read_row(reader, list->children[i], bg_read_item_name(reader, list, i, "demand", names),
                 market, rows);
    if (MAX(list->count, rows->len) > BG_MOST_ROWS) {
        bg_refuse(reader->diag, list->place, "demand",
                  "has more than %d rows and runs, which is the limit. Combine some.",
                  BG_MOST_ROWS);
        g_array_set_size(rows, 0);
    }
    option->row_count = rows->len;
    option->rows = bg_pool_adopt(reader->pool, g_array_free(rows, FALSE));
}

bool bg_states_sourcing(const bg_node *root) {
    const bg_node *rows = bg_node_get(root, "demand");
    for (size_t i = 0; i < bg_node_count(rows); i++)
        if (bg_node_get(rows->children[i], "sourcing"))
            return true;
    return false;
}
