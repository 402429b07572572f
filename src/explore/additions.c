#include "explore/additions.h"

#include "report/json/parts.h"
#include "scenario/rewrite.h"

static bool is_taken(const bg_option *option, const char *path) {
    bool taken = false;
    for (size_t i = 0; i < option->row_count; i++)
        taken |= g_str_has_prefix(option->rows[i].path, path);
    for (size_t i = 0; i < option->holding_count; i++)
        taken |= g_str_has_prefix(option->holdings[i].path, path);
    return taken;
}

static void add_change(json_t *changes, const char *path, const char *value) {
    json_array_append_new(changes, json_pack("[oo]", bg_json_text(path), bg_json_text(value)));
}

typedef struct {
    json_t *buttons;
    const bg_option *own;
    const char *gpu; // as YAML
    bg_pool *pool;
} offer;

// Takes over `changes`, which are made first.
static void add_button(const offer *self, const char *label, const char *list, const char *stem,
                       const char *fields, json_t *changes) {
    const char *name = stem, *path = bg_pool_printf(self->pool, "%s.%s", list, name);
    for (int number = 2; is_taken(self->own, path); number++) {
        name = bg_pool_printf(self->pool, "%s %d", stem, number);
        path = bg_pool_printf(self->pool, "%s.%s", list, name);
    }
    add_change(changes, path,
               bg_pool_printf(self->pool, "{name: %s, gpu: %s, %s}", name, self->gpu, fields));
    json_array_append_new(
        self->buttons, json_pack("{ss so ss}", "label", label, "changes", changes, "opens", path));
}

// A list of orders replaces those that the rows imply, so it must start with them.
static json_t *listing_implied_orders(const bg_option *candidate, bg_pool *pool) {
    static const char *const replaced[] = {"own.nodes", "own.burst_share", "own.order_month"};
    json_t *changes = json_array();
    for (const bg_holding *it = candidate->holdings;
         it < candidate->holdings + candidate->holding_count; it++) {
        if (!it->implied || !it->held)
            continue;
        const char *gpu = bg_yaml_text(it->name, pool);
        add_change(changes, bg_pool_printf(pool, "own.orders.%s", it->name),
                   bg_pool_printf(pool, "{name: %s, gpu: %s, month: %d, %s: %s}", gpu, gpu,
                                  it->month, it->by_cover ? "cover" : "nodes",
                                  (it->by_cover ? bg_yaml_share : bg_exact)(bg_size_of(it)).s));
    }
    for (size_t i = 0; !candidate->lists_orders && i < G_N_ELEMENTS(replaced); i++)
        add_change(changes, replaced[i], "");
    return changes;
}

static const char *busiest_class(const bg_option *option) {
    const bg_row *busiest = option->rows;
    for (const bg_row *row = option->rows; row < option->rows + option->row_count; row++)
        busiest = row->gpu_hours > busiest->gpu_hours ? row : busiest;
    return option->classes[busiest->gpu_class].name;
}

void bg_offer_additions(json_t *buttons, const bg_study *study, bg_pool *pool) {
    const bg_scenario *scenario = study->scenario;
    const bg_option *own = &scenario->options[BG_LIKE_OWN], *candidate = bg_candidate(scenario);
    const offer self = {buttons, own, bg_yaml_text(busiest_class(own), pool), pool};
    add_button(&self, "Add a row", "demand", "new work",
               bg_pool_printf(pool, "start_month: 0, nodes: 1, months: %d, utilization: 70%%",
                              scenario->months),
               json_array());
    add_button(&self, "Add an order", "own.orders", "new order", "nodes: 1",
               listing_implied_orders(candidate->has_fleet ? candidate : own, pool));
    add_button(
        &self, "Add a contract", "rent.contracts", "new contract",
        bg_pool_printf(pool, "cover: 70%%, months: %d, discount: 20%%", MIN(12, scenario->months)),
        json_array());
}
