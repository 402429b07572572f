// libxlsxwriter overlooks a failed write to its temporary files, as on a full disk. It packs what
// there is of them, and reports success.
#pragma once

#include <stdbool.h>

// Whether every XML file in the archive that it wrote goes on to its closing tag.
bool bg_archive_is_whole(const char *path);
