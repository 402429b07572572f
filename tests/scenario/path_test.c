// Paths, as --set and an option's `set` use them.
#include "reading.h"

static const char NAMES[] =
    "uncertain: {run.length: {dist: uniform, min: 1, max: 5}}\n"
    "gpus: {4090: {rent_price: 1, node_price: 20k}, v5.e: {rent_price: 2, node_price: 50k, "
    "peak_tflops: 99}}\n"
    "demand:\n"
    "  - {name: pretrain v1, gpu: 4090, nodes: 1, months: 1, utilization: 1}\n"
    "  - {name: pretrain v1.5, gpu: 4090, nodes: 1, months: {use: run.length}, utilization: 1}\n"
    "  - {name: R&D/eval, gpu: v5.e, nodes: 1, months: 1, utilization: 1}\n"
    "  - {name: 4090, gpu: 4090, nodes: 1, months: 1, utilization: 1}\n"
    "  - {gpu: 4090, nodes: 1, months: 1, utilization: 1}\n"
    "  - {name: s, kind: scaling, gpu: v5.e, params_b: 1, fps: 1, tokens_per_frame: 9,\n"
    "     runs: [{name: v2, hours: 1, days: 9}, {name: v2.1, hours: 1, days: 9}]}\n"
    "extras: [{name: lease no. 2, for: own, amount: 1}]\n"
    "options: {wait 0.5y: {like: own, set: {own.lead_months: 6}}}\n";

TEST(names_may_hold_dots_slashes_and_digits) {
    static const char *const paths[] = {"demand.pretrain v1.nodes",
                                        "demand.pretrain v1.5.nodes",
                                        "demand.R&D/eval.months",
                                        "demand.4090.price",
                                        "demand.row5.nodes",
                                        "demand.s.runs.v2.hours",
                                        "demand.s.runs.v2.1.hours",
                                        "gpus.4090.rent_price",
                                        "gpus.v5.e.rent_price",
                                        "own.nodes.v5.e",
                                        "extras.lease no. 2.amount",
                                        "vendors.Vast.ai.prices.H100.on_demand",
                                        "vendors.new.io.prices.v5.e.on_demand",
                                        "options.wait 0.5y.set.own.lead_months",
                                        "options.wait 0.5y.set.demand.pretrain v1.5.nodes",
                                        "run.length"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        const bg_scenario *scenario = scenario_of(NAMES, text_of("%s=3.17", paths[i]));
        size_t changed = 0;
        for (size_t ref = 0; ref < scenario->value_count; ref++)
            changed +=
                scenario->values[ref].number == 3.17 && scenario->values[ref].form == BG_FIXED;
        CHECK_EQUAL(value_at(scenario, paths[i])->number, 3.17);
        CHECK_THAT(changed == 1, "%s changed %zu values", paths[i], changed);
    }
}

TEST(a_path_reaches_one_parameter_of_a_distribution) {
    CHECK_EQUAL(input_named(scenario_of(NAMES, "run.length.max=9"), "run.length")->base, 5);
    CHECK_EQUAL(
        base_at("own.lead_months={prior: lead-time}; own.lead_months.base=7", "own.lead_months"),
        7);
}

TEST(changes_apply_in_order_in_any_spelling) {
    CHECK_EQUAL(base_at("own.site_setup=1; OWN.Site-Setup = $40,000", "own.site_setup"), 40000);
    CHECK_EQUAL(base_at("gpus.h100.rent_price=5", "gpus.H100.rent_price"), 5);
    CHECK_TEXT(scenario_of(CLEAN, "name=Plan: #2 = best")->name, "Plan: #2 = best");
}

TEST(a_path_that_leads_nowhere_is_refused) {
    static const remark errors[] = {
        {"own.availabilty=90%", "Did you mean 'availability'?"},
        {"demand.wrok.nodes=3", "Did you mean 'work'?"},
        {"gpus.H100.rent_pric=3", "Did you mean 'rent_price'?"},
        {"own.site_setup.max=3", "not written as a distribution"},
        {"own.site_setup", "write PATH=VALUE"},
        {"own.site_setup=", "has no value"},
    };
    CHECK_REFUSED(errors);
}

TEST(an_entry_that_repeats_its_name_is_added_to_its_list) {
    const bg_scenario *scenario = scenario_of(
        CLEAN, "demand.work.v2={name: work.v2, gpu: H100, nodes: 3, months: 2, utilization: 1}; "
               "rent.contracts.a={name: a, nodes: 1, discount: 17%}; rent.contracts.a.months=7");
    CHECK_EQUAL(scenario->options[0].row_count, 2);
    CHECK_EQUAL(value_at(scenario, "demand.work.v2.nodes")->number, 3);
    CHECK_EQUAL(value_at(scenario, "rent.contracts.a.months")->number, 7);
    static const remark errors[] = {{"demand.wrok={name: work, nodes: 3}", "Did you mean 'work'?"},
                                    {"demand.wrok={nodes: 3}", "Did you mean 'work'?"}};
    CHECK_REFUSED(errors);
}

TEST(null_removes_a_field_or_an_entry) {
    CHECK_EQUAL(base_at("own.availability=50%; own.availability=null", "own.availability"), 0.96);
    CHECK_EQUAL(scenario_of(NAMES, "demand.pretrain v1.5=null")->options[0].row_count, 6);
    CHECK_TEXT(scenario_of(CLEAN, "name='null'")->name, "null");
    static const remark warnings[] = {{"demand.wrok=null", "nothing was removed"}};
    CHECK_WARNED(warnings);
}

TEST(replacing_a_section_never_drops_fields_in_silence) {
    static const remark warnings[] = {{"gpus.H100={rent_price: 5}", "dropping its node_price"},
                                      {"own={support: 3%}", "dropping its fabric_per_node, "}};
    static const remark errors[] = {
        {"options.a={like: own, set: {gpus.H100: {node_price: 200k}}}", "dropping its rent_price"},
        {"options.a={like: own, set: {own: {lead_months: 6}}}", "replaces the whole section"}};
    CHECK_WARNED(warnings);
    CHECK_REFUSED(errors);
    check_quiet("gpus.H100={rent_price: 5, node_price: 200k}");
}
