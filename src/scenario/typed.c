// One field's value, read as its type says.
#include "base/calendar.h"
#include "scenario/reader.h"

static bool read_date(bg_reader *reader, const bg_node *node, bg_value *value) {
    if (!bg_expect_text(reader, node, value->path))
        return false;
    bg_date date;
    bg_date_status status = bg_date_parse(node->text, BG_DATES_UNKNOWN, &date, NULL);
    if (status != BG_DATE_OK) {
        bg_refuse(reader->diag, node->place, value->path,
                  "'%s' %s. Write it as 2027-01 or 2027-01-15.", node->text,
                  status == BG_DATE_AMBIGUOUS ? "could be day first or month first"
                                              : "is not a date");
        return false;
    }
    value->number = bg_date_month_number(date);
    value->text = bg_pool_printf(reader->pool, date.day ? "%d-%02d-%02d" : "%d-%02d", date.year,
                                 date.month, date.day);
    return true;
}

static bool read_month(bg_reader *reader, const bg_node *node, bg_value *value) {
    if (!bg_expect_text(reader, node, value->path))
        return false;
    value->number = bg_month_of_year(node->text);
    if (value->number == 0)
        bg_refuse(reader->diag, node->place, value->path,
                  "'%s' is not a month of the year. Write it as April or 4.", node->text);
    return value->number > 0;
}

// `us, eu` means what `[us, eu]` does.
static const bg_node *as_list(bg_reader *reader, const bg_node *node) {
    if (node->type != BG_SCALAR)
        return node;
    g_auto(GStrv) words = g_strsplit(node->text, ",", -1);
    bg_node *list = bg_pool_new(reader->pool, bg_node, 1);
    *list = (bg_node){.type = BG_LIST, .place = node->place, .count = g_strv_length(words)};
    list->children = bg_pool_new(reader->pool, bg_node *, list->count);
    for (size_t i = 0; i < list->count; i++) {
        list->children[i] = bg_node_copy(node, reader->pool);
        list->children[i]->text = bg_pool_printf(reader->pool, "%s", g_strstrip(words[i]));
    }
    return list;
}

// For a list of choices, the number has one bit for each.
static bool read_words(bg_reader *reader, const bg_node *node, const bg_field *field,
                       bg_value *value) {
    const bg_node *list = bg_node_is_empty(node) ? node : as_list(reader, node);
    if (!bg_expect_list(reader, list, value->path) ||
        !bg_expect_at_most(reader, list, value->path, BG_MOST_WORDS))
        return false;
    unsigned chosen = 0;
    value->words = bg_pool_new(reader->pool, const char *, list->count + 1);
    for (size_t i = 0; i < list->count; i++) {
        const bg_node *word = list->children[i];
        if (!bg_expect_text(reader, word, value->path))
            return false;
        int choice = field->choices ? bg_read_choice(reader, word, value->path, field->choices) : 0;
        if (choice < 0)
            return false;
        chosen |= 1U << choice;
        value->words[i] = word->text;
    }
    value->number = chosen;
    return true;
}

static bool names_nobody(const bg_node *node) {
    return bg_node_is_empty(node) ||
           (node->type == BG_SCALAR &&
            g_regex_match_simple(
                "^\\W*(tb[acd]|to ?do|n/?a|no|none|no[ -]?one|nobody|unknown|false)?\\W*$",
                node->text, G_REGEX_CASELESS, 0));
}

bool bg_read_typed(bg_reader *reader, const bg_node *node, const bg_field *field, bg_value *value) {
    bool flag = false;
    value->text = node->text;
    switch (field->type) {
    case BG_FLAG_FIELD:
        if (!bg_read_flag(reader, node, value->path, &flag))
            return false;
        value->number = flag;
        return true;
    case BG_CHOICE_FIELD:
        value->number = bg_read_choice(reader, node, value->path, field->choices);
        return value->number >= 0;
    case BG_TEXT_FIELD:
        // A line not yet filled in, which the gate holds against the purchase.
        if (value->field == BG_F_OPS_OWNER && names_nobody(node)) {
            value->text = "";
            return true;
        }
        return bg_expect_text(reader, node, value->path);
    case BG_DATE_FIELD:
        return read_date(reader, node, value);
    case BG_MONTH_FIELD:
        return read_month(reader, node, value);
    case BG_WORDS_FIELD:
        return read_words(reader, node, field, value);
    case BG_PROFILE_FIELD:
        return bg_read_profile(reader, node, value);
    case BG_SCHEDULE_FIELD:
        return bg_read_schedule(reader, node, value);
    default:
        return bg_read_quantity(reader, node, field, value);
    }
}
