#include "report/workbook/archive.h"

#include <glib.h>
#include <string.h>
#include <zlib.h>

// Where things are in the header before each file of a ZIP archive.
enum { PACKED_SIZE = 18, SIZE = 22, NAME_LENGTH = 26, EXTRA_LENGTH = 28, HEADER_LENGTH = 30 };

static uInt number_at(const Bytef *at, int bytes) {
    uInt number = 0;
    while (bytes-- > 0)
        number = number << 8 | at[bytes];
    return number;
}

static bool is_closed(char *xml) {
    const char *root = strstr(xml, "?>\n<");
    if (!root)
        return false;
    root += strlen("?>\n<");
    g_autofree char *closing = g_strdup_printf("</%.*s>", (int)strcspn(root, " >"), root);
    return g_str_has_suffix(g_strchomp(xml), closing);
}

bool bg_archive_is_whole(const char *path) {
    g_autofree char *bytes = NULL;
    gsize length = 0;
    bool whole = g_file_get_contents(path, &bytes, &length, NULL);
    for (gsize at = 0; whole && at + HEADER_LENGTH <= length && !memcmp(bytes + at, "PK\3\4", 4);) {
        const Bytef *header = (Bytef *)bytes + at;
        const uInt packed = number_at(header + PACKED_SIZE, 4), size = number_at(header + SIZE, 4);
        at += HEADER_LENGTH + number_at(header + NAME_LENGTH, 2) +
              number_at(header + EXTRA_LENGTH, 2);
        if (at + packed > length)
            return false;
        g_autofree char *xml = g_malloc0((gsize)size + 1);
        z_stream stream = {.next_in = (Bytef *)bytes + at,
                           .avail_in = packed,
                           .next_out = (Bytef *)xml,
                           .avail_out = size};
        whole = inflateInit2(&stream, -MAX_WBITS) == Z_OK &&
                inflate(&stream, Z_FINISH) == Z_STREAM_END && is_closed(xml);
        inflateEnd(&stream);
        at += packed;
    }
    return whole;
}
