// Drivers gathered into groups that are independent of each other.
#pragma once

#include "analysis/subject.h"
#include "base/pool.h"

// Drivers that are joined by correlations, or one that stands alone.
typedef struct {
    const char *name;  // "a + b"
    const char *label; // "A and B"
    size_t driver_count, input_count;
    size_t *drivers, *inputs;
} bg_group;

// In the order of their first drivers. The pool owns them.
bg_group *bg_groups_of(const bg_space *space, size_t *count, bg_pool *pool);
