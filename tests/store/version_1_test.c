// Every release must read the files of format version 1. This one came, at commit a2c3d7a, from:
// clang-format off
//   build/buygate run tests/study/simple.yaml --set 'gpus.G.rent_price=2 to 4' -n 100 --seed 7 --store all --no-report -o /tmp/v1 --force
// clang-format on
#include "store/columns.h"
#include "study/simple.h"

enum { PLANS = 100 };

TEST(the_version_1_file_gives_its_stored_plans) {
    bg_init();
    g_autoptr(bg_diag) diag = bg_diag_create();
    g_autoptr(bg_run_reader) reader = bg_run_reader_open(TEST_DATA "version-1/simple.h5", diag);
    REQUIRE(reader);
    const bg_stored_run *run = &reader->run;
    CHECK(run->recipe.plans == PLANS && run->recipe.seed == 7 && run->recipe.method == BG_SOBOL);
    CHECK_CONTAINS(run->sources[0].text, "node_price: 120000");
    CHECK_TEXT(run->changes[0], "gpus.G.rent_price=2 to 4");
    double price[PLANS] = {0}, saving[PLANS] = {0}, sum = 0;
    CHECK(bg_run_reader_read(reader, BG_INPUT_COLUMN, "gpus.G.rent_price", 0, PLANS, price, diag) ==
          BG_OK);
    CHECK(bg_run_reader_read(reader, BG_OUTCOME_COLUMN, "saving", 0, PLANS, saving, diag) == BG_OK);
    for (size_t i = 0; i < PLANS; i++) {
        CHECK_NEAR(saving[i], USED_HOURS * price[i] - FLEET_PRICE, 1e-6);
        sum += saving[i];
    }
    CHECK_NEAR(number_at(json_of(run->summary_json), "outcomes/saving/mean"), sum / PLANS, 1e-6);
}

TEST(the_version_1_file_passes_its_checksums_and_reports_its_stored_figures) {
    REQUIRE(shell("mkdir old && cp '" TEST_DATA "version-1/simple.h5' old/results.h5").status == 0);
    CHECK_CONTAINS(buygate("verify old").out, "old is intact");
    json_t *report = json_from(shell("PATH= \"$BUYGATE\" report old --json"));
    g_autoptr(bg_pool) pool = bg_pool_create();
    g_autoptr(bg_diag) diag = bg_diag_create();
    bg_stored_run run;
    REQUIRE(bg_stored_run_read(scratch_path("old"), &run, pool, diag) == BG_OK);
    for (const char *const *path = (const char *[]){"outcomes/saving/p5", "gate/p_all/value", NULL};
         *path; path++)
        CHECK_EQUAL(number_at(report, *path), number_at(json_of(run.summary_json), *path));
}
