#include "cli/progress.h"

#include "base/format.h"

#include <glib.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { BAR_WIDTH = 24, LINE_WIDTH = 78, REDRAW_MICROSECONDS = 100000, ECHO_MICROSECONDS = 200000 };

static volatile sig_atomic_t stop_asked;
static _Atomic int64_t first_asked;

// Asking again ends the program at once. `timeout` and Slurm can send one request twice, though.
static void ask_to_stop(int signal_number) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    int64_t now = (int64_t)time.tv_sec * G_USEC_PER_SEC + time.tv_nsec / 1000;
    if (!stop_asked) {
        first_asked = now;
        stop_asked = 1;
    } else if (now - first_asked > ECHO_MICROSECONDS) {
        (void)signal(signal_number, SIG_DFL);
        (void)raise(signal_number);
    }
}

static void on_stop_signals(void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

progress progress_start(uint64_t plans) {
    on_stop_signals(ask_to_stop);
    return (progress){.plans = plans,
                      .on_terminal =
                          isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0};
}

static void draw(progress *self, uint64_t plans_done, int64_t now) {
    double done = (double)plans_done / (double)self->plans;
    // A resumed run starts part of the way along, and --until starts twice.
    bool measured = self->drawn && plans_done > self->first_done;
    if (!measured) {
        self->started = now;
        self->first_done = plans_done;
    }
    double seconds = (double)(now - self->started) / G_USEC_PER_SEC *
                     (double)(self->plans - plans_done) /
                     (double)MAX(plans_done - self->first_done, 1);
    g_autofree char *bar = g_strnfill((gsize)(done * BAR_WIDTH), '#');
    g_autofree char *left =
        measured ? g_strconcat(", ", bg_duration(seconds).s, " left", NULL) : NULL;
    g_autofree char *line =
        g_strdup_printf("[%-*s] %3d%% of %s plans%s", BAR_WIDTH, bar, (int)(100 * done),
                        bg_count((double)self->plans).s,
                        plans_done == self->plans ? ", finishing" : (left ? left : ""));
    (void)fprintf(stderr, "\r%-*s", LINE_WIDTH, line);
    self->drawn = now;
}

bool progress_update(void *context, uint64_t plans_done) {
    progress *self = context;
    int64_t now = g_get_monotonic_time();
    if (self->on_terminal && self->plans > 0 &&
        (now - self->drawn >= REDRAW_MICROSECONDS || plans_done == self->plans))
        draw(self, MIN(plans_done, self->plans), now);
    return !stop_asked;
}

void progress_end(const progress *self) {
    if (!stop_asked)
        on_stop_signals(SIG_DFL);
    if (self->drawn)
        (void)fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
}

bool progress_interrupted(void) {
    return stop_asked;
}
