#include "base/isa.h"

#include "base/lanes_fused.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = BG_WIDEST_LANES * sizeof(double) };

bool bg_isa_supported(bg_isa isa) {
#ifdef __x86_64__
    if (isa == BG_ISA_AVX512)
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512vl");
    if (isa == BG_ISA_AVX2)
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#endif
    return isa == BG_ISA_PORTABLE;
}

// This file is compiled as the portable kernels are.
bool bg_isa_fuses(bg_isa isa) {
    return isa != BG_ISA_PORTABLE || LANES_FUSE;
}

const char *bg_isa_name(bg_isa isa) {
    static const char *const names[BG_ISA_COUNT] = {"portable", "avx2", "avx512"};
    return names[isa];
}

bg_isa bg_isa_best(void) {
    const char *widest = getenv("BUYGATE_ISA");
    bg_isa best = BG_ISA_PORTABLE;
    for (bg_isa isa = 0; isa < BG_ISA_COUNT; isa++) {
        if (bg_isa_supported(isa))
            best = isa;
        if (widest && strcmp(widest, bg_isa_name(isa)) == 0)
            break;
    }
    return best;
}

void *bg_aligned_alloc(size_t count, size_t size) {
    if (size > 0 && count > (SIZE_MAX - ALIGNMENT) / size)
        return NULL;
    size_t bytes = (count * size / ALIGNMENT + 1) * ALIGNMENT;
    void *memory = aligned_alloc(ALIGNMENT, bytes);
    return memory ? memset(memory, 0, bytes) : NULL;
}
