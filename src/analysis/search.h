// The best point over whole and real decisions, for any model. The caller scores points on common
// draws, so a score is a plain function of its point. The result does not depend on the threads.
#pragma once

#include "base/pool.h"

#include <stdbool.h>

typedef struct {
    double low, high; // where the search looks first
    double limit;     // it follows a gain past `high` as far as this
    double step;      // 1 for a whole number, or the least change of a real one that matters
    bool lumpy;       // it may take many steps of the others to make up for one of its own
} bg_variable;

// The lower shortfall wins, and then the lower cost.
typedef struct {
    double shortfall, cost;
} bg_score;

bool bg_score_beats(bg_score ours, bg_score theirs);

typedef struct {
    const double *values;
    bg_score score;
    void *record; // for the scorer to fill, where the score is in full
} bg_point;

enum { BG_MOST_POINTS_AT_ONCE = 12 };

typedef struct {
    size_t count;
    const bg_variable *variables;
    // At least one. Among points that tie, the one most like the first of these wins.
    size_t start_count;
    const double *starts;

    void *context;
    // Gives one form to points that mean the same. False for one that is not allowed. May be NULL.
    bool (*tidy)(void *context, double *values);
    // Called from any thread: on a few plans to screen points, or on all. They come together so
    // that they can share work, but none may change another's score. False stops the search.
    bool (*score)(void *context, bg_point *const *points, size_t count, bool in_full);
    size_t record_size;

    size_t exhaustive_up_to; // so many points are all scored in full
    int threads;
} bg_search_problem;

typedef struct {
    size_t count;
    bg_point **tried;     // in full
    const bg_point *best; // NULL if no point is allowed
    bool exhaustive;
} bg_search_result;

// The pool owns the result. False if a score failed.
bool bg_search(const bg_search_problem *problem, bg_search_result *result, bg_pool *pool);
