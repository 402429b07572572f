// Warns of what was written but has no effect in any option: usually a slip, and a silent one.
#include "scenario/reader.h"
#include "tco/meaning.h"
#include "tco/usage.h"

// A field that says why it does nothing speaks for the input that it uses.
static void warn_of_shared(bg_reader *reader, const bg_value *shared, const char *const *idle) {
    const bg_scenario *scenario = reader->scenario;
    const bg_value *user = NULL;
    for (size_t ref = 0; ref < scenario->value_count; ref++) {
        const bg_value *value = &scenario->values[ref];
        if (!value->field || value->origin != BG_WRITTEN || !bg_follows(scenario, value, shared))
            continue;
        if (idle[ref])
            return;
        user = user ? user : value;
    }
    if (user)
        bg_warn(reader->diag, shared->place, shared->path,
                "does nothing: %s uses it, but has no effect in any option.", user->path);
    else
        bg_warn(reader->diag, shared->place, shared->path,
                "nothing uses this input. Put `{use: %s}` on a field, or remove it.", shared->path);
}

// The appendix may still compare ways to pay by it.
static bool is_term_of_finance(bg_field_id field) {
    return field == BG_F_APR || field == BG_F_DOWN_PAYMENT || field == BG_F_FINANCE_MONTHS ||
           field == BG_F_LEASE_RATE;
}

void bg_warn_of_unused(bg_reader *reader) {
    const bg_scenario *scenario = reader->scenario;
    g_autofree const char **idle = g_new0(const char *, scenario->value_count);
    g_autofree bool *used = bg_values_in_use(scenario, idle);
    for (size_t ref = 0; ref < scenario->value_count; ref++) {
        const bg_value *value = &scenario->values[ref];
        if (used[ref] || value->origin != BG_WRITTEN ||
            BG_FIELDS[value->field].section == BG_IN_QUOTE)
            continue;
        if (!value->field)
            warn_of_shared(reader, value, idle);
        else if (idle[ref] && (value->number != 0 || value->form != BG_FIXED ||
                               value->field == BG_F_VENDOR || value->field == BG_F_HOLDING_NAME))
            bg_warn(reader->diag, value->place, value->path, "does nothing%s: %s.",
                    is_term_of_finance(value->field) ? " to the verdict" : "", idle[ref]);
        else if (value->form == BG_DRAWN)
            bg_warn(reader->diag, value->place, value->path,
                    "nothing uses this input: no option that it applies to has %s.",
                    BG_FIELDS[value->field].section == BG_IN_CONTRACT ? "the contract" : "a fleet");
    }
}
