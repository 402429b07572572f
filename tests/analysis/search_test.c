// The search, on functions whose least values are known.
#include "analysis/formula.h"
#include "analysis/search.h"

typedef struct {
    formula *cost;
    double noise; // a slope that only the screening sees
} landscape;

static bool score(void *context, bg_point *const *points, size_t count, bool in_full) {
    const landscape *self = context;
    for (size_t i = 0; i < count; i++)
        points[i]->score.cost =
            self->cost(points[i]->values) + (in_full ? 0 : self->noise * points[i]->values[0]);
    return true;
}

static bg_search_result search_of(landscape land, const bg_variable *variables, size_t count,
                                  const double *start, int threads) {
    const bg_search_problem problem = {count,          variables,         1, start, &land,
                                       .score = score, .threads = threads};
    bg_search_result found;
    REQUIRE(bg_search(&problem, &found, test_pool()));
    return found;
}

static const bg_variable WHOLE = {0, 100, 100, 1, true}, REAL = {0, 1.5, 10, 0.01, false};

// A steep valley along x + 2y = 100: every single move climbs its side.
static double valley(const double *x) {
    return 1000 * fabs(x[0] + 2 * x[1] - 100) + fabs(x[0] - 38);
}

TEST(a_search_follows_a_valley_where_single_moves_are_stuck) {
    const double start[] = {100, 0};
    for (size_t i = 0; i < 2; i++) {
        for (int value = 0; value <= 100; value++) {
            double moved[] = {start[0], start[1]};
            moved[i] = value;
            REQUIRE(valley(moved) >= valley(start));
        }
    }
    const bg_search_result found =
        search_of((landscape){valley, 0}, (bg_variable[]){WHOLE, WHOLE}, 2, start, 0);
    CHECK_EQUAL(found.best->values[0], 38);
    CHECK_EQUAL(found.best->values[1], 31);
    CHECK(!found.exhaustive && found.count < 200);
}

static double bowl(const double *x) {
    return pow(x[0] - 17.3, 2) + 900 * pow(x[1] - 0.647, 2) + 400 * pow(x[2] - 3.17, 2);
}

TEST(a_search_ends_on_all_plans_and_past_its_first_range_on_any_threads) {
    const bg_variable variables[] = {WHOLE, REAL, REAL};
    const double start[3] = {0};
    const bg_search_result found = search_of((landscape){bowl, 20}, variables, 3, start, 1),
                           again = search_of((landscape){bowl, 20}, variables, 3, start, 3);
    CHECK_EQUAL(found.best->values[0], 17);
    CHECK_EQUAL(found.best->values[1], 0.65);
    CHECK_EQUAL(found.best->values[2], 3.17);
    REQUIRE(again.count == found.count);
    for (size_t i = 0; i < found.count; i++)
        CHECK_EQUAL(again.tried[i]->score.cost, found.tried[i]->score.cost);
}

static double indifferent_to_the_second(const double *x) {
    return fabs(x[0] - 61);
}

TEST(a_decision_that_changes_nothing_stays_as_it_started) {
    const bg_search_result found = search_of((landscape){indifferent_to_the_second, 0},
                                             (bg_variable[]){WHOLE, WHOLE}, 2, (double[]){3, 7}, 0);
    CHECK_EQUAL(found.best->values[0], 61);
    CHECK_EQUAL(found.best->values[1], 7);
}

static bool is_odd(void *context, double *values) {
    (void)context;
    values[1] = 0;
    return fmod(values[0], 2) == 1;
}

static bool short_under_70(void *context, bg_point *const *points, size_t count, bool in_full) {
    (void)context;
    bool scored = true;
    for (size_t i = 0; i < count; i++) {
        const double x = points[i]->values[0];
        points[i]->score = (bg_score){fmax(0, 70 - x), x};
        scored &= in_full || x != 1;
    }
    return scored;
}

TEST(a_search_keeps_to_what_is_allowed_and_puts_a_shortfall_before_a_cost) {
    bg_search_problem problem = {2,
                                 (bg_variable[]){WHOLE, {0, 3, 3, 1, false}},
                                 1,
                                 (double[]){0, 0},
                                 NULL,
                                 is_odd,
                                 short_under_70,
                                 .exhaustive_up_to = 404};
    bg_search_result found;
    REQUIRE(bg_search(&problem, &found, test_pool()));
    CHECK(found.exhaustive);
    CHECK_EQUAL(found.count, 50);
    CHECK_EQUAL(found.best->values[0], 71);
    problem.exhaustive_up_to = 403;
    CHECK(!bg_search(&problem, &found, test_pool()));
}
