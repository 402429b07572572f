#include "sampling/matrix.h"

#include <glib.h>
#include <gsl/gsl_eigen.h>
#include <math.h>
#include <string.h>

// Eigenvalues and pivots smaller than this are rounding errors of zero.
static const double NEGLIGIBLE = 1e-12;
enum { MOST_REPAIR_STEPS = 200 };

// Applies f to the eigenvalues, in place, and returns the least of them.
static double map_eigenvalues(double *matrix, size_t size, double (*f)(double)) {
    g_autofree double *values = g_new(double, size), *vectors = g_new(double, size *size);
    gsl_matrix_view input = gsl_matrix_view_array(matrix, size, size);
    gsl_matrix_view vector_view = gsl_matrix_view_array(vectors, size, size);
    gsl_vector_view value_view = gsl_vector_view_array(values, size);
    gsl_eigen_symmv_workspace *workspace = gsl_eigen_symmv_alloc(size);
    gsl_eigen_symmv(&input.matrix, &value_view.vector, &vector_view.matrix, workspace);
    gsl_eigen_symmv_free(workspace);

    double least = gsl_vector_min(&value_view.vector);
    for (size_t k = 0; k < size; k++)
        values[k] = f(values[k]);
    for (size_t i = 0; i < size; i++) {
        for (size_t j = 0; j <= i; j++) {
            double sum = 0;
            for (size_t k = 0; k < size; k++)
                sum += vectors[i * size + k] * values[k] * vectors[j * size + k];
            matrix[i * size + j] = matrix[j * size + i] = sum;
        }
    }
    return least;
}

static double positive_part(double value) {
    return fmax(value, 0);
}

static double inverse_or_zero(double value) {
    return value > 1000 * NEGLIGIBLE ? 1 / value : 0;
}

bool bg_correlations_possible(const double *matrix, size_t size) {
    g_autofree double *copy = g_memdup2(matrix, size * size * sizeof(double));
    return map_eigenvalues(copy, size, positive_part) > -NEGLIGIBLE;
}

// Alternates between the semidefinite matrices and those with a unit diagonal, with Dykstra's
// correction.
void bg_correlations_repair(double *matrix, size_t size) {
    g_autofree double *correction = g_new0(double, size *size);
    double change = 1;
    for (int step = 0; step < MOST_REPAIR_STEPS && change > NEGLIGIBLE; step++) {
        for (size_t i = 0; i < size; i++)
            matrix[i * size + i] = 1;
        for (size_t i = 0; i < size * size; i++)
            correction[i] = matrix[i] -= correction[i];
        map_eigenvalues(matrix, size, positive_part);
        for (size_t i = 0; i < size * size; i++)
            correction[i] = matrix[i] - correction[i];
        change = 0;
        for (size_t i = 0; i < size; i++)
            change = fmax(change, fabs(matrix[i * size + i] - 1));
    }
    // Rescaling, unlike overwriting the diagonal, keeps it semidefinite.
    for (size_t i = 0; i < size; i++)
        correction[i] = sqrt(matrix[i * size + i]);
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j < size; j++)
            matrix[i * size + j] =
                i == j ? 1 : CLAMP(matrix[i * size + j] / (correction[i] * correction[j]), -1, 1);
}

// Cholesky's method, taking the largest variance left each time.
void bg_correlations_factor(const double *matrix, size_t size, double *factor) {
    g_autofree double *left = g_memdup2(matrix, size * size * sizeof(double));
    memset(factor, 0, size * size * sizeof(double));
    for (size_t step = 0; step < size; step++) {
        size_t pivot = 0;
        for (size_t i = 1; i < size; i++)
            if (left[i * size + i] > left[pivot * size + pivot] + NEGLIGIBLE)
                pivot = i;
        if (left[pivot * size + pivot] < NEGLIGIBLE)
            break;
        double scale = sqrt(left[pivot * size + pivot]);
        for (size_t i = 0; i < size; i++)
            factor[i * size + pivot] = left[i * size + pivot] / scale;
        for (size_t i = 0; i < size; i++)
            for (size_t j = 0; j < size; j++)
                left[i * size + j] -= factor[i * size + pivot] * factor[j * size + pivot];
    }
}

void bg_correlations_regress(const double *matrix, size_t size, const size_t *given,
                             size_t given_count, double *weights) {
    g_autofree double *inverse = g_new(double, given_count *given_count);
    for (size_t j = 0; j < given_count; j++)
        for (size_t k = 0; k < given_count; k++)
            inverse[j * given_count + k] = matrix[given[j] * size + given[k]];
    map_eigenvalues(inverse, given_count, inverse_or_zero);
    for (size_t i = 0; i < size; i++) {
        for (size_t k = 0; k < given_count; k++) {
            double sum = 0;
            for (size_t j = 0; j < given_count; j++)
                sum += matrix[i * size + given[j]] * inverse[j * given_count + k];
            weights[i * given_count + k] = sum;
        }
    }
}
