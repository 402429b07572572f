// The gate, and the rules that span several fields.
#include "scenario/reader.h"
#include "tco/sizing.h"

#include <string.h>

static void read_conditions(bg_reader *reader, const bg_node *map) {
    bg_gate *gate = &reader->scenario->gate;
    if (!map || !bg_expect_map(reader, map, "gate.attest"))
        return;
    gate->condition_count = map->count;
    gate->conditions = bg_pool_new(reader->pool, bg_attestation, map->count);
    for (size_t i = 0; i < map->count; i++) {
        const bg_node *entry = map->children[i];
        gate->conditions[i].text = entry->key;
        bg_read_flag(reader, entry, bg_join_path(reader, "gate.attest", entry->key),
                     &gate->conditions[i].holds);
    }
}

static void check_runway_line(bg_reader *reader) {
    const bg_scenario *scenario = reader->scenario;
    const bg_value *line = bg_value_of(scenario, &scenario->gate.fields, BG_F_MIN_RUNWAY);
    if (line->origin != BG_WRITTEN)
        return;
    if (!scenario->has_company)
        bg_refuse(reader->diag, line->place, line->path,
                  "there is no runway to check without `company`. Add it, with `cash` and "
                  "`burn_per_month`.");
    else if (line->number > scenario->months)
        bg_refuse(
            reader->diag, line->place, line->path,
            "cannot be checked past the horizon of %d months. Lower it, or raise horizon_months.",
            scenario->months);
}

void bg_read_gate(bg_reader *reader, const bg_node *section) {
    bg_scenario *scenario = reader->scenario;
    bg_gate *gate = &scenario->gate;
    bg_context context = {.section = BG_IN_GATE, .path = "gate", .origin = BG_WRITTEN};
    bg_read_fields(reader, section, context, &gate->fields);
    bg_complete_fields(reader, section, context, &gate->fields, NULL);
    read_conditions(reader, bg_node_get(section, "attest"));
    check_runway_line(reader);

    bool has_mixed = scenario->option_count > BG_LIKE_MIXED &&
                     strcmp(scenario->options[BG_LIKE_MIXED].name, "mixed") == 0;
    const bg_value *candidate = bg_value_of(scenario, &gate->fields, BG_F_CANDIDATE);
    const bg_value *baseline = bg_value_of(scenario, &gate->fields, BG_F_BASELINE);
    int chosen = candidate->text ? bg_find_option(reader, candidate)
                 : has_mixed     ? BG_LIKE_MIXED
                                 : BG_LIKE_OWN;
    int rival = baseline->text ? bg_find_option(reader, baseline) : -1;
    if (rival >= 0 && rival == chosen)
        bg_refuse(reader->diag, baseline->place, baseline->path,
                  "is the candidate itself. Name the option that it must beat.");
    gate->candidate = (size_t)MAX(chosen, 0);
    gate->rivals[0] = (size_t)MAX(rival, 0);
    gate->rival_count = rival >= 0;
}

void bg_check_terms(bg_reader *reader, const bg_option *option) {
    const bg_scenario *scenario = reader->scenario;
    const bg_record *terms = &option->terms;
    const bg_value *capital = bg_value_of(scenario, terms, BG_F_COST_OF_CAPITAL);
    const bg_value *payment = bg_value_of(scenario, terms, BG_F_PAYMENT);
    const bg_value *order = bg_value_of(scenario, terms, BG_F_ORDER_MONTH);
    if (bg_matters(scenario, terms, BG_F_DISCOUNT_RATE) &&
        bg_matters(scenario, terms, BG_F_COST_OF_CAPITAL))
        bg_refuse(reader->diag, capital->place, capital->path,
                  "prices the same thing as discount_rate, so the two would count it twice. Keep "
                  "discount_rate, and remove this.");
    if (bg_choice(scenario, terms, BG_F_PAYMENT) == BG_FINANCED && !terms->at[BG_F_APR])
        bg_refuse(reader->diag, payment->place, payment->path,
                  "a financed fleet needs own.apr, the loan's yearly rate. Add it.");
    if (order->number >= scenario->months)
        bg_refuse(reader->diag, order->place, order->path,
                  "must be below the horizon of %d months. Order earlier, or raise horizon_months.",
                  scenario->months);
}

void bg_check_fleet(bg_reader *reader, const bg_option *option) {
    const bg_scenario *scenario = reader->scenario;

    for (const bg_row *row = option->rows; row < option->rows + option->row_count; row++) {
        if (!row->owned)
            continue;

        const bg_class *gpu = &option->classes[row->gpu_class];
        bg_require_figure(reader, gpu, BG_F_NODE_PRICE, row->place, row->path,
                          "costing its purchase");
        if (bg_pays_for_power(scenario, option))
            bg_require_figure(reader, gpu, BG_F_NODE_KW, row->place, row->path,
                              "costing its hosting and power");
    }
}

void bg_choose_rivals(bg_reader *reader) {
    bg_scenario *scenario = reader->scenario;
    if (scenario->gate.rival_count == 0 && !bg_scenario_rank_rivals(scenario))
        bg_fail(reader->diag, "out of memory.");
    else if (scenario->gate.rival_count == 0)
        bg_refuse(reader->diag,
                  bg_value_of(scenario, &scenario->gate.fields, BG_F_CANDIDATE)->place,
                  "gate.candidate",
                  "there is no other way to rent for it to beat. Choose another candidate, or name "
                  "a gate.baseline.");
}
