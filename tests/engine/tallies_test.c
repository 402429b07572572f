// Stretches of plans that are tallied apart, packed, and joined.
#include "engine/toy.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>

enum { SMOOTH, STEPS, HALF_TIED, UNBOUNDED, RARELY_DEFINED, NEVER_DEFINED, CONSTANT, SHAPES };
static const bg_tally_kind KINDS[SHAPES] = {
    BG_TALLY_DOWNSIDE,    BG_TALLY_DOWNSIDE,    BG_TALLY_DOWNSIDE,   BG_TALLY_PERCENTILES,
    BG_TALLY_PERCENTILES, BG_TALLY_PERCENTILES, BG_TALLY_PERCENTILES};

// The steps and the tie have their edges right on percentiles, where shards disagree most.
static void evaluate(const void *self, void *workspace, const bg_block *block, bg_columns outputs) {
    (void)self;
    (void)workspace;
    for (size_t i = 0; i < block->count; i++) {
        double x = bg_column(block->values, 0)[i], u = bg_column(block->ranks, 0)[i];
        const double shapes[SHAPES] = {x,
                                       floor(20 * u),
                                       fmax(x, 0),
                                       u < 0.05 ? -INFINITY : (u > 0.8 ? INFINITY : x),
                                       u < 3e-4 ? x : NAN,
                                       NAN,
                                       3.17};
        for (size_t shape = 0; shape < SHAPES; shape++)
            bg_column(outputs, shape)[i] = shapes[shape];
    }
}

static bg_job awkward_job(uint64_t plans, bg_method method) {
    bg_job job = toy_job(2, 0, 1, plans);
    job.model = (bg_model){.output_count = SHAPES, .evaluate = evaluate};
    job.kinds = KINDS;
    job.sampling.method = method;
    return job;
}

static void advance(bg_job job, bg_tallies *tallies, uint64_t end_plan) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    job.tallies = tallies;
    job.plans = end_plan;
    REQUIRE(end_plan == 0 || bg_engine_run(&job, NULL, NULL, diag) == BG_OK);
}

static bg_tallies *through_bytes(bg_tallies *tallies) {
    g_auto(bg_pack) pack = {0};
    bg_tallies_pack(tallies, &pack);
    bg_tallies *copy = bg_tallies_create(KINDS, SHAPES, tallies->first_plan);
    bg_pack unpack = bg_unpack(bg_packed(&pack));
    bg_tallies_pack(copy, &unpack);
    CHECK(!pack.failed && !unpack.failed && unpack.used == pack.used);
    return copy;
}

static const bg_summary *in_shards(bg_job job, uint64_t shards) {
    uint64_t chunks = job.plans / BG_CHUNK;
    g_autoptr(bg_tallies) whole = bg_tallies_create(KINDS, SHAPES, 0);
    for (uint64_t i = 0; i < shards; i++) {
        g_autoptr(bg_tallies) shard = bg_tallies_create(KINDS, SHAPES, whole->end_plan);
        advance(job, shard, chunks * (i + 1) / shards * BG_CHUNK);
        g_autoptr(bg_tallies) copy = through_bytes(shard);
        bg_tallies_join(whole, copy, 2);
    }
    job.tallies = whole;
    return summaries_of(&job);
}

static bool same_bits(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

TEST(joined_shards_give_the_bits_of_one_run) {
    for (bg_method method = 0; method < BG_METHOD_COUNT; method++) {
        bg_job job = awkward_job(37 * BG_CHUNK + 77, method);
        const bg_summary *single = summaries_of(&job);
        for (const int *shards = (const int[]){1, 2, 3, 7, 18, 37, 50, 0}; *shards; shards++)
            CHECK_THAT(
                same_bits(single, in_shards(job, (uint64_t)*shards), SHAPES * sizeof *single),
                "%d shards under %s", *shards, BG_METHOD_NAMES[method]);
    }
}

static bool keep_smooth(void *values, const bg_chunk *chunk) {
    memcpy((double *)values + chunk->first_plan, bg_column(chunk->outputs, SMOOTH),
           chunk->count * sizeof(double));
    return true;
}

TEST(joined_percentiles_are_those_of_the_sorted_plans) {
    enum { PLANS = 40 * BG_CHUNK + 5 };
    g_autofree double *values = g_new(double, PLANS);
    bg_job job = awkward_job(PLANS, BG_RANDOM);
    job.sink = keep_smooth;
    job.sink_context = values;
    const bg_summary *joined = in_shards(job, 9);
    gsl_sort(values, 1, PLANS);
    for (size_t i = 0; i < BG_PERCENTILE_COUNT; i++)
        CHECK_NEAR(joined[SMOOTH].percentiles[i].value,
                   gsl_stats_quantile_from_sorted_data(values, 1, PLANS, BG_PERCENTILE_LEVELS[i]),
                   1e-14);
}

// The first 2^32 plans of one output are entered by hand, since costing them takes minutes.
TEST(counts_beyond_32_bits_stay_exact) {
    const uint64_t far = UINT64_C(1) << 32;
    bg_job job = awkward_job(far + 3 * (uint64_t)BG_CHUNK + 1, BG_SOBOL);
    g_autoptr(bg_tallies) before = bg_tallies_create(KINDS, SHAPES, 0);
    bg_tally *constant = &before->outputs[CONSTANT];
    bg_moments many = {0};
    for (size_t r = 0; r < BG_REPLICATES; r++) {
        many.count[r] = constant->defined[r] = (double)far / BG_REPLICATES;
        many.mean[r] = 3.17;
        for (size_t i = 0; i < constant->window_count; i++) {
            constant->windows[i].low = constant->windows[i].high = 3.17;
            constant->windows[i].at_low[r] = many.count[r];
        }
    }
    bg_moment_tree_add(&constant->tree, 0, &many);
    before->end_plan = far;
    g_autoptr(bg_tallies) tallies = through_bytes(before);
    job.tallies = tallies;
    const bg_summary *summaries = summaries_of(&job);
    CHECK_EQUAL(tallies->end_plan, job.plans);
    CHECK_EQUAL(summaries[CONSTANT].finite, job.plans);
    CHECK_EQUAL(summaries[CONSTANT].percentiles[BG_P95].value, 3.17);
    CHECK_NEAR(summaries[SMOOTH].mean.value, 0, 0.01);
}

static size_t packed_size(uint64_t plans) {
    g_autoptr(bg_tallies) tallies = bg_tallies_create(KINDS, SHAPES, 0);
    advance(awkward_job(plans, BG_SOBOL), tallies, plans);
    g_auto(bg_pack) pack = {0};
    bg_tallies_pack(tallies, &pack);
    return pack.used;
}

TEST(tallies_grow_no_faster_than_the_root_of_the_plans) {
    CHECK(packed_size(1 << 21) < 5 * packed_size(1 << 17));
}

TEST(cut_bytes_do_not_unpack) {
    g_autoptr(bg_tallies) tallies = bg_tallies_create(KINDS, SHAPES, 0);
    advance(awkward_job(1, BG_SOBOL), tallies, BG_CHUNK);
    g_auto(bg_pack) pack = {0};
    bg_tallies_pack(tallies, &pack);
    for (size_t size = 0; size < pack.used; size += size / 4 + 7) {
        g_autoptr(bg_tallies) copy = bg_tallies_create(KINDS, SHAPES, 0);
        bg_pack unpack = bg_unpack((bg_bytes){pack.data, size});
        bg_tallies_pack(copy, &unpack);
        CHECK(unpack.failed);
    }
}
