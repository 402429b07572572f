// Serves the page until a signal asks it to stop.
#include "cli/commands.h"
#include "cli/progress.h"
#include "explore/server.h"

#include <stdio.h>

enum { FILE_CHECK_MICROSECONDS = 200000 };

// Those of --set are the page's first, so that it can undo them, and the file stays the yardstick.
static bg_changes *first_changes(const arguments *given, bg_diag *diag) {
    g_autoptr(GPtrArray) changes = bg_changes_create();
    for (guint i = 0; i < given->values[FLAG_SET]->len; i++) {
        g_auto(GStrv) halves = g_strsplit(given->values[FLAG_SET]->pdata[i], "=", 2);
        if (g_strv_length(halves) != 2 || !bg_changes_add(changes, halves[0], halves[1], false)) {
            bg_refuse(diag, BG_NOWHERE, "--set",
                      "write PATH=VALUE, as in own.availability=95%%, at most %d times.",
                      BG_MOST_CHANGES);
            return NULL;
        }
    }
    return g_steal_pointer(&changes);
}

static void open_browser(const char *address, bg_diag *diag) {
    g_autoptr(GError) error = NULL;
    if (!g_spawn_async(NULL, (char *[]){"xdg-open", (char *)address, NULL}, NULL,
                       G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, &error))
        bg_warn(diag, BG_NOWHERE, NULL, "cannot open a browser: %s. Open the address yourself.",
                error->message);
}

static void serve(const arguments *given, bg_session *session, const char *address, bg_diag *diag) {
    printf("%s\nThe file is never changed from there. Press Ctrl-C to stop.\n", address);
    (void)fflush(stdout);
    if (!flag_text(given, FLAG_NO_OPEN))
        open_browser(address, diag);
    show_messages(diag);
    for (; !bg_stop_asked(); g_usleep(FILE_CHECK_MICROSECONDS))
        bg_session_check_file(session);
}

int command_explore(const arguments *given, bg_diag *diag) {
    uint64_t port = 0;
    flag_whole(given, FLAG_PORT, 0, UINT16_MAX, &port, diag);
    g_autoptr(GPtrArray) changes = first_changes(given, diag), none = g_ptr_array_new();
    arguments unchanged = *given;
    unchanged.values[FLAG_SET] = none;
    bg_study *file = open_study(&unchanged, diag);
    if (!file)
        return BG_BAD_INPUT;
    progress_hide();
    progress_defer_signals();
    bg_session *session =
        bg_session_start(file, flag_text(given, FLAG_PRIORS), g_steal_pointer(&changes));
    bg_server *server = bg_server_start(session, (uint16_t)port, diag);
    const bg_status status = server ? BG_OK : BG_BAD_INPUT;
    if (server) {
        serve(given, session, bg_server_address(server), diag);
        bg_server_stop(server);
    }
    bg_session_free(session);
    return (int)status;
}
