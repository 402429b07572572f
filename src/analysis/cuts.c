#include "analysis/cuts.h"

#include <float.h>
#include <math.h>

// A cut is sought between each share of the plans and the next: every 2%, and closer in the tails.
enum { EVEN_STEPS = 50, TAIL_HALVINGS = 4, STEPS = EVEN_STEPS + 2 * TAIL_HALVINGS };
_Static_assert((int)STEPS <= (int)BG_MOST_CUTS, "each step may give a cut");

// Dividing by an exact power of ten gives the double that the decimal would be read as.
static double decimal(double digits, int exponent) {
    double power = 1;
    for (int i = 0; i < exponent || i < -exponent; i++)
        power *= 10;
    return exponent < 0 ? digits / power : digits * power;
}

bg_cut bg_cut_between(double low, double high) {
    if (low < 0 && high >= 0)
        return (bg_cut){0, INFINITY};
    int top = (int)log10(fmax(fabs(low), fabs(high))) + 1;
    for (int exponent = top; exponent > top - DBL_DIG; exponent--) {
        for (int digit = 5; digit > 0; digit -= 4) {
            double grain = decimal(digit, exponent), multiple = round(high / grain);
            if (decimal(multiple * digit, exponent) > high)
                multiple--;
            double value = decimal(multiple * digit, exponent);
            if (value > low && value <= high)
                return (bg_cut){value, grain};
        }
    }
    return (bg_cut){high, 0};
}

static double share_at(int step) {
    if (step > STEPS / 2)
        return 1 - share_at(STEPS - step);
    if (step > TAIL_HALVINGS)
        return (double)(step - TAIL_HALVINGS) / EVEN_STEPS;
    return step == 0 ? 0 : ldexp(1.0 / EVEN_STEPS, step - TAIL_HALVINGS - 1);
}

size_t bg_cuts_of(bg_lineup lineup, const double *values, bg_cut cuts[BG_MOST_CUTS]) {
    size_t count = 0;
    double low = NAN;
    for (int step = 0; step <= STEPS && lineup.count > 0; step++) {
        double high = values[lineup.plans[(size_t)(share_at(step) * (double)(lineup.count - 1))]];
        if (high > low)
            cuts[count++] = bg_cut_between(low, high);
        low = high;
    }
    return count;
}
