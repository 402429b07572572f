#include "tco/ledger.h"

#include <math.h>
#include <string.h>

const char *const BG_HOUR_SOURCE_KEYS[BG_HOUR_SOURCES] = {
    "existing", "bought", "contracted", "reserved", "spot", "api", "on_demand"};
const char *const BG_HOUR_SOURCE_LABELS[BG_HOUR_SOURCES] = {
    "Existing", "Bought", "Contracted", "Reserved", "Spot", "API", "On demand"};

static size_t signings_of(const bg_scenario *scenario, const bg_option *option) {
    size_t count = 0;
    for (const bg_holding *holding = option->holdings;
         holding < option->holdings + option->holding_count; holding++)
        for (int m = -1; (m = bg_next_signing(scenario, holding, m)) >= 0;)
            count++;
    return count;
}

bg_ledger *bg_ledger_create(const bg_scenario *scenario, size_t output_count) {
    bg_pool *pool = bg_pool_create();
    bg_ledger *ledger = bg_pool_new(pool, bg_ledger, 1);
    ledger->pool = pool;
    ledger->outputs = bg_pool_new(pool, double, output_count);
    ledger->accounts = bg_pool_new(pool, bg_account, scenario->option_count);
    for (size_t i = 0; i < scenario->option_count; i++) {
        const bg_option *option = &scenario->options[i];
        ledger->accounts[i] = (bg_account){
            .rows = bg_pool_new(pool, bg_row_account, option->row_count),
            .months = bg_pool_new(pool, bg_month_account, (size_t)scenario->months),
            .holdings = bg_pool_new(pool, bg_holding_account, signings_of(scenario, option) + 1)};
    }
    return ledger;
}

void bg_ledger_free(bg_ledger *ledger) {
    if (ledger)
        bg_pool_free(ledger->pool);
}

void bg_account_reset(bg_account *account, const bg_option *option, int months) {
    *account = (bg_account){
        .rows = account->rows, .months = account->months, .holdings = account->holdings};
    memset(account->rows, 0, option->row_count * sizeof *account->rows);
    memset(account->months, 0, (size_t)months * sizeof *account->months);
}

void bg_account_record(bg_account *account, bg_payer payer, bg_line line, int month, double amount,
                       double weight) {
    const unsigned counts_as = BG_LINES[line].counts_as;
    const bg_line shown = line == BG_LINE_PRINCIPAL_OWED ? BG_LINE_LOAN : line;
    bg_month_account *within = &account->months[month];
    account->lines[shown] += amount * weight;
    within->lines[shown] += amount;
    within->cash += counts_as & BG_IS_CASH ? amount : 0;
    within->expense += counts_as & BG_IS_EXPENSE ? amount : 0;
    if (payer.row && counts_as & BG_IS_GPU_RENT)
        *(line == BG_LINE_BURST ? &payer.row->burst_rent : &payer.row->rent) += amount * weight;
    if (payer.holding) {
        payer.holding->cost += counts_as & BG_IS_COST ? amount * weight : 0;
        payer.holding->commitment += counts_as & BG_IS_CASH || line != shown ? amount : 0;
    } else if (counts_as & BG_IS_PURCHASE || line == BG_LINE_RESERVED) {
        account->other_commitments += amount;
    }
}

double bg_holding_utilization(const bg_holding_account *account) {
    double months = account->end - account->start;
    return account->nodes > 0 && months > 0 ? account->busy_months / months : NAN;
}

// What one class's rows have between them.
typedef struct {
    double owned_hours, contracted_hours, owned_rows, pooled_rows;
    double hardware, contract_cost;
} class_sums;

// Nodes that never serve are still paid for, by the rows that they were meant for.
static double share_of(double hours, double all_hours, double rows) {
    return all_hours > 0 ? hours / all_hours : 1 / rows;
}

void bg_account_share_holdings(bg_account *account, const bg_scenario *scenario,
                               const bg_option *option) {
    g_autofree class_sums *sums = g_new0(class_sums, option->class_count);
    for (size_t i = 0; i < option->row_count; i++) {
        class_sums *sum = &sums[option->rows[i].gpu_class];
        sum->owned_hours += account->rows[i].owned_hours;
        sum->contracted_hours += account->rows[i].contracted_hours;
        sum->owned_rows += option->rows[i].owned;
        sum->pooled_rows += option->rows[i].pooled;
    }
    double fleet_cost = 0, all_hardware = 0;
    for (bg_line line = 0; line < BG_LINE_COUNT; line++)
        fleet_cost += BG_LINES[line].heading == BG_OWNING ? account->lines[line] : 0;
    for (const bg_holding_account *signing = account->holdings;
         signing < account->holdings + account->holding_count; signing++) {
        const bg_holding *holding = signing->holding;
        bg_field_id price = holding->kind == BG_ORDER ? BG_F_NODE_PRICE : BG_F_VALUE;
        double hardware = signing->nodes * fmax(bg_base(scenario, &holding->fields, price), 1);
        if (holding->kind == BG_CONTRACT) {
            sums[holding->serves].contract_cost += signing->cost;
        } else {
            sums[holding->serves].hardware += hardware;
            all_hardware += hardware;
        }
    }
    for (size_t i = 0; i < option->row_count; i++) {
        const class_sums *sum = &sums[option->rows[i].gpu_class];
        bg_row_account *row = &account->rows[i];
        if (option->rows[i].owned && all_hardware > 0)
            row->fleet_cost = fleet_cost * (sum->hardware / all_hardware) *
                              share_of(row->owned_hours, sum->owned_hours, sum->owned_rows);
        if (option->rows[i].pooled)
            row->contract_cost =
                sum->contract_cost *
                share_of(row->contracted_hours, sum->contracted_hours, sum->pooled_rows);
    }
}

double bg_account_tax(const bg_account *account) {
    double tax = account->lines[BG_LINE_TAX];
    for (size_t i = 0; i < account->holding_count; i++)
        tax += account->holdings[i].sale.discounted_tax;
    return tax;
}

double bg_account_run_rate(const bg_account *account, int months) {
    double start = INFINITY, end = 0, cash = 0, counted = 0;
    for (const bg_holding_account *order = account->holdings;
         order < account->holdings + account->holding_count; order++) {
        if (order->holding->kind == BG_ORDER && order->nodes > 0 && order->end > order->start) {
            start = fmin(start, order->start);
            end = fmax(end, order->end);
        }
    }
    for (int m = 0; m < months; m++) {
        const bg_month_account *month = &account->months[m];
        double weight = end > start ? fmin(end, m + 1) - fmax(start, m) : month->used_hours > 0;
        if (weight <= 0)
            continue;
        cash += weight * (month->cash - month->lines[BG_LINE_PURCHASE] -
                          month->lines[BG_LINE_BUILDOUT] - month->lines[BG_LINE_TAX] -
                          month->lines[BG_LINE_PREPAYMENT] + month->lines[BG_LINE_PREPAID_USED]);
        counted += weight;
    }
    return counted > 0 ? cash / counted : 0;
}

double *bg_account_fleet(const bg_account *account, const bg_option *option) {
    double *nodes = g_new0(double, option->class_count);
    for (const bg_holding_account *order = account->holdings;
         order < account->holdings + account->holding_count; order++)
        if (order->holding->kind == BG_ORDER)
            nodes[order->holding->gpu_class] += bg_signed_nodes(order);
    return nodes;
}
