// Serves a pool whose rows are all of one tier, so that it does not matter which of them is served.
//
// A row with a profile has u = 1. If it works all month and is wider than the nodes, it fills them
// alone, so min(w, nodes) may be left to the sum: such rows' widths are simply added up.
#pragma once

#include "tco/model/turns.h"

// The pool's nodes in a phase, and what its rows without a profile ask of them, by slice.
typedef struct {
    strip owned, both; // A, and A + R
    strip contracted;  // R
    strip hours;       // of a node, in one band of a whole month
    const window *time;
    const summed_rows *profiled;
    // They come in as what is asked of A and of A + R, and leave as what is taken and hired.
    strip *took, *hired;
} sole_tier;

LANES_INLINE lane_test works_all_month(const demand *row, int m, int v) {
    return at_most(row->time.start[v], all(m)) & at_most(all(m + 1), row->time.end[v]);
}

LANES_INLINE void add_widths(strip *restrict sum, bool first, const strip width, strip *bands) {
    if (first)
        EACH_BAND (q)
            EACH (v)
                sum[q][v] = width[v] * bands[q][v];
    else
        EACH_BAND (q)
            EACH (v)
                sum[q][v] = fused(width[v], bands[q][v], sum[q][v]);
}

// Options of one world mostly pool the same rows, so the last sum is kept.
static void add_up_widths(summed_rows *self, askers rows, int months) {
    if (self->rows.count == rows.count &&
        memcmp(self->rows.which, rows.which, rows.count * sizeof *rows.which) == 0)
        return;
    self->rows = rows;
    for (int m = 0; m < months; m++) {
        strip *restrict sum = self->widths + (ptrdiff_t)m * BG_BANDS;
        bool first = true;
        self->has_edge[m] = false;
        for (size_t i = 0; i < rows.count; i++) {
            const demand *row = &rows.all[rows.which[i]];
            if (!is_open(&row->time, m))
                continue;
            strip width;
            EACH (v)
                width[v] = width_in(row, m, v);
            if (!covers_whole(&row->time, m)) {
                self->has_edge[m] = true;
                EACH (v)
                    width[v] = when(works_all_month(row, m, v), width[v]);
            }
            add_widths(sum, first, width, row->bands);
            first = false;
        }
        clear_series(sum, 0, first ? BG_BANDS : 0);
    }
}

// Adds what is asked in each band by the rows that start or end within month m.
static void ask_at_edges(const sole_tier *self, int m, int v, lanes nodes, lanes asked[BG_BANDS]) {
    const askers rows = self->profiled->rows;
    for (size_t i = 0; i < rows.count; i++) {
        const demand *row = &rows.all[rows.which[i]];
        if (is_open(&row->time, m) && !covers_whole(&row->time, m))
            add_bands(row, self->time, m, v, nodes,
                      choose(works_all_month(row, m, v), all(0), self->hours[v]), asked);
    }
}

LANES_INLINE void serve_slice(const sole_tier *self, bool owns, bool hires, bool has_edge, int m,
                              int v) {
    strip *widths = self->profiled->widths + (ptrdiff_t)m * BG_BANDS;
    lanes *took = &self->took[m - self->time->first][v],
          *hired = &self->hired[m - self->time->first][v];
    // What the other rows ask of A and of A + R.
    lanes of_owned[BG_BANDS], of_both[BG_BANDS];
    EACH_BAND (q) {
        of_owned[q] = *took * (1.0 / BG_BANDS);
        of_both[q] = *hired * (1.0 / BG_BANDS);
    }
    if (has_edge) {
        ask_at_edges(self, m, v, self->owned[v], of_owned);
        ask_at_edges(self, m, v, self->both[v], of_both);
    }
    const lanes hours = self->hours[v] * overlap(self->time, m, v);
    lanes all_took = all(0), all_hired = all(0);
    EACH_BAND (q) {
        const lanes taken =
            owns ? least(fused(widths[q][v], hours, of_owned[q]), self->owned[v] * hours) : all(0);
        all_took += taken;
        all_hired +=
            least(fused(widths[q][v], hours, of_both[q]) - taken, self->contracted[v] * hours);
    }
    if (owns)
        *took = all_took;
    if (hires)
        *hired = all_hired;
}

// This is compiled for each kind of phase.
LANES_INLINE void serve_slices(const sole_tier *self, bool owns, bool hires) {
    for (int m = self->time->first; m < self->time->end_of_all; m++) {
        if (self->profiled->has_edge[m])
            for (int v = 0; v < VECTORS; v++)
                serve_slice(self, owns, hires, true, m, v);
        else
            EACH (v)
                serve_slice(self, owns, hires, false, m, v);
    }
}

static void serve_sole_tier(const sole_tier *self, bool owns, bool hires) {
    if (owns && hires)
        serve_slices(self, true, true);
    else if (owns)
        serve_slices(self, true, false);
    else
        serve_slices(self, false, true);
}
