// What the fuzz targets share.
#pragma once

#include "base/diag.h"

#include <glib/gstdio.h>
#include <stdint.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Every message can be shown, and a refusal always has one.
static inline void check_messages(const bg_diag *diag, bool refused) {
    g_assert_true(refused == (bg_diag_error_count(diag) > 0));
    for (size_t i = 0; i < bg_diag_count(diag); i++) {
        g_autofree char *text = bg_diag_render(diag, i);
        g_assert_true(g_utf8_validate(text, -1, NULL));
    }
}

// For readers that take a path. The caller removes the file, and frees its name.
static inline char *write_temporary(const uint8_t *data, size_t size) {
    char *path = NULL;
    int file = g_file_open_tmp("buygate-fuzz-XXXXXX", &path, NULL);
    g_assert_true(file >= 0 && write(file, data, size) == (ssize_t)size && close(file) == 0);
    return path;
}
