// Parts of a tree as text, which belongs to the pool.
#pragma once

#include "scenario/yaml/tree.h"

typedef struct {
    bool json;
    bg_pool *pool;
} bg_emitter;

// On one line, and fit for any place that takes a value.
const char *bg_emit_flow(bg_emitter emitter, const bg_node *node);
// The same after its key.
const char *bg_emit_flow_entry(bg_emitter emitter, const bg_node *entry);

// What follows the colon of a block map's entry whose key is at `column`: a space and the value, or
// lines of their own that each start with a line feed.
const char *bg_emit_block_value(bg_emitter emitter, const bg_node *entry, int column);
// A line feed, and then the whole entry.
const char *bg_emit_block_entry(bg_emitter emitter, const bg_node *entry, int column);
