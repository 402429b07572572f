// Opt-in, since it needs chromium, chromium-driver and python3-selenium: set
// BUYGATE_TEST_BROWSER=1.
#include "served.h"

#include <stdio.h>

TEST(in_a_browser_the_page_finds_what_run_gives) {
    if (g_strcmp0(g_getenv("BUYGATE_TEST_BROWSER"), "1") != 0) {
        (void)fputs("SKIPPED, nothing checked (set BUYGATE_TEST_BROWSER=1) ... ", stdout);
        return;
    }
    const ran result = shell("/usr/bin/python3 -B '" SOURCE_ROOT "/tests/explore/meeting.py' "
                             "\"$BUYGATE\" '" SOURCE_ROOT "/runs/starter.yaml'");
    CHECK_THAT(result.status == 0, "%s", result.err);
}
