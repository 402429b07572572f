// The catalog against the published figures that it was compiled from. A 0 is a figure that was
// not found, which the catalog must not have either.
#include "reading.h"

static double figure(const bg_scenario *scenario, bg_ref ref) {
    CHECK(!ref || scenario->values[ref].origin == BG_FROM_CATALOG);
    return scenario->values[ref].number;
}

TEST(gpu_classes) {
    static const bg_field_id columns[] = {BG_F_PEAK_TFLOPS,   BG_F_MEMORY_GB,  BG_F_H100_EQUIVALENT,
                                          BG_F_NODE_KW,       BG_F_NODE_PRICE, BG_F_RENT_PRICE,
                                          BG_F_RESERVED_PRICE};
    static const struct {
        const char *name;
        double figures[G_N_ELEMENTS(columns)];
    } classes[] = {{"A100", {312, 80, 0.45, 6.5, 138788, 1.91, 1.65}},
                   {"H100", {989, 80, 1, 10.2, 250142, 3.93, 3.21}},
                   {"H200", {989, 141, 1.1, 10.2, 277898}},
                   {"B200", {2250, 180, 2.2, 14.3, 443278}},
                   {"B300", {2250, 288, 2.5, 14.5, 461568}},
                   {"MI300X", {1307, 192, 0, 11, 205870}},
                   {"MI355X", {2500, 288}},
                   {"RTX PRO 6000", {504, 96, 0, 0, 0, 1.89}},
                   {"RTX 5090", {209.5, 32}},
                   {"RX 9070 XT", {0, 16}},
                   {"Radeon AI PRO R9700", {0, 32}},
                   {"TPU7x", {2307, 206, 0, 0, 0, 12, 8.4}},
                   {"Rubin", {0, 288}},
                   {"MI455X", {0, 432}}};
    for (size_t i = 0; i < G_N_ELEMENTS(classes); i++) {
        const bg_scenario *scenario = scenario_of(
            text_of("demand: [{gpu: %s, nodes: 0, months: 1, utilization: 1, price: 1}]",
                    classes[i].name),
            NULL);
        const bg_record *gpu = &scenario->options->classes->fields;
        for (size_t column = 0; column < G_N_ELEMENTS(columns); column++)
            CHECK_THAT(figure(scenario, gpu->at[columns[column]]) == classes[i].figures[column],
                       "%s %s", classes[i].name, BG_FIELDS[columns[column]].key);
        CHECK(gpu->at[BG_F_GPU_SOURCE]);
        CHECK_EQUAL(!gpu->at[BG_F_NODE_PRICE], !gpu->at[BG_F_NODE_PRICE_CHECKED]);
        CHECK_EQUAL(!gpu->at[BG_F_RENT_PRICE], !gpu->at[BG_F_GPU_CHECKED]);
        CHECK_EQUAL(bg_choice(scenario, gpu, BG_F_RENT_ONLY),
                    strcmp(classes[i].name, "TPU7x") == 0);
    }
}

static const char *const GPUS[] = {"A100", "H100", "H200", "B200", "B300", "MI300X", "TPU7x"};
static const struct {
    const char *name;
    double on_demand[G_N_ELEMENTS(GPUS)], one_year[G_N_ELEMENTS(GPUS)];
} VENDORS[] = {
    {"AWS", {3.43, 6.88, 7.91, 14.24, 17.80}, {0, 4.33, 4.98, 11.22, 14.02}},
    {"Azure", {4.10, 12.29, 10.60}, {0, 7.87}},
    {"Google Cloud", {5.07, 11.06, 10.60, 0, 0, 0, 12}, {0, 7.67, 0, 0, 0, 0, 8.40}},
    {"Oracle", {4, 10, 10, 14, 15, 6}, {0}},
    {"Lambda", {3.19, 4.59, 0, 7.69}, {0}},
    {"Nebius", {0, 4.50, 5.40, 8.50, 9.50}, {0}},
    {"RunPod", {2.19, 4.39, 5.29, 8.99, 10.49, 2.39}, {0}},
    {"Hyperstack", {1.60, 3.20, 3.99, 6, 7.40}, {0}},
    {"Vast.ai", {1.18, 1.79, 5.07, 9.22}, {0}},
    {"CoreWeave", {0, 8.07}, {0}},
    {"Crusoe", {0, 4.50}, {0}},
    {"Together", {0, 3.99}, {0}},
    {"Civo", {0, 2.99, 3.49, 0, 7.49}, {0, 2.69, 3.19, 0, 6.49}},
    {"Gcore", {0, 2.50}, {0, 2.04}},
    {"DigitalOcean", {0, 4.41}, {0, 3.26}},
};

TEST(vendors) {
    const bg_scenario *scenario = scenario_of(CLEAN, NULL);
    CHECK_EQUAL(scenario->options->vendor_count, G_N_ELEMENTS(VENDORS));
    for (size_t i = 0; i < G_N_ELEMENTS(VENDORS); i++) {
        const bg_vendor *vendor = bg_option_vendor(scenario->options, VENDORS[i].name);
        REQUIRE(vendor);
        size_t quoted = 0;
        for (size_t gpu = 0; gpu < G_N_ELEMENTS(GPUS); gpu++) {
            const bg_quote *quote = bg_vendor_quote(vendor, GPUS[gpu]), none = {0};
            quoted += quote && quote->checked;
            quote = quote ? quote : &none;
            CHECK_THAT(figure(scenario, quote->on_demand) == VENDORS[i].on_demand[gpu] &&
                           figure(scenario, quote->reserved) == VENDORS[i].one_year[gpu],
                       "%s %s", vendor->name, GPUS[gpu]);
        }
        CHECK_EQUAL(vendor->quote_count, quoted);
        const bg_ref *facts = vendor->fields.at;
        CHECK(facts[BG_F_VENDOR_SOURCE]);
        CHECK(!facts[BG_F_DATA_BAR] && !facts[BG_F_IN_STOCK] && !facts[BG_F_FABRIC]);
        CHECK_EQUAL(figure(scenario, facts[BG_F_MARKETPLACE]),
                    strcmp(vendor->name, "Vast.ai") == 0);
    }
}
