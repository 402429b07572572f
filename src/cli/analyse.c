// The commands that make one analysis each.
#include "cli/commands.h"
#include "report/json/json.h"
#include "report/sections/sections.h"
#include "study/adoption.h"

#include <stdio.h>

enum { VERDICT_PLANS = 65536 };

typedef void presenter(bg_doc *doc, const bg_study *study, const bg_findings *findings);

static bg_status write_best(const bg_study *study, const char *path, bg_diag *diag) {
    const bg_optimization *search = study->search;
    const char *option = NULL;
    g_autofree char *text =
        bg_study_with_strategy(study, search->tried[search->best].strategy, path, &option, diag);
    const bg_status status = text ? save_scenario(path, text, diag) : BG_BAD_INPUT;
    if (status == BG_OK && option)
        (void)fprintf(stderr,
                      "Wrote %s. Its candidate is the new option '%s', so that the rivals keep "
                      "their own way of renting.\n",
                      path, option);
    else if (status == BG_OK)
        (void)fprintf(stderr, "Wrote %s.\n", path);
    return status;
}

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
    if (questions.parts & BG_FIND_FLEET && !(findings.parts & BG_FIND_FLEET))
        return bg_refuse(diag, BG_NOWHERE, NULL,
                         "the candidate, '%s', has no row to own on a class with a node price, so "
                         "there is no fleet to size. "
                         "Choose another with --set gate.candidate=NAME.",
                         bg_candidate(study->scenario)->name);

    g_autoptr(bg_doc) doc = bg_doc_create(BG_FOR_TERMINAL, false);
    present(doc, study, &findings);
    bg_show_chosen(doc, study);
    if (flag_text(given, FLAG_JSON)) {
        print_text(bg_findings_json(study, &findings));
    } else if (flag_text(given, FLAG_CSV)) {
        g_autoptr(bg_grid) table = bg_vendor_table(study, &findings.offers);
        print_text(bg_grid_to_csv(table));
    } else {
        print_doc(doc);
    }
    (void)fflush(stdout);
    if (flag_text(given, FLAG_WRITE))
        status = write_best(study, flag_text(given, FLAG_WRITE), diag);
    const char *folder = flag_text(given, FLAG_OUTPUT);
    if (!folder || status != BG_OK)
        return status;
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
    for (size_t i = 0; i < findings->curve_count; i++) {
        bg_say_curve(doc, study, &findings->curves[i], true);
        bg_show_curve(doc, study, &findings->curves[i]);
    }
    if (findings->parts & BG_FIND_MAP)
        bg_show_map(doc, study, &findings->map, true);
    if (!(findings->parts & BG_FIND_WEAKNESSES))
        return;
    bg_say_payback(doc, study, findings);
    bg_show_payback(doc, study, findings, true);
    bg_show_distances(doc, study, findings, true);
    if (bg_study_is_uncertain(study)) {
        bg_say_discovery(doc, study, findings);
        bg_show_warning_sign(doc, study, findings);
    }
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
    bg_show_search(doc, study, study->search);
    if (findings->parts & BG_FIND_NEGOTIATION)
        bg_doc_say(doc, "As proposed, the candidate passes the gate in %s of plans.",
                   bg_odds(study->verdict.odds).s);
    bg_show_negotiation(doc, study, findings);
    bg_say_challenges(doc, study);
}

int command_optimize(const arguments *given, bg_diag *diag) {
    int objective = BG_BY_EXPECTED_COST;
    if (flag_choice(given, FLAG_OBJECTIVE, BG_OBJECTIVE_NAMES, BG_OBJECTIVE_COUNT, &objective,
                    diag) != BG_OK)
        return BG_BAD_INPUT;
    const char *path = flag_text(given, FLAG_WRITE);
    if (path && check_can_save(given, path, diag) != BG_OK)
        return BG_BAD_INPUT;
    bg_questions questions = {.parts = BG_FIND_FLEET | BG_FIND_NEGOTIATION,
                              .objective = (bg_objective)objective,
                              .thorough = true};
    return analyse(given, questions, present_search, diag);
}

static void present_vendors(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    bg_show_vendors(doc, study, &findings->offers, true);
}

int command_vendors(const arguments *given, bg_diag *diag) {
    return analyse(given, (bg_questions){.parts = BG_FIND_VENDORS}, present_vendors, diag);
}
