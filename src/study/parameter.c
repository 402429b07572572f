#include "study/parameter.h"

#include "base/text.h"
#include "tco/meaning.h"

#include <math.h>
#include <string.h>

static void start_override(bg_study *study, bg_parameter *parameter, size_t room) {
    parameter->override = (bg_override){0, bg_pool_new(study->pool, bg_ref, room),
                                        bg_pool_new(study->pool, double, room)};
}

static void add_target(bg_override *override, bool *added, bg_ref ref, double factor) {
    if (!ref || added[ref])
        return;
    added[ref] = true;
    override->targets[override->count] = ref;
    override->factors[override->count++] = factor;
}

// With every input behind it at its own P10, or P90.
static double value_at(const bg_scenario *scenario, bg_ref ref, double level) {
    const bg_value *value = &scenario->values[ref];
    if (value->form == BG_DERIVED)
        return value_at(scenario, value->source, level) * value_at(scenario, value->times, level) +
               value_at(scenario, value->plus, level);
    return value->form == BG_DRAWN
               ? bg_dist_quantile(scenario->space.inputs[value->input].dist, level)
               : value->number;
}

static void add_position(const bg_scenario *scenario, bg_ref ref, double weight,
                         bg_parameter *parameter) {
    double low = value_at(scenario, ref, 0.1), high = value_at(scenario, ref, 0.9);
    parameter->base += weight * scenario->values[ref].number;
    parameter->likely[0] += weight * fmin(low, high);
    parameter->likely[1] += weight * fmax(low, high);
}

// In proportion to the row's rent if it were always in use, so that cheap nodes count for less.
static double rental_weight(const bg_scenario *scenario, const bg_option *option,
                            const bg_row *row) {
    double gpus = bg_base(scenario, &option->classes[row->gpu_class].fields, BG_F_GPUS_PER_NODE);
    double months = fmin(row->planned_end, scenario->months) - row->planned_start;
    return row->kind == BG_PERIOD ? fmax(bg_base(scenario, &row->fields, BG_F_NODES) * months *
                                             gpus * scenario->values[row->price].number,
                                         BG_SLACK)
                                  : 0;
}

static bool find_utilization(bg_study *study, bg_parameter *parameter) {
    const bg_scenario *scenario = study->scenario;
    const bg_option *candidate = bg_candidate(scenario);
    *parameter = (bg_parameter){
        .name = BG_UTILIZATION_PARAMETER, .label = "Utilization", .unit = BG_PERCENT, .max = 1};
    double total = 0;
    for (size_t i = 0; i < candidate->row_count; i++)
        total += rental_weight(scenario, candidate, &candidate->rows[i]);
    for (const bg_row *row = candidate->rows;
         total > 0 && row < candidate->rows + candidate->row_count; row++)
        add_position(scenario, row->fields.at[BG_F_UTILIZATION],
                     rental_weight(scenario, candidate, row) / total, parameter);

    g_autofree bool *added = g_new0(bool, scenario->value_count);
    start_override(study, parameter, scenario->value_count);
    for (const bg_option *option = scenario->options;
         option < scenario->options + scenario->option_count; option++)
        for (size_t i = 0; i < option->row_count; i++)
            add_target(&parameter->override, added, option->rows[i].fields.at[BG_F_UTILIZATION], 1);
    return total > 0;
}

static bool find_price(bg_study *study, bg_parameter *parameter) {
    const bg_scenario *scenario = study->scenario;
    const bg_option *baseline = bg_baseline(scenario);
    const bg_row *largest = baseline->rows;
    for (const bg_row *row = baseline->rows; row < baseline->rows + baseline->row_count; row++)
        largest = row->gpu_hours > largest->gpu_hours ? row : largest;
    // The price that the baseline mostly pays is the one that a buyer would negotiate.
    bool reserved = largest->term == BG_RESERVED && largest->reserved_price;
    *parameter = (bg_parameter){.name = BG_PRICE_PARAMETER,
                                .label = bg_pool_printf(study->pool, "%s %s price",
                                                        baseline->classes[largest->gpu_class].name,
                                                        reserved ? "reserved" : "on-demand"),
                                .unit = BG_FIELDS[BG_F_RENT_PRICE].unit,
                                .max = BG_GREATEST_NUMBER};
    add_position(scenario, reserved ? largest->reserved_price : largest->price, 1, parameter);

    g_autofree bool *added = g_new0(bool, scenario->value_count);
    start_override(study, parameter, scenario->value_count);
    for (const bg_option *option = scenario->options;
         option < scenario->options + scenario->option_count; option++) {
        for (const bg_row *row = option->rows; row < option->rows + option->row_count; row++) {
            add_target(&parameter->override, added, row->price,
                       scenario->values[row->price].number / parameter->base);
            add_target(&parameter->override, added, row->reserved_price,
                       scenario->values[row->reserved_price].number / parameter->base);
        }
        for (size_t i = 0; i < option->holding_count; i++)
            add_target(&parameter->override, added, option->holdings[i].price,
                       scenario->values[option->holdings[i].price].number / parameter->base);
    }
    return parameter->base > 0;
}

static bool is_number(const bg_value *value) {
    bg_field_type type = BG_FIELDS[value->field].type;
    return value->path && (value->field ? type == BG_NUMBER_FIELD || type == BG_NUMBERS_FIELD
                                        : value->origin == BG_WRITTEN);
}

// Of one value against another in the base plan, through uses within uses.
static double slope_of(const bg_scenario *scenario, bg_ref ref, bg_ref against) {
    const bg_value *values = scenario->values, *value = &values[ref];
    if (ref == against || value->form != BG_DERIVED)
        return ref == against;
    return slope_of(scenario, value->source, against) * values[value->times].number +
           slope_of(scenario, value->times, against) * values[value->source].number +
           slope_of(scenario, value->plus, against);
}

static void describe_value(const bg_scenario *scenario, bg_ref ref, bg_parameter *parameter) {
    const bg_value *value = &scenario->values[ref];
    const bg_field *field = &BG_FIELDS[value->field];
    *parameter = (bg_parameter){
        value->path,       value->label,          bg_unit_of(scenario, value),  .min = field->min,
        .max = field->max, .whole = field->whole, .is_decision = field->decided};
    add_position(scenario, ref, 1, parameter);
    if (value->field == BG_F_ORDER_MONTH || value->field == BG_F_HOLDING_MONTH)
        parameter->max = scenario->months - 1;
    if (value->field == BG_F_CONTRACT_MONTHS || value->field == BG_F_SELL_MONTH)
        parameter->max = fmax(scenario->months, value->number);
    parameter->whole |= value->field == BG_F_SIZE || value->field == BG_F_EXISTING_NODES ||
                        value->field == BG_F_MAX_NODES;
    if (value->field)
        return;
    // A shared input may go wherever the fields that use it stay in their ranges.
    parameter->unit =
        value->form == BG_DRAWN ? scenario->space.inputs[value->input].unit : BG_PLAIN;
    parameter->min = -BG_GREATEST_NUMBER;
    parameter->max = BG_GREATEST_NUMBER;
    for (const bg_value *user = scenario->values; user < scenario->values + scenario->value_count;
         user++) {
        double slope = user->field ? slope_of(scenario, (bg_ref)(user - scenario->values), ref) : 0;
        if (slope == 0)
            continue;
        double a = value->number + (BG_FIELDS[user->field].min - user->number) / slope;
        double b = value->number + (BG_FIELDS[user->field].max - user->number) / slope;
        parameter->min = fmax(parameter->min, fmin(a, b));
        parameter->max = fmin(parameter->max, fmax(a, b));
    }
}

// A fleet that is sized automatically has no value of its own, but can be set all the same.
static bool find_fleet(bg_study *study, const char *name, bg_parameter *parameter) {
    const bg_option *candidate = bg_candidate(study->scenario);
    g_autofree double *fleet =
        bg_account_fleet(&study->base->accounts[study->scenario->gate.candidate], candidate);
    for (size_t i = 0; !candidate->lists_orders && i < candidate->class_count; i++) {
        const bg_class *gpu = &candidate->classes[i];
        const char *path = bg_pool_printf(study->pool, "own.nodes.%s", gpu->name);
        if (!bg_same_word(path, name))
            continue;
        *parameter = (bg_parameter){path,
                                    bg_pool_printf(study->pool, "%s nodes owned", gpu->name),
                                    BG_FIELDS[BG_F_FLEET].unit,
                                    fleet[i],
                                    .max = BG_GREATEST_NUMBER,
                                    .likely = {fleet[i], fleet[i]},
                                    .whole = true,
                                    .is_decision = true};
        return true;
    }
    return false;
}

// So can a size that was chosen for the candidate.
static bool find_chosen(bg_study *study, const char *name, bg_parameter *parameter) {
    const bg_option *candidate = bg_candidate(study->scenario);
    for (const bg_holding *it = candidate->holdings;
         it < candidate->holdings + candidate->holding_count; it++) {
        const char *path = bg_pool_adopt(study->pool, bg_size_path(candidate, it));
        const bg_field *field = &BG_FIELDS[it->by_cover ? BG_F_COVER : BG_F_SIZE];
        if (it->implied || it->size_from != BG_SIZE_CHOSEN || !bg_same_word(path, name))
            continue;
        *parameter =
            (bg_parameter){path,
                           bg_pool_printf(study->pool, "%s '%s' %s",
                                          BG_HOLDING_KIND_NAMES[it->kind], it->name, field->label),
                           field->unit,
                           bg_size_of(it),
                           .max = field->max,
                           .likely = {bg_size_of(it), bg_size_of(it)},
                           .whole = !it->by_cover,
                           .is_decision = true};
        return true;
    }
    return false;
}

static bool find_field(bg_study *study, const char *name, bool exactly, bg_parameter *parameter) {
    const bg_scenario *scenario = study->scenario;
    const char *bare = g_str_has_prefix(name, "uncertain.") ? strchr(name, '.') + 1 : name;
    bg_override override = {0, bg_pool_new(study->pool, bg_ref, scenario->value_count),
                            bg_pool_new(study->pool, double, scenario->value_count)};
    // The catalog's value comes before the scenario's own over it, so the last is the one in force.
    for (bg_ref ref = 0; (size_t)ref < scenario->value_count; ref++) {
        const bg_value *value = &scenario->values[ref];
        if (!is_number(value) ||
            !(exactly ? strcmp(value->path, bare) == 0 : bg_same_word(value->path, bare)))
            continue;
        override.targets[override.count] = ref;
        override.factors[override.count++] = 1;
    }
    if (override.count > 0) {
        describe_value(scenario, override.targets[override.count - 1], parameter);
        parameter->override = override;
    }
    return override.count > 0;
}

bool bg_parameter_of_input(bg_study *study, size_t input, bg_parameter *parameter) {
    return find_field(study, study->scenario->space.inputs[input].name, true, parameter);
}

bool bg_parameter_try(bg_study *study, const char *name, bg_parameter *parameter) {
    if (bg_same_word(name, BG_UTILIZATION_PARAMETER))
        return find_utilization(study, parameter);
    if (bg_same_word(name, BG_PRICE_PARAMETER))
        return find_price(study, parameter);
    return find_fleet(study, name, parameter) || find_chosen(study, name, parameter) ||
           find_field(study, name, true, parameter) || find_field(study, name, false, parameter);
}

bg_status bg_parameter_find(bg_study *study, const char *name, bg_parameter *parameter,
                            bg_diag *diag) {
    if (bg_parameter_try(study, name, parameter))
        return BG_OK;
    if (bg_same_word(name, BG_UTILIZATION_PARAMETER))
        return bg_refuse(diag, BG_NOWHERE, "--input",
                         "no row is a period, so there is no utilization to move. Try rent-price, "
                         "or a field's path.");
    bg_guess guess = bg_guess_start(name);
    bg_guess_offer(&guess, BG_UTILIZATION_PARAMETER);
    bg_guess_offer(&guess, BG_PRICE_PARAMETER);
    for (size_t ref = 0; ref < study->scenario->value_count; ref++)
        if (is_number(&study->scenario->values[ref]) &&
            study->scenario->values[ref].origin != BG_FROM_CATALOG)
            bg_guess_offer(&guess, study->scenario->values[ref].path);
    g_autofree char *hint = bg_guess_hint(&guess);
    return bg_refuse(diag, BG_NOWHERE, "--input",
                     "the scenario has no number at '%s'. %s A field with no default needs a value "
                     "first: --set PATH=VALUE.",
                     name, hint);
}

void bg_parameter_add_pins(const bg_study *study, const bg_parameter *parameter, size_t override,
                           GArray *pins) {
    const bg_value *values = study->scenario->values;
    for (size_t i = 0; !parameter->is_chosen && i < parameter->override.count; i++) {
        const bg_value *value = &values[parameter->override.targets[i]];
        double factor = parameter->override.factors[i];
        // A field that is a multiple of a shared input says what that input is.
        while (value->form == BG_DERIVED && value->origin == BG_WRITTEN &&
               value->plus == BG_ABSENT && values[value->times].form == BG_FIXED &&
               values[value->times].number != 0) {
            factor /= values[value->times].number;
            value = &values[value->source];
        }
        bg_pin pin = {value->input, override, factor};
        if (value->form == BG_DRAWN)
            g_array_append_val(pins, pin);
    }
}
