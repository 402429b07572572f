#include "tco/meaning.h"

bool bg_follows(const bg_scenario *scenario, const bg_value *value, const bg_value *source) {
    const bg_value *values = scenario->values;
    return value == source ||
           (value->form == BG_DERIVED && (bg_follows(scenario, &values[value->source], source) ||
                                          bg_follows(scenario, &values[value->times], source) ||
                                          bg_follows(scenario, &values[value->plus], source)));
}

// Options share an amount but may differ on its length. Those that pay it have the last word.
bool bg_is_one_off(const bg_scenario *scenario, const bg_value *value) {
    if (value->field != BG_F_EXTRA_AMOUNT)
        return false;
    bool is_paid = false, recurs = false;
    for (const bg_option *option = scenario->options;
         option < scenario->options + scenario->option_count; option++) {
        for (size_t i = 0; i < option->extra_count; i++) {
            const bg_extra *extra = &option->extras[i];
            if (bg_value_of(scenario, &extra->fields, BG_F_EXTRA_AMOUNT) != value)
                continue;
            const bg_ref months = extra->fields.at[BG_F_EXTRA_MONTHS];
            const bool once =
                scenario->values[months].number == 1 && !bg_is_uncertain(scenario, months);
            if (extra->payer != BG_FOR_ANOTHER && !once)
                return false;
            is_paid |= extra->payer != BG_FOR_ANOTHER;
            recurs |= !once;
        }
    }
    return is_paid || !recurs;
}

const char *bg_unit_of(const bg_scenario *scenario, const bg_value *value) {
    return bg_is_one_off(scenario, value) ? BG_MONEY : BG_FIELDS[value->field].unit;
}

bool bg_is_knowable(const bg_scenario *scenario, size_t input) {
    const bg_value *end = scenario->values + scenario->value_count;
    for (const bg_value *drawn = scenario->values; drawn < end; drawn++) {
        if (drawn->form != BG_DRAWN || drawn->input != input)
            continue;
        for (const bg_value *user = drawn; user < end; user++)
            if (user->field && !BG_FIELDS[user->field].of_future &&
                bg_follows(scenario, user, drawn))
                return true;
    }
    return false;
}
