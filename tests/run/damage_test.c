// `verify`, and what every command makes of a file that is not what was written.
#include "run/runs.h"
#include "store/columns.h"

#include <hdf5.h>

static const char *const READERS[] = {
    "verify out",      "report out",          "compare out out",          "explain out --plan 0",
    "export out -n 1", "merge out -o merged", QUIET_RUN "-o out --resume"};

static void check_all_refuse(const char *words) {
    for (size_t i = 0; i < G_N_ELEMENTS(READERS); i++) {
        ran result = buygate("%s", READERS[i]);
        CHECK_FAILS(result, 2, words);
        CHECK_THAT(!*result.out && !strstr(result.err, "HDF5-DIAG"), "%s", READERS[i]);
    }
}

TEST(every_command_refuses_a_cut_damaged_or_foreign_file) {
    SUCCEED(QUIET_RUN "-n 100 -o whole");
    for (const char *const *size = (const char *[]){"0", "7", "5000", "-9000", "-1", "+1", NULL};
         *size; size++) {
        REQUIRE(
            shell("rm -rf out && cp -r whole out && truncate -s %s out/results.h5", *size).status ==
            0);
        check_all_refuse("out/results.h5 is damaged");
    }
    REQUIRE(shell("cp whole/results.h5 out").status == 0);
    flip_bit("out/results.h5", -5000);
    check_all_refuse("out/results.h5 is damaged");
    scratch_file("out/results.h5", "name: not HDF5\n");
    check_all_refuse("not a buygate run");
    REQUIRE(H5Fclose(H5Fcreate(scratch_path("out/results.h5"), H5F_ACC_TRUNC, H5P_DEFAULT,
                               H5P_DEFAULT)) >= 0);
    check_all_refuse("not a buygate run");
}

static bool is_sound(void) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    g_autoptr(bg_run_reader) reader = bg_run_reader_open(scratch_path("out"), diag);
    return reader && !bg_plan_file_pass(&reader->plans, NULL, 0, 1, BG_CHUNK, 1).read_error;
}

TEST(no_flipped_bit_goes_unnoticed) {
    bg_init();
    SUCCEED(QUIET_RUN "-n 100 -o out");
    long size = strtol(shell("wc -c <out/results.h5").out, NULL, 10);
    // The dense first steps cover HDF5's own structures, and the last the seal.
    for (long at = 0; at < size;
         at += at < 40000 ? 97 : (at < size - 10000 ? 4099 : (at < size - 400 ? 101 : 7))) {
        flip_bit("out/results.h5", at);
        CHECK_THAT(!is_sound(), "byte %ld", at);
        flip_bit("out/results.h5", at);
    }
    CHECK(is_sound());
}

// As a user might from Python. HDF5 drops the seal when it closes the file.
static void edit(const char *path, hsize_t index, double value) {
    hid_t file = H5Fopen(scratch_path("out/results.h5"), H5F_ACC_RDWR, H5P_DEFAULT),
          data = H5Dopen2(file, path, H5P_DEFAULT), space = H5Dget_space(data),
          one = H5Screate(H5S_SCALAR);
    H5Sselect_elements(space, H5S_SELECT_SET, 1, (hsize_t[]){index, 3});
    CHECK(H5Dwrite(data, H5T_NATIVE_DOUBLE, one, space, H5P_DEFAULT, &value) >= 0);
    H5Sclose(one);
    H5Sclose(space);
    H5Dclose(data);
    H5Fclose(file);
}

TEST(verify_names_the_plans_that_were_changed) {
    SUCCEED(QUIET_RUN "-n 10000 -o out");
    json_t *found = json_from(buygate("verify out --json"));
    CHECK_EQUAL(number_at(found, "replayed"), 10000);
    CHECK_TEXT(string_at(found, "replay"), "identical");
    edit("outcomes/saving", 9999, 1);
    CHECK_FAILS(buygate("verify out"), 2, "plans 8192 to 9999 of /outcomes/saving");
    CHECK_FAILS(buygate("export out --plan 9999"), 2, "damaged");
    edit("outcomes/ratio", 5, 1);
    CHECK_FAILS(buygate(QUIET_RUN "-n 20k -o out --resume"), 2,
                "plans 0 to 4095 of /outcomes/ratio");
    CHECK_TEXT(shell("ls out").out, "results.h5\nsummary.json\n");
}

TEST(edited_statistics_and_tallies_are_caught) {
    SUCCEED(QUIET_RUN "-n 100 -o out");
    edit("replay/tallies", 100, 77);
    CHECK_FAILS(buygate("verify out"), 2, "damaged");
    SUCCEED(QUIET_RUN "-n 100 -o out --force");
    edit("statistics/values", 0, 1);
    CHECK_FAILS(buygate("report out"), 2, "changed by another program");
}

TEST(verify_replays_as_many_plans_as_asked) {
    SUCCEED(QUIET_RUN "-n 100001 -o out");
    double few = number_at(json_from(buygate("verify out -n 5000 --json")), "replayed");
    CHECK(few >= 5000 && few < 5000 + 2 * BG_CHUNK);
    CHECK_EQUAL(number_at(json_from(buygate("verify out -n 1M --json")), "replayed"), 100001);
}
