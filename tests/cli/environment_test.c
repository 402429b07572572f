// Terminals, logs and environment variables.
#include "study/simple.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#define RUN "\"$BUYGATE\" run " SIMPLE UNCERTAIN_RENT " -n 100k --no-report --force -o out"

// All that a short command writes to a terminal.
static const char *on_terminal(const char *line) {
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    REQUIRE(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    CHECK_EQUAL(shell("TERM=xterm %s >%s 2>&1", line, ptsname(terminal)).status, 0);
    GString *seen = g_string_new(NULL);
    char piece[1024];
    for (ssize_t size = 0; (size = read(terminal, piece, sizeof piece)) > 0;)
        g_string_append_len(seen, piece, size);
    close(terminal);
    return until_test_ends(g_string_free(seen, FALSE), g_free);
}

TEST(a_terminal_gets_the_progress_bar_and_no_colour_even_from_a_name) {
    const char *seen = on_terminal("NO_COLOR=1 " RUN " --sweep 'name=\"a\\e[31m\",b'");
    CHECK_CONTAINS(seen, "% of 100,000 plans");
    CHECK_CONTAINS(seen, "2 of 2 runs done");
    CHECK(!strchr(seen, '\033'));
}

TEST(neither_a_batch_nor_an_export_draws_its_bar_into_a_log) {
    ran result = shell(
        RUN " && " RUN
            " --sweep name=a,b -o batch && \"$BUYGATE\" export out --columns saving -o plans.csv");
    CHECK_EQUAL(result.status, 0);
    CHECK(!strpbrk(result.err, "\r\033") && !strpbrk(result.out, "\r\033"));
    CHECK(!strstr(result.err, "% of"));
}

// OpenMP itself reports the size of each team.
static const char *teams_of(const char *line) {
    return shell("export OMP_DISPLAY_AFFINITY=true OMP_AFFINITY_FORMAT='team of %%N'; "
                 "%s 2>&1 | grep -o 'team of [0-9]*' | sort -u | tail -n 1",
                 line)
        .out;
}

TEST(omp_num_threads_sets_the_threads_unless_the_flag_does) {
    CHECK_TEXT(teams_of("OMP_NUM_THREADS=3 " RUN), "team of 3\n");
    CHECK_TEXT(teams_of("OMP_NUM_THREADS=5 " RUN " --threads 2"), "team of 2\n");
    CHECK_TEXT(teams_of("OMP_NUM_THREADS=3 \"$BUYGATE\" export out --columns inputs"),
               "team of 3\n");
    CHECK_TEXT(teams_of("OMP_NUM_THREADS=2 \"$BUYGATE\" explain out --percentile 5 --threads 3"),
               "team of 3\n");
}
