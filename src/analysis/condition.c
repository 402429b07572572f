#include "analysis/condition.h"

#include "sampling/matrix.h"

typedef struct {
    const bg_cluster *cluster;
    size_t given_count;
    size_t positions[BG_LARGEST_CLUSTER]; // of the given inputs, within the cluster
    size_t columns[BG_LARGEST_CLUSTER];   // of their wanted scores
    bool is_given[BG_LARGEST_CLUSTER];
    double *weights; // for each member: one for each given input, then 1 for its own score
} regression;

struct bg_condition {
    const bg_space *space;
    const bg_draw_kernel *kernel;
    size_t count;
    regression *regressions;
};

static void regress(regression *self, bg_pool *pool) {
    size_t size = self->cluster->size, given = self->given_count;
    g_autofree double *weights = g_new(double, size *given);
    bg_correlations_regress(self->cluster->normal, size, self->positions, given, weights);
    self->weights = bg_pool_new(pool, double, size *(given + 1));
    for (size_t i = 0; i < size; i++)
        for (size_t k = 0; k <= given; k++)
            self->weights[i * (given + 1) + k] = k < given ? weights[i * given + k] : 1;
}

bg_condition *bg_condition_create(const bg_space *space, const size_t *given, size_t given_count,
                                  bg_isa isa, bg_pool *pool) {
    bg_condition *condition = bg_pool_new(pool, bg_condition, 1);
    *condition =
        (bg_condition){space, BG_PICK_KERNEL(bg_draw, isa), 0,
                       bg_pool_new(pool, regression, MIN(space->cluster_count, given_count))};
    for (const bg_cluster *cluster = space->clusters;
         cluster < space->clusters + space->cluster_count; cluster++) {
        regression self = {.cluster = cluster};
        for (size_t i = 0; i < cluster->size; i++) {
            for (size_t k = 0; k < given_count && !self.is_given[i]; k++) {
                if (given[k] != cluster->members[i])
                    continue;
                self.is_given[i] = true;
                self.positions[self.given_count] = i;
                self.columns[self.given_count++] = k;
            }
        }
        if (self.given_count == 0 || self.given_count == cluster->size)
            continue;
        regress(&self, pool);
        condition->regressions[condition->count++] = self;
    }
    return condition;
}

void bg_condition_apply(const bg_condition *condition, bg_columns scores, bg_columns ranks,
                        bg_columns values, double *scratch) {
    const bg_space *space = condition->space;
    const bg_draw_kernel *kernel = condition->kernel;
    for (const regression *self = condition->regressions;
         self < condition->regressions + condition->count; self++) {
        const size_t *members = self->cluster->members, given = self->given_count;
        for (size_t k = 0; k < given; k++) {
            double *change = scratch + k * BG_BLOCK;
            kernel->normal_score(bg_column(ranks, members[self->positions[k]]), change);
            for (size_t plan = 0; plan < BG_BLOCK; plan++)
                change[plan] = bg_column(scores, self->columns[k])[plan] - change[plan];
        }
        double *own = scratch + given * BG_BLOCK, *moved = own + BG_BLOCK;
        for (size_t i = 0; i < self->cluster->size; i++) {
            if (self->is_given[i])
                continue;
            kernel->normal_score(bg_column(ranks, members[i]), own);
            kernel->mix(self->weights + i * (given + 1), scratch, given + 1, moved);
            kernel->normal_rank(space->ranks, moved, own);
            kernel->quantile(space->inputs[members[i]].table, own, bg_column(values, members[i]));
        }
    }
}
