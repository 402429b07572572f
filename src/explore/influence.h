// How far each of a scenario's figures moves the base plan's saving: an uncertain one from its P10
// to its P90, as in the tornado, and a fixed one by a tenth either way.
#pragma once

#include "study/study.h"

// A table from paths to swings. The study owns its keys and values.
GHashTable *bg_influence_find(bg_study *study);
// 0 for a figure that the study did not have.
double bg_influence_of(GHashTable *swings, const bg_value *value);
