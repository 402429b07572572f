// Correlation matrices, stored by rows.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// True if some variables can have these correlations: the matrix is positive semidefinite.
bool bg_correlations_possible(const double *matrix, size_t size);

// Replaces the matrix with the nearest possible one (Higham, 2002).
void bg_correlations_repair(double *matrix, size_t size);

// A matrix F with F F' = matrix. Correlations of exactly 1 are fine.
void bg_correlations_factor(const double *matrix, size_t size, double *factor);

// For jointly normal scores, how far each moves, on average, for a unit move in each given one:
// weights[i * given_count + k] for score i and the score given[k].
void bg_correlations_regress(const double *matrix, size_t size, const size_t *given,
                             size_t given_count, double *weights);
