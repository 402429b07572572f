// The outcome with each driver at its P10 and at its P90, and all others at their base values.
#pragma once

#include "analysis/subject.h"

typedef struct {
    bg_driver driver;
    double inputs[2], outcomes[2]; // by bg_side: at P10, at P90
} bg_tornado_bar;

typedef struct {
    double base;
    double scale; // the subject's
    size_t count;
    bg_tornado_bar *bars; // widest first
} bg_tornado;

// The path moves along its first principal component. The space need not be tabulated.
bg_status bg_tornado_find(const bg_subject *subject, bg_tornado *tornado, bg_diag *diag);
void bg_tornado_clear(bg_tornado *tornado);

// The span of both ends and the base: 0 for rounding alone, infinite if one end is not finite.
double bg_tornado_swing(const bg_tornado *tornado, const bg_tornado_bar *bar);
