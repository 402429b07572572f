// Answers one question at a time, first on a few plans and then on more. It keeps the file's
// study and the open sizes from one to the next.
#pragma once

#include "explore/changes.h"
#include "explore/downloads.h"

#include <jansson.h>

typedef struct {
    bg_changes *changes;
    // Each counts how often it has happened, so that a question that is cancelled loses neither.
    unsigned file_edits, asks_to_choose;
} bg_question;

typedef struct {
    // Takes over an object of the page's parts by name, and the snapshot of a good answer or NULL.
    void (*show)(void *context, json_t *parts, bg_snapshot *snapshot);
    void *context;
} bg_audience;

typedef struct bg_explorer bg_explorer;

// Takes over the file's study. `priors` is as in bg_request, and must outlive the explorer.
bg_explorer *bg_explorer_create(bg_study *file, const char *priors);
void bg_explorer_free(bg_explorer *explorer);

// Returns early if the thread's watch stops it. What it shows last has the part `done`.
void bg_explorer_answer(bg_explorer *explorer, const bg_question *question, bg_audience audience);
