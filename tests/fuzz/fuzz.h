// What the fuzz targets share.
#pragma once

#include "base/diag.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Every message can be shown, and a refusal always has one.
static inline void check_messages(const bg_diag *diag, bool refused) {
    g_assert_true(refused == (bg_diag_error_count(diag) > 0));
    for (size_t i = 0; i < bg_diag_count(diag); i++) {
        g_autofree char *text = bg_diag_render(diag, i);
        g_assert_true(g_utf8_validate(text, -1, NULL));
    }
}
