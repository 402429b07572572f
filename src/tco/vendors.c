#include "tco/vendors.h"

#include "base/text.h"

#include <string.h>

// The words of a text in lower case, each between spaces: " us east 1 ".
static char *spaced_words(const char *text) {
    g_autofree char *lower = g_utf8_casefold(text, -1);
    GString *words = g_string_new(" ");
    for (const char *at = lower; *at; at++) {
        if (g_ascii_isalnum(*at) || (*at & 0x80))
            g_string_append_c(words, *at);
        else if (words->str[words->len - 1] != ' ')
            g_string_append_c(words, ' ');
    }
    return g_string_free(words->str[words->len - 1] == ' ' ? words : g_string_append_c(words, ' '),
                         FALSE);
}

static bool mentions(const char *text, const char *phrase) {
    g_autofree char *words = spaced_words(text), *wanted = spaced_words(phrase);
    return strstr(words, wanted) != NULL;
}

static const char *flag_objection(const bg_value *flag, bool wanted, const char *unknown,
                                  const char *wrong) {
    return !flag->path ? unknown : (flag->number != 0) == wanted ? NULL : wrong;
}

static const char *objection(const bg_scenario *scenario, const bg_record *vendor, bg_need need) {
    const char *fabric = bg_value_of(scenario, vendor, BG_F_FABRIC)->text;
    switch (need) {
    case BG_NEEDS_DATA_BAR:
        return flag_objection(bg_value_of(scenario, vendor, BG_F_DATA_BAR), true,
                              "not known to pass the data bar", "fails the data bar");
    case BG_NEEDS_STOCK:
        return flag_objection(bg_value_of(scenario, vendor, BG_F_IN_STOCK), true, "stock unknown",
                              "out of stock");
    case BG_NEEDS_PRIVACY:
        return flag_objection(bg_value_of(scenario, vendor, BG_F_MARKETPLACE), false,
                              "not known whether it is a marketplace", "a marketplace");
    default:
        if (!fabric)
            return "fabric unknown, and InfiniBand is required";
        bool denied = mentions(fabric, "no") || mentions(fabric, "not") ||
                      mentions(fabric, "without") || mentions(fabric, "non infiniband") ||
                      mentions(fabric, "non ib");
        return !denied && (mentions(fabric, "infiniband") || mentions(fabric, "ib"))
                   ? NULL
                   : "no InfiniBand";
    }
}

static const char *region_objection(const char *const *allowed, const char *region) {
    if (!allowed || !*allowed)
        return NULL;
    if (!region)
        return "region unknown";
    for (; *allowed; allowed++)
        if (mentions(region, *allowed))
            return NULL;
    return "outside the regions allowed";
}

char *bg_vendor_objection(const bg_scenario *scenario, const bg_record *terms,
                          const bg_vendor *vendor) {
    g_autoptr(GPtrArray) reasons = g_ptr_array_new();
    unsigned needs = (unsigned)bg_choice(scenario, terms, BG_F_REQUIRE);
    for (bg_need need = 0; need <= BG_NEEDS_PRIVACY; need++)
        if (needs & (1U << need) && objection(scenario, &vendor->fields, need))
            g_ptr_array_add(reasons, (char *)objection(scenario, &vendor->fields, need));
    const char *region =
        region_objection(bg_value_of(scenario, terms, BG_F_REGIONS)->words,
                         bg_value_of(scenario, &vendor->fields, BG_F_REGION)->text);
    if (region)
        g_ptr_array_add(reasons, (char *)region);
    g_ptr_array_add(reasons, NULL);
    return reasons->len > 1 ? g_strjoinv("; ", (char **)reasons->pdata) : NULL;
}
