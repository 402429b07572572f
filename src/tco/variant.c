#include "tco/variant.h"

#include <string.h>

static bg_option *add_option(bg_scenario *variant, const bg_option *option) {
    bg_option *copy = &variant->options[variant->option_count++];
    *copy = bg_option_copy(option, variant->pool);
    return copy;
}

bg_scenario *bg_variant_of(const bg_scenario *original, const bg_option *candidate,
                           size_t most_rivals, bg_pool *pool) {
    bg_scenario *variant = bg_pool_adopt(pool, g_memdup2(original, sizeof *original));
    variant->pool = pool;
    variant->value_room = 0;
    variant->options = bg_pool_new(pool, bg_option, 1 + most_rivals);
    variant->option_count = variant->gate.candidate = variant->gate.alternatives =
        variant->gate.rival_count = 0;
    add_option(variant, candidate);
    return variant;
}

bg_option *bg_variant_add_alternative(bg_scenario *variant, const bg_option *option) {
    variant->gate.alternatives++;
    return add_option(variant, option);
}

bg_option *bg_variant_add_rival(bg_scenario *variant, const bg_option *option) {
    variant->gate.rivals[variant->gate.rival_count++] = variant->option_count;
    return add_option(variant, option);
}

bg_scenario *bg_variant_with_baseline(const bg_scenario *original, bg_pool *pool) {
    bg_scenario *variant = bg_variant_create(original, 1, pool);
    bg_variant_add_rival(variant, bg_baseline(original));
    return variant;
}

bg_scenario *bg_variant_with_rivals(const bg_scenario *original, size_t more, bg_pool *pool) {
    bg_scenario *variant = bg_variant_create(original, original->gate.rival_count + more, pool);
    for (size_t rival = 0; rival < original->gate.rival_count; rival++)
        bg_variant_add_rival(variant, &original->options[original->gate.rivals[rival]]);
    return variant;
}

static bg_ref add_value(bg_scenario *variant, bg_value value) {
    if (variant->value_count >= variant->value_room) {
        variant->value_room = variant->value_count + variant->value_count / 8 + 1;
        bg_value *values = bg_pool_new(variant->pool, bg_value, variant->value_room);
        memcpy(values, variant->values, variant->value_count * sizeof *values);
        variant->values = values;
    }
    variant->values[variant->value_count] = value;
    return (bg_ref)variant->value_count++;
}

bg_ref bg_variant_constant(bg_scenario *variant, double number) {
    return add_value(variant, (bg_value){.number = number});
}

bg_ref bg_variant_derived(bg_scenario *variant, bg_ref source, bg_ref times, bg_ref plus) {
    bg_value value = {.form = BG_DERIVED, .source = source, .times = times, .plus = plus};
    value.number = bg_derived_number(variant, &value);
    return add_value(variant, value);
}
