// What the page is told, beside what the command line says.
#include "served.h"

static const char *plan_with(const char *old, const char *new) {
    GString *plan = g_string_new(PLAN);
    const guint found = g_string_replace(plan, old, new, 1);
    const char *text = until_test_ends(g_string_free(plan, FALSE), g_free);
    REQUIRE(found);
    return text;
}

static void check_is_as_flags(const served *server) {
    check_is_as_run(server, text_of("plan.yaml %s", shown_text(server, "flags")));
}

// Of the table of figures: the file's, now, its margin, the change and its margin.
static const char *cell_of(const served *server, const char *figure, guint column) {
    const char *row =
        strstr(as_text(shown_text(server, "answer/tables")), text_of("%s | ", figure));
    REQUIRE(row);
    g_auto(GStrv) cells = g_strsplit(row, "|", 7);
    return text_of("%s", g_strstrip(cells[1 + column]));
}

TEST(a_change_gives_what_run_gives_and_leaves_the_file_alone) {
    served *server = serve(PLAN);
    check_is_as_run(server, "plan.yaml");
    change(server, "demand.work.utilization", "70%");
    change(server, "demand.work.utilization", "60%");
    change(server, "own.orders.first.cover", "80%");
    CHECK_TEXT(shown_text(server, "flags"),
               "--set 'demand.work.utilization=60%' --set 'own.orders.first.cover=80%' "
               "--set 'own.orders.first.nodes=null'");
    check_is_as_flags(server);
    ask(server, "{\"undo\": \"own.orders.first.cover\"}");
    check_is_as_run(server, "plan.yaml --set demand.work.utilization=60%");
    ask(server, "{\"reset\": true}");
    check_is_as_run(server, "plan.yaml");
    CHECK_TEXT(read_text(scratch_path("plan.yaml")), PLAN);
}

// Pinning the first input moves the others to other dimensions, and renting does not depend on it.
TEST(changes_are_on_common_draws) {
    served *server = serve(PLAN);
    change(server, "own.site_setup", "46.7k");
    CHECK_TEXT(cell_of(server, "Average saving", 3), "-$31.7k");
    CHECK_TEXT(cell_of(server, "Average saving", 4), "± $0");
    change(server, "gpus.H100.node_price", "200k");
    CHECK_TEXT(cell_of(server, "Average cost: rent", 3), "none");
    CHECK(*cell_of(server, "Average cost: own", 3) == '-');
    ask(server, "{\"undo\": \"gpus.H100.node_price\"}");
    change(server, "gpus.H100.node_kw", "9 to 11");
    CHECK_TEXT(cell_of(server, "Average cost: rent", 3), "none");
}

TEST(open_sizes_stay_until_they_are_chosen_again) {
    served *server = serve(plan_with("first, nodes: 6", "first"));
    const char *chosen =
        text_of("%s", string_at(control_for(server, "own.orders.first.nodes"), "hint"));
    const double nodes = number_at(json_from(buygate("cost plan.yaml --json")), "fleet/own/H100");
    CHECK_TEXT(chosen, text_of("Chosen: %.0f H100 nodes for own", nodes));
    change(server, "own.orders.first.nodes", "1");
    change(server, "demand.work.nodes", "20");
    ask(server, "{\"undo\": \"own.orders.first.nodes\"}");
    CHECK(json_is_true(shown(server, "answer/sizes_held")));
    CHECK_TEXT(string_at(control_for(server, "own.orders.first.nodes"), "hint"), chosen);
    CHECK_CONTAINS(shown_text(server, "answer/verdict"), text_of("Buying %.0f H100", nodes));
    ask(server, "{\"choose\": true}");
    CHECK(json_is_false(shown(server, "answer/sizes_held")));
    check_is_as_run(server, "plan.yaml --set demand.work.nodes=20");
    ask(server, "{\"reset\": true}");
    check_is_as_run(server, "plan.yaml");
}

TEST(a_held_size_of_nothing_is_not_called_the_best) {
    served *server = serve(plan_with("first, nodes: 6", "first, node_price: 5M"));
    CHECK_CONTAINS(shown_text(server, "answer/verdict"), "the best size is nothing");
    change(server, "own.orders.first.node_price", "100k");
    CHECK_CONTAINS(shown_text(server, "answer/verdict"), "No purchase is on trial");
    CHECK_TEXT(shown_text(server, "advice"), "");
    ask(server, "{\"choose\": true}");
    CHECK_TEXT(shown_text(server, "answer/tiles/0/value"), "Buy");
}

TEST(a_bad_value_is_reported_at_its_field_and_the_last_answer_stays) {
    served *server = serve(PLAN);
    change(server, "demand.work.utilization", "80");
    CHECK_TEXT(shown_text(server, "problems/0/path"), "demand.work.utilization");
    CHECK_CONTAINS(buygate("check plan.yaml --set demand.work.utilization=80").err,
                   shown_text(server, "problems/0/text"));
    CHECK_EQUAL(number_at(server->parts, "answer/revision"), 1);
    change(server, "demand.work.utilization", "80%");
    check_is_as_flags(server);
    // The reader blames the contract, which the user has not touched.
    change(server, "horizon_months", "6");
    change(server, "own.site_setup", "0");
    CHECK_CONTAINS(shown_text(server, "problems/0/text"), "rent.contracts.yearly");
    CHECK_TEXT(shown_text(server, "problems/0/path"), "horizon_months");
}

TEST(edits_to_the_file_show_up_under_the_changes) {
    served *server = serve_with("", PLAN, "--no-open -n 5000 --set own.site_setup=1k");
    wait_for(server, "done", 1);
    scratch_file("plan.yaml", plan_with("nodes: 8", "nodes: many"));
    wait_for(server, "done", 2);
    CHECK_CONTAINS(shown_text(server, "problems/0/text"), "plan.yaml:5:");
    scratch_file("plan.yaml",
                 plan_with("site_setup: 15k", "site_setup: 3k\n  pue: 1\n  support: 3%"));
    wait_for(server, "done", 3);
    check_is_as_run(server, "plan.yaml --set own.site_setup=1k");
    CHECK_CONTAINS(shown_text(server, "answer/warnings"), "own.pue");
}

// The first question would take days.
TEST(newer_input_cancels_older_work_and_leaves_no_files) {
    REQUIRE(shell("mkdir temporary").status == 0);
    served *server = serve_with("TMPDIR=$PWD/temporary", PLAN, "--no-open -n 1e11");
    wait_for(server, "charts", 1);
    post(server, "{\"changes\": [[\"name\", \"Newer\"]]}");
    wait_for(server, "charts", 2);
    CHECK_TEXT(shown_text(server, "answer/title"), "Newer");
    CHECK_CONTAINS(shown_text(server, "answer/status"), "Adding more");
    CHECK_EQUAL(stop_serving(server), 0);
    CHECK_TEXT(shell("ls temporary").out, "");
}

TEST(the_most_influential_figures_come_first) {
    served *server = serve(plan_with("site_setup: 15k", "site_setup: 50M"));
    CHECK_TEXT(shown_text(server, "controls/0/controls/0/path"), "own.site_setup");
    json_t *range = control_for(server, "gpus.H100.node_price");
    CHECK_TEXT(string_at(range, "slider/thumbs/0"), "235");
    CHECK_TEXT(string_at(range, "slider/thumbs/1"), "300");
    CHECK_TEXT(string_at(range, "slider/suffix"), "k");
    CHECK_TEXT(string_at(range, "pin"), "266k"); // the geometric mean of those
    CHECK_TEXT(string_at(control_for(server, "demand.work.sourcing"), "choices/1"), "own");
    CHECK_TEXT(string_at(control_for(server, "gate.min_ratio"), "text"), "1.2");
    CHECK(!control_for(server, "gate.min_runway_months")); // there is no `company`
}

TEST(entries_can_be_added_and_removed_with_their_correlations) {
    served *server =
        serve(text_of("%scorrelations: [[demand.work.utilization, gpus.H100.rent_price, 0.3], "
                      "[gpus.H100.node_price, gpus.H100.rent_price, 0.4]]\n",
                      PLAN));
    press(server, "add", "Add a row");
    press(server, "add", "Add a row");
    press(server, "add", "Add an order");
    press(server, "add", "Add a contract");
    change(server, "demand.new work.nodes", "5");
    change(server, "demand.new work 2.nodes", "3");
    press(server, "demand.new work 2", "Remove this row");
    press(server, "demand.work", "Remove this row");
    press(server, "own.orders.first", "Remove this order");
    press(server, "rent.contracts.yearly", "Remove this contract");
    scratch_file("expected.yaml",
                 "gpus: {H100: {node_price: 235k to 300k, rent_price: 3.90 to 5.00}}\n"
                 "demand: [{name: new work, gpu: H100, nodes: 5, months: 36, utilization: 70%}]\n"
                 "rent: {contracts: [{name: new contract, discount: 20%, cover: 70%}]}\n"
                 "own: {orders: [{name: new order, nodes: 1}], site_setup: 15k,\n"
                 "      hosting_per_kw_month: 700}\n"
                 "gate: {ops_owner: Ada}\n"
                 "correlations: [[gpus.H100.node_price, gpus.H100.rent_price, 0.4]]\n");
    check_is_as_run(server, "expected.yaml");
    check_is_as_flags(server);
    CHECK(!strstr(shown_text(server, "flags"), "new work 2"));
    scratch_file("changed.yaml", get(server, "scenario.yaml").body);
    CHECK_CONTAINS(read_text(scratch_path("changed.yaml")), "# quotes");
    check_is_as_run(server, "changed.yaml");
}

TEST(an_added_order_comes_on_top_of_the_one_implied) {
    served *server = serve(plan_with("orders: [{name: first, nodes: 6}]", "nodes: {H100: 5}"));
    press(server, "add", "Add an order");
    CHECK_CONTAINS(shown_text(server, "answer/verdict"), "Buying 6 H100 nodes");
    check_is_as_flags(server);
}

TEST(a_first_order_says_that_it_changes_the_ratios_stake) {
    served *server = serve("gpus: {H100: {node_price: 235k to 300k, rent_price: 4}}\n"
                           "demand: [{gpu: H100, nodes: 8, months: 36, utilization: 80%}]\n");
    change(server, "own.site_setup", "10k");
    CHECK(!strstr(shown_text(server, "answer/verdict"), "another stake"));
    press(server, "add", "Add an order");
    CHECK_CONTAINS(shown_text(server, "answer/verdict"), "another stake");
    CHECK_CONTAINS(shown_text(server, "answer/verdict"), "to plan.");
    REQUIRE(control_for(server, "gate.ratio_of"));
    change(server, "gate.ratio_of", "plan");
    CHECK(!strstr(shown_text(server, "answer/verdict"), "another stake"));
}

TEST(rows_without_names_can_be_removed_in_turn) {
    served *server = serve(
        plan_with("demand:\n", "demand:\n  - {gpu: H100, nodes: 1, months: 1, utilization: 1}\n"
                               "  - {gpu: H100, nodes: 2, months: 1, utilization: 1}\n"));
    press(server, "demand.row1", "Remove this row");
    press(server, "demand.row1", "Remove this row");
    scratch_file("expected.yaml", PLAN);
    check_is_as_run(server, "expected.yaml");
}

TEST(removing_a_row_spares_one_whose_name_goes_on_after_a_dot) {
    served *server = serve(
        plan_with("demand:\n",
                  "demand:\n  - {name: work.2, gpu: H100, nodes: 1, months: 9, utilization: 1}\n"));
    change(server, "demand.work.2.nodes", "7");
    press(server, "demand.work", "Remove this row");
    CHECK_TEXT(shown_text(server, "flags"),
               "--set 'demand.work.2.nodes=7' --set 'demand.work=null'");
}

TEST(a_vendor_replaces_the_prices_that_it_lists) {
    served *server = serve(text_of("%svendors:\n"
                                   "  A: {prices: {H100: {on_demand: 3.17, reserved: 2.9}}}\n"
                                   "  \"B, #2\": {prices: {H100: {on_demand: 6.1}}}\n",
                                   PLAN));
    ask(server, "{\"vendor\": \"A\"}");
    check_is_as_run(server,
                    "plan.yaml --set gpus.H100.rent_price=3.17 --set "
                    "rent.contracts.yearly.discount=null --set rent.contracts.yearly.price=2.9");
    ask(server, "{\"vendor\": \"B, #2\"}");
    check_is_as_run(server, "plan.yaml --set gpus.H100.rent_price=6.1");
    check_is_as_flags(server);
    CHECK_TEXT(string_at(control_for(server, "vendors.B, #2.prices.H100.on_demand"), "text"),
               "6.1");
}

TEST(the_appendix_is_the_one_that_run_writes) {
    served *server = serve(plan_with("first, nodes: 6", "first"));
    change(server, "demand.work.nodes", "12");
    REQUIRE(buygate("run plan.yaml --set demand.work.nodes=12 -n 5000 -o run").status == 0);
    CHECK_TEXT(get(server, "appendix.html").body, read_text(scratch_path("run/appendix.html")));
}

TEST(users_text_stays_text) {
    static const char name[] = "<b>it's</b> $(touch run) `x` [a](b)";
    served *server = serve(PLAN);
    change(server, text_of("options.%s.like", name), "rent");
    change(server, text_of("gate.attest.%s", name), "true");
    change(server, "name", name);
    const char *tables = shown_text(server, "answer/tables");
    CHECK_CONTAINS(tables, "&lt;b&gt;it's&lt;/b&gt; $(touch run) `x` [a](b)");
    CHECK(!strstr(tables, "<b>"));
    const ran result = shell("\"$BUYGATE\" cost plan.yaml --json %s", shown_text(server, "flags"));
    CHECK_TEXT(string_at(json_from(result), "name"), name);
}

TEST(a_scenario_with_nothing_uncertain_is_one_plan) {
    served *server = serve(PLAN);
    change(server, "gpus.H100", "{node_price: 250k, rent_price: 4}");
    change(server, "demand.work.utilization", "75%");
    check_is_as_flags(server);
    CHECK_CONTAINS(shown_text(server, "answer/status"), "one plan");
    CHECK_TEXT(shown_text(server, "answer/tiles/3/margin"), "");
    CHECK_CONTAINS(shown_text(server, "answer/tiles/3/change"), "±");
}
