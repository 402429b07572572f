// Seeded portfolios, varied so that between them they reach every kind of first page.
#pragma once

#include "support/portfolios.h"

// A valid scenario, which belongs to the running test.
json_t *varied_portfolio(guint32 seed);
