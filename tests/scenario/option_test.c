#include "reading.h"

TEST(mixed_exists_once_a_row_states_its_sourcing_and_is_then_the_candidate) {
    CHECK_TEXT(bg_candidate(scenario_of(CLEAN, NULL))->name, "own");
    const bg_scenario *scenario = scenario_of(
        CLEAN, "demand=[{gpu: H100, nodes: 2, months: 9, utilization: 1, sourcing: own}, "
               "{gpu: H100, nodes: 5, months: 9, utilization: 1}, "
               "{gpu: TPU7x, nodes: 1, months: 9, utilization: 1, sourcing: own}]");
    const bg_option *mixed = bg_candidate(scenario), *own = option_named(scenario, "own");
    CHECK_TEXT(mixed->name, "mixed");
    CHECK(mixed->rows[0].owned && !mixed->rows[1].owned && !mixed->rows[2].owned);
    CHECK(own->rows[0].owned && own->rows[1].owned && !own->rows[2].owned);
}

TEST(options_share_a_draw_unless_they_set_it) {
    const bg_scenario *scenario =
        scenario_of(CLEAN, "own.lead_months=2 to 6; own.availability=90% to 99%; "
                           "options.wait={like: own, set: {own.lead_months: 5 to 9}}");
    const bg_record *own = &option_named(scenario, "own")->terms;
    const bg_record *wait = &option_named(scenario, "wait")->terms;
    CHECK_EQUAL(scenario->space.count, 3);
    CHECK_EQUAL(own->at[BG_F_AVAILABILITY], wait->at[BG_F_AVAILABILITY]);
    CHECK_RELATIVE(bg_base(scenario, own, BG_F_LEAD_MONTHS), sqrt(12), 1e-12);
    CHECK_RELATIVE(input_named(scenario, "options.wait.set.own.lead_months")->base, sqrt(45),
                   1e-12);
}

TEST(a_default_follows_its_field_within_each_option) {
    const bg_scenario *scenario = scenario_of(
        CLEAN, "options.long={like: own, set: {own.depreciation_months: 60, own.support: 5%}}");
    const bg_record *changed = &option_named(scenario, "long")->terms;
    CHECK_EQUAL(bg_base(scenario, changed, BG_F_USEFUL_LIFE), 60);
    CHECK_EQUAL(bg_base(scenario, changed, BG_F_LATER_SUPPORT), 0.05);
    CHECK_EQUAL(bg_base(scenario, &option_named(scenario, "own")->terms, BG_F_USEFUL_LIFE), 36);
}

TEST(an_extra_falls_on_owners_on_renters_or_on_one_option) {
    costed plan = cost_base(
        CLEAN, "discount_rate=0; options.other={like: own}; "
               "extras=[{name: a, for: own, amount: 1}, {name: b, for: rent, amount: 10}, "
               "{name: c, for: reserved, amount: 100}]");
    CHECK_EQUAL(account_of(plan, "own")->lines[BG_LINE_EXTRAS], 1);
    CHECK_EQUAL(account_of(plan, "other")->lines[BG_LINE_EXTRAS], 1);
    CHECK_EQUAL(account_of(plan, "rent")->lines[BG_LINE_EXTRAS], 10);
    CHECK_EQUAL(account_of(plan, "reserved")->lines[BG_LINE_EXTRAS], 110);
}

TEST(an_option_cannot_change_the_grounds_of_the_comparison) {
    static const remark errors[] = {
        {"options.reserved.set.horizon_months=12", "an option cannot change this"},
        {"options.reserved.set.discount_rate=5%", "an option cannot change this"},
        {"options.reserved.set.gate.min_ratio=1", "an option cannot change this"},
        {"options.reserved.set.company.cash=1", "an option cannot change this"},
        {"options.Own={like: rent}", "the name of a built-in option"},
        {"options.a.gpu=H100", "options.a.like: is missing"},
        {"options.a={like: own, set: {own.lead_month: 1}}", "Did you mean 'lead_months'?"},
        {"gate.candidate=reserverd", "Did you mean 'reserved'?"},
    };
    CHECK_REFUSED(errors);
}

// Loops add a list's count to its start, which C does not allow of a null pointer even for 0.
TEST(empty_lists_are_not_null) {
    static const char *const changes[] = {"vendors.Bare={}", "vendors.Bare={}; extras=[]"};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        const bg_scenario *scenario = scenario_of(CLEAN, changes[i]);
        const bg_option *rent = option_named(scenario, "rent");
        CHECK(scenario->space.cluster_count == 0 && scenario->space.clusters);
        CHECK(rent->extra_count == 0 && rent->extras);
        for (size_t vendor = 0; vendor < rent->vendor_count; vendor++)
            CHECK(rent->vendors[vendor].quotes);
    }
}
