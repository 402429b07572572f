// The mean outcome where each driver is in its lowest tenth, and in its highest. The other inputs
// are as drawn, so those that are correlated with the driver move with it.
#pragma once

#include "analysis/finding.h"
#include "analysis/sample.h"

// Plans that tie at the edge of a tenth share the room that is left in it equally.
typedef struct {
    bg_estimate mean;           // of the finite outcomes; NaN if there are none
    double infinite, undefined; // the shares of the tenth that the mean leaves out
    double from, to;            // the driver's least and greatest value there
} bg_tenth;

typedef struct {
    bg_tenth low, high;
    bg_estimate swing; // the high mean less the low one
    bool is_noise;     // the swing
} bg_tenth_pair;

// Errors are NaN with fewer than ten plans in each replicate. Under BG_CONSTANT the tenths are
// filled in and the swings are 0. BG_NOT_FINITE means that no outcome is finite.
typedef struct {
    bg_finding finding;
    bg_census census;
    bg_estimate mean; // of all finite outcomes
    size_t count;
    bg_tenth_pair *drivers;
} bg_tenths;

bg_tenths bg_tenths_find(const bg_subject *subject, const bg_sample *sample);
void bg_tenths_clear(bg_tenths *tenths);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bg_tenths, bg_tenths_clear)
