// A grid of cells: a table that can be shown in a terminal, as Markdown or as CSV.
#pragma once

#include "base/format.h"

#include <glib.h>

typedef struct bg_grid bg_grid;

// Columns are added first. Numbers line up on the right.
bg_grid *bg_grid_create(void);
void bg_grid_free(bg_grid *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bg_grid, bg_grid_free)

// Titles are separated by '|'. One that starts with '>' is a column of numbers.
bg_grid *bg_grid_with(const char *titles);
void bg_grid_column(bg_grid *table, const char *title, bool numeric);

// Cells fill each row from the left. NULL is a dash.
void bg_grid_text(bg_grid *table, const char *text);
void bg_grid_printf(bg_grid *table, const char *format, ...) G_GNUC_PRINTF(2, 3);
// People see `shown`, and CSV gets the number in full. A NaN is a dash.
void bg_grid_number(bg_grid *table, double number, bg_word shown);

// Sets the row just filled in bold, as for a total.
void bg_grid_stress_row(bg_grid *table);

size_t bg_grid_rows(const bg_grid *table);

// Columns that hold nothing but dashes are left out, except from CSV.
void bg_grid_to_terminal(const bg_grid *table, size_t width, GString *out);
void bg_grid_to_markdown(const bg_grid *table, GString *out);
char *bg_grid_to_csv(const bg_grid *table);

// Text that Markdown will show as it is.
void bg_append_markdown(GString *out, const char *text);
