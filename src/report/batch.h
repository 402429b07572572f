// The table that a batch ends with. The caller frees each text with g_free().
#pragma once

#include "report/doc/doc.h"
#include "study/batch.h"

void bg_show_batch(bg_doc *doc, const bg_batch *batch);
// Which inputs lack common draws, and what to do about it. NULL if all have them.
char *bg_batch_draws_warning(const bg_batch *batch);

// batch_data.c
char *bg_batch_csv(const bg_batch *batch);
char *bg_batch_json(const bg_batch *batch, const char *folder);

// "done", "failed", "stopped" or "waiting".
extern const char *const BG_RUN_STATE_NAMES[BG_RUN_STATES];
