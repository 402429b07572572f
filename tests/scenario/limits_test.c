// Each limit in docs/limits.md that the reader enforces, and files made to exhaust it.
#include "reading.h"
#include "scenario/load.h"

// `count` copies of `item`, each with its number in place of any @.
static const char *repeated(const char *item, int count) {
    GString *text = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        g_autoptr(GString) numbered = g_string_new(item);
        g_string_replace(numbered, "@", text_of("%d", i), 0);
        g_string_append(text, numbered->str);
    }
    return until_test_ends(g_string_free(text, FALSE), g_free);
}

#define WORK "demand: [{gpu: H100, nodes: 1, months: 1, utilization: 1}]\n"

TEST(each_limit_is_allowed_and_one_more_is_refused) {
    static const struct {
        const char *before, *item, *after;
        int limit;
        const char *message;
    } limits[] = {
        {"demand:\n", "- {gpu: H100, nodes: 1, months: 0.01, utilization: 1}\n", "", 1000,
         "more than 1000 rows"},
        {WORK "options:\n", "  o@: {like: own}\n", "", 62, "more than 64 options"},
        {WORK "uncertain:\n", "  u@: 1 to 2\n", "", 1000, "more than 1,000 entries"},
        {WORK "exit_month: 1 to 2\nuncertain:\n", "  u@: 1 to 2\n", "", 999,
         "more than 1000 uncertain inputs"},
        {WORK "extras:\n", "- {name: e@, for: own, amount: 1}\n", "", 1000, "more than 1,000"},
        {WORK "existing:\n", "- {name: e@, nodes: 1}\n", "", 64, "more than 64 entries"},
        {WORK "own:\n orders:\n", " - {name: o@, nodes: 1}\n", "", 64, "more than 64 entries"},
        {WORK "rent:\n contracts:\n", " - {name: c@, nodes: 1, price: 2}\n", "", 64,
         "more than 64 entries"},
        {WORK "gpus:\n", "  g@: {}\n", "", 100, "more than 100 entries"},
        {WORK "vendors:\n", "  v@: {}\n", "", 200, "more than 200 entries"},
        {WORK "rent: {regions: [", "r@, ", "]}", 100, "more than 100 entries"},
        {WORK "name: ", "n", "", 10000, "more than 10,000 bytes"},
        {WORK "options: {", "é", ": {like: own}}", 200, "200 characters at most"},
        {WORK "exit_month: {dist: mixture, of: [1, {dist: mixture, of: [", "@, ", "]}]}", 30,
         "32 parts at most"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        for (int extra = 0; extra < 2; extra++) {
            const char *items = repeated(limits[i].item, limits[i].limit + extra);
            loaded result =
                try_loading(text_of("%s%s%s", limits[i].before, items, limits[i].after), NULL);
            CHECK_THAT(extra ? !result.scenario && strstr(result.messages, limits[i].message)
                             : result.scenario != NULL,
                       "%s, and %d more: %.300s", limits[i].message, extra, result.messages);
        }
    }
}

static void check_refused(const char *text, const char *message) {
    loaded result = try_loading(text, NULL);
    CHECK_THAT(!result.scenario && strstr(result.messages, message), "%s: %.300s", message,
               result.messages);
}

// Each anchor from a1 on is `pattern` with the one before in place of @.
static const char *doubling(const char *first, const char *pattern, int count) {
    GString *text = g_string_new(text_of(WORK "x-0: &a0 %s\n", first));
    for (int i = 1; i <= count; i++) {
        g_string_append_printf(text, "x-%d: &a%d %s\n", i, i, pattern);
        g_string_replace(text, "@", text_of("*a%d", i - 1), 0);
    }
    g_string_append_printf(text, "exit_month: *a%d\n", count);
    return until_test_ends(g_string_free(text, FALSE), g_free);
}

TEST(aliases_cannot_multiply_the_work) {
    check_refused(doubling("[1, 1]", "[@, @]", 25), "too large");
    check_refused(doubling(repeated("0", 9000), "[@, @]", 11), "too large");
    check_refused(doubling("1", "[@]", 40), "too deeply nested");
    check_refused(doubling("1 to 2", "{dist: mixture, of: [@, @]}", 6), "32 parts at most");
    check_refused(doubling("{use: u}", "{use: u, times: @, plus: @}", 6), "32 uses at most");
    check_refused(text_of("name: %s", repeated("[", 40)), "more than 32 levels of nesting");
}

TEST(reading_stops_after_a_hundred_errors) {
    const char *rows = repeated("- {gpu: X@, nodes: 1, months: 1, utilization: 1}\n", 900);
    g_auto(GStrv) errors =
        g_strsplit(try_loading(text_of("demand:\n%s", rows), NULL).messages, " error: ", -1);
    CHECK_NEAR(g_strv_length(errors), 100, 5);
}

TEST(files_that_are_too_large) {
    g_autofree char *blank = g_strnfill(3 * (8 << 20) + 1, ' ');
    const bg_request request = {.sources = &(bg_source){"given.yaml", blank}, .source_count = 1};
    g_autoptr(bg_diag) diag = bg_diag_create();
    REQUIRE(!bg_scenario_load(&request, diag));
    CHECK_CONTAINS(bg_diag_message(diag, 0)->text, "larger than the limit of 8 MB");
    blank[(8 << 20) + 1] = '\0';
    check_refused(blank, "larger than the limit of 8 MB");
}

TEST(a_prior_cannot_be_made_of_itself) {
    const bg_source sources[] = {
        {"plan.yaml", WORK "exit_month: {prior: loop}"},
        {"priors/mine.yaml", "loop: {value: {dist: mixture, of: [{prior: loop}]}}"}};
    g_autoptr(bg_diag) diag = bg_diag_create();
    REQUIRE(!bg_scenario_load(&(bg_request){.sources = sources, .source_count = 2}, diag));
    CHECK_CONTAINS(bg_diag_message(diag, 0)->text, "made of no other prior");
}
