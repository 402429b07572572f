// The environment that gnuplot is run in.
#pragma once

#include <glib.h>

// This process's own. If plots/quick_png.c was built beside the program, or installed with it, that
// is preloaded too.
GStrv bg_gnuplot_environment(void);
