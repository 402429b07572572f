// Single values: text, flags, choices and numbers.
#include "base/number.h"
#include "base/text.h"
#include "scenario/reader.h"

#include <math.h>
#include <string.h>

const bg_field BG_ANY_NUMBER = {
    .unit = BG_PLAIN, .min = -BG_GREATEST_NUMBER, .max = BG_GREATEST_NUMBER};

static bool expect(bg_reader *reader, const bg_node *node, const char *path, unsigned type,
                   const char *wanted) {
    static const char *const found[] = {"a single value", "`key: value` pairs", "a list"};
    if (bg_node_is_empty(node))
        bg_refuse(reader->diag, node->place, path, "has no value. Give it %s, or remove the line.",
                  wanted);
    else if (node->type != type)
        bg_refuse(reader->diag, node->place, path, "expected %s, but found %s.", wanted,
                  found[node->type]);
    return node->type == type && !bg_node_is_empty(node);
}

bool bg_expect_map(bg_reader *reader, const bg_node *node, const char *path) {
    return expect(reader, node, path, BG_MAP, "`key: value` pairs");
}

bool bg_expect_list(bg_reader *reader, const bg_node *node, const char *path) {
    return expect(reader, node, path, BG_LIST, "a list, as `[a, b]` or lines that start with `- `");
}

bool bg_expect_at_most(bg_reader *reader, const bg_node *node, const char *path, size_t limit) {
    if (node->count > limit)
        bg_refuse(reader->diag, node->place, path, "has more than %s entries, which is the limit.",
                  bg_count((double)limit).s);
    return node->count <= limit;
}

bool bg_expect_text(bg_reader *reader, const bg_node *node, const char *path) {
    return expect(reader, node, path, BG_SCALAR, "a single value");
}

int bg_read_choice(bg_reader *reader, const bg_node *node, const char *path,
                   const char *const *choices) {
    if (!bg_expect_text(reader, node, path))
        return -1;
    for (int i = 0; choices[i]; i++)
        if (bg_same_word(choices[i], node->text))
            return i;
    bg_guess guess = bg_guess_start(node->text);
    for (int i = 0; choices[i]; i++)
        bg_guess_offer(&guess, choices[i]);
    g_autofree char *hint = bg_guess_hint(&guess);
    bg_refuse(reader->diag, node->place, path, "'%s' is not a choice here. %s", node->text, hint);
    return -1;
}

bool bg_read_flag(bg_reader *reader, const bg_node *node, const char *path, bool *flag) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", NULL};
    int choice = bg_read_choice(reader, node, path, words);
    *flag = choice % 2 == 1;
    return choice >= 0;
}

static const char *unit_problem(const bg_reader *reader, const bg_field *field, bg_number number) {
    bool plain = strcmp(field->unit, BG_PLAIN) == 0;
    if (number.percent && !plain && !bg_unit_is_percent(field->unit))
        return "is a percentage, but this field is not. Write the amount itself";
    if (number.currency && !plain && !strchr(field->unit, '$'))
        return "is money, but this field is not. Remove the currency sign";
    if (number.currency && !strstr(reader->scenario->currency, number.currency) &&
        !(*number.currency == '$' && bg_in_dollars(reader->scenario)))
        return "is not in the scenario's currency. Convert it, or set `currency` at the top";
    if (field->in_billions && !number.magnitude && number.value > field->max)
        return "is too large: this field counts billions. Write 7 or 7B for seven billion";
    return NULL;
}

// Much of Europe writes forty thousand as 40.000, and nobody writes forty so.
static bool may_group_with_point(const char *text, const bg_field *field, bg_number number) {
    static const char digits[] = "0123456789";
    if (number.percent || number.magnitude || strcmp(field->unit, BG_PLAIN) == 0 ||
        strstr(field->unit, "/GPU-hour") || bg_unit_is_percent(field->unit))
        return false;
    text += strcspn(text, digits);
    size_t whole = strspn(text, digits);
    return fabs(number.value) >= 1 && whole <= 3 && text[whole] == '.' &&
           strspn(text + whole + 1, digits) == 3 && text[whole + 3] == '0' &&
           g_ascii_tolower(text[whole + 4]) != 'e';
}

bool bg_read_number(bg_reader *reader, const bg_node *node, const char *path, const bg_field *field,
                    double *value) {
    if (!expect(reader, node, path, BG_SCALAR, "a number"))
        return false;
    bg_number number;
    const char *problem = bg_number_parse(node->text, &number);
    problem = problem ? problem : unit_problem(reader, field, number);
    if (problem) {
        bg_refuse(reader->diag, node->place, path, "'%s' %s.", node->text, problem);
        return false;
    }
    if (bg_unit_is_percent(field->unit) && !number.percent && fabs(number.value) > 1) {
        bg_refuse(reader->diag, node->place, path, "'%s' would be %s. Write %s%% or %s.",
                  node->text, bg_percent(number.value).s, bg_exact(number.value).s,
                  bg_plain(number.value / 100).s);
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

bool bg_refuse_split_number(bg_reader *reader, const bg_node *entry, const char *path) {
    if (!g_ascii_isdigit(entry->key[0]) || !bg_node_is_empty(entry))
        return false;
    bg_refuse(reader->diag, entry->key_place, path,
              "inside { }, a comma ends the value, which cuts '%s' off the number before it. Write "
              "230000, 230k or 2.99, with no comma.",
              entry->key);
    return true;
}
