#include "base/root.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// Numbers the doubles in order, so that 64 halvings reach any of them.
static int64_t ordinal_of(double x) {
    int64_t bits = 0;
    memcpy(&bits, &x, sizeof bits);
    return bits < 0 ? -(bits & INT64_MAX) : bits;
}

static double halfway(double low, double high) {
    int64_t a = ordinal_of(low), b = ordinal_of(high);
    int64_t middle = a + (int64_t)(((uint64_t)b - (uint64_t)a) / 2);
    int64_t bits = middle < 0 ? -middle : middle;
    double x = 0;
    memcpy(&x, &bits, sizeof x);
    return middle < 0 ? -x : x;
}

// Secant steps, falling back to halving whenever they leave the bracket or stop gaining.
double bg_root_rising(bg_function *f, void *context, double low, double high, double tolerance) {
    double older = low, f_older = f(low, context);
    if (f_older >= 0)
        return low;
    double newer = high, f_newer = f(high, context);
    if (f_newer < 0)
        return high;
    bool gaining = true;
    for (;;) {
        double x = newer - f_newer * (newer - older) / (f_newer - f_older);
        if (!gaining || !(x > low && x < high))
            x = halfway(low, high);
        if (!(x > low && x < high))
            return high;
        double value = f(x, context);
        if (fabs(value) <= tolerance)
            return x;
        *(value >= 0 ? &high : &low) = x;
        gaining = fabs(value) < fabs(f_newer) / 2;
        older = newer;
        f_older = f_newer;
        newer = x;
        f_newer = value;
    }
}
