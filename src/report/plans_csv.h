// A run's plans as CSV: the plan's number, then the chosen columns. Undefined values are empty.
#pragma once

#include "replay/replay.h"

char *bg_plans_csv_header(const bg_study *study, const bg_excerpt *excerpt);
// Replaces the page's text with its lines.
void bg_plans_csv_page(const bg_page *page);
