// The lists of holdings: `existing`, `rent.signed`, `own.orders` and `rent.contracts`.
#include "base/text.h"
#include "scenario/reader.h"

#include <math.h>

enum { RUNNING = BG_HOLDING_KINDS };

static const struct {
    const char *section, *key, *path;
    bg_section fields;
} LISTS[] = {
    [BG_EXISTING] = {NULL, "existing", "existing", BG_IN_EXISTING},
    [BG_ORDER] = {"own", "orders", "own.orders", BG_IN_ORDER},
    [BG_CONTRACT] = {"rent", "contracts", "rent.contracts", BG_IN_CONTRACT},
    [RUNNING] = {"rent", "signed", "rent.signed", BG_IN_CONTRACT},
};

static const bg_node *list_in(const bg_node *root, size_t list) {
    return bg_node_get(LISTS[list].section ? bg_node_get(root, LISTS[list].section) : root,
                       LISTS[list].key);
}

const bg_node *bg_holdings_in(const bg_node *root, bg_holding_kind kind) {
    return list_in(root, kind);
}

typedef struct {
    bg_reader *reader;
    bg_market *market;
    const bg_option *option;
    const size_t *moved_to; // the option's `gpu`, if it has one
} listing;

static const bg_class *class_at(const listing *in, size_t index) {
    return &g_array_index(in->market->classes, bg_class, index);
}

// Finding a class can add values, which moves them, so the name is a copy.
static bool find_class(const listing *in, bg_value name, size_t *index) {
    return bg_find_class(in->reader, in->market, name.text, name.place, name.path, index);
}

static bool find_only_class(const listing *in, bg_holding *self) {
    const bg_option *option = in->option;
    for (size_t i = 0; i < option->row_count; i++) {
        self->gpu_class = option->rows[i].written_class;
        if (self->gpu_class != option->rows[0].written_class) {
            bg_refuse(in->reader->diag, self->place, self->path,
                      "needs a `gpu`, because the demand has more than one class. Add one, such as "
                      "`gpu: %s`.",
                      class_at(in, option->rows[0].written_class)->name);
            return false;
        }
    }
    return option->row_count > 0;
}

static bool find_classes(const listing *in, bg_holding *self) {
    const bg_scenario *scenario = in->reader->scenario;
    const bg_value gpu = *bg_value_of(scenario, &self->fields, BG_F_HOLDING_GPU),
                   serves = *bg_value_of(scenario, &self->fields, BG_F_SERVES);
    if (!(gpu.text ? find_class(in, gpu, &self->gpu_class)
                   : !gpu.path && find_only_class(in, self)))
        return false;
    self->serves = self->gpu_class;
    if (serves.text && !find_class(in, serves, &self->serves))
        return false;
    self->serves = in->moved_to ? *in->moved_to : self->serves;
    const size_t ends[] = {self->gpu_class, self->serves};
    for (size_t i = 0; ends[0] != ends[1] && i < 2; i++)
        bg_require_figure(in->reader, class_at(in, ends[i]), BG_F_H100_EQUIVALENT, self->place,
                          self->path, "serving another class");
    return true;
}

// An order takes what it leaves out from `own`, and its price from its class.
static void inherit_terms(const listing *in, bg_holding *order) {
    const bg_record *own = &in->option->terms;
    bg_ref *at = order->fields.at;
    if (!at[BG_F_USEFUL_LIFE] && !bg_written(in->reader->scenario, own, BG_F_USEFUL_LIFE))
        at[BG_F_USEFUL_LIFE] = at[BG_F_DEPRECIATION_MONTHS];
    for (bg_field_id id = 1; id < BG_FIELD_COUNT; id++)
        if (!at[id] && BG_FIELDS[id].section == BG_IN_OWN &&
            bg_field_is_in(&BG_FIELDS[id], BG_IN_ORDER))
            at[id] = own->at[id];
    if (!at[BG_F_NODE_PRICE])
        at[BG_F_NODE_PRICE] = class_at(in, order->gpu_class)->fields.at[BG_F_NODE_PRICE];
}

static void refuse_both(const listing *in, const bg_holding *self, bg_field_id first,
                        bg_field_id second) {
    const bg_value *value = bg_value_of(in->reader->scenario, &self->fields, second);
    if (self->fields.at[first] && self->fields.at[second])
        bg_refuse(in->reader->diag, value->place, value->path,
                  "there is `%s` too. Give one or the other.", BG_FIELDS[first].key);
}

// An option's `set` cannot remove a field, so the size that it gives replaces the other kind.
static void drop_replaced_size(const bg_node *node, bg_holding *self) {
    const bg_node *nodes = bg_node_get(node, BG_FIELDS[BG_F_SIZE].key),
                  *cover = bg_node_get(node, BG_FIELDS[BG_F_COVER].key);
    if (nodes && cover && (nodes->owner && nodes->set_by) != (cover->owner && cover->set_by))
        self->fields.at[nodes->owner && nodes->set_by ? BG_F_COVER : BG_F_SIZE] = BG_ABSENT;
}

static void read_decisions(const listing *in, bg_holding *self) {
    const bg_scenario *scenario = in->reader->scenario;
    const bg_record *f = &self->fields;
    refuse_both(in, self, BG_F_SIZE, BG_F_COVER);
    self->month = bg_choice(scenario, f, BG_F_HOLDING_MONTH);
    self->nodes = bg_base(scenario, f, self->kind == BG_EXISTING ? BG_F_EXISTING_NODES : BG_F_SIZE);
    self->by_cover = f->at[BG_F_COVER];
    self->cover = bg_base(scenario, f, BG_F_COVER);
    self->max_nodes = f->at[BG_F_MAX_NODES] ? bg_base(scenario, f, BG_F_MAX_NODES) : INFINITY;
    self->if_rent_above = bg_base(scenario, f, BG_F_IF_RENT_ABOVE);
}

static void check_running(const listing *in, const bg_holding *self) {
    const bg_record *f = &self->fields;
    if (!f->at[BG_F_SIZE] || !f->at[BG_F_CONTRACT_PRICE] || self->month > 0 ||
        bg_choice(in->reader->scenario, f, BG_F_RENEW))
        bg_refuse(in->reader->diag, self->place, self->path,
                  "is running already, so it needs `nodes` and `price`, and has no `month` or "
                  "`renew`. What is still to be signed goes under rent.contracts.");
}

// False if its classes are not known.
static bool read_holding(const listing *in, const bg_node *node, bg_holding *self) {
    bg_reader *reader = in->reader;
    // Names such as "first" say nothing alone, and two lists may share one.
    g_autofree char *subject =
        g_strdup_printf("%s '%s'", BG_HOLDING_KIND_NAMES[self->kind], self->name);
    bg_context context = {.section = LISTS[self->kind].fields,
                          .path = self->path,
                          .subject = subject,
                          .origin = BG_WRITTEN};
    if (!bg_expect_map(reader, node, self->path))
        return false;
    bg_read_fields(reader, node, context, &self->fields);
    if (!find_classes(in, self))
        return false;
    if (self->kind == BG_ORDER)
        inherit_terms(in, self);
    bg_ref *at = self->fields.at;
    if (at[BG_F_TAX_BASIS])
        at[BG_F_DEPRECIATION_MONTHS] = at[BG_F_WRITE_OFF_MONTHS]
                                           ? at[BG_F_WRITE_OFF_MONTHS]
                                           : in->option->terms.at[BG_F_DEPRECIATION_MONTHS];
    bg_complete_fields(reader, node, context, &self->fields, NULL);
    drop_replaced_size(node, self);
    read_decisions(in, self);
    if (self->running)
        check_running(in, self);
    if (self->kind == BG_CONTRACT && (!self->running || at[BG_F_CONTRACT_PRICE])) {
        refuse_both(in, self, BG_F_CONTRACT_PRICE, BG_F_CONTRACT_DISCOUNT);
        bg_price_contract(reader, in->market, &in->option->terms, self);
    }
    return true;
}

static void read_list(const listing *in, size_t which, GArray *holdings) {
    bg_reader *reader = in->reader;
    const bg_node *list = list_in(in->market->root, which);
    const char *path = LISTS[which].path;
    if (!list || !bg_expect_list(reader, list, path) ||
        !bg_expect_at_most(reader, list, path, BG_MOST_HOLDINGS))
        return;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < list->count && !bg_reader_gave_up(reader); i++) {
        const char *name = bg_read_item_name(reader, list, i, path, names);
        bg_holding holding = {name, bg_join_path(reader, path, name), list->children[i]->place,
                              .kind = (bg_holding_kind)MIN(which, BG_CONTRACT),
                              .running = which == RUNNING};
        if (read_holding(in, list->children[i], &holding))
            g_array_append_val(holdings, holding);
    }
}

// Their sizes come later, from the base plan.
static void imply_orders(const listing *in, GArray *holdings) {
    const bg_option *option = in->option;
    for (size_t gpu = 0; gpu < in->market->classes->len; gpu++) {
        const bg_row *row = option->rows;
        while (row < option->rows + option->row_count && !(row->marked && row->gpu_class == gpu))
            row++;
        if (row == option->rows + option->row_count)
            continue;
        const char *name = class_at(in, gpu)->name;
        bg_holding order = {name,
                            row->path,
                            row->place,
                            BG_ORDER,
                            .gpu_class = gpu,
                            .serves = gpu,
                            .implied = true,
                            .max_nodes = INFINITY,
                            .month =
                                bg_choice(in->reader->scenario, &option->terms, BG_F_ORDER_MONTH)};
        inherit_terms(in, &order);
        g_array_append_val(holdings, order);
    }
}

void bg_read_holdings(bg_reader *reader, bg_market *market, const size_t *moved_to,
                      bg_option *option) {
    const listing in = {reader, market, option, moved_to};
    GArray *holdings = g_array_sized_new(FALSE, FALSE, sizeof(bg_holding), 1);
    option->lists_orders = bg_holdings_in(market->root, BG_ORDER) != NULL;
    read_list(&in, BG_EXISTING, holdings);
    read_list(&in, RUNNING, holdings);
    read_list(&in, BG_ORDER, holdings);
    if (!option->lists_orders)
        imply_orders(&in, holdings);
    read_list(&in, BG_CONTRACT, holdings);
    option->holding_count = holdings->len;
    option->holdings = bg_pool_adopt(reader->pool, g_array_free(holdings, FALSE));
}
