// results.h5 in the programs that users open it with. Each check needs its program installed.
#include "support/program.h"

#include <stdio.h>

#define FOLDER "results/robotics-lab"

// Makes the run, unless the shell line shows that something is missing.
static bool is_ready(const char *probe, const char *packages) {
    if (shell("%s", probe).status != 0) {
        printf("SKIPPED, nothing checked (install %s) ... ", packages);
        return false;
    }
    REQUIRE(shell("PATH= \"$BUYGATE\" run " REFERENCE " -n 500 --store all -o " FOLDER).status ==
            0);
    return true;
}

static void check_in_python(const char *reader, const char *modules, const char *packages) {
    if (!is_ready(text_of("/usr/bin/python3 -c 'import %s'", modules), packages))
        return;
    ran result =
        shell("/usr/bin/python3 '" SOURCE_ROOT "/tests/store/other_readers.py' %s " FOLDER, reader);
    CHECK_THAT(result.status == 0, "%s", result.err);
    CHECK_EQUAL(buygate("verify " FOLDER).status, 0);
}

TEST(it_opens_in_h5dump) {
    if (!is_ready("command -v h5dump", "hdf5-tools"))
        return;
    ran whole = shell("h5dump " FOLDER "/results.h5 | grep -c 'DATASET \"saving\"'");
    CHECK_TEXT(whole.out, "1\n");
    CHECK_TEXT(whole.err, "");
    CHECK_CONTAINS(shell("h5dump -a plans " FOLDER "/results.h5").out, "(0): 500");
}

TEST(it_opens_in_h5py) {
    check_in_python("h5py", "h5py", "python3-h5py");
}

TEST(a_note_can_be_added_from_h5py) {
    check_in_python("note", "h5py", "python3-h5py");
}

TEST(it_opens_in_xarray) {
    check_in_python("xarray", "xarray, h5netcdf", "python3-xarray and python3-h5netcdf");
}

TEST(the_manuals_pandas_example_works) {
    check_in_python("pandas", "h5py, pandas", "python3-h5py and python3-pandas");
}

// The shard is empty, and so are its columns.
TEST(it_can_be_compressed_and_made_plain_again) {
    if (!is_ready("command -v h5repack", "hdf5-tools"))
        return;
    REQUIRE(buygate("run " REFERENCE " -n 500 --shard 0/2 -o shard").status == 0);
    for (const char *const *run = (const char *[]){FOLDER, "shard", NULL}; *run; run++) {
        REQUIRE(shell("rm -f *.h5 && h5repack -f GZIP=4 %s/results.h5 small.h5", *run).status == 0);
        const ran refused = buygate("verify small.h5");
        CHECK_EQUAL(refused.status, 2);
        CHECK(!strstr(refused.err, "damaged"));
        CHECK_CONTAINS(unwrapped(refused.err), "compressed");
        char **advice =
            until_test_ends(g_strsplit(unwrapped(refused.err), "`", 3), (GDestroyNotify)g_strfreev);
        REQUIRE(g_strv_length(advice) == 3 && shell("%s", advice[1]).status == 0);
        CHECK_CONTAINS(buygate("verify plain.h5").out, "bit for bit");
    }
}
