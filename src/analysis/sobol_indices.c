#include "analysis/sobol_indices.h"

#include "analysis/paired.h"

#include <math.h>
#include <stdlib.h>

// A group or a pair has two terms: the variance it explains by itself, and all that it touches.
enum { OWN, TOTAL, TERMS };

enum { PLANS_PER_SCREENING_PLAN = 32 };
// Pairs are many, and seldom large enough to be worth all the plans.
enum { PLANS_PER_PAIR_PLAN = 4, LEAST_PAIR_PLANS = 4096 };

typedef struct {
    const bg_sobol_indices *indices;
    size_t count;
    size_t *groups;
} shortlist;

static void take_group(bg_paired_block *block, bg_set set, const bg_sobol_index *index) {
    bg_paired_take(block, set, index->group.inputs, index->group.input_count);
}

// Leaves the mixture at A.
static void evaluate_ends(bg_paired_block *block, double a[BG_BLOCK], double b[BG_BLOCK]) {
    bg_paired_take_all(block, BG_SET_B);
    bg_paired_evaluate(block, b);
    bg_paired_take_all(block, BG_SET_A);
    bg_paired_evaluate(block, a);
    bg_paired_add_variance(block, a, b);
}

static void evaluate_swapped(bg_paired_block *block, const bg_sobol_index *index,
                             double outcomes[BG_BLOCK]) {
    take_group(block, BG_SET_B, index);
    bg_paired_evaluate(block, outcomes);
    take_group(block, BG_SET_A, index);
}

// Jansen's estimators.
static void visit_groups(const void *self, bg_paired_block *block) {
    const shortlist *list = self;
    double a[BG_BLOCK], b[BG_BLOCK], swapped[BG_BLOCK], own[BG_BLOCK], total[BG_BLOCK];
    evaluate_ends(block, a, b);
    for (size_t i = 0; i < list->count; i++) {
        evaluate_swapped(block, &list->indices->groups[list->groups[i]], swapped);
        for (size_t plan = 0; plan < BG_BLOCK; plan++) {
            own[plan] = bg_explained(a[plan], swapped[plan], b[plan]);
            total[plan] = (swapped[plan] - a[plan]) * (swapped[plan] - a[plan]) / 2;
        }
        bg_paired_add(block, TERMS * i + OWN, own);
        bg_paired_add(block, TERMS * i + TOTAL, total);
    }
}

// The four outcomes are the corners of a rectangle. Its twist is 0 unless the two groups interact.
static void add_pair(bg_paired_block *block, size_t pair, const double *neither, const double *one,
                     const double *other, const double *both, const double *b) {
    double own[BG_BLOCK], total[BG_BLOCK];
    for (size_t i = 0; i < BG_BLOCK; i++) {
        double twist = (both[i] - other[i]) - (one[i] - neither[i]);
        double distance =
            ((b[i] - neither[i]) + (b[i] - one[i]) + (b[i] - other[i]) + (b[i] - both[i])) / 4;
        own[i] = twist * distance;
        total[i] = twist * twist / 4;
    }
    bg_paired_add(block, TERMS * pair + OWN, own);
    bg_paired_add(block, TERMS * pair + TOTAL, total);
}

static void visit_pairs(const void *self, bg_paired_block *block) {
    const shortlist *list = self;
    const bg_sobol_index *groups = list->indices->groups;
    double a[BG_BLOCK], b[BG_BLOCK], alone[BG_PAIRED_GROUPS][BG_BLOCK], both[BG_BLOCK];
    evaluate_ends(block, a, b);
    for (size_t i = 0, pair = 0; i < list->count; i++) {
        take_group(block, BG_SET_B, &groups[list->groups[i]]);
        bg_paired_evaluate(block, alone[i]);
        for (size_t j = 0; j < i; j++) {
            evaluate_swapped(block, &groups[list->groups[j]], both);
            add_pair(block, pair++, a, alone[i], alone[j], both, b);
        }
        take_group(block, BG_SET_A, &groups[list->groups[i]]);
    }
}

static double interactions_of(const bg_sobol_index *index) {
    return index->total.value - index->first.value;
}

static double total_of(const bg_sobol_index *index) {
    return index->total.value;
}

// The heaviest of the groups that move the outcome at all.
static shortlist shortlist_of(const bg_sobol_indices *indices, size_t most,
                              double (*weight_of)(const bg_sobol_index *)) {
    shortlist list = {indices, 0, bg_pool_new(indices->pool, size_t, most + 1)};
    g_autofree bool *listed = g_new0(bool, indices->count);
    while (list.count < most) {
        const bg_sobol_index *best = NULL;
        for (size_t i = 0; i < indices->count; i++) {
            const bg_sobol_index *index = &indices->groups[i];
            if (!listed[i] && !index->screened_out && index->total.value > 0 &&
                (!best || weight_of(index) > weight_of(best)))
                best = index;
        }
        if (!best)
            break;
        listed[best - indices->groups] = true;
        list.groups[list.count++] = (size_t)(best - indices->groups);
    }
    return list;
}

// False, with nothing filled in, if the outcome moved by no more than rounding.
static bool read_terms(const bg_subject *subject, const bg_paired_sums *sums, size_t item,
                       bg_estimate *own, bg_estimate *total) {
    bg_estimate touched = bg_paired_share(sums, TERMS * item + TOTAL);
    if (bg_paired_is_rounding(subject, sums, sqrt(touched.value)))
        return false;
    *own = bg_paired_share(sums, TERMS * item + OWN);
    *total = touched;
    return true;
}

static int strongest_first(const void *left, const void *right) {
    const bg_sobol_pair *one = left, *other = right;
    if (one->second.value != other->second.value)
        return one->second.value > other->second.value ? -1 : 1;
    if (one->a != other->a)
        return one->a < other->a ? -1 : 1;
    return (one->b > other->b) - (one->b < other->b);
}

static bg_status find_pairs(const bg_subject *subject, bg_sobol_indices *indices, bg_diag *diag) {
    shortlist list = shortlist_of(indices, BG_PAIRED_GROUPS, interactions_of);
    if (list.count < 2)
        return BG_OK;
    size_t count = list.count * (list.count - 1) / 2;
    uint64_t plans =
        MAX(indices->plans / PLANS_PER_PAIR_PLAN, MIN(indices->plans, (uint64_t)LEAST_PAIR_PLANS));
    bg_paired_job job = {&list, TERMS * count, 0, visit_pairs};
    g_auto(bg_paired_sums) sums = {0};
    bg_status status = bg_paired_run(subject, &job, plans, &sums, diag);
    bg_census_add(&indices->census, sums.census);
    if (sums.finding == BG_NOT_FINITE)
        indices->finding = BG_NOT_FINITE;

    indices->pairs = bg_pool_new(indices->pool, bg_sobol_pair, count);
    for (size_t i = 0, item = 0; i < list.count; i++) {
        for (size_t j = 0; j < i; j++) {
            bg_sobol_pair pair = {.a = MIN(list.groups[i], list.groups[j]),
                                  .b = MAX(list.groups[i], list.groups[j])};
            if (!read_terms(subject, &sums, item++, &pair.second, &pair.total))
                continue;
            pair.is_noise = !(pair.second.low > 0);
            indices->pairs[indices->pair_count++] = pair;
        }
    }
    qsort(indices->pairs, indices->pair_count, sizeof *indices->pairs, strongest_first);
    return status;
}

static shortlist list_groups(const bg_space *space, bg_sobol_indices *indices) {
    const bg_group *groups = bg_groups_of(space, &indices->count, indices->pool);
    shortlist all = {indices, indices->count, bg_pool_new(indices->pool, size_t, indices->count)};
    indices->groups = bg_pool_new(indices->pool, bg_sobol_index, indices->count + 1);
    indices->group_of = bg_pool_new(indices->pool, size_t, bg_driver_count(space));
    for (size_t i = 0; i < indices->count; i++) {
        indices->groups[all.groups[i] = i].group = groups[i];
        for (size_t k = 0; k < groups[i].driver_count; k++)
            indices->group_of[groups[i].drivers[k]] = i;
    }
    return all;
}

static bg_status measure(const bg_subject *subject, shortlist list, uint64_t plans,
                         bg_sobol_indices *indices, bg_diag *diag) {
    bg_paired_job job = {&list, TERMS * list.count, 0, visit_groups};
    g_auto(bg_paired_sums) sums = {0};
    bg_status status = bg_paired_run(subject, &job, plans, &sums, diag);
    indices->finding = indices->finding == BG_NOT_FINITE ? BG_NOT_FINITE : sums.finding;
    indices->variance = bg_paired_variance(&sums);
    bg_census_add(&indices->census, sums.census);
    for (size_t i = 0; i < list.count; i++) {
        bg_sobol_index *index = &indices->groups[list.groups[i]];
        read_terms(subject, &sums, i, &index->first, &index->total);
    }
    return status;
}

// Those screened out, as one more group after the last. Returns the sum of their totals.
static double gather_weak(const bg_space *space, bg_sobol_indices *indices) {
    bg_sobol_index *weak = &indices->groups[indices->count];
    *weak = (bg_sobol_index){.group.inputs = bg_pool_new(indices->pool, size_t, space->count)};
    double total = 0;
    for (const bg_sobol_index *it = indices->groups; it < weak; it++) {
        for (size_t i = 0; it->screened_out && i < it->group.input_count; i++)
            weak->group.inputs[weak->group.input_count++] = it->group.inputs[i];
        total += it->screened_out ? it->total.value : 0;
    }
    return total;
}

// A few plans can miss a rare event. So the weak are also measured together on all the plans, and
// if they matter more than they seemed to, the screening is done again on more.
static bg_status screen_and_measure(const bg_subject *subject, shortlist all,
                                    bg_sobol_indices *indices, bg_diag *diag) {
    const double MOST_MISSED = 0.02, MOST_UNDERRATED = 1.5;
    for (uint64_t plans = MAX(indices->plans / PLANS_PER_SCREENING_PLAN, (uint64_t)BG_BLOCK);;
         plans *= 4) {
        indices->screening_plans = MIN(plans, indices->plans);
        if (measure(subject, all, indices->screening_plans, indices, diag) != BG_OK)
            return BG_FAILED;
        for (size_t i = 0; i < indices->count; i++)
            indices->groups[i].screened_out = false;
        shortlist strong = shortlist_of(indices, BG_STUDIED_GROUPS, total_of);
        for (size_t i = 0; i < indices->count; i++)
            indices->groups[i].screened_out = true;
        for (size_t i = 0; i < strong.count; i++)
            indices->groups[strong.groups[i]].screened_out = false;
        const double seemed = gather_weak(subject->space, indices) * indices->variance.value;
        strong.groups[strong.count++] = indices->count;
        if (measure(subject, strong, indices->plans, indices, diag) != BG_OK)
            return BG_FAILED;
        const double missed = indices->groups[indices->count].total.value -
                              MOST_UNDERRATED * seemed / indices->variance.value;
        if (plans >= indices->plans || !(missed > MOST_MISSED))
            return BG_OK;
    }
}

uint64_t bg_sobol_default_plans(size_t driver_count) {
    return bg_plans_within(1 << 20, driver_count + 2, 1 << 13, 1 << 17);
}

bg_status bg_sobol_indices_find(const bg_subject *subject, uint64_t plans,
                                bg_sobol_indices *indices, bg_diag *diag) {
    *indices = (bg_sobol_indices){.plans = plans, .pool = bg_pool_create()};
    shortlist list = list_groups(subject->space, indices);
    if ((list.count > 2 * (size_t)BG_STUDIED_GROUPS
             ? screen_and_measure(subject, list, indices, diag)
             : measure(subject, list, plans, indices, diag)) != BG_OK)
        return BG_FAILED;

    // The mixtures for the pairs can be the first to meet an outcome that is not finite.
    const bg_status status = find_pairs(subject, indices, diag);
    if (indices->finding != BG_FOUND)
        indices->variance = (bg_estimate){0};
    for (size_t i = 0; i < indices->count; i++) {
        bg_sobol_index *index = &indices->groups[i];
        if (indices->finding != BG_FOUND)
            index->first = index->total = (bg_estimate){0};
        index->first_is_noise = !(index->first.low > 0);
        index->total_is_noise = !(index->total.low > 0);
    }
    return status;
}

void bg_sobol_indices_clear(bg_sobol_indices *indices) {
    bg_pool_free(indices->pool);
    *indices = (bg_sobol_indices){0};
}
