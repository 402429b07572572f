// The lines to which the model posts money, and what each counts as. Every sum follows from this.
#pragma once

enum {
    BG_IS_COST = 1 << 0,       // in OPTION.cost
    BG_IS_CASH = 1 << 1,       // in OPTION.cash_out
    BG_IS_DEDUCTIBLE = 1 << 2, // for income tax
    BG_IS_EXPENSE = 1 << 3,    // in the P&L view
    BG_IS_GPU_RENT = 1 << 4,   // so cloud credits can pay for it
    BG_IS_SALE = 1 << 5,       // in OPTION.resale
    // The ratio's stake rests on these. A line is at most one of them.
    BG_IS_SHARED = 1 << 6,
    BG_IS_RENTED_ROW = 1 << 7,
    BG_IS_PURCHASE = 1 << 8,
    BG_IS_UP_FRONT = 1 << 9, // paid on signing, at the month's start

    BG_IS_BILL = BG_IS_COST | BG_IS_CASH | BG_IS_DEDUCTIBLE | BG_IS_EXPENSE,
    BG_IS_ROW_RENT = BG_IS_BILL | BG_IS_GPU_RENT | BG_IS_RENTED_ROW,
};

typedef enum { BG_RENTING, BG_OWNING, BG_OTHER_COSTS, BG_HEADING_COUNT } bg_heading;

// X(id, key, label, heading, what it counts as). CSV has them in this order, so new ones go last.
// Tax is no cost of its own here: each deductible amount is counted after the tax that it saves.
// clang-format off
#define BG_COST_LINES(X) \
    X(ON_DEMAND, "on_demand", "On-demand rent", RENTING, BG_IS_ROW_RENT) \
    X(RESERVED, "reserved", "Reserved rent", RENTING, BG_IS_ROW_RENT) \
    X(SPOT, "spot", "Spot rent", RENTING, BG_IS_ROW_RENT) \
    X(BURST, "burst", "Burst rent", RENTING, BG_IS_BILL | BG_IS_GPU_RENT) \
    X(OVERHEAD, "cloud_overhead", "Cloud overhead", RENTING, BG_IS_BILL) \
    X(PURCHASE, "purchase", "Purchase", OWNING, BG_IS_COST | BG_IS_CASH | BG_IS_PURCHASE | BG_IS_UP_FRONT) \
    X(LOAN, "loan", "Loan", OWNING, BG_IS_COST | BG_IS_CASH | BG_IS_PURCHASE) \
    X(BUILDOUT, "buildout", "Build-out", OWNING, BG_IS_BILL | BG_IS_PURCHASE | BG_IS_UP_FRONT) \
    X(HOSTING, "hosting", "Hosting", OWNING, BG_IS_BILL | BG_IS_PURCHASE) \
    X(POWER, "power", "Power", OWNING, BG_IS_BILL | BG_IS_PURCHASE) \
    X(NETWORK, "network", "Network", OWNING, BG_IS_BILL | BG_IS_PURCHASE) \
    X(LABOR, "labor", "Labor", OWNING, BG_IS_BILL | BG_IS_PURCHASE) \
    X(SUPPORT, "support", "Support", OWNING, BG_IS_BILL | BG_IS_PURCHASE) \
    X(CAPITAL, "capital", "Capital charge", OWNING, BG_IS_COST | BG_IS_EXPENSE | BG_IS_PURCHASE) \
    X(RESALE, "resale", "Resale", OWNING, BG_IS_COST | BG_IS_EXPENSE | BG_IS_SALE | BG_IS_PURCHASE) \
    X(STORAGE, "storage", "Storage", OTHER_COSTS, BG_IS_BILL | BG_IS_SHARED) \
    X(CPU, "cpu", "CPU work", OTHER_COSTS, BG_IS_BILL | BG_IS_SHARED) \
    X(EXTRAS, "extras", "Extras", OTHER_COSTS, BG_IS_BILL | BG_IS_PURCHASE) \
    X(CREDITS, "credits", "Credits", OTHER_COSTS, BG_IS_BILL) \
    X(API, "api", "API fees", RENTING, BG_IS_ROW_RENT) \
    X(CONTRACTS, "contracts", "Contracts", RENTING, BG_IS_BILL | BG_IS_GPU_RENT) \
    X(PREPAYMENT, "prepayment", "Contract prepayments", RENTING, BG_IS_COST | BG_IS_CASH | BG_IS_UP_FRONT) \
    X(LEASE, "lease", "Lease", OWNING, BG_IS_BILL | BG_IS_PURCHASE) \
    X(UPKEEP, "existing_upkeep", "Upkeep of existing nodes", OWNING, BG_IS_BILL) \
    X(EXISTING_RESALE, "existing_resale", "Resale of existing nodes", OWNING, BG_IS_COST | BG_IS_EXPENSE | BG_IS_SALE) \
    X(GRANTS, "grants", "Grants", OTHER_COSTS, BG_IS_BILL) \
    X(TAX, "tax", "Income tax", OTHER_COSTS, BG_IS_CASH | BG_IS_EXPENSE) \
    X(OBLIGATIONS, "obligations", "Owed under every option", OTHER_COSTS, BG_IS_BILL | BG_IS_SHARED) \
    X(DEBT, "debt", "Loans already taken", OTHER_COSTS, BG_IS_COST | BG_IS_CASH | BG_IS_SHARED)

// X(id, what it counts as). These have no row of their own in a table of costs.
#define BG_MEMO_LINES(X) \
    X(PRINCIPAL_OWED, BG_IS_COST | BG_IS_PURCHASE) /* at the horizon; shown under Loan */ \
    X(INTEREST, BG_IS_DEDUCTIBLE | BG_IS_EXPENSE | BG_IS_PURCHASE) \
    X(PREPAID_USED, BG_IS_DEDUCTIBLE | BG_IS_EXPENSE) \
    X(TAX_DEPRECIATION, BG_IS_DEDUCTIBLE | BG_IS_PURCHASE) \
    X(EXISTING_DEPRECIATION, BG_IS_DEDUCTIBLE) \
    X(DEBT_INTEREST, BG_IS_DEDUCTIBLE | BG_IS_EXPENSE | BG_IS_SHARED) \
    X(BOOK_DEPRECIATION, BG_IS_EXPENSE)

#define BG_LINE_ID(id, ...) BG_LINE_##id,
#define BG_LINE_ONE(...) +1
typedef enum { BG_COST_LINES(BG_LINE_ID) BG_MEMO_LINES(BG_LINE_ID) BG_LINES_AND_MEMOS } bg_line;
#define BG_LINE_COUNT (0 BG_COST_LINES(BG_LINE_ONE))

typedef struct {
    unsigned counts_as;
    bg_heading heading;
    const char *key, *label;
} bg_line_entry;

// In the header, so that the compiler folds it into each posting.
#define BG_COST_ENTRY(id, key, label, heading, counts_as) {counts_as, BG_##heading, key, label},
#define BG_MEMO_ENTRY(id, what) {.counts_as = what},
static const bg_line_entry BG_LINES[BG_LINES_AND_MEMOS] = {
    BG_COST_LINES(BG_COST_ENTRY) BG_MEMO_LINES(BG_MEMO_ENTRY)
};
// clang-format on
