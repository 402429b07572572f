// One plan in full: where the money goes, by line, by row, by holding and by month.
#pragma once

#include "tco/gate.h"
#include "tco/lines.h"

// Where an hour of work is done.
typedef enum {
    BG_ON_EXISTING,
    BG_ON_BOUGHT,
    BG_ON_CONTRACT,
    BG_ON_RESERVATION,
    BG_ON_SPOT,
    BG_ON_API,
    BG_ON_DEMAND_HOURS,
    BG_HOUR_SOURCES
} bg_hour_source;

extern const char *const BG_HOUR_SOURCE_KEYS[BG_HOUR_SOURCES];
extern const char *const BG_HOUR_SOURCE_LABELS[BG_HOUR_SOURCES];

typedef struct {
    double data_hours, tokens, flop; // 0 where the kind of row has none
    double width, utilization, start, end;
    double gpu_hours; // all of them, past the horizon and the exit too, but before growth

    double used_hours, owned_hours, contracted_hours;
    // Discounted. The fleet's cost is shared among classes by price, and it and a class's contracts
    // among rows by hours.
    double rent, burst_rent, fleet_cost, contract_cost;
} bg_row_account;

static inline double bg_row_plan_cost(const bg_row_account *row) {
    return row->rent + row->burst_rent + row->fleet_cost + row->contract_cost;
}

// Existing nodes, an order, or one term of a contract.
typedef struct {
    const bg_holding *holding;
    int month;         // in which it is signed
    double nodes;      // 0 if it is not
    double start, end; // of service
    double price;      // of a node; for a contract, of a GPU-hour
    double capex;
    double basis;      // the capex that no lease pays for
    double value_left; // when it is sold, before the cost of selling
    struct {
        double proceeds, book_value, tax, discounted_tax;
        int month, tax_month; // the proceeds come at `end`, and the tax at its month's end
    } sale;
    double busy_months;
    double cash_at_signing;
    double commitment; // all its cash within the horizon, and the principal still owed
    double cost;       // discounted, before income tax
} bg_holding_account;

// The order that an option without own.orders implies counts as sized, even if an exit comes first.
static inline double bg_signed_nodes(const bg_holding_account *signing) {
    return signing->holding->implied && !signing->holding->by_cover ? signing->holding->nodes
                                                                    : signing->nodes;
}

// The share of its time in service in which it was at work. NaN if it never served.
double bg_holding_utilization(const bg_holding_account *account);

typedef struct {
    double lines[BG_LINES_AND_MEMOS]; // undiscounted
    double used_hours, owned_hours;
    double hours[BG_HOUR_SOURCES];
    double held_hours; // that owned and contracted nodes could give, used or not
    double rent_index; // rents, over those of month 0
    double cash;       // paid in the month
    double owed;       // on loans, at its end
    double expense;    // the P&L view
    double deferred;   // what payback adds to the cash paid so far
    // Later payments that its leases, contracts and reservations sign for, past the horizon too.
    double signed_for;
} bg_month_account;

typedef struct {
    double lines[BG_LINES_AND_MEMOS]; // discounted: the first BG_LINE_COUNT add up to the cost
    bg_row_account *rows;
    bg_month_account *months;
    size_t holding_count;
    bg_holding_account *holdings; // in the order of signing
    double capex;
    double other_commitments; // the site's running costs, reservations and extras, undiscounted
    double lost_credits;      // for want of rent to set them against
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

void bg_account_reset(bg_account *account, const bg_option *option, int months);

// Who runs up an amount. Either may be NULL.
typedef struct {
    bg_holding_account *holding;
    bg_row_account *row;
} bg_payer;

// An amount that counts `weight` times in today's money.
void bg_account_record(bg_account *account, bg_payer payer, bg_line line, int month, double amount,
                       double weight);

// Fills in each row's share of the holdings, once the lines are posted.
void bg_account_share_holdings(bg_account *account, const bg_scenario *scenario,
                               const bg_option *option);

// Income tax, on sales too, discounted. A saving is negative.
double bg_account_tax(const bg_account *account);

// A typical month's cash once the fleet, if any, is in service. The purchase and income tax are
// left out, and prepayments are spread over their terms.
double bg_account_run_rate(const bg_account *account, int months);

// For each class, the signed nodes of its orders, for g_free().
double *bg_account_fleet(const bg_account *account, const bg_option *option);
