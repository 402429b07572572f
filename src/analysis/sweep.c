#include "analysis/sweep.h"

#include "analysis/condition.h"

#include <gsl/gsl_cdf.h>
#include <stdatomic.h>
#include <string.h>

// A batch of points shares its draws, and batches run side by side.
enum { MOST_POINTS_PER_BATCH = 8 };
// A value beyond an input's own range says no more about the others than its extremes do.
static const double RAREST_RANK = 0.001;

typedef struct {
    const bg_subject *subject;
    const bg_sweep *sweep;
    const bg_condition *condition;
    bg_summary *summaries;
    atomic_bool failed;
} sweeper;

typedef struct {
    const sweeper *whole;
    size_t first, count;
    double *scores; // by point, then by pin
} batch;

typedef struct {
    bg_probe *probe;
    double *scores, *scratch;
} workspace;

static void workspace_free(void *memory) {
    workspace *self = memory;
    bg_probe_free(self->probe);
    free(self->scores);
    free(self->scratch);
    g_free(self);
}

static void *workspace_create(const void *model, bg_isa isa) {
    const sweeper *whole = ((const batch *)model)->whole;
    workspace *self = g_new(workspace, 1);
    self->probe = bg_probe_create(whole->subject->model,
                                  whole->subject->space->count + whole->sweep->override_count, isa);
    self->scores = bg_aligned_alloc(whole->sweep->pin_count * BG_BLOCK, sizeof(double));
    self->scratch = bg_aligned_alloc(BG_CONDITION_SCRATCH, sizeof(double));
    if (!self->probe || !self->scores || !self->scratch)
        g_clear_pointer(&self, workspace_free);
    return self;
}

static void fill(double *column, double value) {
    for (size_t plan = 0; plan < BG_BLOCK; plan++)
        column[plan] = value;
}

static void evaluate(const void *model, void *memory, const bg_block *block, bg_columns outputs) {
    const batch *self = model;
    const bg_sweep *sweep = self->whole->sweep;
    const workspace *work = memory;
    bg_probe *probe = work->probe;
    size_t inputs = self->whole->subject->space->count;
    for (size_t i = 0; i < inputs; i++)
        memcpy(bg_column(probe->inputs, i), bg_column(block->values, i), BG_BLOCK * sizeof(double));
    for (size_t point = 0; point < self->count; point++) {
        for (size_t override = 0; override < sweep->override_count; override++)
            fill(bg_column(probe->inputs, inputs + override),
                 sweep->points[(self->first + point) * sweep->override_count + override]);
        for (size_t pin = 0; pin < sweep->pin_count; pin++)
            fill(work->scores + pin * BG_BLOCK, self->scores[point * sweep->pin_count + pin]);
        bg_condition_apply(self->whole->condition, (bg_columns){work->scores, BG_BLOCK},
                           block->ranks, probe->inputs, work->scratch);
        if (bg_watch_costed(block->count))
            bg_probe_evaluate(probe, block->count);
        for (size_t i = 0; i < sweep->output_count; i++)
            memcpy(bg_column(outputs, point * sweep->output_count + i),
                   bg_column(probe->outputs, sweep->outputs[i]), block->count * sizeof(double));
    }
}

static void run_batch(void *context, size_t first, size_t count) {
    sweeper *whole = context;
    const bg_sweep *sweep = whole->sweep;
    g_autofree double *scores = g_new(double, count * sweep->pin_count);
    g_autofree bg_tally_kind *kinds = g_new(bg_tally_kind, count * sweep->output_count);
    for (size_t point = 0; point < count; point++) {
        memcpy(kinds + point * sweep->output_count, sweep->kinds,
               sweep->output_count * sizeof *kinds);
        for (size_t i = 0; i < sweep->pin_count; i++) {
            const bg_pin *pin = &sweep->pins[i];
            double value = pin->factor *
                           sweep->points[(first + point) * sweep->override_count + pin->override];
            double rank = bg_dist_midrank(whole->subject->space->inputs[pin->input].dist, value);
            scores[point * sweep->pin_count + i] =
                gsl_cdf_ugaussian_Pinv(CLAMP(rank, RAREST_RANK, 1 - RAREST_RANK));
        }
    }
    batch self = {whole, first, count, scores};
    bg_model model = {&self, count * sweep->output_count, workspace_create, workspace_free,
                      evaluate};
    bg_job job = bg_subject_job(whole->subject, model, sweep->plans);
    job.kinds = kinds;
    job.threads = 1;
    job.sampling.path_ranks = true;
    g_autoptr(bg_diag) diag = bg_diag_create();
    if (bg_engine_run(&job, whole->summaries + first * sweep->output_count, NULL, diag) != BG_OK)
        whole->failed = true;
}

bg_status bg_sweep_run(const bg_subject *subject, const bg_sweep *sweep, bg_summary *summaries,
                       bg_diag *diag) {
    g_autoptr(bg_pool) pool = bg_pool_create();
    size_t *given = bg_pool_new(pool, size_t, sweep->pin_count);
    for (size_t i = 0; i < sweep->pin_count; i++)
        given[i] = sweep->pins[i].input;
    sweeper whole = {
        subject, sweep,
        bg_condition_create(subject->space, given, sweep->pin_count, subject->sampling.isa, pool),
        summaries, false};
    bg_engine_in_batches(sweep->point_count, MOST_POINTS_PER_BATCH, subject->threads, run_batch,
                         &whole);
    return whole.failed ? bg_fail(diag, "out of memory. Try fewer --threads.") : BG_OK;
}
