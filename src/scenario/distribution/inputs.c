// Turns distributions into the scenario's inputs.
#include "scenario/reader.h"

static size_t add_input(bg_reader *reader, bg_input input, bg_provenance provenance) {
    bg_scenario *scenario = reader->scenario;
    if (bg_space_find(&scenario->space, input.name) >= 0)
        bg_refuse(reader->diag, input.place, input.name, "two inputs have this name. Rename one.");
    size_t index = bg_space_add(&scenario->space, input);
    scenario->provenance = g_renew(bg_provenance, scenario->provenance, index + 1);
    scenario->provenance[index] = provenance;
    return index;
}

double bg_stated_base(const bg_stated *stated) {
    const bg_dist *dist = stated->dist;
    double median = bg_dist_quantile(dist, 0.5);
    if (stated->base_rule == BG_BASE_IS_GIVEN)
        return stated->base;
    if (stated->base_rule == BG_BASE_IS_MODE)
        return CLAMP(stated->base, dist->low, dist->high);
    // With an even number of observations, the median lies between the middle two.
    return stated->base_rule == BG_BASE_IS_MIDDLE
               ? (median + bg_dist_quantile(dist, 0.5 + 1e-12)) / 2
               : median;
}

bool bg_read_input(bg_reader *reader, const bg_node *node, const bg_field *field, bg_value *value,
                   bg_stated *stated) {
    if (reader->scenario->space.count >= BG_MOST_INPUTS) {
        bg_refuse(reader->diag, BG_NOWHERE, NULL,
                  "there are more than %d uncertain inputs. Fix the small ones, or share them "
                  "through `use`.",
                  BG_MOST_INPUTS);
        return false;
    }
    if (!bg_read_distribution(reader, node, value->path, field, stated))
        return false;
    bool cut = false;
    if (!bg_fit_to_range(reader, node->place, value->path, field, stated->dist, &cut) ||
        (stated->base_rule == BG_BASE_IS_GIVEN &&
         !bg_check_range(reader, node->place, value->path, field, stated->base))) {
        bg_dist_free(stated->dist);
        return false;
    }
    if (stated->base_rule == BG_BASE_IS_GIVEN &&
        (stated->base < stated->dist->low || stated->base > stated->dist->high))
        bg_warn(reader->diag, node->place, value->path,
                "`base` is outside the distribution, so no plan is like the base plan.");
    stated->provenance.truncated |= cut;
    const bg_node *label = bg_node_get(node, "label");
    value->label = label ? label->text : value->label;
    value->form = BG_DRAWN;
    value->number = bg_stated_base(stated);
    value->input = add_input(reader,
                             (bg_input){value->path, value->label, field->unit, node->place,
                                        stated->dist, value->number, NULL},
                             stated->provenance);
    return true;
}

bool bg_read_quantity(bg_reader *reader, const bg_node *node, const bg_field *field,
                      bg_value *value) {
    if (!bg_is_distribution(node))
        return bg_read_number(reader, node, value->path, field, &value->number) &&
               bg_check_range(reader, node->place, value->path, field, value->number);
    if (field->decided) {
        bg_refuse(reader->diag, node->place, value->path,
                  "is a decision, so it cannot be uncertain. Write one number, and try others as "
                  "`options`.");
        return false;
    }
    bg_stated stated;
    return bg_node_get(node, "use") ? bg_read_use(reader, node, field, value)
                                    : bg_read_input(reader, node, field, value, &stated);
}

static bg_path add_walk(bg_reader *reader, const char *name, const char *title,
                        const char *subject) {
    bg_scenario *scenario = reader->scenario;
    size_t steps = (size_t)(scenario->months + BG_MONTHS_PER_SHOCK - 1) / BG_MONTHS_PER_SHOCK;
    bg_path path = {name, bg_pool_printf(reader->pool, "%s path", title), scenario->space.count,
                    steps, subject};
    for (size_t step = 1; step <= steps; step++)
        add_input(reader,
                  (bg_input){.name = bg_pool_printf(reader->pool, "%s.%zu", name, step),
                             .label = bg_pool_printf(reader->pool, "%s shock %zu", title, step),
                             .unit = BG_PLAIN,
                             .dist = bg_dist_create(BG_NORMAL, (double[]){0, 1}, 2)},
                  (bg_provenance){.family = "normal", .written = "mean 0, sd 1"});
    return scenario->space.paths[scenario->space.path_count++] = path;
}

void bg_add_walks(bg_reader *reader) {
    bg_scenario *scenario = reader->scenario;
    bool rents = false, demand = false;
    for (const bg_option *option = scenario->options;
         option < scenario->options + scenario->option_count; option++) {
        rents |= bg_matters(scenario, &option->terms, BG_F_PRICE_VOLATILITY);
        for (size_t i = 0; i < option->row_count; i++)
            demand |= bg_matters(scenario, &option->rows[i].fields, BG_F_VOLATILITY);
    }
    if (rents)
        scenario->price_walk = add_walk(reader, "rent.price_shock", "Rental price", "rents");
    if (demand)
        scenario->demand_walk = add_walk(reader, "demand_shock", "Demand", "demand");
}
