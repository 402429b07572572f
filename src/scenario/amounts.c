// Numbers in their field's unit and range.
#include "base/number.h"
#include "scenario/reader.h"

#include <math.h>
#include <string.h>

const bg_field BG_ANY_NUMBER = {
    .unit = BG_PLAIN, .min = -BG_GREATEST_NUMBER, .max = BG_GREATEST_NUMBER};

static const char *unit_problem(const bg_reader *reader, const bg_field *field, bg_number number) {
    bool plain = strcmp(field->unit, BG_PLAIN) == 0;
    if (number.percent && !plain && !bg_unit_is_percent(field->unit))
        return "is a percentage, but this field is not. Write the amount itself";
    if (number.currency && !plain && !strchr(field->unit, '$'))
        return "is money, but this field is not. Remove the currency sign";
    if (number.currency && !strstr(reader->scenario->currency, number.currency) &&
        !(*number.currency == '$' && bg_in_dollars(reader->scenario)))
        return "is not in the scenario's currency. Convert it, or set `currency` at the top";
    if (number.magnitude >= 6 &&
        (strcmp(field->unit, "# months") == 0 || strcmp(field->unit, "month #") == 0))
        return "is millions of months. Write the number of months alone";
    if (field->in_billions && !number.magnitude && number.value > field->max)
        return "is too large: this field counts billions. Write 7 or 7B for seven billion";
    return NULL;
}

// Much of Europe writes forty thousand as 40.000. Nobody writes forty so, nor a sum of money to
// three decimals unless it is the price of something small.
static bool may_group_with_point(const char *text, const bg_field *field, bg_number number) {
    static const char digits[] = "0123456789";
    if (number.percent || number.magnitude || strcmp(field->unit, BG_PLAIN) == 0 ||
        strstr(field->unit, "/GPU-hour") || bg_unit_is_percent(field->unit))
        return false;
    bool is_sum = strcmp(field->unit, BG_MONEY) == 0 || strstr(field->unit, "$#/month") ||
                  strstr(field->unit, "$#/node");
    text += strcspn(text, digits);
    size_t whole = strspn(text, digits);
    return fabs(number.value) >= 1 && whole <= 3 && text[whole] == '.' &&
           strspn(text + whole + 1, digits) == 3 && (is_sum || text[whole + 3] == '0') &&
           g_ascii_tolower(text[whole + 4]) != 'e';
}

// Ranges and units are what people most often add to a number.
static void refuse_number(bg_reader *reader, const bg_node *node, const char *path,
                          const bg_field *field, const char *problem) {
    bool unreadable = strstr(problem, "not a number") != NULL;
    g_autofree char *text = g_utf8_make_valid(node->text, -1);
    if (unreadable && field->key && !field->decided &&
        g_regex_match_simple("^[^-]*\\d[kM%]? *(-|\u2013|\\.\\.|\u00B1|\\+/-) *\\D?[1-9]", text, 0,
                             0))
        bg_refuse(reader->diag, node->place, path,
                  "'%s' is not a number. Write a range with `to`, as in 250k to 320k.", text);
    else if (unreadable && strcmp(field->unit, BG_PLAIN) != 0 && !bg_unit_is_percent(field->unit) &&
             g_regex_match_simple("^\\D?[\\d.,]+ *(/|[a-zA-Z]{2})", text, 0, 0))
        bg_refuse(reader->diag, node->place, path,
                  "'%s' is not a number. Leave out the unit: here 12 means %s.", text,
                  bg_amount(12, field->unit, reader->scenario->currency).s);
    else if (strcmp(field->unit, "month #") == 0 &&
             g_regex_match_simple("\\b20\\d\\d\\b", text, 0, 0))
        bg_refuse(reader->diag, node->place, path,
                  "'%s' is not a number. Count the months from `start`, which is month 0.", text);
    else
        bg_refuse(reader->diag, node->place, path, "'%s' %s.", text, problem);
}

bool bg_read_number(bg_reader *reader, const bg_node *node, const char *path, const bg_field *field,
                    double *value) {
    if (!bg_expect_number(reader, node, path))
        return false;
    bg_number number;
    const char *problem = bg_number_parse(node->text, &number);
    problem = problem ? problem : unit_problem(reader, field, number);
    if (problem) {
        refuse_number(reader, node, path, field, problem);
        return false;
    }
    if (bg_unit_is_percent(field->unit) && !number.percent && fabs(number.value) >= 1000) {
        bg_refuse(reader->diag, node->place, path,
                  "'%s' looks like an amount, but this is a share. Write one such as 20%%.",
                  node->text);
        return false;
    }
    if (bg_unit_is_percent(field->unit) && !number.percent && fabs(number.value) > 1) {
        // A cover of 1.2 is likelier to mean 120% than 1.2%.
        const bool plausible = number.value > 0 && number.value <= fmin(field->max, 3);
        bg_refuse(reader->diag, node->place, path, "'%s' would be %s. %s %s%% or %s.", node->text,
                  bg_percent(number.value).s,
                  plausible ? "If you mean that, write it with the sign. If not, write" : "Write",
                  bg_exact(number.value).s, bg_plain(number.value / 100).s);
        return false;
    }
    if (may_group_with_point(node->text, field, number))
        bg_warn(reader->diag, node->place, path,
                "'%s' is read as %s. If the point marks thousands, leave it out.", node->text,
                bg_exact(number.value).s);
    *value = field->in_billions && number.magnitude ? number.value / 1e9 : number.value;
    if (fabs(*value) > BG_GREATEST_NUMBER)
        bg_refuse(reader->diag, node->place, path, "'%s' is too large. The limit is 1e18.",
                  node->text);
    return fabs(*value) <= BG_GREATEST_NUMBER;
}

bool bg_suffix_left_off(const char *bare, const char *other, const bg_field *field) {
    bg_number low, high;
    if (bg_number_parse(bare, &low) || bg_number_parse(other, &high) || low.value == 0 ||
        field->in_billions)
        return false;
    return (high.percent && !low.percent) ||
           (high.magnitude && !low.magnitude && low.value * pow(10, high.magnitude) < high.value);
}

char *bg_range_text(const bg_reader *reader, const bg_field *field) {
    const char *unit = bg_unit_is_percent(field->unit) ? BG_PERCENT : BG_PLAIN;
    bool open = field->min != round(field->min) &&
                fabs(field->min - round(field->min)) < 2 * BG_LEAST_POSITIVE;
    bg_word min =
        bg_amount(open ? round(field->min) : field->min, unit, reader->scenario->currency);
    bg_word max = bg_amount(field->max, unit, reader->scenario->currency);
    if (field->max >= BG_GREATEST_NUMBER)
        return g_strdup_printf("%s %s", open ? "above" : "at least", min.s);
    return g_strdup_printf(open ? "above %s and at most %s" : "between %s and %s", min.s, max.s);
}

bool bg_check_range(bg_reader *reader, bg_place place, const char *path, const bg_field *field,
                    double number) {
    if (number >= field->min && number <= field->max && (!field->whole || number == floor(number)))
        return true;
    g_autofree char *range = bg_range_text(reader, field);
    bg_word shown = bg_unit_is_percent(field->unit) ? bg_percent(number) : bg_exact(number);
    bg_refuse(reader->diag, place, path, "must be %s%s, not %s.",
              field->whole ? "a whole number " : "", range, shown.s);
    return false;
}
