#include "explore/controls.h"

#include "base/text.h"
#include "explore/additions.h"
#include "explore/influence.h"
#include "report/json/parts.h"
#include "report/words.h"
#include "tco/usage.h"

#include <string.h>

enum { MOST_INFLUENTIAL = 8 };

typedef struct {
    json_t *control;
    const bg_value *value;
    double weight;
} ranked;

typedef struct {
    bg_control_source from;
    const bg_scenario *scenario;
    GHashTable *influence;
    const bool *used;
    json_t *groups;
    GArray *all;      // of ranked
    guint in_groups;  // how many of those have been put in one
    GHashTable *seen; // paths
} form;

static int heaviest_first(const void *a, const void *b, void *unused) {
    (void)unused;
    const double first = ((const ranked *)a)->weight, second = ((const ranked *)b)->weight;
    return (first < second) - (first > second);
}

static void add(form *self, json_t *control, const bg_value *value) {
    // What is written keeps its place when a change leaves it unused, or it would jump in a drag.
    const bool counts =
        value->path &&
        (value->origin == BG_WRITTEN || self->used[value - self->scenario->values]) &&
        g_hash_table_add(self->seen, (char *)value->path);
    const ranked it = {control, value, counts ? bg_influence_of(self->influence, value) : 0};
    g_array_append_val(self->all, it);
}

// Takes the controls added since the last group. A list's entry keeps the order of the table.
static json_t *close_group(form *self, const char *key, const char *title, bool is_entry) {
    json_t *group = bg_json_add_object(self->groups, NULL);
    bg_json_put(group, "key", bg_json_text(key));
    bg_json_put(group, "title", bg_json_text(title));
    json_t *controls = bg_json_add_array(group, "controls");
    ranked *own = &g_array_index(self->all, ranked, self->in_groups);
    const guint count = self->all->len - self->in_groups;
    if (!is_entry)
        g_qsort_with_data(own, (int)count, sizeof *own, heaviest_first, NULL);
    for (guint i = 0; i < count; i++)
        json_array_append_new(controls, own[i].control);
    self->in_groups = self->all->len;
    return bg_json_add_array(group, "buttons");
}

static void close_entry(form *self, const char *path, const char *noun, const char *name) {
    const char *title = bg_pool_printf(self->from.pool, "%s: %s", noun, name);
    json_array_append_new(close_group(self, path, bg_capitalized(self->from.study, title), true),
                          json_pack("{so s[[os]]}", "label", json_sprintf("Remove this %s", noun),
                                    "changes", bg_json_text(path), ""));
}

// Not what names an entry, says which fields it has, or only tells where a figure came from.
static bool is_offered(const bg_scenario *scenario, bg_field_id id) {
    static const bg_field_id left_out[] = {
        BG_F_NAME,       BG_F_PRIORS,       BG_F_ROW_NAME,    BG_F_KIND,
        BG_F_EXTRA_NAME, BG_F_HOLDING_NAME, BG_F_GPU_CHECKED, BG_F_NODE_PRICE_CHECKED,
        BG_F_GPU_SOURCE, BG_F_SIGNERS,      BG_F_CURRENCY,    BG_F_FISCAL_YEAR};
    for (size_t i = 0; i < G_N_ELEMENTS(left_out); i++)
        if (id == left_out[i])
            return false;
    return BG_FIELDS[id].type < BG_SECTION_FIELD &&
           (id != BG_F_MIN_RUNWAY || scenario->has_company);
}

typedef struct {
    bg_section section;
    const char *path;
    const bg_record *fields;
    bg_kind kind;              // of a row
    const bg_holding *holding; // if it is one
} record;

typedef enum { SIZES, OWN_FIELDS, BORROWED_FIELDS, TURNS } turn;

static turn turn_of(bg_field_id id, bg_section section) {
    const bg_section home = BG_FIELDS[id].section;
    return id == BG_F_SIZE || id == BG_F_COVER                                  ? SIZES
           : section == BG_IN_ORDER && (home == BG_IN_OWN || home == BG_IN_GPU) ? BORROWED_FIELDS
                                                                                : OWN_FIELDS;
}

static void add_field(form *self, record in, bg_field_id id) {
    const char *path =
        bg_pool_printf(self->from.pool, "%s%s%s", in.path, *in.path ? "." : "", BG_FIELDS[id].key);
    const bg_value *value = bg_value_of(self->scenario, in.fields, id);
    const bool inherited = value->path && !g_str_equal(value->path, path);
    add(self,
        turn_of(id, in.section) == SIZES
            ? bg_size_control_json(&self->from, id, path, value, in.holding)
            : bg_control_json(&self->from, id, path, value),
        inherited ? &self->scenario->values[BG_ABSENT] : value);
}

static void add_fields(form *self, record in) {
    for (turn now = 0; now < TURNS; now++) {
        for (bg_field_id id = 1; id < BG_FIELD_COUNT; id++) {
            const bg_field *field = &BG_FIELDS[id];
            if (bg_field_is_in(field, in.section) && turn_of(id, in.section) == now &&
                is_offered(self->scenario, id) && (!field->kinds || field->kinds & 1U << in.kind))
                add_field(self, in, id);
        }
    }
}

static void add_rows(form *self, const bg_option *option) {
    const char *scaling = NULL;
    for (const bg_row *row = option->rows; row < option->rows + option->row_count; row++) {
        const char *runs = row->kind == BG_RUN ? g_strrstr(row->path, ".runs.") : NULL;
        const char *whole =
            runs ? bg_pool_printf(self->from.pool, "%.*s", (int)(runs - row->path), row->path)
                 : NULL;
        if (whole && g_strcmp0(whole, scaling) != 0) {
            add_fields(self, (record){BG_IN_ROW, whole, &row->fields, .kind = BG_SCALING});
            close_entry(self, whole, "row", whole + strlen("demand."));
        }
        scaling = whole;
        add_fields(self, (record){BG_IN_ROW, row->path, &row->fields, .kind = row->kind});
        close_entry(self, row->path, whole ? "run" : "row", row->name);
    }
}

static void add_holdings(form *self, const bg_option *option) {
    static const bg_section sections[] = {BG_IN_EXISTING, BG_IN_ORDER, BG_IN_CONTRACT};
    static const char *const nouns[] = {"existing fleet", "order", "contract"};
    for (const bg_holding *it = option->holdings; it < option->holdings + option->holding_count;
         it++) {
        if (it->implied) {
            const char *path = bg_pool_printf(self->from.pool, "own.nodes.%s", it->name);
            const bg_value *nodes =
                bg_value_of(self->scenario, &option->classes[it->serves].fields, BG_F_FLEET);
            add(self, bg_size_control_json(&self->from, BG_F_FLEET, path, nodes, it), nodes);
            close_group(self, path, bg_pool_printf(self->from.pool, "Order: %s", it->name), true);
        } else {
            add_fields(self, (record){sections[it->kind], it->path, &it->fields, .holding = it});
            close_entry(self, it->path, nouns[it->kind], it->name);
        }
    }
}

static void add_section(form *self, bg_field_id id, const bg_record *fields) {
    const bg_field *field = &BG_FIELDS[id];
    add_fields(self, (record){field->inner, field->key, .fields = fields});
    for (size_t i = 0; id == BG_F_GATE && i < self->scenario->gate.condition_count; i++)
        add(self, bg_condition_control_json(&self->scenario->gate.conditions[i]),
            &self->scenario->values[BG_ABSENT]);
    close_group(self, field->key, field->label, false);
}

// Shared inputs, vendors' prices in use, and what only some option has.
static void add_the_rest(form *self) {
    const bg_scenario *scenario = self->scenario;
    for (const bg_value *it = scenario->values; it < scenario->values + scenario->value_count;
         it++) {
        const bool shared = !it->field && it->origin == BG_WRITTEN;
        const bool quote = BG_FIELDS[it->field].section == BG_IN_QUOTE;
        if (!it->path || !self->used[it - scenario->values] ||
            g_hash_table_contains(self->seen, it->path) ||
            !(shared || (BG_FIELDS[it->field].unit && (quote || it->origin == BG_WRITTEN))))
            continue;
        json_t *control = bg_control_json(
            &self->from, it->field,
            shared ? bg_pool_printf(self->from.pool, "uncertain.%s", it->path) : it->path, it);
        bg_control_label_in_full(self->from.study, control, it);
        add(self, control, it);
    }
    if (self->all->len > self->in_groups)
        close_group(self, "other", "Other figures", false);
}

static void add_most_influential(form *self) {
    json_t *controls = json_array();
    g_array_sort_with_data(self->all, heaviest_first, NULL);
    for (guint i = 0; i < MIN(self->all->len, MOST_INFLUENTIAL); i++) {
        const ranked *it = &g_array_index(self->all, ranked, i);
        if (it->weight == 0)
            break;
        json_t *copy = json_copy(it->control);
        bg_control_label_in_full(self->from.study, copy, it->value);
        json_array_append_new(controls, copy);
    }
    if (json_array_size(controls) > 0)
        json_array_insert_new(self->groups, 0,
                              json_pack("{ss ss sO s[] sb}", "key", "influential", "title",
                                        "What moves the saving most", "controls", controls,
                                        "buttons", "open", true));
    json_decref(controls);
}

json_t *bg_controls_json(const bg_study *study, const bg_scenario *file, GHashTable *influence) {
    static const bg_field_id sections[] = {BG_F_RENT, BG_F_OWN, BG_F_STORAGE, BG_F_TAX};
    const bg_scenario *scenario = study->scenario;
    // A built-in option has the scenario's own figures, and this one has the orders too.
    const bg_option *own = &scenario->options[BG_LIKE_OWN];
    g_autoptr(bg_pool) pool = bg_pool_create();
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(ranked));
    g_autoptr(GHashTable) seen = bg_word_table();
    form self = {{study, file, pool}, scenario,
                 influence,           bg_pool_adopt(pool, bg_values_in_use(scenario, NULL)),
                 json_array(),        all,
                 .seen = seen};
    add_rows(&self, own);
    add_holdings(&self, own);
    bg_offer_additions(close_group(&self, "add", "", true), study, pool);
    add_section(&self, BG_F_GATE, &scenario->gate.fields);
    for (const bg_class *gpu = own->classes; gpu < own->classes + own->class_count; gpu++) {
        const char *path = bg_pool_printf(pool, "gpus.%s", gpu->name);
        add_fields(&self, (record){BG_IN_GPU, path, .fields = &gpu->fields});
        close_group(&self, path, bg_pool_printf(pool, "GPU class: %s", gpu->name), false);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++)
        add_section(&self, sections[i], &own->terms);
    if (scenario->has_company)
        add_section(&self, BG_F_COMPANY, &own->terms);
    for (const bg_extra *extra = own->extras; extra < own->extras + own->extra_count; extra++) {
        const char *path = bg_pool_printf(pool, "extras.%s", extra->name);
        add_fields(&self, (record){BG_IN_EXTRA, path, .fields = &extra->fields});
        close_entry(&self, path, "extra", extra->name);
    }
    add_fields(&self, (record){BG_IN_TOP, "", .fields = &own->terms});
    close_group(&self, "top", "Horizon and discounting", false);
    add_the_rest(&self);
    add_most_influential(&self);
    return self.groups;
}
