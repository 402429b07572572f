// Checks a stored run or shard against its checksums, and against what this program gives.
#pragma once

#include "study/study.h"

enum { BG_USUAL_REPLAYS = 16 * BG_CHUNK };

typedef struct {
    bg_shard shard;
    uint64_t plans;   // that the file stands for
    size_t columns;   // stored, and all found to match their checksums
    uint64_t replays; // plans costed again and compared
    bg_likeness likeness;
    char version[32]; // of the program that made it
} bg_verification;

typedef struct {
    uint64_t replays; // at least this many, if the file holds them
    int threads;
} bg_verify_request;

// A damaged file is refused. Plans that replay differently are no error: see `likeness`.
bg_status bg_verify(const char *folder, const bg_verify_request *request, bg_verification *found,
                    bg_diag *diag);
