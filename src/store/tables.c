#include "store/tables.h"

#include "base/isa.h"

#include <math.h>
#include <string.h>

// Raise this with any change to what a table holds or means.
enum { TABLE_LAYOUT = 2 };

// Follows the tables of a run whose kernels did not fuse multiply-adds.
static const char UNFUSED[8] = "unfused";

// Fails on a row that points outside the fine pieces.
static size_t fine_pieces_used(const bg_table *table, size_t limit, bg_pack *pack) {
    size_t used = 0;
    for (size_t piece = 0; piece < BG_TABLE_PIECES; piece++) {
        for (int side = 0; side < 2; side++) {
            const double *row = table->rows[piece][side];
            if (isnan(row[0]) && row[1] >= 0 && row[1] < row[2] && row[2] <= (double)limit)
                used = MAX(used, (size_t)row[2]);
            else
                pack->failed |= !isfinite(row[0]);
        }
    }
    return used;
}

static bg_table *pack_table(bg_table *table, bg_pack *pack) {
    if (pack->unpacking)
        table = bg_aligned_alloc(1, sizeof *table);
    if (!table) {
        pack->failed = true;
        return NULL;
    }
    BG_PACK(pack, table->form);
    BG_PACK(pack, table->low);
    BG_PACK(pack, table->high);
    BG_PACK(pack, table->peak);
    if (table->form != BG_TABULATED)
        return table;
    BG_PACK(pack, table->rows);
    size_t count =
        bg_pack_count(pack, fine_pieces_used(table, UINT32_MAX, pack), sizeof *table->fine);
    table->fine = bg_pack_array(pack, table->fine, count, sizeof *table->fine);
    fine_pieces_used(table, count, pack);
    return table;
}

static void pack_space(bg_space *space, bg_pack *pack) {
    bg_pack_expect(pack, TABLE_LAYOUT);
    bg_pack_expect(pack, sizeof(bg_table));
    bg_pack_expect(pack, space->count);
    for (size_t i = 0; i < space->count; i++)
        space->inputs[i].table = pack_table(space->inputs[i].table, pack);
    if (pack->unpacking)
        space->ranks = bg_aligned_alloc(1, sizeof *space->ranks);
    pack->failed |= !space->ranks;
    bg_pack_field(pack, space->ranks, sizeof *space->ranks);
}

void bg_tables_pack(const bg_space *space, bg_pack *pack) {
    pack_space((bg_space *)space, pack);
    if (!bg_isa_fuses(bg_isa_best()))
        bg_pack_field(pack, (void *)UNFUSED, sizeof UNFUSED);
}

bool bg_tables_were_fused(bg_bytes bytes) {
    return bytes.size < sizeof UNFUSED ||
           memcmp((const char *)bytes.data + bytes.size - sizeof UNFUSED, UNFUSED,
                  sizeof UNFUSED) != 0;
}

void bg_tables_unpack(bg_space *space, bg_bytes bytes) {
    bytes.size -= bg_tables_were_fused(bytes) ? 0 : sizeof UNFUSED;
    bg_pack pack = bg_unpack(bytes);
    bg_tables_drop(space);
    pack_space(space, &pack);
    if (pack.failed || pack.used != pack.size)
        bg_tables_drop(space);
}

void bg_tables_drop(bg_space *space) {
    for (size_t i = 0; i < space->count; i++)
        g_clear_pointer(&space->inputs[i].table, bg_table_free);
    g_clear_pointer(&space->ranks, free);
}
