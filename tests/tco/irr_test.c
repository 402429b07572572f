#include "support/suite.h"
#include "tco/irr.h"

static bg_irr irr_of_years(const double *amounts, size_t count) {
    bg_flow flows[16];
    for (size_t i = 0; i < count; i++)
        flows[i] = (bg_flow){12 * (double)i, amounts[i]};
    return bg_irr_of(flows, count);
}

#define IRR(...) irr_of_years((double[]){__VA_ARGS__}, G_N_ELEMENTS(((double[]){__VA_ARGS__})))

// From the manual of numpy-financial.
TEST(irr_gives_the_published_rates) {
    CHECK_EQUAL(IRR(-100, 39, 59, 55, 20).kind, BG_IRR_RETURN);
    CHECK_NEAR(IRR(-100, 39, 59, 55, 20).rates[0], 0.28095, 5e-6);
    CHECK_NEAR(IRR(-100, 0, 0, 74).rates[0], -0.0955, 5e-5);
    CHECK_EQUAL(IRR(1, 2, 3).kind, BG_IRR_ALWAYS_AHEAD);
    CHECK_EQUAL(IRR(1, 2, 3).count, 0);
}

TEST(irr_tells_a_loan_and_a_sure_loss_from_a_return) {
    CHECK_EQUAL(IRR(100, -110).kind, BG_IRR_BORROWING);
    CHECK_NEAR(IRR(100, -110).rates[0], 0.1, 1e-12);
    CHECK_EQUAL(IRR(-1, -2).kind, BG_IRR_ALWAYS_BEHIND);
    // Its signs change twice, but its discriminant is negative.
    CHECK_EQUAL(IRR(-100, 250, -160).kind, BG_IRR_ALWAYS_BEHIND);
    CHECK_EQUAL(bg_irr_of(NULL, 0).kind, BG_IRR_NO_FLOWS);
}

// The flows are the coefficients of a polynomial in 1 + rate, made from its roots.
TEST(irr_finds_every_rate_however_close) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 200; trial++) {
        const size_t count = 2 + (size_t)trial % 3;
        double amounts[5] = {-1}, rates[4];
        for (size_t k = 0; k < count; k++) {
            const double gap = k == 1 && trial % 2 ? 0.001 : g_rand_double_range(random, 0.05, 0.6);
            rates[k] = (k > 0 ? rates[k - 1] : -0.7) + gap;
            for (size_t i = k + 1; i > 0; i--)
                amounts[i] -= (1 + rates[k]) * amounts[i - 1];
        }
        const bg_irr irr = irr_of_years(amounts, count + 1);
        CHECK_EQUAL(irr.kind, BG_IRR_SEVERAL);
        REQUIRE(irr.count == count);
        for (size_t k = 0; k < count; k++)
            CHECK_NEAR(irr.rates[k], rates[k], 1e-7);
    }
}

TEST(irr_takes_a_sale_at_its_own_time) {
    const bg_flow flows[] = {{0, -100}, {7.5, 120}};
    CHECK_NEAR(bg_irr_of(flows, 2).rates[0], pow(1.2, 12 / 7.5) - 1, 1e-12);
}
