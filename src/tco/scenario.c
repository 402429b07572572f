#include "tco/scenario.h"

#include "base/calendar.h"
#include "base/text.h"

void bg_scenario_free(bg_scenario *scenario) {
    if (!scenario)
        return;
    bg_space_clear(&scenario->space);
    g_free(scenario->values);
    g_free(scenario->provenance);
    g_free(scenario->sources);
    bg_pool_free(scenario->pool);
    g_free(scenario);
}

bool bg_is_uncertain(const bg_scenario *scenario, bg_ref ref) {
    const bg_value *value = &scenario->values[ref];
    if (value->form != BG_DERIVED)
        return value->form == BG_DRAWN;
    return bg_is_uncertain(scenario, value->source) || bg_is_uncertain(scenario, value->times) ||
           bg_is_uncertain(scenario, value->plus);
}

bool bg_matters(const bg_scenario *scenario, const bg_record *record, bg_field_id field) {
    return bg_base(scenario, record, field) != 0 || bg_is_uncertain(scenario, record->at[field]);
}

bool bg_extra_applies(const bg_extra *extra, const bg_option *option) {
    return extra->payer == BG_FOR_THIS_OPTION ||
           extra->payer == (option->has_fleet ? BG_FOR_OWNERS : BG_FOR_RENTERS);
}

bool bg_pays_for_power(const bg_scenario *scenario, const bg_option *option) {
    return bg_matters(scenario, &option->terms, BG_F_HOSTING) ||
           bg_matters(scenario, &option->terms, BG_F_ELECTRICITY);
}

bool bg_in_dollars(const bg_scenario *scenario) {
    g_autofree char *sign = g_strstrip(g_strdup(scenario->currency));
    return bg_same_word(sign, "$") || bg_same_word(sign, "US$") || bg_same_word(sign, "USD");
}

const bg_vendor *bg_option_vendor(const bg_option *option, const char *name) {
    for (size_t i = 0; name && i < option->vendor_count; i++)
        if (bg_same_word(option->vendors[i].name, name))
            return &option->vendors[i];
    return NULL;
}

const bg_quote *bg_vendor_quote(const bg_vendor *vendor, const char *gpu) {
    for (size_t i = 0; i < vendor->quote_count; i++)
        if (bg_same_word(vendor->quotes[i].gpu, gpu))
            return &vendor->quotes[i];
    return NULL;
}

bg_word bg_scenario_month(const bg_scenario *scenario, int month) {
    return scenario->start ? bg_month_name(scenario->start + month)
                           : bg_fixed(month, 0, "month #", "");
}
