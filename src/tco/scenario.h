// A scenario that has been read and checked, with its commitments sized.
#pragma once

#include "base/format.h"
#include "base/pool.h"
#include "sampling/space.h"
#include "tco/fields.h"

#include <stdint.h>

#define BG_HOURS_PER_MONTH 730.0
enum { BG_MONTHS_PER_SHOCK = 6 }; // in the rental price path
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
    const char **words; // ends with NULL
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
} bg_provenance;

typedef struct {
    const char *name;
    bg_record fields; // with BG_F_FLEET, if the scenario says how many to own
    double nodes;     // owned
} bg_class;

typedef struct {
    const char *gpu;
    bg_ref on_demand, reserved, checked;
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
    bool to_own;

    // From the base plan with no exit.
    bool owned;
    double width, planned_nodes, planned_start, planned_end, gpu_hours;
} bg_row;

typedef struct {
    const char *name;
    bg_record fields;
    enum { BG_FOR_OWNERS, BG_FOR_RENTERS, BG_FOR_THIS_OPTION, BG_FOR_ANOTHER } payer;
} bg_extra;

typedef struct {
    const char *name;
    bg_place place;
    bg_record terms; // the top level, rent, own, storage and company
    size_t class_count, vendor_count, row_count, extra_count;
    bg_class *classes;
    bg_vendor *vendors;
    bg_row *rows;
    bg_extra *extras;

    // From the base plan with no exit.
    bool has_fleet;
    double usual_hours; // GPU-hours in a month that has work
} bg_option;

typedef struct {
    const char *text;
    bool holds;
} bg_attestation;

typedef struct {
    bg_record fields;
    size_t candidate;
    // The options that the candidate must beat. The first is the baseline.
    size_t rival_count;
    size_t rivals[BG_MOST_OPTIONS];
    size_t condition_count;
    bg_attestation *conditions;
} bg_gate;

// A file that the scenario was made from.
typedef struct {
    const char *name, *text;
} bg_source;

typedef struct {
    bg_pool *pool;
    const char *name, *currency;
    int months;
    int start; // as in base/calendar.h; 0 if not given
    bool has_company;

    size_t value_count;
    bg_value *values;
    bg_space space;
    bg_provenance *provenance; // for each input

    size_t option_count;
    bg_option *options; // rent and own come first
    bg_gate gate;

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

static inline int bg_choice(const bg_scenario *scenario, const bg_record *record,
                            bg_field_id field) {
    return (int)bg_base(scenario, record, field);
}

static inline bool bg_written(const bg_scenario *scenario, const bg_record *record,
                              bg_field_id field) {
    return bg_value_of(scenario, record, field)->origin == BG_WRITTEN;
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
