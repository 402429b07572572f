// A CSV file of any size, or a pipe, read as one sheet after another.
#pragma once

#include "csv/sheet.h"

// The header, and whatever a reader settles before it starts, come from the first page.
enum { BG_PAGE_SIZE = 4 << 20, BG_MOST_STREAM_LINES = 2000000000 };

typedef struct bg_stream bg_stream;

// NULL after an error.
bg_stream *bg_stream_open(const char *path, size_t page_size, bg_diag *diag);
void bg_stream_free(bg_stream *stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bg_stream, bg_stream_free)

// The text of the first page, until bg_stream_read is called.
const char *bg_stream_opening(const bg_stream *stream);

// Each returns a sheet for the caller to free, as bg_sheet_parse does. The second may follow the
// first, and refuses a file beyond BG_LARGEST_SHEET.
bg_sheet *bg_stream_first_page(bg_stream *stream, const char *known_column, bg_diag *diag);
bg_sheet *bg_stream_whole(bg_stream *stream, const char *known_column, bg_diag *diag);

typedef bg_status bg_page_reader(bg_sheet *page, void *context, bg_diag *diag);

// Gives `read` the first page and then all the others, each of which lasts only for that call.
bg_status bg_stream_read(bg_stream *stream, bg_sheet *first, bg_page_reader *read, void *context,
                         bg_diag *diag);
