// The environment that gnuplot is run in.
#pragma once

#include <glib.h>

// This process's own, with settings that only make gnuplot faster. One preloads plots/quick_png.c,
// if that was built beside the program or installed with it.
GStrv bg_gnuplot_environment(void);
