// The server: where it listens, what it serves, and what it refuses.
#include "served.h"

#include <stdlib.h>

static const char *origin_of(const served *server) {
    return text_of("%.*s", (int)strcspn(server->address + 7, "/") + 7, server->address);
}

static long port_of(const served *server) {
    return strtol(strrchr(server->address, ':') + 1, NULL, 10);
}

TEST(it_listens_on_the_loopback_alone_with_a_new_token_each_time) {
    served *first = serve(PLAN);
    CHECK(
        g_regex_match_simple("^http://127\\.0\\.0\\.1:\\d+/[0-9a-f]{32}/$", first->address, 0, 0));
    CHECK_TEXT(shell("cat /proc/net/tcp* | awk '$2 ~ /:%04lX$/ && $4 == \"0A\" {print $2}'",
                     port_of(first))
                   .out,
               text_of("0100007F:%04lX\n", port_of(first)));
    const ran taken = buygate("explore plan.yaml --no-open --port %ld", port_of(first));
    CHECK_EQUAL(taken.status, 2);
    CHECK_CONTAINS(taken.err, "--port: cannot listen");
    CHECK_CONTAINS(taken.err, "in use");

    CHECK_EQUAL(stop_serving(first), 0);
    served *second = serve_with("", PLAN, text_of("--no-open -n 99 --port %ld", port_of(first)));
    CHECK_EQUAL(port_of(second), port_of(first));
    CHECK_EQUAL(get(second, "").status, 200);
    CHECK_EQUAL(get(first, "").status, 403);
}

TEST(a_bad_file_or_flag_is_refused_before_anything_is_served) {
    scratch_file("plan.yaml", PLAN);
    scratch_file("bad.yaml", "demand: 3\n");
    static const char *const refused[][2] = {{"bad.yaml", "demand: expected a list"},
                                             {"plan.yaml --port 70000", "--port"},
                                             {"plan.yaml --set 3", "write PATH=VALUE"}};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        const ran result = buygate("explore --no-open %s", refused[i][0]);
        CHECK_EQUAL(result.status, 2);
        CHECK_TEXT(result.out, "");
        CHECK_CONTAINS(result.err, refused[i][1]);
    }
}

TEST(it_opens_a_browser_unless_told_not_to) {
    scratch_file("xdg-open", "#!/bin/sh\necho \"$@\" >>opened\n");
    REQUIRE(shell("chmod +x xdg-open && mkfifo opened").status == 0);
    wait_for(serve_with("PATH=$PWD", PLAN, "-n 99 --no-open"), "done", 1);
    served *server = serve_with("PATH=$PWD", PLAN, "-n 99");
    CHECK_TEXT(shell("cat opened").out, text_of("%s\n", server->address));
}

TEST(without_a_browser_or_gnuplot_it_says_so_and_answers) {
    served *server = serve_with("PATH=$PWD", PLAN, "-n 99");
    wait_for(server, "done", 1);
    CHECK_CONTAINS(shown_text(server, "charts/saving"), "gnuplot was not found");
    CHECK_CONTAINS(shown_text(server, "charts/others"), "Result when low");
    CHECK_EQUAL(stop_serving(server), 0);
    CHECK_CONTAINS(read_text(scratch_path("server.log")), "cannot open a browser");
}

TEST(every_route_needs_the_token_and_a_loopback_host) {
    static const char *const routes[] = {"",         "page.js",       "controls.js",
                                         "page.css", "appendix.css",  "news",
                                         "ask",      "scenario.yaml", "appendix.html"};
    served *server = serve(PLAN);
    char *wrong = (char *)text_of("%s", server->address), *last = strrchr(wrong, '/') - 1;
    *last = *last == '0' ? '1' : '0';
    for (size_t i = 0; i < G_N_ELEMENTS(routes); i++) {
        const char *address = text_of("%s%s", server->address, routes[i]),
                   *how = g_str_equal(routes[i], "ask") ? "-d '{\"reset\": true}'" : "";
        CHECK_EQUAL(fetch(text_of("%s/%s", origin_of(server), routes[i]), how).status, 403);
        CHECK_EQUAL(fetch(text_of("%s%s", wrong, routes[i]), how).status, 403);
        CHECK_EQUAL(fetch(address, text_of("%s -H 'Host: a.invalid'", how)).status, 403);
        CHECK_EQUAL(fetch(address, how).status, 200);
    }
    static const struct {
        const char *host;
        int status;
    } hosts[] = {{"localhost:8000", 200},      {"[::1]:8000", 200},  {"127.0.0.1.a.invalid", 403},
                 {"localhost:1.invalid", 403}, {"a.localhost", 403}, {"", 403}};
    for (size_t i = 0; i < G_N_ELEMENTS(hosts); i++)
        CHECK_EQUAL(fetch(server->address, text_of("-H 'Host: %s'", hosts[i].host)).status,
                    hosts[i].status);
}

TEST(it_serves_no_file_and_lets_the_page_fetch_nothing_from_outside) {
    static const char *const names[] = {"plan.yaml", "../plan.yaml", "%2e%2e/plan.yaml",
                                        "runs/starter.yaml", "page.js/"};
    served *server = serve(PLAN);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        CHECK_EQUAL(get(server, names[i]).status, 404);
    CHECK_EQUAL(get(server, scratch_path("plan.yaml")).status, 404);
    const char *page = fetch(server->address, "--include").body;
    CHECK_CONTAINS(page, "Content-Security-Policy: default-src 'none'; script-src 'self';");
    CHECK_CONTAINS(page, "Referrer-Policy: no-referrer");
}

TEST(a_request_that_is_malformed_or_too_large_changes_nothing) {
    static const char *const malformed[] = {"",
                                            "[]",
                                            "{}",
                                            "{\"rest\": true}",
                                            "{\"reset\": true, \"choose\": true}",
                                            "{\"changes\": 3}",
                                            "{\"changes\": [[\"name\", \"A\"], [\"name\"]]}",
                                            "{\"changes\": [[\"\", \"A\"]]}",
                                            "{\"changes\": [[\"name\", \"\xff\"]]}",
                                            "{\"vendor\": 3}"};
    served *server = serve(PLAN);
    for (size_t i = 0; i < G_N_ELEMENTS(malformed); i++)
        CHECK_THAT(post(server, malformed[i]).status == 400, "%s", malformed[i]);
    const char *many = "[\"name\", \"A\"]";
    for (int i = 0; i < 200; i++)
        many = text_of("%s, [\"uncertain.u%d\", \"1\"]", many, i);
    CHECK_CONTAINS(post(server, text_of("{\"changes\": [%s]}", many)).body, "which is the limit");
    CHECK_EQUAL(post(server, text_of("{\"reset\": true}%65536s", "")).status, 413);
    const char *address = text_of("%sask", server->address);
    CHECK_EQUAL(fetch(address, "-d '{\"reset\": true}' -H 'Transfer-Encoding: chunked'").status,
                411);
    CHECK_EQUAL(fetch(address, "").status, 405);
    CHECK_EQUAL(get(server, "news?after=x").status, 400);
    json_t *news = json_of(get(server, "news").body);
    CHECK_EQUAL(number_at(news, "revision"), 1);
    CHECK_EQUAL(json_array_size(json_at(news, "parts/changes/content")), 0);
}

TEST(a_value_from_the_page_cannot_name_a_file) {
    static const char *const attempts[][2] = {
        {"own.site_setup", "{dist: empirical, file: other.csv, column: x}"},
        {"own.site_setup", "{dist: empirical, FILE: known.csv, column: x}"},
        {"own.site_setup", "{dist: mixture, of: [{dist: empirical, file: other.csv, column: x}]}"},
        {"own.lead_months.file", "other.csv"},
        {"uncertain.u", "{dist: empirical, file: other.csv, column: x}"},
        {"options.a",
         "{like: own, set: {own.site_setup: {dist: empirical, file: other.csv, column: x}}}"},
        {"options.a", "{like: own, set: {own.lead_months.file: other.csv}}"},
        {"priors", "."}};
    scratch_file("known.csv", "x\n1\n2\n3\n");
    scratch_file("other.csv", "x\n4\n5\n6\n");
    g_autoptr(GString) plan = g_string_new(PLAN);
    g_string_replace(plan, "own:\n",
                     "own:\n  lead_months: {dist: empirical, file: known.csv, column: x}\n", 1);
    served *server = serve(plan->str);
    for (size_t i = 0; i < G_N_ELEMENTS(attempts); i++) {
        change(server, attempts[i][0], attempts[i][1]);
        CHECK_CONTAINS(shown_text(server, "problems/0/text"), "cannot name a file");
        CHECK_TEXT(get(server, "scenario.yaml").body, plan->str);
        ask(server, "{\"reset\": true}");
    }
    change(server, "own.site_setup", "20k");
    check_is_as_run(server, "plan.yaml --set own.site_setup=20k");
}
