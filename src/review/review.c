#include "review/review.h"

#include "base/text.h"
#include "replay/stored.h"
#include "study/course.h"

#include <math.h>

// The scenario's warnings were given when it was run, and nothing can be done about them now.
static bg_study *reopen(const bg_review_request *request, bg_diag *diag) {
    g_autoptr(bg_diag) said_before = bg_diag_create();
    bg_study *run = bg_study_reopen(request->folder, request->threads, said_before);
    return run ? run : bg_study_reopen(request->folder, request->threads, diag);
}

static bg_status choose_option(bg_review *self, const char *name, bg_diag *diag) {
    const bg_stronger_rival *rival = &self->run->rival;
    self->study = self->run;
    self->option = name ? bg_option_named(self->run->scenario, name) : NULL;
    if (self->option)
        return BG_OK;
    if (bg_study_try_stronger_rival(self->run, diag) != BG_OK)
        return BG_FAILED;
    self->option_assumed = !name;
    self->option = !name ? bg_study_course(self->run).option
                   : rival->option && bg_same_word(name, rival->option->name) ? rival->option
                                                                              : NULL;
    if (self->option && self->option == rival->option) {
        self->study = rival->with;
        return bg_study_prepare(self->study, diag);
    }
    if (self->option)
        return BG_OK;
    bg_guess guess = bg_guess_start(name);
    for (size_t i = 0; i < self->run->scenario->option_count; i++)
        bg_guess_offer(&guess, self->run->scenario->options[i].name);
    if (rival->option)
        bg_guess_offer(&guess, rival->option->name);
    g_autofree char *hint = bg_guess_hint(&guess);
    bg_refuse(diag, BG_NOWHERE, "--option", "the run has no option '%s'. %s", name, hint);
    return BG_BAD_INPUT;
}

static const bg_row *largest_row(const bg_option *option) {
    const bg_row *largest = option->rows;
    for (const bg_row *row = option->rows; row < option->rows + option->row_count; row++)
        largest = row->gpu_hours > largest->gpu_hours ? row : largest;
    return largest;
}

static bg_later_signing later_signing(const bg_review *self, size_t index) {
    const bg_holding_account *bent = &self->outturn.account->holdings[index];
    const bg_holding_account *base = &bg_account_of(self->study, self->option)->holdings[index];
    const bg_holding *holding = base->holding;
    const int mark = bg_mark_before(bent->month);
    const bool by_load = holding->by_cover && mark > 0,
               by_rent = holding->if_rent_above > 0 && mark > 0;
    bg_later_signing it = {holding,
                           bent->month,
                           bent->nodes,
                           base->nodes,
                           by_load ? bg_drift_before(&self->outturn, mark) : NAN,
                           by_rent ? bg_rent_index_in(&self->outturn, mark) : NAN,
                           bg_latest_given(&self->actuals, BG_HOURS_USED, mark),
                           .rent_month = bg_latest_given(&self->actuals, BG_RENT_SEEN, mark + 1)};
    it.rents_too_low = it.nodes == 0 && it.rent_index < holding->if_rent_above;
    it.settled =
        (!by_load || it.hours_month == mark - 1) && (!by_rent || it.rent_month >= mark - 1);
    return it;
}

// Every order after month 0, and each contract's next term.
static void find_later_signings(bg_review *self) {
    const bg_account *account = self->outturn.account;
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    self->later = bg_pool_new(self->study->pool, bg_later_signing, account->holding_count + 1);
    for (size_t i = 0; i < account->holding_count; i++) {
        const bg_holding_account *it = &account->holdings[i];
        if (it->month >= (it->holding->kind == BG_ORDER ? 1 : self->actuals.today) &&
            g_hash_table_add(listed, (void *)it->holding))
            self->later[self->later_count++] = later_signing(self, i);
    }
}

// A node's hours or price, given for a GPU's, would pass for a broken assumption.
static void check_units(const bg_review *self, const char *file, bg_diag *diag) {
    enum { SUSPECT_FACTOR = 5 };
    static const char *const units[] = {"hours of one GPU, not of a node", "whole units of money",
                                        "money for an hour of one GPU, not of a node"};
    for (bg_actual which = 0; which < BG_ACTUAL_COUNT; which++) {
        const bg_placing *all = &self->forecast.tracks[which].overall;
        const double ratio = all->actual / all->p50.value;
        if (all->standing == BG_BROKEN && ratio > 0 && isfinite(ratio) &&
            fmax(ratio, 1 / ratio) > SUSPECT_FACTOR)
            bg_warn(diag, (bg_place){file, 0, 0}, BG_ACTUAL_KEYS[which],
                    "this is %s times the forecast. Check that it is in %s, and that '%s' is the "
                    "option that was followed.",
                    bg_plain(ratio).s, units[which], self->option->name);
    }
}

bg_review *bg_review_open(const bg_review_request *request, bg_diag *diag) {
    g_autoptr(bg_review) self = g_new0(bg_review, 1);
    self->run = reopen(request, diag);
    if (!self->run ||
        bg_actuals_read(&request->actuals, self->run->scenario, &self->actuals, self->run->pool,
                        diag) != BG_OK ||
        bg_study_prepare_replay(self->run, diag) != BG_OK ||
        choose_option(self, request->option, diag) != BG_OK)
        return NULL;
    self->outturn = (bg_outturn){self->study->scenario, self->option, &self->actuals,
                                 .priced = largest_row(self->option)};
    if (bg_forecast_find(self->study, self->option, self->outturn.priced, &self->actuals,
                         &self->forecast, diag) != BG_OK ||
        bg_outturn_find(&self->outturn, diag) != BG_OK)
        return NULL;
    find_later_signings(self);
    check_units(self, request->actuals.file, diag);
    return g_steal_pointer(&self);
}

void bg_review_free(bg_review *review) {
    if (!review)
        return;
    bg_outturn_clear(&review->outturn);
    bg_study_free(review->run);
    g_free(review);
}
