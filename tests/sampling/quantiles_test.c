// The fast path against SciPy's quantiles, which tests/data/quantiles.py wrote down.
#include "sampling/fixtures.h"
#include "support/kernels.h"
#include "support/scenarios.h"

static size_t read_numbers(json_t *spec, const char *key, double *into) {
    json_t *list = json_object_get(spec, key);
    for (size_t i = 0; i < json_array_size(list); i++)
        into[i] = json_number_value(json_array_get(list, i));
    return json_array_size(list);
}

static bg_dist *metalog_from(json_t *spec) {
    double levels[BG_METALOG_TERMS], values[BG_METALOG_TERMS] = {0};
    bg_point points[BG_METALOG_TERMS];
    size_t count = read_numbers(spec, "levels", levels);
    read_numbers(spec, "values", values);
    for (size_t i = 0; i < count; i++)
        points[i] = (bg_point){levels[i], values[i]};
    return bg_dist_metalog(points, count,
                           json_object_get(spec, "min") ? number_at(spec, "min") : -INFINITY,
                           json_object_get(spec, "max") ? number_at(spec, "max") : INFINITY);
}

static bg_dist *dist_from(json_t *spec) {
    static const char *const families[] = {"uniform",   "loguniform", "triangular", "normal",
                                           "lognormal", "gamma",      "weibull",    "beta"};
    double given[BG_MOST_PARAMETERS] = {0};
    if (json_object_get(spec, "levels"))
        return metalog_from(spec);
    if (read_numbers(spec, "weights", given) == 2)
        return bg_dist_mixture(
            (bg_dist *[]){dist_from(json_at(spec, "parts/0")), dist_from(json_at(spec, "parts/1"))},
            given, 2);
    bg_family family = 0;
    while (family < BG_BETA && strcmp(families[family], string_at(spec, "family")) != 0)
        family++;
    bg_dist *dist = bg_dist_create(family, given, read_numbers(spec, "parameters", given));
    if (read_numbers(spec, "cut", given) == 2)
        CHECK(bg_dist_truncate(dist, given[0], given[1]));
    return dist;
}

static bool within_two_ulps_of(double x, double low, double high) {
    return x >= nextafter(nextafter(low, -INFINITY), -INFINITY) &&
           x <= nextafter(nextafter(high, INFINITY), INFINITY);
}

TEST(every_family_matches_scipy_on_every_instruction_set) {
    char **lines = until_test_ends(g_strsplit(read_text(TEST_DATA "quantiles.jsonl"), "\n", -1),
                                   (GDestroyNotify)g_strfreev);
    size_t count = 0;
    for (; lines[count] && *lines[count]; count++) {
        json_t *known = json_of(lines[count]), *row = NULL;
        const bg_dist *dist = owned(dist_from(json_at(known, "dist")));
        const bg_table *table = table_of(dist);
        size_t index = 0;
        json_array_foreach(json_at(known, "rows"), index, row) {
            double u = number_at(row, "0"), low = number_at(row, "1"), high = number_at(row, "2");
            const double exact = bg_dist_quantile(dist, u);
            FOR_EACH_ISA(isa) {
                const double drawn = drawn_at(table, u, isa);
                CHECK_THAT(within_two_ulps_of(exact, low, high) &&
                               within_two_ulps_of(drawn, low, high),
                           "%.70s at %.17g: %.17g and %.17g are not both in [%.17g, %.17g]",
                           lines[count], u, exact, drawn, low, high);
                CHECK_EQUAL(drawn_at(table, u, narrowest_like(isa)), drawn);
            }
        }
    }
    CHECK_EQUAL(count, 38);
}

TEST(a_normal_cut_far_out_mirrors_its_opposite) {
    bg_dist *right = owned(DIST(BG_NORMAL, 0, 1)), *left = owned(DIST(BG_NORMAL, 0, 1));
    REQUIRE(bg_dist_truncate(right, 10, 11) && bg_dist_truncate(left, -11, -10));
    const bg_table *right_table = table_of(right), *left_table = table_of(left);
    for (int i = 1; i < 64; i++) {
        double u = i / 64.0, x = drawn_at(right_table, u, bg_isa_best());
        CHECK(x > 10 && x < 11);
        CHECK_NEAR(drawn_at(left_table, 1 - u, bg_isa_best()), -x, 1e-11);
    }
}

TEST(a_cut_that_keeps_nothing_is_refused_and_changes_nothing) {
    bg_dist *uniform = owned(DIST(BG_UNIFORM, 2, 6));
    CHECK(!bg_dist_truncate(uniform, 7, 9));
    CHECK(!bg_dist_truncate(uniform, 3, 3));
    CHECK(!bg_dist_truncate(owned(DIST(BG_NORMAL, 0, 1)), 50, 51));
    CHECK_EQUAL(bg_dist_quantile(uniform, 0.25), 3);
    CHECK_NEAR(bg_dist_outside(uniform, 2.5, 5), 0.375, 1e-15);
}

TEST(normal_scores_turn_into_ranks_as_erfc_says) {
    static bg_normal_table table;
    bg_normal_table_fill(&table);
    double scores[BG_BLOCK], ranks[BG_BLOCK];
    for (size_t i = 0; i < BG_BLOCK; i++)
        scores[i] = ((double)i - 128) * 0.0771;
    FOR_EACH_ISA(isa) {
        BG_PICK_KERNEL(bg_draw, isa)->normal_rank(&table, scores, ranks);
        for (size_t i = 0; i < BG_BLOCK; i++) {
            CHECK_NEAR(ranks[i], erfc(-scores[i] / G_SQRT2) / 2, 1e-13);
            CHECK(ranks[i] > 0 && ranks[i] < 1);
        }
    }
}

TEST(what_cannot_be_drawn_accurately_is_refused_by_name) {
    bg_dist *sliver = DIST(BG_NORMAL, 5, 1);
    CHECK(bg_dist_truncate(sliver, 0, 1e-9));
    bg_space *space = space_of((bg_dist *[]){DIST(BG_LOGNORMAL, 0, 100), sliver}, 2);
    for (size_t part = 0; part < bg_space_table_count(space); part++)
        bg_space_tabulate(space, part);
    g_autoptr(bg_diag) diag = bg_diag_create();
    CHECK(bg_space_check_tables(space, diag) == BG_BAD_INPUT);
    REQUIRE(bg_diag_count(diag) == 2);
    CHECK_TEXT(bg_diag_message(diag, 1)->field, "x1");
}
