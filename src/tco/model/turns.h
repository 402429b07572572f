// What rows ask of some nodes, and how they share them. All of it is in GPU-hours, for each band of
// each slice of a phase.
#pragma once

#include "tco/model/phase.h"

// The months that a table of slices has room for, where there are ten bands.
enum { BANDED_MONTHS = 6 };

// Where the slices of a phase lie in a table.
typedef struct {
    int first, end; // months
    int bands;
} slices;

// A strip for each band of the slice in month m.
LANES_INLINE strip *slice_in(strip *table, slices of, int m) {
    return table + (ptrdiff_t)(m - of.first) * of.bands;
}

LANES_INLINE void clear_slices(strip *table, slices of) {
    clear_series(table, 0, (of.end - of.first) * of.bands);
}

LANES_INLINE void add_asked_by_band(const fields *in, const demand *row, const window *time,
                                    const strip nodes, slices of, bool banded,
                                    strip *restrict asked) {
    for (int m = time->first; m < time->end_of_all; m++) {
        strip *slice = slice_in(asked, of, m);
        EACH (v) {
            const lanes width = row->scale ? row->width[v] * row->scale[m][v] : row->width[v];
            const lanes per_node =
                hours_at_width(in, row, overlap(time, m, v), v) * (1.0 / of.bands);
            for (int q = 0; q < of.bands; q++)
                slice[q][v] = fused(least(banded ? width * row->bands[q][v] : width, nodes[v]),
                                    per_node, slice[q][v]);
        }
    }
}

// Adds min(w, nodes) · u · ℓr, for the row's time within `during_phase`.
static void add_asked(const fields *in, const demand *row, const window *during_phase,
                      const strip nodes, slices of, strip *asked) {
    window both;
    const window *time = during_phase;
    if (!may_meet(&row->time, during_phase))
        return;
    if (!lies_within(during_phase, &row->time))
        time = intersect(&both, &row->time, during_phase);
    if (row->bands) {
        add_asked_by_band(in, row, time, nodes, (slices){of.first, of.end, BG_BANDS}, true, asked);
    } else if (row->scale || of.bands > 1) {
        add_asked_by_band(in, row, time, nodes, of, false, asked);
    } else {
        strip monthly, total;
        const quantity months = during(time);
        EACH (v)
            monthly[v] = hours_at_width(in, row, least(row->width[v], nodes[v]), v);
        spread(&months, asked, of.first, monthly, total);
    }
}

// A · ℓ or R · ℓ, in one band of month m's slice. `monthly` is that of a whole month.
LANES_INLINE void find_room(const strip monthly, const window *time, int m, strip room) {
    if (covers_whole(time, m))
        EACH (v)
            room[v] = monthly[v];
    else
        EACH (v)
            room[v] = monthly[v] * overlap(time, m, v);
}

// Where several tiers want more than there is room for, they take turns: each gets the same share
// of what it wants. `tables` are `stride` strips apart.
static void take_turns(strip *tables, size_t count, size_t stride, const strip monthly,
                       const window *time, slices of) {
    for (int m = of.first; m < of.end; m++) {
        strip room;
        find_room(monthly, time, m, room);
        for (strip *band = slice_in(tables, of, m); band < slice_in(tables, of, m + 1); band++) {
            strip wanted = {0}, share;
            for (size_t i = 0; i < count; i++)
                EACH (v)
                    wanted[v] += band[i * stride][v];
            // Where nothing is wanted this may be 0/0, which least() passes over.
            EACH (v)
                share[v] = least(room[v] / wanted[v], all(1));
            for (size_t i = 0; i < count; i++)
                EACH (v)
                    band[i * stride][v] *= share[v];
        }
    }
}

// Cuts each band of a slice down to the room that there is, and adds the bands up.
LANES_INLINE void fit_slice(strip *slice, int bands, const strip room, strip sum) {
    EACH (v)
        sum[v] = slice[0][v] = least(slice[0][v], room[v]);
    for (int q = 1; q < bands; q++)
        EACH (v)
            sum[v] += slice[q][v] = least(slice[q][v], room[v]);
}
