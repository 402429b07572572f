// Warns of values that are legal but surely in the wrong unit, or of the wrong sign.
#include "scenario/reader.h"

#include <math.h>

// A base value other than 0 outside [least, most] draws the advice.
typedef struct {
    bg_field_id fields[12];
    double least, most;
    bool per_gpu; // the bounds are for each GPU in the node
    const char *advice;
} unit_check;

static const char MOST_OF_IT[] = "A share is written 96% or 0.96, not 0.96%";
static const char PER_GPU_HOUR[] = "It is for one GPU for one hour, not for a node or a month";
static const char PER_NODE[] = "It is for a whole node: write 250000 or 250k";
static const unit_check UNIT_CHECKS[] = {
    {{BG_F_RENT_PRICE, BG_F_RESERVED_PRICE, BG_F_ROW_PRICE, BG_F_ROW_RESERVED_PRICE, BG_F_ON_DEMAND,
      BG_F_RESERVED, BG_F_THREE_YEARS, BG_F_CONTRACT_PRICE},
     0,
     20,
     false,
     PER_GPU_HOUR},
    {{BG_F_NODE_PRICE}, 300, INFINITY, true, PER_NODE},
    {{BG_F_NODE_KW}, 0.13, 10, true, "It is in kilowatts, not watts, and for a whole node"},
    {{BG_F_PEAK_TFLOPS}, 5, 1e6, false, "It is in TFLOPS: an H100 has 989"},
    {{BG_F_MEMORY_GB}, 1, 1e4, false, "It is in gigabytes, for one GPU"},
    {{BG_F_ELECTRICITY}, 0, 2, false, "It is for one kWh, and not in cents: write 0.12"},
    {{BG_F_HOSTING}, 5, 3000, false, "It is for one kilowatt for one month"},
    {{BG_F_PUE}, 0, 5, false, "It is a ratio, such as 1.5"},
    {{BG_F_AVAILABILITY, BG_F_CONFIDENCE}, 0.1, 1, false, MOST_OF_IT},
    {{BG_F_COVER, BG_F_IF_RENT_ABOVE},
     0.021,
     INFINITY,
     false,
     "It is a share: write 70% or 0.7, not 0.7%"},
    {{BG_F_UTILIZATION, BG_F_MFU, BG_F_MIN_UTILIZATION}, 0.0101, 1, false, MOST_OF_IT},
    {{BG_F_RESERVED_DISCOUNT, BG_F_SPOT_DISCOUNT, BG_F_RESIDUAL_VALUE, BG_F_IDLE_POWER,
      BG_F_DOWN_PAYMENT, BG_F_BURST_SHARE, BG_F_CONTRACT_DISCOUNT, BG_F_PREPAY, BG_F_MARKET_LINK},
     0.0099,
     1,
     false,
     MOST_OF_IT},
    {{BG_F_DISCOUNT_RATE, BG_F_COST_OF_CAPITAL, BG_F_APR, BG_F_SALES_TAX, BG_F_TAX_RATE},
     0.003,
     0.75,
     false,
     "A rate is written 8% or 0.08"},
    {{BG_F_SUPPORT, BG_F_LATER_SUPPORT, BG_F_INFLATION},
     0,
     0.45,
     false,
     "A bare 1 is 100%: write 1% or 0.01"},
    {{BG_F_DEPRECIATION_MONTHS, BG_F_USEFUL_LIFE, BG_F_FINANCE_MONTHS},
     7.5,
     600,
     false,
     "It is in months, not years or days"},
    {{BG_F_LEAD_MONTHS}, 0, 29, false, "It is in months, not weeks or days"},
    {{BG_F_TOKENS}, 1e6, INFINITY, false, "It counts single tokens: write 2T or 2e12"},
    {{BG_F_TOKENS_PER_DAY}, 1e4, INFINITY, false, "It counts single tokens: write 3B or 3e9"},
    {{BG_F_API_PRICE}, 1e-3, 1e3, false, "It is for a million tokens"},
    {{BG_F_VALUE}, 500, INFINITY, false, PER_NODE},
    {{BG_F_PARAMS_B}, 1e-4, 2e4, false, "It counts billions: write 7 or 7B"},
    {{BG_F_HOT_TB, BG_F_OBJECT_TB, BG_F_EGRESS_TB},
     0,
     1e8,
     false,
     "It counts terabytes: write 100, not 100T"},
    {{BG_F_CASH}, 1000, INFINITY, false, "It is not in millions: write 14M"},
    {{BG_F_MIN_RATIO}, 0.5, 50, false, "It is rent over own: for a 20% margin, write 1.2"},
};

static const unit_check *unit_check_for(bg_field_id id) {
    for (const unit_check *rule = UNIT_CHECKS; rule < UNIT_CHECKS + G_N_ELEMENTS(UNIT_CHECKS);
         rule++)
        for (const bg_field_id *field = rule->fields; *field; field++)
            if (*field == id)
                return rule;
    return NULL;
}

// The bounds on money suit currencies that are worth about a dollar.
static bool near_the_dollar(const bg_scenario *scenario) {
    return bg_in_dollars(scenario) ||
           g_regex_match_simple("^ *(€|£|EUR|GBP|CHF|CAD|AUD|SGD|CA?\\$|AU?\\$) *$",
                                scenario->currency, G_REGEX_CASELESS, 0);
}

static void warn_of(bg_reader *reader, const bg_value *value, double number, const char *advice) {
    const char *unit = BG_FIELDS[value->field].unit;
    if (value->origin == BG_WRITTEN && (*unit != '$' || near_the_dollar(reader->scenario)))
        bg_warn(reader->diag, value->place, value->path, "%s looks like a slip of unit. %s.",
                bg_amount(number, unit, reader->scenario->currency).s, advice);
}

// The bounds are multiplied by `scale`.
static void check_value(bg_reader *reader, const bg_value *value, const unit_check *rule,
                        double scale) {
    double size = fabs(value->number) / scale;
    // One wrong entry in a list of values hardly moves the base value: [2,99, 3.2] has a 99.
    const bg_dist *dist =
        value->form == BG_DRAWN ? reader->scenario->space.inputs[value->input].dist : NULL;
    if (size != 0 && (size < rule->least || size > rule->most))
        warn_of(reader, value, value->number, rule->advice);
    else if (dist && dist->family == BG_DISCRETE && dist->high / scale > rule->most)
        warn_of(reader, value, dist->high, rule->advice);
}

static void check_month(bg_reader *reader, const bg_value *value) {
    const char *unit = BG_FIELDS[value->field].unit;
    if (g_strcmp0(unit, "month #") == 0 && value->number > 2000 && value->number < 2100)
        warn_of(reader, value, value->number, "It counts months from the start, and is not a year");
}

// Against its class's speed, a node's rent given for a GPU shows, and a GPU's price for a node.
static void check_against_class(bg_reader *reader, const bg_row *row, const bg_class *gpu) {
    // For one H100's worth. The dearest clouds ask $12 an hour, and one card costs $25,000.
    static const unit_check rent = {.most = 14, .advice = PER_GPU_HOUR},
                            price = {.least = 6000, .most = INFINITY, .advice = PER_NODE};
    // Slow cards rent for more than their speed is worth.
    static const double SLOWEST = 0.4;
    const bg_scenario *scenario = reader->scenario;
    double worth = bg_base(scenario, &gpu->fields, BG_F_H100_EQUIVALENT);
    if (worth == 0)
        return;
    check_value(reader, &scenario->values[row->price], &rent, fmax(worth, SLOWEST));
    check_value(reader, &scenario->values[row->reserved_price], &rent, fmax(worth, SLOWEST));
    check_value(reader, bg_value_of(scenario, &gpu->fields, BG_F_NODE_PRICE), &price,
                worth * bg_base(scenario, &gpu->fields, BG_F_GPUS_PER_NODE));
}

static void check_class(bg_reader *reader, const bg_class *gpu) {
    const bg_scenario *scenario = reader->scenario;
    for (const unit_check *rule = UNIT_CHECKS; rule < UNIT_CHECKS + G_N_ELEMENTS(UNIT_CHECKS);
         rule++)
        if (rule->per_gpu)
            check_value(reader, bg_value_of(scenario, &gpu->fields, rule->fields[0]), rule,
                        bg_base(scenario, &gpu->fields, BG_F_GPUS_PER_NODE));
}

static bool is_named_like(const bg_extra *extra, const char *words) {
    return g_regex_match_simple(words, extra->name, G_REGEX_CASELESS, 0);
}

static void check_extra(bg_reader *reader, const bg_extra *extra) {
    const bg_value *amount = bg_value_of(reader->scenario, &extra->fields, BG_F_EXTRA_AMOUNT);
    if (amount->number > 0 && (is_named_like(extra, "(\\b|_)(credit|grant|rebate)s?$") ||
                               bg_choice(reader->scenario, &extra->fields, BG_F_EXTRA_CASH)))
        bg_warn(reader->diag, amount->place, amount->path,
                "this is charged as a cost. For a credit or a grant, write a negative amount.");
    if (!bg_written(reader->scenario, &extra->fields, BG_F_EXTRA_MONTHS) &&
        is_named_like(extra, "(\\b|_)(lease|insurance|subscription|monthly)(\\b|_)"))
        bg_warn(reader->diag, amount->place, amount->path,
                "this is charged for one month only. Say for how many `months` it runs.");
}

static void check_burn(bg_reader *reader, const bg_value *burn) {
    if (burn->number < 0)
        bg_warn(reader->diag, burn->place, burn->path,
                "a negative burn means that the company gains cash each month. If it spends, leave "
                "out the minus.");
}

void bg_check_units(bg_reader *reader) {
    const bg_scenario *scenario = reader->scenario;
    for (size_t ref = 0; ref < scenario->value_count; ref++) {
        const unit_check *rule = unit_check_for(scenario->values[ref].field);
        if (rule && !rule->per_gpu)
            check_value(reader, &scenario->values[ref], rule, 1);
        check_month(reader, &scenario->values[ref]);
    }
    for (const bg_option *option = scenario->options;
         option < scenario->options + scenario->option_count; option++) {
        for (const bg_row *row = option->rows; row < option->rows + option->row_count; row++)
            check_against_class(reader, row, &option->classes[row->gpu_class]);
        for (size_t gpu = 0; gpu < option->class_count; gpu++)
            check_class(reader, &option->classes[gpu]);
        for (const bg_holding *order = option->holdings;
             order < option->holdings + option->holding_count; order++)
            check_value(
                reader, bg_value_of(scenario, &order->fields, BG_F_NODE_PRICE),
                unit_check_for(BG_F_NODE_PRICE),
                bg_base(scenario, &option->classes[order->gpu_class].fields, BG_F_GPUS_PER_NODE));
        for (size_t i = 0; i < option->extra_count; i++)
            check_extra(reader, &option->extras[i]);
        check_burn(reader, bg_value_of(scenario, &option->terms, BG_F_BURN));
    }
}
