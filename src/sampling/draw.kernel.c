#include "sampling/draw.h"

#include "sampling/score.h"

enum { POINTS_PER_BLOCK = BG_BLOCK / BG_REPLICATES };
enum { FOR_POINTS, FOR_STRATA };

// The middle of one of 2^52 equal cells, chosen by the top bits.
LANES_INLINE lanes uniform_of(lane_bits bits) {
    return (lanes)((bits >> 12) | (lane_bits)all(1)) - (1 - BG_LEAST_TAIL);
}

LANES_INLINE lane_bits bits_at(const uint64_t *words) {
    lane_bits bits;
    memcpy(&bits, words, sizeof bits);
    return bits;
}

static void draw_sobol(const bg_sobol_dimension *dimension, bg_sobol_cursor *cursor, uint64_t block,
                       double *ranks) {
    uint64_t first = block * POINTS_PER_BLOCK, steps = first ^ cursor->number;
    lane_bits point[BG_REPLICATES / LANES];
    memcpy(point, cursor->number ? cursor->point : dimension->shift, sizeof point);
    for (uint64_t gray = steps ^ (steps >> 1); gray; gray &= gray - 1)
        for (size_t r = 0; r < BG_REPLICATES; r += LANES)
            point[r / LANES] ^= bits_at(dimension->directions[__builtin_ctzll(gray)] + r);
    memcpy(cursor->point, point, sizeof point);
    cursor->number = first;
    for (size_t j = 0; j < POINTS_PER_BLOCK; j++) {
        for (size_t r = 0; r < BG_REPLICATES; r += LANES) {
            store(ranks + j * BG_REPLICATES + r, uniform_of(point[r / LANES]));
            point[r / LANES] ^= bits_at(dimension->directions[__builtin_ctzll(j + 1)] + r);
        }
    }
}

// Four runs of `count` words. A plain loop, which the compiler vectorises.
LANES_INLINE void random_words(const uint64_t key[4], uint64_t purpose, uint64_t batch,
                               size_t count, uint64_t *restrict words) {
    const uint64_t own_key[4] = {key[0], key[1], key[2], key[3]};
    for (size_t i = 0; i < count; i++) {
        uint64_t random[4];
        bg_threefry((uint64_t[4]){i, batch, purpose}, own_key, random);
        for (size_t word = 0; word < 4; word++)
            words[word * count + i] = random[word];
    }
}

static void scramble(const uint64_t directions[BG_SOBOL_BITS], const uint64_t key[4],
                     bg_sobol_dimension *restrict scrambled) {
    uint64_t columns[BG_SOBOL_BITS + 4][BG_REPLICATES];
    for (uint64_t digit = 0; digit < BG_SOBOL_BITS + 4; digit += 4)
        random_words(key, FOR_POINTS, digit, BG_REPLICATES,
                     (uint64_t *)columns + digit * BG_REPLICATES);
    memcpy(scrambled->shift, columns[BG_SOBOL_BITS], sizeof scrambled->shift);
    // Each digit keeps itself and flips a random choice of the digits after it.
    for (int digit = 0; digit < BG_SOBOL_BITS; digit++)
        for (size_t r = 0; r < BG_REPLICATES; r++)
            columns[digit][r] = (columns[digit][r] | (UINT64_C(1) << 63)) >> digit;
    memset(scrambled->directions, 0, sizeof scrambled->directions);
    for (int bit = 0; bit < BG_SOBOL_BITS; bit++)
        for (uint64_t digits = directions[bit]; digits; digits &= digits - 1)
            for (size_t r = 0; r < BG_REPLICATES; r++)
                scrambled->directions[bit][r] ^= columns[63 - __builtin_ctzll(digits)][r];
}

static void draw_random(const uint64_t key[4], uint64_t block, double *ranks) {
    uint64_t words[BG_BLOCK];
    random_words(key, FOR_POINTS, block, BG_BLOCK / 4, words);
    for (size_t i = 0; i < BG_BLOCK; i += LANES)
        store(ranks + i, uniform_of(bits_at(words + i)));
}

// A keyed shuffle of the strata. Every step is one to one, and the last makes each equally likely.
LANES_INLINE lane_bits stratum_of(uint64_t point, lane_bits key) {
    const uint64_t last = (1U << BG_HYPERCUBE_BITS) - 1;
    lane_bits x = (key ^ point) & last;
    for (int round = 0; round < 4; round++) {
        key >>= BG_HYPERCUBE_BITS;
        x = (x + (x << 2) + (x << 3) + key) & last;
        key >>= BG_HYPERCUBE_BITS;
        x = (x ^ (x >> 3) ^ key) & last;
    }
    return x;
}

static void draw_latin(const uint64_t key[4], uint64_t block, double *ranks) {
    uint64_t first = block * POINTS_PER_BLOCK, words[BG_BLOCK], shuffles[BG_REPLICATES];
    random_words(key, FOR_POINTS, block, BG_BLOCK / 4, words);
    random_words(key, FOR_STRATA, first >> BG_HYPERCUBE_BITS, BG_REPLICATES / 4, shuffles);
    for (size_t i = 0; i < BG_BLOCK; i += LANES) {
        lane_bits stratum =
            stratum_of(first + i / BG_REPLICATES, bits_at(shuffles + i % BG_REPLICATES));
        store(ranks + i, uniform_of((stratum << (64 - BG_HYPERCUBE_BITS)) |
                                    (bits_at(words + i) >> BG_HYPERCUBE_BITS)));
    }
}

// As two chains that do not wait for each other.
LANES_INLINE lanes row_value(const double *rows, const uint64_t *offsets, lanes t) {
    lanes c[BG_PIECE_TERMS];
    load_rows(rows, offsets, c);
    const lanes t2 = t * t;
    const lanes odd = fused(fused(fused(c[7], t2, c[5]), t2, c[3]), t2, c[1]);
    const lanes even = fused(fused(c[6], t2, c[4]), t2, c[2]);
    // The constant goes in last, so that a narrow distribution is rounded only once.
    return fused(fused(even, t, odd), t, c[0]);
}

LANES_INLINE lanes tail_of(lanes u) {
    return least(least(u, 1 - u), all(0.5 - 0x1p-54));
}

// From -1 to 1, as the fraction of a number with these bits goes through its octave.
LANES_INLINE lanes place_of(lane_bits bits) {
    const lane_bits fraction = (lane_bits)all(2 - 0x1p-52) ^ (lane_bits)all(1);
    return (lanes)((bits & fraction) | (lane_bits)all(2)) - 3;
}

// This only undoes rounding at the very ends, and lets a NaN through.
LANES_INLINE lanes within(lanes low, lanes high, lanes x) {
    return least(high, most(low, x));
}

static void draw_tabulated(const bg_table *table, const double *ranks, double *values) {
    enum { PIECE_SHIFT = 52 - BG_OCTAVE_BITS };
    const lanes beyond = all(0.5 / (1 << BG_TABLE_OCTAVES) * (1 - 0x1p-53));
    // Offsets go through memory, where they are cheaper to read back than from a register.
    _Alignas(lanes) uint64_t offsets[BG_BLOCK];
    _Alignas(lanes) double places[BG_BLOCK];
#pragma GCC unroll 4
    for (size_t i = 0; i < BG_BLOCK; i += LANES) {
        const lanes u = load(ranks + i);
        const lane_bits p = (lane_bits)most(tail_of(u), beyond);
        const lane_bits piece = ((lane_bits)all(0.5) - 1 - p) >> PIECE_SHIFT;
        const lane_bits offset = count_when(below(all(0.5), u), 2 * piece) * BG_PIECE_TERMS;
        memcpy(offsets + i, &offset, sizeof offset);
        store(places + i, place_of(p << BG_OCTAVE_BITS));
    }
    const double *rows = (const double *)table->rows;
    const lanes low = all(table->low), high = all(table->high);
    lanes sum = all(0);
#pragma GCC unroll 2
    for (size_t i = 0; i < BG_BLOCK; i += LANES) {
        lanes x = within(low, high, row_value(rows, offsets + i, load(places + i)));
        store(values + i, x);
        sum += x;
    }
    // A marked row gives a NaN.
    for (size_t i = failing(equal(sum, sum)) ? 0 : BG_BLOCK; i < BG_BLOCK; i += LANES) {
        lanes x = load(values + i);
        for (unsigned marked = failing(equal(x, x)); marked; marked &= marked - 1) {
            size_t at = i + (size_t)__builtin_ctz(marked);
            lanes fine =
                all(bg_table_fine_value(table, rows + offsets[at], tail_of(all(ranks[at]))[0]));
            values[at] = within(low, high, fine)[0];
        }
    }
}

static void draw_straight(const bg_table *table, const double *ranks, double *values) {
    const lanes low = all(table->low), high = all(table->high), width = high - low;
    for (size_t i = 0; i < BG_BLOCK; i += LANES) {
        lanes u = load(ranks + i);
        store(values + i, choose(below(u, all(0.5)), low + u * width, high - (1 - u) * width));
    }
}

static void draw_peaked(const bg_table *table, const double *ranks, double *values) {
    const lanes low = all(table->low), high = all(table->high), width = high - low;
    const lanes rise = table->peak - low, fall = high - table->peak;
    for (size_t i = 0; i < BG_BLOCK; i += LANES) {
        lanes u = load(ranks + i);
        lane_test rising = below(u * width, rise);
        lanes reach = square_root(width * choose(rising, u * rise, (1 - u) * fall));
        store(values + i, within(low, high, choose(rising, low + reach, high - reach)));
    }
}

static void draw_quantile(const bg_table *table, const double *ranks, double *values) {
    (table->form == BG_STRAIGHT ? draw_straight
     : table->form == BG_PEAKED ? draw_peaked
                                : draw_tabulated)(table, ranks, values);
}

static void draw_normal_score(const double *ranks, double *scores) {
    for (size_t i = 0; i < BG_BLOCK; i += (size_t)SCORED_AT_ONCE * LANES)
        find_scores(ranks + i, scores + i);
}

LANES_INLINE lanes in_normal_pieces(lanes z) {
    return least(magnitude(z) * BG_NORMAL_PIECES_PER_UNIT, all(BG_NORMAL_PIECES - 1));
}

static void draw_normal_rank(const bg_normal_table *table, const double *scores, double *ranks) {
    _Alignas(lanes) uint64_t offsets[BG_BLOCK];
    for (size_t i = 0; i < BG_BLOCK; i += LANES) {
        lane_bits piece = (lane_bits)(in_normal_pieces(load(scores + i)) + ROUNDER) & 0xFF;
        lane_bits offset = piece * BG_PIECE_TERMS;
        memcpy(offsets + i, &offset, sizeof offset);
    }
    for (size_t i = 0; i < BG_BLOCK; i += LANES) {
        lanes z = load(scores + i), place = in_normal_pieces(z);
        lanes t = 2 * (place - ((place + ROUNDER) - ROUNDER));
        lanes p = most(row_value((const double *)table->rows, offsets + i, t), all(BG_LEAST_TAIL));
        store(ranks + i, choose(below(z, all(0)), p, 1 - p));
    }
}

static void draw_mix(const double *weights, const double *columns, size_t count, double *sum) {
    enum { GROUP = 8 };
    for (size_t i = 0; i < BG_BLOCK; i += (size_t)GROUP * LANES) {
        lanes total[GROUP] = {0};
        for (size_t k = 0; k < count; k++)
            for (size_t g = 0; weights[k] != 0 && g < GROUP; g++)
                total[g] =
                    fused(all(weights[k]), load(columns + k * BG_BLOCK + i + g * LANES), total[g]);
        for (size_t g = 0; g < GROUP; g++)
            store(sum + i + g * LANES, total[g]);
    }
}

const bg_draw_kernel BG_KERNEL(bg_draw) = {scramble,         draw_sobol,    draw_latin,
                                           draw_random,      draw_quantile, draw_normal_score,
                                           draw_normal_rank, draw_mix};
