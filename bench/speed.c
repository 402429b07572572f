// The engine against the peer. Fails if their answers differ by more than sampling error.
#include "peer.h"
#include "reference.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <omp.h>
#include <stdio.h>

enum { REPEATS = 7, ENGINE_PLANS = 1 << 21, PEER_PLANS = 1 << 18 };
static const double MOST_ERRORS_APART = 4;

// Each is timed once in every repeat, so that a slow spell of the machine falls on them all.
typedef enum {
    PEER,
    PEER_ON_TWO,
    ENGINE,
    ENGINE_ON_TWO,
    HYPERCUBES,
    PLAIN_DRAWS,
    DRAWS_ALONE,
    NO_STATISTICS,
    SET_UP,
    SET_UP_ON_TWO,
    UNDER_ISA,
    TRIALS = UNDER_ISA + BG_ISA_COUNT
} trial;

static void draw_alone(const bg_job *job) {
    bg_sampler *sampler = bg_sampler_create(job->space, job->sampling);
    bg_draws *draws = bg_draws_create(job->space, false);
    for (uint64_t block = 0; sampler && draws && block < job->plans / BG_BLOCK; block++)
        bg_sampler_draw(sampler, block, draws);
    bg_draws_free(draws);
    bg_sampler_free(sampler);
}

// Seconds for a set-up, and otherwise for a plan.
static double time_of(trial which, reference run) {
    int threads = which == PEER_ON_TWO || which == ENGINE_ON_TWO || which == SET_UP_ON_TWO ? 2 : 1;
    run.job.threads = threads;
    if (which == HYPERCUBES || which == PLAIN_DRAWS)
        run.job.sampling.method = which == HYPERCUBES ? BG_LHS : BG_RANDOM;
    if (which == NO_STATISTICS)
        run.job.kinds = NULL;
    if (which >= UNDER_ISA)
        run.job.sampling.isa = (bg_isa)(which - UNDER_ISA);
    if (!bg_isa_supported(run.job.sampling.isa))
        return 0;

    double start = omp_get_wtime(), count = ENGINE_PLANS;
    if (which == PEER || which == PEER_ON_TWO) {
        peer_run(PEER_PLANS, threads);
        count = PEER_PLANS;
    } else if (which == SET_UP || which == SET_UP_ON_TWO) {
        reference fresh = reference_load(threads);
        reference_clear(&fresh);
        count = 1;
    } else if (which == DRAWS_ALONE) {
        draw_alone(&run.job);
    } else {
        reference_run(&run);
    }
    return (omp_get_wtime() - start) / count;
}

static bool compare(const char *name, bg_estimate ours, double theirs, double their_se) {
    double apart = fabs(ours.value - theirs) / hypot(ours.se, their_se);
    printf("| %s | %.*f | %.*f | %.1f |\n", name, fabs(theirs) > 100 ? 0 : 4, ours.value,
           fabs(theirs) > 100 ? 0 : 4, theirs, apart);
    return apart < MOST_ERRORS_APART;
}

static bool print_agreement(reference run) {
    static const char *const names[PEER_FIGURES] = {
        "rent.cost",    "rent.cash_out", "rent.cost_per_gpu_hour", "own.cost",
        "own.cash_out", "own.resale",    "own.cost_per_gpu_hour",  "own.fleet_utilization",
        "saving",       "ratio",         "payback_month",          "cheaper",
        "gate"};
    printf("## Agreement\n\n| Figure | buygate | Peer | Standard errors apart |\n"
           "|---|--:|--:|--:|\n");
    peer_result peer = peer_run(PEER_PLANS, 1);
    // Plain sampling of as many plans tells the error of the peer's percentiles.
    reference plain = run;
    plain.job.sampling.method = BG_RANDOM;
    plain.job.plans = PEER_PLANS;
    reference_run(&plain);
    const bg_summary like_peer = *reference_summary(&plain, "saving");

    reference_run(&run);
    bool agree = true;
    for (size_t i = 0; i < PEER_FIGURES; i++) {
        g_autofree char *name = g_strconcat(names[i], ", mean", NULL);
        agree &= compare(name, reference_summary(&run, names[i])->mean, peer.mean[i], peer.se[i]);
    }
    const bg_estimate *ours = reference_summary(&run, "saving")->percentiles;
    agree &= compare("saving, P10", ours[BG_P10], peer.percentiles[PEER_SAVING][BG_P10],
                     like_peer.percentiles[BG_P10].se);
    agree &= compare("saving, P50", ours[BG_P50], peer.percentiles[PEER_SAVING][BG_P50],
                     like_peer.percentiles[BG_P50].se);
    agree &= compare("saving, P90", ours[BG_P90], peer.percentiles[PEER_SAVING][BG_P90],
                     like_peer.percentiles[BG_P90].se);
    return agree;
}

static void print_rate(const char *name, const double *times, double median, double peer) {
    printf("| %s | %.0f | %.0f to %.0f | %.2f | %.1f |\n", name, 1e9 * median,
           1e9 * gsl_stats_min(times, 1, REPEATS), 1e9 * gsl_stats_max(times, 1, REPEATS),
           1e-6 / median, peer / median);
}

static void print_speed(reference run) {
    static const char *const names[] = {"Peer",         "Peer, two threads",
                                        "buygate",      "buygate, two threads",
                                        "buygate, lhs", "buygate, random"};
    double times[TRIALS][REPEATS], median[TRIALS];
    for (size_t repeat = 0; repeat < REPEATS; repeat++)
        for (trial which = 0; which < TRIALS; which++)
            times[which][repeat] = time_of(which, run);
    for (trial which = 0; which < TRIALS; which++)
        median[which] = gsl_stats_median(times[which], 1, REPEATS);

    printf(
        "\n## Speed\n\nMedians of %d runs, of %d plans for buygate and %d for the peer. One "
        "thread, sobol and %s unless stated. Set-up is left out.\n\n"
        "| Program | ns a plan | Range | Million plans a second | Times the peer on one thread |\n"
        "|---|--:|--:|--:|--:|\n",
        REPEATS, ENGINE_PLANS, PEER_PLANS, bg_isa_name(run.job.sampling.isa));
    for (trial which = PEER; which <= PLAIN_DRAWS; which++)
        print_rate(names[which], times[which], median[which], median[PEER]);
    for (bg_isa isa = 0; isa < BG_ISA_COUNT && bg_isa_supported(isa); isa++) {
        g_autofree char *name = g_strconcat("buygate, ", bg_isa_name(isa), NULL);
        print_rate(name, times[UNDER_ISA + isa], median[UNDER_ISA + isa], median[PEER]);
    }
    printf("\nOn one thread buygate is %.1f times as fast as the peer; the target is 20. Two "
           "threads are %.2f times as fast as one. Set-up takes %.0f ms on one thread and %.0f ms "
           "on two.\n",
           median[PEER] / median[ENGINE], median[ENGINE] / median[ENGINE_ON_TWO],
           1e3 * median[SET_UP], 1e3 * median[SET_UP_ON_TWO]);
    printf("\n| Step, by difference | ns a plan |\n|---|--:|\n| Draws and quantiles | %.0f |\n"
           "| Model | %.0f |\n| Statistics | %.0f |\n",
           1e9 * median[DRAWS_ALONE], 1e9 * (median[NO_STATISTICS] - median[DRAWS_ALONE]),
           1e9 * (median[ENGINE] - median[NO_STATISTICS]));
}

int main(void) {
    bg_init();
    reference run = reference_load(1);
    run.job.plans = ENGINE_PLANS;
    bool agree = print_agreement(run);
    if (agree)
        print_speed(run);
    else
        (void)fputs("buygate and the peer disagree, so neither is timed.\n", stderr);
    reference_clear(&run);
    return agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
