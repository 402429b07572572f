#include "tco/ledger.h"

#include <math.h>
#include <string.h>

#define LINE_KEY(id, key, label) key,
#define LINE_LABEL(id, key, label) label,
const char *const BG_LINE_KEYS[BG_LINE_COUNT] = {BG_COST_LINES(LINE_KEY)};
const char *const BG_LINE_LABELS[BG_LINE_COUNT] = {BG_COST_LINES(LINE_LABEL)};

bg_ledger *bg_ledger_create(const bg_scenario *scenario, size_t output_count) {
    bg_pool *pool = bg_pool_create();
    bg_ledger *ledger = bg_pool_new(pool, bg_ledger, 1);
    ledger->pool = pool;
    ledger->outputs = bg_pool_new(pool, double, output_count);
    ledger->accounts = bg_pool_new(pool, bg_account, scenario->option_count);
    for (size_t i = 0; i < scenario->option_count; i++) {
        ledger->accounts[i].rows =
            bg_pool_new(pool, bg_row_account, scenario->options[i].row_count);
        ledger->accounts[i].months = bg_pool_new(pool, bg_month_account, (size_t)scenario->months);
    }
    return ledger;
}

void bg_ledger_free(bg_ledger *ledger) {
    if (ledger)
        bg_pool_free(ledger->pool);
}

void bg_ledger_reset(bg_ledger *ledger, const bg_scenario *scenario) {
    for (size_t i = 0; i < scenario->option_count; i++) {
        bg_account *account = &ledger->accounts[i];
        *account = (bg_account){.rows = account->rows, .months = account->months};
        memset(account->rows, 0, scenario->options[i].row_count * sizeof *account->rows);
        memset(account->months, 0, (size_t)scenario->months * sizeof *account->months);
    }
}

static void share_fleet(bg_account *account, const bg_scenario *scenario, const bg_option *option) {
    double cost = 0, total_weight = 0;
    for (bg_line line = BG_LINE_PURCHASE; line <= BG_LINE_RESALE; line++)
        cost += account->lines[line];
    g_autofree double *hours = g_new0(double, option->class_count);
    g_autofree double *weights = g_new0(double, option->class_count);
    g_autofree double *owners = g_new0(double, option->class_count);
    for (size_t i = 0; i < option->row_count; i++) {
        hours[option->rows[i].gpu_class] += account->rows[i].owned_hours;
        owners[option->rows[i].gpu_class] += option->rows[i].owned;
    }
    for (size_t i = 0; i < option->class_count; i++) {
        const bg_class *gpu = &option->classes[i];
        weights[i] = gpu->nodes * fmax(bg_base(scenario, &gpu->fields, BG_F_NODE_PRICE), 1);
        total_weight += weights[i];
    }
    for (size_t i = 0; i < option->row_count; i++) {
        size_t gpu = option->rows[i].gpu_class;
        if (!option->rows[i].owned)
            continue;
        // Nodes that never serve are still paid for, by the rows that they were bought for.
        double share = hours[gpu] > 0 ? account->rows[i].owned_hours / hours[gpu] : 1 / owners[gpu];
        account->rows[i].fleet_cost = cost * (weights[gpu] / total_weight) * share;
    }
}

void bg_ledger_share_fleet(bg_ledger *ledger, const bg_scenario *scenario) {
    for (size_t i = 0; i < scenario->option_count; i++)
        share_fleet(&ledger->accounts[i], scenario, &scenario->options[i]);
}

double bg_account_run_rate(const bg_account *account, int months) {
    bool serves = account->service_end > account->service_start;
    double cash = 0, counted = 0;
    for (int m = 0; m < months; m++) {
        const bg_month_account *month = &account->months[m];
        double weight = serves ? fmin(account->service_end, m + 1) - fmax(account->service_start, m)
                               : month->used_hours > 0;
        if (weight <= 0)
            continue;
        cash += weight *
                (month->cash - month->lines[BG_LINE_PURCHASE] - month->lines[BG_LINE_BUILDOUT]);
        counted += weight;
    }
    return counted > 0 ? cash / counted : 0;
}
