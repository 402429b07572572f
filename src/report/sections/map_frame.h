// The axes and the table that every view of a map shares.
#pragma once

#include "report/sections/sections.h"

// Draws `cells`, by rows, against the map's two parameters. The key's last entry is the script's
// mark for the base values, so add the others first.
void bg_map_fill_chart(bg_chart *chart, const bg_study *study, const bg_map *map,
                       const char *heading, const double *cells);

// The study owns the text.
typedef const char *bg_map_cell_text(const bg_study *study, const bg_map *map, size_t cell);
// Six values of each parameter, laid out as the chart is.
bg_grid *bg_map_table(const bg_study *study, const bg_map *map, bg_map_cell_text *text_of);
