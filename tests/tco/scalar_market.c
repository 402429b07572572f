// The random walks, the price indices, and what one class's node is worth in another's.
#include "scalar_plan.h"

double scalar_walk(const scalar_plan *plan, const char *shocks, int month) {
    double position = 0;
    for (int step = 0; plan->inputs && step * MONTHS_BETWEEN_MARKS < month; step++) {
        char name[40];
        g_snprintf(name, sizeof name, "%s.%d", shocks, step + 1);
        double share_taken = fmin(1, (double)month / MONTHS_BETWEEN_MARKS - step);
        position += number_or(plan->inputs, name, 0) * sqrt(0.5) * share_taken;
    }
    return position;
}

// I(m)
double scalar_rent_index(const scalar_plan *plan, int month) {
    json_t *rent = section(plan, "rent");
    double walk = scalar_walk(plan, "rent.price_shock", month);
    return compounded(number_or(rent, "price_trend", 0), month) *
           exp(number_or(rent, "price_volatility", 0) * walk);
}

// J(t)
double scalar_hardware_index(const scalar_plan *plan, double time) {
    int month = (int)floor(time + SLACK);
    return pow(scalar_rent_index(plan, month) / scalar_rent_index(plan->planned, month),
               number_or(section(plan, "own"), "market_link", 0));
}

static double h100s_per_node(const scalar_plan *plan, const char *gpu) {
    return gpus_per_node(plan, gpu) * number_or(gpu_class(plan, gpu), "h100_equivalent", NAN);
}

double scalar_node_worth(const scalar_plan *plan, const char *gpu, const char *in_nodes_of) {
    return same(gpu, in_nodes_of) ? 1
                                  : h100s_per_node(plan, gpu) / h100s_per_node(plan, in_nodes_of);
}
