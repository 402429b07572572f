// Root finding that copes with steps, flats and brackets as wide as the doubles.
#pragma once

typedef double bg_function(double x, void *context);

// The least x in [low, high] with f(x) >= 0, for an f that rises; `high` if there is none. It
// stops early at any x with |f(x)| <= tolerance.
double bg_root_rising(bg_function *f, void *context, double low, double high, double tolerance);
