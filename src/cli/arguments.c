#include "cli/arguments.h"

#include "base/setting.h"
#include "base/text.h"

#include <string.h>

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
                             flag_of(chosen, flag).help);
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

const char *flag_text(const arguments *given, flag_id flag) {
    const GPtrArray *values = given->values[flag];
    return values->len ? values->pdata[values->len - 1] : NULL;
}

bg_status flag_whole(const arguments *given, flag_id flag, uint64_t least, uint64_t most,
                     uint64_t *value, bg_diag *diag) {
    const char *text = flag_text(given, flag);
    return text ? bg_setting_whole(FLAGS[flag].name, text, least, most, value, diag) : BG_OK;
}

bg_status flag_share(const arguments *given, flag_id flag, double *share, bg_diag *diag) {
    const char *text = flag_text(given, flag);
    return text ? bg_setting_share(FLAGS[flag].name, text, share, diag) : BG_OK;
}

bg_status flag_choice(const arguments *given, flag_id flag, const char *const *choices,
                      size_t count, int *choice, bg_diag *diag) {
    const char *text = flag_text(given, flag);
    return text ? bg_setting_choice(FLAGS[flag].name, text, choices, count, choice, diag) : BG_OK;
}
