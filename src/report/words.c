#include "report/words.h"

#include "base/text.h"
#include "study/findings.h"

#include <math.h>
#include <string.h>

G_GNUC_PRINTF(1, 2)
static bg_word word_of(const char *format, ...) {
    bg_word word;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(word.s, sizeof word.s, format, arguments);
    va_end(arguments);
    return word;
}

bg_word bg_counted(double count, const char *noun) {
    return word_of("%s %s%s", bg_count(count).s, noun, bg_plural(count));
}

// Sums that cancel leave dust.
static bool is_dust(double value, const char *unit) {
    return fabs(value) < (strchr(unit, '$') ? 1e-6 : 1e-12);
}

bg_word bg_in_unit(const bg_study *study, double value, const char *unit) {
    return bg_amount(is_dust(value, unit) ? 0 : value, unit, study->scenario->currency);
}

bg_word bg_as_given(const bg_study *study, double value, const char *unit) {
    return value < 1e9 ? bg_in_full(value, 0, unit, study->scenario->currency)
                       : bg_in_unit(study, value, unit);
}

bg_word bg_money(const bg_study *study, double value) {
    return bg_estimated(study, bg_certain(fabs(value) < 0.005 ? 0 : value), BG_MONEY);
}

bg_word bg_money_in_full(const bg_study *study, double value) {
    return bg_fixed(value, 0, BG_MONEY, study->scenario->currency);
}

bg_word bg_estimated(const bg_study *study, bg_estimate estimate, const char *unit) {
    return bg_estimate_text(is_dust(estimate.value, unit) ? 0 : estimate.value, estimate.se, unit,
                            study->scenario->currency);
}

bg_word bg_estimated_in_full(const bg_study *study, bg_estimate estimate, const char *unit) {
    if (bg_unit_is_percent(unit) && (estimate.value < 0.001 || estimate.value > 0.999))
        return bg_odds_in_full(study, estimate);
    // Cents are beside the point in a total.
    double least_error = strchr(unit, '$') && fabs(estimate.value) >= 100 ? 0.5 : 0;
    return bg_in_full(is_dust(estimate.value, unit) ? 0 : estimate.value,
                      fmax(estimate.se, least_error), unit, study->scenario->currency);
}

bg_word bg_money_size(const bg_study *study, bg_estimate estimate) {
    estimate.value = fabs(estimate.value) < 0.005 ? 0 : fabs(estimate.value);
    // An amount smaller than its error keeps a digit, or a sentence would speak of saving $0.
    if (estimate.value > 0 && estimate.se > estimate.value / 2)
        estimate.se = estimate.value / 2;
    return bg_estimated(study, estimate, BG_MONEY);
}

// Rounded up to one significant digit, or to two if the first is a 1.
static double rough(double margin) {
    double step = margin > 0 ? pow(10, floor(log10(margin / 2))) : 1;
    return ceil(margin / step - 1e-9) * step;
}

bg_word bg_margin(const bg_study *study, bg_estimate estimate, const char *unit) {
    double margin = bg_reach(estimate);
    if (!isfinite(margin))
        return word_of("± unknown");
    bool exact = !bg_study_is_uncertain(study) || bg_is_rounding(margin, estimate.value);
    return word_of("± %s", bg_in_unit(study, exact ? 0 : rough(margin), bg_bare_unit(unit)).s);
}

bg_word bg_odds(bg_estimate share) {
    if (share.value > 0 && share.value < 0.01)
        return word_of("under 1%%");
    if (share.value < 1 && share.value > 0.99)
        return word_of("over 99%%");
    return bg_fixed(share.value, 0, BG_PERCENT, "");
}

bg_word bg_odds_or_answer(const bg_study *study, bg_estimate share) {
    return bg_study_is_uncertain(study) ? bg_odds(share) : word_of(share.value > 0 ? "yes" : "no");
}

bg_word bg_odds_in_full(const bg_study *study, bg_estimate share) {
    if (!bg_study_is_uncertain(study) || share.value <= 0 || share.value >= 1)
        return bg_odds(share);
    bool fine = !(share.se >= 0.005);
    if (fine && (share.value < 0.001 || share.value > 0.999))
        return word_of(share.value < 0.5 ? "under 0.1%%" : "over 99.9%%");
    return fine ? bg_fixed(share.value, 1, BG_PERCENT, "") : bg_odds(share);
}

bg_word bg_outcome_text(const bg_study *study, int output, bg_estimate value) {
    const bg_outputs *outputs = &study->costing->outputs;
    if (isinf(value.value) && output == outputs->ratio)
        return word_of("infinite");
    if (isinf(value.value))
        return output == outputs->payback
                   ? word_of("not within %s", bg_counted(study->scenario->months, "month").s)
                   : word_of("over %s", bg_counted(study->scenario->months, "month").s);
    return bg_estimated(study, value, outputs->about[output].unit);
}

const char *bg_censoring_note(const bg_study *study, int output) {
    double cap = bg_censoring_limit(study, output);
    if (isnan(cap))
        return "";
    if (output != study->costing->outputs.payback)
        return bg_pool_printf(study->pool, ". Cash that lasts counts as %s",
                              bg_counted(cap, "month").s);
    return bg_pool_printf(study->pool, ". Not paying back within %s counts as %s",
                          bg_counted(study->scenario->months, "month").s,
                          bg_counted(cap, "month").s);
}

bg_word bg_saves_or_loses(double saving, bg_word size) {
    return bg_is_tie(saving) ? word_of("ties")
                             : word_of("%s %s", saving > 0 ? "saves" : "loses", size.s);
}

bg_word bg_less_or_more(const bg_study *study, bg_estimate saving) {
    return bg_is_tie(saving.value) ? word_of("the same as")
                                   : word_of("%s %s than", bg_money_size(study, saving).s,
                                             saving.value > 0 ? "less" : "more");
}

double bg_censored(const bg_study *study, int output, double value) {
    return isinf(value) ? bg_censoring_limit(study, output) : value;
}

double bg_reach(bg_estimate estimate) {
    return fmax(estimate.high - estimate.value, estimate.value - estimate.low);
}

const char *bg_odds_note(const bg_study *study, uint64_t plans, double reach) {
    if (!bg_study_is_uncertain(study) || !(reach > 0))
        return "";
    return bg_pool_printf(study->pool,
                          " Each chance rests on %s, with a 95%% margin of at most %s.",
                          bg_counted((double)plans, "plan").s, bg_percent(rough(reach)).s);
}

static size_t rows_on(const bg_option *option, bg_term term) {
    size_t count = 0;
    for (size_t i = 0; i < option->row_count; i++)
        count += option->rows[i].term == term;
    return count;
}

const char *bg_option_phrase(const bg_study *study, const bg_option *option) {
    static const char *const by_term[] = {"renting on demand", "renting reserved capacity",
                                          "renting spot capacity", "calling an API"};
    const bg_option *rent = &study->scenario->options[BG_LIKE_RENT];
    const bool faces_a_purchase =
        option == bg_baseline(study->scenario) && bg_candidate(study->scenario)->has_fleet;
    if (strcmp(option->name, "own") == 0 && option->has_fleet && !faces_a_purchase)
        return "owning";
    if (strcmp(option->name, "mixed") == 0)
        return "mixed sourcing";
    if (strcmp(option->name, "reserved") == 0 && !option->has_fleet &&
        rows_on(option, BG_RESERVED) > 0 && rows_on(rent, BG_RESERVED) == 0)
        return by_term[BG_RESERVED];
    if (strcmp(option->name, "keep") == 0 && option->holds[BG_EXISTING] && !option->has_fleet)
        return "making do with the existing nodes";
    if (strcmp(option->name, "rent") != 0)
        return bg_pool_printf(study->pool, "option '%s'", option->name);
    if (option->holds[BG_EXISTING])
        return "renting beside the existing nodes";
    if (option->holds[BG_CONTRACT])
        return "renting with contracts";
    if (rows_on(option, option->rows[0].term) == option->row_count)
        return by_term[option->rows[0].term];
    return rows_on(option, BG_RESERVED) + rows_on(option, BG_API) == 0 ? "renting by the hour"
                                                                       : "renting";
}

double bg_confidence(const bg_study *study) {
    return bg_base(study->scenario, &study->scenario->gate.fields, BG_F_CONFIDENCE);
}

const char *bg_the(const bg_study *study, const char *label) {
    const char *text = bg_in_sentence(study, label);
    return g_ascii_strncasecmp(text, "the ", 4) == 0 || strcmp(text, "utilization") == 0
               ? text
               : bg_pool_printf(study->pool, "the %s", text);
}

const char *bg_nodes_text(const bg_study *study, double nodes, const char *gpu) {
    return bg_pool_printf(study->pool, "%s %s node%s",
                          (nodes == floor(nodes) ? bg_count : bg_plain)(nodes).s, gpu,
                          bg_plural(nodes));
}

static void add_nodes(GPtrArray *parts, const bg_study *study, const bg_option *option,
                      const double *by_class) {
    for (size_t i = 0; i < option->class_count; i++)
        if (by_class[i] > 0)
            g_ptr_array_add(parts,
                            (char *)bg_nodes_text(study, by_class[i], option->classes[i].name));
}

const char *bg_nodes_phrase(const bg_study *study, const bg_option *option,
                            const double *by_class) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    add_nodes(parts, study, option, by_class);
    return parts->len ? bg_pool_adopt(study->pool, bg_join_words(parts, "and")) : NULL;
}

const char *bg_fleet_phrase(const bg_study *study, const bg_option *option) {
    const bg_account *account = bg_account_of(study, option);
    g_autofree double *nodes = g_new0(double, option->class_count);
    double later = 0;
    for (const bg_holding_account *order = account->holdings;
         order < account->holdings + account->holding_count; order++) {
        if (bg_is_first_order(option, order->holding))
            nodes[order->holding->gpu_class] +=
                order->holding->by_cover || order->holding->if_rent_above > 0
                    ? order->nodes
                    : order->holding->nodes;
        else
            later += order->holding->kind == BG_ORDER;
    }
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    add_nodes(parts, study, option, nodes);
    if (later > 0)
        g_ptr_array_add(parts, bg_pool_printf(study->pool, "%s%s", parts->len ? "" : "nodes in ",
                                              later == 1 ? "a later order"
                                                         : bg_counted(later, "later order").s));
    return parts->len ? bg_pool_adopt(study->pool, bg_join_words(parts, "and")) : NULL;
}

const char *bg_capitalized(const bg_study *study, const char *text) {
    return *text ? bg_pool_printf(study->pool, "%c%s", g_ascii_toupper(*text), text + 1) : text;
}

// Only the program's own words are changed: a user's may be a name.
const char *bg_in_sentence(const bg_study *study, const char *label) {
    const bg_outputs *outputs = &study->costing->outputs;
    bool ours = strcmp(label, "Utilization") == 0;
    for (size_t i = 0; i < study->scenario->space.path_count; i++)
        ours |= label == study->scenario->space.paths[i].label;
    for (size_t i = 0; i < outputs->outcome_count; i++)
        ours |= label == outputs->about[i].label;
    for (bg_field_id id = 1; id < BG_FIELD_COUNT; id++) {
        size_t length = strlen(BG_FIELDS[id].label);
        ours |= strncmp(label, BG_FIELDS[id].label, length) == 0 && g_ascii_islower(label[1]) &&
                (!label[length] || g_str_has_prefix(label + length, " ("));
    }
    return ours ? bg_pool_printf(study->pool, "%c%s", g_ascii_tolower(*label), label + 1) : label;
}

const char *bg_bare_unit(const char *unit) {
    return bg_unit_is_percent(unit) ? BG_PERCENT : strchr(unit, '$') ? BG_MONEY : BG_PLAIN;
}

const char *bg_axis_label(const bg_study *study, const char *label, const char *unit) {
    g_autoptr(GString) words = g_string_new(unit);
    g_string_replace(words, "#B", "billion", 0);
    g_string_replace(words, bg_bare_unit(unit), "", 0);
    g_string_replace(words, "/", "per ", 0);
    g_string_replace(words, "a year", "per year", 0);
    const char *rest = g_strstrip(words->str);
    g_autofree char *lower = g_ascii_strdown(label, -1);
    if (strstr(lower, rest))
        rest = "";
    return bg_pool_printf(study->pool, "%s%s%s", bg_capitalized(study, label), *rest ? ", " : "",
                          rest);
}

void bg_cell_money(bg_grid *table, const bg_study *study, double value) {
    bg_grid_number(table, value, bg_money_in_full(study, value));
}

void bg_cell_estimate(bg_grid *table, const bg_study *study, bg_estimate estimate,
                      const char *unit) {
    bg_grid_number(table, estimate.value, bg_estimated(study, estimate, unit));
}

void bg_cell_odds(bg_grid *table, const bg_study *study, bg_estimate share) {
    bg_grid_number(table, share.value, bg_odds_in_full(study, share));
}
