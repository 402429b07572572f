// What the reader refuses to go beyond, besides the model's own limits in tco/fields.h and
// sampling/space.h. docs/limits.md states them all.
#pragma once

enum {
    BG_LARGEST_SCENARIO = 8 << 20, // and any file that it draws on
    BG_MOST_DATA = 64 << 20,       // a file counts once for each input that reads it
    BG_DEEPEST_NESTING = 32,
    BG_MOST_NODES = 500000,
    BG_MOST_KEYS = 1000, // in one map
    BG_LONGEST_TEXT = 10000,
    BG_LONGEST_NAME = 200,
    BG_MOST_CLASSES = 100,
    BG_MOST_VENDORS = 200,
    BG_MOST_WORDS = 100,
    BG_MOST_PARTS = 32, // of one value: distributions mixed, or inputs used
    BG_MOST_CORRELATIONS = 10000,
    BG_MOST_ERRORS = 100, // then reading stops
};
