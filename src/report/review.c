#include "report/review.h"

#include "report/sections/sections.h"

#include <math.h>

const char *const BG_STANDING_NAMES[] = {"not given", "holds", "doubtful", "broken"};

static void append_evidence(GString *out, const bg_review *review, const bg_later_signing *it) {
    const bg_scenario *scenario = review->study->scenario;
    if (!isnan(it->rent_index))
        g_string_append_printf(
            out, " It needs rents in %s to be at least %s of those of %s, and %s them at %s.",
            bg_scenario_month(scenario, bg_mark_before(it->month)).s,
            bg_percent(it->holding->if_rent_above).s, bg_scenario_month(scenario, 0).s,
            it->rent_month < 0 ? "with no `rent_price` given, the trend puts"
                               : bg_pool_printf(review->study->pool, "the price of %s puts",
                                                bg_scenario_month(scenario, it->rent_month).s),
            bg_percent(it->rent_index).s);
    if (isnan(it->drift) || it->rents_too_low)
        return;
    g_string_append_printf(out, " It covers %s of the expected load, less what is held",
                           bg_percent(it->holding->cover).s);
    if (it->hours_month < 0)
        g_string_append(out, ". With no `gpu_hours` given, that is the base plan's load.");
    else
        g_string_append_printf(out, ", and load up to %s was %s of the base plan's.",
                               bg_scenario_month(scenario, it->hours_month).s,
                               bg_percent(it->drift).s);
}

static void say_later_signing(bg_doc *doc, const bg_review *review, const bg_later_signing *it) {
    const bg_study *study = review->study;
    const bg_holding *holding = it->holding;
    const int today = review->actuals.today, mark = bg_mark_before(it->month);
    const bool has_rule = !isnan(it->drift) || !isnan(it->rent_index), past = it->month < today;
    const char *nodes =
        bg_nodes_text(study, it->nodes, review->option->classes[holding->gpu_class].name);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s, due %s%s: ",
                    bg_capitalized(study, bg_holding_name(study, review->option, holding)),
                    it->month == today ? "now" : "in ",
                    it->month == today ? "" : bg_scenario_month(study->scenario, it->month).s);
    if (!has_rule)
        g_string_append_printf(text, "%s, whatever the actuals", nodes);
    else if (it->nodes > 0)
        g_string_append_printf(text, "the rule %s for %s",
                               !it->settled ? "would fire"
                               : past       ? "fired"
                                            : "fires",
                               nodes);
    else
        g_string_append_printf(text, "the rule %s not fire",
                               !it->settled ? "would"
                               : past       ? "did"
                                            : "does");
    if (has_rule && it->nodes != it->base_nodes)
        g_string_append_printf(text, ", where the base plan has %s",
                               bg_counted(it->base_nodes, "node").s);
    g_string_append_c(text, '.');
    append_evidence(text, review, it);
    if (!it->settled)
        g_string_append_printf(text, " The actuals up to %s will settle it.",
                               bg_scenario_month(study->scenario, mark - 1).s);
    bg_doc_message(doc, text->str);
}

static void say_precision(bg_doc *doc, const bg_review *review) {
    double reach = 0;
    for (bg_actual which = 0; which < BG_ACTUAL_COUNT; which++) {
        const bg_track *track = &review->forecast.tracks[which];
        for (int m = 0; m <= track->last; m++)
            reach = fmax(reach, bg_reach(track->months[m].rank));
        reach = fmax(reach, bg_reach(track->overall.rank));
    }
    if (bg_study_is_uncertain(review->study))
        bg_doc_say(doc,
                   "The bands are from %s, which places an actual to within %s percentiles. If "
                   "the scenario is right, one figure in five still falls outside P10 to P90, and "
                   "is in doubt. One in ten falls outside P5 to P95, and counts as broken.",
                   bg_counted(BG_REVIEW_PLANS, "plan").s, bg_fixed(100 * reach, 1, BG_PLAIN, "").s);
}

void bg_show_review(bg_doc *doc, const bg_review *review) {
    const bg_scenario *scenario = review->study->scenario;
    const int today = review->actuals.today;
    bg_doc_heading(doc, 1, "%s, after %s", scenario->name, bg_counted(today, "month").s);
    bg_doc_say(
        doc,
        "It is now the start of %s. This assumes that you followed '%s'%s. In %s that meant: %s.",
        bg_scenario_month(scenario, today).s, review->option->name,
        review->option_assumed ? ", as the run advised (name another with --option)" : "",
        bg_scenario_month(scenario, 0).s, bg_steps_text(review->study, review->option));
    for (bg_actual which = 0; which < BG_ACTUAL_COUNT; which++)
        bg_doc_message(doc, bg_track_finding(review, which));
    if (review->later_count > 0)
        bg_doc_heading(doc, 2, "Later orders and contracts");
    for (size_t i = 0; i < review->later_count; i++)
        say_later_signing(doc, review, &review->later[i]);
    for (bg_actual which = 0; which < BG_ACTUAL_COUNT; which++)
        bg_show_track(doc, review, which);
    say_precision(doc, review);
    bg_doc_say(doc, "%s", review->actuals.account);
}

void bg_show_moved_on(bg_doc *doc, const bg_moved_on *moved, const char *file) {
    bg_doc_heading(doc, 2, "The scenario as it stands today");
    bg_doc_say(doc, "It is in %s, for `buygate run`. What has been paid no longer counts.", file);
    for (const char **note = moved->notes; *note; note++)
        bg_doc_message(doc, *note);
    if (moved->ask_count == 0)
        return;
    bg_doc_say(doc, "Only you can answer these. Put each answer in the file, or give it here as "
                    "--set PATH=VALUE:");
    for (const bg_ask *it = moved->asks; it < moved->asks + moved->ask_count; it++)
        bg_doc_item(doc, "%s: %s For now it is %s.", it->path, it->question, it->stand_in);
}
