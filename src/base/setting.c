#include "base/setting.h"

#include "base/number.h"
#include "base/text.h"

#include <math.h>

bg_status bg_setting_whole(const char *name, const char *text, uint64_t least, uint64_t most,
                           uint64_t *value, bg_diag *diag) {
    guint64 whole = 0;
    bg_number number;
    // Plain digits are read exactly, since a seed can have more of them than a double holds.
    bool read = g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64, &whole, NULL);
    if (!read && !bg_number_parse(text, &number) && !number.percent && number.value >= 0 &&
        number.value < 0x1p53 && number.value == floor(number.value)) {
        whole = (guint64)number.value;
        read = true;
    }
    if (!read || whole < least || whole > most)
        return bg_refuse(diag, BG_NOWHERE, name,
                         "must be a whole number from %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT
                         ", not '%s'.",
                         least, most, text);
    *value = whole;
    return BG_OK;
}

bg_status bg_setting_share(const char *name, const char *text, double *share, bg_diag *diag) {
    bg_number number;
    if (bg_number_parse(text, &number) || number.value <= 0 || number.value >= 1)
        return bg_refuse(
            diag, BG_NOWHERE, name,
            "must be a share above 0 and below 100%%, such as 0.1%% or 0.001, not '%s'.", text);
    *share = number.value;
    return BG_OK;
}

bg_status bg_setting_choice(const char *name, const char *text, const char *const *choices,
                            size_t count, int *choice, bg_diag *diag) {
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
    return bg_refuse(diag, BG_NOWHERE, name, "'%s' is not a choice. %s", text, hint);
}
