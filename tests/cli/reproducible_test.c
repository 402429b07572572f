#include "study/simple.h"

static void run_reference(const char *folder, const char *isa, const char *flags) {
    REQUIRE(
        shell("PATH= BUYGATE_ISA=%s \"$BUYGATE\" run " REFERENCE " -o %s %s", isa, folder, flags)
            .status == 0);
}

TEST(threads_and_instruction_sets_change_no_stored_bit) {
    const char *flags = "-n 70001 --store all --no-report";
    run_reference("a", "avx2", text_of("%s --threads 1", flags));
    run_reference("e", "portable", text_of("%s --threads 1", flags));
    run_reference("f", "portable", text_of("%s --threads 3", flags));
    run_reference("b", "avx2", text_of("%s --threads 2", flags));
    run_reference("c", "avx512", text_of("%s --threads 5", flags));
    run_reference("d", "avx512", text_of("%s --seed 2", flags));
    CHECK_EQUAL(shell("diff -r a b && diff -r a c && diff -r e f").status, 0);
    CHECK(number_at(json_of(read_text(scratch_path("a/summary.json"))), "outcomes/saving/mean") !=
          number_at(json_of(read_text(scratch_path("d/summary.json"))), "outcomes/saving/mean"));
}

TEST(threads_and_instruction_sets_change_no_analysis) {
    run_reference("a", "avx2", "-n 500 --threads 1");
    run_reference("b", "avx512", "-n 500 --threads 3");
    CHECK_EQUAL(shell("test -s a/appendix.md && diff -r a b").status, 0);
}

TEST(until_stops_at_the_same_plan_on_any_number_of_threads) {
    run_reference("a", "", "--until 0.3% --no-report --threads 1");
    run_reference("b", "", "--until 0.3% --no-report --threads 3");
    json_t *summary = json_of(read_text(scratch_path("a/summary.json")));
    CHECK(number_at(summary, "plans") < 1e6);
    CHECK_NEAR(number_at(summary, "gate/p_all/ci/1"), number_at(summary, "gate/p_all/value"),
               0.003);
    run_reference("c", "", text_of("-n %.0f --no-report", number_at(summary, "plans")));
    CHECK_EQUAL(shell("diff -r a b && diff -r a c").status, 0);
}

TEST(until_says_when_the_plans_ran_out_first) {
    ran result = buygate("run " REFERENCE " --until 0.01%% -n 1000 --no-report --json");
    CHECK_EQUAL(number_at(json_from(result), "plans"), 1000);
    CHECK_CONTAINS(unwrapped(result.err), "Raise --plans");
}
