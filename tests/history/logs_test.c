#include "records.h"

enum { HOURS = 24 * 20 };

// A line for each hour, whose number is `low` until noon and then `high`.
static void add_series(GString *text, const char *before, const char *after, int low, int high) {
    for (int h = 0; h < HOURS; h++)
        g_string_append_printf(text, "%s,%s%d%s\n", time_at(h), before, h % 24 < 12 ? low : high,
                               after);
}

TEST(a_gpu_in_mig_mode_is_unknown_and_not_idle) {
    GString *text = test_string("timestamp,uuid,mig.mode.current,utilization.gpu [%]\n");
    add_series(text, "a,Disabled,", " %", 0, 90);
    add_series(text, "b,Enabled,", " %", 0, 0);
    for (int h = 0; h < HOURS; h++)
        g_string_append_printf(text, "%s,c,Enabled,[N/A]\n", time_at(h));
    g_string_append(text, "2027-01-2");
    for (int gpus = 0; gpus <= 3; gpus += 3) {
        fitted result = FIT_WITH(text->str, .gpus = gpus);
        CHECK_EQUAL(value_of(result, 0), 0.5);
        CHECK_CONTAINS(result.messages, "66.7% of the GPU-hours in the log have no utilization");
    }
    CHECK_CONTAINS(FIT("timestamp,utilization.gpu\n2027/01/01 08:00,[N/A]\n").messages, "MIG mode");
}

TEST(impossible_readings_are_left_out_however_many) {
    fitted spikes = FIT_FILE(TEST_DATA "history/dcgm-spikes.csv", BG_HISTORY_KINDS, .gpus = 0);
    for (size_t m = 0; m < 3; m++)
        CHECK_EQUAL(value_of(spikes, m), 60);
    CHECK_CONTAINS(spikes.messages, ":7: warning: DCGM_FI_DEV_GPU_UTIL: 2 impossible readings");
    GString *text = test_string("time,gpu,DCGM_FI_DEV_GPU_UTIL\n");
    add_series(text, "0,", "", 0, 70);
    add_series(text, "1,", "", 2147483632, -1);
    CHECK_EQUAL(value_of(FIT(text->str), 0), 0.5);
    CHECK_CONTAINS(FIT(text->str).messages, "480 impossible readings");
    g_string_assign(text, "time,gpus\n");
    add_series(text, "", "", 5, 4000);
    CHECK_EQUAL(value_of(FIT_WITH(text->str, .gpus = 64), 0), 5);
    CHECK_CONTAINS(FIT("x\n3\n4\n900\n3\n5\n4\n70000\n").messages,
                   ":4: warning: x: 2 values, of which '900' is the first, are far beyond");
    CHECK(strstr(FIT("growth\n150%\n-20%\n30%\n").messages, "impossible") == NULL);
}

TEST(unix_times_are_read_in_any_usual_unit) {
    fitted result =
        FIT_FILE(TEST_DATA "history/unix-milliseconds.csv", BG_HISTORY_KINDS, .gpus = 0);
    for (size_t m = 0; m < 3; m++)
        CHECK_NEAR(value_of(result, m), 0.5 + 0.1 * (double)m, 1e-12);
    static const char *const units[] = {"", ".25", "000", "000000", "000000000"};
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        result = FIT(
            text_of("ts,gpus\n%d%s,3\n%d%s,5\n", NEW_YEAR, units[i], NEW_YEAR + 86400, units[i]));
        CHECK_EQUAL(demand_of(result)->gpu_hours, 24 * 8);
        CHECK_EQUAL(month_of(result, 0)->month, 12 * 2027);
    }
    CHECK_EQUAL(month_of(FIT("time,gpus\n1.7987616E+12,3\n"), 0)->month, 12 * 2027);
    result = FIT_WITH("tokens,lead_time,x\n1798761600,3,1\n1798861600,4,2\n", .column = "x");
    REQUIRE(result.history);
    CHECK_EQUAL(result.history->months->len, 0);
}

// Two GPUs or teams: one always at work, the other from noon.
TEST(every_layout_gives_the_same_load) {
    GString *dcgm = test_string("Time,Hostname,gpu,modelName,DCGM_FI_DEV_GPU_UTIL\n"),
            *teams = test_string("time,team,running_gpus\n"),
            *regions = test_string("time,region_num,gpus\n"), *total = test_string("time,gpus\n"),
            *wide = test_string("Time,GPU 0,GPU 1\n"), *pods = test_string("time,pod,gpus\n"),
            *scraped = test_string("time,node,gpus\n");
    add_series(dcgm, "n1,0,NVIDIA H200,", "", 30, 99);
    add_series(dcgm, "n2,0,NVIDIA H200,", "", 0, 1);
    for (int twice = 0; twice < 2; twice++) {
        add_series(teams, "a,", "", 1, 1);
        add_series(teams, "b,", "", 0, 1);
    }
    add_series(regions, "1,", "", 1, 1);
    add_series(regions, "2,", "", 0, 1);
    add_series(total, "", "", 1, 2);
    add_series(wide, "40%,", "%", 0, 80);
    for (int h = 0; h < HOURS; h++) {
        for (int half = 0; half < 2; half++) {
            const char *time = time_at(h + half / 2.0);
            g_string_append_printf(pods, "%s,job-%d,1\n%s,late,%d\n", time, half, time,
                                   h % 24 >= 12);
        }
        g_string_append_printf(scraped, "%s,a,1\n%s,b,%d\n", time_at(h + 0.1), time_at(h + 0.3),
                               h % 24 >= 12);
    }
    const GString *layouts[] = {dcgm, teams, regions, total, wide, pods, scraped};
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++) {
        const bg_demand *demand = demand_of(FIT_WITH(layouts[i]->str, .page_size = 3000));
        CHECK_THAT(demand->gpu_hours == 1.5 * HOURS, "layout %zu: %g", i, demand->gpu_hours);
        CHECK_NEAR(demand->bands[0], 1 / 1.5, 1e-12);
        CHECK_NEAR(demand->bands[BG_BANDS - 1], 2 / 1.5, 1e-12);
    }
    CHECK_TEXT(demand_of(FIT(dcgm->str))->gpu, "H200");
    const char *only[] = {"team=b"};
    CHECK_EQUAL(
        demand_of(FIT_WITH(teams->str, .conditions = only, .condition_count = 1, .page_size = 3000))
            ->gpu_hours,
        0.5 * HOURS);
    add_series(total, "", "", 3, 3);
    CHECK_CONTAINS(FIT(total->str).messages, "no column names what each is of");
}

TEST(nodes_and_shares_become_gpus) {
    GString *nodes = test_string("time,active_nodes\n"), *shares = test_string("time,in use\n"),
            *teams = test_string("time,vision,speech\n");
    add_series(nodes, "", "", 2, 4);
    add_series(shares, "", "%", 25, 50);
    add_series(teams, "7,", "", 2, 4);
    CHECK_EQUAL(demand_of(FIT(nodes->str))->gpu_hours, 24 * HOURS);
    CHECK_EQUAL(demand_of(FIT_WITH(nodes->str, .gpus_per_node = 4))->mean_nodes.value, 3);
    CHECK_EQUAL(demand_of(FIT_WITH(shares->str, .gpus = 64))->gpu_hours, 24 * HOURS);
    CHECK_CONTAINS(FIT_AS(shares->str, BG_HISTORY_LOAD, .gpus = 0).messages, "--gpus N");
    CHECK_EQUAL(demand_of(FIT_AS(teams->str, BG_HISTORY_LOAD, .gpus = 0))->gpu_hours, 10 * HOURS);
}

TEST(a_reading_stands_for_its_period_and_a_gap_is_unknown) {
    const bg_demand *demand =
        demand_of(FIT("date,gpus\n2027-01-31,10\n2027-02-28,20\n2027-03-31,10\n"));
    CHECK_EQUAL(demand->gpu_hours, 24 * (310 + 560 + 310));
    CHECK(!demand->has_profile);
    demand = demand_of(FIT("date,gpus\n2027-01-01,8\n2027-01-02,8\n2027-01-03,8\n2027-01-20,8\n"));
    CHECK_EQUAL(demand->known_hours, 4 * 24);
    CHECK_EQUAL(demand->mean_nodes.value, 1);
}

static const char *wavy_log(double ceiling, double quota) {
    GString *text = test_string("time,team,gpus_used,quota,pending_gpus\n");
    for (int h = 0; h < HOURS; h++) {
        double wanted = 50 + 30 * sin(h * 0.37);
        g_string_append_printf(text, "%s,a,%.2f,%g,3\n", time_at(h), fmin(wanted, ceiling), quota);
    }
    return text->str;
}

// A sine is above half its height for a third of the time.
TEST(use_at_a_quota_is_said_to_understate_demand) {
    CHECK(!strstr(FIT(wavy_log(99, 99)).messages, "understates"));
    fitted hidden = FIT(wavy_log(65, 99)), stated = FIT(wavy_log(99, 65 / BG_NEAR_QUOTA));
    CHECK_CONTAINS(hidden.messages, "use sits at a ceiling of 65 GPUs");
    CHECK_NEAR(demand_of(hidden)->at_quota, 1 / 3.0, 0.02);
    CHECK_NEAR(demand_of(stated)->at_quota, 1 / 3.0, 0.02);
    CHECK_EQUAL(stated.demand->load.queue[7], 3);
    GString *teams = test_string(wavy_log(99, 999));
    add_series(teams, "b,", ",8,0", 8, 8);
    CHECK_CONTAINS(FIT(teams->str).messages, "50% of the readings sit at their own quota");
}

TEST(a_rare_standstill_is_pointed_out) {
    GString *text = test_string("time,gpus\n");
    for (int h = 0; h < 1000; h++)
        g_string_append_printf(text, "%s,%d\n", time_at(h), h >= 96 && h < 126 ? 0 : 30 + h % 23);
    CHECK_CONTAINS(FIT(text->str).messages, "for 30 hours from 5 Jan 2027");
}

TEST(a_price_for_a_whole_instance_is_divided_by_its_gpus) {
    static const struct {
        const char *text, *column, *message;
    } cases[] = {
        {"gpus,price\n8,24\n1,3.2\n4,11.2\n", "price", "look like those of whole instances"},
        {"gpu_count,price\n8,24\n8,25.6\n8,22.4\n", "price", "divided by 'gpu_count'"},
        {"num_gpus,instance price\n2,6\n2,6.4\n2,5.6\n", "instance price", "too few"},
        {"gpus,price\n8,3\n1,3.2\n4,2.8\n", "price", "not divided by 'gpus'"},
        {"gpus,price\n8,3\n8,3.2\n8,2.8\n", "price", "not divided by 'gpus'"},
        {"gpus,price per GPU\n2,3\n2,3.2\n2,2.8\n", "price per GPU", "too few"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        fitted result = FIT_WITH(cases[i].text, .column = cases[i].column);
        REQUIRE(result.history);
        CHECK_NEAR(result.history->fit.mean.value, 3, 1e-12);
        CHECK_CONTAINS(result.messages, cases[i].message);
    }
}
