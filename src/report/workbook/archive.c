#include "report/workbook/archive.h"

#include <glib.h>
#include <string.h>
#include <unzip.h>

static bool is_closed(char *xml) {
    const char *root = strstr(xml, "?>\n<");
    if (!root)
        return false;
    root += strlen("?>\n<");
    g_autofree char *closing = g_strdup_printf("</%.*s>", (int)strcspn(root, " >"), root);
    return g_str_has_suffix(g_strchomp(xml), closing);
}

static bool current_file_is_whole(unzFile archive) {
    unz_file_info about;
    if (unzGetCurrentFileInfo(archive, &about, NULL, 0, NULL, 0, NULL, 0) != UNZ_OK ||
        unzOpenCurrentFile(archive) != UNZ_OK)
        return false;
    g_autofree char *xml = g_malloc0(about.uncompressed_size + 1);
    unzReadCurrentFile(archive, xml, (unsigned)about.uncompressed_size);
    return unzCloseCurrentFile(archive) == UNZ_OK && is_closed(xml);
}

bool bg_archive_is_whole(const char *path) {
    unzFile archive = unzOpen(path);
    int status = unzGoToFirstFile(archive);
    while (status == UNZ_OK && current_file_is_whole(archive))
        status = unzGoToNextFile(archive);
    unzClose(archive);
    return status == UNZ_END_OF_LIST_OF_FILE;
}
