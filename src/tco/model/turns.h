// What rows ask of some nodes, and how they share them. All of it is in GPU-hours, for each band of
// each slice of a phase.
#pragma once

#include "tco/model/phase.h"

// The months that a table of slices has room for, where there are ten bands.
enum { BANDED_MONTHS = 6 };

#define EACH_BAND(q) _Pragma("GCC unroll 10") for (int q = 0; q < BG_BANDS; q++)

// Where the slices of a phase lie in a table.
typedef struct {
    int first, end; // months
    int bands;
} slices;

// A strip for each band of the slice in month m.
LANES_INLINE strip *slice_in(strip *table, slices of, int m) {
    return table + (ptrdiff_t)(m - of.first) * of.bands;
}

// Adds to each band what a row asks in the part of month m that lies in `span`. `hours` is a
// node's in one band of a whole month.
LANES_INLINE void add_bands(const demand *row, const window *span, int m, int v, lanes nodes,
                            lanes hours, lanes asked[BG_BANDS]) {
    const lanes from = most(most(span->start[v], row->time.start[v]), all(m)),
                to = least(least(span->end[v], row->time.end[v]), all(m + 1));
    const lanes width = width_in(row, m, v),
                per_node = at_least_0(to - from) * row->utilization[v] * hours;
    EACH_BAND (q)
        asked[q] =
            fused(least(row->bands ? width * row->bands[q][v] : width, nodes), per_node, asked[q]);
}

static void ask_by_band(const fields *in, askers rows, const window *span, const strip nodes,
                        slices of, strip *restrict asked) {
    const size_t gpu_class = rows.all[*rows.which].row->gpu_class;
    for (int m = of.first; m < of.end; m++) {
        for (int v = 0; v < VECTORS; v++) {
            const lanes hours = node_hours(in, gpu_class, v) * (1.0 / BG_BANDS);
            lanes sum[BG_BANDS] = {0};
            for (size_t i = 0; i < rows.count; i++)
                if (is_open(&rows.all[rows.which[i]].time, m))
                    add_bands(&rows.all[rows.which[i]], span, m, v, nodes[v], hours, sum);
            EACH_BAND (q)
                slice_in(asked, of, m)[q][v] = sum[q];
        }
    }
}

// Of one row, where a month has one band.
static void add_asked(const fields *in, const demand *row, const window *span, const strip nodes,
                      slices of, strip *restrict asked) {
    window both;
    strip monthly;
    sums unused;
    if (!may_meet(&row->time, span))
        return;
    const window *time = lies_within(span, &row->time) ? span : intersect(&both, &row->time, span);
    for (int m = time->first; row->scale && m < time->end_of_all; m++)
        EACH (v)
            asked[m - of.first][v] =
                fused(least(width_in(row, m, v), nodes[v]),
                      hours_at_width(in, row, overlap(time, m, v), v), asked[m - of.first][v]);
    if (row->scale)
        return;
    const quantity months = during(time);
    EACH (v)
        monthly[v] = hours_at_width(in, row, least(row->width[v], nodes[v]), v);
    spread(&months, &(pass){monthly, asked, of.first, NULL}, &unused);
}

// Σ min(w, nodes) · u · ℓr, for each row's time within the phase.
LANES_INLINE void find_asked(const fields *in, askers rows, const window *span, const strip nodes,
                             slices of, strip *asked) {
    if (of.bands > 1) {
        ask_by_band(in, rows, span, nodes, of, asked);
        return;
    }
    clear_series(asked, 0, of.end - of.first);
    for (size_t i = 0; i < rows.count; i++)
        add_asked(in, &rows.all[rows.which[i]], span, nodes, of, asked);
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

// Adds up a slice's bands, each cut down to the room that there is. With `keeps`, they stay cut.
LANES_INLINE void fit_slice(strip *slice, int bands, const strip room, bool keeps, strip sum) {
    fill(sum, 0);
    for (int q = 0; q < bands; q++) {
        EACH (v) {
            const lanes fits = least(slice[q][v], room[v]);
            sum[v] += fits;
            if (keeps)
                slice[q][v] = fits;
        }
    }
}
