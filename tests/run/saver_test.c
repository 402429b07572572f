#include "run/saver.h"
#include "study/study.h"
#include "support/suite.h"

TEST(tallies_copied_side_by_side_are_the_bytes_of_plain_packing) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    g_autoptr(bg_study) study =
        bg_study_open(&(bg_request){.file = TEST_DATA "reference.yaml"}, diag);
    REQUIRE(study && bg_study_prepare(study, diag) == BG_OK);
    bg_job job = bg_study_job(study);
    g_autoptr(bg_tallies) tallies = bg_tallies_create(job.kinds, job.model.output_count, 0);
    job.tallies = tallies;
    bg_saver saver = {0};
    for (job.plans = BG_CHUNK; job.plans <= 25 * BG_CHUNK; job.plans *= 5) {
        g_auto(bg_pack) plain = {0};
        CHECK(bg_engine_run(&job, NULL, NULL, diag) == BG_OK);
        bg_saver_take(&saver, tallies, 3);
        bg_tallies_pack(tallies, &plain);
        CHECK(saver.tallies.used == plain.used &&
              memcmp(saver.tallies.data, plain.data, plain.used) == 0);
    }
    bg_saver_clear(&saver);
}

// The system reports a failed write once, so the last fsync() would not hear of it again.
TEST(a_flush_that_fails_is_remembered) {
    bg_saver saver = {0};
    bg_saver_flush(&saver, &(bg_plan_file){.descriptor = -1});
    CHECK_EQUAL(bg_saver_wait(&saver), EBADF);
}
