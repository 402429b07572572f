// The time that no number of threads could share: all that lies outside the parallel steps, and
// the longest task within each. The tasks run one by one, in the rounds of a 128-thread run.
#include "workbench.h"

#include <omp.h>
#include <stdio.h>

enum { THREADS = 128 };
static double shareable;

// Replaces the engine's own.
void bg_engine_each(size_t count, int threads, void (*task)(void *context, size_t index),
                    void *context) {
    (void)threads;
    double longest = 0;
    for (size_t index = 0; index < count; index++) {
        double start = omp_get_wtime();
        task(context, index);
        double taken = omp_get_wtime() - start;
        shareable += taken;
        longest = MAX(longest, taken);
    }
    shareable -= longest;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        (void)fputs("usage: span SCENARIO PLANS\n", stderr);
        return EXIT_FAILURE;
    }
    double start = omp_get_wtime();
    bg_init();
    workbench self = workbench_load(argv[1], THREADS);
    self.job.plans = strtoull(argv[2], NULL, 10);
    workbench_run(&self);
    workbench_clear(&self);
    double seconds = omp_get_wtime() - start;
    printf("{\"seconds\": %.9g, \"serial\": %.9g}\n", seconds, seconds - shareable);
    return EXIT_SUCCESS;
}
