// The real program, with a gnuplot that never answers.
#include "run/runs.h"
#include "study/simple.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PATIENCE_MILLISECONDS = 600000 };

// It starts a child of its own. Both hold a pipe open, whose end shows that both are gone.
static int lay_hanging_gnuplot(void) {
    const char *pipe = scratch_path("alive");
    unlink(pipe);
    REQUIRE(mkfifo(pipe, 0600) == 0);
    const char *script = text_of("#!/bin/sh\nexec 3>'%s'\nsleep 900 &\nenv >&3\nwait\n", pipe);
    REQUIRE(chmod(scratch_file("bin/gnuplot", script), 0700) == 0);
    return open(pipe, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

// Reads until the text shows or, if that is NULL, until the end.
static const char *read_until(int descriptor, const char *text) {
    GString *seen = g_string_new(NULL);
    char piece[4096];
    for (ssize_t size = 1; size > 0 && !(text && strstr(seen->str, text));) {
        REQUIRE(poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, PATIENCE_MILLISECONDS) == 1);
        size = read(descriptor, piece, sizeof piece);
        g_string_append_len(seen, piece, MAX(size, 0));
    }
    return until_test_ends(g_string_free(seen, FALSE), g_free);
}

static GPid start_with_fake(const char *seconds, const char *arguments) {
    g_autofree char *path = g_strdup(g_getenv("PATH"));
    g_setenv("PATH", text_of("%s:%s", scratch_path("bin"), path), TRUE);
    g_setenv("BUYGATE_GNUPLOT_SECONDS", seconds, TRUE);
    const GPid child = start_buygate(arguments);
    g_unsetenv("BUYGATE_GNUPLOT_SECONDS");
    g_setenv("PATH", path, TRUE);
    return child;
}

#define SMALL_RUN "run " SIMPLE " -n 64 --force -o out --threads 2"

static void check_results_are_kept(void) {
    CHECK_CONTAINS(unwrapped(read_text(scratch_path("log"))), "buygate report out");
    CHECK(!strstr(read_text(scratch_path("out/appendix.html")), "<img"));
    SUCCEED("verify out");
}

TEST(a_gnuplot_that_hangs_is_ended_and_the_results_are_kept) {
    const int alive = lay_hanging_gnuplot();
    const int status = end_buygate(start_with_fake("1", SMALL_RUN), 0);
    CHECK_FAILS(((ran){status, "", read_text(scratch_path("log"))}), 1, "after 1 s, and was ended");
    // On a busy machine it may have been ended before it opened the pipe.
    if (read(alive, &(char){0}, 1) != 0)
        read_until(alive, NULL);
    close(alive);
    check_results_are_kept();
}

TEST(a_signal_ends_gnuplot_and_all_that_it_started) {
    static const char *const commands[] = {SMALL_RUN, "report out --threads 1",
                                           "breakeven " SIMPLE " -o charts --threads 1"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        const int alive = lay_hanging_gnuplot();
        const GPid child = start_with_fake("900", commands[i]);
        const char *environment = read_until(alive, "BUYGATE_GNUPLOT_SECONDS");
        const int status = end_buygate(child, i % 2 ? SIGINT : SIGTERM);
        CHECK_FAILS(((ran){status, "", read_text(scratch_path("log"))}), 1, "stopped.");
        environment = text_of("%s%s", environment, read_until(alive, NULL));
        close(alive);
        CHECK(g_getenv("LD_PRELOAD") || !strstr(environment, "LD_PRELOAD"));
        CHECK(!strstr(environment, "MALLOC_MMAP"));
        if (i < 2)
            check_results_are_kept();
    }
}

// Neither would end by itself.
TEST(a_terminal_shows_the_phase_and_a_signal_ends_it) {
    static const char *const cases[][2] = {
        {"sensitivity " REFERENCE " -n 1e10 --threads 1", "Analysing: sensitivity, "},
        {"breakeven " SIMPLE " -o charts", "Drawing charts [                ]   0% of "}};
    const int alive = lay_hanging_gnuplot();
    g_setenv("TERM", "xterm", TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
        REQUIRE(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
        unlink(scratch_path("log"));
        REQUIRE(symlink(ptsname(terminal), scratch_path("log")) == 0);
        const GPid child = start_with_fake("900", cases[i][0]);
        CHECK_CONTAINS(read_until(terminal, cases[i][1]), cases[i][1]);
        kill(child, SIGINT);
        CHECK_CONTAINS(read_until(terminal, NULL), "error: stopped.");
        CHECK_EQUAL(end_buygate(child, 0), 1);
        close(terminal);
    }
    close(alive);
}
