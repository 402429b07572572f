// What the page has asked and what it has been told, shared between the server's threads and the
// one that works. Each request makes a new revision, which stops the work on the one before.
#pragma once

#include "explore/explorer.h"

typedef struct bg_session bg_session;

// Takes over the file's study and the changes to start with.
bg_session *bg_session_start(bg_study *file, const char *priors, bg_changes *changes);
// Stops all work, and ends every wait.
void bg_session_close(bg_session *session);
void bg_session_free(bg_session *session);

// Reads the file again if its text has changed. For one thread to call, every so often.
void bg_session_check_file(bg_session *session);

// `request` has one of: changes, a list of [path, value]; vendor; undo, a path; reset; choose.
// It waits a moment for the first answer, so that a slider being dragged asks no faster than it is
// answered. Returns the revision, or 0 after an error.
json_int_t bg_session_ask(bg_session *session, json_t *request, bg_diag *diag);

// Waits some seconds for a version later than `after`, and gives as JSON text {version, revision,
// parts}. Those are the parts that are new since, each as {revision, content}.
char *bg_session_news(bg_session *session, json_int_t after);

// Of the last good answer, for the caller to release. NULL if there has been none.
bg_snapshot *bg_session_snapshot(bg_session *session);
// For other long work, which closing stops.
bg_watch *bg_session_lifetime(bg_session *session);
