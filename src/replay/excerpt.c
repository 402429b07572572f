#include "replay/excerpt.h"

#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum { OUTCOMES, INPUTS, ALL, PLAN, WORD_COUNT };
static const char *const WORDS[WORD_COUNT + 1] = {"outcomes", "inputs", "all", "plan", NULL};

const char *bg_column_name(const bg_study *study, size_t column) {
    const bg_outputs *outputs = &study->costing->outputs;
    if (column < bg_first_input_column(study))
        return outputs->about[column].name;
    const char *name = study->scenario->space.inputs[column - bg_first_input_column(study)].name;
    return g_strv_contains(WORDS, name) || bg_outputs_find(outputs, name) != BG_NO_OUTPUT
               ? bg_pool_printf(study->pool, "inputs.%s", name)
               : name;
}

// The columns, then the words.
static const char *choice_name(const bg_study *study, size_t choice) {
    size_t count = bg_column_count(study);
    return choice < count ? bg_column_name(study, choice) : WORDS[choice - count];
}

// Names may hold commas, so this is the longest one that starts the list. 0 if there is none.
static size_t match_name(const bg_study *study, const char *list, size_t *choice) {
    size_t longest = 0;
    for (size_t i = 0; i < bg_column_count(study) + WORD_COUNT; i++) {
        const char *name = choice_name(study, i);
        size_t length = strlen(name);
        if (length > longest && g_str_has_prefix(list, name) &&
            strchr(",", list[length + strspn(list + length, " ")])) {
            longest = length;
            *choice = i;
        }
    }
    return longest;
}

// Hints at one of the first `choices`.
static bg_status refuse_name(const bg_study *study, const char *list, size_t choices,
                             const char *flag, bg_diag *diag) {
    g_autofree char *name = g_strndup(list, strcspn(list, ","));
    bg_guess guess = bg_guess_start(name);
    for (size_t i = 0; i < choices; i++)
        bg_guess_offer(&guess, choice_name(study, i));
    g_autofree char *hint = bg_guess_hint(&guess);
    return bg_refuse(diag, BG_NOWHERE, flag, "the run has no outcome%s '%s'. %s",
                     choices > bg_first_input_column(study) ? " or input" : "", name, hint);
}

bg_status bg_choose_outcome(const bg_study *study, const char *name, const char *flag,
                            size_t *column, bg_diag *diag) {
    int found = bg_outputs_find(&study->costing->outputs, name);
    if (found == BG_NO_OUTPUT)
        return refuse_name(study, name, bg_first_input_column(study), flag, diag);
    *column = (size_t)found;
    return BG_OK;
}

static void add_once(GArray *columns, size_t column) {
    for (guint i = 0; i < columns->len; i++)
        if (g_array_index(columns, size_t, i) == column)
            return;
    g_array_append_val(columns, column);
}

bg_status bg_choose_columns(const bg_study *study, const char *list, const char *flag,
                            GArray *columns, bg_diag *diag) {
    size_t count = bg_column_count(study);
    do {
        list += strspn(list, ", ");
        size_t choice = 0, length = match_name(study, list, &choice);
        if (length == 0)
            return refuse_name(study, list, count + WORD_COUNT, flag, diag);
        for (size_t column = 0; column < count; column++)
            if (choice == column || choice == count + ALL ||
                choice == count + (column < bg_first_input_column(study) ? OUTCOMES : INPUTS))
                add_once(columns, column);
        list += length;
    } while (list[strspn(list, ", ")]);
    return BG_OK;
}

// A leading zero is most likely the end of a number such as 1,000.
static bool read_plan(char *text, double *plan) {
    bg_number number;
    g_strstrip(text);
    bool read = !bg_number_parse(text, &number) && !number.percent && !number.currency &&
                !(text[0] == '0' && g_ascii_isdigit(text[1]));
    *plan = number.value;
    return read && *plan >= 0 && *plan == floor(*plan);
}

bg_status bg_choose_plans(const bg_study *study, const char *list, const char *flag, GArray *ranges,
                          bg_diag *diag) {
    g_auto(GStrv) items = g_strsplit(list, ",", -1);
    for (char **item = items; *item; item++) {
        g_auto(GStrv) ends = g_strsplit(*item, "-", 2);
        double first = 0, last = 0;
        if (!ends[0] || !read_plan(ends[0], &first) || !read_plan(ends[ends[1] != NULL], &last) ||
            last < first)
            return bg_refuse(diag, BG_NOWHERE, flag,
                             "'%s' is not a plan or a range of plans. Write them like 0-99,500, "
                             "with no commas within a number.",
                             *item);
        if (last >= (double)study->recipe.plans)
            return bg_refuse(diag, BG_NOWHERE, flag,
                             "there is no plan %.0f. The run's plans are 0 to %" G_GUINT64_FORMAT
                             ".",
                             last, study->recipe.plans - 1);
        bg_plan_range range = {(uint64_t)first, (uint64_t)(last - first) + 1};
        g_array_append_val(ranges, range);
    }
    return BG_OK;
}
