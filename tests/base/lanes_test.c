// This file sees the portable lanes. The engine's tests compare the wider ones with them.
#include "base/isa.h"
#include "base/lanes_math.h"
#include "support/suite.h"

#include <float.h>
#include <stdlib.h>

static double ulps_between(double actual, double expected) {
    return fabs(actual - expected) / (nextafter(fabs(expected), INFINITY) - fabs(expected));
}

TEST(exp_and_log_are_within_three_ulps_of_libm) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    double worst_exp = 0, worst_log = 0;
    for (int i = 0; i < 300000; i++) {
        double x = ldexp(g_rand_double_range(random, -708, 708), -(i % 40));
        worst_exp = MAX(ulps_between(exponential(all(x))[0], exp(x)), worst_exp);
        worst_log = MAX(ulps_between(logarithm(all(exp(x)))[LANES - 1], log(exp(x))), worst_log);
    }
    CHECK_NEAR(worst_exp, 0, 3);
    CHECK_NEAR(worst_log, 0, 3);
}

TEST(exp_and_log_are_exact_at_one_and_finite_at_the_ends) {
    CHECK_EQUAL(exponential(all(0))[0], 1);
    CHECK_EQUAL(logarithm(all(1))[0], 0);
    CHECK_RELATIVE(exponential(all(INFINITY))[0], exp(708), 1e-15);
    CHECK_RELATIVE(exponential(all(-1e9))[0], exp(-708), 1e-15);
    CHECK_NEAR(logarithm(all(0))[0], -709, 0.1);
    CHECK_RELATIVE(logarithm(all(DBL_MAX))[0], log(DBL_MAX), 1e-15);
}

TEST(no_test_holds_for_a_nan) {
    lanes nan = all(NAN), two = all(2);
    CHECK(!any(below(nan, two) | at_most(two, nan) | equal(nan, nan)));
    CHECK_EQUAL(least(nan, two)[0], 2);
    CHECK_EQUAL(most(nan, two)[0], 2);
    CHECK_EQUAL(when(below(nan, two), nan)[0], 0);
}

TEST(the_portable_kernels_round_as_they_say_they_do) {
    CHECK_EQUAL(fused(all(1 + 0x1p-30), all(1 - 0x1p-30), all(-1))[0],
                bg_isa_fuses(BG_ISA_PORTABLE) ? -0x1p-60 : 0);
#ifdef __aarch64__
    CHECK(bg_isa_fuses(BG_ISA_PORTABLE));
#endif
}

static double multiply_add(double a, double b, double c) {
    return a * b + c;
}

#ifdef __x86_64__
__attribute__((target("fma"))) static double fusable_multiply_add(double a, double b, double c) {
    return a * b + c;
}
#endif

TEST(the_compiler_fuses_nothing_by_itself) {
    double (*evaluate)(double, double, double) = multiply_add;
#ifdef __x86_64__
    evaluate = __builtin_cpu_supports("fma") ? fusable_multiply_add : evaluate;
#endif
    volatile double a = 1 + 0x1p-30, b = 1 - 0x1p-30;
    CHECK_EQUAL(evaluate(a, b, -1), 0); // fused, it is -2^-60
}

TEST(the_environment_can_narrow_the_instruction_set) {
    const char *before = until_test_ends(g_strdup(g_getenv("BUYGATE_ISA")), g_free);
    for (bg_isa isa = 0; isa < BG_ISA_COUNT && bg_isa_supported(isa); isa++) {
        g_setenv("BUYGATE_ISA", bg_isa_name(isa), TRUE);
        CHECK_EQUAL(bg_isa_best(), isa);
    }
    g_setenv("BUYGATE_ISA", before ? before : "", TRUE);
}

TEST(aligned_memory_is_zeroed_and_its_size_cannot_overflow) {
    const double *memory = until_test_ends(bg_aligned_alloc(9, sizeof(double)), free);
    REQUIRE(memory);
    CHECK((uintptr_t)memory % 64 == 0 && memory[8] == 0);
    CHECK(!bg_aligned_alloc(SIZE_MAX / 4, sizeof(double)));
}
