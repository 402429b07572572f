// All parallel work passes through here. It is a file of its own so that bench/span.c can replace
// it.
#include "engine/engine.h"

void bg_engine_each(size_t count, int threads, void (*task)(void *context, size_t index),
                    void *context) {
#pragma omp parallel for schedule(dynamic) num_threads(bg_engine_threads(threads)) if (count > 1)
    for (size_t index = 0; index < count; index++)
        task(context, index);
}
