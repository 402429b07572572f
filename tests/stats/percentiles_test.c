// Percentiles and tail means against sorting.
#include "stats/column.h"

#include <gsl/gsl_sort_double.h>

static double sorted_percentile(const double *sorted, size_t count, double level) {
    double rank = level * (double)(count - 1), share = rank - floor(rank);
    double lower = sorted[(size_t)floor(rank)], upper = sorted[(size_t)ceil(rank)];
    return lower == upper || isinf(lower) ? lower : lower + share * (upper - lower);
}

static double sorted_tail_mean(const double *sorted, size_t count, double level) {
    double size = level * (double)count, sum = 0;
    for (size_t i = 0; (double)i < size; i++)
        sum += sorted[i] * fmin(1, size - (double)i);
    return sum / size;
}

static void check_against_sorting(const double *values, size_t count) {
    bg_summary summary = summary_of(values, count, BG_TALLY_DOWNSIDE, NULL);
    g_autofree double *sorted = g_new(double, count);
    size_t defined = 0;
    for (size_t i = 0; i < count; i++)
        if (!isnan(values[i]))
            sorted[defined++] = values[i];
    gsl_sort(sorted, 1, defined);
    for (size_t i = 0; i < BG_PERCENTILE_COUNT; i++) {
        bg_estimate found = summary.percentiles[i];
        if (defined == 0) {
            CHECK(isnan(found.value));
            continue;
        }
        CHECK_EQUAL(found.value, sorted_percentile(sorted, defined, BG_PERCENTILE_LEVELS[i]));
        CHECK(defined < 2 || (found.low <= found.value && found.value <= found.high));
        if (i < BG_TAIL_COUNT) {
            double expected = sorted_tail_mean(sorted, defined, BG_PERCENTILE_LEVELS[i]);
            CHECK_NEAR(summary.tail_means[i].value, expected, 1e-8 + 1e-13 * fabs(expected));
        }
    }
}

static void check_at_every_size(double (*from_uniform)(double)) {
    const size_t counts[] = {1, 2, 3, 20, 31, 33, 257, 1000, 40001};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        check_against_sorting(column_of(counts[i], from_uniform), counts[i]);
}

static double saving(double u) {
    return 8e5 + 9e5 * log(u / (1 - u));
}

static double whole_months(double u) {
    return ceil(20 * u);
}

static double with_atoms(double u) {
    return u < 0.07 ? -3 : (u > 0.3 && u < 0.8 ? 0.5 : u);
}

static double often_infinite(double u) {
    return u < 0.5 ? ceil(72 * u) : INFINITY;
}

static double infinite_either_way(double u) {
    return u < 0.02 ? -INFINITY : (u > 0.9 ? INFINITY : u);
}

static double mostly_undefined(double u) {
    return u < 0.8 ? NAN : u;
}

TEST(continuous_values_match_sorting) {
    check_at_every_size(saving);
}

TEST(ties_and_atoms_match_sorting) {
    check_at_every_size(whole_months);
    check_at_every_size(with_atoms);
}

TEST(infinite_values_are_ranked) {
    check_at_every_size(often_infinite);
    check_at_every_size(infinite_either_way);
}

TEST(undefined_values_are_left_out) {
    check_at_every_size(mostly_undefined);
}

// Sobol points can do this: where two inputs pair up badly, a replicate's first points all lean
// one way, and a percentile starts further from its goal than independent plans would put it.
TEST(replicates_that_start_lopsided_do_not_lose_the_percentile) {
    enum { COUNT = 40000, LOPSIDED = 4096 };
    double *values = column_of(COUNT, fabs);
    for (size_t i = 0; i < LOPSIDED; i++)
        values[i] = (values[i] + (i % BG_REPLICATES < 11)) / 2;
    check_against_sorting(values, COUNT);
}

TEST(a_window_keeps_only_a_few_times_the_root_of_the_count) {
    enum { COUNT = 1000000 };
    size_t most_kept = 0;
    summary_of(column_of(COUNT, saving), COUNT, BG_TALLY_PERCENTILES, &most_kept);
    CHECK(most_kept > 1000 && most_kept < 12000);
}

TEST(values_in_order_lose_the_percentile_and_say_so) {
    bg_tally tally;
    bg_tally_init(&tally, BG_TALLY_PERCENTILES);
    for (uint64_t chunk = 0; chunk < 8; chunk++) {
        double values[1024];
        bg_moments moments = {0};
        for (size_t i = 0; i < 1024; i++)
            values[i] = (double)(1024 * chunk + i);
        bg_tally_scan(&tally, &bg_scan_portable, values, 1024, &moments);
        bg_moment_tree_add(&tally.tree, chunk, &moments);
        for (size_t i = 0; i < tally.window_count; i++)
            bg_window_narrow(&tally.windows[i], tally.defined);
    }
    CHECK(!bg_tally_summarise(&tally, false, &(bg_summary){0}));
    bg_tally_clear(&tally);
}
