// Costs and runs a scenario, then runs and analyses a model of its own.
//
//   cc example.c $(pkg-config --cflags --libs buygate) -o example
//   ./example ../robotics-lab.yaml own.availability=90%
#include <buygate/buygate.h>

#include <stdio.h>
#include <stdlib.h>

static bg_log *messages;

// Shows any warnings, and ends the program after an error.
static void check(bg_status status) {
    (void)fputs(bg_log_text(messages), stderr);
    if (status != BG_OK)
        exit((int)status);
}

static double number(const bg_results *results, const char *path) {
    double value;
    check(bg_results_number(results, path, &value, messages));
    return value;
}

static void decide(const char *file, const char *const *changes) {
    bg_problem *scenario;
    bg_results *base, *odds;
    const char *verdict;
    check(bg_problem_load(file, changes, &scenario, messages));
    check(bg_problem_cost(scenario, &base, messages));
    printf("The base plan saves %.0f.\n", number(base, "/outcomes/saving"));

    // With a folder in place of NULL, this also writes results.h5, the charts and the appendix.
    check(bg_problem_set(scenario, "plans", "100k", messages));
    check(bg_problem_run(scenario, NULL, &odds, messages));
    check(bg_results_text(odds, "/gate/verdict", &verdict, messages));
    printf("Verdict: %s. The gate passes with odds of %.4f (standard error %.4f).\n", verdict,
           number(odds, "/gate/p_all/value"), number(odds, "/gate/p_all/se"));

    bg_results_free(odds);
    bg_results_free(base);
    bg_problem_free(scenario);
}

// A model of our own: a node's yearly power bill.
static const char *const INPUTS[] = {"kw", "price", NULL}, *const OUTCOMES[] = {"bill", NULL};
static const char RANGES[] = "uncertain:\n"
                             "  kw: {dist: uniform, min: 6, max: 10}\n"
                             "  price: {dist: pert, min: 0.06, mode: 0.09, max: 0.18}\n";

static int power_bill(void *context, size_t count, const double *const *inputs,
                      double *const *outcomes) {
    const double hours = *(const double *)context, *kw = inputs[0], *price = inputs[1];
    for (size_t plan = 0; plan < count; plan++)
        outcomes[0][plan] = hours * kw[plan] * price[plan];
    return 0;
}

static void study_power(void) {
    double hours = 8760;
    bg_problem *model;
    bg_results *odds, *drivers;
    check(bg_problem_define(RANGES, INPUTS, OUTCOMES, power_bill, &hours, &model, messages));
    check(bg_problem_run(model, NULL, &odds, messages));
    printf("Power costs %.0f a year (standard error %.2g).\n", number(odds, "/outcomes/bill/mean"),
           number(odds, "/outcomes/bill/se"));
    check(bg_problem_analyse(model, "bill", &drivers, messages));
    printf("The price explains %.2f of its variance (standard error %.2g).\n",
           number(drivers, "/shapley/price/value"), number(drivers, "/shapley/price/se"));

    bg_results_free(drivers);
    bg_results_free(odds);
    bg_problem_free(model);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        (void)fputs("usage: example FILE [PATH=VALUE]...\n", stderr);
        return BG_BAD_INPUT;
    }
    bg_init();
    messages = bg_log_create();
    decide(argv[1], (const char *const *)argv + 2);
    study_power();
    bg_log_free(messages);
    return 0;
}
