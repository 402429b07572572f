// The command line: one table of flags, and one of commands.
#pragma once

#include "base/diag.h"

#include <stdint.h>

typedef enum {
    FLAG_OUTPUT,
    FLAG_INPUT,
    FLAG_AGAINST,
    FLAG_OUTCOME,
    FLAG_OBJECTIVE,
    FLAG_OPTION,
    FLAG_WRITE,
    FLAG_LIKE,
    FLAG_REQUIRE,
    FLAG_REGION,
    FLAG_COLUMN,
    FLAG_WHERE,
    FLAG_KIND,
    FLAG_DATE_COLUMN,
    FLAG_DATES,
    FLAG_DECIMAL,
    FLAG_GPUS,
    FLAG_GPUS_PER_NODE,
    FLAG_SHARDS,
    FLAG_PLAN,
    FLAG_PERCENTILE,
    FLAG_COLUMNS,
    FLAG_PLANS,
    FLAG_UNTIL,
    FLAG_SEED,
    FLAG_SAMPLER,
    FLAG_THREADS,
    FLAG_SET,
    FLAG_SWEEP,
    FLAG_PRIORS,
    FLAG_STORE,
    FLAG_NO_REPORT,
    FLAG_PDF,
    FLAG_FORCE,
    FLAG_RESUME,
    FLAG_SHARD,
    FLAG_REQUIRE_BUY,
    FLAG_PORT,
    FLAG_NO_OPEN,
    FLAG_JSON,
    FLAG_CSV,
    FLAG_TABLE,
    FLAG_COUNT
} flag_id;

typedef struct {
    const char *name, *letter;
    const char *value; // NULL for a switch. The shell completes a DIR or a FILE
    const char *help;
    const char *choices; // for the shell to offer, separated by spaces
} flag_about;

extern const flag_about FLAGS[FLAG_COUNT];

#define TAKES(flag) (UINT64_C(1) << FLAG_##flag)

typedef struct {
    GPtrArray *operands;
    GPtrArray *values[FLAG_COUNT]; // every value given, in order; "" for a switch
} arguments;

// The exit status under --require-buy when the verdict is to rent.
enum { EXIT_RENT = 3 };

typedef struct {
    const char *name, *operands;
    size_t least_operands, most_operands;
    uint64_t flags;
    const char *summary, *example;
    int (*run)(const arguments *given, bg_diag *diag);
} command;

static inline bool takes(const command *chosen, flag_id flag) {
    return (chosen->flags >> flag) & 1;
}

// The flag as this command means it.
flag_about flag_of(const command *chosen, flag_id flag);

bg_status arguments_parse(const command *chosen, char **words, arguments *given, bg_diag *diag);
void arguments_clear(arguments *given);

// The last value given, or NULL.
const char *flag_text(const arguments *given, flag_id flag);

// Each leaves its result alone if the flag was not given.
bg_status flag_whole(const arguments *given, flag_id flag, uint64_t least, uint64_t most,
                     uint64_t *value, bg_diag *diag);
bg_status flag_share(const arguments *given, flag_id flag, double *share, bg_diag *diag);
bg_status flag_choice(const arguments *given, flag_id flag, const char *const *choices,
                      size_t count, int *choice, bg_diag *diag);
