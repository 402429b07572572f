// What the sections on shares of the variance have in common.
#pragma once

#include "analysis/sobol_indices.h"
#include "report/sections/ranking.h"

bg_bar bg_share_bar(bg_estimate share, bool is_noise);
void bg_cell_share(bg_grid *table, bg_estimate share, bool is_noise);

void bg_show_sobol(bg_doc *doc, const bg_study *study, const bg_sobol_indices *sobol,
                   const char *outcome, bool in_full);
