// Peak memory against plans, with every statistic and nothing stored.
#include "reference.h"

#include <stdio.h>
#include <sys/resource.h>

int main(void) {
    bg_init();
    reference run = reference_load(0);
    printf("## Memory\n\nOn %d threads, with every statistic and nothing stored.\n\n"
           "| Million plans | Peak resident MiB |\n|--:|--:|\n",
           bg_engine_threads(0));
    // The peak is the process's so far, so the runs go from short to long.
    for (int millions = 1; millions <= 100; millions *= 10) {
        run.job.plans = (uint64_t)millions * 1000000;
        reference_run(&run);
        struct rusage usage;
        getrusage(RUSAGE_SELF, &usage);
        printf("| %d | %.1f |\n", millions, (double)usage.ru_maxrss / 1024);
    }
    reference_clear(&run);
    return 0;
}
