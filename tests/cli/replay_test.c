// `explain` and `export`, on a scenario whose saving follows from its rental price by hand.
#include "study/simple.h"

#include <hdf5.h>
#include <stdlib.h>

enum { PLANS = 9001 };
#define RENT "gpus.G.rent_price"

static void store_run(const char *folder, const char *flags) {
    REQUIRE(
        buygate("run " SIMPLE UNCERTAIN_RENT " -n %d --no-report -o %s %s", PLANS, folder, flags)
            .status == 0);
}

static double *stored_column(const char *folder, const char *name) {
    double *values = until_test_ends(g_new0(double, PLANS), g_free);
    hid_t file =
        H5Fopen(scratch_path(text_of("%s/results.h5", folder)), H5F_ACC_RDONLY, H5P_DEFAULT);
    hid_t data = H5Dopen2(file, name, H5P_DEFAULT);
    CHECK(H5Dread(data, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) >= 0);
    H5Dclose(data);
    H5Fclose(file);
    return values;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

TEST(an_explained_plan_is_the_stored_one_and_adds_up_by_hand) {
    store_run("out", "--store all");
    double price = stored_column("out", "inputs/" RENT)[8200];
    json_t *json = json_from(buygate("explain out --plan 8200 --json"));
    CHECK_EQUAL(number_at(json, "plan"), 8200);
    CHECK_EQUAL(number_at(json, "inputs/" RENT), price);
    CHECK_EQUAL(number_at(json, "rows/0/price"), price);
    CHECK_EQUAL(number_at(json, "outcomes/saving"), stored_column("out", "outcomes/saving")[8200]);
    CHECK_NEAR(number_at(json, "ranks/" RENT), (price - 2) / 2, 1e-12);
    CHECK_NEAR(number_at(json, "effects/" RENT), (price - 3) * USED_HOURS, 1e-6);
    CHECK_NEAR(number_at(json, "options/rent/lines/on_demand"), price * USED_HOURS, 1e-6);
    CHECK_NEAR(number_at(json, "options/rent/months/7/cash"), price * USED_HOURS / 12, 1e-6);

    const char *text = buygate("explain out --plan 8200").out;
    CHECK_CONTAINS(text, "Plan 8200 of 'Simple'");
    CHECK_CONTAINS(text, bg_fixed(price * USED_HOURS, 0, BG_MONEY, "$").s);
    CHECK_CONTAINS(text, "month 11");
}

TEST(with_nothing_uncertain_explain_holds_all_that_cost_gives) {
    REQUIRE(buygate("run " SIMPLE " -n 10 --no-report -o out").status == 0);
    json_t *explained = json_from(buygate("explain out --percentile 50 --json")), *value = NULL;
    json_t *cost = json_from(buygate("cost " SIMPLE " --json"));
    const char *key = NULL;
    json_object_foreach(cost, key, value)
        CHECK_THAT(json_equal(json_object_get(explained, key), value), "%s", key);
}

TEST(explained_rows_are_as_drawn_while_the_commitments_stay_as_planned) {
    store_run("out", "--set 'uncertain.u={dist: uniform, min: 1, max: 2}' --set "
                     "'demand.work.nodes={use: u, times: 4}' "
                     "--set 'demand.work.price={use: u, times: 2, plus: 1}'");
    json_t *json = json_from(buygate("explain out --percentile 100 --outcome rent.cost --json"));
    double u = number_at(json, "inputs/u");
    CHECK_NEAR(u, 2, 0.001);
    CHECK_NEAR(number_at(json, "options/own/rows/0/width"), 4 * u, 1e-12);
    CHECK_NEAR(number_at(json, "rows/0/gpu_hours"), u * USED_HOURS, 1e-6);
    CHECK_NEAR(number_at(json, "rows/0/price"), 2 * u + 1, 1e-12);
    CHECK_EQUAL(number_at(json, "rows/0/nodes"), 6);
}

TEST(a_percentile_finds_the_plan_that_sorting_would_and_the_first_of_a_tie) {
    store_run("out", "");
    store_run("bare", "--store none");
    static const char *const outcomes[] = {"saving", "payback_month", "own.cost"};
    static const double percentiles[] = {0, 2.5, 50, 100};
    for (size_t i = 0; i < G_N_ELEMENTS(outcomes); i++) {
        const char *name = text_of("outcomes/%s", outcomes[i]);
        double *values = stored_column("out", name), *sorted = stored_column("out", name);
        qsort(sorted, PLANS, sizeof *sorted, ascending);
        for (size_t k = 0; k < G_N_ELEMENTS(percentiles); k++) {
            size_t first = 0;
            while (values[first] != sorted[(size_t)(percentiles[k] * (PLANS - 1) / 100)])
                first++;
            ran result = buygate("explain %s --outcome %s --percentile %g --json",
                                 (i + k) % 2 ? "out" : "bare", outcomes[i], percentiles[k]);
            CHECK_EQUAL(number_at(json_from(result), "plan"), first);
        }
    }
}

TEST(undefined_outcomes_have_no_rank_and_an_empty_cell) {
    store_run("some", "--set 'demand.work.utilization={dist: discrete, values: [0, 0.8]}'");
    json_t *json =
        json_from(buygate("explain some --outcome rent.cost_per_gpu_hour --percentile 50 --json"));
    CHECK_NEAR(number_at(json, "outcomes/rent.cost_per_gpu_hour"), 3, 0.02);
    store_run("all", "--set demand.work.utilization=0");
    CHECK_CONTAINS(buygate("explain all --outcome rent.cost_per_gpu_hour --percentile 50").err,
                   "undefined in every plan");
    CHECK_TEXT(buygate("export all -n 1 --columns rent.cost_per_gpu_hour,payback_month").out,
               "plan,rent.cost_per_gpu_hour,payback_month\n0,,inf\n");
}

TEST(exported_numbers_read_back_as_the_stored_bits) {
    store_run("out", "--store all");
    const double *prices = stored_column("out", "inputs/" RENT),
                 *savings = stored_column("out", "outcomes/saving");
    char *at = (char *)buygate("export out --columns inputs,saving").out;
    REQUIRE(g_str_has_prefix(at, "plan," RENT ",saving\n"));
    at = strchr(at, '\n');
    for (int plan = 0; plan < PLANS; plan++) {
        REQUIRE(*at == '\n' && g_ascii_strtod(at + 1, &at) == plan);
        REQUIRE(*at == ',' && g_ascii_strtod(at + 1, &at) == prices[plan]);
        REQUIRE(*at == ',' && g_ascii_strtod(at + 1, &at) == savings[plan]);
    }
    CHECK_TEXT(at, "\n");
}

TEST(what_was_stored_changes_neither_an_export_nor_an_explanation) {
    static const char *const samplers[] = {"sobol", "lhs", "random"};
    for (size_t i = 0; i < G_N_ELEMENTS(samplers); i++) {
        for (const char *const *store = (const char *[]){"all", "outcomes", "none", NULL}; *store;
             store++) {
            store_run(
                *store,
                text_of("--force --seed 7 --sampler %s --store %s --set rent.price_volatility=20%%",
                        samplers[i], *store));
            REQUIRE(shell("{ \"$BUYGATE\" export %s --plan 9000,250-4200,3 --threads %zu && "
                          "\"$BUYGATE\" explain %s --plan 4097 --json; } >%s.txt",
                          *store, strlen(*store) % 3 + 1, *store, *store)
                        .status == 0);
        }
        CHECK_EQUAL(shell("cmp all.txt outcomes.txt && cmp all.txt none.txt").status, 0);
    }
    CHECK_TEXT(buygate("export none --columns plan --plan 9000,4095-4096 --plan 1k").out,
               "plan\n9000\n4095\n4096\n1000\n");
}

TEST(exported_names_are_never_formulas_and_never_alike) {
    store_run("out", "--set 'options={\"=1+1,x\": {like: rent}}' --set 'uncertain.ratio=1 to 2' "
                     "--set 'own.lead_months={use: ratio}'");
    CHECK(g_str_has_prefix(
        buygate("export out -n 1 --columns '=1+1,x.cost, ratio,inputs.ratio,ratio'").out,
        "plan,\"'=1+1,x.cost\",ratio,inputs.ratio\n0,"));
}

TEST(an_exported_file_is_whole_or_not_there_and_replaces_only_when_forced) {
    store_run("out", "");
    scratch_file("plans.csv", "mine");
    CHECK_EQUAL(buygate("export out -o plans.csv").status, 2);
    CHECK_EQUAL(buygate("export out -o out/results.h5 --force").status, 2);
    ran full = shell("ulimit -f 8 && \"$BUYGATE\" export out -o plans.csv --force");
    CHECK_EQUAL(full.status, 1);
    CHECK_CONTAINS(full.err, "cannot write plans.csv");
    CHECK_TEXT(shell("ls && cat plans.csv").out, "out\nplans.csv\nmine");
    CHECK_EQUAL(shell("ulimit -f 8 && \"$BUYGATE\" export out >piped").status, 1);
    CHECK_CONTAINS(buygate("export out -n 1M -o plans.csv --force").out, "9,001 plans");
    CHECK_TEXT(read_text(scratch_path("plans.csv")), buygate("export out").out);
}

TEST(explain_and_export_refuse_damaged_plans) {
    store_run("out", "");
    double saving = stored_column("out", "outcomes/saving")[5000];
    g_autofree char *bytes = NULL;
    gsize size = 0, at = 0;
    REQUIRE(g_file_get_contents(scratch_path("out/results.h5"), &bytes, &size, NULL));
    while (at + sizeof saving <= size &&
           memcmp(bytes + at, (const char *)&saving, sizeof saving) != 0)
        at++;
    bytes[at] ^= 1;
    REQUIRE(g_file_set_contents(scratch_path("out/results.h5"), bytes, (gssize)size, NULL));
    static const char *const commands[] = {"explain out --plan 5000", "explain out --percentile 5",
                                           "export out -o plans.csv"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        ran result = buygate("%s", commands[i]);
        CHECK(result.status != 0);
        CHECK_CONTAINS(result.err, "damaged");
    }
    CHECK_TEXT(shell("ls").out, "out\n");
}

TEST(explain_and_export_say_what_is_wrong_with_their_flags) {
    store_run("out", "--store none");
    static const char *const cases[][2] = {
        {"explain out", "either --plan"},
        {"explain out --plan 1 --percentile 5", "either --plan"},
        {"explain out --plan 9001", "0 to 9000"},
        {"explain out --percentile 101", "0 to 100"},
        {"explain out --percentile 5 --outcome savings", "'saving'"},
        {"explain nowhere --plan 1", "nowhere"},
        {"export out --columns saving,ration", "'ratio'"},
        {"export out --plan 8000-9001", "0 to 9000"},
        {"export out --plan 1,000", "no commas within a number"},
        {"export out --plan 9-3", "not a plan"},
        {"export out --plan -3", "not a plan"},
        {"export out --plan 3 -n 5", "not both"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ran result = buygate("%s", cases[i][0]);
        CHECK_THAT(result.status == 2 && !*result.out, "%s", cases[i][0]);
        CHECK_CONTAINS(result.err, cases[i][1]);
    }
    CHECK_CONTAINS(buygate("explain out --percentile 0.05").err, "not P5");
}
