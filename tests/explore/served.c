#include "served.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#define PLANS "-n 5000"

const char PLAN[] = "name: Plan\n"
                    "gpus:\n"
                    "  H100: {node_price: 235k to 300k, rent_price: 3.90 to 5.00}  # quotes\n"
                    "demand:\n"
                    "  - {name: work, gpu: H100, nodes: 8, months: 36, utilization: 55% to 90%}\n"
                    "rent:\n"
                    "  contracts:\n"
                    "    - {name: yearly, months: 12, renew: true, discount: 20%, cover: 50%}\n"
                    "own:\n"
                    "  orders: [{name: first, nodes: 6}]\n"
                    "  site_setup: 15k\n"
                    "  hosting_per_kw_month: 700\n"
                    "gate: {ops_owner: Ada}\n";

int stop_serving(served *server) {
    int status = 0;
    kill(server->process, SIGTERM);
    waitpid(server->process, &status, 0);
    server->process = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

// A sanitizer's finding shows in the status.
static void release(void *memory) {
    served *server = memory;
    if (server->process)
        CHECK_THAT(stop_serving(server) == 0, "the server failed");
    json_decref(server->parts);
    g_free(server);
}

served *serve_with(const char *before, const char *scenario, const char *flags) {
    scratch_file("plan.yaml", scenario);
    const char *line =
        text_of("%s exec '" BUYGATE_PROGRAM "' explore plan.yaml %s 2>>server.log", before, flags);
    served *server = until_test_ends(g_new0(served, 1), release);
    int output = -1;
    REQUIRE(g_spawn_async_with_pipes(
        scratch_path("."), (char *[]){"/bin/sh", "-c", (char *)line, NULL}, NULL,
        G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &server->process, NULL, &output, NULL, NULL));
    FILE *printed = fdopen(output, "r");
    char first[200] = "";
    const bool started = fgets(first, sizeof first, printed) != NULL;
    (void)fclose(printed);
    if (!started)
        abandon_test(read_text(scratch_path("server.log")), __FILE__, __LINE__);
    server->address = text_of("%s", g_strchomp(first));
    server->parts = json_object();
    return server;
}

served *serve(const char *scenario) {
    served *server = serve_with("", scenario, "--no-open " PLANS);
    wait_for(server, "done", 1);
    return server;
}

response fetch(const char *address, const char *options) {
    const ran result =
        shell("curl -q -sS --noproxy '*' --path-as-is -o body -w '%%{http_code}' %s '%s'", options,
              address);
    if (result.status != 0)
        abandon_test(result.err, __FILE__, __LINE__);
    return (response){(int)strtol(result.out, NULL, 10), read_text(scratch_path("body"))};
}

response get(const served *server, const char *route) {
    return fetch(text_of("%s%s", server->address, route), "");
}

response post(const served *server, const char *body) {
    scratch_file("question", body);
    return fetch(text_of("%sask", server->address), "--data-binary @question");
}

void wait_for(served *server, const char *part, json_int_t revision) {
    enum { MOST_SILENCES = 10 };
    for (int silences = 0; json_integer_value(json_object_get(json_object_get(server->parts, part),
                                                              "revision")) < revision;) {
        json_t *news = json_of(get(server, text_of("news?after=%lld", server->version)).body);
        silences += json_object_size(json_at(news, "parts")) == 0;
        REQUIRE(silences < MOST_SILENCES);
        server->version = json_integer_value(json_at(news, "version"));
        json_object_update(server->parts, json_at(news, "parts"));
    }
}

void ask(served *server, const char *question) {
    const response reply = post(server, question);
    if (reply.status != 200)
        abandon_test(reply.body, __FILE__, __LINE__);
    wait_for(server, "done", json_integer_value(json_at(json_of(reply.body), "revision")));
}

// Takes over the list.
static void make_changes(served *server, json_t *changes) {
    json_t *question = json_pack("{so}", "changes", changes);
    const char *text = until_test_ends(json_dumps(question, 0), free);
    json_decref(question);
    ask(server, text);
}

void change(served *server, const char *path, const char *value) {
    make_changes(server, json_pack("[[ss]]", path, value));
}

json_t *shown(const served *server, const char *path) {
    const int length = (int)strcspn(path, "/");
    return json_at(server->parts, text_of("%.*s/content%s", length, path, path + length));
}

const char *shown_text(const served *server, const char *path) {
    return text_of("%s", json_string_value(shown(server, path)));
}

static json_t *find_by(json_t *list, const char *key, const char *wanted) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (g_str_equal(string_at(json_array_get(list, i), key), wanted))
            return json_array_get(list, i);
    return NULL;
}

json_t *control_for(const served *server, const char *path) {
    json_t *groups = shown(server, "controls"), *found = NULL;
    for (size_t i = json_array_size(groups); !found && i-- > 0;)
        found = find_by(json_at(json_array_get(groups, i), "controls"), "path", path);
    return found;
}

void press(served *server, const char *group, const char *label) {
    json_t *buttons = json_at(find_by(shown(server, "controls"), "key", group), "buttons");
    make_changes(server, json_incref(json_at(find_by(buttons, "label", label), "changes")));
}

static const char *replaced(const char *text, const char *pattern, const char *with) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    return until_test_ends(g_regex_replace_literal(regex, text, -1, 0, with, 0, NULL), g_free);
}

const char *as_text(const char *html) {
    return unwrapped(replaced(replaced(html, "</td>", " | "), "<[^>]*>|&#x2060;", ""));
}

static const char *bare(const char *text) {
    return replaced(text, "[\\s|]|--+", "");
}

void check_is_as_run(const served *server, const char *arguments) {
    const ran result = buygate("run %s " PLANS " -o run --force --no-report", arguments);
    CHECK_THAT(result.status == 0, "%s", result.err);
    CHECK_TEXT(json_array_size(shown(server, "problems")) ? shown_text(server, "problems/0/text")
                                                          : "",
               "");
    const char *tables = shown_text(server, "answer/tables");
    CHECK_CONTAINS(bare(result.out), bare(as_text(shown_text(server, "answer/verdict"))));
    CHECK_CONTAINS(bare(result.out), bare(as_text(shown_text(server, "advice"))));
    // Row by row, since a terminal wraps the headings.
    g_auto(GStrv) rows =
        g_strsplit(text_of("%.*s", (int)(strstr(tables, "<h3>") - tables), tables), "<tr>", -1);
    CHECK(g_strv_length(rows) > 3);
    for (char **row = rows; *row; row++)
        if (!strstr(*row, "</th>"))
            CHECK_CONTAINS(bare(result.out), bare(as_text(*row)));
}
