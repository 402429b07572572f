// A checksum at the very end of a results file, over every byte that is not a plan or a plan's
// checksum. HDF5 can crash on damaged text, so this is checked before it reads any.
// A later format that seals in another way must end with another mark.
#pragma once

#include "store/plan_file.h"

// An HDF5 file, and the bytes of one large dataset that were left out of it to save a copy.
typedef struct {
    int descriptor;
    bg_bytes held;
    uint64_t held_offset;
} bg_layout;

// Copies the layout around the plans, and seals the result. Returns 0 or an errno.
int bg_seal_around(const bg_plan_file *plans, bg_layout layout);

// A tool that edits or repacks the file leaves it unsealed.
typedef enum { BG_SEALED, BG_UNSEALED, BG_SEAL_BROKEN } bg_seal;
bg_seal bg_seal_check(const char *path, uint64_t *file_size);
