// When two options cost the same.
#pragma once

#include "study/study.h"

#include <math.h>

// The difference is less than money can show.
static inline bool bg_is_tie(double difference) {
    return fabs(difference) < 0.005;
}

// The candidate and the baseline, in every plan. False for a study that has not been simulated.
static inline bool bg_always_ties(const bg_study *study) {
    const bg_outputs *outputs = &study->costing->outputs;
    return study->summaries && bg_study_mean(study, outputs->against[0].cheaper).value == 0 &&
           bg_study_mean(study, outputs->saving).value == 0;
}
