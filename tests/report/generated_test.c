// Generated portfolios go through the whole report, whose first page must say what summary.json
// holds. BUYGATE_TEST_PORTFOLIOS=N tries N of them.
#include "base/format.h"
#include "page.h"
#include "varied.h"

#include <stdlib.h>

#define OPTIONS " -n 256 --threads 1"

typedef struct {
    guint32 seed;
    json_t *scenario, *summary;
    const char *words; // of the first page
    const char *candidate, *course;
    bool uncertain, passes;
} trial;

#define EXPECT(it, condition)                                                                      \
    CHECK_THAT(condition, "portfolio %u: %s, in: %.1800s", (it)->seed, #condition, (it)->words)

static bool says(const trial *it, const char *phrase) {
    return strstr(it->words, phrase);
}

static bool quotes(const trial *it, const char *pattern, double value) {
    return is_figure_of(captured(it->words, pattern), value);
}

static bool quotes_if_said(const trial *it, const char *pattern, double value) {
    return !matches(it->words, pattern) || quotes(it, pattern, value);
}

static double number(const trial *it, const char *path) {
    return number_at(it->summary, path);
}

static bool has(const trial *it, const char *path) {
    json_t *json = json_at(it->summary, path);
    return !json_is_null(json) && !json_is_false(json);
}

static double cost_of(json_t *summary, const char *option) {
    return number_at(summary, text_of("outcomes/%s.cost/mean", option));
}

static bool buys_nothing(const trial *it) {
    return says(it, "the best size is nothing");
}

static void check_verdict(const trial *it) {
    const char *hardest = string_at(it->summary, "gate/hardest");
    const double odds = number(it, text_of("gate/against/%s/p_all/value", hardest));
    EXPECT(it, says(it, text_of("Verdict: %s", string_at(it->summary, "gate/verdict"))));
    if (buys_nothing(it)) {
        EXPECT(it, !json_object_get(json_at(it->summary, "fleet"), it->candidate));
        EXPECT(it, says(it, "Verdict: rent") && !says(it, "support signing"));
        return;
    }
    EXPECT(it, it->passes == (odds >= number(it, "gate/confidence")));
    if (it->uncertain) {
        EXPECT(it, quotes(it, "passes the gate.{0,18} in (?:just under )?" FIGURE, odds));
        EXPECT(it, says(it, it->passes ? "and the policy asks" : "but the policy asks"));
        EXPECT(it, quotes(it, "policy asks for " FIGURE, number(it, "gate/confidence")));
    } else {
        EXPECT(it, says(it, it->passes ? "passes the gate's" : "fails the gate's"));
    }
    EXPECT(it, says(it, "nobody is named") == !has(it, "gate/ops_owner"));
}

static void check_saving(const trial *it) {
    const double saving = number(it, "outcomes/saving/mean"),
                 low = number(it, "outcomes/saving/p10");
    if (says(it, "It is a tie")) {
        EXPECT(it, fabs(saving) < 0.01 && fabs(low) < 0.01);
    } else if (!it->uncertain) {
        EXPECT(it, quotes(it, saving > 0 ? "It costs " FIGURE " less" : "It costs " FIGURE " more",
                          fabs(saving)));
    } else {
        EXPECT(it, quotes(it, saving > 0 ? "plans and saves " FIGURE : "plans and loses " FIGURE,
                          fabs(saving)));
        EXPECT(it, quotes(it, "It is cheaper than .*? in " FIGURE,
                          number(it, "p_candidate_cheaper/value")));
        EXPECT(it,
               fabs(low) < 0.01 ||
                   quotes(it, low > 0 ? "in ten save " FIGURE : "in ten loses " FIGURE, fabs(low)));
    }
}

static bool is_a(json_t *holding, const char *kind) {
    return g_str_equal(string_at(holding, "kind"), kind);
}

static const char *nodes_of(json_t *holding) {
    return text_of("%s %s node", bg_count(number_at(holding, "nodes")).s,
                   string_at(holding, "gpu"));
}

// Each size to sign is one that the option holds, and no order, nor today's contract, is left
// unsaid.
static void check_steps(const trial *it, json_t *summary) {
    const char *steps = string_at(it->summary, "advice/steps");
    json_t *holdings = json_at(summary, text_of("base/options/%s/holdings", it->course));
    g_autoptr(GString) unexplained = g_string_new(steps);
    for (size_t i = 0; i < json_array_size(holdings); i++) {
        json_t *holding = json_array_get(holdings, i);
        if (is_a(holding, "existing") || number_at(holding, "nodes") == 0)
            continue;
        const bool said = strstr(steps, text_of(" %s", nodes_of(holding)));
        g_string_replace(unexplained, text_of(" %s", nodes_of(holding)), " ", 0);
        if (number_at(holding, "month") == 0)
            EXPECT(it, said);
        else if (is_a(holding, "order"))
            EXPECT(it, said || matches(steps, "later order|by the rule"));
    }
    // An order that an exit forestalls in the base plan has no nodes there.
    if (!json_object_get(it->scenario, "exit_month"))
        EXPECT(it, !matches(unexplained->str,
                            "(order|lease|reserve|about) [\\d,]+ [XYZ] nodes?\\b(?! for ')"));
}

static void check_course(const trial *it) {
    const bool overruled = has(it, "advice/overrules_gate"), signs = it->passes && !overruled;
    EXPECT(it, says(it, string_at(it->summary, "advice/steps") + 1) ||
                   says(it, text_of("ake option '%s'.", it->course)));
    EXPECT(it, says(it, "The numbers support") == signs);
    EXPECT(it, !says(it, "no nodes to purchase") || !says(it, "support signing"));
    EXPECT(it, says(it, "Do not sign yet") == overruled);
    EXPECT(it, buys_nothing(it) || g_str_equal(it->course, it->candidate) == signs);
    EXPECT(it, says(it, "Another order does pass") == has(it, "advice/better_order"));
    if (has(it, "advice/better_order"))
        EXPECT(it, number(it, "advice/better_order/p_gate") >= number(it, "gate/confidence"));
    else
        EXPECT(it, says(it, "Look again in") == has(it, "advice/look_again"));
    if (says(it, "Look again in"))
        EXPECT(it, quotes(it, "Look again in month (\\d+)", number(it, "advice/look_again/month")));
    if (says(it, "rents are then above"))
        EXPECT(it, quotes(it, "then above " FIGURE, number(it, "advice/look_again/rent_above")));
    if (says(it, "better way to rent") || says(it, "face it"))
        EXPECT(it, !says(it, "The numbers would pass"));
    EXPECT(it,
           quotes_if_said(it, "forgoes the saving of " FIGURE, number(it, "outcomes/saving/mean")));
}

// `summary` is of a run that has the course among its options.
static void check_policy_cost(const trial *it, json_t *summary) {
    const double forgone = cost_of(summary, it->course) - cost_of(summary, it->candidate);
    const char *pattern = has(it, "advice/overrules_gate") ? "saves " FIGURE
                                                             "(?: on average)?, but fails the gate"
                                                           : "Following the policy costs " FIGURE;
    EXPECT(it, has(it, "advice/policy_cost") == (forgone >= 1));
    EXPECT(it, matches(it->words, pattern) == (forgone >= 1));
    EXPECT(it, quotes_if_said(it, pattern, forgone));
    if (has(it, "advice/policy_cost"))
        EXPECT(it, fabs(number(it, "advice/policy_cost/value") - forgone) < 0.01);
}

static json_t *run_with(const char *changes) {
    return json_from(
        buygate("run plan.json" OPTIONS " --no-report --json -o pasted --force %s", changes));
}

// Pastes the line offered. Returns the summary of the run that has it.
static json_t *check_stronger_rival(const trial *it) {
    const char *name = string_at(it->summary, "advice/stronger_rival/option"),
               *recipe = string_at(it->summary, "advice/stronger_rival/recipe");
    EXPECT(it, says(it, text_of("%s: %s", name, recipe)));
    json_t *pasted =
        run_with(text_of("--set 'options.%s=%s' --set gate.baseline=%s", name, recipe, name));
    EXPECT(it, quotes(it, "one could .*?, for " FIGURE, cost_of(pasted, name)));
    if (buys_nothing(it))
        return pasted;
    const double saving = number_at(pasted, "outcomes/saving/mean");
    EXPECT(it, quotes(it,
                      saving >= 0
                          ? "better way to rent.*Against that, .*? saves " FIGURE "[^.]*, where"
                          : "better way to rent.*Against that, .*? loses " FIGURE "[^.]*, where",
                      fabs(saving)));
    EXPECT(it, quotes_if_said(it, "the gate's odds are " FIGURE,
                              number_at(pasted, "gate/p_all/value")));
    if (says(it, "The verdict would be rent"))
        EXPECT(it, g_str_equal(string_at(pasted, "gate/verdict"), "rent"));
    return pasted;
}

static void check_left_out(const trial *it) {
    json_t *cheaper = json_at(it->summary, "advice/cheaper_outside_gate");
    EXPECT(it, says(it, "leaves out a cheaper option") == (json_array_size(cheaper) > 0));
    for (size_t i = 0; i < json_array_size(cheaper); i++) {
        const char *name = json_string_value(json_array_get(cheaper, i)),
                   *role = captured(it->words, text_of("under gate: (\\w+): %s\\b", name));
        EXPECT(it, cost_of(it->summary, name) < cost_of(it->summary, it->candidate));
        EXPECT(it, it->passes || cost_of(it->summary, name) <
                                     cost_of(it->summary, string_at(it->summary, "baseline")));
        EXPECT(it, quotes(it, text_of("Option '%s' costs %s", name, FIGURE),
                          cost_of(it->summary, name)));
        if (!EXPECT(it, role))
            continue;
        ran pasted = buygate("check plan.json --json --set gate.%s=%s", role, name);
        if (EXPECT(it, pasted.status == 0))
            CHECK_TEXT(string_at(json_of(pasted.out), role), name);
    }
}

#define NO_MONEY "(\\$|€)0(?![.\\d]*[1-9])"

static void check_no_slips(const trial *it, const char *appendix) {
    const char *slip = text_around(
        appendix, "-" NO_MONEY "|-0%|\\b(saves?|loses) " NO_MONEY
                  "|[^\\w,.]1 ([XYZ] nodes(?! owned)|years|rows)|\\b(the the|of of)\\b");
    CHECK_THAT(!slip, "portfolio %u: %s", it->seed, slip);
    slip = text_around(
        it->words,
        "policy costs " NO_MONEY "| 0 [XYZ] nodes|held to 0%|0%, not under 1%|"
        "at nothing|1 of the 1 v|month 0 are at least \\d\\d%|over 99%, not 100%|[Kk]eep the "
        "[^.]*keep the|month [0-5] if rents");
    CHECK_THAT(!slip, "portfolio %u: %s", it->seed, slip);
    EXPECT(it, g_str_equal(string_at(it->summary, "currency"), "$") || !says(it, "$"));
}

static void check_portfolio(guint32 seed) {
    trial it = {.seed = seed, .scenario = varied_portfolio(seed)};
    scratch_file("plan.json", until_test_ends(json_dumps(it.scenario, JSON_INDENT(1)), free));
    const page made = page_of("plan.json" OPTIONS, false);
    it.summary = made.summary;
    it.words = captured(made.words, "(Verdict: .*?)Sign-off");
    REQUIRE(it.words);
    it.candidate = string_at(it.summary, "candidate");
    it.course = string_at(it.summary, "advice/option");
    it.uncertain = says(&it, " of plans") || says(&it, "expected cost") || says(&it, "on average");
    it.passes = true;
    json_t *failed = json_at(it.summary, "gate/failed");
    for (size_t i = 0; i < json_array_size(failed); i++)
        it.passes &= !g_str_equal(json_string_value(json_array_get(failed, i)), "confidence");

    check_no_slips(&it, made.words);
    check_verdict(&it);
    if (!buys_nothing(&it))
        check_saving(&it);
    check_course(&it);
    check_left_out(&it);
    json_t *with_course = says(&it, "better way to rent") ? check_stronger_rival(&it) : it.summary;
    check_steps(&it, with_course);
    check_policy_cost(&it, with_course);
}

TEST(generated_portfolios_get_a_first_page_that_says_what_their_summary_holds) {
    // Between them, these reach each course of action and each slip that is looked for.
    static const guint32 usual[] = {0, 3, 4, 5, 6, 8, 12, 22, 25, 41, 42, 52, 58, 77, 98, 119, 213};
    const char *asked = g_getenv("BUYGATE_TEST_PORTFOLIOS");
    const guint64 count = asked ? g_ascii_strtoull(asked, NULL, 10) : G_N_ELEMENTS(usual);
    for (guint32 i = 0; i < count; i++)
        check_portfolio(asked ? i : usual[i]);
}
