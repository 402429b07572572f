#pragma once

#include "api/own_model.h"
#include "run/run.h"

struct bg_problem {
    bg_study *study; // NULL for a model of the caller's own
    bg_own_model own;

    bg_run_recipe recipe; // 0 plans are the usual number for each kind of work
    int threads;
    bg_run_request request;
};
