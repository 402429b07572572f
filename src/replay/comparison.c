#include "replay/comparison.h"

#include "tco/usage.h"

#include <math.h>
#include <string.h>

typedef struct {
    bg_pool *pool;
    GArray *changes; // everything that either run assumes, in the order met
    GHashTable *places;
    GHashTable *in_force; // what is written or used in either run
} listing;

static void note(listing *list, size_t run, const char *what, const char *state, bool in_force) {
    if (!g_hash_table_contains(list->places, what)) {
        g_hash_table_insert(list->places, (char *)what, GUINT_TO_POINTER(list->changes->len));
        g_array_append_vals(list->changes, &(bg_change){.what = what}, 1);
    }
    g_array_index(list->changes, bg_change,
                  GPOINTER_TO_UINT(g_hash_table_lookup(list->places, what)))
        .states[run] = state;
    if (in_force)
        g_hash_table_add(list->in_force, (char *)what);
}

static const char *number_text(bg_pool *pool, const bg_value *value) {
    const char *unit = BG_FIELDS[value->field].unit;
    bool percent = unit && bg_unit_is_percent(unit);
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return bg_pool_printf(
        pool, "%s%s",
        g_ascii_formatd(digits, sizeof digits, "%.13g", value->number * (percent ? 100 : 1)),
        percent ? "%" : "");
}

// The percentiles are there to show a change in a prior or in a data file, which the words do not.
static const char *input_text(bg_pool *pool, const bg_scenario *scenario, size_t index) {
    const bg_input *input = &scenario->space.inputs[index];
    const char *unit = bg_unit_is_percent(input->unit) ? BG_PERCENT : BG_PLAIN;
    return bg_pool_printf(pool, "%s: %s (P10 %s, P90 %s)", scenario->provenance[index].family,
                          scenario->provenance[index].written,
                          bg_amount(bg_dist_quantile(input->dist, 0.1), unit, "").s,
                          bg_amount(bg_dist_quantile(input->dist, 0.9), unit, "").s);
}

static const char *series_text(bg_pool *pool, const bg_value *value) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < value->count; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "",
                               bg_fixed(value->numbers[i], 4, BG_PLAIN, "").s);
    return bg_pool_adopt(pool, g_string_free(text, FALSE));
}

static const char *state_of(bg_pool *pool, const bg_scenario *scenario, const bg_value *value) {
    const bg_field *field = &BG_FIELDS[value->field];
    if (value->form == BG_DRAWN)
        return input_text(pool, scenario, value->input);
    if (value->form == BG_DERIVED)
        return bg_pool_printf(
            pool, "follows %s%s%s%s%s", scenario->values[value->source].path,
            value->times == BG_ONE ? "" : " times ",
            value->times == BG_ONE ? "" : state_of(pool, scenario, &scenario->values[value->times]),
            value->plus ? " plus " : "",
            value->plus ? state_of(pool, scenario, &scenario->values[value->plus]) : "");
    switch (field->type) {
    case BG_CHOICE_FIELD:
        return field->choices[(int)value->number];
    case BG_PROFILE_FIELD:
    case BG_SCHEDULE_FIELD:
        return value->text ? value->text : series_text(pool, value);
    case BG_FLAG_FIELD:
        return value->number != 0 ? "true" : "false";
    case BG_WORDS_FIELD:
        return bg_pool_adopt(pool, g_strjoinv(", ", (char **)value->words));
    case BG_TEXT_FIELD:
    case BG_DATE_FIELD:
    case BG_MONTH_FIELD:
        return value->text;
    default:
        return number_text(pool, value);
    }
}

static void note_chosen(listing *list, size_t run, const bg_option *option) {
    for (const bg_holding *it = option->holdings; it < option->holdings + option->holding_count;
         it++) {
        g_autofree char *path = bg_size_path(option, it);
        if (it->size_from == BG_SIZE_CHOSEN)
            note(list, run, bg_pool_printf(list->pool, "%s, as chosen for %s", path, option->name),
                 bg_pool_printf(list->pool, "%s",
                                (it->by_cover ? bg_percent : bg_count)(bg_size_of(it)).s),
                 true);
    }
}

static void note_stress(listing *list, size_t run, const bg_scenario *scenario,
                        const bg_stress *stress) {
    for (size_t i = 0; i < stress->rent_count; i++)
        note(list, run,
             bg_pool_printf(list->pool, "stresses.%s.rents.%s", stress->name,
                            bg_exact(stress->rents[i].month).s),
             bg_pool_printf(list->pool, "%s", bg_percent(stress->rents[i].share).s), true);
    for (size_t i = 0; i < stress->fixed_count; i++) {
        const bg_fixed_value *it = &stress->fixed[i];
        bg_value value = scenario->values[it->ref];
        value.number = it->number;
        note(list, run, bg_pool_printf(list->pool, "stresses.%s.set.%s", stress->name, value.path),
             number_text(list->pool, &value), true);
    }
}

static void note_scenario(listing *list, size_t run, const bg_scenario *scenario) {
    for (size_t i = 0; i < scenario->stress_count; i++)
        note_stress(list, run, scenario, &scenario->stresses[i]);
    g_autofree bool *used = bg_values_in_use(scenario, NULL);
    for (size_t ref = 0; ref < scenario->value_count; ref++) {
        const bg_value *value = &scenario->values[ref];
        if (value->path && (value->field || value->origin == BG_WRITTEN))
            note(list, run, value->path, state_of(list->pool, scenario, value),
                 value->origin == BG_WRITTEN || (used[ref] && value->origin == BG_FROM_CATALOG &&
                                                 BG_FIELDS[value->field].type == BG_NUMBER_FIELD));
    }
    for (size_t i = 0; i < scenario->option_count; i++)
        note_chosen(list, run, &scenario->options[i]);
    for (size_t i = 0; i < scenario->gate.condition_count; i++)
        note(list, run,
             bg_pool_printf(list->pool, "gate.attest.%s", scenario->gate.conditions[i].text),
             scenario->gate.conditions[i].holds ? "true" : "false", true);
    const bg_space *space = &scenario->space;
    for (const bg_cluster *cluster = space->clusters;
         cluster < space->clusters + space->cluster_count; cluster++) {
        for (size_t at = 0; at < cluster->size * cluster->size; at++) {
            const char *a = space->inputs[cluster->members[at / cluster->size]].name,
                       *b = space->inputs[cluster->members[at % cluster->size]].name;
            if (strcmp(a, b) < 0 && cluster->asked[at] != 0)
                note(list, run, bg_pool_printf(list->pool, "correlation of %s and %s", a, b),
                     bg_pool_printf(list->pool, "%s", bg_exact(cluster->asked[at]).s), true);
        }
    }
    for (size_t i = 1; i < scenario->source_count; i++)
        if (g_str_has_prefix(scenario->sources[i].name, "data/"))
            note(list, run, scenario->sources[i].name,
                 bg_pool_printf(list->pool, "checksum %08x", g_str_hash(scenario->sources[i].text)),
                 true);
}

static void find_changes(bg_comparison *comparison) {
    listing list = {comparison->runs[1]->pool, g_array_new(FALSE, FALSE, sizeof(bg_change)),
                    g_hash_table_new(g_str_hash, g_str_equal),
                    g_hash_table_new(g_str_hash, g_str_equal)};
    for (size_t run = 0; run < 2; run++)
        note_scenario(&list, run, comparison->runs[run]->scenario);
    size_t count = list.changes->len;
    bg_change *all = comparison->changes =
        bg_pool_adopt(list.pool, g_array_free(list.changes, FALSE));
    for (size_t i = 0; i < count; i++)
        if (g_hash_table_contains(list.in_force, all[i].what) &&
            g_strcmp0(all[i].states[0], all[i].states[1]) != 0)
            all[comparison->change_count++] = all[i];
    g_hash_table_unref(list.places);
    g_hash_table_unref(list.in_force);
}

// Odds of 0 or 1 have no standard error, only a bound, which is about three of one.
static double error_of(const bg_study *run, bg_estimate figure) {
    return !bg_study_is_uncertain(run) ? 0
           : figure.se == 0            ? (figure.high - figure.low) / 3
                                       : figure.se;
}

static void add_shift(bg_comparison *comparison, bg_output about, bg_estimate before,
                      bg_estimate after) {
    bg_estimate difference = bg_estimate_of(
        after.value - before.value,
        hypot(error_of(comparison->runs[0], before), error_of(comparison->runs[1], after)),
        BG_REPLICATES);
    bool exceeds = (difference.low > 0 || difference.high < 0) &&
                   !bg_is_rounding(difference.value, before.value);
    comparison->shifts[comparison->shift_count++] =
        (bg_shift){about.name, about.label, about.unit, {before, after}, difference, exceeds};
}

bg_comparison bg_compare(const bg_study *before, const bg_study *after) {
    bg_comparison comparison = {{before, after},
                                .shifts = bg_pool_new(after->pool, bg_shift, 8 + BG_MOST_OPTIONS)};
    const bg_outputs *former = &before->costing->outputs, *later = &after->costing->outputs;
    const bg_summary *was = &before->summaries[former->saving],
                     *is = &after->summaries[later->saving];
    find_changes(&comparison);
    add_shift(&comparison, (bg_output){"p_gate", "Chance of passing the gate", BG_PERCENT},
              before->verdict.odds, after->verdict.odds);
    add_shift(&comparison,
              (bg_output){"p_candidate_cheaper", "Chance of being cheaper", BG_PERCENT},
              bg_study_mean(before, former->against[0].cheaper),
              bg_study_mean(after, later->against[0].cheaper));
    add_shift(&comparison, (bg_output){"saving.mean", "Saving, average", BG_MONEY}, was->mean,
              is->mean);
    add_shift(&comparison, (bg_output){"saving.p10", "Saving, P10", BG_MONEY},
              was->percentiles[BG_P10], is->percentiles[BG_P10]);
    add_shift(&comparison, (bg_output){"saving.p50", "Saving, median", BG_MONEY},
              was->percentiles[BG_P50], is->percentiles[BG_P50]);
    add_shift(&comparison, (bg_output){"saving.p90", "Saving, P90", BG_MONEY},
              was->percentiles[BG_P90], is->percentiles[BG_P90]);
    add_shift(&comparison,
              (bg_output){"saving.worst_10", "Saving, average of the worst 10%", BG_MONEY},
              was->tail_means[BG_P10], is->tail_means[BG_P10]);
    for (size_t i = 0; i < after->scenario->option_count; i++) {
        int cost = bg_study_output(after, i, BG_COST),
            earlier = bg_outputs_find(former, later->about[cost].name);
        if (earlier != BG_NO_OUTPUT)
            add_shift(&comparison, later->about[cost], bg_study_mean(before, earlier),
                      bg_study_mean(after, cost));
    }
    return comparison;
}
