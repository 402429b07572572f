#include "store/columns.h"
#include "study/simple.h"

TEST(a_range_of_plans_is_read_across_chunks) {
    enum { FIRST = 4000, COUNT = 5001 };
    REQUIRE(
        buygate("run " SIMPLE UNCERTAIN_RENT " -n 9001 --store all --no-report -o out").status ==
        0);
    bg_init();
    g_autoptr(bg_diag) diag = bg_diag_create();
    g_autoptr(bg_run_reader) reader = bg_run_reader_open(scratch_path("out"), diag);
    REQUIRE(reader);
    CHECK(bg_run_reader_has(reader, BG_OUTCOME_COLUMN, "saving"));
    CHECK(!bg_run_reader_has(reader, BG_INPUT_COLUMN, "saving"));
    static double price[COUNT], saving[COUNT];
    CHECK(bg_run_reader_read(reader, BG_INPUT_COLUMN, "gpus.G.rent_price", FIRST, COUNT, price,
                             diag) == BG_OK);
    CHECK(bg_run_reader_read(reader, BG_OUTCOME_COLUMN, "saving", FIRST, COUNT, saving, diag) ==
          BG_OK);
    size_t right = 0;
    for (size_t i = 0; i < COUNT; i++)
        right += fabs(USED_HOURS * price[i] - FLEET_PRICE - saving[i]) < 1e-6;
    CHECK_EQUAL(right, COUNT);
    CHECK(bg_run_reader_read(reader, BG_OUTCOME_COLUMN, "saving", FIRST + 1, COUNT, saving, diag) ==
          BG_BAD_INPUT);
}
