#include "analysis/group.h"

#include "base/text.h"

// For each input, the first input of its cluster, or itself.
static size_t *leaders_of(const bg_space *space) {
    size_t *leaders = g_new(size_t, space->count);
    for (size_t i = 0; i < space->count; i++)
        leaders[i] = i;
    for (size_t c = 0; c < space->cluster_count; c++) {
        const bg_cluster *cluster = &space->clusters[c];
        size_t first = SIZE_MAX;
        for (size_t i = 0; i < cluster->size; i++)
            first = MIN(first, cluster->members[i]);
        for (size_t i = 0; i < cluster->size; i++)
            leaders[cluster->members[i]] = first;
    }
    return leaders;
}

static bg_group group_led_by(const bg_space *space, const size_t *leaders, size_t leader,
                             bg_pool *pool) {
    bg_group group = {0};
    g_autoptr(GString) name = g_string_new(NULL);
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    for (size_t i = 0; i < bg_driver_count(space); i++) {
        bg_driver driver = bg_driver_at(space, i);
        if (leaders[driver.first] != leader)
            continue;
        g_string_append_printf(name, "%s%s", group.driver_count > 0 ? " + " : "", driver.name);
        g_ptr_array_add(labels, (void *)(driver.label ? driver.label : driver.name));
        group.drivers = g_renew(size_t, group.drivers, group.driver_count + 1);
        group.drivers[group.driver_count++] = i;
        group.inputs = g_renew(size_t, group.inputs, group.input_count + driver.count);
        for (size_t k = 0; k < driver.count; k++)
            group.inputs[group.input_count++] = driver.first + k;
    }
    bg_pool_adopt(pool, group.drivers);
    bg_pool_adopt(pool, group.inputs);
    group.name = bg_pool_adopt(pool, g_strdup(name->str));
    group.label = bg_pool_adopt(pool, bg_join_words(labels, "and"));
    return group;
}

bg_group *bg_groups_of(const bg_space *space, size_t *count, bg_pool *pool) {
    g_autofree size_t *leaders = leaders_of(space);
    bg_group *groups = bg_pool_new(pool, bg_group, bg_driver_count(space));
    *count = 0;
    for (size_t i = 0; i < bg_driver_count(space); i++) {
        size_t input = bg_driver_at(space, i).first;
        if (leaders[input] == input)
            groups[(*count)++] = group_led_by(space, leaders, input, pool);
    }
    return groups;
}
