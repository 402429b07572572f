#pragma once

#include "base/diag.h"

// Takes over `json`. `folder`, if given, holds the plans, and the summary that stands in for a NULL
// `json`. NULL after an error.
bg_results *bg_results_create(char *json, const char *folder, bg_diag *diag);
