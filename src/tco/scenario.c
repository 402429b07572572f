#include "tco/scenario.h"

#include "base/calendar.h"
#include "base/text.h"

#include <string.h>

const char *const BG_HOLDING_KIND_NAMES[BG_HOLDING_KINDS] = {"existing", "order", "contract"};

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

const bg_option *bg_option_named(const bg_scenario *scenario, const char *name) {
    for (size_t i = 0; i < scenario->option_count; i++)
        if (bg_same_word(scenario->options[i].name, name))
            return &scenario->options[i];
    return NULL;
}

const char *bg_unused_option_name(const bg_scenario *scenario, const char *stem, bg_pool *pool) {
    const char *name = stem;
    for (int number = 2; bg_option_named(scenario, name); number++)
        name = bg_pool_printf(pool, "%s-%d", stem, number);
    return name;
}

// With room for one more, so that it is never NULL.
static void *copy_of(const void *items, size_t count, size_t size, bg_pool *pool) {
    void *copy = bg_pool_adopt(pool, g_malloc0_n(count + 1, size));
    return count > 0 ? memcpy(copy, items, count * size) : copy;
}

bg_option bg_option_copy(const bg_option *option, bg_pool *pool) {
    bg_option copy = *option;
    copy.rows = copy_of(option->rows, option->row_count, sizeof(bg_row), pool);
    copy.holdings = copy_of(option->holdings, option->holding_count, sizeof(bg_holding), pool);
    copy.extras = copy_of(option->extras, option->extra_count, sizeof(bg_extra), pool);
    return copy;
}

const char *bg_source_text(const bg_source *sources, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(sources[i].name, name) == 0)
            return sources[i].text;
    return NULL;
}

char *bg_size_path(const bg_option *option, const bg_holding *holding) {
    const char *key = BG_FIELDS[holding->by_cover ? BG_F_COVER : BG_F_SIZE].key;
    return holding->implied
               ? g_strdup_printf("own.%s.%s", key, option->classes[holding->serves].name)
               : g_strdup_printf("%s.%s", holding->path, key);
}

const bg_row *bg_main_row(const bg_option *option, size_t gpu_class,
                          bool (*counts)(const bg_row *)) {
    const bg_row *found = NULL;
    for (const bg_row *row = option->rows; row < option->rows + option->row_count; row++)
        if (row->gpu_class == gpu_class && (!counts || counts(row)) &&
            row->gpu_hours > (found ? found->gpu_hours : 0))
            found = row;
    return found;
}

bool bg_leaves_out(const bg_option *option, bg_holding_kind kind) {
    for (size_t i = 0; i < option->holding_count; i++)
        if (option->holdings[i].kind == kind && bg_is_left_out(&option->holdings[i]))
            return true;
    return false;
}

bool bg_is_first_order(const bg_option *option, const bg_holding *order) {
    return order->kind == BG_ORDER && order->month == option->order_month &&
           (order->month < BG_MONTHS_PER_SHOCK || (!order->by_cover && order->if_rent_above == 0));
}

int bg_next_signing(const bg_scenario *scenario, const bg_holding *holding, int month) {
    if (month < 0)
        return holding->month;
    month += bg_choice(scenario, &holding->fields, BG_F_CONTRACT_MONTHS);
    return bg_choice(scenario, &holding->fields, BG_F_RENEW) && month < scenario->months ? month
                                                                                         : -1;
}

bg_ref bg_quote_for_term(const bg_quote *quote, int months) {
    return !quote         ? BG_ABSENT
           : months == 12 ? quote->reserved
           : months == 36 ? quote->three_years
                          : BG_ABSENT;
}

bool bg_extra_applies(const bg_extra *extra, const bg_option *option) {
    return extra->payer == BG_FOR_THIS_OPTION || extra->payer == BG_FOR_ALL ||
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
