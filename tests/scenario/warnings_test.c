// Each warning, with the nearest scenario that must not draw it.
#include "reading.h"

typedef struct {
    const char *changes, *message;
    const char *mend; // more changes, after which nothing is said
} warning;

static void check_warnings(const warning *warnings, size_t count) {
    for (const warning *each = warnings; each < warnings + count; each++) {
        check_remarks(&(remark){each->changes, each->message}, 1, false);
        check_quiet(text_of("%s; %s", each->changes, each->mend));
    }
}

#define TRAINING                                                                                   \
    "demand=[{name: t, kind: training, gpu: H100, params_b: 70, tokens: 10B, days: 90}]"
#define MIXED                                                                                      \
    "demand=[{gpu: H100, nodes: 2, months: 36, utilization: 1, sourcing: own}, "                   \
    "{name: b, gpu: H100, nodes: 2, start_month: 0, months: 3, utilization: 1}]"

TEST(where_the_models_limits_bite) {
    static const warning warnings[] = {
        {"demand.work.months=48", "25% of its work is left out", "horizon_months=48"},
        {"options.reserved.set.demand.work.start_month=9", "'own' and 'reserved' do unequal work",
         "horizon_months=45"},
        {TRAINING, "planned on 8 H100 GPUs, but its training state needs 14", "demand.t.days=7"},
        {"rent.term=reserved; own.lead_months=9", "25% of it falls outside the fleet's service",
         "own.lead_months=2; options.hourly={like: rent, set: {rent.term: on-demand}}"},
        {MIXED, "'mixed' rents it on-demand and 'reserved' rents it reserved",
         "demand.b.term=on-demand"},
        {"own.order_month=6", "the horizon is too short to tell", "gate.max_payback_months=30"},
        {"discount_rate=0; own.cost_of_capital=8%; options.loan={like: own, set: {own.payment: "
         "financed, own.apr: 9%}}",
         "cannot compare a loan with cash fairly", "own.cost_of_capital=0; discount_rate=8%"},
        {"own.nodes.H100=0", "owns no nodes", "own.nodes.H100=1"},
    };
    check_warnings(warnings, G_N_ELEMENTS(warnings));
    check_quiet(MIXED "; demand.b.term=reserved; own.lead_months=3");
}

TEST(what_flatters_one_side) {
    static const warning warnings[] = {
        {"demand.work.term=on-demand", "on demand is the only way to rent",
         "options.reserved.set.demand.work.term=reserved"},
        {"rent.term=reserved", "reserving is the only way to rent",
         "options.hourly={like: rent, set: {rent.term: on-demand}}"},
        {"discount_rate=0", "left at 0: own.cost_of_capital.", "own.cost_of_capital=0"},
        {"own.hosting_covers=space", "left at 0: own.electricity_per_kwh.",
         "own.electricity_per_kwh=0.1"},
        {"own.electricity_per_kwh=0.1", "electricity may be counted twice",
         "own.hosting_per_kw_month=0"},
        {"options.spot={like: rent, set: {rent.term: spot}}",
         "spot rent is costed at the on-demand price", "rent.spot_discount=40%"},
        {"gpus.H100.reserved_price=5; rent.reserved_discount=0", "is above the on-demand price",
         "gpus.H100.reserved_price=3"},
        {"gpus.H100.consumer=true", "its warranty and driver licence", "gpus.H100.consumer=false"},
        {"rent.require=infiniband; demand.work.vendor=Lambda; gpus.H100.rent_price=0",
         "fabric unknown", "vendors.Lambda.fabric=InfiniBand"},
    };
    check_warnings(warnings, G_N_ELEMENTS(warnings));
    CHECK(!strstr(try_loading(CLEAN, "gpus.H100.consumer=true; own.nodes.H100=0").messages,
                  "consumer"));
    CHECK_CONTAINS(
        try_loading("demand: [{gpu: H100, nodes: 1, months: 1, utilization: 1}]", NULL).messages,
        "left at 0: own.fabric_per_node, own.setup_per_node, own.site_setup, own.sales_tax");
}

TEST(figures_that_do_not_suit_the_scenario) {
    static const warning warnings[] = {
        {"start=2027-07; gpus.H100.checked=2026-12", "more than six months older", "start=2027-06"},
        {"start=2027-01; options.b={like: own, gpu: A100}",
         "gpus.A100.node_price: this price is from Mar 2025", "gpus.A100.node_price=90k"},
        {"currency=A$; options.b={like: rent, gpu: A100}", "the catalog's, in dollars",
         "gpus.A100.rent_price=3"},
        {"currency=€; own.hosting_per_kw_month={prior: hosting-all-in}", "is in dollars",
         "own.hosting_per_kw_month=250"},
        {"gpus.H100.gpus_per_node=4", "gpus.H100.node_kw is for a node of 8 GPUs",
         "gpus.H100.node_kw=5"},
    };
    check_warnings(warnings, G_N_ELEMENTS(warnings));
}

TEST(settings_that_do_nothing) {
    static const warning warnings[] = {
        {"own.pue=1.5", "own.pue: does nothing",
         "own.electricity_per_kwh=0.1; own.hosting_covers=space"},
        {"uncertain.delay=1 to 3", "nothing uses this input", "own.lead_months={use: delay}"},
        {"options.m.like=mixed", "no row states its `sourcing`",
         "options.m.set.demand.work.sourcing=own"},
        {"own.apr=9%", "the payment is left at cash", "own.payment=financed"},
        {"storage.hot_tb=50", "it has no price", "storage.hot_per_tb_month=70"},
        {"rent.spot_discount=40%", "no row is rented on spot terms",
         "options.s={like: rent, set: {rent.term: spot}}"},
        {"own.burst_share=20%; own.nodes.H100=2", "own.nodes sets the size", "own.burst_share=0"},
        {"gpus.H200.rent_price=5", "no row runs on this class",
         "options.b={like: rent, gpu: H200}"},
        {"gpus.H100.peak_tflops=900 to 990", "counts its work in FLOP",
         TRAINING "; demand.t.days=7"},
        {"rent.vendor=Lambda", "rent.vendor: does nothing", "options.b={like: rent, gpu: B200}"},
        {"own.warranty_months=12 to 24", "no own.support_after_warranty",
         "own.support_after_warranty=8%"},
        {"vendors.Lamda.data_bar=true", "Did you mean 'Lambda'?",
         "vendors.Lamda.prices.H100.on_demand=3"},
        {"own.support={dist: discrete, values: [2%, 4%], weights: [1, 85%]}", "are rescaled",
         "own.support.weights=[15%, 85%]"},
        {"own.lead_months={dist: uniform, min: 1, max: 2, base: 3}", "`base` is outside",
         "own.lead_months.max=3"},
    };
    static const remark others[] = {
        {TRAINING "; demand.t.fps=5", "because the row gives its `tokens`"},
        {"demand=[{kind: scaling, gpu: H100, start_month: 2, params_b: 1, fps: 1, "
         "tokens_per_frame: 9, "
         "runs: [{start_month: 3, hours: 9, days: 9}]}]",
         "the first run has a start_month of its own"}};
    check_warnings(warnings, G_N_ELEMENTS(warnings));
    CHECK_WARNED(others);
}

TEST(slips_of_unit) {
    static const warning warnings[] = {
        {"gpus.H100.rent_price=31.44", "not for a node", "gpus.H100.rent_price=12.3"},
        {"options.b={like: rent, gpu: A100}; gpus.A100.rent_price=10.32", "not for a node",
         "gpus.A100.rent_price=1.29"},
        {"currency=€; gpus.H100.rent_price=2,990", "not for a node", "gpus.H100.rent_price=2.99"},
        {"gpus.H100.rent_price={dist: discrete, values: [2,99]}", "$99/GPU-hour",
         "gpus.H100.rent_price.values=[2.99, 3]"},
        {"gpus.H100.node_price=30k", "for a whole node", "gpus.H100.node_price=120k"},
        {"gpus.H100.node_price={dist: pert, min: 230, mode: 260k, max: 300k}", "`min` is 230 but",
         "gpus.H100.node_price.min=230k"},
        {"exit_month=2028", "not a year", "exit_month=9999"},
        {"rent.reserved_discount=0.2%", "not 0.96%", "rent.reserved_discount=1%"},
        {"own.site_setup=15.125", "If the point marks thousands", "own.site_setup=15125"},
        {"gpus.H100.rent_price=25 to 40", "not for a node", "currency=kr"},
        {"uncertain.p=25 to 40; gpus.H100.rent_price={use: p}", "not for a node", "p=3 to 4"},
        {"gpus.H100.node_price=250", "for a whole node", "gpus.H100.node_price=90k"},
        {"gpus.H100.node_kw=700", "not watts", "gpus.H100.node_kw=7"},
        {"gpus.H100.node_kw=0.7", "for a whole node", "gpus.H100.gpus_per_node=1"},
        {"own.availability=0.96%", "not 0.96%", "own.availability=0.96"},
        {"demand.work.utilization=0.8%", "not 0.96%", "demand.work.utilization=0"},
        {"own.support=1", "A bare 1 is 100%", "own.support=1%"},
        {"own.depreciation_months=3", "not years", "own.depreciation_months=12"},
        {"own.lead_months=90", "in months", "own.lead_months=3"},
        {"gate.min_ratio=20%", "write 1.2", "gate.min_ratio=1"},
        {"own.site_setup=40.000", "'40.000' is read as 40",
         "own.site_setup=40.5; gpus.H100.rent_price=3.500"},
    };
    check_warnings(warnings, G_N_ELEMENTS(warnings));
}

TEST(amounts_of_the_wrong_sign_or_span) {
    static const warning warnings[] = {
        {"extras=[{name: credits, for: rent, amount: 20k, months: 12}]", "write a negative amount",
         "extras.credits.amount=-20k"},
        {"extras=[{name: insurance, for: own, amount: 2k}]", "for one month only",
         "extras.insurance.months=1"},
        {"company={cash: 14M, burn_per_month: -400k}", "leave out the minus",
         "company.burn_per_month=400k"},
        {"company={cash: 14, burn_per_month: 400k}", "not in millions", "company.cash=14M"},
    };
    check_warnings(warnings, G_N_ELEMENTS(warnings));
    static const remark errors[] = {{"own.residual_value=60k", "this is a share"},
                                    {"exit_month=2028-06", "Count the months from `start`"}};
    CHECK_REFUSED(errors);
}
