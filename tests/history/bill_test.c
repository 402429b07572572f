#include "history/gpu_names.h"
#include "records.h"

static void check_class(fitted result, size_t index, const char *gpu, double gpu_hours,
                        double cost) {
    CHECK_THAT(result.history, "%s", result.messages);
    REQUIRE(result.history && index < result.history->class_months->len);
    const bg_class_month *month =
        &g_array_index(result.history->class_months, bg_class_month, index);
    CHECK_TEXT(month->gpu ? month->gpu : "", gpu);
    CHECK_NEAR(month->gpu_hours, gpu_hours, 1e-6);
    CHECK_NEAR(month->cost, cost, 1e-6);
}

TEST(bills_add_up) {
    fitted lines =
        FIT_FILE(TEST_DATA "history/bill-lines.csv", BG_HISTORY_KINDS, .column = "BilledCost");
    for (size_t m = 0; m < 3; m++) {
        CHECK_EQUAL(value_of(lines, m), 2000 + 1000 * m);
        CHECK(!month_of(lines, m)->partial);
    }
    const char *plain =
        "date,spend\n2027-01-05,$10\n2027-01-20,$30\n2027-02-05,$50\n2027-02-09,($5)\n"
        "2027-04-05,$7\nTotal,$92\n";
    CHECK_EQUAL(value_of(FIT(plain), 0), 40);
    CHECK_EQUAL(value_of(FIT(plain), 1), 45);
    CHECK_CONTAINS(FIT(plain).messages, "no line for Mar 2027, which is left out as unknown");
    const char *rates = "date,cost per kWh\n2027-01-05,1\n2027-01-20,3\n";
    CHECK_EQUAL(value_of(FIT(rates), 0), 2);
    CHECK_EQUAL(value_of(FIT_WITH("date,cost\n2027-01-05,$1/hr\n2027-01-20,$3/hr\n", .gpus = 8), 0),
                2);
}

TEST(cost_explorers_totals_are_not_months_and_its_blanks_are_zeros) {
    fitted simple =
        FIT_FILE(TEST_DATA "history/cost-explorer.csv", BG_HISTORY_KINDS, .column = "EC2");
    REQUIRE(simple.history);
    CHECK_EQUAL(simple.history->fit.mean.value, 1000);
    const char *text =
        "Instance type,p5.48xlarge($),g5.12xlarge($),m5.large($),Total costs($),p5.48xlarge(Hrs),"
        "g5.12xlarge(Hrs),m5.large(Hrs),Total usage(Hrs)\n"
        "Instance type total,8800,56,30,8886,200,10,300,510\n"
        "2027-01-01,4000,56,10,4066,100,10,100,210\n"
        "2027-02-01,,,10,10,,,100,100\n"
        "2027-03-01,4800,,10,4810,100,,100,200\n";
    fitted result = FIT(text);
    CHECK_EQUAL(value_of(result, 0), 4066);
    check_class(result, 0, "A10G", 40, 56);
    check_class(result, 1, "H100", 800, 4000);
    check_class(result, 2, "H100", 800, 4800);
    fitted resaved = FIT("Total costs($),Service\n30,Service total\n10,46388\n20,46419\n");
    CHECK_EQUAL(value_of(resaved, 1), 20);
    result = FIT_WITH(text, .column = "p5.48xlarge");
    CHECK_EQUAL(value_of(result, 1), 0);
    CHECK_NEAR(demand_of(result)->mean_nodes.value, 200.0 / (24 * 90), 1e-12);
    CHECK_NEAR(result.demand->price, 5.5, 1e-12);
    CHECK(!result.demand->has_profile);
}

static const char FOCUS[] = "ChargePeriodStart,ChargePeriodEnd,ChargeCategory,ChargeDescription,"
                            "BilledCost,EffectiveCost,ConsumedQuantity,ConsumedUnit,"
                            "CommitmentDiscountStatus,BillingCurrency,Tags\n";

// Two machines are committed at 24 an hour each. One runs all day and one from noon, when a third
// is rented for 48.
TEST(focus_gives_the_hours_used_and_the_price_really_paid) {
    GString *text = test_string(FOCUS);
    g_string_append(text,
                    "2027-01-01,2028-01-01,Purchase,Upfront fee p5.48xlarge,420480,0,,,,USD,\n"
                    "2027-01-01,2027-02-01,Tax,Tax for p5.48xlarge,1000,1000,NULL,NULL,,USD,\n");
    for (int h = 0; h < 24 * 41; h++) {
        const char *span = text_of("%sZ,%sZ,Usage", time_at(h), time_at(h + 1));
        g_string_append_printf(text, "%s,Linux p5.48xlarge,0,24,1,Hours,Used,USD,\n", span);
        g_string_append_printf(text, "%s,Linux p5.48xlarge,0,24,1,Hours,%s,USD,\n", span,
                               h % 24 < 12 ? "Unused" : "Used");
        if (h % 24 >= 12)
            g_string_append_printf(text, "%s,On Demand p5.48xlarge,48,48,3600,Seconds,,USD,\n",
                                   span);
        g_string_append_printf(
            text,
            "%s,$0 for 80000 Mbps per p5.48xlarge,0,0,1,Hours,,USD,\n"
            "%s,Traffic of p5.48xlarge,1,1,9,GB,,USD,\n"
            "%s,Load balancer,1,1,1,Hours,,USD,\"{\"\"for\"\": \"\"H100\"\"}\"\n",
            span, span, span);
    }
    fitted result = FIT_WITH(text->str, .page_size = 20000);
    CHECK_EQUAL(value_of(result, 0), 420480 + 1000 + 372 * 48 + 744 * 2);
    CHECK(!month_of(result, 0)->partial && month_of(result, 1)->partial);
    check_class(result, 0, "H100", 744 * 16, 744 * 72);
    CHECK_NEAR(demand_of(result)->price, 4.5, 1e-12);
    CHECK_NEAR(result.demand->mean_nodes.value, 2, 1e-12);
    CHECK_NEAR(result.demand->bands[0], 0.5, 1e-12);
    CHECK_NEAR(result.demand->bands[BG_BANDS - 1], 1.5, 1e-12);
}

TEST(a_bill_says_what_it_cannot_settle) {
    const char *january = "2027-01-01,2027-02-01,Usage,p9.96xlarge,700,700,10,Hours,,USD,\n";
    CHECK_CONTAINS(FIT(text_of("%s%s", FOCUS, january)).messages,
                   ":2: warning: 'p9.96xlarge' seems to be a machine with GPUs");
    check_class(FIT_WITH(text_of("%s%s", FOCUS, january), .gpus_per_node = 16), 0, "", 160, 700);
    fitted gap =
        FIT(text_of("%s%s2027-03-01,2027-04-01,Usage,Disk,5,5,1,GB,,USD,\n", FOCUS, january));
    CHECK_EQUAL(value_of(gap, 1), 0);
    CHECK_CONTAINS(gap.messages, "no line for Feb 2027, which counts as costing nothing");
    CHECK_CONTAINS(
        FIT(text_of("%s%s2027-01-01,,Usage,Disk,5,5,1,GB,,EUR,\n", FOCUS, january)).messages,
        ":3: error: BillingCurrency: the bill mixes USD and EUR");
}

TEST(a_plain_list_of_invoices_gives_a_row) {
    fitted result =
        FIT("date,gpu,GPU-hours,cost\n2027-01-05,H100,744,2000\n2027-02-05,H100,672,2248\n");
    CHECK_NEAR(demand_of(result)->mean_nodes.value, 1 / 8.0, 1e-12);
    CHECK_NEAR(result.demand->price, 3, 1e-12);
    check_class(
        FIT("date,instance,gpus,hours,amount\n2027-01-05,big A100,4,10,80\n2027-01-06,x,1,0,0\n"),
        0, "A100", 40, 80);
}

TEST(weekly_lines_are_a_steady_load) {
    GString *text = test_string("date,gpu_hours\n");
    for (int week = 0; week < 10; week++)
        g_string_append_printf(text, "%s,%d\n", time_at(168 * week), 168 * 16);
    fitted result = FIT(text->str);
    CHECK_NEAR(demand_of(result)->mean_nodes.value, 2, 1e-12);
    CHECK_NEAR(result.demand->bands[0], 1, 1e-12);
    CHECK(month_of(result, 2)->partial);
}

// The counts are those of each cloud's own list of machines.
TEST(machines_are_known_by_each_clouds_name) {
    static const struct {
        const char *text, *gpu;
        double gpus;
    } cases[] = {{"USE2-BoxUsage:p4de.24xlarge", "A100", 8},
                 {"SpotUsage:p5.4xlarge", "H100", 1},
                 {"UnusedBox:p5.48xlarge", "H100", 0},
                 {"ml.p5en.48xlarge", "H200", 8},
                 {"g6e.12xlarge", "L40S", 4},
                 {"Standard_ND96isr_H100_v5", "H100", 8},
                 {"Virtual Machines NC48adsA100v4", "A100", 2},
                 {"Nvidia H100 80GB GPU running in Americas", "H100", 1},
                 {"A3 Instance Core running in Americas", "H100", 0},
                 {"gpu_4x_b200_sxm6", "B200", 4},
                 {"8xH100", "H100", 8}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        bg_billed_item item = bg_billed_item_in(cases[i].text);
        CHECK_TEXT(item.gpu ? item.gpu : cases[i].text, cases[i].gpu);
        CHECK_EQUAL(item.gpus, cases[i].gpus);
    }
    CHECK(!bg_billed_item_in("m6g.4xlarge").is_gpu && !bg_billed_item_in("t4g.xlarge").is_gpu);
}
