// Something that a user can imagine moving: one field, or several fields together.
#pragma once

#include "analysis/sweep.h"
#include "study/study.h"

#define BG_UTILIZATION_LEVER "utilization"
#define BG_PRICE_LEVER "rent-price"

typedef struct {
    const char *name, *label, *unit;
    double base;
    double min, max;  // what it can be at all
    double likely[2]; // its P10 and P90; both the base if it is certain
    bool whole;
    // A decision changes what is sized or signed, so the scenario is read again for each value.
    // Anything else is a dial, and leaves the commitments as they are.
    bool is_decision;
    bg_dial dial;
    // The value is negotiated, not observed, so it says nothing about the inputs correlated with
    // it.
    bool is_chosen;
} bg_lever;

// `utilization` sets every period row to one value, and its base is their mean by rental value.
// `rent-price` moves all rental prices in proportion, and reads as the largest row's price.
// Anything else is a field's path or an input's name. The study owns the lever's parts.
bg_status bg_lever_find(bg_study *study, const char *name, bg_lever *lever, bg_diag *diag);

// False, with nothing reported, if the scenario has no such lever.
bool bg_lever_try(bg_study *study, const char *name, bg_lever *lever);

// False for a step of the price path, which is no field.
bool bg_lever_of_input(bg_study *study, size_t input, bg_lever *lever);

// The inputs that the lever holds, when it is the model's dial number `dial`.
void bg_lever_add_pins(const bg_study *study, const bg_lever *lever, size_t dial, GArray *pins);
