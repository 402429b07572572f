// Serves a session's page on 127.0.0.1, to whoever has the token in its address.
#pragma once

#include "explore/session.h"

typedef struct bg_server bg_server;

// A port of 0 takes a free one. NULL after an error.
bg_server *bg_server_start(bg_session *session, uint16_t port, bg_diag *diag);
// Closes the session too, since requests wait on it.
void bg_server_stop(bg_server *server);

const char *bg_server_address(const bg_server *server);
