// Reading text files, and writing files that are never seen half written.
#pragma once

#include "base/diag.h"

// The file as UTF-8, for the caller to free; or NULL, with the reason reported at `place`.
char *bg_file_read_text(const char *path, size_t size_limit, bg_place place, const char *field,
                        bg_diag *diag);

bg_status bg_file_write(const char *path, const char *bytes, size_t size, bg_diag *diag);
bg_status bg_file_write_text(const char *folder, const char *name, const char *text, bg_diag *diag);
bg_status bg_folder_make(const char *path, bg_diag *diag);
