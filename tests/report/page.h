// Full runs, and their appendices as a reader sees them. All belong to the running test.
#pragma once

#include "study/simple.h"

typedef struct {
    json_t *summary;
    const char *markdown, *html;
    const char *words; // of the HTML, with a space for each tag
} page;

// Runs into the folder `out`. Ends the test if the run fails.
page page_of(const char *arguments, bool with_charts);

// Fails on what a missing or broken number would print.
void check_no_broken_numbers(const char *text);

bool matches(const char *text, const char *pattern);
// The first match and what surrounds it, or NULL.
const char *text_around(const char *text, const char *pattern);
// The pattern's first group where it first matches, or NULL.
const char *captured(const char *text, const char *pattern);

// A group for a sum of money or a share, as a sentence gives it.
#define FIGURE "((?:under |over )?-?(?:\\$|€)?[\\d,]*\\.?\\d+[kMB%]?)"
// Whether such a figure, which may be NULL, is the value rounded to the digits shown.
bool is_figure_of(const char *figure, double value);
