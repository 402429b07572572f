#include "reviewing.h"

void store_run(const char *scenario) {
    scratch_file("run.yaml", scenario);
    const ran result = buygate("run run.yaml -n 4096 --no-report --store none --force -o run");
    if (result.status != 0)
        abandon_test(result.err, __FILE__, __LINE__);
}

const char *actuals_of(const bg_account *plan, int months, double first_rent) {
    const char *text = "month,gpu_hours,cash,rent_price\n";
    for (int m = 0; m < months; m++)
        text = text_of("%s%d,%s,%s,%s\n", text, m, bg_exact(plan->months[m].used_hours).s,
                       bg_exact(plan->months[m].cash).s,
                       bg_exact(first_rent * plan->months[m].rent_index).s);
    return text;
}

json_t *reviewed(const char *actuals, const char *flags) {
    scratch_file("actuals.csv", actuals);
    return json_from(buygate("review run actuals.csv --json %s", flags));
}
