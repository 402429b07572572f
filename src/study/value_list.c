#include "study/value_list.h"

#include "base/number.h"

#include <string.h>

static const char DIGITS[] = "0123456789";

// One to three digits before it, which are no decimals and no part of a name, and three after.
static bool could_mark_thousands(const char *list, const char *comma) {
    const char *start = comma;
    while (start > list && g_ascii_isdigit(start[-1]))
        start--;
    bool starts_number = start == list || !(start[-1] == '.' || g_ascii_isalpha(start[-1]));
    return starts_number && start < comma && comma - start <= 3 &&
           (*start != '0' || comma - start == 3) && strspn(comma + 1, DIGITS) == 3;
}

// The closing quote, or the end of the text.
static const char *end_of_quoted(const char *at) {
    char quote = *at++;
    for (; *at && (*at != quote || (quote == '\'' && at[1] == quote)); at++)
        at += at[1] && *at == (quote == '"' ? '\\' : quote);
    return at;
}

// The commas outside brackets and quotes. False if one of those is left open.
static bool find_commas(const char *list, GPtrArray *commas) {
    int depth = 0;
    char before = ',';
    for (const char *at = list; *at; at++) {
        // Elsewhere it is an apostrophe.
        if (strchr("\"'", *at) && strchr(",:[{", before))
            at = end_of_quoted(at);
        if (!*at)
            return false;
        depth += (*at == '{' || *at == '[') - (depth > 0 && (*at == '}' || *at == ']'));
        if (*at == ',' && depth == 0)
            g_ptr_array_add(commas, (char *)at);
        if (*at != ' ')
            before = *at;
    }
    return depth == 0;
}

static GPtrArray *split(const char *list, const GPtrArray *commas, bool keeps_thousands) {
    GPtrArray *values = g_ptr_array_new_with_free_func(g_free);
    const char *start = list;
    for (guint i = 0; i <= commas->len; i++) {
        const char *end = i < commas->len ? commas->pdata[i] : strchr(start, '\0');
        if (*end && keeps_thousands && could_mark_thousands(list, end))
            continue;
        g_ptr_array_add(values, g_strstrip(g_strndup(start, (size_t)(end - start))));
        start = end + 1;
    }
    return values;
}

static bool all_are_money(const GPtrArray *values) {
    for (guint i = 0; i < values->len; i++) {
        const char *text = values->pdata[i];
        if (g_unichar_type(g_utf8_get_char(text + (*text == '-'))) != G_UNICODE_CURRENCY_SYMBOL)
            return false;
    }
    return true;
}

// 100,200,300 is three values, but 40,000,50,000 and 12,500,15,750 are hardly four.
static bool are_in_order(const GPtrArray *values) {
    bool rising = true, falling = true;
    double before = 0;
    for (guint i = 0; i < values->len; i++) {
        const char *text = values->pdata[i];
        bg_number number;
        if (bg_number_parse(text, &number) || number.currency ||
            (text[0] == '0' && g_ascii_isdigit(text[1])))
            return false;
        rising &= i == 0 || number.value > before;
        falling &= i == 0 || number.value < before;
        before = number.value;
    }
    return rising || falling;
}

static const char *choose_reading(const char *list, GPtrArray **values) {
    g_autoptr(GPtrArray) commas = g_ptr_array_new();
    if (!g_utf8_validate(list, -1, NULL))
        return "is not UTF-8 text";
    if (!find_commas(list, commas))
        return "leaves a bracket or a quote open. Close it";
    g_autoptr(GPtrArray) apart = split(list, commas, false);
    g_autoptr(GPtrArray) grouped = split(list, commas, true);
    bool spaced = false;
    for (guint i = 0; i < commas->len; i++)
        spaced |= ((const char *)commas->pdata[i])[1] == ' ';
    if (g_ptr_array_find_with_equal_func(apart, "", g_str_equal, NULL))
        return "has an empty value. Write it like 2,4,6, and in single quotes if it has a $";
    if (spaced || apart->len == grouped->len || (grouped->len > 1 && all_are_money(grouped)))
        *values = g_steal_pointer(&grouped);
    else if (are_in_order(apart))
        *values = g_steal_pointer(&apart);
    return *values ? NULL
                   : "could be read two ways, since a comma may mark thousands. Put a space after "
                     "each comma between values, as in '40,000, 50,000', or write 40k,50k";
}

GPtrArray *bg_split_values(const char *list, const char *field, bg_diag *diag) {
    GPtrArray *values = NULL;
    const char *problem = choose_reading(list, &values);
    if (problem)
        bg_refuse(diag, BG_NOWHERE, field, "'%s' %s.", list, problem);
    return values;
}
