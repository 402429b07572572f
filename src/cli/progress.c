#include "cli/progress.h"

#include "base/format.h"

#include <glib.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { BAR_WIDTH = 24, LINE_WIDTH = 78, REDRAW_MICROSECONDS = 100000 };

static volatile sig_atomic_t stop_asked;

static void ask_to_stop(int signal_number) {
    (void)signal_number;
    stop_asked = 1;
}

static void on_stop_signals(void (*handler)(int)) {
    // A second signal ends the program at once.
    struct sigaction action = {.sa_handler = handler, .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

progress progress_start(uint64_t plans) {
    on_stop_signals(ask_to_stop);
    return (progress){plans, isatty(STDERR_FILENO), g_get_monotonic_time(), 0};
}

bool progress_update(void *context, uint64_t plans_done) {
    progress *self = context;
    int64_t now = g_get_monotonic_time();
    if (self->on_terminal && now - self->drawn >= REDRAW_MICROSECONDS) {
        double done = (double)plans_done / (double)self->plans,
               seconds = (double)(now - self->started) / 1e6;
        g_autofree char *bar = g_strnfill((gsize)(done * BAR_WIDTH), '#');
        // The first rounds are short and slow, and would give a wild guess.
        g_autofree char *line = g_strdup_printf(
            "[%-*s] %3d%% of %s plans, %s left", BAR_WIDTH, bar, (int)(100 * done),
            bg_count((double)self->plans).s,
            self->drawn ? bg_duration(seconds * (1 - done) / done).s : "measuring the time");
        (void)fprintf(stderr, "\r%-*s", LINE_WIDTH, line);
        self->drawn = now;
    }
    return !stop_asked;
}

void progress_end(const progress *self) {
    on_stop_signals(SIG_DFL);
    if (self->drawn)
        (void)fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
}

bool progress_interrupted(void) {
    return stop_asked;
}
