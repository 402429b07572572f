// The one course of action that a simulated study supports.
#pragma once

#include "study/optimize.h"

typedef struct {
    // The option to take, and the study that has it: the stronger rival has one of its own.
    const bg_study *study;
    const bg_option *option;
    // The numbers pass, but not against an option that the gate has not met.
    bool overrules_gate;
    // What the candidate would save over it, on average. Where that is above 0, it is the price of
    // the policy.
    bg_estimate forgone;
} bg_course;

static inline bool bg_course_only_rents(bg_course course) {
    return !course.option->has_fleet && !course.option->holds[BG_EXISTING];
}

// The candidate if its numbers pass and stand. Otherwise it is the option with the least expected
// cost among those that buy nothing, the baseline, and the stronger rival.
bg_course bg_study_course(const bg_study *study);

// It is the candidate, though perhaps only once the gate's written conditions are met.
bool bg_course_is_to_sign(const bg_study *study);

// The cheapest option with a fleet, or without one, that the gate leaves out and that costs less
// than the candidate on average, and than its rivals if it fails. NULL if there is none.
const bg_option *bg_cheaper_outside_gate(const bg_study *study, bool with_fleet);

// The stronger rival weakens the case for the candidate, or is the course to take.
bool bg_rival_matters(const bg_study *study);

bg_estimate bg_expected_cost(const bg_study *study, const bg_option *option);

// The cheapest other fleet tried that clearly passes the gate; NULL if there is none, or if the
// gate is too weak to tell.
const bg_choice_tried *bg_passing_fleet(const bg_study *study);
// That fleet, if the candidate fails and it costs less than the course. It then comes first.
const bg_choice_tried *bg_better_order(const bg_study *study);

// When to decide again: as the first of the course's commitments ends, or in a year if it has none.
// -1 if the course is to sign, or the horizon ends first.
int bg_review_month(const bg_study *study);

typedef struct {
    const char *gpu;
    double price; // on demand; 0 if there is no such threshold
} bg_rent_threshold;

// The rent above which an order in that month is expected to pay.
bg_rent_threshold bg_review_threshold(const bg_study *study);
