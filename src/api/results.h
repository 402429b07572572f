#pragma once

#include "base/diag.h"

// Takes over `json`. `folder` holds the plans, or is NULL. NULL after an error.
bg_results *bg_results_create(char *json, const char *folder, bg_diag *diag);
