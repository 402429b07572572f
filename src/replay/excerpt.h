// Columns and plans of a run, as users name them.
#pragma once

#include "replay/replay.h"

// An input that is called what something else is gets `inputs.` in front. The study owns the name.
const char *bg_column_name(const bg_study *study, size_t column);

// These refuse what they cannot read under the name of `flag`.

bg_status bg_choose_outcome(const bg_study *study, const char *name, const char *flag,
                            size_t *column, bg_diag *diag);

// A list of names, `outcomes`, `inputs` or `all`. Adds a size_t for each column that is not there
// yet.
bg_status bg_choose_columns(const bg_study *study, const char *list, const char *flag,
                            GArray *columns, bg_diag *diag);
// Numbers and ranges, as in 0-99,500. Adds a bg_plan_range for each.
bg_status bg_choose_plans(const bg_study *study, const char *list, const char *flag, GArray *ranges,
                          bg_diag *diag);
