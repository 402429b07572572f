#include "base/digits.h"
#include "base/format.h"
#include "support/suite.h"

// The C library prints and reads back the expected text.
static bool agrees(double value) {
    char text[BG_DIGITS_ROOM + 1];
    *bg_put_exact(text, value) = '\0';
    return (g_str_equal(text, bg_exact(value).s) && g_ascii_strtod(text, NULL) == value) ||
           CHECK_THAT(false, "%a became %s", value, text);
}

static bool agrees_around(double value) {
    return agrees(value) && agrees(-value) && agrees(nextafter(value, 0)) &&
           agrees(nextafter(value, INFINITY));
}

TEST(quick_digits_are_exact_at_every_edge) {
    for (int power = -30; power <= 70; power++)
        CHECK(agrees_around(ldexp(1, power)));
    for (int power = -8; power <= 20; power++)
        CHECK(agrees_around(g_ascii_strtod(text_of("1e%d", power), NULL)));
    const double others[] = {0,       0.3,    2.99, 123456789012345.25, 123456789012345.75,
                             DBL_MIN, DBL_MAX};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        CHECK(agrees_around(others[i]));
}

TEST(quick_digits_are_exact_for_random_numbers_long_and_short) {
    GRand *random = until_test_ends(g_rand_new_with_seed(7), (GDestroyNotify)g_rand_free);
    bool all = true;
    for (int i = 0; all && i < 10000; i++)
        all = agrees_around(ldexp(g_rand_double(random), g_rand_int_range(random, -16, 54))) &&
              agrees(g_rand_int(random) / pow(10, g_rand_int_range(random, 0, 14)));
    CHECK(all);
}
