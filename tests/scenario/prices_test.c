// The order in which prices and vendors apply.
#include "reading.h"

static const char MARKET[] =
    "vendors:\n"
    "  A: {prices: {H100: {on_demand: 5.1, reserved: 4.1}}}\n"
    "  B: {prices: {H100: {on_demand: 6.1}}}\n"
    "  C: {prices: {A100: {on_demand: 1.1}}}\n"
    "rent: {term: reserved, reserved_discount: 50%}\n"
    "demand: [{name: work, gpu: H100, nodes: 1, months: 1, utilization: 1}]\n";

static void check_prices(const char *changes, double on_demand, double reserved) {
    costed plan = cost_base(MARKET, changes);
    double price = plan.scenario->values[plan.scenario->options->rows->price].number;
    double paid = outcome(plan, "rent.cost_per_gpu_hour");
    CHECK_THAT(price == on_demand && fabs(paid - reserved) < 1e-12, "%s: %g and %g, not %g and %g",
               changes, price, paid, on_demand, reserved);
}

TEST(each_place_overrides_those_after_it) {
    check_prices("name=catalog", 3.93, 3.21);
    check_prices("rent.vendor=A", 5.1, 4.1);
    check_prices("rent.vendor=A; gpus.H100.rent_price=7", 7, 3.5);
    check_prices("rent.vendor=A; gpus.H100.rent_price=7; demand.work.vendor=B", 6.1, 3.05);
    check_prices("gpus.H100.rent_price=7; demand.work.vendor=A; demand.work.price=9", 9, 4.5);
}

TEST(a_reserved_quote_comes_from_the_same_place_as_the_price) {
    check_prices("gpus.H100={rent_price: 7, reserved_price: 6}", 7, 6);
    check_prices("gpus.H100={rent_price: 7, reserved_price: 6}; demand.work.vendor=B", 6.1, 3.05);
    check_prices("gpus.H100.reserved_price=2.2", 3.93, 2.2);
    check_prices("rent.vendor=A; demand.work.reserved_price=1.3", 5.1, 1.3);
}

TEST(a_scenario_lays_its_vendors_over_the_catalogs) {
    check_prices("rent.vendor=aws", 6.88, 4.33);
    check_prices("rent.vendor=AWS; vendors.AWS.prices.h100.reserved=3.3", 6.88, 3.3);
    check_prices("rent.vendor=Lambda", 4.59, 4.59 / 2);
}

TEST(a_vendor_without_the_class_is_passed_over_with_a_warning) {
    check_prices("demand.work.vendor=C; rent.vendor=A", 5.1, 4.1);
    CHECK_CONTAINS(try_loading(MARKET, "rent.vendor=C").messages,
                   "C has no on-demand price for H100");
}

TEST(a_missing_figure_is_asked_for_by_name) {
    static const remark errors[] = {
        {"demand.work.gpu=B300", "Set gpus.B300.rent_price, or set rent.vendor to AWS, Oracle"},
        {"demand.work.gpu=RTX PRO 6000", "needs gpus.RTX PRO 6000.node_price"},
        {"demand.work.gpu=MI355X; gpus.MI355X={rent_price: 5, node_price: 300k}",
         "needs gpus.MI355X.node_kw"},
        {"options.tpu={like: rent, gpu: TPU7x}", "needs gpus.TPU7x.h100_equivalent"},
        {"gpus.New.rent_price=2; demand=[{kind: training, gpu: New, params_b: 7, tokens: 1T, days: "
         "9}]",
         "needs gpus.New.peak_tflops"},
        {"rent.vendor=Lamda", "Did you mean 'Lambda'?"},
    };
    CHECK_REFUSED(errors);
}

TEST(a_contract_with_no_price_takes_its_vendors_for_its_length) {
    costed plan = cost_base("demand: [{gpu: H100, nodes: 2, months: 36, utilization: 1}]\n"
                            "rent: {vendor: AWS, contracts: [{name: one, nodes: 1}, {name: three, "
                            "nodes: 1, months: 36}]}\n",
                            NULL);
    // The catalog's prices, and on demand for the second node's last two years.
    CHECK_RELATIVE(outcome(plan, "rent.cost"), 8 * 730 * (12 * 4.33 + 36 * 2.97 + 24 * 6.88),
                   1e-12);
}

TEST(a_rented_row_needs_no_purchase_price_until_the_gate_would_own_it) {
    const char *text =
        "horizon_months: 12\n"
        "gpus: {A: {node_price: 90k, rent_price: 3}, B: {rent_price: 5}}\n"
        "own: {availability: 100%}\n"
        "demand:\n"
        "- {gpu: A, nodes: 1, months: 12, utilization: 1, sourcing: own}\n"
        "- {gpu: B, nodes: 1, months: 12, utilization: 1, sourcing: rent, start_month: 0}\n";
    CHECK_RELATIVE(outcome(cost_base(text, NULL), "mixed.cost"), 90000 + 12 * 8 * 730 * 5, 1e-12);
    loaded owning_all = try_loading(text, "gate.candidate=own");
    CHECK(!owning_all.scenario);
    CHECK_CONTAINS(owning_all.messages, "gpus.B.node_price");
}
