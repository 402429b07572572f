#include "review/draft.h"

#include "base/text.h"
#include "scenario/rewrite.h"
#include "scenario/scaling.h"
#include "scenario/yaml/change.h"
#include "scenario/yaml/emit.h"
#include "scenario/yaml/path.h"

#include <gsl/gsl_sort_double.h>
#include <string.h>

const bg_node *bg_node_at(const bg_node *root, const char *path) {
    g_autoptr(bg_pool) pool = bg_pool_create();
    for (size_t i = 0; i < bg_node_count(root); i++) {
        const bg_node *child = root->children[i];
        const char *name = root->type == BG_LIST ? bg_item_name(root, i, pool) : child->key;
        if (!(root->type == BG_LIST ? g_str_has_prefix(path, name)
                                    : bg_starts_with_word(path, name)))
            continue;
        const char *rest = path + strlen(name);
        const bg_node *found = !*rest ? child : *rest == '.' ? bg_node_at(child, rest + 1) : NULL;
        if (found)
            return found;
    }
    return NULL;
}

static const char *joined(const bg_draft *draft, const char *path, bg_field_id id) {
    return bg_pool_printf(draft->pool, "%s%s%s", path, *path && id ? "." : "",
                          id ? BG_FIELDS[id].key : "");
}

void bg_draft_set(bg_draft *draft, const char *path, bg_field_id id, const char *text) {
    const bg_edit edit = {joined(draft, path, id),
                          text ? bg_pool_printf(draft->pool, "%s", text) : NULL};
    const bg_node *root =
        bg_tree_edit(draft->root, edit.path, edit.value, draft->pool, draft->diag);
    if (root && !bg_node_same(root, draft->root)) {
        draft->root = root;
        g_array_append_val(draft->edits, edit);
    }
}

void bg_draft_number(bg_draft *draft, const char *path, bg_field_id id, double number) {
    bg_draft_set(draft, path, id, bg_yaml_number(number, &BG_FIELDS[id]).s);
}

const char *bg_draft_path(const bg_draft *draft, bg_ref ref) {
    const char *path = draft->scenario->values[ref].path;
    for (size_t i = 0; i < draft->scenario->option_count; i++) {
        g_autofree char *prefix =
            g_strdup_printf("options.%s.set.", draft->scenario->options[i].name);
        if (g_str_has_prefix(path, prefix))
            return path + strlen(prefix);
    }
    return path;
}

const char *bg_draft_new_name(const bg_draft *draft, const char *list, const char *stem) {
    const char *name = stem;
    for (int number = 2; bg_node_at(bg_node_at(draft->root, list), name); number++)
        name = bg_pool_printf(draft->pool, "%s %d", stem, number);
    return name;
}

void bg_draft_append(bg_draft *draft, const char *list, const char *name, const char *fields) {
    const bg_node *items = bg_node_at(draft->root, list);
    g_autoptr(GString) text = g_string_new("[");
    for (size_t i = 0; i < bg_node_count(items); i++)
        g_string_append_printf(text, "%s, ",
                               bg_emit_flow((bg_emitter){.pool = draft->pool}, items->children[i]));
    g_string_append_printf(text, "{name: %s%s}]", bg_yaml_text(name, draft->pool), fields);
    bg_draft_set(draft, list, BG_NO_FIELD, text->str);
}

void bg_draft_join_edits(bg_draft *draft, guint first, const char *list) {
    const guint count = draft->edits->len;
    for (guint i = count; i-- > first;)
        if (g_str_has_prefix(g_array_index(draft->edits, bg_edit, i).path, list))
            g_array_remove_index(draft->edits, i);
    if (draft->edits->len == count)
        return;
    const bg_edit whole = {
        list, bg_emit_flow((bg_emitter){.pool = draft->pool}, bg_node_at(draft->root, list))};
    g_array_append_val(draft->edits, whole);
}

static bg_word rounded(double number, bg_field_id id) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return bg_yaml_number(
        g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.4g", number), NULL),
        &BG_FIELDS[id]);
}

const char *bg_draft_spread(const bg_draft *draft, double *samples, size_t count, double base,
                            bg_field_id id) {
    enum { VALUES = 20 };
    bg_word values[VALUES];
    gsl_sort(samples, 1, count);
    for (size_t i = 0; i < VALUES; i++)
        values[i] = rounded(samples[(2 * i + 1) * count / VALUES / 2], id);
    const bool keeps_base = !isnan(base);
    if (keeps_base && base < samples[count / VALUES / 2])
        values[0] = rounded(base, id);
    if (keeps_base && base > samples[(2 * VALUES - 1) * count / VALUES / 2])
        values[VALUES - 1] = rounded(base, id);
    if (strcmp(values[0].s, values[VALUES - 1].s) == 0)
        return bg_pool_printf(draft->pool, "%s", values[0].s);
    GString *text = g_string_new("{dist: empirical, values: [");
    for (size_t i = 0; i < VALUES; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "", values[i].s);
    g_string_append_c(text, ']');
    if (keeps_base)
        g_string_append_printf(text, ", base: %s", rounded(base, id).s);
    return bg_pool_adopt(draft->pool, g_string_free(g_string_append_c(text, '}'), FALSE));
}

static const char *restated(const bg_draft *draft, bg_ref ref, double factor, double less,
                            bg_past past) {
    const bg_value *value = &draft->scenario->values[ref];
    const double least = past == BG_PAST_IS_NEGATIVE ? BG_FIELDS[value->field].min : 0;
    const double base = fmax(least, value->number * factor - less);
    if (!bg_is_uncertain(draft->scenario, ref))
        return past == BG_PAST_IS_RULED_OUT && base <= 0
                   ? NULL
                   : bg_pool_printf(draft->pool, "%s",
                                    bg_yaml_number(base, &BG_FIELDS[value->field]).s);
    g_autofree double *samples = g_new(double, BG_REVIEW_PLANS);
    size_t count = 0;
    for (size_t plan = 0; plan < BG_REVIEW_PLANS; plan++) {
        samples[count] =
            fmax(least, bg_forecast_value(&draft->review->forecast, ref, plan) * factor - less);
        count += past != BG_PAST_IS_RULED_OUT || samples[count] > 0;
    }
    if (count == 0)
        return NULL;
    if (value->form == BG_DERIVED && value->origin == BG_WRITTEN)
        bg_draft_note(draft, "%s keeps its spread, but no longer shares its draw with %s.",
                      value->path, draft->scenario->values[value->source].path);
    return bg_draft_spread(draft, samples, count,
                           past == BG_PAST_IS_RULED_OUT && base <= 0 ? NAN : base, value->field);
}

const char *bg_draft_scaled(const bg_draft *draft, bg_ref ref, double factor) {
    const bg_value *value = &draft->scenario->values[ref];
    const bg_node *node = bg_node_at(draft->was, bg_draft_path(draft, ref));
    const char *text =
        node && bg_is_uncertain(draft->scenario, ref) && factor > 0
            ? bg_scaled_text(draft->scenario, node, &BG_FIELDS[value->field], factor, draft->pool)
            : NULL;
    return text ? text : restated(draft, ref, factor, 0, BG_PAST_IS_NEGATIVE);
}

static bool is_nothing(const bg_draft *draft, bg_ref ref) {
    return draft->scenario->values[ref].number == 0 && !bg_is_uncertain(draft->scenario, ref);
}

void bg_draft_scale(bg_draft *draft, bg_ref ref, double factor) {
    if (fabs(factor - 1) > BG_SLACK && !is_nothing(draft, ref))
        bg_draft_set(draft, bg_draft_path(draft, ref), BG_NO_FIELD,
                     bg_draft_scaled(draft, ref, factor));
}

const char *bg_draft_shifted(const bg_draft *draft, bg_ref ref, double months, bg_past past) {
    return restated(draft, ref, 1, months, past);
}

void bg_draft_shift(bg_draft *draft, bg_ref ref, double months, bg_past past) {
    if (!ref || months == 0 || (past == BG_PAST_IS_NOW && is_nothing(draft, ref)))
        return;
    const char *text = bg_draft_shifted(draft, ref, months, past);
    bg_draft_set(draft, bg_draft_path(draft, ref), BG_NO_FIELD, text ? text : "0");
}

void bg_draft_note(const bg_draft *draft, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *note = bg_pool_adopt(draft->pool, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    if (!g_ptr_array_find_with_equal_func(draft->notes, note, g_str_equal, NULL))
        g_ptr_array_add(draft->notes, note);
}

void bg_draft_ask(const bg_draft *draft, const char *path, bg_field_id id, const char *question) {
    const bg_ask ask = {joined(draft, path, id), .question = question};
    for (guint i = 0; i < draft->asks->len; i++)
        if (strcmp(g_array_index(draft->asks, bg_ask, i).path, ask.path) == 0)
            return;
    g_array_append_val(draft->asks, ask);
}
