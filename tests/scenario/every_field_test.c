// What holds for every number in the table of fields.
#include "reading.h"

typedef struct {
    const char *text;
    const bg_scenario *scenario;
} sample;

// The second has the fields that the first would leave without effect.
static void read_samples(sample samples[2]) {
    samples[0].text = read_text(TEST_DATA "every-field.yaml");
    samples[1].text = read_text(TEST_DATA "every-portfolio-field.yaml");
    for (size_t i = 0; i < 2; i++)
        samples[i].scenario = scenario_of(samples[i].text, NULL);
}

// `text` becomes that of the first sample that has the field.
static const bg_value *written(const sample samples[2], bg_field_id id, const char **text) {
    for (const sample *in = samples; in < samples + 2; in++) {
        *text = in->text;
        for (size_t ref = 0; ref < in->scenario->value_count; ref++)
            if (in->scenario->values[ref].field == id &&
                in->scenario->values[ref].origin == BG_WRITTEN)
                return &in->scenario->values[ref];
    }
    abandon_test(text_of("no sample has %s", BG_FIELDS[id].key), __FILE__, __LINE__);
}

static bool can_be_uncertain(bg_field_id id) {
    return BG_FIELDS[id].type == BG_NUMBER_FIELD && !BG_FIELDS[id].decided;
}

// Only one of the two prices of money may be set.
static const char *change_to(const bg_value *value, const char *text) {
    return text_of("%s%s=%s", value->field == BG_F_COST_OF_CAPITAL ? "discount_rate=0; " : "",
                   value->path, text);
}

// The outcomes with one input at `number`, and rental prices off their trend.
static costed plan_with(const bg_scenario *scenario, const char *path, double number) {
    double *inputs = until_test_ends(g_new(double, scenario->space.count), g_free);
    for (size_t i = 0; i < scenario->space.count; i++)
        inputs[i] = strcmp(scenario->space.inputs[i].name, path) == 0 ? number : 0.5;
    return cost_plan(scenario, inputs);
}

static bool same_outcomes(costed a, costed b) {
    return memcmp(a.ledger->outputs, b.ledger->outputs,
                  a.costing->outputs.count * sizeof(double)) == 0;
}

TEST(every_number_but_a_decision_can_be_drawn_and_moves_an_outcome) {
    sample samples[2];
    read_samples(samples);
    const char *full = NULL;
    for (bg_field_id id = 1; id < BG_FIELD_COUNT; id++) {
        if (!can_be_uncertain(id))
            continue;
        const bg_value *value = written(samples, id, &full);
        double base = value->number;
        double other = id == BG_F_PUE || id == BG_F_RAISE_MONTH ? 4 * base : base ? base / 2 : 0.05;
        const char *values = text_of("{dist: discrete, values: [%s, %s], weights: [9, 1]}",
                                     bg_exact(base).s, bg_exact(other).s);
        const bg_scenario *drawn = scenario_of(full, change_to(value, values));
        const bg_scenario *fixed = scenario_of(full, change_to(value, bg_exact(base).s));
        costed usual = plan_with(drawn, value->path, base);
        CHECK_THAT(same_outcomes(usual, plan_with(fixed, "", 0)), "%s drawn at its base value",
                   value->path);
        CHECK_THAT(!same_outcomes(usual, plan_with(drawn, value->path, other)), "%s moves nothing",
                   value->path);
    }
}

TEST(a_number_at_either_end_of_its_range_gives_finite_costs) {
    sample samples[2];
    read_samples(samples);
    const char *full = NULL;
    for (bg_field_id id = 1; id < BG_FIELD_COUNT; id++) {
        const bg_field *field = &BG_FIELDS[id];
        const double ends[] = {field->min, field->min == 0 ? 1e-308 : field->min, field->max};
        for (size_t i = 0; can_be_uncertain(id) && i < G_N_ELEMENTS(ends); i++) {
            const char *text = bg_unit_is_percent(field->unit) && ends[i] > 1
                                   ? text_of("%g%%", 100 * ends[i])
                                   : text_of("%s", bg_exact(ends[i]).s);
            const char *change = change_to(written(samples, id, &full), text);
            costed plan = cost_base(full, change);
            for (size_t option = 0; option < plan.scenario->option_count; option++)
                CHECK_THAT(
                    isfinite(
                        plan.ledger->outputs[plan.costing->outputs.of_option[option][BG_COST]]),
                    "%s", change);
        }
    }
}
