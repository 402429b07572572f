// A scenario's file with another strategy in the candidate's place.
#pragma once

#include "study/study.h"
#include "tco/strategy.h"

// The text to save as `destination`, for g_free(); NULL after an error. Orders change where they
// are written. Contracts there are the rivals' too, so a built-in candidate whose contracts must
// change gets an option of its own, and `new_option` its name.
char *bg_study_with_strategy(const bg_study *study, bg_strategy strategy, const char *destination,
                             const char **new_option, bg_diag *diag);
