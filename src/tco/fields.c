#include "tco/fields.h"

#include "base/text.h"

const char *const BG_SECTION_PATHS[BG_SECTION_COUNT] = {
    [BG_IN_TOP] = "",
    [BG_IN_GPU] = "gpus.CLASS",
    [BG_IN_ROW] = "demand.NAME",
    [BG_IN_RENT] = "rent",
    [BG_IN_CONTRACT] = "rent.contracts.NAME",
    [BG_IN_VENDOR] = "vendors.NAME",
    [BG_IN_QUOTE] = "vendors.NAME.prices.CLASS",
    [BG_IN_OWN] = "own",
    [BG_IN_ORDER] = "own.orders.NAME",
    [BG_IN_EXISTING] = "existing.NAME",
    [BG_IN_STORAGE] = "storage",
    [BG_IN_EXTRA] = "extras.NAME",
    [BG_IN_COMPANY] = "company",
    [BG_IN_TAX] = "tax",
    [BG_IN_OPTION] = "options.NAME",
    [BG_IN_STRESS] = "stresses.NAME",
    [BG_IN_GATE] = "gate",
};

enum {
    PERIOD = 1 << BG_PERIOD,
    JOB = 1 << BG_JOB,
    TRAINING = 1 << BG_TRAINING,
    SCALING = 1 << BG_SCALING,
    PREPROCESSING = 1 << BG_PREPROCESSING,
    ANNOTATION = 1 << BG_ANNOTATION,
    SERVING = 1 << BG_SERVING,
    RUN = 1 << BG_RUN,
    PASSES = PREPROCESSING | ANNOTATION,
    MODELS = TRAINING | SCALING | PASSES,
    LASTING = PERIOD | SERVING,
    ANY_ROW = LASTING | JOB | MODELS,
};
enum { ORDERS = 1 << BG_IN_ORDER, CONTRACTS = 1 << BG_IN_CONTRACT };

#define NUMBER(pattern, least, greatest)                                                           \
    .type = BG_NUMBER_FIELD, .unit = (pattern), .min = (least), .max = (greatest)
#define AMOUNT(pattern) NUMBER(pattern, 0, BG_GREATEST_NUMBER)
#define POSITIVE(pattern) NUMBER(pattern, BG_LEAST_POSITIVE, BG_GREATEST_NUMBER)
#define SIGNED(pattern) NUMBER(pattern, -BG_GREATEST_NUMBER, BG_GREATEST_NUMBER)
#define WHOLE(pattern, least, greatest)                                                            \
    NUMBER(pattern, least, greatest), .whole = true, .decided = true
#define SHARE NUMBER("#%", 0, 1)
#define RATE(pattern) NUMBER(pattern, 0, 100)
#define GROWTH NUMBER("#% a year", BG_LEAST_POSITIVE - 1, 100)
#define FLAG .type = BG_FLAG_FIELD
#define TEXT .type = BG_TEXT_FIELD
#define DATE .type = BG_DATE_FIELD
#define MAP .type = BG_MAP_FIELD
#define ENTRIES .type = BG_ENTRIES_FIELD
#define CHOICE(...) .type = BG_CHOICE_FIELD, .choices = ((const char *const[]){__VA_ARGS__, NULL})
#define WORDS(...) .type = BG_WORDS_FIELD, .choices = ((const char *const[]){__VA_ARGS__, NULL})
#define SECTION(name) .type = BG_SECTION_FIELD, .inner = BG_IN_##name
#define NAMED(name) .type = BG_NAMED_FIELD, .inner = BG_IN_##name
#define LIST(name) .type = BG_LIST_FIELD, .inner = BG_IN_##name

const bg_field BG_FIELDS[BG_FIELD_COUNT] = {
#define FIELD(id, where, name, title, meaning, ...)                                                \
    [BG_F_##id] = {                                                                                \
        .section = BG_IN_##where, .key = name, .label = title, .help = meaning, __VA_ARGS__},
#include "tco/field_table.h"
#undef FIELD
};

bg_field_id bg_field_find(bg_section section, const char *key) {
    for (bg_field_id id = 1; id < BG_FIELD_COUNT; id++)
        if (bg_field_is_in(&BG_FIELDS[id], section) && bg_same_word(BG_FIELDS[id].key, key))
            return id;
    return BG_NO_FIELD;
}

const char *bg_kind_name(bg_kind kind) {
    return kind == BG_RUN ? "run" : BG_FIELDS[BG_F_KIND].choices[kind];
}
