// The body of the appendix, as those who sign read it.
#include "page.h"

#define TERMS                                                                                      \
    " --set discount_rate=10% --set tax.rate=25% --set own.residual_value=25% --set "              \
    "own.payment=cash --set own.apr=8% --set own.finance_months=12 --set own.lease_rate=9% "

static const char *body_of(page made) {
    const char *annex = strstr(made.words, "Technical annex");
    REQUIRE(annex);
    return text_of("%.*s", (int)(annex - made.words), made.words);
}

TEST(the_body_speaks_of_finance_and_the_annex_of_statistics) {
    page made =
        page_of(SIMPLE UNCERTAIN_RENT TERMS "--set own.availability='90% to 99%' -n 1024", true);
    const char *body = unwrapped(body_of(made));
    for (const char *const *word =
             (const char *[]){"NPV at 10%, after tax", "NPV at 10%, before tax", "IRR, after tax",
                              "EBITDA effect", "Depreciation", "Cash (proposed)", "Lease",
                              "Rents repeat 2023 to 2025", "Weak evidence.", "CFO", "CEO", NULL};
         *word; word++)
        CHECK_CONTAINS(body, *word);
    for (const char *const *word = (const char *[]){"P10", "P90", "±", "Shapley", "Sobol", NULL};
         *word; word++) {
        CHECK_THAT(!strstr(body, *word), "the body has %s", *word);
        CHECK_CONTAINS(made.words, *word);
    }
    CHECK_CONTAINS(made.markdown, "charts/bridge.png");
}

// The base plan's ratio is 1.40, and the line holds above a rent of $2.5685.
TEST(a_line_that_fails_shows_its_odds_and_not_the_base_plans_value) {
    const char *body = unwrapped(body_of(page_of(SIMPLE UNCERTAIN_RENT " -n 4096", false)));
    CHECK_CONTAINS(body, "at least 1.2 72% of plans 80% fails: not often enough");
    CHECK_CONTAINS(body, "The base plan meets every line (rent-to-own ratio 1.40;");
    body = unwrapped(body_of(
        page_of(SIMPLE UNCERTAIN_RENT " -n 4096 --force --set gate.confidence=72%", false)));
    CHECK_CONTAINS(body, "just under 72% of plans 72% fails");
}

TEST(the_signers_are_those_named) {
    const char *body = unwrapped(
        body_of(page_of(SIMPLE " --set 'gate.signers=[\"Dean, Science\", <b>Bursar]'", false)));
    CHECK_CONTAINS(body, "Head of operations Dean, Science <b>Bursar");
    CHECK(!strstr(body, "CFO"));
}

TEST(a_missing_or_double_irr_is_said_in_words) {
    static const char *const cases[][2] = {
        {"--set own.payment=leased --set own.lease_rate=9% --set own.finance_months=12",
         "The base plan has none: owning is ahead at any rate"},
        {"--set gpus.G.rent_price=0", "The base plan has none: owning is behind at any rate"},
        {"--set 'extras=[{name: x, for: own, amount: 180k, month: 11}]'",
         "The base plan has more than one ("},
        {"--set gate.candidate=rent --set gate.baseline=own", "like a loan at"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_CONTAINS(unwrapped(buygate("cost " SIMPLE " %s", cases[i][0]).out), cases[i][1]);
}

// Its tax saving comes with or without a sale.
TEST(a_write_off_is_not_called_resale) {
    const char *taxed = SIMPLE " --force --set tax.rate=25% --set own.depreciation_months=24";
    CHECK(!strstr(page_of(taxed, false).words, "counts on selling"));
    // The nodes keep half their value, which adds 180,000 after tax to 144,576.
    CHECK_CONTAINS(page_of(text_of("%s --set own.residual_value=25%%", taxed), false).words,
                   "Without resale, owning saves $145k, so 55% of the saving rests on it");
}

TEST(a_stress_that_dips_says_how_low) {
    CHECK_CONTAINS(page_of(SIMPLE " --set 'stresses.Dip={rents: {3: 30%, 9: 100%}}'", false).words,
                   "Rents reach 30% of today's in 3 months, then 100% in 9, and stay");
}
