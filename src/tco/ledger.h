// One plan in full: where the money goes, by line, by row and by month.
#pragma once

#include "tco/gate.h"

// X(id, key, label)
#define BG_COST_LINES(X)                                                                           \
    X(ON_DEMAND, "on_demand", "On-demand rent")                                                    \
    X(RESERVED, "reserved", "Reserved rent")                                                       \
    X(SPOT, "spot", "Spot rent")                                                                   \
    X(BURST, "burst", "Burst rent")                                                                \
    X(OVERHEAD, "cloud_overhead", "Cloud overhead")                                                \
    X(PURCHASE, "purchase", "Purchase")                                                            \
    X(LOAN, "loan", "Loan")                                                                        \
    X(BUILDOUT, "buildout", "Build-out")                                                           \
    X(HOSTING, "hosting", "Hosting")                                                               \
    X(POWER, "power", "Power")                                                                     \
    X(NETWORK, "network", "Network")                                                               \
    X(LABOR, "labor", "Labor")                                                                     \
    X(SUPPORT, "support", "Support")                                                               \
    X(CAPITAL, "capital", "Capital charge")                                                        \
    X(RESALE, "resale", "Resale")                                                                  \
    X(STORAGE, "storage", "Storage")                                                               \
    X(CPU, "cpu", "CPU work")                                                                      \
    X(EXTRAS, "extras", "Extras")                                                                  \
    X(CREDITS, "credits", "Credits")

typedef enum {
#define BG_LINE_ID(id, key, label) BG_LINE_##id,
    BG_COST_LINES(BG_LINE_ID) BG_LINE_COUNT
#undef BG_LINE_ID
} bg_line;

extern const char *const BG_LINE_KEYS[BG_LINE_COUNT];
extern const char *const BG_LINE_LABELS[BG_LINE_COUNT];

typedef struct {
    double data_hours, tokens, flop; // 0 where the kind of row has none
    double width, utilization, start, end;
    double gpu_hours; // all of them, past the horizon and the exit too

    double used_hours, owned_hours;
    // Discounted. The fleet's cost is shared among classes by price, then among rows by hours.
    double rent, burst_rent, fleet_cost;
} bg_row_account;

static inline double bg_row_plan_cost(const bg_row_account *row) {
    return row->rent + row->burst_rent + row->fleet_cost;
}

typedef struct {
    double lines[BG_LINE_COUNT]; // undiscounted
    double used_hours, owned_hours;
    double cash;    // paid in the month
    double owed;    // on the loan, at its end
    double expense; // the P&L view
} bg_month_account;

typedef struct {
    double lines[BG_LINE_COUNT]; // discounted: they add up to the cost
    bg_row_account *rows;
    bg_month_account *months;
    double capex, service_start, service_end;
} bg_account;

typedef struct {
    bg_pool *pool;
    bg_account *accounts; // for each option
    double *outputs;
    // What each gate line measures, against the baseline.
    double gate_values[BG_GATE_LINE_COUNT];
} bg_ledger;

bg_ledger *bg_ledger_create(const bg_scenario *scenario, size_t output_count);
void bg_ledger_free(bg_ledger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bg_ledger, bg_ledger_free)

void bg_ledger_reset(bg_ledger *ledger, const bg_scenario *scenario);

// Fills in each row's fleet_cost, once the lines are booked.
void bg_ledger_share_fleet(bg_ledger *ledger, const bg_scenario *scenario);

// A typical month's cash once the fleet, if any, is in service; the purchase left out.
double bg_account_run_rate(const bg_account *account, int months);
