#include "cli/arguments.h"

#include "base/format.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *name, *letter, *value, *help;
} FLAGS[FLAG_COUNT] = {
    [FLAG_OUTPUT] = {"--output", "-o", "PATH", "the folder to write to; for export, the file"},
    [FLAG_INPUT] = {"--input", NULL, "PATH",
                    "a field's path, utilization or rent-price (default: both of those)"},
    [FLAG_AGAINST] = {"--against", NULL, "PATH", "a second field, for a map over the two"},
    [FLAG_OUTCOME] = {"--outcome", NULL, "NAME", "the outcome to study (default: saving)"},
    [FLAG_OBJECTIVE] = {"--objective", NULL, "NAME",
                        "expected (default), worst-tenth, or gate: the cheapest that passes"},
    [FLAG_REQUIRE] = {"--require", NULL, "LIST",
                      "out of data-bar, infiniband, in-stock, private-data"},
    [FLAG_REGION] = {"--region", NULL, "LIST", "the regions that a vendor may be in"},
    [FLAG_COLUMN] = {"--column", NULL, "NAME", "the column of numbers to fit"},
    [FLAG_WHERE] = {"--where", NULL, "COLUMN=VALUE", "use only these rows; may be repeated"},
    [FLAG_KIND] = {"--kind", NULL, "NAME",
                   "values, prices, nvidia-smi or sacct (default: as the file shows)"},
    [FLAG_DATE_COLUMN] = {"--date-column", NULL, "NAME", "the column of dates, or none"},
    [FLAG_DATES] = {"--dates", NULL, "ORDER", "dmy or mdy, for dates such as 01/02/2027"},
    [FLAG_DECIMAL] = {"--decimal", NULL, "MARK", "point or comma, for numbers such as 1,234"},
    [FLAG_GPUS] = {"--gpus", NULL, "N", "how many GPUs there were to use"},
    [FLAG_PLAN] = {"--plan", NULL, "I",
                   "a plan's number, from 0; for export, a list such as 0-99,500"},
    [FLAG_PERCENTILE] = {"--percentile", NULL, "P", "the plan at this percentile of the outcome"},
    [FLAG_COLUMNS] = {"--columns", NULL, "LIST",
                      "names of outcomes and inputs, or outcomes, or inputs (default: all)"},
    [FLAG_PLANS] = {"--plans", "-n", "N", "how many plans to cost: 1000000, 1e6 or 10M"},
    [FLAG_UNTIL] = {"--until", NULL, "SHARE",
                    "stop once the gate's odds are known this closely, as 0.1%"},
    [FLAG_SEED] = {"--seed", NULL, "N", "the seed of the draws (default: 1)"},
    [FLAG_SAMPLER] = {"--sampler", NULL, "NAME", "sobol (default), lhs or random"},
    [FLAG_THREADS] = {"--threads", NULL, "N", "how many threads to use (default: all cores)"},
    [FLAG_SET] = {"--set", NULL, "PATH=VALUE", "change a field; may be repeated"},
    [FLAG_SWEEP] = {"--sweep", NULL, "PATH=V1,V2", "run once for each value; may be repeated"},
    [FLAG_PRIORS] = {"--priors", NULL, "DIR", "a folder of your own priors"},
    [FLAG_STORE] = {"--store", NULL, "WHAT", "outcomes (default), all (inputs too) or none"},
    [FLAG_NO_REPORT] = {"--no-report", NULL, NULL, "only simulate, store and summarise"},
    [FLAG_PDF] = {"--pdf", NULL, NULL, "draw the charts as PDF too"},
    [FLAG_FORCE] = {"--force", NULL, NULL, "replace what is already there"},
    [FLAG_RESUME] = {"--resume", NULL, NULL, "go on with a stopped run, or extend a finished one"},
    [FLAG_SHARD] = {"--shard", NULL, "I/N", "run slice I of N, from 0, for `buygate merge`"},
    [FLAG_REQUIRE_BUY] = {"--require-buy", NULL, NULL,
                          "exit with status 3 if the verdict is to rent"},
    [FLAG_JSON] = {"--json", NULL, NULL, "print JSON"},
    [FLAG_CSV] = {"--csv", NULL, NULL, "print CSV"},
    [FLAG_TABLE] = {"--table", NULL, "NAME",
                    "which table --csv prints: lines (default), rows, months or demand"},
};

static bool takes(const command *chosen, flag_id flag) {
    return (chosen->flags >> flag) & 1;
}

// Sets `attached` to a value in the same word: --seed=7 or -n1000.
static flag_id find_flag(const char *word, const char **attached) {
    for (flag_id flag = 0; flag < FLAG_COUNT; flag++) {
        size_t length = strlen(FLAGS[flag].name);
        if (strncmp(word, FLAGS[flag].name, length) == 0 &&
            (!word[length] || word[length] == '=')) {
            *attached = word[length] ? word + length + 1 : NULL;
            return flag;
        }
        if (FLAGS[flag].letter && g_str_has_prefix(word, FLAGS[flag].letter)) {
            *attached = word[2] ? word + 2 : NULL;
            return flag;
        }
    }
    return FLAG_COUNT;
}

static bg_status refuse_flag(const command *chosen, const char *word, bg_diag *diag) {
    g_autofree char *name = g_strndup(word, strcspn(word, "="));
    bg_guess guess = bg_guess_start(name);
    for (flag_id flag = 0; flag < FLAG_COUNT; flag++)
        if (takes(chosen, flag))
            bg_guess_offer(&guess, FLAGS[flag].name);
    g_autofree char *hint = bg_guess_hint(&guess);
    return bg_refuse(diag, BG_NOWHERE, NULL, "`buygate %s` has no flag %s. %s", chosen->name, name,
                     hint);
}

bg_status arguments_parse(const command *chosen, char **words, arguments *given, bg_diag *diag) {
    given->operands = g_ptr_array_new();
    for (flag_id flag = 0; flag < FLAG_COUNT; flag++)
        given->values[flag] = g_ptr_array_new();
    for (bool only_operands = false; *words; words++) {
        if (only_operands || **words != '-' || !(*words)[1]) {
            g_ptr_array_add(given->operands, *words);
            continue;
        }
        only_operands = strcmp(*words, "--") == 0;
        if (only_operands)
            continue;
        const char *value = NULL;
        flag_id flag = find_flag(*words, &value);
        if (flag == FLAG_COUNT || !takes(chosen, flag))
            return refuse_flag(chosen, *words, diag);
        if (!FLAGS[flag].value && value)
            return bg_refuse(diag, BG_NOWHERE, FLAGS[flag].name, "takes no value.");
        if (FLAGS[flag].value && !value && words[1] && !g_str_has_prefix(words[1], "--"))
            value = *++words;
        if (FLAGS[flag].value && (!value || !*value))
            return bg_refuse(diag, BG_NOWHERE, FLAGS[flag].name, "needs a value: %s.",
                             FLAGS[flag].help);
        g_ptr_array_add(given->values[flag], (char *)(value ? value : ""));
    }
    if (given->operands->len < chosen->least_operands ||
        given->operands->len > chosen->most_operands)
        return bg_refuse(diag, BG_NOWHERE, NULL, "the usage is `buygate %s %s`, as in `%s`.",
                         chosen->name, chosen->operands, chosen->example);
    return BG_OK;
}

void arguments_clear(arguments *given) {
    g_ptr_array_unref(given->operands);
    for (flag_id flag = 0; flag < FLAG_COUNT; flag++)
        g_ptr_array_unref(given->values[flag]);
}

void print_command_help(const command *chosen) {
    printf("Usage: buygate %s %s\n\n%c%s.\n%s", chosen->name, chosen->operands,
           g_ascii_toupper(*chosen->summary), chosen->summary + 1, chosen->flags ? "\n" : "");
    for (flag_id flag = 0; flag < FLAG_COUNT; flag++) {
        g_autofree char *usage =
            g_strdup_printf("%s%s%s %s", FLAGS[flag].letter ? FLAGS[flag].letter : "",
                            FLAGS[flag].letter ? ", " : "", FLAGS[flag].name,
                            FLAGS[flag].value ? FLAGS[flag].value : "");
        if (takes(chosen, flag))
            printf("  %-22s%s\n", usage, FLAGS[flag].help);
    }
    printf("\nExample:\n  %s\n", chosen->example);
}

const char *flag_text(const arguments *given, flag_id flag) {
    const GPtrArray *values = given->values[flag];
    return values->len ? values->pdata[values->len - 1] : NULL;
}

bg_status flag_whole(const arguments *given, flag_id flag, uint64_t least, uint64_t most,
                     uint64_t *value, bg_diag *diag) {
    const char *text = flag_text(given, flag);
    guint64 whole = 0;
    bg_number number;
    if (!text)
        return BG_OK;
    // Plain digits are read exactly, since a seed can have more of them than a double holds.
    bool read = g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64, &whole, NULL);
    if (!read && !bg_number_parse(text, &number) && !number.percent && number.value >= 0 &&
        number.value < 0x1p53 && number.value == floor(number.value)) {
        whole = (guint64)number.value;
        read = true;
    }
    if (!read || whole < least || whole > most)
        return bg_refuse(diag, BG_NOWHERE, FLAGS[flag].name,
                         "must be a whole number from %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT
                         ", not '%s'.",
                         least, most, text);
    *value = whole;
    return BG_OK;
}

bg_status flag_share(const arguments *given, flag_id flag, double *share, bg_diag *diag) {
    const char *text = flag_text(given, flag);
    bg_number number;
    if (!text)
        return BG_OK;
    if (bg_number_parse(text, &number) || number.value <= 0 || number.value >= 1)
        return bg_refuse(
            diag, BG_NOWHERE, FLAGS[flag].name,
            "must be a share above 0 and below 100%%, such as 0.1%% or 0.001, not '%s'.", text);
    *share = number.value;
    return BG_OK;
}

bg_status flag_choice(const arguments *given, flag_id flag, const char *const *choices,
                      size_t count, int *choice, bg_diag *diag) {
    const char *text = flag_text(given, flag);
    if (!text)
        return BG_OK;
    for (size_t i = 0; i < count; i++) {
        if (bg_same_word(choices[i], text)) {
            *choice = (int)i;
            return BG_OK;
        }
    }
    bg_guess guess = bg_guess_start(text);
    for (size_t i = 0; i < count; i++)
        bg_guess_offer(&guess, choices[i]);
    g_autofree char *hint = bg_guess_hint(&guess);
    return bg_refuse(diag, BG_NOWHERE, FLAGS[flag].name, "'%s' is not a choice. %s", text, hint);
}
