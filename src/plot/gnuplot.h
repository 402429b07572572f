// Draws charts by running gnuplot, with no shell in between.
#pragma once

#include "plot/chart.h"

#define BG_CHART_FOLDER "charts"

bool bg_gnuplot_is_installed(void);

// Writes NAME.gp for each chart into `folder`/charts and, if gnuplot is installed, NAME.svg and
// NAME.png, and NAME.pdf on request.
bg_status bg_charts_draw(const GPtrArray *charts, const char *folder, bool with_pdf, int threads,
                         bg_diag *diag);
// The same with no PNG, which takes most of the time.
bg_status bg_charts_draw_svg(const GPtrArray *charts, const char *folder, bg_diag *diag);

// Removes the charts that an earlier run left there, and nothing else.
void bg_charts_remove(const char *folder);
