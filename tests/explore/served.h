// The real program serving a scenario, and curl as its visitor. All belongs to the running test.
#pragma once

#include "support/program.h"

// Three uncertain inputs, an order and a contract of stated sizes, and no discounting.
extern const char PLAN[];

typedef struct {
    GPid process;
    const char *address;
    json_t *parts; // the latest of each, by name
    json_int_t version;
} served;

// Saves the text as plan.yaml, and starts `BEFORE buygate explore plan.yaml FLAGS` in a shell.
served *serve_with(const char *before, const char *scenario, const char *flags);
// On few plans, and once its first answer is done.
served *serve(const char *scenario);
// Its exit status.
int stop_serving(served *server);

typedef struct {
    int status;
    const char *body;
} response;

// `options` are curl's.
response fetch(const char *address, const char *options);
response get(const served *server, const char *route);
response post(const served *server, const char *body);

// Until that part answers that revision or a later one.
void wait_for(served *server, const char *part, json_int_t revision);
// Each returns when the answer is done.
void ask(served *server, const char *question);
void change(served *server, const char *path, const char *value);

// By a path such as "answer/tiles/1/value".
json_t *shown(const served *server, const char *path);
const char *shown_text(const served *server, const char *path);
// The last for the path; NULL if there is none.
json_t *control_for(const served *server, const char *path);
void press(served *server, const char *group, const char *label);

// The text of some HTML, with " | " after each cell.
const char *as_text(const char *html);
// The page's verdict, gate and options are those of `buygate run` with these arguments.
void check_is_as_run(const served *server, const char *arguments);
