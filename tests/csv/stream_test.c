#include "csv/stream.h"
#include "support/suite.h"

#include <stdio.h>

static bg_status describe_page(bg_sheet *page, void *context, bg_diag *diag) {
    (void)diag;
    for (const bg_record_line *row = page->rows; row < page->rows + page->row_count; row++)
        g_string_append_printf(context, "%d:%s|%s|%s ", row->line, bg_cell(row, 0), bg_cell(row, 1),
                               row->skipped ? row->skipped : "");
    return BG_OK;
}

// The rows, or else the error.
static const char *streamed(const char *bytes, size_t size, size_t page_size) {
    const char *path = scratch_path("f.csv");
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    g_autoptr(bg_diag) diag = bg_diag_create();
    g_autoptr(GString) rows = g_string_new(NULL);
    g_autoptr(bg_stream) stream = bg_stream_open(path, page_size, diag);
    g_autoptr(bg_sheet) first = stream ? bg_stream_first_page(stream, "x", diag) : NULL;
    return first && bg_stream_read(stream, first, describe_page, rows, diag) == BG_OK
               ? text_of("%s", rows->str)
               : until_test_ends(bg_diag_render(diag, 0), g_free);
}

TEST(pages_may_end_anywhere_in_any_encoding) {
    static const char *const encodings[] = {"UTF-8", "UTF-16", "UTF-16BE", "UTF-16LE"},
                             *const ends[] = {"\n", "\r\n", "\r"};
    // In UTF-16, Ċ has a line feed as one of its bytes.
    g_auto(GStrv) lines =
        g_strsplit("a,x\nĊé,1\n\n\"b\n\nc,\"\"d\",2\na,x\nsome longer words,3\ne,4", "\n", -1);
    for (size_t i = 0; i < G_N_ELEMENTS(encodings) * G_N_ELEMENTS(ends); i++) {
        gsize size = 0;
        g_autofree char *text = g_strjoinv(ends[i % 3], lines),
                        *bytes = g_convert(text, -1, encodings[i / 3], "UTF-8", NULL, &size, NULL);
        for (size_t page_size = 3; page_size <= size + 1; page_size++)
            CHECK_TEXT(streamed(bytes, size, page_size),
                       "2:Ċé|1| 4:b\n\nc,\"d|2| 7:a|x|repeating the header 8:some longer words|3| "
                       "9:e|4| ");
    }
}

TEST(a_fault_on_a_later_page_has_its_own_line) {
    static const char *const cases[][2] = {
        {"a,x\n1,2\n3,4\n5,6\n7,8,9\n", "f.csv:5: error: this row has 3 cells"},
        {"a,x\n1,2\n3,4\n\"5,6\n7,8\n9,9\n", "f.csv:4: error: a quote is left open"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_CONTAINS(streamed(cases[i][0], strlen(cases[i][0]), 7), cases[i][1]);
}
