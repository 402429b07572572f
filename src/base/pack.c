#include "base/pack.h"

#include <string.h>
#include <xxhash.h>

bg_pack bg_unpack(bg_bytes bytes) {
    return (bg_pack){.data = (char *)bytes.data, .size = bytes.size, .unpacking = true};
}

bg_bytes bg_packed(const bg_pack *pack) {
    return (bg_bytes){pack->data, pack->used};
}

void bg_pack_clear(bg_pack *pack) {
    if (!pack->unpacking)
        g_free(pack->data);
    *pack = (bg_pack){0};
}

static bool has_room(bg_pack *pack, size_t size) {
    if (size <= pack->size - pack->used)
        return true;
    char *larger = pack->unpacking ? NULL : g_try_realloc(pack->data, 2 * (pack->used + size));
    if (larger) {
        pack->data = larger;
        pack->size = 2 * (pack->used + size);
    }
    return larger != NULL;
}

void bg_pack_field(bg_pack *pack, void *field, size_t size) {
    pack->failed = pack->failed || !has_room(pack, size);
    if (pack->failed || size == 0)
        return;
    if (pack->unpacking)
        memcpy(field, pack->data + pack->used, size);
    else
        memcpy(pack->data + pack->used, field, size);
    pack->used += size;
}

void bg_pack_expect(bg_pack *pack, uint64_t number) {
    uint64_t found = number;
    BG_PACK(pack, found);
    pack->failed |= found != number;
}

size_t bg_pack_count(bg_pack *pack, size_t count, size_t item_size) {
    uint64_t wide = count;
    BG_PACK(pack, wide);
    if (!pack->unpacking)
        return count;
    pack->failed |= wide > (pack->size - pack->used) / item_size;
    return pack->failed ? 0 : (size_t)wide;
}

static void put_off(bg_pack *pack, bg_bytes items) {
    pack->failed = pack->failed || !has_room(pack, items.size);
    if (pack->failed || items.size == 0)
        return;
    g_array_append_vals(pack->put_off, &(bg_pack_copy){items, pack->used}, 1);
    pack->used += items.size;
}

void bg_pack_catch_up(void *pack, size_t index) {
    const bg_pack *self = pack;
    bg_pack_copy copy = g_array_index(self->put_off, bg_pack_copy, index);
    memcpy(self->data + copy.offset, copy.items.data, copy.items.size);
}

void *bg_pack_array(bg_pack *pack, void *items, size_t count, size_t item_size) {
    if (pack->unpacking)
        items = g_try_malloc0_n(count, item_size);
    if (items && pack->put_off)
        put_off(pack, (bg_bytes){items, count * item_size});
    else if (items)
        bg_pack_field(pack, items, count * item_size);
    else
        pack->failed |= count > 0;
    return items;
}

uint64_t bg_checksum(bg_bytes bytes, uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data, bytes.size, seed);
}
