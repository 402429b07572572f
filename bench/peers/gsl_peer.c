// growth.yaml in plain GSL, a plan at a time. It shares no code with buygate. Loads are in nodes,
// and times in months. Every row is rented at one price, so only their sum is dispatched.
// Usage: gsl_peer PLANS SEED

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_math.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics_double.h>
#include <omp.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

// buygate's other outcomes are 0 here, or a fixed multiple of one of these. What follows the
// outcomes has no percentiles.
enum { OUTCOMES = 17, SAVING = 13, FIGURES = 31, PERCENTILES = 6 };
static const int LEVELS[PERCENTILES] = {5, 10, 50, 80, 90, 95};
// clang-format off
static const char *const NAMES[FIGURES] = {
    "rent.cost", "rent.cash_out", "rent.cost_per_gpu_hour", "rent.contract_utilization",
    "own.cost", "own.cash_out", "own.cost_per_gpu_hour", "own.contract_utilization",
    "own.resale", "own.fleet_utilization",
    "on-demand.cost", "on-demand.cash_out", "on-demand.cost_per_gpu_hour",
    "saving", "ratio", "own.nodes_bought", "payback_month", "on-demand.saving",
    "rent.p_candidate_cheaper", "rent.min_ratio", "rent.max_payback_months", "rent.p_all",
    "on-demand.p_candidate_cheaper", "on-demand.min_ratio", "on-demand.max_payback_months",
    "on-demand.p_all", "rent.min_utilization", "p_no_payback",
    "rent.p_cheapest", "own.p_cheapest", "on-demand.p_cheapest"};
// clang-format on

enum { MONTHS = 48, HALVES = MONTHS / 6, BANDS = 10, SECOND_MONTH = 18, PLANNED_LEAD = 3 };
static const double NODE_HOURS = 8 * 730, PRETRAIN_END = 9 + 120 * 24 / 730.0, TAX = 0.21;
static const double RESEARCH_BANDS[BANDS] = {0.45, 0.65, 0.78, 0.88, 0.97,
                                             1.05, 1.13, 1.22, 1.34, 1.53};
static const double PRODUCT_BANDS[BANDS] = {0.3, 0.3, 0.4, 0.6, 0.9, 1.2, 1.4, 1.5, 1.6, 1.8};
static const double MACRS_SO_FAR[] = {0, 0.2, 0.52, 0.712, 0.8272};
static const double Z90 = 1.2815515655446004, PLANNED_WORTH = 2.5 / 1.1;

typedef struct {
    double research_use, research_growth, daily_tokens, throughput, product_growth, tokens, mfu;
    double rent_price, trend, rent_shocks[HALVES], demand_shocks[HALVES];
    double h200_price, b300_price, speed, lead, availability, hosting, labor, life, residual;
    double tax_month;
} plan;

typedef struct {
    double research[MONTHS + 1], product[MONTHS + 1], index[MONTHS + 1], pretrain;
} world;

// What is the same in every plan.
static struct {
    world base;
    double discount[MONTHS + 1], pretraining[MONTHS], egress;
    double price_link, growth_link; // correlations of the normal scores
    struct cut_normal {
        double mean, sd, from, to; // cut at these ranks
    } research_growth, product_growth, trend;
} fixed;

static double normal(const gsl_rng *rng) {
    return gsl_ran_gaussian_ziggurat(rng, 1);
}

static double linked_rank(const gsl_rng *rng, double score, double correlation) {
    return gsl_cdf_ugaussian_P(correlation * score +
                               sqrt(1 - correlation * correlation) * normal(rng));
}

static struct cut_normal cut_normal(double mean, double sd, double min, double max) {
    return (struct cut_normal){mean, sd, gsl_cdf_gaussian_P(min - mean, sd),
                               gsl_cdf_gaussian_P(max - mean, sd)};
}

static double cut_normal_at(double u, struct cut_normal it) {
    return it.mean + gsl_cdf_gaussian_Pinv(it.from + u * (it.to - it.from), it.sd);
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

static plan draw(const gsl_rng *rng) {
    plan p;
    double score = normal(rng);
    p.rent_price = lognormal_at(score, 3.9, 5.2);
    p.h200_price = triangular_at(linked_rank(rng, score, fixed.price_link), 260e3, 280e3, 330e3);
    score = normal(rng);
    p.research_growth = cut_normal_at(gsl_cdf_ugaussian_P(score), fixed.research_growth);
    p.product_growth =
        cut_normal_at(linked_rank(rng, score, fixed.growth_link), fixed.product_growth);
    p.trend = cut_normal_at(gsl_rng_uniform(rng), fixed.trend);
    for (int k = 0; k < HALVES; k++) {
        p.rent_shocks[k] = normal(rng);
        p.demand_shocks[k] = normal(rng);
    }
    p.research_use = pert(rng, 0.55, 0.78, 0.92);
    p.daily_tokens = lognormal_at(normal(rng), 3e9, 6e9);
    p.throughput = pert(rng, 1500, 2200, 2800);
    p.tokens = lognormal_at(normal(rng), 1e12, 2.5e12);
    p.mfu = pert(rng, 0.25, 0.4, 0.5);
    p.b300_price = triangular_at(gsl_rng_uniform(rng), 430e3, 465e3, 560e3);
    p.speed = pert(rng, 1.9, 2.5, 2.8);
    p.lead = triangular_at(gsl_rng_uniform(rng), 2, 3, 7);
    p.availability = pert(rng, 0.9, 0.97, 0.99);
    p.hosting = lognormal_at(normal(rng), 220, 360);
    p.labor = triangular_at(gsl_rng_uniform(rng), 6000, 8000, 16000);
    p.life = pert(rng, 36, 48, 72);
    p.residual = pert(rng, 0.05, 0.22, 0.45);
    p.tax_month = gsl_ran_flat(rng, 0, 36);
    return p;
}

// Unlike GSL_MIN and fmin, these compile to one instruction.
static double least(double a, double b) {
    return a < b ? a : b;
}

static double most(double a, double b) {
    return a > b ? a : b;
}

static double share_after(double time, int month) {
    return least(most(month + 1 - time, 0), 1);
}

static void walk(double *path, double start, double growth, double sd, const double *shocks) {
    double drift = log1p(growth) / 12;
    path[0] = start;
    for (int half = 0; half < HALVES; half++) {
        double step = exp(drift + sd * M_SQRT1_2 / 6 * shocks[half]);
        for (int month = 6 * half; month < 6 * half + 6; month++)
            path[month + 1] = path[month] * step;
    }
}

static void find_world(const plan *p, world *w) {
    walk(w->research, 8 * p->research_use, p->research_growth, 0.2, p->demand_shocks);
    walk(w->product, p->daily_tokens / (86400 * 8 * p->throughput), p->product_growth, 0.3,
         p->demand_shocks);
    walk(w->index, 1, p->trend, 0.2, p->rent_shocks);
    w->pretrain = 6 * 13e9 * p->tokens / (989e12 * p->mfu * 3600) / (120 * 24 * 8);
}

static double load(const world *w, int month) {
    return w->research[month] + w->product[month] + w->pretrain * fixed.pretraining[month];
}

// The load that so many nodes can take.
static double within(const world *w, int month, double nodes) {
    double pretrain = fixed.pretraining[month] * least(w->pretrain, nodes), total = 0;
    for (int band = 0; band < BANDS && nodes > 0; band++)
        total += least(RESEARCH_BANDS[band] * w->research[month] +
                           PRODUCT_BANDS[band] * w->product[month] + pretrain,
                       nodes);
    return total / BANDS;
}

typedef struct {
    double nodes, hardware, capex, running;
} order;

typedef struct {
    order orders[2];
    double cost, stake, resale, hired, contracted, served;
    double position[MONTHS], cash;
} books;

// What `cover` asks for over the months from `start`, beyond the orders as they were planned.
static double lacking(const world *w, const books *b, int mark, double cover, int start,
                      int months) {
    const world *base = &fixed.base;
    double recent = 0, planned = 0, total = 0;
    for (int month = GSL_MAX(mark - 3, 0); month < mark; month++) {
        recent += w->research[month] + w->product[month];
        planned += base->research[month] + base->product[month];
    }
    double drift = mark > 0 ? least(4, recent / planned) : 1;
    for (int month = start; month < start + months; month++)
        total += cover * (drift * (base->research[month] + base->product[month]) +
                          base->pretrain * fixed.pretraining[month]) -
                 b->orders[0].nodes * (month >= PLANNED_LEAD) -
                 b->orders[1].nodes * PLANNED_WORTH * (month >= SECOND_MONTH + PLANNED_LEAD);
    return total / months;
}

static double whole(double nodes) {
    return floor(most(nodes, 0) + 0.5 + 1e-9);
}

// Hardware prices follow rents by this factor.
static double market(const world *w, int month) {
    return pow(w->index[month] / fixed.base.index[month], 0.6);
}

static order place(const plan *p, double nodes, double price, double kw, double site_setup) {
    double hardware = nodes * (price + 25000), capex = hardware * 1.08 + nodes * 1500 + site_setup;
    return (order){nodes, hardware, capex, nodes * (kw * p->hosting + 200) + capex * 0.03 / 12};
}

static double macrs(double age) {
    double years = most(age, 0) / 12;
    int year = (int)years;
    return MACRS_SO_FAR[year] + (years - year) * (MACRS_SO_FAR[year + 1] - MACRS_SO_FAR[year]);
}

static void sell(const plan *p, const world *w, double written_off, books *b) {
    const order *first = &b->orders[0], *second = &b->orders[1];
    double age = MONTHS - p->lead;
    double proceeds = 0.9 * market(w, MONTHS) *
                      (first->hardware * pow(p->residual, age / p->life) +
                       second->hardware * pow(p->residual, (age - SECOND_MONTH) / p->life) /
                           market(w, SECOND_MONTH));
    double gain = proceeds - (first->capex + second->capex - written_off);
    b->resale = fixed.discount[MONTHS] * (proceeds - TAX * gain);
    b->stake += first->capex + fixed.discount[SECOND_MONTH] * second->capex - b->resale;
    b->cost += b->stake;
    b->cash += first->capex + second->capex;
}

static books cost_option(const plan *p, const world *w, bool contracts, bool buys) {
    books b = {0};
    order *first = &b.orders[0], *second = &b.orders[1];
    const int tax_month = (int)ceil(p->tax_month - 1e-9);
    double long_nodes = 0, long_bill = 0, nodes = 0, bill = 0, spent = 0, written_off = 0;
    if (buys) {
        *first = place(p, 7, p->h200_price, 10.2, 40000);
        spent = 20000;
        b.stake = spent * (1 - TAX * fixed.discount[tax_month + 1]);
    }
    for (int month = 0; month < MONTHS; month++) {
        const double price = NODE_HOURS * p->rent_price * w->index[month];
        if (contracts && month % 24 == 0) {
            long_nodes = whole(lacking(w, &b, month, 0.7, month, 12));
            long_bill = long_nodes * 0.7 * price;
            b.cost += 0.25 * 24 * long_bill * fixed.discount[month];
        }
        if (buys && month == SECOND_MONTH && w->index[month] >= 0.6) {
            double wanted = lacking(w, &b, month, 0.7, month + PLANNED_LEAD, 12) - long_nodes / 4;
            *second = place(p, whole(wanted / PLANNED_WORTH),
                            p->b300_price * pow(0.9, 1.5) * market(w, month), 14.5, 0);
        }
        if (contracts && month % 6 == 0) {
            double more = whole(lacking(w, &b, month, 0.9, month, 6) - long_nodes);
            nodes = long_nodes + more;
            bill = long_bill + more * 0.85 * price;
        }

        // The month is cut where the latest order arrives.
        const bool later = month >= SECOND_MONTH;
        const double after = buys ? share_after(p->lead + later * SECOND_MONTH, month) : 0;
        const double lengths[] = {1 - after, after};
        const double fleets[] = {later * first->nodes,
                                 first->nodes + second->nodes * p->speed / 1.1};
        double owned = 0, pooled = 0;
        for (int slice = 0; slice < 2 && contracts; slice++) {
            if (lengths[slice] > 0) {
                owned += lengths[slice] * within(w, month, fleets[slice]);
                pooled += lengths[slice] * within(w, month, fleets[slice] + nodes);
            }
        }
        const double served = owned * p->availability, rented = load(w, month) - served;
        const double rent = (rented - (pooled - owned)) * price * 1.05 + rented * fixed.egress;
        const double discount = fixed.discount[month + 1];
        const double relief = TAX * fixed.discount[GSL_MAX(month, tax_month) + 1];
        b.served += served;
        b.hired += pooled - owned;
        b.contracted += nodes;
        b.cost += (rent + bill) * (discount - relief) - 0.25 * long_bill * discount;
        spent += rent + bill;
        if (buys) {
            double age = month + 1 - p->lead, before = written_off;
            double running = (first->running + p->labor + 2100) * share_after(p->lead, month) +
                             first->capex * 0.05 / 12 * share_after(p->lead + 36, month) +
                             second->running * after;
            written_off = first->capex * macrs(age) + second->capex * macrs(age - SECOND_MONTH);
            b.stake += running * (discount - relief) - (written_off - before) * relief;
            b.position[month] =
                first->capex + second->capex * most(age - SECOND_MONTH, 0) / p->life;
            spent += running;
        }
        b.cash = spent - (month >= tax_month) * TAX * (spent + written_off);
        b.position[month] += b.cash;
    }
    if (buys)
        sell(p, w, written_off, &b);
    return b;
}

typedef struct {
    double saving, ratio, payback;
    bool worthwhile, soon;
} contest;

static contest compare(const books *own, const books *rival) {
    int month = MONTHS;
    while (month > 0 && own->position[month - 1] <= rival->position[month - 1])
        month--;
    double saving = rival->cost - own->cost, ratio = 1 + saving / own->stake;
    return (contest){saving, ratio, month < MONTHS ? month + 1.0 : INFINITY, ratio >= 1.2,
                     month < 36};
}

typedef struct {
    double at[FIGURES];
} figures;

static figures cost(const plan *p) {
    world w;
    find_world(p, &w);
    const books rent = cost_option(p, &w, true, false), own = cost_option(p, &w, true, true),
                on_demand = cost_option(p, &w, false, false);
    double hours = 0, age = MONTHS - p->lead, second = own.orders[1].nodes;
    for (int month = 0; month < MONTHS; month++)
        hours += NODE_HOURS * load(&w, month) * fixed.discount[month + 1];
    const double used = own.served / (7 * age + second * p->speed / 1.1 * (age - SECOND_MONTH));
    const double lowest = least(least(rent.cost, own.cost), on_demand.cost);
    const contest a = compare(&own, &rent), b = compare(&own, &on_demand);
    // clang-format off
    return (figures){{
        rent.cost, rent.cash, rent.cost / hours, rent.hired / most(rent.contracted, 1),
        own.cost, own.cash, own.cost / hours, own.hired / most(own.contracted, 1),
        own.resale, used,
        on_demand.cost, on_demand.cash, on_demand.cost / hours,
        a.saving, a.ratio, 7 + second, a.payback, b.saving,
        a.saving > 0, a.worthwhile, a.soon, a.worthwhile && a.soon && used >= 0.4,
        b.saving > 0, b.worthwhile, b.soon, b.worthwhile && b.soon && used >= 0.4,
        used >= 0.4, a.payback > MONTHS,
        rent.cost == lowest, own.cost == lowest, on_demand.cost == lowest}};
    // clang-format on
}

// Returns the base plan.
static plan set_up(void) {
    fixed.research_growth = cut_normal(0.25, 0.2, -0.4, 1);
    fixed.product_growth = cut_normal(0.45, 0.3, -0.5, 1.5);
    fixed.trend = cut_normal(-0.1, 0.1, -0.5, 0.3);
    fixed.price_link = 2 * sin(M_PI * 0.4 / 6);
    fixed.growth_link = 2 * sin(M_PI * 0.5 / 6);
    // clang-format off
    const plan base = {
        .research_use = 0.78, .research_growth = cut_normal_at(0.5, fixed.research_growth),
        .daily_tokens = lognormal_at(0, 3e9, 6e9), .throughput = 2200,
        .product_growth = cut_normal_at(0.5, fixed.product_growth),
        .tokens = lognormal_at(0, 1e12, 2.5e12), .mfu = 0.4,
        .rent_price = lognormal_at(0, 3.9, 5.2), .trend = -0.1,
        .h200_price = 280e3, .b300_price = 465e3, .speed = 2.5, .lead = 3, .availability = 0.97,
        .hosting = lognormal_at(0, 220, 360), .labor = 8000, .life = 48, .residual = 0.22,
        .tax_month = 18};
    // clang-format on
    find_world(&base, &fixed.base);
    double total = 0;
    for (int month = 0; month <= MONTHS; month++)
        fixed.discount[month] = pow(1.1, -month / 12.0);
    for (int month = 0; month < MONTHS; month++) {
        fixed.pretraining[month] = share_after(9, month) - share_after(PRETRAIN_END, month);
        total += load(&fixed.base, month);
    }
    fixed.egress = 40 * 50 * MONTHS / total;
    return base;
}

typedef struct {
    double counts[FIGURES], sums[FIGURES], squares[FIGURES];
    double percentiles[OUTCOMES][PERCENTILES], worst_5, worst_10;
} summary;

static summary simulate(size_t plans, const gsl_rng *rng, double *outcomes) {
    summary result = {0};
    for (size_t i = 0; i < plans; i++) {
        const plan p = draw(rng);
        const figures found = cost(&p);
        for (size_t k = 0; k < FIGURES; k++) {
            if (k < OUTCOMES)
                outcomes[k * plans + i] = found.at[k];
            if (!isfinite(found.at[k]))
                continue;
            result.counts[k]++;
            result.sums[k] += found.at[k];
            result.squares[k] += found.at[k] * found.at[k];
        }
    }
    // Each selection leaves the larger values after it, so the next looks only there.
    for (size_t k = 0; k < OUTCOMES; k++) {
        for (size_t i = 0, done = 0; i < PERCENTILES; i++) {
            size_t rank = (size_t)LEVELS[i] * (plans - 1) / 100;
            result.percentiles[k][i] =
                gsl_stats_select(outcomes + k * plans + done, 1, plans - done, rank - done);
            done = rank;
        }
    }
    result.worst_5 = gsl_stats_mean(outcomes + SAVING * plans, 1, 5 * (plans - 1) / 100);
    result.worst_10 = gsl_stats_mean(outcomes + SAVING * plans, 1, 10 * (plans - 1) / 100);
    return result;
}

int main(int argc, char **argv) {
    size_t plans = argc == 3 ? strtoul(argv[1], NULL, 10) : 0;
    double *outcomes = plans >= 64 ? calloc(plans, OUTCOMES * sizeof *outcomes) : NULL;
    if (!outcomes) {
        (void)fputs("usage: gsl_peer PLANS SEED, with at least 64 plans that fit in memory\n",
                    stderr);
        return EXIT_FAILURE;
    }
    for (size_t i = 0; i < plans * OUTCOMES; i++)
        outcomes[i] = 1; // the first touch of memory is not timed
    const plan base_plan = set_up();
    const figures base = cost(&base_plan);
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(rng, strtoul(argv[2], NULL, 10));
    double start = omp_get_wtime();
    const summary result = simulate(plans, rng, outcomes);
    printf("{\"seconds\": %.9g, \"plans\": %zu", omp_get_wtime() - start, plans);
    for (size_t k = 0; k < OUTCOMES; k++)
        printf(", %s\"%s\": %.17g", k ? "" : "\"base\": {", NAMES[k], base.at[k]);
    for (size_t k = 0; k < FIGURES; k++) {
        double count = result.counts[k], mean = result.sums[k] / count;
        printf("}, %s\"%s\": {\"mean\": %.12g, \"se\": %.9g", k ? "" : "\"figures\": {", NAMES[k],
               mean, sqrt((result.squares[k] / count - mean * mean) / (count - 1)));
        for (size_t i = 0; k < OUTCOMES && i < PERCENTILES; i++)
            if (isfinite(result.percentiles[k][i]))
                printf(", \"p%d\": %.12g", LEVELS[i], result.percentiles[k][i]);
        if (k == SAVING)
            printf(", \"worst_5\": %.12g, \"worst_10\": %.12g", result.worst_5, result.worst_10);
    }
    puts("}}}");
    gsl_rng_free(rng);
    free(outcomes);
    return EXIT_SUCCESS;
}
