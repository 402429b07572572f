#include "sampling/fixtures.h"
#include "support/kernels.h"

#include <gsl/gsl_cdf.h>

// Every instruction set must agree, wherever in a block the tails fall.
static void score(const double ranks[BG_BLOCK], double scores[BG_BLOCK]) {
    BG_PICK_KERNEL(bg_draw, bg_isa_best())->normal_score(ranks, scores);
    FOR_EACH_ISA(isa) {
        double others[BG_BLOCK];
        bool agree = true;
        BG_PICK_KERNEL(bg_draw, isa)->normal_score(ranks, others);
        for (size_t i = 0; i < BG_BLOCK; i++)
            agree &= kernels_agree(others[i], isa, scores[i], bg_isa_best(), 2e-14);
        CHECK(agree);
    }
}

TEST(normal_scores_match_gsl_in_the_middle_and_far_into_both_tails) {
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    double worst_rank = 0, worst_tail_score = 0;
    for (int block = 0; block < 2000; block++) {
        double ranks[BG_BLOCK], scores[BG_BLOCK];
        for (size_t i = 0; i < BG_BLOCK; i++) {
            double octaves = g_rand_double_range(random, 1, i % 37 == 0 ? 53 : 10.1);
            ranks[i] = g_rand_boolean(random) ? exp2(-octaves) : 1 - exp2(-octaves);
        }
        score(ranks, scores);
        for (size_t i = 0; i < BG_BLOCK; i++) {
            double miss = fabs(gsl_cdf_ugaussian_P(scores[i]) - ranks[i]);
            worst_rank = miss <= worst_rank ? worst_rank : miss;
            if (fmin(ranks[i], 1 - ranks[i]) < 0x1p-10)
                worst_tail_score =
                    fmax(worst_tail_score, fabs(scores[i] - gsl_cdf_ugaussian_Pinv(ranks[i])));
        }
    }
    CHECK_NEAR(worst_rank, 0, 2e-12);
    CHECK_NEAR(worst_tail_score, 0, 1e-13);
}

TEST(normal_scores_are_symmetric_and_finite_at_the_very_ends) {
    double ranks[BG_BLOCK] = {0, 1, 0.5, 0.5}, scores[BG_BLOCK];
    for (size_t i = 4; i < BG_BLOCK; i++)
        ranks[i] = i % 2 ? 1 - ranks[i - 1] : ldexp(3, -(int)(i % 49) - 3);
    score(ranks, scores);
    for (size_t i = 0; i < BG_BLOCK; i += 2)
        CHECK_EQUAL(scores[i], -scores[i + 1]);
    CHECK_NEAR(scores[0], gsl_cdf_ugaussian_Pinv(BG_LEAST_TAIL), 1e-13);
    CHECK_EQUAL(scores[2], 0);
}
