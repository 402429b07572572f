#include "api/calls.h"

#define RENT_PRICE "gpus.G.rent_price"

TEST(the_base_plan_is_costed_with_the_changes) {
    bg_problem *problem;
    OK(bg_problem_load(SIMPLE_FILE, LIST(RENT_PRICE "=3.17"), &problem, the_log()));
    bg_results *base = cost_of(problem);
    bg_problem_free(problem);
    CHECK_RELATIVE(number_in(base, "/outcomes/saving"), USED_HOURS * 3.17 - FLEET_PRICE, 1e-12);
    CHECK_EQUAL(number_in(base, "/fleet/own/G"), 4);
    CHECK_EQUAL(number_in(base, "/lines/min_ratio"), 1);
}

TEST(a_run_gives_the_closed_form) {
    bg_results *odds = run_of(uncertain_scenario(), NULL);
    CHECK_EQUAL(number_in(odds, "/plans"), 8192);
    CHECK_NEAR(number_in(odds, "/p_candidate_cheaper/value"), (4 - FLEET_PRICE / USED_HOURS) / 2,
               0.002);
    CHECK_RELATIVE(number_in(odds, "/outcomes/saving/p10"), 2.2 * USED_HOURS - FLEET_PRICE, 0.03);
}

TEST(results_are_the_programs_whatever_came_before) {
    const char *flags = SIMPLE UNCERTAIN_RENT " -n 8192 --seed 7 --sampler lhs --json";
    bg_problem *problem = uncertain_scenario();
    run_of(problem, NULL);
    OK(bg_problem_set(problem, "seed", "7", the_log()));
    OK(bg_problem_set(problem, "sampler", "lhs", the_log()));
    OK(bg_problem_set(problem, "threads", "3", the_log()));
    CHECK_TEXT(json_in(analysis_of(problem, "rent.cost")),
               buygate("sensitivity %s --outcome rent.cost", flags).out);
    CHECK_TEXT(json_in(cost_of(problem)), buygate("cost " SIMPLE UNCERTAIN_RENT " --json").out);

    const char *printed = buygate("run %s --no-report --store none", flags).out;
    OK(bg_problem_set(problem, "no-report", "true", the_log()));
    OK(bg_problem_set(problem, "store", "none", the_log()));
    CHECK_TEXT(json_in(run_of(problem, scratch_path("out"))), printed);
    CHECK_TEXT(json_in(run_of(problem, NULL)), printed);
}

TEST(a_run_into_a_folder_is_the_main_job_and_can_be_opened_again) {
    bg_problem *problem = uncertain_scenario();
    OK(bg_problem_set(problem, "plans", "512", the_log()));
    bg_results *made = run_of(problem, scratch_path("out")), *opened;
    CHECK_CONTAINS(read_text(scratch_path("out/appendix.html")), "Simple");
    CHECK_TEXT(json_in(made), read_text(scratch_path("out/summary.json")));
    OK(bg_results_open(scratch_path("out"), &opened, the_log()));
    CHECK_TEXT(json_in(kept_results(opened)), json_in(made));
}

static bg_problem *storing(const char *what) {
    bg_problem *problem = uncertain_scenario();
    OK(bg_problem_set(problem, "no-report", "true", the_log()));
    OK(bg_problem_set(problem, "store", what, the_log()));
    return problem;
}

TEST(stored_plans_follow_the_formula) {
    enum { FIRST = 4090, COUNT = 12 };
    bg_results *run = run_of(storing("all"), scratch_path("out"));
    double prices[COUNT], savings[COUNT];
    OK(bg_results_plans(run, "/inputs/" RENT_PRICE, FIRST, COUNT, prices, the_log()));
    OK(bg_results_plans(run, "/outcomes/saving", FIRST, COUNT, savings, the_log()));
    for (size_t i = 0; i < COUNT; i++)
        CHECK_NEAR(savings[i], USED_HOURS * prices[i] - FLEET_PRICE, 1e-6);
}

TEST(plans_that_are_not_there_are_refused) {
    bg_problem *problem = storing("outcomes");
    bg_results *run = run_of(problem, scratch_path("out"));
    bg_log *log = the_log();
    double values[2];
    CHECK_REFUSED(bg_results_plans(run, "/inputs/" RENT_PRICE, 0, 1, values, log), "`store`");
    CHECK_REFUSED(bg_results_plans(run, "/outcomes/savng", 0, 1, values, log), "mean 'saving'?");
    CHECK_REFUSED(bg_results_plans(run, "", 0, 1, values, log), "/outcomes/NAME");
    CHECK_REFUSED(bg_results_plans(run, "/outcomes/saving", 8191, 2, values, log), "plans");
    CHECK_REFUSED(bg_results_plans(run, "/outcomes/saving", UINT64_MAX, 2, values, log), "plans");
    CHECK_REFUSED(bg_results_plans(run_of(problem, NULL), "/outcomes/saving", 0, 1, values, log),
                  "a folder");
}

TEST(a_folder_is_replaced_only_by_force_and_old_results_keep_their_plans) {
    const char *folder = scratch_path("out");
    bg_problem *problem = storing("outcomes");
    bg_results *first = run_of(problem, folder), *refused;
    double before, after, replaced;
    OK(bg_results_plans(first, "/outcomes/saving", 5, 1, &before, the_log()));
    OK(bg_problem_set(problem, "seed", "2", the_log()));
    CHECK_REFUSED(bg_problem_run(problem, folder, &refused, the_log()), "force");
    CHECK(!refused);

    OK(bg_problem_set(problem, "force", "true", the_log()));
    OK(bg_results_plans(run_of(problem, folder), "/outcomes/saving", 5, 1, &replaced, the_log()));
    OK(bg_results_plans(first, "/outcomes/saving", 5, 1, &after, the_log()));
    CHECK(after == before && replaced != before);
}

TEST(resuming_extends_a_run_and_keeps_its_size_unless_asked) {
    const char *folder = scratch_path("out");
    bg_problem *problem = storing("outcomes"), *unsized;
    run_of(problem, folder);
    OK(bg_problem_set(problem, "resume", "true", the_log()));
    OK(bg_problem_set(problem, "plans", "20k", the_log()));
    const char *extended = json_in(run_of(problem, folder));
    CHECK_TEXT(extended, json_in(run_of(problem, NULL)));

    OK(bg_problem_load(SIMPLE_FILE, LIST(RENT_PRICE "={dist: uniform, min: 2, max: 4}"), &unsized,
                       the_log()));
    OK(bg_problem_set(kept_problem(unsized), "resume", "true", the_log()));
    OK(bg_problem_set(unsized, "no-report", "true", the_log()));
    CHECK_TEXT(json_in(run_of(unsized, folder)), extended);
}

TEST(a_portfolio_is_changed_costed_and_run_by_its_paths) {
    bg_problem *problem;
    OK(bg_problem_load(SOURCE_ROOT "/tests/study/layered.yaml",
                       LIST("own.orders.second.node_price={dist: uniform, min: 50k, max: 90k}"),
                       &problem, the_log()));
    OK(bg_problem_set(kept_problem(problem), "plans", "1024", the_log()));
    bg_results *base = cost_of(problem);
    CHECK_NEAR(number_in(base, "/outcomes/saving"), LAYERED_SAVING(3) - 2 * 10000, 1e-6);
    CHECK_EQUAL(number_in(base, "/options/own/holdings/3/month"), 6);
    CHECK_NEAR(number_in(run_of(problem, NULL), "/outcomes/saving/p10"),
               LAYERED_SAVING(3) - 2 * 26000, 1000);
}
