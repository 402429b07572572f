#include "tco/outputs.h"

#include <string.h>

static const struct {
    const char *key, *label, *unit;
} MEASURES[BG_MEASURE_COUNT] = {
    [BG_COST] = {"cost", "Cost", BG_MONEY},
    [BG_CASH_OUT] = {"cash_out", "Cash out", BG_MONEY},
    [BG_RESALE] = {"resale", "Resale credit", BG_MONEY},
    [BG_COST_PER_GPU_HOUR] = {"cost_per_gpu_hour", "Cost per used GPU-hour", BG_MONEY},
    [BG_FLEET_UTILIZATION] = {"fleet_utilization", "Fleet utilization", BG_PERCENT},
    [BG_COST_PER_H100_HOUR] = {"cost_per_h100_hour", "Cost per H100-equivalent hour", BG_MONEY},
    [BG_RUNWAY] = {"runway_months", "Runway", "# months"},
    [BG_NODES_BOUGHT] = {"nodes_bought", "Nodes bought", "# nodes"},
    [BG_CONTRACT_UTILIZATION] = {"contract_utilization", "Contract utilization", BG_PERCENT},
    [BG_CHEAPEST] = {"cheapest", "Chance of being cheapest", BG_PERCENT},
    [BG_RUNS_OUT] = {"runs_out", "Chance of running out of cash", BG_PERCENT},
};

static int add(bg_outputs *outputs, bg_tally_kind kind, bg_output about) {
    outputs->about[outputs->count] = about;
    outputs->kinds[outputs->count] = kind;
    return (int)outputs->count++;
}

static int add_event(bg_outputs *outputs, const char *name) {
    return add(outputs, BG_TALLY_EVENT, (bg_output){name, name, BG_PERCENT});
}

static bool compares_classes(const bg_scenario *scenario) {
    bool differ = false;
    for (size_t i = 0; i < scenario->option_count; i++) {
        const bg_option *option = &scenario->options[i];
        for (size_t row = 0; row < option->row_count; row++) {
            bg_ref ref =
                option->classes[option->rows[row].gpu_class].fields.at[BG_F_H100_EQUIVALENT];
            differ |= ref && (scenario->values[ref].number != 1 || bg_is_uncertain(scenario, ref));
        }
    }
    return differ;
}

static void add_measures(bg_outputs *outputs, const bg_scenario *scenario, bg_measure first,
                         bg_measure last, bg_pool *pool) {
    bool across_classes = compares_classes(scenario);
    for (size_t i = 0; i < scenario->option_count; i++) {
        const bg_option *about_option = &scenario->options[i];
        const char *option = about_option->name;
        for (bg_measure measure = first; measure <= last; measure++) {
            outputs->of_option[i][measure] = BG_NO_OUTPUT;
            if (((measure == BG_RUNWAY || measure == BG_RUNS_OUT) && !scenario->has_company) ||
                (measure == BG_COST_PER_H100_HOUR && !across_classes) ||
                (measure == BG_NODES_BOUGHT &&
                 !(about_option->has_fleet && about_option->lists_orders)) ||
                (measure == BG_CONTRACT_UTILIZATION && !about_option->holds[BG_CONTRACT]))
                continue;
            bg_output about = {bg_pool_printf(pool, "%s.%s", option, MEASURES[measure].key),
                               bg_pool_printf(pool, "%s (%s)", MEASURES[measure].label, option),
                               MEASURES[measure].unit};
            outputs->of_option[i][measure] =
                add(outputs, measure < BG_CHEAPEST ? BG_TALLY_PERCENTILES : BG_TALLY_EVENT, about);
        }
    }
}

static void add_contest(bg_outputs *outputs, const bg_scenario *scenario, size_t number,
                        bg_pool *pool) {
    const size_t rival = number % scenario->gate.rival_count;
    const char *name = scenario->options[scenario->gate.rivals[rival]].name;
    bg_contest *contest = &outputs->against[number];
    contest->candidate = scenario->gate.candidate + number / scenario->gate.rival_count;
    contest->rival = scenario->gate.rivals[rival];
    contest->saving =
        number == 0
            ? outputs->saving
            : add(outputs, BG_TALLY_MEAN,
                  (bg_output){bg_pool_printf(pool, "against.%s.saving", name), "Saving", BG_MONEY});
    contest->cheaper = add_event(outputs, bg_pool_printf(pool, "against.%s.cheaper", name));
    contest->all_hold = add_event(outputs, bg_pool_printf(pool, "against.%s.all", name));
    for (bg_gate_line line = 0; line < BG_GATE_LINE_COUNT; line++) {
        bg_threshold threshold =
            bg_gate_threshold_for(scenario, &scenario->options[contest->candidate], line);
        if (!threshold.applies)
            contest->holds[line] = BG_NO_OUTPUT;
        else if (rival > 0 && (int)line >= BG_COMPARING_LINES)
            contest->holds[line] = outputs->against[number - rival].holds[line];
        else
            contest->holds[line] =
                add_event(outputs, bg_pool_printf(pool, "against.%s.%s", name,
                                                  BG_FIELDS[threshold.field].key));
    }
}

bg_outputs bg_outputs_plan(const bg_scenario *scenario, bg_pool *pool) {
    const size_t contests = (1 + scenario->gate.alternatives) * scenario->gate.rival_count,
                 room = scenario->option_count * BG_MEASURE_COUNT +
                        contests * (BG_GATE_LINE_COUNT + 3) + 4;
    bg_outputs outputs = {.about = bg_pool_new(pool, bg_output, room),
                          .kinds = bg_pool_new(pool, bg_tally_kind, room),
                          .contest_count = contests,
                          .against = bg_pool_new(pool, bg_contest, contests)};
    outputs.of_option =
        bg_pool_adopt(pool, g_malloc_n(scenario->option_count, sizeof *outputs.of_option));

    add_measures(&outputs, scenario, BG_COST, BG_CONTRACT_UTILIZATION, pool);
    outputs.saving = add(&outputs, BG_TALLY_DOWNSIDE, (bg_output){"saving", "Saving", BG_MONEY});
    outputs.ratio =
        add(&outputs, BG_TALLY_PERCENTILES, (bg_output){"ratio", "Rent-to-own ratio", BG_PLAIN});
    outputs.payback =
        add(&outputs, BG_TALLY_PERCENTILES, (bg_output){"payback_month", "Payback", "# months"});
    outputs.outcome_count = outputs.count;

    outputs.no_payback = add_event(&outputs, "no_payback");
    add_measures(&outputs, scenario, BG_CHEAPEST, BG_RUNS_OUT, pool);
    for (size_t i = 0; i < contests; i++)
        add_contest(&outputs, scenario, i, pool);
    return outputs;
}

int bg_outputs_find(const bg_outputs *outputs, const char *name) {
    for (size_t i = 0; i < outputs->outcome_count; i++)
        if (strcmp(outputs->about[i].name, name) == 0)
            return (int)i;
    return BG_NO_OUTPUT;
}
