// What a scenario can say. The fields themselves are in field_table.h.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { BG_MOST_MONTHS = 240, BG_MOST_ROWS = 1000, BG_MOST_OPTIONS = 64 };
enum { BG_MOST_HOLDINGS = 64 }; // in each list
enum { BG_BANDS = 10 };         // of a profile

// Bounds that keep every product and quotient in the model finite.
#define BG_GREATEST_NUMBER 1e18
#define BG_LEAST_POSITIVE 1e-9

typedef enum {
    BG_NO_FIELD,
#define FIELD(id, ...) BG_F_##id,
#include "tco/field_table.h"
#undef FIELD
    BG_FIELD_COUNT
} bg_field_id;

typedef enum {
    BG_IN_TOP,
    BG_IN_GPU,
    BG_IN_ROW,
    BG_IN_RENT,
    BG_IN_CONTRACT,
    BG_IN_VENDOR,
    BG_IN_QUOTE,
    BG_IN_OWN,
    BG_IN_ORDER,
    BG_IN_EXISTING,
    BG_IN_STORAGE,
    BG_IN_EXTRA,
    BG_IN_COMPANY,
    BG_IN_TAX,
    BG_IN_OPTION,
    BG_IN_STRESS,
    BG_IN_GATE,
    BG_SECTION_COUNT
} bg_section;

// A section's path as the manual writes it: "gpus.CLASS".
extern const char *const BG_SECTION_PATHS[BG_SECTION_COUNT];

// These follow the order of the choices in the table.
typedef enum {
    BG_PERIOD,
    BG_JOB,
    BG_TRAINING,
    BG_SCALING,
    BG_PREPROCESSING,
    BG_ANNOTATION,
    BG_SERVING,
    BG_RUN, // one entry of a scaling row's runs
    BG_KIND_COUNT
} bg_kind;
typedef enum { BG_ON_DEMAND, BG_RESERVED, BG_SPOT, BG_API } bg_term;
typedef enum { BG_CASH, BG_FINANCED, BG_LEASED } bg_payment;
typedef enum { BG_STRAIGHT_LINE, BG_IMMEDIATE, BG_MACRS_5, BG_YEARLY_SHARES } bg_write_off;
typedef enum { BG_OF_PLAN, BG_OF_PURCHASE } bg_stake;
typedef enum { BG_LIKE_RENT, BG_LIKE_OWN, BG_LIKE_MIXED } bg_like;
typedef enum { BG_NEEDS_DATA_BAR, BG_NEEDS_INFINIBAND, BG_NEEDS_STOCK, BG_NEEDS_PRIVACY } bg_need;
enum { BG_SOURCE_OWN = 1, BG_SPACE_ONLY = 1, BG_RETIRE = 1, BG_BOOK_VALUE = 1 };

typedef enum {
    BG_NUMBER_FIELD,
    BG_FLAG_FIELD,
    BG_CHOICE_FIELD,
    BG_TEXT_FIELD,
    BG_DATE_FIELD,
    BG_MONTH_FIELD, // of the year, from 1
    BG_WORDS_FIELD,
    BG_PROFILE_FIELD,
    BG_SCHEDULE_FIELD, // a choice, or a list of yearly shares
    // The rest hold other things, and are walked by the code that knows them.
    BG_SECTION_FIELD,
    BG_NAMED_FIELD,   // a map from names to sections
    BG_LIST_FIELD,    // a list of sections, each with a name
    BG_NUMBERS_FIELD, // a map from names to numbers
    BG_MAP_FIELD,
    BG_ENTRIES_FIELD,
} bg_field_type;

typedef struct {
    const char *key, *label, *help;
    const char *unit; // as in base/format.h
    double min, max;
    const char *const *choices;
    const char *initial;                    // the default, as a user would write it
    const char *initial_for[BG_KIND_COUNT]; // where a kind of row has its own
    bg_section section, inner;
    unsigned also; // one bit for each further section that has it
    bg_field_type type;
    bg_field_id same_as; // the field that it follows by default
    unsigned kinds;      // one bit for each kind of row that has it
    bool required, whole, in_billions;
    bool decided;     // a decision or a piece of structure, which cannot be uncertain
    bool owning_cost; // worth a mention when left at 0
    bool of_future;   // only time tells: no quote or measurement before signing does
    bool
        of_supply; // says how or at what price work is sourced, and so is no part of a plan's world
} bg_field;

static inline bool bg_field_is_in(const bg_field *field, bg_section section) {
    return field->section == section || field->also & (1U << section);
}

extern const bg_field BG_FIELDS[BG_FIELD_COUNT];

// BG_NO_FIELD if the section has no such key.
bg_field_id bg_field_find(bg_section section, const char *key);

const char *bg_kind_name(bg_kind kind);
