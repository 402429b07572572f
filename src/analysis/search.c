// A pattern search from several starts, on a grid. It explores on few plans, and ends on all.
#include "analysis/search.h"

#include "engine/engine.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

enum {
    SCREENED_WHOLE_UP_TO = 512, // points
    SCATTERED_PER_VARIABLE = 12,
    SCATTERED_STARTS = 2,
    POINTS_PER_LINE = 9,
    FIRST_STRIDES = 8, // to a variable's range, when screening
    LAST_STRIDES = 48, // and in full, where the point is near the best already
    FARTHEST_PAIR = 12,
    PAIRS_IN_FULL = 4,
    LINE_POINTS_IN_FULL = 2,
    MOST_MOVES = 200, // at one stride
};

bool bg_score_beats(bg_score ours, bg_score theirs) {
    return ours.shortfall != theirs.shortfall ? ours.shortfall < theirs.shortfall
                                              : ours.cost + 1e-12 * fabs(ours.cost) < theirs.cost;
}

// The points scored at one precision.
typedef struct {
    const bg_search_problem *problem;
    bg_pool *pool;
    GHashTable *known; // by their values
    GPtrArray *points;
    GPtrArray *poll; // those proposed since the last poll closed, whether new or not
    guint scored;
    bool in_full;
    atomic_bool failed;
} stage;

static stage stage_start(const bg_search_problem *problem, bool in_full, bg_pool *pool) {
    return (stage){
        problem,
        pool,
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
        g_ptr_array_new(),
        g_ptr_array_new(),
        .in_full = in_full};
}

static void stage_clear(stage *self) {
    g_hash_table_unref(self->known);
    g_ptr_array_unref(self->points);
    g_ptr_array_unref(self->poll);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(stage, stage_clear)

static double *copy_of(const stage *self, const double *values) {
    double *copy = g_new0(double, self->problem->count + 1);
    return memcpy(copy, values, self->problem->count * sizeof *values);
}

// A step such as 0.05 gives the very numbers that people write.
static double on_grid(const bg_variable *variable, double value) {
    const double steps =
        round((CLAMP(value, variable->low, variable->limit) - variable->low) / variable->step);
    return round((variable->low + steps * variable->step) * 1e6) / 1e6;
}

static double steps_in(const bg_variable *variable) {
    return round((variable->high - variable->low) / variable->step);
}

static void propose(stage *self, const double *values) {
    const bg_search_problem *problem = self->problem;
    g_autofree double *tidied = copy_of(self, values);
    for (size_t i = 0; i < problem->count; i++)
        tidied[i] = on_grid(&problem->variables[i], values[i]);
    if (problem->tidy && !problem->tidy(problem->context, tidied))
        return;
    g_autoptr(GBytes) key = g_bytes_new_static(tidied, problem->count * sizeof *tidied);
    bg_point *point = g_hash_table_lookup(self->known, key);
    if (!point) {
        point = bg_pool_new(self->pool, bg_point, 1);
        point->values = bg_pool_adopt(self->pool, g_steal_pointer(&tidied));
        if (self->in_full)
            point->record = bg_pool_new(self->pool, char, problem->record_size);
        g_hash_table_insert(self->known, g_steal_pointer(&key), point);
        g_ptr_array_add(self->points, point);
    }
    g_ptr_array_add(self->poll, point);
}

// `from` with one variable moved, or two.
static void propose_move(stage *self, const double *from, size_t i, double by, size_t j,
                         double and_by) {
    g_autofree double *values = copy_of(self, from);
    values[i] += by;
    values[j] += and_by;
    propose(self, values);
}

static size_t differences(const stage *self, const bg_point *point) {
    size_t count = 0;
    for (size_t i = 0; i < self->problem->count; i++)
        count += point->values[i] != self->problem->starts[i];
    return count;
}

static bool is_better(const stage *self, const bg_point *ours, const bg_point *theirs) {
    return !theirs || bg_score_beats(ours->score, theirs->score) ||
           (!bg_score_beats(theirs->score, ours->score) &&
            differences(self, ours) < differences(self, theirs));
}

static void score_batch(void *context, size_t first, size_t count) {
    stage *self = context;
    if (!self->failed &&
        !self->problem->score(self->problem->context,
                              (bg_point *const *)self->points->pdata + self->scored + first, count,
                              self->in_full))
        self->failed = true;
}

static void score_poll(stage *self) {
    bg_engine_in_batches(self->points->len - self->scored, BG_MOST_POINTS_AT_ONCE,
                         self->problem->threads, score_batch, self);
    self->scored = self->points->len;
}

// The best of what was proposed, and of `best`, which may be NULL.
static const bg_point *close_poll(stage *self, const bg_point *best) {
    score_poll(self);
    for (guint i = 0; i < self->poll->len; i++)
        best = is_better(self, self->poll->pdata[i], best) ? self->poll->pdata[i] : best;
    g_ptr_array_set_size(self->poll, 0);
    return best;
}

// Closes the poll, and proposes its best few points to `next`.
static void promote(stage *self, size_t count, stage *next) {
    score_poll(self);
    g_autoptr(GPtrArray) left = g_steal_pointer(&self->poll);
    self->poll = g_ptr_array_new();
    for (; count > 0 && left->len > 0; count--) {
        bg_point *best = NULL;
        for (guint i = 0; i < left->len; i++)
            best = is_better(self, left->pdata[i], best) ? left->pdata[i] : best;
        propose(next, best->values);
        // Points that tie with it most likely mean the same.
        for (guint i = left->len; i-- > 0;)
            if (!bg_score_beats(best->score, ((const bg_point *)left->pdata[i])->score))
                g_ptr_array_remove_index(left, i);
    }
}

static double stride_of(const bg_variable *variable, double strides) {
    return variable->step * fmax(1, round(steps_in(variable) / strides));
}

// Closes a poll of single moves, and tries all that gain at once too.
static const bg_point *close_singles(stage *self, const bg_point *from) {
    score_poll(self);
    g_autofree double *together = copy_of(self, from->values);
    for (size_t i = 0; i < self->problem->count; i++) {
        const bg_point *best = from;
        for (guint k = 0; k < self->poll->len; k++) {
            const bg_point *point = self->poll->pdata[k];
            best =
                point->values[i] != from->values[i] && is_better(self, point, best) ? point : best;
        }
        together[i] = best->values[i];
    }
    propose(self, together);
    return close_poll(self, from);
}

static void propose_line(stage *self, const double *from, size_t i) {
    const bg_variable *variable = &self->problem->variables[i];
    for (int k = 0; k < POINTS_PER_LINE; k++) {
        const double value = on_grid(variable, variable->low + (variable->high - variable->low) *
                                                                   k / (POINTS_PER_LINE - 1));
        if (value != from[i])
            propose_move(self, from, i, value - from[i], i, 0);
    }
}

static const bg_point *poll_lines(stage *self, const bg_point *from) {
    for (size_t i = 0; i < self->problem->count; i++)
        propose_line(self, from->values, i);
    return close_singles(self, from);
}

// A few plans can rank two far points wrongly, so the best others along each line get all plans.
static const bg_point *poll_lines_in_full(stage *full, stage *screen, const bg_point *from) {
    for (size_t i = 0; i < full->problem->count; i++) {
        propose_line(screen, from->values, i);
        promote(screen, LINE_POINTS_IN_FULL, full);
    }
    return close_singles(full, from);
}

// A variable also tries its value in the first start, which may be a leap.
static const bg_point *poll_singles(stage *self, const bg_point *from, double strides,
                                    size_t held) {
    for (size_t i = 0; i < self->problem->count; i++) {
        const double stride = stride_of(&self->problem->variables[i], strides);
        const double moves[] = {-stride, stride, self->problem->starts[i] - from->values[i]};
        for (size_t k = 0; i != held && k < G_N_ELEMENTS(moves); k++)
            propose_move(self, from->values, i, moves[k], i, 0);
    }
    return close_singles(self, from);
}

// Decisions trade off: one grows as another shrinks, or takes its place altogether. Or two pay only
// together.
static void propose_pairs(stage *self, const double *from, double strides) {
    const bg_variable *variables = self->problem->variables;
    for (size_t i = 0; i < self->problem->count; i++) {
        for (size_t j = i > FARTHEST_PAIR ? i - FARTHEST_PAIR : 0;
             j < MIN(self->problem->count, i + FARTHEST_PAIR + 1); j++) {
            const double up = stride_of(&variables[i], strides),
                         down = stride_of(&variables[j], strides);
            if (i == j)
                continue;
            propose_move(self, from, i, up, j, -down);
            propose_move(self, from, i, up, j, variables[j].low - from[j]);
            for (int sign = -1; i < j && sign <= 1; sign += 2)
                propose_move(self, from, i, sign * up, j, sign * down);
        }
    }
}

// Goes on the way from `from` to `to` in ever longer strides, while that gains.
static const bg_point *follow(stage *self, const bg_point *from, const bg_point *to) {
    g_autofree double *values = copy_of(self, to->values);
    for (const bg_point *last = from; to != last;) {
        for (size_t i = 0; i < self->problem->count; i++)
            values[i] = 2 * to->values[i] - from->values[i];
        propose(self, values);
        last = to;
        to = close_poll(self, to);
    }
    return to;
}

// Where the others go once variable i is moved and held. NULL if that move is not allowed.
static const bg_point *make_up_for(stage *self, const double *from, size_t i, double by) {
    propose_move(self, from, i, by, i, 0);
    const bg_point *at = close_poll(self, NULL), *last = NULL;
    for (int moves = 0; moves < MOST_MOVES && at != last && at->values[i] != from[i]; moves++) {
        last = at;
        at = follow(self, last, poll_singles(self, last, INFINITY, i));
    }
    return at;
}

// A lumpy variable takes a step, or else is dropped or taken up, since it may bring a fixed cost.
static void propose_made_up_moves(stage *self, const double *from) {
    const bg_search_problem *problem = self->problem;
    g_autoptr(GPtrArray) ends = g_ptr_array_new();
    for (size_t i = 0; i < problem->count && problem->count <= FARTHEST_PAIR; i++) {
        const bg_variable *variable = &problem->variables[i];
        const double moves[] = {-variable->step, variable->step,
                                from[i] > variable->low ? variable->low - from[i]
                                                        : (variable->high - variable->low) / 3};
        for (size_t k = 0; variable->lumpy && k < G_N_ELEMENTS(moves); k++) {
            const bg_point *end = make_up_for(self, from, i, moves[k]);
            if (end)
                g_ptr_array_add(ends, (void *)end);
        }
    }
    g_ptr_array_extend(self->poll, ends, NULL, NULL);
}

static bool is_finest(const bg_search_problem *problem, double strides) {
    for (size_t i = 0; i < problem->count; i++)
        if (stride_of(&problem->variables[i], strides) > problem->variables[i].step)
            return false;
    return true;
}

// Pairs are many, so they are tried only where no single move gains, and are screened first.
static const bg_point *descend(stage *self, stage *screen, const bg_point *at, double strides) {
    for (int moves = 0; moves < MOST_MOVES && !self->failed; moves++) {
        const bg_point *next = poll_singles(self, at, strides, SIZE_MAX);
        if (next == at) {
            propose_pairs(screen, at->values, strides);
            if (screen != self)
                promote(screen, PAIRS_IN_FULL, self);
            next = close_poll(self, at);
        }
        if (next == at)
            break;
        at = follow(self, at, next);
    }
    return at;
}

static const bg_point *refine(stage *self, stage *screen, const bg_point *at, double strides,
                              double finest) {
    for (;;) {
        at = descend(self, screen, at, strides);
        if (is_finest(self->problem, strides) || 3 * strides > finest)
            return at;
        strides *= 3;
    }
}

static const bg_point *explore_from(stage *screen, const bg_point *at) {
    for (int moves = 0; moves < MOST_MOVES; moves++) {
        const bg_point *last = at;
        at = poll_lines(screen, at);
        if (at == last)
            break;
    }
    return refine(screen, screen, at, FIRST_STRIDES, LAST_STRIDES);
}

static double grid_size(const bg_search_problem *problem) {
    double size = 1;
    for (size_t i = 0; i < problem->count; i++)
        size *= steps_in(&problem->variables[i]) + 1;
    return size;
}

static void propose_grid(stage *self) {
    const bg_search_problem *problem = self->problem;
    g_autofree double *values = copy_of(self, problem->starts);
    for (size_t index = 0; index < (size_t)grid_size(problem); index++) {
        size_t rest = index;
        for (size_t i = problem->count; i-- > 0;) {
            const bg_variable *variable = &problem->variables[i];
            const size_t side = (size_t)steps_in(variable) + 1;
            values[i] = variable->low + (double)(rest % side) * variable->step;
            rest /= side;
        }
        propose(self, values);
    }
}

// A third of the values are the first start's, since most of a range is far from any good point.
static void propose_scattered(stage *self) {
    const bg_search_problem *problem = self->problem;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree double *values = copy_of(self, problem->starts);
    for (size_t point = 0; point < SCATTERED_PER_VARIABLE * problem->count; point++) {
        for (size_t i = 0; i < problem->count; i++)
            values[i] = g_rand_int_range(random, 0, 3) == 0
                            ? problem->starts[i]
                            : g_rand_double_range(random, problem->variables[i].low,
                                                  problem->variables[i].high);
        propose(self, values);
    }
}

static void propose_starts(stage *self) {
    for (size_t i = 0; i < self->problem->start_count; i++)
        propose(self, self->problem->starts + i * self->problem->count);
}

// Proposes to `full` where each start leads on a few plans.
static void explore(stage *screen, stage *full) {
    (grid_size(screen->problem) <= SCREENED_WHOLE_UP_TO ? propose_grid : propose_scattered)(screen);
    promote(screen, SCATTERED_STARTS, screen);
    propose_starts(screen);
    score_poll(screen);
    g_autoptr(GPtrArray) starts = g_steal_pointer(&screen->poll);
    screen->poll = g_ptr_array_new();
    for (guint i = 0; i < starts->len; i++)
        propose(full, explore_from(screen, starts->pdata[i])->values);
}

bool bg_search(const bg_search_problem *problem, bg_search_result *result, bg_pool *pool) {
    g_autoptr(bg_pool) screened = bg_pool_create();
    g_auto(stage) screen = stage_start(problem, false, screened);
    g_auto(stage) full = stage_start(problem, true, pool);
    const bool exhaustive = grid_size(problem) <= (double)problem->exhaustive_up_to;
    propose_starts(&full);
    if (exhaustive)
        propose_grid(&full);
    else
        explore(&screen, &full);
    const bg_point *best = close_poll(&full, NULL);
    const bg_point *settled = NULL;
    for (int moves = 0; moves < MOST_MOVES && best != settled; moves++) {
        settled = refine(&full, &screen, best, LAST_STRIDES, INFINITY);
        propose_made_up_moves(&screen, settled->values);
        promote(&screen, PAIRS_IN_FULL, &full);
        best =
            poll_lines_in_full(&full, &screen, follow(&full, settled, close_poll(&full, settled)));
    }
    *result = (bg_search_result){
        full.points->len,
        bg_pool_adopt(pool, g_memdup2(full.points->pdata, full.points->len * sizeof(void *))), best,
        exhaustive};
    return !screen.failed && !full.failed;
}
