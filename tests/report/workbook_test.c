// workbook.xlsx as a file and, through workbook.py, as a spreadsheet program works it out.
#include "study/simple.h"
#include "support/portfolios.h"

#include <stdio.h>

#define PYTHON "/usr/bin/python3"

static void check_in_python(const char *arguments, bool recalculates) {
    if (shell(PYTHON " -c 'import openpyxl' %s", recalculates ? "&& command -v soffice" : "")
            .status != 0) {
        printf("SKIPPED, nothing checked (install python3-openpyxl%s) ... ",
               recalculates ? " and libreoffice-calc-nogui" : "");
        return;
    }
    ran result = shell(PYTHON " '" SOURCE_ROOT "/tests/report/workbook.py' %s", arguments);
    CHECK_THAT(result.status == 0, "%s", result.err);
}

TEST(the_workbook_recalculated_in_libreoffice_agrees_with_the_model) {
    enum { PORTFOLIOS = 8 };
    for (guint32 seed = 0; seed < PORTFOLIOS; seed++)
        REQUIRE(json_dump_file((seed % 2 ? random_portfolio : random_portfolio_with_a_past)(seed),
                               scratch_path(text_of("random%u.json", seed)), 0) == 0);
    check_in_python("agrees random*.json", true);
}

TEST(the_workbook_follows_a_changed_rate_or_amount) {
    check_in_python("follows_edits", true);
}

TEST(the_workbook_keeps_hostile_names_as_text) {
    check_in_python("keeps_names_as_text", true);
}

TEST(the_workbook_has_the_runs_percentiles_and_first_plans) {
    check_in_python("has_the_runs_plans", false);
}

TEST(the_workbook_says_when_it_leaves_inputs_out_of_its_plans) {
    check_in_python("cuts_a_wide_sample", false);
}

TEST(a_workbook_is_replaced_only_when_forced) {
    const char *mine = scratch_file("workbook.xlsx", "mine");
    const char *const commands[] = {"cost", "run -n 64 --no-report"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        ran refused = buygate("%s " SIMPLE " -o .", commands[i]);
        CHECK_EQUAL(refused.status, 2);
        CHECK_CONTAINS(refused.err, "workbook.xlsx");
        CHECK_TEXT(read_text(mine), "mine");
    }
    CHECK_EQUAL(buygate("cost " SIMPLE " -o . --force").status, 0);
    CHECK(g_str_has_prefix(read_text(mine), "PK"));
    CHECK_EQUAL(buygate("run " SIMPLE " -o . --no-report --force").status, 0);
    CHECK(!g_file_test(mine, G_FILE_TEST_EXISTS));
}

// The limit on a file's size is so many blocks over that of the whole workbook.
static void check_cut_short(const char *scenario, long blocks, const char *reason) {
    const char *command = text_of("\"$BUYGATE\" cost %s -o out --force", scenario);
    REQUIRE(shell("%s && cp out/workbook.xlsx first", command).status == 0);
    blocks += strtol(shell("wc -c <first").out, NULL, 10) / 512;
    ran result = shell("ulimit -f %ld && %s", blocks, command);
    CHECK_EQUAL(result.status, 1);
    CHECK_CONTAINS(result.err, text_of("cannot write out/workbook.xlsx: %s", reason));
    CHECK_TEXT(shell("cmp first out/workbook.xlsx && ls out | grep -v csv").out, "workbook.xlsx\n");
}

TEST(a_workbook_that_cannot_be_written_whole_is_an_error_and_spares_the_earlier_one) {
    check_cut_short("'" TEST_DATA "every-portfolio-field.yaml'", -10, "File too large");
    // Here the packed workbook fits, but the temporary file of a sheet does not.
    check_cut_short(SIMPLE " --set horizon_months=240", 2, "there was no room");
}
