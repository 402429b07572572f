// Two runs side by side. `names` are their folders.
#pragma once

#include "replay/comparison.h"
#include "report/doc/doc.h"

void bg_show_comparison(bg_doc *doc, const bg_comparison *comparison, const char *const names[2]);
char *bg_comparison_json(const bg_comparison *comparison, const char *const names[2]);

// A shift's parts as text: one of its figures, their difference, and the margin of that.
bg_word bg_shift_figure(const bg_study *run, const bg_shift *shift, bg_estimate figure);
bg_word bg_shift_change(const bg_study *run, const bg_shift *shift);
bg_word bg_shift_margin(const bg_study *run, const bg_shift *shift);
