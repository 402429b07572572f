#include "battery.h"

#define KEPT(result, clear)                                                                        \
    until_test_ends(until_test_ends(g_memdup2(&result, sizeof result), g_free),                    \
                    (GDestroyNotify)clear)

bg_tenths tenths_of(const bg_subject *subject, size_t plans) {
    bg_tenths result = bg_tenths_find(subject, sample_of(subject, plans));
    KEPT(result, bg_tenths_clear);
    return result;
}

bg_rank_correlations rank_correlations_of(const bg_subject *subject, size_t plans) {
    bg_rank_correlations result = bg_rank_correlations_find(subject, sample_of(subject, plans));
    KEPT(result, bg_rank_correlations_clear);
    return result;
}

bg_sobol_indices sobol_of(const bg_subject *subject, size_t plans) {
    bg_sobol_indices result;
    REQUIRE(bg_sobol_indices_find(subject, plans, &result, test_diag()) == BG_OK);
    KEPT(result, bg_sobol_indices_clear);
    return result;
}

bg_shapley shapley_of(const bg_subject *subject, size_t plans) {
    bg_shapley result;
    REQUIRE(bg_shapley_find(subject, NULL, plans, &result, test_diag()) == BG_OK);
    KEPT(result, bg_shapley_clear);
    return result;
}

bg_information information_of(const bg_subject *subject, size_t plans) {
    bg_information result = bg_information_on_gain(subject, sample_of(subject, plans));
    KEPT(result, bg_information_clear);
    return result;
}

bg_discovery discovery_of(const bg_subject *subject, size_t plans) {
    return bg_discovery_find(subject, sample_of(subject, plans), BG_LOWER, 0);
}
