// What must hold in any scenario, tried on a drawn plan of each generated one.
#include "generated.h"
#include "support/kernels.h"
#include "support/portfolios.h"
#include "support/program.h"

static double measure(costed plan, size_t option, bg_measure what) {
    return plan.ledger->outputs[plan.costing->outputs.of_option[option][what]];
}

static void check_sum(costed plan, size_t option, const char *what, double sum, double total) {
    CHECK_THAT(fabs(sum - total) <= 1e-9 * fmax(fabs(total), 1e3), "%s, %s: %s is %.12g, not %.12g",
               plan.scenario->name, plan.scenario->options[option].name, what, sum, total);
}

static void for_each_option(const char *changes, void (*property)(costed, size_t)) {
    for (guint32 seed = 0; seed < GENERATED_SCENARIOS; seed++) {
        costed plan = drawn_plan(generated_scenario(seed, false), changes, seed);
        for (size_t option = 0; option < plan.scenario->option_count; option++)
            property(plan, option);
    }
}

TEST(a_loan_at_the_discount_rate_costs_what_cash_does) {
    const char *loan = text_of("discount_rate=13%%; own.payment=financed; own.apr=%.17g",
                               12 * (pow(1.13, 1.0 / 12) - 1));
    for (guint32 seed = 0; seed < GENERATED_SCENARIOS; seed++) {
        const char *text = generated_scenario(seed, false);
        costed financed = drawn_plan(text, loan, seed);
        check_sum(
            financed, BG_LIKE_OWN, "the financed cost", outcome(financed, "own.cost"),
            outcome(drawn_plan(text, "discount_rate=13%; own.payment=cash", seed), "own.cost"));
    }
}

TEST(owning_no_nodes_is_renting) {
    for (guint32 seed = 0; seed < GENERATED_SCENARIOS; seed++) {
        costed plan = drawn_plan(generated_scenario(seed, false), "own.nodes={X: 0, Y: 0}", seed);
        CHECK_EQUAL(outcome(plan, "own.cost"), outcome(plan, "rent.cost"));
        CHECK_EQUAL(outcome(plan, "own.cash_out"), outcome(plan, "rent.cash_out"));
        CHECK_EQUAL(outcome(plan, "own.fleet_utilization"), 0);
    }
}

TEST(dearer_rent_never_favours_renting_on_demand) {
    int rises = 0;
    for (guint32 seed = 0; seed < GENERATED_SCENARIOS; seed++) {
        const char *text = generated_scenario(seed, true);
        double before = outcome(drawn_plan(text, "gate.baseline=rent", seed), "saving");
        double after =
            outcome(drawn_plan(text, "gate.baseline=rent; dearness=1.3", seed), "saving");
        CHECK_THAT(after >= before - 1e-6, "seed %u: %.12g fell to %.12g", seed, before, after);
        rises += after > before + 1;
    }
    CHECK(rises > GENERATED_SCENARIOS / 3);
}

// Returns in how many of the scenarios that have no company the candidate pays back.
static int check_with_a_company(const char *changes) {
    static const char *const names[] = {"own.cost", "own.cash_out", "saving", "payback_month"};
    int paid_back = 0;
    for (guint32 seed = 0; seed < 3 * GENERATED_SCENARIOS; seed++) {
        const char *text = generated_scenario(seed, seed % 2);
        if (strstr(text, "company:"))
            continue;
        costed without = drawn_plan(text, changes, seed);
        costed with =
            drawn_plan(text, text_of("%s; company={cash: 3M, burn_per_month: 9k}", changes), seed);
        for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
            CHECK_EQUAL(outcome(with, names[i]), outcome(without, names[i]));
        paid_back += isfinite(outcome(with, "payback_month"));
    }
    return paid_back;
}

// Without a runway to find, the model leaves out of the payback what cancels in it.
TEST(a_companys_cash_changes_no_cost_and_no_payback) {
    CHECK(check_with_a_company("discount_rate=13%") >= 5);
    CHECK(check_with_a_company("options={other: {like: rent, gpu: Y}}; gate.baseline=other") >= 5);
}

static void check_bounds(costed plan, size_t option) {
    double used = measure(plan, option, BG_FLEET_UTILIZATION);
    CHECK(used >= 0 && used <= 1 + 1e-12);
    CHECK(measure(plan, option, BG_COST) >= -1e-6);
    CHECK(measure(plan, option, BG_RESALE) <= plan.ledger->accounts[option].capex * (1 + 1e-12));
}

TEST(no_fleet_is_more_than_full_or_sells_for_more_than_it_cost) {
    for_each_option("discount_rate=13%", check_bounds);
}

static bg_itemizer *itemizer_for(const bg_costing *costing, bg_isa isa) {
    g_autofree char *before = g_strdup(g_getenv("BUYGATE_ISA"));
    g_setenv("BUYGATE_ISA", bg_isa_name(isa), TRUE);
    bg_itemizer *itemizer = bg_itemizer_create(costing);
    g_setenv("BUYGATE_ISA", before ? before : "", TRUE);
    return itemizer;
}

static void check_same_bits(costed base, guint32 seed) {
    enum { PLANS = 45 }; // more than a strip, and part of the next
    size_t inputs = base.scenario->space.count, differing = 0;
    const double *draws[PLANS];
    for (guint32 plan = 0; plan < PLANS; plan++)
        draws[plan] = drawn_inputs(base.scenario, PLANS * seed + plan);
    for (bg_isa isa = 0; isa < BG_ISA_COUNT && bg_isa_supported(isa); isa++) {
        g_autoptr(bg_itemizer) itemizer =
            itemizer_for(base.costing, seed % 2 ? isa : narrowest_like(isa));
        g_autoptr(bg_probe) probe = bg_probe_create(bg_costing_model(base.costing), inputs, isa);
        bg_probe_reset(probe, &base.scenario->space, PLANS);
        for (size_t i = 0; i < inputs * PLANS; i++)
            bg_column(probe->inputs, i / PLANS)[i % PLANS] = draws[i % PLANS][i / PLANS];
        bg_probe_evaluate(probe, PLANS);
        for (size_t plan = 0; plan < PLANS; plan++) {
            const double *alone = bg_itemize(itemizer, draws[plan])->outputs;
            for (size_t i = 0; i < base.costing->outputs.count; i++) {
                double fast = bg_column(probe->outputs, i)[plan];
                differing += isnan(fast) ? !isnan(alone[i])
                                         : fast != alone[i] || signbit(fast) != signbit(alone[i]);
            }
        }
    }
    CHECK_THAT(differing == 0, "seed %u: %zu outputs differ", seed, differing);
}

TEST(a_plan_has_the_same_bits_whatever_its_neighbours_and_instruction_set) {
    for (guint32 seed = 0; seed < GENERATED_SCENARIOS; seed++) {
        check_same_bits(cost_base(generated_scenario(seed, false), "discount_rate=5% to 15%"),
                        seed);
        check_same_bits(cost_base(generated_scenario(seed, false), "own.cost_of_capital=7%"), seed);
    }
}

TEST(so_has_a_plan_of_a_portfolio) {
    for (guint32 seed = 0; seed < RANDOM_PORTFOLIOS / 4; seed++) {
        const char *text = until_test_ends(json_dumps(random_portfolio(seed), 0), free);
        check_same_bits(cost_base(text, NULL), seed);
    }
    check_same_bits(cost_base(read_text(TEST_DATA "growth.yaml"),
                              "exit_month=20 to 60; demand.product.start_month=0.5 to 9"),
                    0);
}
