// Warns of values that are legal but surely in the wrong unit.
#include "scenario/reader.h"

#include <math.h>

// A base value other than 0 outside [least, most] draws the advice.
typedef struct {
    bg_field_id fields[8];
    double least, most;
    bool per_gpu; // the bounds are for each GPU in the node
    const char *advice;
} slip;

static const char MOST_OF_IT[] = "A share is written 96% or 0.96, not 0.96%";
static const slip SLIPS[] = {
    {{BG_F_RENT_PRICE, BG_F_RESERVED_PRICE, BG_F_ROW_PRICE, BG_F_ROW_RESERVED_PRICE, BG_F_ON_DEMAND,
      BG_F_RESERVED},
     0,
     20,
     false,
     "It is for one GPU for one hour, not for a node or a month"},
    {{BG_F_NODE_PRICE}, 300, INFINITY, true, "It is for a whole node: write 250000 or 250k"},
    {{BG_F_NODE_KW}, 0, 10, true, "It is in kilowatts, not watts"},
    {{BG_F_PEAK_TFLOPS}, 5, 1e6, false, "It is in TFLOPS: an H100 has 989"},
    {{BG_F_MEMORY_GB}, 1, 1e4, false, "It is in gigabytes, for one GPU"},
    {{BG_F_ELECTRICITY}, 0, 2, false, "It is for one kWh, and not in cents: write 0.12"},
    {{BG_F_HOSTING}, 5, 3000, false, "It is for one kilowatt for one month"},
    {{BG_F_PUE}, 0, 5, false, "It is a ratio, such as 1.5"},
    {{BG_F_AVAILABILITY, BG_F_CONFIDENCE}, 0.1, 1, false, MOST_OF_IT},
    {{BG_F_UTILIZATION, BG_F_MFU, BG_F_MIN_UTILIZATION}, 0.0101, 1, false, MOST_OF_IT},
    {{BG_F_DISCOUNT_RATE, BG_F_COST_OF_CAPITAL, BG_F_APR, BG_F_SALES_TAX},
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
    {{BG_F_PARAMS_B}, 0, 2e4, false, "It counts billions: write 7 or 7B"},
    {{BG_F_HOT_TB, BG_F_OBJECT_TB, BG_F_EGRESS_TB},
     0,
     1e8,
     false,
     "It counts terabytes: write 100, not 100T"},
    {{BG_F_MIN_RATIO}, 0.5, 50, false, "It is rent over own: for a 20% margin, write 1.2"},
};

static const slip *slip_for(bg_field_id id) {
    for (const slip *rule = SLIPS; rule < SLIPS + G_N_ELEMENTS(SLIPS); rule++)
        for (const bg_field_id *field = rule->fields; *field; field++)
            if (*field == id)
                return rule;
    return NULL;
}

static void check_value(bg_reader *reader, const bg_value *value, const slip *rule, double gpus) {
    const char *unit = BG_FIELDS[value->field].unit;
    // Prices in another currency can be of any size.
    if (value->origin != BG_WRITTEN || (*unit == '$' && !bg_in_dollars(reader->scenario)))
        return;
    double size = fabs(value->number) / gpus;
    if (size != 0 && (size < rule->least || size > rule->most))
        bg_warn(reader->diag, value->place, value->path, "%s looks like a slip of unit. %s.",
                bg_amount(value->number, unit, reader->scenario->currency).s, rule->advice);
}

static void check_class(bg_reader *reader, const bg_class *gpu) {
    const bg_scenario *scenario = reader->scenario;
    for (const slip *rule = SLIPS; rule < SLIPS + G_N_ELEMENTS(SLIPS); rule++)
        if (rule->per_gpu)
            check_value(reader, bg_value_of(scenario, &gpu->fields, rule->fields[0]), rule,
                        bg_base(scenario, &gpu->fields, BG_F_GPUS_PER_NODE));
}

void bg_warn_of_slips(bg_reader *reader) {
    const bg_scenario *scenario = reader->scenario;
    for (size_t ref = 0; ref < scenario->value_count; ref++) {
        const slip *rule = slip_for(scenario->values[ref].field);
        if (rule && !rule->per_gpu)
            check_value(reader, &scenario->values[ref], rule, 1);
    }
    for (size_t i = 0; i < scenario->option_count; i++)
        for (size_t gpu = 0; gpu < scenario->options[i].class_count; gpu++)
            check_class(reader, &scenario->options[i].classes[gpu]);
}
