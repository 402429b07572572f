// Opt-in, since it needs Chromium and Poppler's pdftotext: set BUYGATE_TEST_BROWSER=1.
#include "page.h"

#include <unistd.h>

static void check_first_page(const char *html, const char *paper) {
    g_autoptr(GString) sized = g_string_new(html);
    g_string_replace(sized, "</style>", text_of("@page { size: %s; }</style>", paper), 1);
    scratch_file("print.html", sized->str);
    ran printed = shell("chromium --headless %s --disable-gpu --disable-quic --no-first-run "
                        "--disable-background-networking "
                        "--disable-component-update --disable-sync "
                        "--user-data-dir=\"$PWD/profile\" --no-pdf-header-footer "
                        "--print-to-pdf=print.pdf \"file://$PWD/print.html\" >&2 && pdftotext "
                        "-layout -l 1 print.pdf -",
                        geteuid() == 0 ? "--no-sandbox" : "");
    if (printed.status != 0)
        abandon_test(printed.err, __FILE__, __LINE__);
    const char *first = unwrapped(printed.out);
    CHECK_THAT(matches(first, "Verdict: .*Total commitment.*Holds in.*All lines "
                              "together.*Operations owner.*CEO"),
               "on %s: %s", paper, first);
    CHECK(!strstr(first, "Does it beat"));
}

TEST(the_first_printed_page_holds_the_verdict_and_the_signatures) {
    if (g_strcmp0(g_getenv("BUYGATE_TEST_BROWSER"), "1") != 0) {
        (void)fputs("SKIPPED, nothing checked (set BUYGATE_TEST_BROWSER=1) ... ", stdout);
        return;
    }
    // Every line of the gate, with written conditions and a warning, makes the longest first page.
    page made =
        page_of("'" SOURCE_ROOT
                "/runs/robotics-lab.yaml' -n 1024 --set gate.max_capex=3M --set gate.max_cost=5M "
                "--set 'company={cash: 9M, burn_per_month: 100k}' --set uncertain.unused='1 to 2'",
                true);
    check_first_page(made.html, "A4");
    check_first_page(made.html, "letter");
}
