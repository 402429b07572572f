// Breaking text into lines.
#pragma once

#include <glib.h>

// Lines of at most `width` terminal columns, broken at spaces where there are any. Control
// characters become spaces. There is always at least one line.
GStrv bg_wrap(const char *text, size_t width);

// At most `width` columns, with the middle left out if need be: the ends tell names apart.
char *bg_shorten(const char *text, size_t width);
