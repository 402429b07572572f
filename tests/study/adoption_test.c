// `optimize --write`: the file that it saves gives the winner, and the rivals as they were.
#include "study/simple.h"

static json_t *run_of(const char *arguments) {
    return json_from(buygate("run %s -n 512 --no-report --store none --force --json", arguments));
}

// Returns the file.
static const char *check_written(const char *scenario, const char *flags) {
    json_t *best =
        json_at(json_from(buygate("optimize %s %s -n 512 --json --write best.yaml --force",
                                  scenario, flags)),
                "optimize/best");
    json_t *before = run_of(scenario), *after = run_of("best.yaml");
    CHECK_RELATIVE(
        number_at(after, text_of("outcomes/%s.cost/mean", string_at(after, "candidate"))),
        number_at(best, "cost"), 1e-9);
    CHECK_RELATIVE(number_at(after, "outcomes/rent.cost/mean"),
                   number_at(before, "outcomes/rent.cost/mean"), 1e-12);
    return read_text(scratch_path("best.yaml"));
}

TEST(the_winner_takes_the_proposals_place_and_comments_stay) {
    g_autoptr(GString) expected = g_string_new(read_text(SOURCE_ROOT "/tests/study/simple.yaml"));
    g_string_replace(expected, "nodes: 4,", "nodes: 7,", 0);
    g_string_replace(expected, "{G: 4}", "{G: 7}", 0);
    CHECK_TEXT(check_written(SIMPLE " --set demand.work.nodes=7", ""), expected->str);
    ran again = buygate("optimize " SIMPLE " --write best.yaml");
    CHECK_EQUAL(again.status, 2);
    CHECK_CONTAINS(again.err, "--force");
    CHECK_TEXT(read_text(scratch_path("best.yaml")), expected->str);
}

#define UNSURE                                                                                     \
    " --set 'demand.work.nodes={dist: uniform, min: 0, max: 20}' --set demand.work.volatility=30%"

TEST(contracts_change_for_the_candidate_alone) {
    const char *text = check_written(LAYERED UNSURE " --set rent.contracts.yearly.cover=150%", "");
    CHECK_CONTAINS(text, "cover: 150%");
    CHECK_CONTAINS(text, "candidate: optimized");
    text = check_written(
        LAYERED UNSURE
        " --set 'options.my: plan={like: own, set: {own.orders.first.nodes: 1}}' --set "
        "'gate.candidate=my: plan'",
        "--objective worst-tenth");
    CHECK_CONTAINS(text, "{name: first, nodes: 3}");
    CHECK(!strstr(text, "optimized"));
}

TEST(an_open_contract_stays_open_where_it_comes_out_the_same) {
    const char *text = check_written(
        SIMPLE " --set 'rent.contracts=[{name: c, discount: 10%}]' --set own.nodes.G=1", "");
    CHECK_CONTAINS(text, "{name: c, discount: 10%}");
    CHECK(!strstr(text, "optimized"));
}

TEST(months_triggers_payments_and_terms_are_written_too) {
    check_written(SIMPLE " --set horizon_months=24 --set demand.work.start_month=7 --set "
                         "discount_rate=10% --set own.apr=1%",
                  "");
    check_written(
        SIMPLE
        " --set horizon_months=18 --set demand.work.start_month=6 --set gpus.G.node_price=200k "
        "--set "
        "'rent.price_trend={dist: discrete, values: [-50%, 100%]}' --set 'own.orders=[{name: a}]'",
        "");
    check_written(
        SIMPLE
        " --set rent.term=reserved --set demand.work.utilization=25% --set gpus.G.node_price=300k",
        "");
    check_written(SIMPLE UNSURE
                  " --set 'own={availability: 100%, order_month: 2, burst_share: 10%}'",
                  "--objective gate");
}
