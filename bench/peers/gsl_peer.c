// The reference scenario in plain GSL and OpenMP, a plan at a time. It shares no code with buygate.
// Usage: gsl_peer PLANS SEED

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_math.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics_double.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    RENT,
    RENT_CASH,
    RENT_HOURLY,
    OWN,
    OWN_CASH,
    RESALE,
    OWN_HOURLY,
    UTILIZATION,
    SAVING,
    RATIO,
    PAYBACK,
    CHEAPER,
    GATE,
    FIGURES
};
// The figures after the outcomes are events, which have no percentiles.
enum { OUTCOMES = CHEAPER, PERCENTILES = 6 };
static const int LEVELS[PERCENTILES] = {5, 10, 50, 80, 90, 95};
static const char *const NAMES[FIGURES] = {
    "rent.cost",    "rent.cash_out", "rent.cost_per_gpu_hour", "own.cost",
    "own.cash_out", "own.resale",    "own.cost_per_gpu_hour",  "own.fleet_utilization",
    "saving",       "ratio",         "payback_month",          "p_candidate_cheaper",
    "p_all"};

typedef struct {
    double mean[FIGURES], se[FIGURES], percentiles[OUTCOMES][PERCENTILES];
} summary;

enum { MONTHS = 36, ROWS = 3, SHOCKS = MONTHS / 6 };
static const double FLEET = 8, NODE_HOURS = 8 * 730, PRETRAIN_DAYS = 120;
static const double STORAGE = 100 * 70 + 800 * 15, EGRESS = 40 * 50;
static const double Z90 = 1.2815515655446004;
// The beta with a mean of 65% and an sd of 12%.
static const double RENDERING_SIZE = 0.65 * 0.35 / (0.12 * 0.12) - 1;

typedef struct {
    double nodes, utilization, start, end;
} row;

typedef struct {
    row rows[ROWS];
    double node_price, rent_price, trend, shocks[SHOCKS];
    double lead, availability, hosting, labor, support, cost_of_capital, life, residual;
} plan;

// What is the same in every plan.
typedef struct {
    double monthly_hours;
    double price_link, residual_link; // correlations of the normal scores
    double trend_from, trend_to;      // the ranks at which the trend is cut
} constants;

static double normal(const gsl_rng *rng) {
    return gsl_ran_gaussian_ziggurat(rng, 1);
}

static double linked(const gsl_rng *rng, double score, double correlation) {
    return correlation * score + sqrt(1 - correlation * correlation) * normal(rng);
}

static double lognormal_at(double score, double p10, double p90) {
    return sqrt(p10 * p90) * exp(score * log(p90 / p10) / (2 * Z90));
}

static double triangular_at(double u, double min, double mode, double max) {
    if (u * (max - min) < mode - min)
        return min + sqrt(u * (max - min) * (mode - min));
    return max - sqrt((1 - u) * (max - min) * (max - mode));
}

static double pert(const gsl_rng *rng, double min, double mode, double max) {
    double alpha = 1 + 4 * (mode - min) / (max - min);
    return min + (max - min) * gsl_ran_beta(rng, alpha, 6 - alpha);
}

static double pert_at(double u, double min, double mode, double max) {
    double alpha = 1 + 4 * (mode - min) / (max - min);
    return min + (max - min) * gsl_cdf_beta_Pinv(u, alpha, 6 - alpha);
}

static double pretrain_hours(double corpus_hours, double mfu) {
    double tokens = corpus_hours * 3600 * 5 * 256;
    return 6 * 7e9 * tokens * 2 * 1.2 / (989e12 * mfu * 3600);
}

static constants constants_of_scenario(void) {
    double rendering = gsl_cdf_beta_Pinv(0.5, 0.65 * RENDERING_SIZE, 0.35 * RENDERING_SIZE);
    double hours = NODE_HOURS * (8 * 0.8 * MONTHS + 2 * rendering * 25.5) +
                   pretrain_hours(lognormal_at(0, 3e5, 7e5), 0.4);
    return (constants){hours / MONTHS, 2 * sin(M_PI * 0.4 / 6), 2 * sin(M_PI * 0.6 / 6),
                       gsl_cdf_ugaussian_P(-4), gsl_cdf_ugaussian_P(4)};
}

static plan draw(const gsl_rng *rng, const constants *fixed) {
    plan p;
    double corpus_hours = lognormal_at(normal(rng), 3e5, 7e5);
    double pretrain = pretrain_hours(corpus_hours, pert(rng, 0.25, 0.4, 0.5));
    double rendering = gsl_ran_beta(rng, 0.65 * RENDERING_SIZE, 0.35 * RENDERING_SIZE);
    p.rows[0] = (row){8, pert(rng, 0.45, 0.8, 0.95), 0, MONTHS};
    p.rows[1] = (row){2, rendering, 3, 3 + gsl_ran_flat(rng, 18, 33)};
    p.rows[2] = (row){pretrain / (PRETRAIN_DAYS * 24 * 8), 1, 9, 9 + PRETRAIN_DAYS * 24 / 730};

    double score = normal(rng);
    p.rent_price = lognormal_at(score, 3.0, 4.6);
    p.node_price = triangular_at(gsl_cdf_ugaussian_P(linked(rng, score, fixed->price_link)), 230e3,
                                 260e3, 320e3);
    score = normal(rng);
    double rank =
        fixed->trend_from + gsl_cdf_ugaussian_P(score) * (fixed->trend_to - fixed->trend_from);
    p.trend = -0.1 + gsl_cdf_gaussian_Pinv(rank, 0.1);
    p.residual =
        pert_at(gsl_cdf_ugaussian_P(linked(rng, score, fixed->residual_link)), 0.05, 0.25, 0.5);
    for (int k = 0; k < SHOCKS; k++)
        p.shocks[k] = normal(rng);

    p.lead = triangular_at(gsl_rng_uniform(rng), 1, 2, 6);
    p.availability = pert(rng, 0.88, 0.96, 0.99);
    p.hosting = lognormal_at(normal(rng), 150, 240);
    p.labor = triangular_at(gsl_rng_uniform(rng), 6000, 8000, 16000);
    p.support = gsl_ran_flat(rng, 0.02, 0.05);
    p.cost_of_capital = gsl_ran_flat(rng, 0.04, 0.1);
    p.life = pert(rng, 30, 48, 72);
    return p;
}

static double overlap(double from, double to, int month) {
    double length = GSL_MIN(to, month + 1) - GSL_MAX(from, month);
    return GSL_MAX(length, 0);
}

// The outcomes that buygate reports, less the two that are always 0, and the same events.
static void cost(const plan *p, const constants *fixed, double figures[FIGURES]) {
    double retired = GSL_MIN(MONTHS, p->lead + p->life);
    double hardware = FLEET * (p->node_price + 25000);
    double capex = hardware * 1.08 + FLEET * 1500 + 40000;
    double running = FLEET * (10.2 * p->hosting + 200) + 1500 + p->labor + 600;
    double rent = 0, own = capex + 20000, used = 0, owned = 0, price = p->rent_price, growth = 1;
    double drift = log1p(p->trend) / 12;
    int behind = 0;
    for (int month = 0; month < MONTHS; month++) {
        double hours = 0, asked = 0, serving = overlap(p->lead, retired, month);
        for (const row *r = p->rows; r < p->rows + ROWS; r++) {
            hours += r->nodes * NODE_HOURS * r->utilization * overlap(r->start, r->end, month);
            asked += GSL_MIN(r->nodes, FLEET) * r->utilization *
                     overlap(GSL_MAX(r->start, p->lead), GSL_MIN(r->end, retired), month);
        }
        double served = GSL_MIN(asked, FLEET * serving) * NODE_HOURS * p->availability;
        double covered = overlap(p->lead, GSL_MIN(retired, p->lead + 24), month);
        double hourly = price + EGRESS / fixed->monthly_hours;
        rent += hours * hourly;
        own += (hours - served) * hourly + running * serving +
               capex / 12 * (p->support * covered + 0.08 * (serving - covered));
        used += hours;
        owned += served;
        behind = own > rent ? month + 1 : behind;
        if (month % 6 == 0)
            growth = exp(drift + 0.2 * p->shocks[month / 6] * M_SQRT1_2 / 6);
        price *= growth;
    }
    double resale = hardware * pow(p->residual, (retired - p->lead) / p->life);
    double utilization = owned / (FLEET * NODE_HOURS * (retired - p->lead));
    figures[RENT] = figures[RENT_CASH] = rent + STORAGE * MONTHS;
    figures[OWN_CASH] = own + STORAGE * MONTHS;
    own += capex * p->cost_of_capital / 12 * retired - resale;
    figures[OWN] = own + STORAGE * MONTHS;
    figures[RENT_HOURLY] = rent / used;
    figures[OWN_HOURLY] = own / used;
    figures[RESALE] = resale;
    figures[UTILIZATION] = utilization;
    figures[SAVING] = rent - own;
    figures[RATIO] = rent / own;
    figures[PAYBACK] = behind < MONTHS ? behind + 1.0 : INFINITY;
    figures[CHEAPER] = own < rent;
    figures[GATE] = rent / own >= 1.2 && utilization >= 0.4 && behind < MONTHS;
}

// Each selection leaves the larger values after it, so the next looks only there.
static void find_percentiles(double *values, size_t count, double percentiles[PERCENTILES]) {

    for (size_t i = 0, done = 0; i < PERCENTILES; i++) {
        size_t rank = (size_t)LEVELS[i] * (count - 1) / 100;
        percentiles[i] = gsl_stats_select(values + done, 1, count - done, rank - done);
        done = rank;
    }
}

static summary simulate(size_t plans, unsigned long seed) {
    const constants fixed = constants_of_scenario();
    double counts[FIGURES] = {0}, sums[FIGURES] = {0}, squares[FIGURES] = {0};
    double *outcomes = malloc(OUTCOMES * plans * sizeof *outcomes);
    if (!outcomes)
        abort();
    summary result;
#pragma omp parallel reduction(+ : counts, sums, squares)
    {
        gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
        gsl_rng_set(rng, 1 + 1024 * seed + (unsigned long)omp_get_thread_num());
#pragma omp for
        for (size_t i = 0; i < plans; i++) {
            double figures[FIGURES];
            plan p = draw(rng, &fixed);
            cost(&p, &fixed, figures);
            for (size_t k = 0; k < FIGURES; k++) {
                if (k < OUTCOMES)
                    outcomes[k * plans + i] = figures[k];
                if (!isfinite(figures[k]))
                    continue;
                counts[k]++;
                sums[k] += figures[k];
                squares[k] += figures[k] * figures[k];
            }
        }
        gsl_rng_free(rng);
#pragma omp for schedule(dynamic)
        for (size_t k = 0; k < OUTCOMES; k++)
            find_percentiles(outcomes + k * plans, plans, result.percentiles[k]);
    }
    for (size_t k = 0; k < FIGURES; k++) {
        double mean = result.mean[k] = sums[k] / counts[k];
        result.se[k] = sqrt((squares[k] / counts[k] - mean * mean) / (counts[k] - 1));
    }
    free(outcomes);
    return result;
}

int main(int argc, char **argv) {
    size_t plans = argc == 3 ? strtoul(argv[1], NULL, 10) : 0;
    if (plans < 2) {
        (void)fputs("usage: gsl_peer PLANS SEED\n", stderr);
        return EXIT_FAILURE;
    }
    double start = omp_get_wtime();
    summary result = simulate(plans, strtoul(argv[2], NULL, 10));
    printf("{\"seconds\": %.9g, \"plans\": %zu", omp_get_wtime() - start, plans);
    for (size_t k = OUTCOMES; k < FIGURES; k++)
        printf(", \"%s\": {\"value\": %.9g, \"se\": %.9g}", NAMES[k], result.mean[k], result.se[k]);
    for (size_t k = 0; k < OUTCOMES; k++) {
        printf(", %s\"%s\": {\"mean\": %.12g, \"se\": %.9g", k ? "" : "\"outcomes\": {", NAMES[k],
               result.mean[k], result.se[k]);
        for (size_t i = 0; i < PERCENTILES; i++)
            if (isfinite(result.percentiles[k][i]))
                printf(", \"p%d\": %.12g", LEVELS[i], result.percentiles[k][i]);
        putchar('}');
    }
    puts("}}");
    return EXIT_SUCCESS;
}
