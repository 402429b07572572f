#include "page.h"

static void check_page(page made) {
    static const char *const names[] = {
        "<script>alert(1)</script> `touch ran` *a* _b_ | c END system('touch ran')",
        "a|b, \"c\" ![i](x.png) [l](y) &amp; $x$",
        "<img src=x.png> # Heading",
        "Operations owner: **Bold** | <b>",
        "Met: 1. <iframe src=x>",
        "4 G\"'\\ nodes",
        "机器人基础模型"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        CHECK_CONTAINS(made.words, names[i]);
    const char *body = strstr(made.html, "<body>");
    CHECK(!matches(
        body,
        "<(?!/?(body|html|h[123]|p|strong|ul|li|div|table|thead|tbody|tr|th|td|pre|code|img)\\b)"));
    CHECK(!matches(made.html, "<[^>]*\\b(src|href)=(?!\"data:)|<script|@import|url\\("));
    CHECK(!matches(made.markdown, "(?m)(?<!\\\\)[<`]|^# Heading"));
    CHECK_CONTAINS(string_at(made.summary, "name"), "| c\nEND\nsystem");
}

static void check_charts(void) {
    g_autoptr(GDir) folder = g_dir_open(scratch_path("out/charts"), 0, NULL);
    size_t charts = 0;
    for (const char *name = NULL; (name = g_dir_read_name(folder));) {
        if (!g_str_has_suffix(name, ".svg"))
            continue;
        const char *svg = read_text(scratch_path(text_of("out/charts/%s", name)));
        g_autoptr(GMarkupParseContext) parser =
            g_markup_parse_context_new(&(GMarkupParser){0}, 0, NULL, NULL);
        CHECK_THAT(g_markup_parse_context_parse(parser, svg, -1, NULL) &&
                       g_markup_parse_context_end_parse(parser, NULL),
                   "%s is not XML", name);
        CHECK(!matches(svg, "<script|href=['\"][^#]"));
        charts++;
    }
    CHECK(charts >= 12);
    CHECK_CONTAINS(read_text(scratch_path("out/charts/tornado.svg")), "`touch ran` @x 100%s");
    CHECK_TEXT(shell("find . -name ran").out, "");
}

TEST(hostile_names_stay_text_in_every_format) {
    check_page(page_of("'" SOURCE_ROOT "/tests/report/hostile.yaml' -n 512 --store all", true));
    check_charts();
    const char *table = read_text(scratch_path("out/tables/demand.csv"));
    CHECK_CONTAINS(table, "\n'=1+1,\"G\"\"'\\\",");
    CHECK_CONTAINS(table, "\n\"a|b, \"\"c\"\" ![i]");
    CHECK_EQUAL(buygate("compare out out").status, 0);
}

TEST(names_that_a_file_name_cannot_tell_apart_get_a_chart_each) {
    ran result = shell("PATH= \"$BUYGATE\" breakeven " SIMPLE
                       " -o out --set 'extras=[{name: 电, for: own, amount: 5k}, {name: 水, for: "
                       "own, amount: 9k}]' --input extras.电.amount --against extras.水.amount "
                       ">/dev/null && ls out/charts | grep -c breakeven");
    CHECK_TEXT(result.out, "2\n");
}

TEST(hostile_names_of_holdings_stay_text_and_can_be_set) {
    page made = page_of(LAYERED UNCERTAIN_RENT
                        " -n 64 --set 'existing=[{name: \"=1+1\", nodes: 2}]' --set "
                        "'own.orders=[{name: \"Q1 v2.0\", nodes: 1}, {name: \"<b>a|b</b> *c* "
                        "100%s\", month: 6, cover: 70%, node_price: 50k to 70k}]' "
                        "--set 'rent.contracts=[{name: \"`touch ran`, 机器\", months: 6, renew: "
                        "true, discount: 20%, cover: 80%}]' "
                        "--set 'own.orders.Q1 v2.0.nodes=3'",
                        true);
    CHECK_CONTAINS(made.words, "Order 'Q1 v2.0' month 0 3 G ");
    CHECK_CONTAINS(made.words, "Later, order '<b>a|b</b> *c* 100%s': in month 6");
    CHECK_CONTAINS(made.words, "Contract '`touch ran`, 机器': 3 G nodes for 6 months");
    CHECK(!strstr(made.html, "<b>"));
    // The command that repeats the run is an indented block, and so is code already.
    CHECK(!matches(made.markdown, "(?m)^(?!    ).*(?<!\\\\)[<`]"));
    CHECK_TEXT(shell("find . -name ran").out, "");
    const char *table = read_text(scratch_path("out/tables/holdings.csv"));
    CHECK_CONTAINS(table, "\nown,existing,'=1+1,G,");
    CHECK_CONTAINS(table, "\nown,contract,\"`touch ran`, 机器\",G,");
}
