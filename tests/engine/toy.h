// A model with known answers: standard normal inputs, of which it adds two.
#pragma once

#include "engine/engine.h"
#include "support/suite.h"

enum {
    SUM,      // a standard normal
    OVER_ONE, // the event that the sum is above 1
    OVER_3,   // a rare one
    GROWTH,   // e to the sum
    TOY_OUTPUTS
};

// The job's space belongs to the running test.
bg_job toy_job(size_t inputs, size_t first, size_t second, uint64_t plans);

// Ends the test if the run fails. The summaries belong to the running test.
const bg_summary *summaries_of(const bg_job *job);
