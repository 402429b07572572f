// Sobol indices: the shares of the outcome's variance that are due to each group of drivers.
#pragma once

#include "analysis/finding.h"
#include "analysis/group.h"

// Estimates are not clipped, so noise can put a first-order index below 0 or above its total.
typedef struct {
    bg_group group;
    bg_estimate first; // alone
    bg_estimate total; // with all its interactions
    bool first_is_noise, total_is_noise;
    bool screened_out; // it is one of the weak, whose indices rest on the screening's few plans
} bg_sobol_index;

typedef struct {
    size_t a, b;        // groups, a < b
    bg_estimate second; // the two together, beyond what each does alone
    bg_estimate total;  // every interaction that has both in it
    bool is_noise;      // `second`
} bg_sobol_pair;

// Where there are over twice as many groups, all are screened on a few plans, and only so many get
// the rest.
enum { BG_STUDIED_GROUPS = 32 };

// Pairs are sought among this many groups: those whose totals most exceed their first orders.
enum { BG_PAIRED_GROUPS = 8 };

// One infinite or undefined outcome makes the finding BG_NOT_FINITE; cap.h is the way around. The
// census is of all the plans that were costed, several for each one asked for.
typedef struct {
    bg_finding finding;
    bg_census census;
    uint64_t plans, screening_plans; // the second is 0 if there was no screening
    bg_estimate variance;
    size_t count;
    bg_sobol_index *groups;
    size_t *group_of; // for each driver
    size_t pair_count;
    bg_sobol_pair *pairs; // strongest first, without those that do not interact at all
    bg_pool *pool;
} bg_sobol_indices;

uint64_t bg_sobol_default_plans(size_t driver_count);

// Costs each plan once for each group and twice more, then a quarter of them again for the pairs.
bg_status bg_sobol_indices_find(const bg_subject *subject, uint64_t plans,
                                bg_sobol_indices *indices, bg_diag *diag);
void bg_sobol_indices_clear(bg_sobol_indices *indices);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bg_sobol_indices, bg_sobol_indices_clear)
