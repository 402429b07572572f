// Round values at which to cut a driver's range, spread evenly over its plans.
#pragma once

#include "analysis/order.h"

enum { BG_MOST_CUTS = 64 };

typedef struct {
    double value;
    double grain; // the largest of 1, 5, 10, 50 and their like of which the value is a multiple
} bg_cut;

// The roundest number that is above `low` and at most `high`.
bg_cut bg_cut_between(double low, double high);

// Rising, and each with plans on both sides. Returns how many.
size_t bg_cuts_of(bg_lineup lineup, const double *values, bg_cut cuts[BG_MOST_CUTS]);
