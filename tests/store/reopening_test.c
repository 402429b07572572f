#include "study/simple.h"

#include <hdf5.h>

TEST(report_needs_nothing_but_the_results_file) {
    scratch_file("in/prices.csv", "price\n2.2\n2.9\n3.1\n3.4\n3.8\n");
    scratch_file("in/priors/mine.yaml",
                 "our-use: {value: {dist: uniform, min: 60%, max: 90%}, source: Our logs.}\n");
    scratch_file("in/plan.yaml", read_text(SOURCE_ROOT "/tests/study/simple.yaml"));
    REQUIRE(shell("PATH= \"$BUYGATE\" run in/plan.yaml -n 300 --seed 5 --sampler lhs --store none "
                  "-o first --priors in/priors "
                  "--set 'demand.work.utilization={prior: our-use}' --set "
                  "'gpus.G.rent_price={dist: empirical, file: prices.csv, column: price}'")
                .status == 0);
    CHECK_EQUAL(shell("rm -r in && mkdir again && cp first/results.h5 again && PATH= \"$BUYGATE\" "
                      "report again")
                    .status,
                0);
    ran compared = shell("diff -r first again");
    CHECK_THAT(compared.status == 0, "%s", compared.out);
    CHECK_CONTAINS(read_text(scratch_path("again/appendix.md")), "Our logs.");
}

static const char *fresh_results(void) {
    REQUIRE(buygate("run " SIMPLE UNCERTAIN_RENT " -n 64 --no-report --force -o out").status == 0);
    return scratch_path("out/results.h5");
}

static void check_refused(const char *why) {
    ran result = buygate("report out");
    CHECK_EQUAL(result.status, 2);
    CHECK_CONTAINS(unwrapped(result.err), why);
    CHECK(!strstr(result.err, "HDF5-DIAG") &&
          !g_file_test(scratch_path("out/appendix.md"), G_FILE_TEST_EXISTS));
}

static void flip_bit_of(const void *bytes, size_t count) {
    const char *path = fresh_results();
    g_autofree char *file = NULL;
    gsize size = 0, flipped = 0;
    REQUIRE(g_file_get_contents(path, &file, &size, NULL));
    for (size_t at = 0; at + count <= size; at++)
        if (memcmp(file + at, bytes, count) == 0) {
            file[at + count - 1] ^= 1;
            flipped++;
        }
    REQUIRE(flipped > 0 && g_file_set_contents(path, file, (gssize)size, NULL));
}

TEST(a_flipped_bit_in_the_scenario_or_the_statistics_is_caught) {
    flip_bit_of("node_price: 12", strlen("node_price: 12"));
    check_refused("damaged");
    double mean =
        number_at(json_of(read_text(scratch_path("out/summary.json"))), "outcomes/saving/mean");
    flip_bit_of(&mean, sizeof mean);
    check_refused("damaged");
}

TEST(a_cut_or_foreign_file_is_refused) {
    const char *path = fresh_results();
    REQUIRE(shell("head -c 9000 out/results.h5 >cut && mv cut out/results.h5").status == 0);
    check_refused("damaged");
    scratch_file("out/results.h5", "name: not HDF5\n");
    check_refused("not a buygate run");
    REQUIRE(H5Fclose(H5Fcreate(path, H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT)) >= 0);
    check_refused("not a buygate run");
}

TEST(a_newer_format_asks_for_a_newer_program) {
    hid_t file = H5Fopen(fresh_results(), H5F_ACC_RDWR, H5P_DEFAULT),
          note = H5Aopen(file, "format_version", H5P_DEFAULT);
    CHECK(H5Awrite(note, H5T_NATIVE_INT, &(int){99}) >= 0);
    H5Aclose(note);
    H5Fclose(file);
    check_refused("newer buygate");
}
