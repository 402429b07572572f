// The value of information: how much better a choice among alternatives is expected to turn out
// if it is made knowing everything (EVPI), or knowing one driver (EVPPI).
//
// Knowing a driver includes what it tells about the inputs that are correlated with it. Knowing
// the path means knowing its first principal component, which is worth no more than all its steps.
#pragma once

#include "analysis/finding.h"
#include "analysis/sample.h"

// The value is what a rule learned on some plans gains on others, so noise lowers it rather than
// raising it. The interval reaches further up than down, to allow for that.
typedef struct {
    bg_estimate evppi; // from 0 to the EVPI
    bool is_noise;
} bg_driver_information;

// One infinite or undefined outcome makes the finding BG_NOT_FINITE. BG_CONSTANT means that the
// gaps between the alternatives never change.
typedef struct {
    bg_finding finding;
    bg_census census;
    size_t best; // the alternative to choose, knowing nothing more
    bg_estimate evpi;
    size_t count;
    bg_driver_information *drivers;
} bg_information;

// Alternative 0 gains nothing, and alternative 1 gains the sample's outcome.
bg_information bg_information_on_gain(const bg_subject *subject, const bg_sample *sample);

// Each of the sample's outcomes is the cost of an alternative: see bg_sample_draw_outputs.
bg_information bg_information_on_costs(const bg_subject *subject, const bg_sample *sample);

void bg_information_clear(bg_information *information);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bg_information, bg_information_clear)
