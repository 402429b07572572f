#include "explore/panes.h"

#include "explore/html.h"
#include "plot/gnuplot.h"
#include "report/comparison.h"
#include "report/json/parts.h"
#include "report/sections/sections.h"

#include <math.h>
#include <string.h>

static bg_doc *new_doc(void) {
    return bg_doc_create(BG_AS_MARKDOWN, bg_gnuplot_is_installed());
}

// Takes over the document.
static json_t *as_html(bg_doc *doc) {
    g_autofree char *html = bg_doc_to_html_body(doc, "");
    bg_doc_free(doc);
    return json_string(html);
}

static bool buys_nothing(const bg_study *study) {
    return bg_chose_to_buy_nothing(bg_candidate(study->scenario));
}

static bool is_unchanged(const bg_shift *shift) {
    return bg_is_rounding(fabs(shift->difference.value), shift->figures[0].value);
}

static const char *change_text(const bg_study *study, const bg_shift *shift) {
    if (isnan(shift->difference.value))
        return NULL;
    return is_unchanged(shift)
               ? "none"
               : bg_pool_printf(study->pool, "%s%s", shift->difference.value > 0 ? "+" : "",
                                bg_shift_change(study, shift).s);
}

// A change has an error if either side has.
static const char *change_margin(const bg_answer *answer, const bg_figure *figure) {
    const bg_study *study = answer->changed->study;
    if (isnan(figure->shift.difference.value) || is_unchanged(&figure->shift))
        return "";
    const bg_study *drawn = bg_study_is_uncertain(study) ? study : answer->file->study;
    return bg_pool_printf(study->pool, "%s%s", figure->paired ? "" : "at most ",
                          bg_shift_margin(drawn, &figure->shift).s);
}

static json_t *tile(const char *label, const char *value, const char *margin, const char *change) {
    return json_pack("{so so so so}", "label", bg_json_text(label), "value", bg_json_text(value),
                     "margin", bg_json_text(margin), "change", bg_json_text(change));
}

static json_t *figure_tile(const bg_answer *answer, const bg_figure *figure) {
    const bg_study *study = answer->changed->study;
    const bg_shift *shift = &figure->shift;
    const char *change =
        !answer->file ? ""
        : is_unchanged(shift)
            ? "as in the file"
            : bg_pool_printf(study->pool, "%s %s, from %s", change_text(study, shift),
                             change_margin(answer, figure),
                             bg_shift_figure(answer->file->study, shift, shift->figures[0]).s);
    return tile(shift->label, bg_shift_figure(study, shift, shift->figures[1]).s,
                bg_study_is_uncertain(study) ? bg_margin(study, shift->figures[1], shift->unit).s
                                             : "",
                change);
}

static json_t *tiles_json(const bg_answer *answer, const GArray *figures) {
    enum { HEADLINES = 3 };
    const bg_verdict *now = &answer->changed->study->verdict,
                     *was = answer->file ? &answer->file->study->verdict : NULL;
    json_t *tiles = json_pack("[o]", tile("Verdict", now->buy ? "Buy" : "Rent",
                                          now->needs_more_plans         ? "too close to call"
                                          : now->odds_pass && !now->buy ? "the numbers pass"
                                                                        : "",
                                          !was                   ? ""
                                          : was->buy == now->buy ? "as in the file"
                                          : was->buy             ? "the file's is to buy"
                                                                 : "the file's is to rent"));
    for (guint i = 0; i < HEADLINES; i++)
        json_array_append_new(tiles, figure_tile(answer, &g_array_index(figures, bg_figure, i)));
    return tiles;
}

static void show_figures(bg_doc *doc, const bg_answer *answer, const GArray *figures) {
    const bg_study *study = answer->changed->study,
                   *file = answer->file ? answer->file->study : NULL;
    bg_doc_heading(doc, 3, file ? "Each figure, and its change from the file" : "Each figure");
    bg_grid *table = bg_grid_with("Figure|>The file|>Now|>95% margin|>Change|>Its 95% margin");
    for (guint i = 0; i < figures->len; i++) {
        const bg_figure *figure = &g_array_index(figures, bg_figure, i);
        const bg_shift *shift = &figure->shift;
        bg_grid_text(table, shift->label);
        bg_grid_number(table, shift->figures[0].value,
                       bg_shift_figure(file ? file : study, shift, shift->figures[0]));
        bg_grid_text(table, bg_shift_figure(study, shift, shift->figures[1]).s);
        bg_grid_text(table, bg_margin(study, shift->figures[1], shift->unit).s);
        bg_grid_text(table, change_text(study, shift));
        bg_grid_text(table, file ? change_margin(answer, figure) : NULL);
    }
    bg_doc_table(doc, table);
}

// The report would say that no order pays, which has not been tried at these figures.
static bool holds_no_purchase(const bg_answer *answer) {
    return answer->sizes_held && buys_nothing(answer->changed->study);
}

// A change can move the yardstick too, and all of the difference would be put down to the change.
static void say_what_is_measured_anew(bg_doc *doc, const bg_study *file, const bg_study *study) {
    const bg_scenario *was = file->scenario, *now = study->scenario;
    if (!g_str_equal(bg_baseline(was)->name, bg_baseline(now)->name))
        bg_doc_say(doc, "The baseline is now %s. The file's figures are against %s.",
                   bg_option_phrase(study, bg_baseline(now)),
                   bg_option_phrase(file, bg_baseline(was)));
    if (was->gate.stake != now->gate.stake && !now->gate.fields.at[BG_F_RATIO_OF] &&
        !was->gate.fields.at[BG_F_RATIO_OF])
        bg_doc_say(doc,
                   "The rent-to-own ratio now has another stake, whose default depends on whether "
                   "any order or contract is listed. That alone can move the gate's odds. To "
                   "compare like with like, set the gate's \"%s\" to %s.",
                   BG_FIELDS[BG_F_RATIO_OF].label,
                   BG_FIELDS[BG_F_RATIO_OF].choices[was->gate.stake]);
}

static json_t *verdict_json(const bg_answer *answer) {
    bg_doc *doc = new_doc();
    if (holds_no_purchase(answer))
        bg_doc_lead(doc, "No purchase is on trial.",
                    "The best size was nothing when the sizes were last chosen. Choose them again "
                    "to see whether buying pays at these figures.");
    else
        bg_say_verdict(doc, answer->changed->study);
    if (answer->file)
        say_what_is_measured_anew(doc, answer->file->study, answer->changed->study);
    return as_html(doc);
}

static const char *status_text(const bg_answer *answer) {
    const bg_study *study = answer->changed->study;
    GString *text = g_string_new("Nothing is uncertain, so this is one plan.");
    if (bg_study_is_uncertain(study))
        g_string_printf(text, "%s, with 95%% margins.",
                        bg_counted((double)study->recipe.plans, "plan").s);
    if (study->warnings->len > 0)
        g_string_append_printf(text, " %s below.", bg_counted(study->warnings->len, "warning").s);
    if (answer->sharpening)
        g_string_append(text, " Adding more plans…");
    return bg_pool_adopt(study->pool, g_string_free(text, FALSE));
}

json_t *bg_answer_json(const bg_answer *answer) {
    const bg_study *study = answer->changed->study;
    g_autoptr(GArray) figures = bg_contrast(answer->file, answer->changed);
    bg_doc *tables = new_doc(), *warnings = new_doc();
    if (!buys_nothing(study))
        bg_show_gate(tables, study);
    bg_show_options(tables, study);
    show_figures(tables, answer, figures);
    bg_show_warnings(warnings, study);
    return json_pack("{so ss so sb so so so}", "title", bg_json_text(study->scenario->name),
                     "status", status_text(answer), "tiles", tiles_json(answer, figures),
                     "sizes_held", answer->sizes_held, "verdict", verdict_json(answer), "tables",
                     as_html(tables), "warnings", as_html(warnings));
}

json_t *bg_advice_json(const bg_answer *answer) {
    bg_doc *doc = new_doc();
    if (!holds_no_purchase(answer))
        bg_say_next_steps(doc, answer->changed->study, NULL);
    return as_html(doc);
}

static bg_status find_for_charts(bg_study *study, bg_findings *found, bg_diag *diag) {
    // A plan's ledger costs as much as dozens of plans.
    enum { PLANS_PER_LEDGER = 16 };
    const bg_subject saving =
        bg_study_subject(study, study->costing, study->costing->outputs.saving);
    bg_status status = bg_study_find(study, &(bg_questions){.parts = BG_FIND_SPREAD}, found, diag);
    if (status == BG_OK)
        status = bg_tornado_find(&saving, &found->drivers.tornado, diag);
    if (status == BG_OK)
        status = bg_study_cash(study, MAX(study->recipe.plans / PLANS_PER_LEDGER, BG_BLOCK),
                               &found->cash, diag);
    return bg_stop_asked() ? BG_FAILED : status;
}

json_t *bg_charts_json(bg_study *study, bg_diag *diag) {
    g_auto(bg_findings) found = {0};
    if (find_for_charts(study, &found, diag) != BG_OK)
        return NULL;
    g_autoptr(bg_doc) doc = new_doc();
    if (!doc->shows_charts)
        bg_doc_say(doc, "gnuplot was not found, so there are no charts. On Debian: sudo apt "
                        "install gnuplot-nox");
    bg_doc_chart(doc, bg_saving_histogram(study, &found));
    bg_doc_heading(doc, 3, "Demand, and what serves it");
    bg_show_layers(doc, study, &found);
    bg_doc_chart(doc, bg_cash_chart(study, &found.cash));
    if (bg_study_is_uncertain(study)) {
        bg_doc_heading(doc, 3, "What the answer rests on");
        bg_show_tornado(doc, study, &found, !doc->shows_charts);
    }
    // One gnuplot draws them all, and the page puts the tables before the first heading.
    g_autofree char *html = bg_html_with_charts(doc, NULL, diag);
    const char *others = html ? strstr(html, "<h3>") : NULL;
    return others ? json_pack("{ss% ss}", "saving", html, (size_t)(others - html), "others", others)
                  : NULL;
}

json_t *bg_vendors_json(bg_study *study, bg_diag *diag) {
    bg_offers offers;
    if (bg_study_offers(study, MIN(study->recipe.plans, BG_VENDOR_PLANS), &offers, diag) != BG_OK)
        return NULL;
    json_t *names = json_array();
    for (size_t i = 0; i < offers.compared; i++)
        json_array_append_new(names, bg_json_text(offers.offers[i].vendor->name));
    bg_doc *doc = new_doc();
    bg_doc_heading(doc, 3, "Vendors");
    if (offers.compared > 0)
        bg_doc_say(doc, "Click on a vendor to price the scenario there.");
    bg_show_vendors(doc, study, &offers, false);
    return json_pack("{so so}", "html", as_html(doc), "names", names);
}
