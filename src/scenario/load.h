// From a file to a scenario that is ready to cost.
#pragma once

#include "tco/scenario.h"

typedef struct {
    const char *file;
    const char *const *changes; // PATH=VALUE
    size_t change_count;
    const char *priors; // a folder of the user's own priors, or NULL
    int threads;        // for choosing sizes; 0 for all

    // If given, the first is the scenario, and nothing is read from disk. Catalogs among them
    // replace the built-in ones, so a stored run never changes with the program's.
    const bg_source *sources;
    size_t source_count;
    bool changes_name_no_files; // they come from a web page
} bg_request;

// NULL if there are errors. Warnings are added to `diag` either way.
bg_scenario *bg_scenario_load(const bg_request *request, bg_diag *diag);
