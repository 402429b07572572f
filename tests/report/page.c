#include "page.h"

static const char *replaced(const char *text, const char *pattern, const char *with) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_DOTALL, 0, NULL);
    return until_test_ends(g_regex_replace_literal(regex, text, -1, 0, with, 0, NULL), g_free);
}

static const char *words_of(const char *html) {
    static const char *const entities[][2] = {
        {"&#x2060;", ""}, {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&amp;", "&"}};
    const char *text = replaced(strstr(html, "<body>"), "<[^>]*>", " ");
    for (size_t i = 0; i < G_N_ELEMENTS(entities); i++)
        text = replaced(text, entities[i][0], entities[i][1]);
    return unwrapped(text);
}

bool matches(const char *text, const char *pattern) {
    return g_regex_match_simple(pattern, text, 0, 0);
}

void check_no_broken_numbers(const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(".{0,60}(\\b(nan|NaN|inf)\\b|\\(null\\)|\\de-\\d\\d|[^"
                                          "\\d,.+]1 (plans|months|nodes)|undefined[%.,] ).{0,40}",
                                          0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    bool broken = g_regex_match(regex, text, 0, &match);
    g_autofree char *where = broken ? g_match_info_fetch(match, 0) : g_strdup("");
    CHECK_THAT(!broken, "a broken number: %s", where);
}

page page_of(const char *arguments, bool with_charts) {
    ran result =
        shell("%s\"$BUYGATE\" run %s -o out --force", with_charts ? "" : "PATH= ", arguments);
    if (result.status != 0)
        abandon_test(result.err, __FILE__, __LINE__);
    const char *html = read_text(scratch_path("out/appendix.html"));
    page made = {json_of(read_text(scratch_path("out/summary.json"))),
                 read_text(scratch_path("out/appendix.md")), html, words_of(html)};
    check_no_broken_numbers(result.out);
    check_no_broken_numbers(made.words);
    if (with_charts) {
        CHECK_CONTAINS(html, "<img src=\"data:image/svg+xml");
        check_no_broken_numbers(shell("grep -h '<text' out/charts/*.svg").out);
    }
    return made;
}
