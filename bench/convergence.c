// Error against plans for each sampler: the real spread over seeds, beside the error reported.
#include "workbench.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdio.h>

enum { SEEDS = 100, LEAST_POWER = 12, POWER_STEP = 2, SIZES = 5, FIGURES = 3 };

static const struct {
    const char *title;
    double scale;
    int decimals;
} TABLES[FIGURES] = {{"Mean saving, in dollars", 1, 0},
                     {"P10 of the saving, in dollars", 1, 0},
                     {"Chance that the gate holds, in percentage points", 100, 3}};

typedef struct {
    double real[FIGURES], reported[FIGURES];
} errors;

static errors measure(workbench *run) {
    double values[FIGURES][SEEDS], variances[FIGURES][SEEDS];
    for (size_t seed = 0; seed < SEEDS; seed++) {
        run->job.sampling.seed = seed;
        workbench_run(run);
        const bg_outputs *outputs = &run->costing->outputs;
        const bg_summary *saving = &run->summaries[outputs->saving];
        const bg_estimate found[FIGURES] = {saving->mean, saving->percentiles[BG_P10],
                                            run->summaries[outputs->against[0].all_hold].mean};
        for (size_t i = 0; i < FIGURES; i++) {
            values[i][seed] = found[i].value;
            variances[i][seed] = found[i].se * found[i].se;
        }
    }
    errors result;
    for (size_t i = 0; i < FIGURES; i++) {
        result.real[i] = TABLES[i].scale * gsl_stats_sd(values[i], 1, SEEDS);
        result.reported[i] = TABLES[i].scale * sqrt(gsl_stats_mean(variances[i], 1, SEEDS));
    }
    return result;
}

static void print_table(size_t figure, errors found[SIZES][BG_METHOD_COUNT]) {
    printf("\n%s:\n\n| Plans |", TABLES[figure].title);
    for (bg_method method = 0; method < BG_METHOD_COUNT; method++)
        printf(" %s |", BG_METHOD_NAMES[method]);
    printf(" random over sobol |\n|---|--:|--:|--:|--:|\n");
    for (int size = 0; size < SIZES; size++) {
        const errors *row = found[size];
        printf("| 2^%d |", LEAST_POWER + POWER_STEP * size);
        for (bg_method method = 0; method < BG_METHOD_COUNT; method++)
            printf(" %.*f (%.*f) |", TABLES[figure].decimals, row[method].real[figure],
                   TABLES[figure].decimals, row[method].reported[figure]);
        printf(" %.1f |\n", row[BG_RANDOM].real[figure] / row[BG_SOBOL].real[figure]);
    }
}

int main(int argc, char **argv) {
    if (argc != 2) {
        (void)fputs("usage: convergence SCENARIO\n", stderr);
        return 1;
    }
    bg_init();
    workbench run = workbench_load(argv[1], 0);
    errors found[SIZES][BG_METHOD_COUNT];
    for (int size = 0; size < SIZES; size++) {
        for (bg_method method = 0; method < BG_METHOD_COUNT; method++) {
            run.job.plans = UINT64_C(1) << (LEAST_POWER + POWER_STEP * size);
            run.job.sampling.method = method;
            found[size][method] = measure(&run);
        }
    }
    printf("## Error against plans\n\nThe standard deviation over %d seeds, itself known to about "
           "%.0f%%, and in brackets the root mean square of the standard errors reported. The "
           "target for the mean at 2^20 plans is a ratio of 20.\n",
           SEEDS, 100 / sqrt(2 * (SEEDS - 1)));
    for (size_t figure = 0; figure < FIGURES; figure++)
        print_table(figure, found);
    workbench_clear(&run);
    return 0;
}
