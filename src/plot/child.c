#include "plot/child.h"

#include "base/watch.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { USUAL_PATIENCE = 30, MOST_PATIENCE = 86400, POLL_MILLISECONDS = 5, MOST_UNUSED = 256 << 20 };

int bg_child_patience_seconds(void) {
    const char *text = g_getenv("BUYGATE_GNUPLOT_SECONDS");
    gint64 seconds = 0;
    return text && g_ascii_string_to_signed(text, 10, 1, MOST_PATIENCE, &seconds, NULL)
               ? (int)seconds
               : USUAL_PATIENCE;
}

// In a group of its own, it can be ended with all that it starts. It also ends if buygate is
// killed.
static void set_apart(void *unused) {
    (void)unused;
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

// False if the output did not end in time. A long gap means that this process was suspended, which
// is not held against the child.
static bool read_to_the_end(const bg_child *child, int descriptor, GString *output) {
    const int64_t patience = (int64_t)bg_child_patience_seconds() * G_USEC_PER_SEC;
    int64_t waited = 0;
    while (waited < patience && output->len < MOST_UNUSED && !bg_stop_asked()) {
        const int64_t before = g_get_monotonic_time();
        char piece[65536];
        if (poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, POLL_MILLISECONDS) > 0) {
            const ssize_t size = read(descriptor, piece, sizeof piece);
            if (size == 0 || (size < 0 && errno != EINTR))
                return true;
            g_string_append_len(output, piece, MAX(size, 0));
            if (child->take && child->take(child->context, output))
                waited = 0;
        }
        const int64_t gap = g_get_monotonic_time() - before;
        waited += MIN(gap, G_USEC_PER_SEC / 2);
    }
    return false;
}

bool bg_child_run(const bg_child *child, GString *output, GError **error) {
    GPid process = 0;
    int descriptor = -1;
    const GSpawnFlags flags = G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH |
                              (child->errors < 0 ? G_SPAWN_STDERR_TO_DEV_NULL : 0);
    if (!g_spawn_async_with_pipes_and_fds(child->folder, child->arguments, NULL, flags, set_apart,
                                          NULL, -1, -1, child->errors, NULL, NULL, 0, &process,
                                          NULL, &descriptor, NULL, error))
        return false;
    const bool ended = read_to_the_end(child, descriptor, output);
    kill(-process, SIGKILL);
    kill(process, SIGKILL);
    close(descriptor);
    while (waitpid(process, NULL, 0) < 0 && errno == EINTR)
        ;
    if (!ended)
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_AGAIN, "it was ended");
    return ended;
}
