// The value of a flag, or of a setting in the C API. Errors call it `name`, and leave the result
// alone.
#pragma once

#include "base/diag.h"

#include <stdint.h>

bg_status bg_setting_whole(const char *name, const char *text, uint64_t least, uint64_t most,
                           uint64_t *value, bg_diag *diag);
// Above 0 and below 1.
bg_status bg_setting_share(const char *name, const char *text, double *share, bg_diag *diag);
bg_status bg_setting_choice(const char *name, const char *text, const char *const *choices,
                            size_t count, int *choice, bg_diag *diag);
