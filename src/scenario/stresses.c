// The scenario's own stresses.
#include "base/text.h"
#include "scenario/reader.h"
#include "tco/stress.h"

#include <stdlib.h>

static int by_month(const void *a, const void *b) {
    const double first = ((const bg_rent_level *)a)->month,
                 second = ((const bg_rent_level *)b)->month;
    return (first > second) - (first < second);
}

static bool read_plain(bg_reader *reader, const bg_node *node, const char *path,
                       const bg_field *field, double *number) {
    if (bg_is_distribution(node))
        return !bg_refuse(reader->diag, node->place, path,
                          "a stress is one future, so write one number here.");
    return bg_read_number(reader, node, path, field, number) &&
           bg_check_range(reader, node->place, path, field, *number);
}

static void read_rents(bg_reader *reader, const bg_node *map, const char *path, bg_stress *stress) {
    static const bg_field month = {.unit = "month #", .min = 1, .max = 1200, .whole = true},
                          share = {.unit = "#%", .min = 0.001, .max = 100};
    if (!map || !bg_expect_map(reader, map, path))
        return;
    bg_rent_level *levels = bg_pool_new(reader->pool, bg_rent_level, map->count + 1);
    bool read = true;
    for (size_t i = 0; i < map->count; i++) {
        const bg_node *entry = map->children[i];
        const char *at = bg_join_path(reader, path, entry->key);
        read &= read_plain(reader, &(bg_node){.text = entry->key, .place = entry->key_place}, at,
                           &month, &levels[i].month) &&
                read_plain(reader, entry, at, &share, &levels[i].share);
    }
    qsort(levels, map->count, sizeof *levels, by_month);
    for (size_t i = 1; read && i < map->count; i++)
        if (levels[i].month == levels[i - 1].month)
            bg_refuse(reader->diag, map->place, path, "month %s is given twice. Keep one.",
                      bg_count(levels[i].month).s);
    stress->rents = levels;
    stress->rent_count = map->count;
}

static bool is_settable(const bg_value *value) {
    return value->path && (value->field ? BG_FIELDS[value->field].type == BG_NUMBER_FIELD &&
                                              BG_FIELDS[value->field].section != BG_IN_STRESS
                                        : value->origin == BG_WRITTEN);
}

static void refuse_path(bg_reader *reader, const bg_node *entry, const char *path) {
    const bg_scenario *scenario = reader->scenario;
    bg_guess guess = bg_guess_start(entry->key);
    for (const bg_value *it = scenario->values; it < scenario->values + scenario->value_count; it++)
        if (is_settable(it) && it->origin != BG_FROM_CATALOG)
            bg_guess_offer(&guess, it->path);
    g_autofree char *hint = bg_same_word(entry->key, BG_FIELDS[BG_F_STRESS_EXIT].key)
                                ? g_strdup("Put exit_month beside `set`, not under it.")
                                : bg_guess_hint(&guess);
    bg_refuse(reader->diag, entry->key_place, path, "the scenario has no number at '%s'. %s",
              entry->key, hint);
}

// NULL if a stress can set it.
static const char *why_not(const bg_scenario *scenario, const bg_value *value,
                           const bg_stress *stress) {
    if (!value->field)
        return "is a shared input. Set the fields that use it.";
    if (BG_FIELDS[value->field].decided || value->field == BG_F_DISCOUNT_RATE)
        return "is decided before signing, so no future can change it. Try it with --set.";
    if (stress->rent_count > 0 &&
        (value->field == BG_F_PRICE_TREND || value->field == BG_F_PRICE_VOLATILITY))
        return "is replaced by the stress's `rents`. Keep one of the two.";
    if ((value->field == BG_F_PRICE_VOLATILITY && scenario->price_walk.count == 0) ||
        (value->field == BG_F_VOLATILITY && scenario->demand_walk.count == 0))
        return "has no random walk to scale. Give the scenario some volatility first.";
    return NULL;
}

static void warn_of_options_values(bg_reader *reader, const bg_node *map, const bg_node *entry,
                                   const char *path) {
    const bg_scenario *scenario = reader->scenario;
    for (size_t i = 0; i < scenario->option_count; i++) {
        const char *name = scenario->options[i].name;
        g_autofree char *own = g_strdup_printf("options.%s.set.%s", name, entry->key);
        for (size_t ref = 0; !bg_node_get(map, own) && ref < scenario->value_count; ref++)
            if (scenario->values[ref].path && bg_same_word(scenario->values[ref].path, own))
                bg_warn(reader->diag, entry->key_place, path,
                        "leaves option '%s' alone, which has a value of its own. To change that "
                        "too, also set `%s`.",
                        name, own);
    }
}

// The catalog's value and the scenario's own over it have one path, and both are set.
static void read_change(bg_reader *reader, const bg_node *entry, const char *path,
                        const bg_stress *stress, GArray *fixed) {
    const bg_scenario *scenario = reader->scenario;
    const guint before = fixed->len;
    for (bg_ref ref = 0; (size_t)ref < scenario->value_count; ref++) {
        const bg_value *value = &scenario->values[ref];
        if (!is_settable(value) || !bg_same_word(value->path, entry->key))
            continue;
        bg_fixed_value change = {.ref = ref};
        if (why_not(scenario, value, stress)) {
            bg_refuse(reader->diag, entry->key_place, path, "%s", why_not(scenario, value, stress));
            return;
        }
        if (!read_plain(reader, entry, path, &BG_FIELDS[value->field], &change.number))
            return;
        g_array_append_val(fixed, change);
    }
    if (fixed->len == before)
        refuse_path(reader, entry, path);
}

static void read_changes(bg_reader *reader, const bg_node *map, const char *path,
                         bg_stress *stress) {
    if (!map || !bg_expect_map(reader, map, path))
        return;
    GArray *fixed = g_array_sized_new(FALSE, FALSE, sizeof(bg_fixed_value), 1);
    for (size_t i = 0; i < map->count && !bg_reader_gave_up(reader); i++) {
        const char *at = bg_join_path(reader, path, map->children[i]->key);
        read_change(reader, map->children[i], at, stress, fixed);
        warn_of_options_values(reader, map, map->children[i], at);
    }
    stress->fixed_count = fixed->len;
    stress->fixed = bg_pool_adopt(reader->pool, g_array_free(fixed, FALSE));
}

static void read_stress(bg_reader *reader, const bg_node *node, bg_stress *stress) {
    const bg_context context = {.section = BG_IN_STRESS,
                                .path = bg_join_path(reader, "stresses", node->key),
                                .subject = node->key,
                                .origin = BG_WRITTEN};
    bg_record fields = {{0}};
    bg_read_fields(reader, node, context, &fields);
    const bg_scenario *scenario = reader->scenario;
    *stress = (bg_stress){
        node->key,
        .demand =
            fields.at[BG_F_STRESS_DEMAND] ? bg_base(scenario, &fields, BG_F_STRESS_DEMAND) : 1,
        .resale =
            fields.at[BG_F_STRESS_RESALE] ? bg_base(scenario, &fields, BG_F_STRESS_RESALE) : 1,
        .delay = bg_base(scenario, &fields, BG_F_STRESS_DELAY),
        .exit_month = bg_choice(scenario, &fields, BG_F_STRESS_EXIT)};
    read_rents(reader, bg_node_get(node, "rents"), bg_join_path(reader, context.path, "rents"),
               stress);
    read_changes(reader, bg_node_get(node, "set"), bg_join_path(reader, context.path, "set"),
                 stress);
    if (!bg_reader_failed(reader) && stress->demand == 1 && stress->resale == 1 &&
        stress->delay == 0 && stress->exit_month == 0 &&
        stress->rent_count + stress->fixed_count == 0)
        bg_refuse(reader->diag, node->key_place, context.path,
                  "changes nothing. Say what happens, as in `demand: 50%%`.");
    if (stress->exit_month >= scenario->months)
        bg_refuse(reader->diag, bg_value_of(scenario, &fields, BG_F_STRESS_EXIT)->place,
                  bg_join_path(reader, context.path, "exit_month"),
                  "must be below the horizon of %d months. Lower it, or remove it.",
                  scenario->months);
}

void bg_read_stresses(bg_reader *reader, const bg_node *section) {
    enum { MOST_STRESSES = 64 };
    if (!section || !bg_expect_map(reader, section, "stresses") ||
        !bg_expect_at_most(reader, section, "stresses", MOST_STRESSES))
        return;
    bg_stress *stresses = bg_pool_new(reader->pool, bg_stress, section->count + 1);
    for (size_t i = 0; i < section->count; i++) {
        const bg_node *node = section->children[i];
        bool taken = !*node->key || bg_node_get(section, node->key) != node;
        for (size_t k = 0; k < BG_BUILT_IN_STRESSES; k++)
            taken |= bg_same_word(node->key, BG_STRESSES[k].name);
        if (taken)
            bg_refuse(reader->diag, node->key_place, "stresses",
                      "'%s' is empty, built in or given twice. Give each stress its own name.",
                      node->key);
        else if (bg_check_name(reader, node->key, node->key_place, "stresses"))
            read_stress(reader, node, &stresses[i]);
    }
    reader->scenario->stresses = stresses;
    reader->scenario->stress_count = section->count;
}
