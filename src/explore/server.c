#include "explore/server.h"

#include "base/resource.h"
#include "base/text.h"

#include <errno.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/random.h>

enum { TOKEN_BYTES = 16, LARGEST_BODY = 64 << 10, MOST_CONNECTIONS = 64, IDLE_SECONDS = 120 };

struct bg_server {
    struct MHD_Daemon *daemon;
    bg_session *session;
    char prefix[2 * TOKEN_BYTES + sizeof "//"]; // of every path: /TOKEN/
    char *address;
};

typedef struct {
    unsigned status;
    const char *type;
    char *body; // for g_free()
} reply;

static reply refusal(unsigned status, const char *text) {
    return (reply){status, "text/plain; charset=utf-8", g_strconcat(text, "\n", NULL)};
}

static reply failure(unsigned status, const bg_diag *diag) {
    size_t last = bg_diag_count(diag) - 1;
    while (last > 0 && bg_diag_message(diag, last)->severity != BG_ERROR)
        last--;
    return refusal(status, bg_diag_message(diag, last)->text);
}

typedef struct {
    bg_session *session;
    struct MHD_Connection *connection;
    const GString *body;
    const struct route *route;
} request;

typedef struct route {
    const char *method, *name, *type;
    reply (*serve)(const request *asked);
    const char *resource;
    char *(*make)(const bg_snapshot *snapshot, bg_diag *diag);
} route;

static reply serve_resource(const request *asked) {
    return (reply){MHD_HTTP_OK, asked->route->type,
                   g_strdup(bg_resource_text(asked->route->resource))};
}

static reply serve_news(const request *asked) {
    const char *text =
        MHD_lookup_connection_value(asked->connection, MHD_GET_ARGUMENT_KIND, "after");
    gint64 after = 0;
    if (text && !g_ascii_string_to_signed(text, 10, 0, G_MAXINT64, &after, NULL))
        return refusal(MHD_HTTP_BAD_REQUEST, "`after` must be the last version seen, or 0.");
    return (reply){MHD_HTTP_OK, asked->route->type, bg_session_news(asked->session, after)};
}

static reply serve_question(const request *asked) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    json_t *question = json_loadb(asked->body->str, asked->body->len, 0, NULL);
    const json_int_t revision = bg_session_ask(asked->session, question, diag);
    json_decref(question);
    return revision ? (reply){MHD_HTTP_OK, asked->route->type,
                              g_strdup_printf("{\"revision\": %" JSON_INTEGER_FORMAT "}", revision)}
                    : failure(MHD_HTTP_BAD_REQUEST, diag);
}

static reply serve_download(const request *asked) {
    g_autoptr(bg_snapshot) snapshot = bg_session_snapshot(asked->session);
    g_autoptr(bg_diag) diag = bg_diag_create();
    if (!snapshot)
        return refusal(MHD_HTTP_CONFLICT, "there is no good answer yet.");
    bg_watch *former = bg_watch_set(bg_session_lifetime(asked->session));
    char *text = asked->route->make(snapshot, diag);
    bg_watch_set(former);
    return text ? (reply){MHD_HTTP_OK, asked->route->type, text} : failure(MHD_HTTP_CONFLICT, diag);
}

#define TEXT(kind) "text/" kind "; charset=utf-8"

static const route ROUTES[] = {
    {"GET", "", TEXT("html"), serve_resource, .resource = "src/explore/page/index.html"},
    {"GET", "page.js", TEXT("javascript"), serve_resource, .resource = "src/explore/page/page.js"},
    {"GET", "controls.js", TEXT("javascript"), serve_resource,
     .resource = "src/explore/page/controls.js"},
    {"GET", "page.css", TEXT("css"), serve_resource, .resource = "src/explore/page/page.css"},
    {"GET", "appendix.css", TEXT("css"), serve_resource, .resource = "src/report/doc/appendix.css"},
    {"GET", "news", "application/json", .serve = serve_news},
    {"POST", "ask", "application/json", .serve = serve_question},
    {"GET", "scenario.yaml", TEXT("plain"), serve_download, .make = bg_snapshot_scenario},
    {"GET", "appendix.html", TEXT("html"), serve_download, .make = bg_snapshot_appendix},
};

static enum MHD_Result send_reply(struct MHD_Connection *connection, reply answer) {
    static const char *const headers[][2] = {
        {"Content-Security-Policy",
         "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; connect-src "
         "'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
        {"X-Content-Type-Options", "nosniff"},
        {"Referrer-Policy", "no-referrer"},
        {"Cache-Control", "no-store"}};
    struct MHD_Response *response = MHD_create_response_from_buffer_with_free_callback(
        strlen(answer.body), answer.body, g_free);
    MHD_add_response_header(response, "Content-Type", answer.type);
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++)
        MHD_add_response_header(response, headers[i][0], headers[i][1]);
    const enum MHD_Result result = MHD_queue_response(connection, answer.status, response);
    MHD_destroy_response(response);
    return result;
}

// It takes as long however much of the token is right.
static bool has_token(const bg_server *server, const char *path) {
    const size_t length = strlen(server->prefix);
    unsigned differences = strlen(path) < length;
    for (size_t i = 0; i < length && path[i]; i++)
        differences |= (unsigned char)path[i] ^ (unsigned char)server->prefix[i];
    return differences == 0;
}

static const char *header_of(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

// From the headers alone. A status of 0 admits the request.
static reply admit(const bg_server *server, request *asked, const char *method, const char *path) {
    const char *host = header_of(asked->connection, "Host"),
               *length = header_of(asked->connection, "Content-Length");
    // Any port will do, since ssh may forward another.
    if (!host || !g_regex_match_simple("^(127\\.0\\.0\\.1|localhost|\\[::1\\])(:\\d+)?\\z", host,
                                       G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return refusal(MHD_HTTP_FORBIDDEN, "The host must be 127.0.0.1 or localhost.");
    if (!has_token(server, path))
        return refusal(MHD_HTTP_FORBIDDEN, "Open the whole address that buygate explore printed.");
    for (size_t i = 0; i < G_N_ELEMENTS(ROUTES); i++)
        if (g_str_equal(path + strlen(server->prefix), ROUTES[i].name))
            asked->route = &ROUTES[i];
    if (!asked->route)
        return refusal(MHD_HTTP_NOT_FOUND, "There is nothing at this address.");
    if (!g_str_equal(method, asked->route->method))
        return refusal(MHD_HTTP_METHOD_NOT_ALLOWED, "This address takes another method.");
    if (header_of(asked->connection, "Transfer-Encoding"))
        return refusal(MHD_HTTP_LENGTH_REQUIRED, "Send a Content-Length.");
    if (length && !g_ascii_string_to_unsigned(length, 10, 0, LARGEST_BODY, NULL, NULL))
        return refusal(413, "the request is larger than the limit of 64 kB.");
    return (reply){0};
}

// Called for the headers, for each piece of the body, and once more at its end.
static enum MHD_Result handle(void *context, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *piece,
                              size_t *size, void **body) {
    (void)version;
    const bg_server *server = context;
    request asked = {server->session, connection, *body, NULL};
    const reply refused = admit(server, &asked, method, path);
    if (refused.status)
        return send_reply(connection, refused);
    if (*body && *size == 0)
        return send_reply(connection, asked.route->serve(&asked));
    *body = *body ? g_string_append_len(*body, piece, (gssize)*size) : g_string_new(NULL);
    *size = 0;
    return MHD_YES;
}

static void forget(void *context, struct MHD_Connection *connection, void **body,
                   enum MHD_RequestTerminationCode how) {
    (void)context, (void)connection, (void)how;
    if (*body)
        g_string_free(g_steal_pointer(body), TRUE);
}

bg_server *bg_server_start(bg_session *session, uint16_t port, bg_diag *diag) {
    g_autofree bg_server *server = g_new0(bg_server, 1);
    guint64 token[TOKEN_BYTES / sizeof(guint64)];
    if (getentropy(token, sizeof token) != 0) {
        bg_fail(diag, "cannot make a token: %s.", g_strerror(errno));
        return NULL;
    }
    g_snprintf(server->prefix, sizeof server->prefix,
               "/%016" G_GINT64_MODIFIER "x%016" G_GINT64_MODIFIER "x/", token[0], token[1]);
    server->session = session;
    struct sockaddr_in loopback = {
        .sin_family = AF_INET, .sin_port = g_htons(port), .sin_addr = {g_htonl(INADDR_LOOPBACK)}};
    server->daemon = MHD_start_daemon(
        MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION, port, NULL, NULL, handle,
        server, MHD_OPTION_SOCK_ADDR, &loopback, MHD_OPTION_NOTIFY_COMPLETED, forget, NULL,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT,
        (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (!server->daemon) {
        bg_refuse(diag, BG_NOWHERE, "--port",
                  "cannot listen on 127.0.0.1:%u: %s. Choose another, or leave it out to take a "
                  "free one.",
                  port, g_strerror(errno));
        return NULL;
    }
    server->address = g_strdup_printf(
        "http://127.0.0.1:%u%s",
        MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port, server->prefix);
    return g_steal_pointer(&server);
}

void bg_server_stop(bg_server *server) {
    bg_session_close(server->session);
    MHD_stop_daemon(server->daemon);
    g_free(server->address);
    g_free(server);
}

const char *bg_server_address(const bg_server *server) {
    return server->address;
}
