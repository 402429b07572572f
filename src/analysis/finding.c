#include "analysis/finding.h"

#include <math.h>

bg_census bg_census_of(const double *outcomes, size_t count) {
    size_t infinite = 0, undefined = 0;
    for (size_t i = 0; i < count; i++) {
        infinite += isinf(outcomes[i]) != 0;
        undefined += isnan(outcomes[i]) != 0;
    }
    return (bg_census){(double)count, (double)infinite, (double)undefined};
}

void bg_census_add(bg_census *census, bg_census more) {
    census->plans += more.plans;
    census->infinite += more.infinite;
    census->undefined += more.undefined;
}

bool bg_subject_is_rounding(const bg_subject *subject, double spread, double size) {
    return bg_is_rounding(spread, fmax(fabs(size), fabs(subject->scale)));
}

bool bg_subject_is_constant(const bg_subject *subject, const double *outcomes, size_t count) {
    double least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        least = outcomes[i] < least ? outcomes[i] : least;
        most = outcomes[i] > most ? outcomes[i] : most;
    }
    return least >= most ||
           (isfinite(most - least) && bg_subject_is_rounding(subject, most - least, most));
}
