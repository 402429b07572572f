// A scenario that has been read and checked, with its commitments sized.
#pragma once

#include "base/format.h"
#include "base/pool.h"
#include "sampling/space.h"
#include "tco/fields.h"

#include <stdint.h>

#define BG_HOURS_PER_MONTH 730.0
enum { BG_MONTHS_PER_SHOCK = 6 }; // in a random walk
// Times and widths this close together count as equal.
#define BG_SLACK 1e-9
// Sums that differ by this share of their size differ by rounding alone.
#define BG_ROUNDING 1e-12

// A value's number in its scenario. Options share a value unless one of them sets it.
typedef int32_t bg_ref;
enum { BG_ABSENT = 0, BG_ONE = 1 }; // an absent value reads as 0

typedef enum { BG_DEFAULTED, BG_WRITTEN, BG_FROM_CATALOG } bg_origin;
typedef enum { BG_FIXED, BG_DRAWN, BG_DERIVED } bg_form;

typedef struct {
    const char *path, *label;
    bg_field_id field;
    bg_origin origin;
    bg_place place;

    bg_form form;
    double number;              // in the base plan. Also a choice's index, a flag, a date's month
    size_t input;               // drawn
    bg_ref source, times, plus; // derived; these come earlier

    const char *text;
    const char **words;    // ends with NULL
    const double *numbers; // a profile's bands, or a schedule's yearly shares
    size_t count;
} bg_value;

typedef struct {
    bg_ref at[BG_FIELD_COUNT];
} bg_record;

// What is known of an input, beyond how to draw it.
typedef struct {
    const char *family;  // "lognormal"
    const char *written; // "p10 3, p90 4.6"
    const char *note, *source;
    bool truncated;
    bool weak; // it is a prior whose evidence is
} bg_provenance;

typedef struct {
    const char *name;
    bg_record fields; // with BG_F_FLEET, if the scenario says how many to own
} bg_class;

typedef struct {
    const char *gpu;
    bg_ref on_demand, reserved, checked, three_years;
} bg_quote;

typedef struct {
    const char *name;
    bg_record fields;
    size_t quote_count;
    bg_quote *quotes;
} bg_vendor;

// Each run of a scaling row is a row of its own.
typedef struct {
    const char *name, *path;
    bg_place place;
    bg_kind kind;
    bg_record fields;
    size_t written_class, gpu_class; // they differ in an option that moves the work
    bg_term term;
    bg_ref price, reserved_price; // without the second, the reserved discount applies
    bg_ref price_checked;
    bg_ref earlier_hours, earlier_post_hours; // what a resumed run has already seen
    bool marked;                              // the option would own it
    bool owned, pooled;

    // From the base plan with no exit.
    double width, planned_nodes, planned_start, planned_end, gpu_hours;
    const double *planned_load; // in nodes, by month; NULL in an option with no rule
} bg_row;

// Its load can grow, wander and have a profile.
static inline bool bg_is_lasting(const bg_row *row) {
    return row->kind == BG_PERIOD || row->kind == BG_SERVING;
}

// Within a month they are signed in this order.
typedef enum { BG_EXISTING, BG_ORDER, BG_CONTRACT, BG_HOLDING_KINDS } bg_holding_kind;
extern const char *const BG_HOLDING_KIND_NAMES[BG_HOLDING_KINDS];

// Nodes of one class that do the work of another, or of their own.
typedef struct {
    const char *name, *path;
    bg_place place;
    bg_holding_kind kind;
    bg_record fields; // an order's has its class's node price and own's terms, where it states none
    size_t gpu_class, serves;
    // A contract's price is `price` less `discount`. `price_source` says where it was found.
    bg_ref price, discount, price_checked;
    enum { BG_QUOTED, BG_DISCOUNTED, BG_VENDORS_PRICE } price_source;
    bool implied; // the one order of a class, in an option without own.orders
    bool running; // a contract of rent.signed

    // The decisions, which a search may change.
    int month;
    bool by_cover;
    double nodes, cover, max_nodes, if_rent_above;
    // An open size stays so only where the holding has no work to do.
    enum { BG_SIZE_STATED, BG_SIZE_OPEN, BG_SIZE_CHOSEN } size_from;

    bool held; // it has work to do in this option, and is not left out

    // From the base plan with no exit. A contract's window is that of its first term.
    double planned_start, planned_end, planned_worth;
} bg_holding;

// It was signed before month 0, so nothing about it is left to decide.
static inline bool bg_is_sunk(const bg_holding *holding) {
    return holding->kind == BG_EXISTING || holding->running;
}

// Its nodes, or its cover.
static inline double bg_size_of(const bg_holding *holding) {
    return holding->by_cover ? holding->cover : holding->nodes;
}

// The best size for it is nothing.
static inline bool bg_is_left_out(const bg_holding *holding) {
    return holding->size_from == BG_SIZE_CHOSEN && bg_size_of(holding) == 0;
}

typedef struct {
    const char *name;
    bg_record fields;
    enum { BG_FOR_OWNERS, BG_FOR_RENTERS, BG_FOR_THIS_OPTION, BG_FOR_ANOTHER, BG_FOR_ALL } payer;
} bg_extra;

typedef struct {
    const char *name;
    bg_place place;
    bg_record terms; // the top level, rent, own, storage, company and tax
    size_t class_count, vendor_count, row_count, holding_count, extra_count;
    bg_class *classes;
    bg_vendor *vendors;
    bg_row *rows;
    bg_holding *holdings; // those that are sunk, orders, then contracts, as the file has them
    bg_extra *extras;
    bool lists_orders; // in own.orders, even if none

    bool holds[BG_HOLDING_KINDS];
    bool has_fleet;
    int order_month;    // of its earliest order; 0 without a fleet
    double usual_hours; // GPU-hours in a month that has work, in the base plan with no exit
    double usual_trend; // of rents, in the base plan
} bg_option;

typedef struct {
    const char *text;
    bool holds;
} bg_attestation;

typedef struct {
    bg_record fields;
    size_t candidate;
    // In a search's variant, so many options after the candidate each face the gate in its place.
    size_t alternatives;
    bg_stake stake;
    // The options that the candidate must beat. The first is the baseline.
    size_t rival_count;
    size_t rivals[BG_MOST_OPTIONS];
    size_t condition_count;
    bg_attestation *conditions;
} bg_gate;

// Rents by some month, as a share of today's.
typedef struct {
    double month, share;
} bg_rent_level;

typedef struct {
    bg_ref ref;
    double number;
} bg_fixed_value;

// How a future differs from what the scenario says.
typedef struct {
    const char *name;
    double demand, resale; // shares
    double delay;
    int exit_month; // 0 for none
    size_t rent_count, fixed_count;
    const bg_rent_level *rents;
    const bg_fixed_value *fixed;
} bg_stress;

// A file that the scenario was made from.
typedef struct {
    const char *name, *text;
} bg_source;

// The source that holds the sizes chosen, where some were left open.
#define BG_CHOSEN_SOURCE "chosen-sizes.ini"

// NULL if none has the name.
const char *bg_source_text(const bg_source *sources, size_t count, const char *name);

typedef struct {
    bg_pool *pool;
    const char *name, *currency;
    int months;
    int start; // as in base/calendar.h; 0 if not given
    bool has_company;
    // A stress's limit on every exit_month, or 0, and its index of rents to the horizon, or NULL.
    int latest_exit;
    const double *fixed_index;

    size_t value_count, value_room;
    bg_value *values;
    bg_space space;
    bg_provenance *provenance;       // for each input
    bg_path price_walk, demand_walk; // with no steps where nothing wanders

    size_t option_count;
    bg_option *options; // rent and own come first
    bg_gate gate;
    size_t stress_count;
    const bg_stress *stresses;

    size_t source_count, change_count;
    bg_source *sources;   // the scenario's own file first
    const char **changes; // PATH=VALUE, applied to that file
} bg_scenario;

void bg_scenario_free(bg_scenario *scenario);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bg_scenario, bg_scenario_free)

static inline const bg_value *bg_value_of(const bg_scenario *scenario, const bg_record *record,
                                          bg_field_id field) {
    return &scenario->values[record->at[field]];
}

static inline double bg_base(const bg_scenario *scenario, const bg_record *record,
                             bg_field_id field) {
    return bg_value_of(scenario, record, field)->number;
}

static inline double bg_derived_number(const bg_scenario *scenario, const bg_value *value) {
    const bg_value *values = scenario->values;
    return values[value->source].number * values[value->times].number + values[value->plus].number;
}

static inline int bg_choice(const bg_scenario *scenario, const bg_record *record,
                            bg_field_id field) {
    return (int)bg_base(scenario, record, field);
}

static inline bool bg_written(const bg_scenario *scenario, const bg_record *record,
                              bg_field_id field) {
    return bg_value_of(scenario, record, field)->origin == BG_WRITTEN;
}

static inline bg_payment bg_payment_of(const bg_scenario *scenario, const bg_holding *holding) {
    return (bg_payment)bg_choice(scenario, &holding->fields, BG_F_PAYMENT);
}

bool bg_is_uncertain(const bg_scenario *scenario, bg_ref ref);

// Uncertain, or fixed at something other than 0.
bool bg_matters(const bg_scenario *scenario, const bg_record *record, bg_field_id field);

static inline const bg_option *bg_candidate(const bg_scenario *scenario) {
    return &scenario->options[scenario->gate.candidate];
}

static inline const bg_option *bg_baseline(const bg_scenario *scenario) {
    return &scenario->options[scenario->gate.rivals[0]];
}

// NULL if there is none.
const bg_option *bg_option_named(const bg_scenario *scenario, const char *name);
// `stem`, with a number if an option has that name.
const char *bg_unused_option_name(const bg_scenario *scenario, const char *stem, bg_pool *pool);

// Its rows, holdings and extras are its own, to be changed.
bg_option bg_option_copy(const bg_option *option, bg_pool *pool);

// Where its size would be written, for g_free(): "own.orders.first.nodes", "own.nodes.H100". An
// implied order's cover has no field, and goes by "own.cover.H100".
char *bg_size_path(const bg_option *option, const bg_holding *holding);

// The row of a class with the most work, among those that count: all, if `counts` is NULL. NULL if
// none has any work.
const bg_row *bg_main_row(const bg_option *option, size_t gpu_class,
                          bool (*counts)(const bg_row *));

// Whether some holding of that kind is left out.
bool bg_leaves_out(const bg_option *option, bg_holding_kind kind);

// It would buy, but no order lowers its expected cost.
static inline bool bg_chose_to_buy_nothing(const bg_option *option) {
    return !option->has_fleet && bg_leaves_out(option, BG_ORDER);
}

// An order in the option's first month of ordering, whose size is the same in every plan that has
// it.
bool bg_is_first_order(const bg_option *option, const bg_holding *order);

// An order's or a contract's first month, and then each renewal's; -1 after the last. Start from
// -1.
int bg_next_signing(const bg_scenario *scenario, const bg_holding *holding, int month);

// The vendor's price for a contract of so many months, or BG_ABSENT.
bg_ref bg_quote_for_term(const bg_quote *quote, int months);

bool bg_extra_applies(const bg_extra *extra, const bg_option *option);

// By the kilowatt, whether for hosting or for electricity.
bool bg_pays_for_power(const bg_scenario *scenario, const bg_option *option);

// The catalog and the built-in priors are in US dollars.
bool bg_in_dollars(const bg_scenario *scenario);

// NULL if `name` is NULL or unknown.
const bg_vendor *bg_option_vendor(const bg_option *option, const char *name);

// NULL if the vendor has no price for the class.
const bg_quote *bg_vendor_quote(const bg_vendor *vendor, const char *gpu);

// "Jul 2027", or "month 6" in a scenario with no start.
bg_word bg_scenario_month(const bg_scenario *scenario, int month);
