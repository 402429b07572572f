// Small allocations that live and die together.
#pragma once

#include <glib.h>

typedef GPtrArray bg_pool;

static inline bg_pool *bg_pool_create(void) {
    return g_ptr_array_new_with_free_func(g_free);
}

static inline void bg_pool_free(bg_pool *pool) {
    if (pool)
        g_ptr_array_unref(pool);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bg_pool, bg_pool_free)

// Takes over memory from GLib's allocator, and returns it.
static inline void *bg_pool_adopt(bg_pool *pool, void *memory) {
    g_ptr_array_add(pool, memory);
    return memory;
}

#define bg_pool_new(pool, type, count) ((type *)bg_pool_adopt(pool, g_new0(type, count)))
#define bg_pool_printf(pool, ...) ((char *)bg_pool_adopt(pool, g_strdup_printf(__VA_ARGS__)))
