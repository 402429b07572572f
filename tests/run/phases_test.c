// The main job under a watch, from reading the scenario to the appendix.
#include "run/run.h"
#include "run/runs.h"

#include <sys/inotify.h>
#include <unistd.h>

#define OPEN_SIZES SOURCE_ROOT "/tests/study/layered.yaml"
static const char *const CHANGES[] = {"gpus.G.rent_price={dist: uniform, min: 2, max: 4}",
                                      "own.orders=[{name: first}]"};

typedef struct {
    bg_watch watch;
    const char *stop_in; // the name of a phase or a step
    GMutex mutex;
    GString *seen;
} follower;

static void follow(bg_watch *watch) {
    follower *self = (follower *)watch;
    const char *step = watch->step, *name = step ? step : watch->phase;
    g_mutex_lock(&self->mutex);
    if (name && !strstr(self->seen->str, name))
        g_string_append_printf(self->seen, "%s; ", name);
    g_mutex_unlock(&self->mutex);
    if (name && g_strcmp0(name, self->stop_in) == 0)
        watch->stop = true;
}

// Returns the phases seen, and then the last error if it failed.
static const char *run_until(const char *stop_in, const char *folder) {
    bg_init();
    follower self = {{.changed = follow}, stop_in, .seen = g_string_new(NULL)};
    g_autoptr(bg_diag) diag = bg_diag_create();
    const bg_run_request request = {.folder = scratch_path(folder), .resume = true, .report = true};
    g_autofree char *path = g_strdup(g_getenv("PATH"));
    g_setenv("PATH", "", TRUE); // and so no gnuplot
    bg_watch_set(&self.watch);
    g_autoptr(bg_study) study = bg_study_open(&(bg_request){.file = OPEN_SIZES,
                                                            .changes = CHANGES,
                                                            .change_count = G_N_ELEMENTS(CHANGES)},
                                              diag);
    if (study)
        study->recipe.plans = 9000;
    if (!study || bg_run(study, &request, NULL, diag) != BG_OK) {
        CHECK_EQUAL(bg_diag_error_count(diag), 1);
        g_string_append(self.seen, bg_diag_message(diag, bg_diag_count(diag) - 1)->text);
    }
    bg_watch_set(NULL);
    g_setenv("PATH", path, TRUE);
    return until_test_ends(g_string_free(self.seen, FALSE), g_free);
}

TEST(every_phase_has_a_name_and_a_stop_in_it_loses_nothing) {
    static const char *const phases[] = {"Searching for the open sizes",
                                         "Preparing",
                                         "Sampling",
                                         "Searching for a stronger rival",
                                         "sensitivity",
                                         "break-even",
                                         "the map",
                                         "weaknesses",
                                         "better terms",
                                         "the search",
                                         "vendors",
                                         "cash",
                                         "the spread",
                                         "stresses"};
    enum { SAMPLING = 2 };
    const char *whole = run_until(NULL, "whole");
    for (size_t i = 0; i < G_N_ELEMENTS(phases); i++) {
        CHECK_CONTAINS(whole, phases[i]);
        const char *stopped = run_until(phases[i], "out");
        CHECK_CONTAINS(stopped, text_of("%s; stopped", phases[i]));
        CHECK_EQUAL(shell("test -e out/results.h5").status, 1);
        if (i > SAMPLING) {
            CHECK_CONTAINS(stopped, "the plans are kept");
            CHECK_EQUAL(plans_saved("out"), 2 * BG_CHUNK);
        }
    }
    CHECK(!strstr(run_until(NULL, "out"), "stopped"));
    CHECK(are_same("whole", "out"));
}

// NFS keeps such a file under another name, so its folder cannot be removed.
static void check_none_deleted_while_open(const char *line, int status) {
    const int events = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    REQUIRE(shell("rm -rf out && mkdir -p out/unfinished && touch out/unfinished/mine").status ==
            0);
    REQUIRE(inotify_add_watch(events, scratch_path("out/unfinished"),
                              IN_CREATE | IN_DELETE | IN_CLOSE) >= 0);
    CHECK_EQUAL(shell("%s", line).status, status);
    g_autoptr(GHashTable) deleted = g_hash_table_new(g_str_hash, g_str_equal);
    static _Alignas(struct inotify_event) char bytes[1 << 16];
    const ssize_t size = read(events, bytes, sizeof bytes);
    for (const char *at = bytes; at < bytes + size;) {
        const struct inotify_event *event = (const void *)at;
        at += sizeof *event + event->len;
        if (event->mask & IN_DELETE)
            g_hash_table_add(deleted, (void *)event->name);
        else if (event->len > 0)
            CHECK_THAT(!g_hash_table_contains(deleted, event->name), "%s", event->name);
    }
    CHECK(g_hash_table_contains(deleted, "layout"));
    CHECK_TEXT(shell("ls out/unfinished").out, "mine\n");
    close(events);
}

TEST(no_file_is_deleted_while_it_is_open) {
    check_none_deleted_while_open("\"$BUYGATE\" " QUIET_RUN "-n 9000 -o out", 0);
    check_none_deleted_while_open("ulimit -f 200 && \"$BUYGATE\" " QUIET_RUN "-n 100 -o out", 1);
}
