#include "sampling/sobol.h"

#include "base/resource.h"
#include "sampling/draw.h"

#include <stdlib.h>
#include <string.h>

// Bratley and Fox's recurrence. Returns the start of the next line.
static const char *read_dimension(const char *line, uint64_t directions[BG_SOBOL_BITS]) {
    char *at = NULL;
    unsigned long polynomial = strtoul(line, &at, 10);
    int degree = 63 - __builtin_clzll(polynomial);
    for (int bit = 0; bit < BG_SOBOL_BITS; bit++) {
        if (degree == 0 || bit < degree) {
            directions[bit] = (degree == 0 ? 1 : strtoull(at, &at, 10)) << (63 - bit);
            continue;
        }
        directions[bit] = directions[bit - degree] >> degree;
        for (int back = 1; back <= degree; back++)
            if ((polynomial >> (degree - back)) & 1)
                directions[bit] ^= directions[bit - back];
    }
    return at + 1;
}

void bg_sobol_directions(size_t dimensions, uint64_t (*directions)[BG_SOBOL_BITS]) {
    const char *line = bg_resource_text("src/sampling/sobol_directions.txt");
    while (*line == '#')
        line = strchr(line, '\n') + 1;
    for (size_t i = 0; i < dimensions; i++)
        line = read_dimension(line, directions[i]);
}

void bg_sobol_scramble(const uint64_t directions[BG_SOBOL_BITS], const uint64_t key[4],
                       bg_sobol_dimension *scrambled) {
    // Each digit keeps itself and flips a random choice of the digits after it.
    uint64_t columns[BG_SOBOL_BITS][BG_REPLICATES];
    for (uint64_t replicate = 0; replicate < BG_REPLICATES; replicate++) {
        uint64_t random[BG_SOBOL_BITS + 4];
        for (uint64_t i = 0; i < BG_SOBOL_BITS + 4; i += 4)
            bg_threefry((uint64_t[4]){replicate, i}, key, random + i);
        scrambled->shift[replicate] = random[BG_SOBOL_BITS];
        for (int digit = 0; digit < BG_SOBOL_BITS; digit++)
            columns[digit][replicate] = (random[digit] | (UINT64_C(1) << 63)) >> digit;
    }
    memset(scrambled->directions, 0, sizeof scrambled->directions);
    for (int bit = 0; bit < BG_SOBOL_BITS; bit++)
        for (uint64_t digits = directions[bit]; digits; digits &= digits - 1)
            for (size_t replicate = 0; replicate < BG_REPLICATES; replicate++)
                scrambled->directions[bit][replicate] ^=
                    columns[63 - __builtin_ctzll(digits)][replicate];
}
