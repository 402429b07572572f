// Structures as bytes, in this machine's own order. One function describes a layout for both
// directions. A failure is remembered and does no harm to later steps, so callers check once.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const void *data;
    size_t size;
} bg_bytes;

// Zeroed, it is ready for packing.
typedef struct {
    char *data;
    size_t size, used;
    bool unpacking, failed;
    GArray *put_off; // if set, packing lists each array here as a bg_pack_copy, and leaves a gap
} bg_pack;

typedef struct {
    bg_bytes items;
    size_t offset;
} bg_pack_copy;

// Borrows the bytes.
bg_pack bg_unpack(bg_bytes bytes);
bg_bytes bg_packed(const bg_pack *pack);
void bg_pack_clear(bg_pack *pack);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bg_pack, bg_pack_clear)

void bg_pack_field(bg_pack *pack, void *field, size_t size);
#define BG_PACK(pack, field) bg_pack_field(pack, &(field), sizeof(field))

// Unpacking fails unless it finds the same number.
void bg_pack_expect(bg_pack *pack, uint64_t number);

// Returns the count. Unpacking fails, and gives 0, unless that many items could follow.
size_t bg_pack_count(bg_pack *pack, size_t count, size_t item_size);

// Returns `items`, or when unpacking a new array for g_free(). The items must outlast the packing.
void *bg_pack_array(bg_pack *pack, void *items, size_t count, size_t item_size);

// Fills one of the gaps of a bg_pack that has not failed. Threads may do so side by side.
void bg_pack_catch_up(void *pack, size_t index);

// xxHash's XXH3, of 64 bits.
uint64_t bg_checksum(bg_bytes bytes, uint64_t seed);
