// What knowing each input would be worth.
#include "report/sections/ranking.h"
#include "report/sections/sections.h"
#include "tco/meaning.h"

static bool has_worth(const bg_driver_information *worth) {
    return !worth->is_noise && worth->evppi.value > 0;
}

bool bg_can_be_found_out(const bg_study *study, size_t driver) {
    const bg_driver about = bg_driver_at(&study->scenario->space, driver);
    return !about.path && bg_is_knowable(study->scenario, about.first);
}

int bg_first_to_find_out(const bg_study *study, const bg_information *information) {
    int first = -1;
    for (size_t i = 0; information->finding == BG_FOUND && i < information->count; i++)
        if (has_worth(&information->drivers[i]) && bg_can_be_found_out(study, i) &&
            (first < 0 ||
             information->drivers[i].evppi.value > information->drivers[first].evppi.value))
            first = (int)i;
    return first;
}

static char *finding_of(const bg_study *study, const bg_information *information) {
    int first = bg_first_to_find_out(study, information);
    if (first < 0)
        return g_strdup("No quote or measurement of one input is worth getting on its own");
    return g_strdup_printf(
        "Look into %s first: knowing it for sure is worth %s",
        bg_the(study, bg_driver_at(&study->scenario->space, (size_t)first).label),
        bg_estimated(study, information->drivers[first].evppi, BG_MONEY).s);
}

void bg_say_first_to_find_out(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    // Of the cost. Less is not worth a signer's attention.
    const double least_share = 0.001;
    const int first = bg_first_to_find_out(study, &findings->drivers.information),
              cost = bg_study_output(study, study->scenario->gate.candidate, BG_COST);
    if (first < 0 || findings->drivers.information.drivers[first].evppi.value <
                         least_share * bg_study_base(study, cost))
        return;
    g_autofree char *finding = finding_of(study, &findings->drivers.information);
    bg_doc_lead(doc, "What to find out first.", "%s on average.", finding);
}

static size_t rank_inputs(const bg_study *study, const bg_information *information,
                          bg_ranked *rows) {
    size_t count = 0;
    for (size_t i = 0; i < information->count; i++) {
        bg_estimate worth = information->drivers[i].evppi;
        if (has_worth(&information->drivers[i]))
            rows[count++] =
                (bg_ranked){bg_driver_at(&study->scenario->space, i).label,
                            worth.value,
                            i,
                            {bg_bar_of_estimate(worth, bg_estimated(study, worth, BG_MONEY))}};
    }
    bg_rank(rows, count);
    return count;
}

static void show_table(bg_doc *doc, const bg_study *study, const bg_information *information,
                       const bg_ranked *rows, size_t count) {
    bg_grid *table = bg_grid_with("Knowing this before signing|>Is worth|>95% interval|Note");
    bool has_note = false;
    for (size_t i = 0; i < count; i++)
        has_note |= !bg_can_be_found_out(study, rows[i].index);
    for (const bg_ranked *row = rows; row < rows + count; row++) {
        bg_estimate worth = information->drivers[row->index].evppi, low = worth, high = worth;
        low.value = worth.low;
        high.value = worth.high;
        bg_grid_text(table, bg_capitalized(study, row->label));
        bg_grid_text(table, row->bars[0].text.s);
        bg_grid_printf(table, "%s to %s", bg_estimated(study, low, BG_MONEY).s,
                       bg_estimated(study, high, BG_MONEY).s);
        bg_grid_text(table, !bg_can_be_found_out(study, row->index) ? "cannot be known in advance"
                            : has_note                              ? ""
                                                                    : NULL);
    }
    bg_doc_table(doc, table);
}

void bg_show_information(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    const bg_information *information = &findings->drivers.information,
                         *on_all = &findings->drivers.information_on_all;
    const char *candidate = bg_option_phrase(study, bg_candidate(study->scenario)),
               *baseline = bg_option_phrase(study, bg_baseline(study->scenario));
    if (information->finding == BG_TOO_FEW_PLANS) {
        bg_doc_say(doc, "There are too few plans to say what is worth finding out.");
        return;
    }
    if (information->finding != BG_FOUND || !(information->evpi.value > 0)) {
        bg_doc_say(doc,
                   "Nothing is worth finding out: in none of the first %s plans would knowing more "
                   "change the choice between %s and %s.",
                   bg_count((double)findings->sample_plans).s, candidate, baseline);
        return;
    }
    g_autofree bg_ranked *rows = g_new0(bg_ranked, information->count);
    size_t count = rank_inputs(study, information, rows),
           shown = MIN(count, (size_t)BG_MOST_CHARTED_ROWS);
    g_autofree char *finding = finding_of(study, information);
    g_autofree char *among_all =
        on_all->count && on_all->finding == BG_FOUND
            ? g_strdup_printf(" (%s when choosing among all the options)",
                              bg_estimated(study, on_all->evpi, BG_MONEY).s)
            : g_strdup("");
    bg_doc_say(doc,
               "%s. Knowing everything before choosing between %s and %s would lower the expected "
               "cost by %s%s, so no research is worth more than that to a buyer who goes by "
               "expected cost.%s",
               finding, candidate, baseline, bg_estimated(study, information->evpi, BG_MONEY).s,
               among_all,
               shown < count ? bg_top_rows_note(study, shown, count)
               : count && count < information->count
                   ? " Inputs not listed would not measurably change the choice alone."
                   : "");
    show_table(doc, study, information, rows, shown);
    bool has_star = false;
    for (bg_ranked *row = rows; row < rows + shown; row++) {
        if (bg_can_be_found_out(study, row->index))
            continue;
        g_strlcat(row->bars[0].text.s, " *", sizeof row->bars[0].text.s);
        has_star = true;
    }
    g_autofree char *subtitle = g_strconcat(
        "The expected gain from knowing one input before choosing (EVPPI), with 95% intervals",
        has_star ? ". A star marks what cannot be known in advance" : "", NULL);
    bg_ranking about = {"value-of-information", finding,  subtitle,
                        "Value of information", BG_MONEY, .origin = 0};
    bg_doc_extra_chart(doc, bg_ranking_chart(study, about, rows, count));
}
