// Chosen sizes through the commands, and through stored runs.
#include "run/run.h"
#include "study/simple.h"

// A node costs 40% of its rent, and the contract 65%, so they cover 60% and 35% of the demand.
#define OPEN                                                                                       \
    SIMPLE " --set 'demand.work.nodes={dist: uniform, min: 0, max: 20}' --set "                    \
           "demand.work.utilization=100%% --set gpus.G.node_price=84096 --set "                    \
           "'own.orders=[{name: \"a=[b].c\"}]' --set 'rent.contracts=[{name: yearly, discount: "   \
           "35%%}]'"

static void check_sizes(json_t *json) {
    CHECK_EQUAL(number_at(json, "chosen/own/own.orders.a=[b].c.nodes"), 12);
    CHECK_EQUAL(number_at(json, "chosen/own/rent.contracts.yearly.nodes"), 0);
    CHECK_EQUAL(number_at(json, "chosen/rent/rent.contracts.yearly.nodes"), 7);
}

TEST(every_command_shows_the_same_sizes_whatever_its_draws) {
    static const char *const commands[] = {"check",
                                           "cost",
                                           "run -n 3 --seed 5 --threads 1 --force --no-report",
                                           "sensitivity -n 64 --sampler random",
                                           "breakeven -n 64 --threads 3",
                                           "optimize -n 64 --seed 9",
                                           "vendors -n 64"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        check_sizes(json_from(buygate("%s " OPEN " --json", commands[i])));
        CHECK_CONTAINS(unwrapped(buygate("%s " OPEN, commands[i]).out),
                       "rent Contract 'yearly' 7 G nodes own Order 'a=[b].c' 12 G nodes own "
                       "Contract 'yearly' nothing");
    }
    CHECK(json_is_true(
        json_at(json_from(buygate("cost " OPEN " --json")), "options/own/holdings/0/chosen")));
    CHECK_CONTAINS(buygate("check " OPEN).out, "12 G nodes (chosen)");
}

// At ten nodes of work, 12 owned nodes cost what 7 contracted and 3 rented do at this price.
TEST(sizes_stay_fixed_while_an_analysis_moves_an_input) {
    json_t *found = json_from(buygate("breakeven " OPEN " -n 64 --input gpus.G.node_price --json"));
    CHECK_RELATIVE(number_at(found, "base/even"), (7 * 0.65 + 3) * 3 * NODE_HOURS / 12, 1e-9);
    found =
        json_from(buygate("breakeven " OPEN " -n 64 --input 'own.orders.a=[b].c.nodes' --json"));
    CHECK_EQUAL(number_at(found, "value"), 12);
}

TEST(a_purchase_whose_best_size_is_nothing_is_a_verdict_to_rent) {
    ran result = buygate("run " OPEN " -n 64 --no-report --require-buy --set gpus.G.node_price=1M "
                         "--set gate.min_ratio=0 --set gate.confidence=0%%");
    CHECK_EQUAL(result.status, 3);
    CHECK_CONTAINS(unwrapped(result.out), "the best size is nothing");
    CHECK_CONTAINS(unwrapped(result.out),
                   "Reserve 7 G nodes for a year and rent the rest by the hour");
    CHECK(!strstr(result.err, "owns no nodes") && !strstr(result.err, "nothing uses"));
}

static const char PLAN[] = "horizon_months: 12\ngpus: {G: {node_price: 84096, rent_price: 3}}\n"
                           "demand: [{name: work, gpu: G, nodes: {dist: uniform, min: 0, max: 20}, "
                           "months: 12, utilization: 100%}]\n"
                           "own: {availability: 100%, orders: [{name: first}]}\n";

// As a release with another search would have made it.
static void store_with_five_nodes(void) {
    bg_init();
    g_autoptr(bg_diag) diag = bg_diag_create();
    const bg_source sources[] = {{scratch_file("plan.yaml", PLAN), PLAN},
                                 {BG_CHOSEN_SOURCE, "[own]\nown.orders.first.nodes=5\n"}};
    g_autoptr(bg_study) study =
        bg_study_open(&(bg_request){.sources = sources, .source_count = 2}, diag);
    REQUIRE(study);
    study->recipe.plans = 100;
    REQUIRE(bg_run(study, &(bg_run_request){.folder = scratch_path("old")}, NULL, diag) == BG_OK);
}

TEST(a_stored_run_replays_and_resumes_with_its_own_sizes) {
    store_with_five_nodes();
    CHECK_TEXT(string_at(json_from(buygate("verify old --json")), "replay"), "identical");
    CHECK_EQUAL(number_at(json_from(buygate("explain old --plan 7 --json")), "options/own/capex"),
                5 * 84096);
    CHECK_EQUAL(number_at(json_from(shell("PATH= \"$BUYGATE\" report old --json")), "fleet/own/G"),
                5);
    json_t *resumed = json_from(buygate("run plan.yaml -n 200 -o old --resume --no-report --json"));
    CHECK_EQUAL(number_at(resumed, "fleet/own/G"), 5);
    CHECK_EQUAL(number_at(resumed, "plans"), 200);
    CHECK_EQUAL(number_at(json_from(buygate("run plan.yaml -n 200 -o new --no-report --json")),
                          "fleet/own/G"),
                12);
    CHECK_CONTAINS(unwrapped(buygate("compare old new").out),
                   "own.orders.first.nodes, as chosen for own 5 12");
}

TEST(each_run_of_a_sweep_has_sizes_of_its_own) {
    scratch_file("plan.yaml", PLAN);
    REQUIRE(buygate("run plan.yaml -n 16 --no-report --sweep gpus.G.node_price=42048,168192 -o out")
                .status == 0);
    CHECK_CONTAINS(unwrapped(shell("grep -h first.nodes out/*/summary.json | sort").out),
                   "first.nodes\": 16 \"own.orders.first.nodes\": 4 ");
}

TEST(an_open_holding_with_no_work_is_warned_of) {
    CHECK_CONTAINS(unwrapped(buygate("check " SIMPLE
                                     " --set 'rent.contracts=[{name: a, gpu: H100, price: 2}]'")
                                 .err),
                   "rent.contracts.a.name: does nothing: no row on the class that it serves");
}
