// The commands that draw no plans.
#include "base/resource.h"
#include "base/text.h"
#include "cli/commands.h"
#include "report/json/json.h"
#include "report/reference.h"
#include "report/sections/sections.h"
#include "report/workbook/workbook.h"
#include "run/publish.h"

#include <stdio.h>
#include <string.h>

// NULL after an error.
static const char *example_named(const char *name, bg_diag *diag) {
    bg_guess guess = bg_guess_start(name);
    g_autoptr(bg_pool) pool = bg_pool_create();
    const char *text = NULL;
    for (const bg_resource *it = BG_RESOURCES; it->path; it++) {
        if (!g_str_has_prefix(it->path, "runs/"))
            continue;
        const char *file = it->path + strlen("runs/");
        const char *stem = bg_pool_adopt(pool, g_strndup(file, strcspn(file, ".")));
        text = bg_same_word(stem, name) || bg_same_word(file, name) ? it->text : text;
        bg_guess_offer(&guess, stem);
    }
    g_autofree char *hint = bg_guess_hint(&guess);
    if (!text)
        bg_refuse(diag, BG_NOWHERE, "--like", "there is no example '%s'. %s", name, hint);
    return text;
}

int command_init(const arguments *given, bg_diag *diag) {
    const char *path = given->operands->len ? given->operands->pdata[0] : "scenario.yaml";
    const char *like = flag_text(given, FLAG_LIKE),
               *text = example_named(like ? like : "starter", diag);
    if (!text)
        return BG_BAD_INPUT;
    if (strcmp(path, "-") == 0) {
        (void)fputs(text, stdout);
        return BG_OK;
    }
    bg_status status = check_can_save(given, path, diag);
    if (status == BG_OK)
        status = save_scenario(path, text, diag);
    if (status == BG_OK)
        printf("Wrote %s. Put in your own figures, then:\n\n  buygate check %s\n  buygate run %s\n",
               path, path, path);
    return status;
}

static void introduce(bg_doc *doc, const bg_study *study, const char *opening) {
    const bg_scenario *scenario = study->scenario;
    const char *fleet = bg_fleet_phrase(study, bg_candidate(scenario));
    bg_doc_lead(doc, opening, "Over %d month%s, the candidate is %s%s%s%s, and the baseline is %s.",
                scenario->months, bg_plural(scenario->months),
                bg_option_phrase(study, bg_candidate(scenario)), fleet ? " (" : "",
                fleet ? fleet : "", fleet ? ")" : "",
                bg_option_phrase(study, bg_baseline(scenario)));
}

int command_check(const arguments *given, bg_diag *diag) {
    g_autoptr(bg_study) study = open_study(given, diag);
    bg_status status = study ? bg_study_prepare(study, diag) : BG_BAD_INPUT;
    if (status != BG_OK)
        return status;
    if (flag_text(given, FLAG_JSON)) {
        print_text(bg_check_json(study));
        return BG_OK;
    }
    g_autoptr(bg_doc) doc = bg_doc_create(BG_FOR_TERMINAL, false);
    introduce(doc, study, bg_pool_printf(study->pool, "'%s' is valid.", study->scenario->name));
    if (bg_lists_holdings(bg_candidate(study->scenario)))
        bg_show_commitment(doc, study);
    bg_show_chosen(doc, study);
    if (!bg_study_is_uncertain(study))
        bg_doc_say(
            doc, "Nothing in it is uncertain. Any number can be a range, such as `250k to 320k`.");
    bg_show_inputs(doc, study);
    bg_show_correlations(doc, study);
    print_doc(doc);
    return BG_OK;
}

static void show_base_plan(bg_doc *doc, const bg_study *study) {
    const bg_outputs *outputs = &study->costing->outputs;
    double saving = bg_study_base(study, outputs->saving);
    introduce(doc, study,
              bg_pool_printf(study->pool, "The base plan of '%s'.", study->scenario->name));
    bg_doc_say(doc, "With every input at its base value, the candidate %s%s.%s",
               bg_saves_or_loses(saving, bg_money_in_full(study, fabs(saving))).s,
               bg_is_tie(saving) ? " with the baseline" : "",
               bg_study_is_uncertain(study)
                   ? " That is one plan, not a verdict: `buygate run` gives the odds."
                   : "");
    bg_doc_heading(doc, 2, "The work");
    bg_doc_table(doc, bg_account_table_create(study, BG_DEMAND_TABLE));
    bg_doc_heading(doc, 2, "The options");
    bg_show_base_options(doc, study);
    bg_show_holdings(doc, study, true);
    bg_show_chosen(doc, study);
    bg_doc_heading(doc, 2, "Who does the work");
    bg_show_monthly_hours(doc, study);
    bg_doc_heading(doc, 2, "Where the money goes");
    bg_show_line_costs(doc, study);
    bg_show_row_costs(doc, study);
    bg_show_monthly_cash(doc, study);
    bg_doc_heading(doc, 2, "The return, and each year");
    bg_show_return(doc, study, NULL);
    bg_explain_return(doc, study, NULL);
    bg_show_years(doc, study);
    bg_doc_heading(doc, 2, "The gate");
    bg_show_gate(doc, study);
}

// A name such as demand.csv may well be the user's own data.
static bg_status check_no_files(const char *folder, bg_diag *diag) {
    for (size_t i = 0; i <= BG_ACCOUNT_TABLES; i++) {
        g_autofree char *path =
            i < BG_ACCOUNT_TABLES ? g_strdup_printf("%s/%s.csv", folder, BG_ACCOUNT_TABLE_NAMES[i])
                                  : g_strdup_printf("%s/" BG_WORKBOOK_FILE, folder);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return bg_refuse(
                diag, BG_NOWHERE, NULL,
                "%s is there already. Replace it with --force, or choose another folder.", path);
    }
    return BG_OK;
}

int command_cost(const arguments *given, bg_diag *diag) {
    int which = BG_LINE_TABLE;
    if (flag_choice(given, FLAG_TABLE, BG_ACCOUNT_TABLE_NAMES, BG_ACCOUNT_TABLES, &which, diag) !=
        BG_OK)
        return BG_BAD_INPUT;
    if (flag_text(given, FLAG_TABLE) && !flag_text(given, FLAG_CSV))
        return bg_refuse(diag, BG_NOWHERE, "--table", "goes with --csv. Add it.");
    const char *folder = flag_text(given, FLAG_OUTPUT);
    if (folder && !flag_text(given, FLAG_FORCE) && check_no_files(folder, diag) != BG_OK)
        return BG_BAD_INPUT;
    g_autoptr(bg_study) study = open_study(given, diag);
    if (!study)
        return BG_BAD_INPUT;
    if (flag_text(given, FLAG_JSON)) {
        print_text(bg_cost_json(study));
    } else if (flag_text(given, FLAG_CSV)) {
        g_autoptr(bg_grid) table = bg_account_table_create(study, (bg_account_table)which);
        print_text(bg_grid_to_csv(table));
    } else {
        g_autoptr(bg_doc) doc = bg_doc_create(BG_FOR_TERMINAL, false);
        show_base_plan(doc, study);
        print_doc(doc);
    }
    if (!folder)
        return BG_OK;
    if (bg_publish_tables(study, folder, diag) != BG_OK)
        return BG_FAILED;
    return bg_workbook_write(study, folder, diag);
}

int command_priors(const arguments *given, bg_diag *diag) {
    bg_prior_list list;
    bg_status status = bg_priors_list(flag_text(given, FLAG_PRIORS), &list, diag);

    g_autoptr(bg_doc) doc = bg_doc_create(BG_FOR_TERMINAL, false);
    if (status == BG_OK && flag_text(given, FLAG_JSON)) {
        print_text(bg_priors_json(&list));
    } else if (status == BG_OK) {
        bg_show_priors(doc, &list);
        print_doc(doc);
    }
    bg_scenario_free(list.holder);
    return status;
}

int command_fields(const arguments *given, bg_diag *diag) {
    (void)given, (void)diag;
    print_text(bg_fields_page());
    return BG_OK;
}
