// A quantile function as polynomial pieces, checked against the distribution as it is built.
//
// Pieces are indexed by the bits of p = min(u, 1 - u), eight to an octave on each side. Where one
// polynomial will not do (a jump, a kink, the far tails), its row is marked with a NaN and points
// into a sorted list of finer pieces.
#pragma once

#include "sampling/dist.h"

enum {
    BG_PIECE_TERMS = 8,
    BG_OCTAVE_BITS = 3,
    BG_TABLE_OCTAVES = 16,
    // One more on each side stands for everything beyond.
    BG_TABLE_PIECES = (BG_TABLE_OCTAVES << BG_OCTAVE_BITS) + 1,
};

// Draws are within this of their u, or within two units in the last place of their value.
#define BG_TABLE_TOLERANCE 2e-11
// Values this close count as equal. The least shapes reach the denormals, which have few digits.
#define BG_TABLE_FINEST 1e-280
// No u is nearer than this to 0 or 1.
#define BG_LEAST_TAIL 0x1p-53

// Terms of a polynomial in t, which runs from -1 to 1 over the piece.
typedef double bg_terms[BG_PIECE_TERMS];

typedef struct {
    double from, to;
    double least, greatest; // of its values, so that it cannot overshoot into a gap
    bg_terms terms;
} bg_fine_piece;

typedef struct {
    _Alignas(64) bg_terms rows[BG_TABLE_PIECES][2];
    bg_fine_piece *fine;
    double low, high;
    // Two families have quantiles that are exact and quicker to work out than to look up.
    enum { BG_TABULATED, BG_STRAIGHT, BG_PEAKED } form;
    double peak;
} bg_table;

// NULL if the tolerance cannot be met, or draws could overflow.
bg_table *bg_table_create(const bg_dist *dist);
void bg_table_free(bg_table *table);

// The value for a tail probability whose row is marked.
double bg_table_fine_value(const bg_table *table, const double *row, double p);

// The lower tail of the standard normal at -|z|, in pieces of equal width.
enum { BG_NORMAL_PIECES_PER_UNIT = 8, BG_NORMAL_PIECES = 68 };
typedef struct {
    _Alignas(64) bg_terms rows[BG_NORMAL_PIECES];
} bg_normal_table;

void bg_normal_table_fill(bg_normal_table *table);
