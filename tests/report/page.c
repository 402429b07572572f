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

const char *text_around(const char *text, const char *pattern) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    REQUIRE(regex);
    return g_regex_match(regex, text, 0, &match) && g_match_info_fetch_pos(match, 0, &start, NULL)
               ? text_of("%.120s", text + MAX(0, start - 70))
               : NULL;
}

void check_no_broken_numbers(const char *text) {
    const char *where =
        text_around(text, "\\b(nan|NaN|inf)\\b|\\(null\\)|\\de-\\d\\d|undefined[%.,] |"
                          "[^\\w,.+]1 (plans|months|nodes)");
    CHECK_THAT(!where, "a broken number: %s", where);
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

const char *captured(const char *text, const char *pattern) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    REQUIRE(regex);
    return g_regex_match(regex, text, 0, &match)
               ? until_test_ends(g_match_info_fetch(match, 1), g_free)
               : NULL;
}

bool is_figure_of(const char *figure, double value) {
    if (!figure)
        return false;
    const char *digits = replaced(figure, "[^\\d.]", ""), *point = strchr(digits, '.');
    const char suffix = figure[strlen(figure) - 1];
    const double unit = suffix == '%'   ? 0.01
                        : suffix == 'k' ? 1e3
                        : suffix == 'M' ? 1e6
                        : suffix == 'B' ? 1e9
                                        : 1,
                 shown = (strchr(figure, '-') ? -unit : unit) * g_ascii_strtod(digits, NULL);
    if (g_ascii_isalpha(*figure))
        return *figure == 'u' ? value < shown : value > shown;
    double step = point ? unit * pow(0.1, (double)strlen(point + 1)) : unit;
    for (size_t i = strlen(digits) - 1; !point && suffix != '%' && i > 0 && digits[i] == '0'; i--)
        step *= 10;
    return fabs(shown - value) <= 0.5001 * step;
}
