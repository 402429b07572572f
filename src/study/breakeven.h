// Where the decision flips along one parameter, or over two.
#pragma once

#include "analysis/crossing.h"
#include "study/parameter.h"

enum { BG_CURVE_PLANS = 8192 };

// In the base plan: where the saving is 0, where the ratio line passes, where all lines do.
typedef struct {
    bg_crossings even, ratio_line, all_lines;
    bool only_ties, has_no_ratio; // at every value tried
} bg_flips;

// The option with the lowest expected cost. Of those that tie, it is the first.
typedef struct {
    size_t option;
    size_t equal; // the next that costs as little; `option` itself if none does
} bg_winner;

typedef struct {
    double value, base_outcome;
    bg_summary outcome;
    bg_estimate cheaper;
    bg_estimate passes; // against the hardest rival
    bg_winner winner;   // on a map only
} bg_curve_point;

typedef struct {
    bg_parameter parameter;
    int output;
    bg_flips flips;
    uint64_t plans;
    size_t count;
    bg_curve_point *points;
    // Where the gate passes with the confidence required, nearest to the base, and on which side.
    bg_estimate confident;
    bool confident_above;
} bg_curve;

// The study owns every result here.
bg_status bg_study_flips(bg_study *study, const bg_parameter *parameter, bg_flips *flips,
                         bg_diag *diag);
// With BG_NO_OUTPUT, only the odds are found, and at fewer points.
bg_status bg_study_curve(bg_study *study, const bg_parameter *parameter, int output, uint64_t plans,
                         bg_curve *curve, bg_diag *diag);

typedef struct {
    bg_parameter parameters[2];
    uint64_t plans;
    size_t side;
    double *values[2];
    bg_estimate *passes, *cheaper; // by the second parameter's value, then by the first's
    bg_winner *winners;            // likewise
    bg_winner at_base;             // with both parameters held at their base values
} bg_map;

bg_status bg_study_map(bg_study *study, const bg_parameter parameters[2], uint64_t plans,
                       bg_map *map, bg_diag *diag);
