// What the warnings share.
#pragma once

#include "scenario/reader.h"

#define warn_at(reader, value, ...)                                                                \
    bg_warn((reader)->diag, (value)->place, (value)->path, __VA_ARGS__)

static inline bg_place whole_file(const bg_reader *reader) {
    return (bg_place){reader->scenario->sources[0].name, 0, 0};
}
