// Something that a user can imagine moving: one field, or several fields together.
#pragma once

#include "analysis/sweep.h"
#include "study/study.h"

#define BG_UTILIZATION_PARAMETER "utilization"
#define BG_PRICE_PARAMETER "rent-price"

typedef struct {
    const char *name, *label, *unit;
    double base;
    double min, max;  // what it can be at all
    double likely[2]; // its P10 and P90; both the base if it is certain
    bool whole;
    // A decision changes what is sized or signed, so the scenario is read again for each value.
    // Anything else is an override, and leaves the commitments as they are.
    bool is_decision;
    bg_override override;
    // The value is negotiated, not observed, so it says nothing about the inputs correlated with
    // it.
    bool is_chosen;
} bg_parameter;

// `utilization` sets every period row to one value, and its base is their mean by rental value.
// `rent-price` moves all rental prices in proportion, and reads as the largest row's price.
// Anything else is a field's path or an input's name. The study owns the parameter's parts.
bg_status bg_parameter_find(bg_study *study, const char *name, bg_parameter *parameter,
                            bg_diag *diag);

// False, with nothing reported, if the scenario has no such parameter.
bool bg_parameter_try(bg_study *study, const char *name, bg_parameter *parameter);

// False for a step of a random walk, which is no field.
bool bg_parameter_of_input(bg_study *study, size_t input, bg_parameter *parameter);

// The inputs that the parameter holds, when it is the model's override number `override`.
void bg_parameter_add_pins(const bg_study *study, const bg_parameter *parameter, size_t override,
                           GArray *pins);
