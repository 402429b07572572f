#include "sampling/sobol.h"

#include "base/resource.h"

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
