#include "generated.h"

typedef struct {
    GRand *random;
    GString *out;
    bool on_demand;
} writer;

static bool chance(const writer *w, double odds) {
    return g_rand_double(w->random) < odds;
}

static void whole(const writer *w, const char *key, int least, int most) {
    g_string_append_printf(w->out, "%s: %d, ", key, g_rand_int_range(w->random, least, most + 1));
}

static void number(const writer *w, const char *key, double least, double most) {
    double value = g_rand_double_range(w->random, least, most);
    if (chance(w, 0.3))
        g_string_append_printf(w->out, "%s: {dist: uniform, min: %g, max: %g}, ", key, least, most);
    else
        g_string_append_printf(w->out, "%s: %g, ", key,
                               chance(w, 0.1)               ? least
                               : most > 2 && chance(w, 0.5) ? ceil(value)
                                                            : value);
}

static void perhaps(const writer *w, const char *key, double least, double most) {
    if (chance(w, 0.6))
        number(w, key, least, most);
}

static void choice(const writer *w, const char *key, const char *choices) {
    g_auto(GStrv) words = g_strsplit(choices, " ", -1);
    g_string_append_printf(w->out, "%s: %s, ", key,
                           words[g_rand_int_range(w->random, 0, (gint32)g_strv_length(words))]);
}

static void write_work(const writer *w) {
    static const char video[] = "params_b: 7, fps: 5, tokens_per_frame: 256, ";
    switch (g_rand_int_range(w->random, 0, 6)) {
    case 0:
        g_string_append(w->out, "kind: job, ");
        number(w, "gpu_hours", 0, 2e5);
        number(w, "days", 5, 400);
        break;
    case 1:
        g_string_append_printf(w->out, "kind: preprocessing, %s", video);
        number(w, "hours", 0, 9e5);
        break;
    case 2:
        g_string_append_printf(w->out,
                               "kind: scaling, %s runs: [{hours: 90k, days: 60}, {hours: 400k, "
                               "post_hours: 9k, days: 150}], ",
                               video);
        number(w, "mfu", 0.2, 0.5);
        choice(w, "resume", "true false");
        break;
    default:
        number(w, "nodes", 0, 9);
        number(w, "months", 0, 30);
        number(w, "utilization", 0, 1);
        choice(w, "flexible", "true false false");
    }
}

static void write_demand(const writer *w) {
    g_string_append(w->out, "demand:\n");
    for (int rows = g_rand_int_range(w->random, 1, 6); rows > 0; rows--) {
        g_string_append(w->out, "  - {");
        choice(w, "gpu", "X X Y");
        choice(w, "sourcing", "own own rent");
        if (!w->on_demand && chance(w, 0.5))
            choice(w, "term", "on-demand reserved spot");
        perhaps(w, "start_month", 0, 14);
        write_work(w);
        g_string_append(w->out, "}\n");
    }
}

static void write_own(const writer *w) {
    static const struct {
        const char *key;
        double least, most;
    } fields[] = {{"lead_months", 0, 9},
                  {"availability", 0.8, 1},
                  {"fabric_per_node", 0, 3e4},
                  {"setup_per_node", 0, 3e3},
                  {"site_setup", 0, 9e4},
                  {"sales_tax", 0, 0.2},
                  {"buildout_labor", 0, 3e4},
                  {"hosting_per_kw_month", 0, 300},
                  {"electricity_per_kwh", 0, 1},
                  {"pue", 1, 2},
                  {"internet_per_month", 0, 2e3},
                  {"ops_labor_per_month", 0, 9e3},
                  {"support", 0, 0.1},
                  {"support_after_warranty", 0, 0.2},
                  {"warranty_months", 0, 30},
                  {"inflation", -0.05, 0.1},
                  {"down_payment", 0, 1},
                  {"depreciation_months", 4, 60},
                  {"useful_life_months", 4, 60},
                  {"residual_value", 0, 1},
                  {"selling_cost", 0, 0.3}};
    g_string_append(w->out, chance(w, 0.4) ? "own: {nodes: {X: 2.5}, " : "own: {");
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        perhaps(w, fields[i].key, fields[i].least, fields[i].most);
    whole(w, "order_month", 0, 5);
    whole(w, "finance_months", 1, 48);
    choice(w, "apr", "0% 7% 19%");
    choice(w, "burst_share", "0% 0% 30%");
    choice(w, "payment", "cash financed");
    choice(w, "end_of_life", "keep retire");
    choice(w, "resale", "market book");
    g_string_append(w->out, "}\n");
}

static void write_extras(const writer *w) {
    g_string_append(w->out, "extras:\n");
    for (int i = 0; i < 2; i++) {
        g_string_append_printf(w->out, "  - {name: extra%d, ", i);
        choice(w, "for", "own rent mixed");
        number(w, "amount", w->on_demand || chance(w, 0.5) ? 0 : -6e4, 3e4);
        perhaps(w, "month", 0, 9);
        perhaps(w, "months", 0, 20);
        g_string_append(w->out, "}\n");
    }
}

const char *generated_scenario(guint32 seed, bool on_demand) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    const writer w = {random, g_string_new(NULL), on_demand};
    g_string_printf(w.out, "name: seed %u\nhorizon_months: %d\n", seed,
                    g_rand_int_range(random, 6, 49));
    if (chance(&w, 0.5))
        g_string_append(w.out, "exit_month: {dist: loguniform, min: 0.5, max: 60}\n");
    if (chance(&w, 0.4))
        g_string_append(
            w.out, "company: {cash: 3M, burn_per_month: 20k to 90k, raise: 2M, raise_month: 9}\n");
    if (chance(&w, 0.4))
        g_string_append(w.out, "options: {moved: {like: own, gpu: Y}}\n");
    g_string_append(w.out,
                    "uncertain: {dearness: 1}\n"
                    "gpus:\n"
                    "  X: {node_price: 200k to 300k, node_kw: 10.2, peak_tflops: 989,\n"
                    "      h100_equivalent: 1, rent_price: {use: dearness, times: 3.17}}\n"
                    "  Y: {node_price: 210k, node_kw: 7, peak_tflops: 2250, gpus_per_node: 4,\n"
                    "      h100_equivalent: 1.8 to 2.4, rent_price: {use: dearness, times: 6.9}}\n"
                    "storage: {hot_tb: 30, hot_per_tb_month: 70}\n"

                    "rent: {egress_tb_per_month: 40, egress_per_tb: 50, reserved_discount: 23%,\n"
                    "       spot_discount: 41%, spot_waste: 9%, ");
    whole(&w, "reprice_months", 1, 24);
    perhaps(&w, "price_trend", -0.3, 0.2);
    perhaps(&w, "price_volatility", 0, 0.4);
    g_string_append(w.out, "}\n");
    write_demand(&w);
    write_own(&w);
    write_extras(&w);
    return until_test_ends(g_string_free(w.out, FALSE), g_free);
}

const double *drawn_inputs(const bg_scenario *scenario, guint32 seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    double *inputs = until_test_ends(g_new0(double, scenario->space.count + 1), g_free);
    for (size_t i = 0; i < scenario->space.count; i++)
        inputs[i] = bg_dist_quantile(scenario->space.inputs[i].dist,
                                     g_rand_double_range(random, 0.001, 0.999));
    return inputs;
}
