#include "base/digits.h"

#include "base/format.h"

#include <glib.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

static char *put_slowly(char *out, double value) {
    return g_stpcpy(out, value == INFINITY ? "inf" : bg_exact(value).s);
}

#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 wide;

enum { DIGITS = 17 };
static const uint64_t FIRST_OF_18_DIGITS = 100000000000000000;

// A number times 10^scale is whole + rest / 2^shift, and the next double is gap / 2^shift away.
typedef struct {
    uint64_t whole, rest, gap;
    int shift;
} scaled;

static scaled scale_by(uint64_t mantissa, int exponent, int scale) {
    uint64_t fives = 1;
    for (int i = 0; i < scale; i++)
        fives *= 5;
    wide product = (wide)mantissa * fives;
    int shift = -exponent - scale;
    return (scaled){(uint64_t)(product >> shift), (uint64_t)product & ((UINT64_C(1) << shift) - 1),
                    fives, shift};
}

// Rounds to a multiple of `step`, ties to even. True if that is nearer than any other double.
static inline bool round_to(scaled exact, uint64_t step, uint64_t *rounded) {
    uint64_t steps = exact.whole / step, down = ((exact.whole % step) << exact.shift) + exact.rest,
             up = (step << exact.shift) - down;
    *rounded = (steps + (up < down || (up == down && steps % 2))) * step;
    return 2 * MIN(up, down) < exact.gap;
}

static char *put_decimal(char *out, uint64_t digits, int scale) {
    for (; scale > 0 && digits % 10 == 0; scale--)
        digits /= 10;
    char text[BG_DIGITS_ROOM], *end = text + sizeof text, *start = end;
    for (int place = -scale; digits > 0 || place <= 0; place++, digits /= 10) {
        if (place == 0 && scale > 0)
            *--start = '.';
        *--start = (char)('0' + digits % 10);
    }
    memcpy(out, start, (size_t)(end - start));
    return out + (end - start);
}

// Within this range, the text has no exponent and the scaled value fits in 128 bits. Its powers of
// two, which have a nearer neighbour below, are all exact in 15 digits.
char *bg_put_exact(char *out, double value) {
    double magnitude = fabs(value);
    if (value == 0 && !signbit(value))
        return put_decimal(out, 0, 0);
    if (!(magnitude >= 1e-4 && magnitude < 1e15))
        return put_slowly(out, value);
    if (value < 0)
        *out++ = '-';
    if (magnitude == (double)(uint64_t)magnitude)
        return put_decimal(out, (uint64_t)magnitude, 0);

    int exponent = 0;
    uint64_t mantissa = (uint64_t)(frexp(magnitude, &exponent) * 0x1p53), digits = 0;
    // The decade is this or the next.
    int scale = DIGITS - 1 - (int)floor((exponent - 1) * G_LOG_2_BASE_10);
    scaled exact = scale_by(mantissa, exponent - DBL_MANT_DIG, scale);
    if (exact.whole >= FIRST_OF_18_DIGITS)
        exact = scale_by(mantissa, exponent - DBL_MANT_DIG, --scale);
    if (!round_to(exact, 100, &digits) && !round_to(exact, 10, &digits))
        round_to(exact, 1, &digits);
    return put_decimal(out, digits, scale);
}
#else
char *bg_put_exact(char *out, double value) {
    return put_slowly(out, value);
}
#endif
