#include "formula.h"

bg_pool *test_pool(void) {
    return until_test_ends(bg_pool_create(), (GDestroyNotify)bg_pool_free);
}

bg_diag *test_diag(void) {
    return until_test_ends(bg_diag_create(), (GDestroyNotify)bg_diag_free);
}

static void free_space(void *space) {
    bg_space_clear(space);
    g_free(space);
}

bg_space *empty_space(void) {
    return until_test_ends(g_new0(bg_space, 1), free_space);
}

static void add_input(bg_space *space, bg_dist *dist) {
    bg_space_add(space, (bg_input){.name = text_of("x%zu", space->count + 1),
                                   .label = text_of("X%zu", space->count + 1),
                                   .unit = "#",
                                   .dist = dist,
                                   .base = bg_dist_quantile(dist, 0.5)});
}

void add_uniforms(bg_space *space, size_t count, double min, double max) {
    for (size_t i = 0; i < count; i++)
        add_input(space, bg_dist_create(BG_UNIFORM, (double[]){min, max}, 2));
}

void add_normal(bg_space *space, double mean, double sd) {
    add_input(space, bg_dist_create(BG_NORMAL, (double[]){mean, sd}, 2));
}

void add_discrete(bg_space *space, const double *values, const double *weights, size_t count) {
    add_input(space, bg_dist_discrete(values, weights, count));
}

void add_path(bg_space *space, size_t steps) {
    space->paths[space->path_count++] = (bg_path){"path", "Path", space->count, steps, "it"};
    for (size_t i = 0; i < steps; i++)
        add_normal(space, 0, 1);
}

bg_space *uniform_space(size_t count, double min, double max) {
    bg_space *space = empty_space();
    add_uniforms(space, count, min, max);
    return space;
}

void correlate(bg_space *space, size_t first, size_t count, double pearson) {
    bg_cluster cluster = {count, g_new(size_t, count), .normal = g_new(double, count *count)};
    for (size_t i = 0; i < count; i++) {
        cluster.members[i] = first + i;
        for (size_t j = 0; j < count; j++)
            cluster.normal[i * count + j] = i == j ? 1 : pearson;
    }
    space->clusters = g_renew(bg_cluster, space->clusters, space->cluster_count + 1);
    space->clusters[space->cluster_count++] = cluster;
}

typedef struct {
    size_t input_count, output_count;
    formula **outcomes;
} formulas;

static void *create_row(const void *context, bg_isa isa) {
    (void)isa;
    return g_new(double, ((const formulas *)context)->input_count + 1);
}

static void evaluate(const void *context, void *workspace, const bg_block *block,
                     bg_columns outputs) {
    const formulas *self = context;
    double *row = workspace;
    for (size_t plan = 0; plan < block->count; plan++) {
        for (size_t i = 0; i < self->input_count; i++)
            row[i] = bg_column(block->values, i)[plan];
        for (size_t i = 0; i < self->output_count; i++)
            bg_column(outputs, i)[plan] = self->outcomes[i](row);
    }
}

bg_subject subject_of_several(bg_space *space, formula *const *outcomes, size_t count) {
    REQUIRE(bg_engine_tabulate(space, 0, test_diag()) == BG_OK);
    formulas *self = until_test_ends(g_new(formulas, 1), g_free);
    *self = (formulas){space->count, count,
                       until_test_ends(g_memdup2(outcomes, count * sizeof *outcomes), g_free)};
    return (bg_subject){.space = space,
                        .model = {self, count, create_row, g_free, evaluate},
                        .sampling = {.method = BG_SOBOL, .seed = 1, .isa = bg_isa_best()},
                        .threads = 1};
}

bg_subject subject_of(bg_space *space, formula *outcome) {
    return subject_of_several(space, &outcome, 1);
}

static double ishigami_of(const double *x) {
    double sine = sin(x[1]), square = x[2] * x[2];
    return sin(x[0]) * (1 + 0.1 * square * square) + 7 * sine * sine;
}

bg_subject ishigami(void) {
    return subject_of(uniform_space(3, -G_PI, G_PI), ishigami_of);
}

static double sum_of_three(const double *x) {
    return x[0] + x[1] + x[2];
}

bg_subject correlated_sum(void) {
    bg_space *space = empty_space();
    add_normal(space, 0, 1);
    add_normal(space, 0, 1);
    add_normal(space, 0, 2);
    correlate(space, 1, 2, 0.9);
    return subject_of(space, sum_of_three);
}

static double patchy(const double *x) {
    return x[0] > 0.9 ? INFINITY : x[1] > 0.8 ? NAN : x[0];
}

bg_subject sometimes_not_finite(void) {
    return subject_of(uniform_space(2, 0, 1), patchy);
}

static double there_and_back(const double *x) {
    return (1000 * x[0] + x[1]) / x[0] - x[1] / x[0];
}

bg_subject constant_but_for_rounding(void) {
    return subject_of(uniform_space(2, 1, 3), there_and_back);
}

static double fixed(const double *x) {
    (void)x;
    return 3.17;
}

bg_subject without_inputs(void) {
    return subject_of(empty_space(), fixed);
}

static void free_sample(void *sample) {
    bg_sample_clear(sample);
    g_free(sample);
}

const bg_sample *sample_of(const bg_subject *subject, size_t plans) {
    bg_sample *sample = until_test_ends(g_new0(bg_sample, 1), free_sample);
    REQUIRE(bg_sample_draw(subject, plans, sample, test_diag()) == BG_OK);
    return sample;
}

bool covers(bg_estimate estimate, double truth) {
    return estimate.low <= truth && truth <= estimate.high;
}
