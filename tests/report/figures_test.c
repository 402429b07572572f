// The appendix's figures are those of summary.json.
#include "page.h"

// The figure at the pattern's '#' must be the summary's, to the last digit that it shows.
static void check_figure(page made, const char *pattern, const char *path, double sign) {
    g_autoptr(GString) full = g_string_new(pattern);
    g_string_replace(full, "#", "(-?)\\$?([\\d,]*\\d)(?:\\.(\\d+))?([kM%]?)", 1);
    g_autoptr(GRegex) regex = g_regex_new(full->str, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!CHECK_THAT(g_regex_match(regex, made.words, 0, &match), "nothing reads '%s'", pattern))
        return;
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    g_autoptr(GString) digits = g_string_new(text_of("%s%s.%s", parts[1], parts[2], parts[3]));
    g_string_replace(digits, ",", "", 0);
    double scale = *parts[4] == 'k' ? 1e3 : *parts[4] == 'M' ? 1e6 : *parts[4] == '%' ? 0.01 : 1;
    double shown = scale * g_ascii_strtod(digits->str, NULL),
           truth = sign * number_at(made.summary, path);
    // Trailing zeros may stand for digits that the error does not support.
    double step = pow(10, -(double)strlen(parts[3]));
    for (const char *last = parts[2] + strlen(parts[2]) - 1;
         !*parts[3] && last > parts[2] && *last == '0'; last--)
        step *= 10;
    CHECK_THAT(fabs(shown - truth) <= fmin(0.51 * step * scale, 0.06 * fabs(truth)),
               "'%s' against %s = %g", parts[0], path, truth);
}

TEST(the_appendix_shows_the_figures_of_the_summary) {
    static const char *const gains[][2] = {
        {"passes the gate in # of plans, but", "gate/p_all/value"},
        {"cheaper than renting on demand in #", "p_candidate_cheaper/value"},
        {"and saves # on average over 36 months", "outcomes/saving/mean"},
        {"rent-to-own ratio #;", "gate/lines/min_ratio/base"},
        {"at least 1.2 #", "gate/lines/min_ratio/value"},
        {"at most 36 months #", "gate/lines/max_payback_months/value"},
        {"own \\(candidate\\) 8 H100 nodes #", "outcomes/own.cost/mean"},
        {"rent \\(baseline\\) – \\S+ # to", "outcomes/rent.cost/p10"},
        {"the base plan's, a saving of #", "base/outcomes/saving"},
        {"the middle plan is a saving of #", "outcomes/saving/p50"},

        {"fall between a loss of \\S+ and a saving of #", "outcomes/saving/p90"},
        {"Saving, not discounted #", "base/npv"},
        {"IRR #", "base/irr/rates/0"},
        {"IRR \\S+ # \\(middle", "analyses/irr/p50"},
        {"from the start \\S+ #", "analyses/stresses/2/p_gate/value"},
        {"confidence, budget #", "outcomes/own.cost/p80"},
        {"before any resale or discounting, is #", "outcomes/own.cash_out/p80"},
        {"P90 Jan to Mar 2027 #", "analyses/cash/candidate_by_quarter/0/mean"},
        {"selling the hardware for #", "base/outcomes/own.resale"},
        {"would have cost # less", "analyses/early_exit/saving/mean"},
        {"That describes # of", "analyses/when_it_loses/coverage/value"},
        {"or better above #/GPU-hour", "analyses/breakeven/rent-price/base/even"},
        {"would lower the expected cost by #", "analyses/evpi"},
        {"plans, the expected cost is #", "analyses/optimize/confirmed/cost"},
        {"Total cost \\S+ #", "base/outcomes/own.cost"},
        {"Chance of not paying back within 36 months #", "p_no_payback/value"},
        {"This run costed # plans", "plans"}};
    static const char *const losses[][2] = {
        {"fall between a loss of #", "outcomes/saving/p10"},
        {"one plan in ten loses #", "outcomes/saving/p10"},
        {"worst 10% of plans, owning loses #", "outcomes/saving/worst_10"}};
    page made = page_of(REFERENCE " -n 8192", false);
    for (size_t i = 0; i < G_N_ELEMENTS(gains); i++)
        check_figure(made, gains[i][0], gains[i][1], 1);
    for (size_t i = 0; i < G_N_ELEMENTS(losses); i++)
        check_figure(made, losses[i][0], losses[i][1], -1);
}

TEST(what_would_be_signed_is_worked_out_from_the_terms) {
    // A quarter down, with 10,000 to build out and 12 months of hosting at 4,000.
    page made = page_of(
        SIMPLE " -n 1 --set own.payment=financed --set own.apr=0 --set own.down_payment=25% --set "
               "own.buildout_labor=10k --set own.hosting_per_kw_month=100",
        false);
    CHECK_CONTAINS(made.words, "4 G nodes month 0 $480k $130k $538k");
}

TEST(every_example_makes_an_appendix) {
    for (const char *const *name =
             (const char *[]){"robotics-lab", "one-node", "startup", "pretraining-500b", "starter",
                              "growing-startup", "inference-service", "university", NULL};
         *name; name++) {
        page made = page_of(text_of("'" SOURCE_ROOT "/runs/%s.yaml' -n 256", *name), false);
        CHECK_CONTAINS(made.words, text_of("Verdict: %s", string_at(made.summary, "gate/verdict")));
        CHECK_CONTAINS(made.words, ". Method");
    }
}
