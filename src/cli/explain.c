// One plan of a stored run.
#include "base/number.h"
#include "cli/commands.h"
#include "replay/excerpt.h"
#include "replay/ranked_plan.h"
#include "report/explanation.h"

#include <math.h>
#include <string.h>

// 5, 5% or P5.
static bg_status read_percentile(const char *text, double *percentile, bg_diag *diag) {
    bool marked = g_ascii_tolower(*text) == 'p' || g_str_has_suffix(text, "%");
    const char *start = text + (g_ascii_tolower(*text) == 'p');
    g_autofree char *digits = g_strndup(start, strlen(start) - g_str_has_suffix(start, "%"));
    bg_number number;
    if (bg_number_parse(digits, &number) || number.percent || number.value < 0 ||
        number.value > 100)
        return bg_refuse(diag, BG_NOWHERE, "--percentile", "must be from 0 to 100, not '%s'.",
                         text);
    if (!marked && number.value > 0 && number.value < 1)
        bg_warn(diag, BG_NOWHERE, "--percentile", "runs from 0 to 100, so this is P%s, not P%s.",
                bg_exact(number.value).s, bg_plain(100 * number.value).s);
    *percentile = number.value;
    return BG_OK;
}

static bg_status choose_plan(const arguments *given, const bg_replay *replay,
                             bg_explanation *chosen, bg_diag *diag) {
    const bg_study *study = replay->study;
    const char *outcome = flag_text(given, FLAG_OUTCOME),
               *percentile = flag_text(given, FLAG_PERCENTILE);
    if (bg_choose_outcome(study, outcome ? outcome : "saving", "--outcome", &chosen->outcome,
                          diag) != BG_OK)
        return BG_BAD_INPUT;
    if (!percentile)
        return flag_whole(given, FLAG_PLAN, 0, study->recipe.plans - 1, &chosen->plan, diag);
    if (read_percentile(percentile, &chosen->percentile, diag) != BG_OK)
        return BG_BAD_INPUT;
    return bg_replay_find(replay, chosen->outcome, chosen->percentile, &chosen->plan, diag);
}

int command_explain(const arguments *given, bg_diag *diag) {
    if (!flag_text(given, FLAG_PLAN) == !flag_text(given, FLAG_PERCENTILE))
        return bg_refuse(diag, BG_NOWHERE, NULL,
                         "choose one plan, with either --plan 0 or --percentile 5.");
    g_autoptr(bg_replay) replay = open_replay(given, diag);
    g_auto(bg_explanation) explanation = {.percentile = NAN};
    bg_status status = replay ? choose_plan(given, replay, &explanation, diag) : BG_BAD_INPUT;
    if (status == BG_OK)
        status = bg_explain(replay, &explanation, diag);
    if (status != BG_OK)
        return status;
    show_messages(diag);
    if (flag_text(given, FLAG_JSON)) {
        print_text(bg_explanation_json(&explanation));
        return BG_OK;
    }
    g_autoptr(bg_doc) doc = bg_doc_create(BG_FOR_TERMINAL, false);
    bg_show_explanation(doc, &explanation);
    print_doc(doc);
    return BG_OK;
}
