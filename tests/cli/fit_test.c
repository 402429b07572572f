#include "support/program.h"

#include <gsl/gsl_cdf.h>

static ran fit(const char *text, const char *flags) {
    return buygate("fit '%s' %s", scratch_file("history.csv", text), flags);
}

static json_t *fitted(const char *text, const char *flags) {
    return json_from(fit(text, text_of("--json %s", flags)));
}

static void check_refused(const char *text, const char *flags, const char *message) {
    ran result = fit(text, flags);
    CHECK_EQUAL(result.status, 2);
    CHECK_CONTAINS(result.err, message);
}

// What `buygate check` makes of a scenario with these lines in it, which it must not cut.
static json_t *pasted(const char *in_row, const char *in_rent, const char *input) {
    const char *scenario =
        text_of("gpus: {H100: {node_price: 250k, rent_price: 3}}\n"
                "demand:\n  - name: work\n    gpu: H100\n    nodes: 4\n    months: 36\n    %s\n"
                "rent:\n  term: on-demand\n  %s\n",
                in_row, in_rent);
    ran result = buygate("check '%s' --json", scratch_file("pasted.yaml", scenario));
    CHECK_THAT(!strstr(result.err, "cut off"), "%s", result.err);
    return json_at(json_from(result), text_of("inputs/%s", input));
}

// Evenly spaced quantiles, out of order.
static const char *sample_of(double (*quantile)(double, double, double), double a, double b,
                             int count) {
    const char *text = "x\n";
    for (int i = 0; i < count; i++)
        text = text_of("%s%.10g\n", text, quantile((i * 37 % count + 0.5) / count, a, b));
    return text;
}

static double normal_quantile(double u, double mean, double sd) {
    return mean + gsl_cdf_gaussian_Pinv(u, sd);
}

TEST(fitted_lines_paste_back_as_the_distribution_drawn_from) {
    static const struct {
        const char *family;
        double (*quantile)(double, double, double), a, b;
    } cases[] = {{"lognormal", gsl_cdf_lognormal_Pinv, 12.3, 0.9},
                 {"gamma", gsl_cdf_gamma_Pinv, 3.1, 170},
                 {"weibull", gsl_cdf_weibull_Pinv, 41, 2.7},
                 {"normal", normal_quantile, 310, 52},
                 {"beta", gsl_cdf_beta_Pinv, 5.2, 1.9}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        json_t *result = fitted(sample_of(cases[i].quantile, cases[i].a, cases[i].b, 80), "");
        CHECK_TEXT(string_at(result, "family"), cases[i].family);
        json_t *input = pasted("utilization: 70%",
                               text_of("ops_labor_per_month: %s", string_at(result, "lines/0")),
                               "rent.ops_labor_per_month");
        for (int level = 10; level <= 90; level += 40) {
            double value = number_at(input, text_of("p%d", level));
            CHECK_RELATIVE(value, number_at(result, text_of("p%d/value", level)), 1e-3);
            CHECK_RELATIVE(value, cases[i].quantile(level / 100.0, cases[i].a, cases[i].b), 0.03);
        }
    }
}

TEST(values_that_fit_nothing_are_pasted_as_they_are) {
    const char *text = "share\n100%\n62.5%\n0%\n40%\n100%\n";
    CHECK_CONTAINS(fit(text, "").err, "too few data: 5 values");
    const char *line = string_at(fitted(text, ""), "lines/0");
    CHECK_TEXT(line, "{dist: empirical, values: [0%, 40%, 62.5%, 100%, 100%]}");
    CHECK_EQUAL(
        number_at(pasted(text_of("utilization: %s", line), "", "demand.work.utilization"), "p50"),
        0.625);
    line = string_at(fitted(sample_of(gsl_cdf_flat_Pinv, 100, 500, 400), ""), "lines/0");
    CHECK_CONTAINS(line, "{dist: empirical, values: [102, 106, 110, ");
}

TEST(dated_readings_are_averaged_by_month) {
    const char *text = "day,load\n2027-04-01,900\n";
    for (int month = 3; month >= 1; month--)
        for (int day = 1; day <= 4; day++)
            text = text_of("%s2027-%02d-%02d,%d\n", text, month, 7 * day, 10 * month + day);
    json_t *result = fitted(text, "--column load");
    CHECK_TEXT(string_at(result, "lines/0"), "{dist: empirical, values: [12.5, 22.5, 32.5]}");
    CHECK_EQUAL(number_at(result, "rows/reasons/in a partial month"), 1);
    CHECK_CONTAINS(unwrapped(fit(text, "--column load").out), "spread of monthly averages");
    CHECK_CONTAINS(unwrapped(fit(text, "--column load --date-column none").out),
                   "taken as they are");
}

TEST(fit_takes_a_year_of_monthly_rows_as_enough) {
    const char *text = "month,load\n";
    for (int month = 1; month <= 12; month++)
        text = text_of("%s2027-%02d,%d%%\n", text, month, 60 + month * 7 % 12);
    json_t *result = fitted(text, "--column load");
    CHECK_EQUAL(number_at(result, "months/1/value"), 0.62);
    CHECK(json_is_false(json_at(result, "too_few")));
}

// Three years of months, newest first, falling by a fifth a year, with a stray offer on each date.
static const char *price_list(double wobble) {
    const char *text = "date,term,price\n";
    for (int m = 35; m >= 0; m--) {
        double price = 4 * pow(0.8, m / 12.0) * exp(wobble * sin(m * m));
        const char *date = text_of("%d-%02d-15", 2024 + m / 12, m % 12 + 1);
        text = text_of("%s%s,hour,%.4f\n%s,hour,99\n%s,hour,%.4f\n%s,spot,1\n", text, date, price,
                       date, date, price, date);
    }
    return text;
}

TEST(prices_give_a_trend_and_a_volatility_that_paste_back) {
    static const double wobbles[] = {0, 0.03, 0.4};
    static const char *const rates[] = {"trend", "volatility"};
    for (size_t i = 0; i < G_N_ELEMENTS(wobbles); i++) {
        json_t *result = fitted(price_list(wobbles[i]), "--column price --where term=hour");
        CHECK_NEAR(number_at(result, "trend/value"), -0.2, 0.001 + wobbles[i] / 3);
        CHECK_EQUAL(number_at(result, "count"), 36);
        const char *lines =
            text_of("%s\n  %s", string_at(result, "lines/0"), string_at(result, "lines/1"));
        for (int r = 0; r < 2; r++) {
            json_t *input = pasted("utilization: 70%", lines, text_of("rent.price_%s", rates[r])),
                   *rate = json_at(result, rates[r]);
            double margin = (number_at(rate, "p90") - number_at(rate, "p10")) / 40;
            CHECK_NEAR(number_at(input, "p10"), number_at(rate, "p10"), margin);
            CHECK_NEAR(number_at(input, "base"), number_at(rate, "value"), margin);
            CHECK_NEAR(number_at(input, "p90"), number_at(rate, "p90"), margin);
        }
    }
    CHECK_CONTAINS(fit(price_list(0), "--column price").err,
                   "term: the rows mix 2 kinds, such as 'hour' and 'spot'");
    CHECK_TEXT(string_at(fitted(price_list(0), "--column price --kind values"), "kind"), "values");
}

TEST(a_short_price_series_points_to_the_priors) {
    const char *text = "date,price\n01/02/2027,3\n02/02/2027,3.3\n";
    check_refused(text, "--column price",
                  "history.csv:2: error: date: '01/02/2027' could be more than one date");
    CHECK_CONTAINS(fit(text, "--column price --dates mdy").err, "span 31 days");
    const char *line = string_at(fitted(text, "--column price --dates dmy"), "lines/0");
    CHECK_TEXT(string_at(pasted("utilization: 70%", line, "rent.price_trend"), "family"),
               "metalog");
}

TEST(fit_takes_one_days_offers_and_purchases_as_values) {
    const char *offers = "seen,usd_hr\n2027-01-05T06:00Z,3.1\n2027-01-05T06:01Z,2.4\n";
    CHECK_TEXT(string_at(fitted(offers, "--column usd_hr"), "lines/0"),
               "{dist: empirical, values: [2.4, 3.1]}");
    const char *orders = "date,price\n1/15/27,250000\n3/2/27,265000\n";
    CHECK_TEXT(string_at(fitted(orders, "--column price --dates mdy"), "lines/0"),
               "{dist: empirical, values: [250000, 265000]}");
}

// Two GPUs, read once a day. One always works a little; the other on the first 3 * month days.
static const char *gpu_log(const char *unit) {
    const char *text = "";
    for (int month = 1; month <= 6; month++) {
        text = text_of("%stimestamp, index, utilization.gpu [%%]\n", text);
        for (int day = 1; day <= (month < 6 ? 20 : 3); day++)
            for (int gpu = 0; gpu < 2; gpu++)
                text = text_of("%s2027/%02d/%02d 08:00:00.120, %d, %d%s\n", text, month, day, gpu,
                               gpu == 0           ? 7
                               : day <= 3 * month ? 55
                                                  : 0,
                               unit);
    }
    return text;
}

TEST(nvidia_smi_gives_hours_in_use_and_not_busy_time) {
    json_t *result = fitted(gpu_log(" %"), "");
    CHECK_NEAR(number_at(result, "months/1/value"), (20 + 6) / 40.0, 1e-12);
    CHECK_EQUAL(number_at(result, "count"), 5);
    CHECK_EQUAL(number_at(result, "rows/reasons/repeating the header"), 5);
    CHECK_EQUAL(number_at(result, "rows/reasons/in a partial month"), 6);
    const char *line = string_at(result, "lines/0");
    CHECK_TEXT(string_at(fitted(gpu_log(""), "--column utilization.gpu"), "lines/0"), line);
    CHECK_RELATIVE(number_at(pasted(line, "", "demand.work.utilization"), "p90"),
                   number_at(result, "p90/value"), 1e-3);
    CHECK_NEAR(number_at(fitted(gpu_log(""), "--gpus 4"), "months/1/value"), (20 + 6) / 80.0,
               1e-12);
    CHECK_CONTAINS(fit(gpu_log(""), "--gpus 4").err, "the rest count as idle");
    check_refused(gpu_log(""), "--gpus 1", "the log shows 2 GPUs");
}

static const char JOBS[] =
    "JobID|State|Start|End|AllocTRES\n"
    "1|COMPLETED|2026-12-30T00:00:00|2027-01-02T00:00:00|cpu=8,gres/gpu:a100=4,gres/gpu=4\n"
    "1.batch|COMPLETED|2026-12-30T00:00:00|2027-01-02T00:00:00|cpu=8,gres/gpu=4\n"
    "2_1|RUNNING|2027-01-31T12:00:00|Unknown|gres/gpu:a100=2,gres/gpu:h100=1,gres/gpumem=80G\n"
    "3|CANCELLED by 7|None|2027-02-03T00:00:00|\n"
    "4|PENDING|2027-09-01T00:00:00|Unknown|\n"
    "5|COMPLETED|2027-02-04T00:00:00|2027-02-05T00:00:00|cpu=64\n"
    "2_1|TIMEOUT|2027-01-31T12:00:00|2027-02-02T06:00:00|gres/gpu:a100=2,gres/gpu:h100=1\n"
    "6|RUNNING|2027-02-27T00:00:00|Unknown|gres/gpu=2\n"
    "7|FAILED|2027-03-10T00:00:00|2027-03-11T00:00:00|gres/gpu=1\n";

TEST(sacct_counts_each_gpu_hour_once_in_its_own_month) {
    static const double hours[] = {4 * 48, 4 * 24 + 3 * 12, 3 * 30 + 2 * 48, 2 * 240 + 24};
    json_t *result = fitted(JOBS, "--gpus 8");
    REQUIRE(json_array_size(json_at(result, "months")) == 4);
    for (int m = 0; m < 4; m++) {
        CHECK_NEAR(number_at(result, text_of("months/%d/gpu_hours", m)), hours[m], 1e-9);
        CHECK_EQUAL(json_is_true(json_at(result, text_of("months/%d/partial", m))),
                    m == 0 || m == 3);
    }
    CHECK_NEAR(number_at(result, "mean/value"), (hours[1] / (8 * 744) + hours[2] / (8 * 672)) / 2,
               1e-12);
    CHECK_CONTAINS(unwrapped(fit(JOBS, "--gpus 8").out),
                   "Used 4 rows and skipped 5: 1 for steps within a job, 2 that never started, 1 "
                   "with no GPU, 1 repeating a job.");
}

TEST(fit_refuses_what_it_cannot_read_and_says_why) {
    const char *header = "JobID|Start|End|AllocTRES\n";
    check_refused(text_of("%s1|2027-01-01|2027-02-01|gres/gpu=8\n", header), "--gpus 4",
                  "jobs held 8 GPUs");
    check_refused(text_of("%s1|2027-01-05|2027-01-01|gres/gpu=8\n", header), "--gpus 8",
                  ":2: error: End");
    check_refused(text_of("%s1|2027-01-01|2027-01-05|gres/gpu=+\n", header), "--gpus 8",
                  ":2: error: AllocTRES");
    check_refused("JobID|State\n1|FAILED\n", "--gpus 8", "no column is called AllocTRES");
    check_refused("[\n {\"price\": 3}\n]\n", "--column price", "this is JSON");
    check_refused("3\n4\n", "", "no header");
    check_refused("2027-01-01,a,3\n2027-01-02,b,4\n", "", "no header");
    check_refused("2027-01-01,a,3\n2027-01-02,b,4\n", "--column gpus", "no header");
    check_refused("a,price\n1,2\n", "", "--column NAME");
    check_refused("a,price\n1,2\n", "--column prise", "Did you mean 'price'?");
    check_refused("a,price\n1,2\n", "--column price --kind prices", "needs dates");
    check_refused("date,price\n2027-01-01,0\n2027-02-01,3\n", "--column price",
                  ":2: error: price: a price must be above 0");
    check_refused("from,to,x\n2027-01-01,2027-01-02,3\n", "--column x", "--date-column");
    check_refused("utilization.gpu [%]\n3\n", "", "the log has no times");
    check_refused("2027/01/01 08:00, 5 %\n", "--kind nvidia-smi", "--query-gpu=");
    check_refused("   JobID    State\n-------- --------\n", "", "--parsable2");
    check_refused("when,x\nJan 27,3\nJan 28,4\n", "--column x", "'Jan 27' is not a date");
    CHECK_CONTAINS(buygate("fit costs.xlsx").err, "Save the sheet as CSV");
    CHECK_CONTAINS(shell("truncate -s 257M big.csv && $BUYGATE fit big.csv").err,
                   "not a text file");
    CHECK_CONTAINS(shell("echo x | gzip > x.gz && $BUYGATE fit x.gz").err, "zcat FILE");
}

TEST(fit_writes_its_chart_or_says_how) {
    const char *text = sample_of(gsl_cdf_gamma_Pinv, 3.1, 170, 20);
    CHECK_CONTAINS(fit(text, "").out, "add -o DIR");
    CHECK_EQUAL(fit(text, text_of("-o '%s'", scratch_path("out"))).status, 0);
    CHECK_CONTAINS(read_text(scratch_path("out/charts/fit.gp")), "The fitted gamma");
}

// Hourly from 1 January 2027: 24 GPUs by night and 56 by day, growing by `factor` a year.
static const char *load_log(int days, double factor, double *gpu_hours) {
    GString *text = g_string_new("time,gpus_in_use\n");
    for (int h = 0; h < 24 * days; h++) {
        double gpus = (h % 24 < 12 ? 24 : 56) * pow(factor, h / 8766.0) *
                      (1 + 0.1 * sin(pow(floor(h / 24.0), 2)));
        g_string_append_printf(text, "%d,%.6f\n", 1798761600 + 3600 * h, gpus);
        *gpu_hours += gpus;
    }
    return until_test_ends(g_string_free(text, FALSE), g_free);
}

// The base plan's rent at $1 an hour, which is its GPU-hours.
static double hours_of_row(json_t *result, const char *flags) {
    const char *file = scratch_file(
        "row.yaml", text_of("gpus: {H100: {rent_price: 1}}\ndiscount_rate: 0%%\ndemand:\n%s\n",
                            string_at(result, "demand/0/row")));
    ran checked = buygate("check '%s' %s", file, flags);
    CHECK_THAT(!strstr(checked.err, "demand.measured"), "%s", checked.err);
    return number_at(json_from(buygate("cost '%s' --json %s", file, flags)), "outcomes/rent.cost");
}

TEST(a_pasted_row_uses_the_logs_gpu_hours) {
    double gpu_hours = 0;
    const char *log = load_log(146, 1, &gpu_hours), *months = "--set demand.measured.months=4.8";
    CHECK_RELATIVE(hours_of_row(fitted(log, ""), months), gpu_hours, 1e-3);
    CHECK_RELATIVE(hours_of_row(fitted(log, "--gpus-per-node 4"),
                                text_of("%s --set gpus.H100.gpus_per_node=4", months)),
                   gpu_hours, 1e-3);
}

TEST(a_pasted_row_that_grows_goes_on_where_the_log_ends) {
    double one_year = 0, two_years = 0;
    load_log(730, 1.5, &two_years);
    json_t *result = fitted(load_log(365, 1.5, &one_year), "");
    CHECK_CONTAINS(string_at(result, "demand/0/row"), "volatility: {");
    CHECK_RELATIVE(hours_of_row(result, "--set demand.measured.months=12"), two_years - one_year,
                   0.05);
}

TEST(fit_reads_a_pipe_and_draws_the_load) {
    double gpu_hours = 0;
    ran result = shell("cat '%s' | $BUYGATE fit /dev/stdin -o out",
                       scratch_file("log.csv", load_log(30, 1, &gpu_hours)));
    CHECK_EQUAL(result.status, 0);
    CHECK_CONTAINS(result.out, "    - name: measured\n      gpu: H100\n");
    CHECK_CONTAINS(read_text(scratch_path("out/charts/load.gp")), "GPUs were in use on average");
    CHECK_CONTAINS(read_text(scratch_path("out/charts/load-duration.gp")), "The row's profile");
}
