// Two runs side by side. `names` are their folders.
#pragma once

#include "replay/comparison.h"
#include "report/doc/doc.h"

void bg_show_comparison(bg_doc *doc, const bg_comparison *comparison, const char *const names[2]);
char *bg_comparison_json(const bg_comparison *comparison, const char *const names[2]);
