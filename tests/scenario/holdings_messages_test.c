// What is refused or warned of in a portfolio. Each message gives its file, its line and its field.
#include "reading.h"

#define MARKET                                                                                     \
    "gpus:\n"                                                                                      \
    "  G: {node_price: 200k, node_kw: 10, rent_price: 3, h100_equivalent: 1}\n"                    \
    "  Bare: {}\n"                                                                                 \
    "  Cloud: {rent_only: true, rent_price: 3, h100_equivalent: 1}\n"                              \
    "  Unpriced: {h100_equivalent: 1}\n"
#define ROW                                                                                        \
    MARKET "demand:\n- name: work\n  gpu: G\n  nodes: 4\n  months: 36\n  utilization: 80%\n  "
#define WORK ROW "start_month: 0\n"
#define SERVING                                                                                    \
    MARKET "demand:\n- name: work\n  gpu: G\n  kind: serving\n  months: 36\n  tokens_per_day: "    \
           "1B\n  tokens_per_gpu_second: 2000\n  "
#define EXISTING "existing:\n- "
#define ORDERS "own:\n orders:\n - "
#define ORDER WORK ORDERS "name: a\n   nodes: 2\n   "
#define CONTRACTS "rent:\n contracts:\n - "
#define CONTRACT WORK CONTRACTS "name: a\n   cover: 50%\n   price: 2\n   "
#define OWN WORK "own:\n orders: [{name: a, nodes: 2}]\n "

// The message points at the last line of the text.
typedef struct {
    const char *text, *field, *words;
} placed;

static void check_placed(const placed *cases, size_t count, const char *kind) {
    for (const placed *it = cases; it < cases + count; it++) {
        g_auto(GStrv) lines = g_strsplit(it->text, "\n", -1);
        const guint last = g_strv_length(lines);
        const loaded result = try_loading(it->text, NULL);
        const char *pattern = text_of("plan\\.yaml:%u:\\d+: %s: \\Q%s\\E: .*\\Q%s\\E", last, kind,
                                      it->field, it->words);
        CHECK_THAT(g_regex_match_simple(pattern, result.messages, 0, 0) &&
                       !result.scenario == g_str_equal(kind, "error"),
                   "line %u, `%s`: expected \"%s: %s\", but got \"%s\"", last, lines[last - 1],
                   it->field, it->words, result.messages);
    }
}

TEST(holdings_that_cannot_be_costed_are_refused_at_their_line) {
    static const placed cases[] = {
        {WORK "- {name: b, gpu: H100, nodes: 1, months: 1, utilization: 1}\n" ORDERS
              "{name: a, nodes: 1}",
         "own.orders.a", "needs a `gpu`"},
        {WORK EXISTING "{name: a}", "existing.a.nodes", "is missing"},
        {ORDER "cover: 50%", "own.orders.a.cover", "there is `nodes` too"},
        {ORDER "gpu: H10O", "own.orders.a.gpu", "Did you mean 'H100'?"},
        {ORDER "month: 36", "own.orders.a.month", "below the horizon of 36 months. Order earlier"},
        {ORDER "month: 1.5", "own.orders.a.month", "a whole number"},
        {ORDER "month: 3 to 6", "own.orders.a.month", "cannot be uncertain"},
        {ORDER "months: 3", "own.orders.a.months", "Did you mean 'month'?"},
        {ORDER "support: 3%", "own.orders.a.support", "It belongs under own."},
        {ORDER "month: 6\n   sell_month: 6", "own.orders.a.sell_month",
         "after the order's month, which is 6"},
        {ORDER "if_rent_above: 1.2", "own.orders.a.if_rent_above",
         "would be 120%. If you mean that, write it with the sign"},
        {ORDER "payment: financed", "own.orders.a.payment", "needs own.apr"},
        {ORDER "payment: leased", "own.orders.a.payment", "needs own.lease_rate"},
        {ORDER "payment: leased\n   lease_rate: 3%\n   finance_months: 37",
         "own.orders.a.finance_months", "a lease of 37 months is longer than the horizon of 36"},
        {WORK ORDERS "{name: a, nodes: 1, gpu: Cloud, serves: G}", "own.orders.a",
         "Cloud can only be rented"},
        {WORK EXISTING "{name: a, nodes: 1, gpu: Cloud, serves: G}", "existing.a",
         "Cloud can only be rented"},
        {WORK ORDERS "{name: a, nodes: 1, gpu: Bare, serves: G}", "own.orders.a",
         "gpus.Bare.h100_equivalent"},
        {WORK ORDERS "{name: a, nodes: 1, gpu: Unpriced, serves: G}", "own.orders.a",
         "gpus.Unpriced.node_price"},
        {WORK "own: {electricity_per_kwh: 0.1}\n" EXISTING
              "{name: a, nodes: 1, gpu: Unpriced, serves: G}",
         "existing.a", "gpus.Unpriced.node_kw"},
        {WORK EXISTING "{name: a, nodes: 1}\ngate: {candidate: keep}", "gate.candidate",
         "cannot be the candidate"},
        {CONTRACT "discount: 9%", "rent.contracts.a.discount", "there is `price` too"},
        {CONTRACT "month: 36", "rent.contracts.a.month", "Sign earlier"},
        {CONTRACT "months: 37", "rent.contracts.a.months",
         "a contract of 37 months is longer than the horizon of 36"},
        {WORK "horizon_months: 11\n" CONTRACTS "{name: a, nodes: 1, price: 2}",
         "rent.contracts.a.months", "a contract of 12 months is longer"},
        {WORK CONTRACTS "{name: a, nodes: 1}", "rent.contracts.a",
         "has no price. Add `price` or `discount`"},
        {WORK CONTRACTS "{name: a, nodes: 1, gpu: Unpriced, serves: G, discount: 9%}",
         "rent.contracts.a", "Set gpus.Unpriced.rent_price"},
        {WORK "vendors: {V: {prices: {G: {on_demand: 3, reserved: 2}}}}\nrent:\n vendor: V\n "
              "contracts: [{name: a, nodes: 1, months: 36}]",
         "rent.contracts.a",
         "V lists none for G over 36 months. Add `price` or `discount`, or make it 12 months."},
    };
    check_placed(cases, G_N_ELEMENTS(cases), "error");
}

TEST(profiles_and_taxes_that_make_no_sense_are_refused_at_their_line) {
    static const placed cases[] = {
        {ROW "profile: [1, -2]", "demand.work.profile", "cannot be negative, and one is -2"},
        {ROW "profile: [0, 0]", "demand.work.profile", "every load is 0"},
        {ROW "profile: []", "demand.work.profile", "is empty"},
        {ROW "profile: reserch-team", "demand.work.profile", "Did you mean 'research-team'?"},
        {ROW "profile: {dist: uniform, min: 1, max: 2}", "demand.work.profile",
         "the row's `swing` can"},
        {ROW "growth: -100%", "demand.work.growth", "above -100%"},
        {WORK "tax: {depreciation: [50%, 40%]}", "tax.depreciation", "add up to 90.00%"},
        {WORK "tax: {depreciation: [150%, -50%]}", "tax.depreciation", "between 0% and 100%"},
        {WORK "tax: {depreciation: macrs}", "tax.depreciation", "Did you mean 'macrs-5'?"},
        {WORK "company: {cash: 1M, burn_per_month: 9k}\ntax: {rate: 21%}", "tax.from_month",
         "live on tax refunds"},
    };
    check_placed(cases, G_N_ELEMENTS(cases), "error");
}

TEST(holdings_that_would_mislead_draw_a_warning_at_their_line) {
    static const placed cases[] = {
        {WORK CONTRACTS "{name: a, cover: 50%, price: 2, months: 24, renew: true}",
         "rent.contracts.a",
         "its term from month 24 short, so that 12 of its 24 payments are left out. Make "
         "horizon_months 48"},
        {WORK ORDERS
         "{name: a, nodes: 1, month: 6, lead_months: 2, payment: leased, lease_rate: 3%}",
         "own.orders.a",
         "its lease from month 6 short, so that 8 of its 36 payments are left out. Make "
         "horizon_months 44"},
        {WORK "own:\n order_month: 6\n lease_rate: 3%\n payment: leased", "own.payment",
         "6 of its 36 payments"},
        {ORDER "lead_months: 3\n   sell_month: 2", "own.orders.a.sell_month",
         "they arrive in month 3"},
        {WORK EXISTING "{name: a, gpu: H100, nodes: 1}", "existing.a", "no row runs on H100"},
        {ROW "term: reserved\n" EXISTING "{name: a, nodes: 1}", "existing.a",
         "under 'rent' these nodes stand idle"},
        {WORK "tax: {rate: 21%, from_month: 36}", "tax.from_month", "no deduction is ever used"},
        {WORK "extras: [{name: state aid, for: own, amount: 300k, cash: true}]",
         "extras.state aid.amount", "charged as a cost"},
        {WORK "extras: [{name: rebate, for: own, amount: 300k}]", "extras.rebate.amount",
         "charged as a cost"},
        // Of four years that double, the last holds 8 parts in 15.
        {MARKET
         "demand:\n- {name: work, gpu: G, nodes: 4, months: 48, utilization: 1, growth: 100%}",
         "demand.work", "53.3% of its work is left out"},
        {ORDER "payment: leased\n   lease_rate: 9%", "own.orders.a.lease_rate",
         "36 payments of 9% come to 324% of the price"},
        {WORK CONTRACTS "name: a\n   price: 2\n   nodes: 2", "rent.contracts.a.nodes",
         "pay twice for the same work"},
        {WORK CONTRACTS "name: a\n   cover: 50%\n   price: 3.5", "rent.contracts.a.price",
         "above the on-demand price of $3"},
        {WORK
         "own:\n node_price_trend: -50%\n orders:\n - {name: a, nodes: 1, residual_value: 20%}",
         "own.orders.a", "sells for $40k in month 36, when a new one costs $25k"},
        {WORK EXISTING "{name: a, nodes: 1, value: 250k, sell_month: 0}", "existing.a",
         "sells for $250k in month 0, when a new one costs $200k"},
        // The month's rent is 4 * 80% * 5,840 * 3 = 56,064.
        {WORK "extras: [{name: grant, for: rent, amount: -156064}]", "extras",
         "$100k of 'grant' is lost in the base plan"},
    };
    check_placed(cases, G_N_ELEMENTS(cases), "warning");
}

TEST(portfolio_fields_that_do_nothing_say_why_at_their_line) {
    static const placed cases[] = {
        {ROW "swing: 2", "demand.work.swing", "the row has no `profile`"},
        {ROW "profile: [1, 2]\n  flexible: true", "demand.work.flexible",
         "`profile` says how wide"},
        {SERVING "api_price: 0.5", "demand.work.api_price", "never on the `api` term"},
        {WORK "rent: {api_price_trend: -9%}", "rent.api_price_trend", "no row with an api_price"},
        {WORK "rent: {sold_out: 9%}", "rent.sold_out", "no rent.sold_out_markup"},
        {WORK "rent: {sold_out_markup: 9%}", "rent.sold_out_markup", "there is no rent.sold_out."},
        {WORK "tax: {from_month: 9}", "tax.from_month", "there is no tax.rate"},
        {WORK "tax: {depreciation: immediate}", "tax.depreciation", "there is no tax.rate"},
        {OWN "nodes: {G: 2}", "own.nodes.G", "own.orders says what is bought"},
        {OWN "burst_share: 9%", "own.burst_share", "own.orders says what is bought"},
        {OWN "order_month: 3", "own.order_month", "has a `month` of its own"},
        {OWN "node_price_trend: -9%", "own.node_price_trend", "nothing is ordered after month 0"},
        {OWN "market_link: 50%", "own.market_link", "rents never leave the base plan's path"},
        {WORK "own:\n orders: [{name: a, nodes: 2, lead_months: 1}]\n lead_months: 3",
         "own.lead_months", "every order has its own"},
        {ORDER "apr: 9%", "own.orders.a.apr", "the payment is left at cash"},
        {ORDER "payment: financed\n   apr: 9%\n   finance_months: 48\n   lease_rate: 3%",
         "own.orders.a.lease_rate", "would outlast the horizon"},
        {ORDER "payment: leased\n   lease_rate: 3%\n   down_payment: 9%",
         "own.orders.a.down_payment", "the payment is a lease"},
        {ORDER "payment: leased\n   lease_rate: 3%\n   residual_value: 9%",
         "own.orders.a.residual_value", "leased nodes go back"},
        {ORDER "max_nodes: 3", "own.orders.a.max_nodes", "it limits `cover`"},
        {ORDER "if_rent_above: 90%", "own.orders.a.if_rent_above", "sees only today's rents"},
        {ORDER "warranty_months: 12 to 24", "own.orders.a.warranty_months",
         "no own.support_after_warranty"},
        {WORK ORDERS "{name: a, gpu: H100, nodes: 2}", "own.orders.a.nodes",
         "no row to be owned runs on the class that it serves"},
        {WORK CONTRACTS "{name: a, gpu: H100, price: 2, cover: 50%}", "rent.contracts.a.cover",
         "is owned or rented on demand"},
        {WORK EXISTING "{name: a, nodes: 1, value_trend: -9%}", "existing.a.value_trend",
         "the nodes have no `value`"},
        {ORDERS "{name: a, nodes: 1, node_price: 200k}\ndemand: [{gpu: H100, nodes: 1, months: 9, "
                "utilization: 1}]\ngpus: {H100: {node_price: 200k to 300k}}",
         "gpus.H100.node_price", "no order pays this price"},
    };
    check_placed(cases, G_N_ELEMENTS(cases), "warning");
}

TEST(sound_portfolios_draw_no_word) {
    check_quiet("own.lead_months=3; own.payment=leased; own.lease_rate=3%");
    check_quiet("rent.contracts=[{name: a, cover: 120%, discount: 20%, renew: true}]");
    check_quiet("options.c={like: own, set: {rent.contracts: [{name: a, nodes: 1, price: 3}]}}");
    check_quiet("extras=[{name: grant, for: own, amount: -1M, cash: true}]");
    check_quiet("company={cash: 9M, burn_per_month: 9k}; tax={rate: 21%, from_month: 0}");
    check_quiet(
        "existing=[{name: old, nodes: 1, value: 90k}]; demand.work.growth=150%; own.nodes.H100=2; "
        "options.reserved={like: rent, set: {rent.term: reserved, existing.old.sell_month: 0}}");
}
