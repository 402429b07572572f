// Seeded portfolios over the whole model, with many values on its edges. Every size is stated.
#pragma once

#include <glib.h>
#include <jansson.h>

enum { RANDOM_PORTFOLIOS = 200 };

// A valid scenario, which belongs to the running test.
json_t *random_portfolio(guint32 seed);
// The same, with what an earlier decision left behind: deliveries, tax bases, contracts and debts.
json_t *random_portfolio_with_a_past(guint32 seed);
