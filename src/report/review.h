// A run beside what happened, for people and as JSON.
#pragma once

#include "report/doc/doc.h"
#include "review/moving_on.h"

extern const char *const BG_STANDING_NAMES[];

void bg_show_review(bg_doc *doc, const bg_review *review);
void bg_show_moved_on(bg_doc *doc, const bg_moved_on *moved, const char *file);
// `moved` and `file` are NULL if nothing was written.
char *bg_review_json(const bg_review *review, const bg_moved_on *moved, const char *file,
                     const bg_diag *warnings);

// review_tracks.c

// How one figure stands, and why: sentences that the study owns.
const char *bg_track_finding(const bg_review *review, bg_actual which);
// Its months, as a table and a chart.
void bg_show_track(bg_doc *doc, const bg_review *review, bg_actual which);
