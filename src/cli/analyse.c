// The commands that make one analysis each.
#include "cli/commands.h"
#include "report/json/json.h"
#include "report/sections/sections.h"

#include <stdio.h>

// Fleets and order months up to this many are all tried.
enum { EXHAUSTIVE_SEARCH_LIMIT = 1500, VERDICT_PLANS = 65536 };

typedef void presenter(bg_doc *doc, const bg_study *study, const bg_findings *findings);

static int analyse(const arguments *given, bg_questions questions, presenter *present,
                   bg_diag *diag) {
    g_autoptr(bg_study) study = check_pdf(given, diag) == BG_OK ? open_study(given, diag) : NULL;
    if (!study)
        return BG_BAD_INPUT;
    questions.outcome = flag_text(given, FLAG_OUTCOME);
    questions.plans = flag_text(given, FLAG_PLANS) ? study->recipe.plans : 0;
    bg_status status = bg_study_prepare(study, diag);
    if (status == BG_OK && questions.parts & BG_FIND_NEGOTIATION) {
        study->recipe.plans = questions.plans ? questions.plans : VERDICT_PLANS;
        status = bg_study_simulate(study, diag);
    }
    g_auto(bg_findings) findings = {0};
    if (status == BG_OK)
        status = bg_study_find(study, &questions, &findings, diag);
    if (status != BG_OK)
        return status;
    const bool not_sized = questions.parts & BG_FIND_FLEET && !(findings.parts & BG_FIND_FLEET);
    if (not_sized && bg_candidate(study->scenario)->has_fleet)
        return bg_refuse(diag, BG_NOWHERE, NULL,
                         "the candidate, '%s', orders only by a rule, which this does not vary. "
                         "Compare rules with `run --sweep own.orders.NAME.cover=50%%,70%%,90%%`.",
                         bg_candidate(study->scenario)->name);
    if (not_sized)
        return bg_refuse(diag, BG_NOWHERE, NULL,
                         "the candidate, '%s', has no row to own on a class with a node price, so "
                         "there is no fleet to size. "
                         "Choose another with --set gate.candidate=NAME.",
                         bg_candidate(study->scenario)->name);

    g_autoptr(bg_doc) doc = bg_doc_create(BG_FOR_TERMINAL, false);
    present(doc, study, &findings);
    if (flag_text(given, FLAG_JSON)) {
        print_text(bg_findings_json(study, &findings));
    } else if (flag_text(given, FLAG_CSV)) {
        g_autoptr(bg_grid) table = bg_vendor_table(study, &findings.offers);
        print_text(bg_grid_to_csv(table));
    } else {
        print_doc(doc);
    }
    const char *folder = flag_text(given, FLAG_OUTPUT);
    if (!folder)
        return BG_OK;
    (void)fflush(stdout);
    status = draw_charts(given, doc, folder, "run this command again", diag);
    if (status == BG_OK)
        (void)fprintf(stderr, "The charts are in %s/charts.\n", folder);
    return status;
}

static void present_sensitivity(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    if (!bg_study_is_uncertain(study)) {
        bg_doc_say(doc, "Nothing in the scenario is uncertain, so nothing drives the result. "
                        "`buygate breakeven` can still move any field.");
        return;
    }
    bg_show_tornado(doc, study, findings, true);
    bg_show_tenths(doc, study, findings, true);
    bg_show_shares(doc, study, findings, true);
    bg_show_information(doc, study, findings);
}

int command_sensitivity(const arguments *given, bg_diag *diag) {
    return analyse(given, (bg_questions){.parts = BG_FIND_DRIVERS}, present_sensitivity, diag);
}

static void present_breakeven(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    for (size_t i = 0; i < findings->curve_count; i++)
        bg_show_curve(doc, study, &findings->curves[i], true);
    if (findings->parts & BG_FIND_MAP)
        bg_show_map(doc, study, &findings->map, true);
    if (!(findings->parts & BG_FIND_WEAKNESSES))
        return;
    bg_show_payback(doc, study, findings, true);
    bg_show_distances(doc, study, findings, true);
    if (bg_study_is_uncertain(study))
        bg_say_discovery(doc, study, findings);
}

int command_breakeven(const arguments *given, bg_diag *diag) {
    const GPtrArray *inputs = given->values[FLAG_INPUT];
    const char *against = flag_text(given, FLAG_AGAINST);
    if (inputs->len + (against != NULL) > 2)
        return bg_refuse(diag, BG_NOWHERE, "--input", "at most two fields can move at once.");
    bg_questions questions = {.parts = BG_FIND_CURVES | BG_FIND_MAP | BG_FIND_WEAKNESSES};
    questions.parameters[0] = inputs->len > 0 ? inputs->pdata[0]
                              : against       ? BG_UTILIZATION_PARAMETER
                                              : NULL;
    questions.parameters[1] = inputs->len > 1 ? inputs->pdata[1] : against;
    return analyse(given, questions, present_breakeven, diag);
}

static void present_search(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    bg_show_search(doc, study, &findings->search);
    if (findings->parts & BG_FIND_NEGOTIATION)
        bg_doc_say(doc, "As proposed, the candidate passes the gate in %s of plans.",
                   bg_odds(study->verdict.odds).s);
    bg_show_negotiation(doc, study, findings);
}

int command_optimize(const arguments *given, bg_diag *diag) {
    int objective = BG_BY_EXPECTED_COST;
    if (flag_choice(given, FLAG_OBJECTIVE, BG_OBJECTIVE_NAMES, BG_OBJECTIVE_COUNT, &objective,
                    diag) != BG_OK)
        return BG_BAD_INPUT;
    bg_questions questions = {.parts = BG_FIND_FLEET | BG_FIND_NEGOTIATION,
                              .objective = (bg_objective)objective,
                              .search_budget = EXHAUSTIVE_SEARCH_LIMIT};
    return analyse(given, questions, present_search, diag);
}

static void present_vendors(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    bg_show_vendors(doc, study, &findings->offers, true);
}

int command_vendors(const arguments *given, bg_diag *diag) {
    return analyse(given, (bg_questions){.parts = BG_FIND_VENDORS}, present_vendors, diag);
}
