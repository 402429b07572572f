#include "cli/progress.h"

#include "base/format.h"
#include "base/watch.h"

#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { BAR_WIDTH = 16, LINE_WIDTH = 78, REDRAW_MICROSECONDS = 100000, ECHO_MICROSECONDS = 200000 };

static bg_watch watch;
static atomic_int deferrals;
static atomic_bool on_terminal, line_shown;
static _Atomic int64_t first_asked;

// Times are in microseconds.
static struct {
    GMutex mutex;
    GCond ending;
    GThread *ticker;
    int64_t drawn;
    int64_t started; // when the phase was first seen, or 0
    int64_t counted; // when it was first seen to count, or 0
    uint64_t first_done;
} display;

static _Noreturn void exit_stopped(void) {
    static const char words[] = "\nbuygate: error: stopped.\n";
    const size_t skipped = !line_shown;
    G_GNUC_UNUSED ssize_t written =
        write(STDERR_FILENO, words + skipped, sizeof words - 1 - skipped);
    _exit(BG_FAILED);
}

// Asking again ends the program at once. `timeout` and Slurm can send one request twice, though.
static void ask_to_stop(int signal_number) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    int64_t now = (int64_t)time.tv_sec * G_USEC_PER_SEC + time.tv_nsec / 1000, never = 0;
    if (atomic_compare_exchange_strong(&first_asked, &never, now)) {
        watch.stop = true;
        if (deferrals == 0)
            exit_stopped();
    } else if (now - first_asked > ECHO_MICROSECONDS) {
        (void)signal(signal_number, SIG_DFL);
        (void)raise(signal_number);
    }
}

static bg_word duration(double microseconds) {
    return bg_duration(microseconds / G_USEC_PER_SEC);
}

// A resumed run starts part of the way along.
static void describe_share(GString *line, const char *unit, uint64_t done, uint64_t total,
                           int64_t now) {
    const double share = (double)done / (double)total;
    g_autofree char *bar = g_strnfill((gsize)(share * BAR_WIDTH), '#');
    g_string_append_printf(line, " [%-*s] %3d%% of %s %s", BAR_WIDTH, bar, (int)(100 * share),
                           bg_count((double)total).s, unit);
    if (!display.counted) {
        display.counted = now;
        display.first_done = done;
    }
    if (done > display.first_done && done < total)
        g_string_append_printf(line, ", %s left",
                               duration((double)(now - display.counted) * (double)(total - done) /
                                        (double)(done - display.first_done))
                                   .s);
}

static void draw(const char *phase, int64_t now) {
    const char *step = watch.step, *unit = watch.unit;
    const uint64_t total = watch.total, reached = watch.done, done = MIN(reached, total),
                   costed = watch.costed;
    g_autoptr(GString) line = g_string_new(phase);
    if (step && total > 1)
        g_string_append_printf(line, " %s of %s", bg_count((double)done + 1).s,
                               bg_count((double)total).s);
    if (step)
        g_string_append_printf(line, ": %s", step);
    if (unit && total > 0)
        describe_share(line, unit, done, total, now);
    else if (costed > 0)
        g_string_append_printf(line, ", %s plans costed", bg_count((double)costed).s);
    // The clock shows life where nothing else moves.
    if (now - display.started >= G_USEC_PER_SEC && !(unit && done > display.first_done))
        g_string_append_printf(line, ", %s so far", duration((double)(now - display.started)).s);
    line_shown = true;
    (void)fprintf(stderr, "\r%-*.*s", LINE_WIDTH, LINE_WIDTH, line->str);
    display.drawn = now;
}

// With the mutex held. The line is wiped between phases, which is where commands print.
static void refresh(void) {
    const char *phase = watch.phase;
    const int64_t now = g_get_monotonic_time();
    if (!phase) {
        if (atomic_exchange(&line_shown, false))
            (void)fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
        display.started = display.counted = 0;
        return;
    }
    display.started = display.started ? display.started : now;
    const bool is_new = watch.unit && watch.total > 0 && watch.costed > 0 && !display.counted;
    if (on_terminal && (is_new || now - MAX(display.drawn, display.started) >= REDRAW_MICROSECONDS))
        draw(phase, now);
}

static void show_change(bg_watch *self) {
    (void)self;
    g_mutex_lock(&display.mutex);
    refresh();
    g_mutex_unlock(&display.mutex);
}

static void *tick(void *unused) {
    g_mutex_lock(&display.mutex);
    for (; on_terminal; refresh())
        g_cond_wait_until(&display.ending, &display.mutex,
                          g_get_monotonic_time() + REDRAW_MICROSECONDS);
    g_mutex_unlock(&display.mutex);
    return unused;
}

void progress_start(void) {
    struct sigaction action = {.sa_handler = ask_to_stop, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    bg_watch_set(&watch);
    on_terminal = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    if (!on_terminal)
        return;
    watch.changed = show_change;
    display.ticker = g_thread_try_new("progress", tick, NULL, NULL);
}

void progress_hide(void) {
    g_mutex_lock(&display.mutex);
    on_terminal = false;
    g_cond_signal(&display.ending);
    g_mutex_unlock(&display.mutex);
    if (display.ticker)
        g_thread_join(g_steal_pointer(&display.ticker));
}

void progress_defer_signals(void) {
    deferrals++;
}

void progress_allow_signals(void) {
    deferrals--;
}
