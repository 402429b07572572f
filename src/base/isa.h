// A kernel is one source file compiled once per instruction set. All that fuse multiply-adds give
// the same bits, and one that does not agrees with them to rounding.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum { BG_ISA_PORTABLE, BG_ISA_AVX2, BG_ISA_AVX512, BG_ISA_COUNT } bg_isa;

// Kernels work on whole vectors, so their arrays are padded to a multiple of this many doubles.
enum { BG_WIDEST_LANES = 8 };

bool bg_isa_supported(bg_isa isa);
bool bg_isa_fuses(bg_isa isa);
const char *bg_isa_name(bg_isa isa);

// The widest one supported, but no wider than the one that BUYGATE_ISA names.
bg_isa bg_isa_best(void);

// Zeroed, and aligned for any kernel. NULL when memory runs out. Release it with free().
void *bg_aligned_alloc(size_t count, size_t size);

// A kernel file defines BG_KERNEL(name). Its callers declare and pick among the copies.
#define BG_JOIN_(name, isa) name##_##isa
#define BG_JOIN(name, isa) BG_JOIN_(name, isa)
#define BG_KERNEL(name) BG_JOIN(name, BG_KERNEL_ISA)

#ifdef __x86_64__
#define BG_DECLARE_KERNEL(type, name) extern const type name##_portable, name##_avx2, name##_avx512
#define BG_PICK_KERNEL(name, isa)                                                                  \
    ((isa) == BG_ISA_AVX512 ? &name##_avx512                                                       \
     : (isa) == BG_ISA_AVX2 ? &name##_avx2                                                         \
                            : &name##_portable)
#else
#define BG_DECLARE_KERNEL(type, name) extern const type name##_portable
#define BG_PICK_KERNEL(name, isa) ((void)(isa), &name##_portable)
#endif
