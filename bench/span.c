// Of a run that stores no plans, the time that more threads could share: in each parallel step, all
// but the longest task. The tasks run one by one, in the rounds of a 128-thread run.
#include "run/run.h"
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
    if (argc != 4) {
        (void)fputs("usage: span SCENARIO PLANS FOLDER\n", stderr);
        return EXIT_FAILURE;
    }
    bg_init();
    g_autoptr(bg_diag) diag = bg_diag_create();
    g_autoptr(bg_study) study = bg_study_open(&(bg_request){.file = argv[1]}, diag);
    if (!study)
        give_up(diag);
    study->recipe.plans = strtoull(argv[2], NULL, 10);
    study->recipe.store = BG_STORE_NONE;
    study->threads = THREADS;
    if (bg_run(study, &(bg_run_request){.folder = argv[3]}, NULL, diag) != BG_OK)
        give_up(diag);
    printf("{\"shareable\": %.9g}\n", shareable);
    return EXIT_SUCCESS;
}
