#include "review/outturn.h"

#include "tco/variant.h"

#include <math.h>

double bg_drift_before(const bg_outturn *outturn, int month) {
    const int last = bg_latest_given(outturn->actuals, BG_HOURS_USED, month);
    double seen = 0, foreseen = 0;
    for (int m = MAX(0, last + 1 - BG_MONTHS_LOOKED_BACK); m <= last; m++) {
        const double hours = outturn->actuals->of[BG_HOURS_USED][m];
        seen += isnan(hours) ? 0 : hours - outturn->other_hours[m];
        foreseen += isnan(hours) ? 0 : outturn->lasting_hours[m];
    }
    return foreseen > BG_SLACK ? fmax(0, seen) / foreseen : 1;
}

static double trend_to(const bg_outturn *self, int month) {
    return pow(1 + bg_base(self->scenario, &self->option->terms, BG_F_PRICE_TREND), month / 12.0);
}

static double first_price(const bg_outturn *self, bg_ref price) {
    const double seen = self->actuals->of[BG_RENT_SEEN][0];
    return price == self->priced->price && !isnan(seen) ? seen
                                                        : self->scenario->values[price].number;
}

double bg_rent_level_in(const bg_outturn *outturn, int month) {
    const int seen = bg_latest_given(outturn->actuals, BG_RENT_SEEN, month + 1);
    const double first = first_price(outturn, outturn->priced->price);
    return seen < 0 || first <= 0
               ? 1
               : outturn->actuals->of[BG_RENT_SEEN][seen] / (first * trend_to(outturn, seen));
}

double bg_rent_index_in(const bg_outturn *outturn, int month) {
    return bg_rent_level_in(outturn, month) * trend_to(outturn, month);
}

double bg_rent_in(const bg_outturn *outturn, bg_ref price, int month) {
    return first_price(outturn, price) * bg_rent_index_in(outturn, month);
}

double bg_hardware_level_in(const bg_outturn *outturn, int month) {
    return pow(bg_rent_level_in(outturn, month),
               bg_base(outturn->scenario, &outturn->option->terms, BG_F_MARKET_LINK));
}

bool bg_places_order_before(const bg_outturn *outturn, int month) {
    const bg_account *account = outturn->account;
    for (const bg_holding_account *it = account->holdings;
         it < account->holdings + account->holding_count; it++)
        if (it->holding->kind == BG_ORDER && it->month < month && it->nodes > 0)
            return true;
    return false;
}

static bool survey_hours(bg_outturn *self) {
    const bg_option *option = self->option;
    const size_t months = (size_t)self->scenario->months;
    g_autoptr(bg_costing) costing =
        bg_costing_create(bg_variant_of(self->scenario, option, 0, self->pool), NULL, 0);
    g_autoptr(bg_itemizer) itemizer = bg_itemizer_create(costing);
    if (!itemizer)
        return false;
    const bg_survey found = {bg_pool_new(self->pool, bg_row_account, option->row_count),
                             bg_pool_new(self->pool, double, (option->row_count * months)),
                             bg_pool_new(self->pool, bg_planned_holding, option->holding_count)};
    bg_itemizer_survey(itemizer, 0, &found);
    for (size_t i = 0; i < option->row_count; i++) {
        const bg_row *row = &option->rows[i];
        const double gpus =
            bg_base(self->scenario, &option->classes[row->gpu_class].fields, BG_F_GPUS_PER_NODE);
        for (size_t m = 0; m < months; m++)
            (bg_is_lasting(row) ? self->lasting_hours : self->other_hours)[m] +=
                found.loads[i * months + m] * gpus * BG_HOURS_PER_MONTH;
    }
    return true;
}

// A rule compares its plan with the base plan. Here the plan is the base plan, so it is the rule's
// yardsticks that move, the other way.
static bg_costing *bent_costing(const bg_outturn *self, bool sold_today) {
    bg_scenario *variant = bg_variant_of(self->scenario, self->option, 0, self->pool);
    bg_option *option = variant->options;
    bg_ref *exit = &option->terms.at[BG_F_EXIT_MONTH];
    if (sold_today)
        *exit = bg_variant_constant(variant, self->actuals->today);
    else if (bg_is_uncertain(variant, *exit))
        *exit = BG_ABSENT;
    for (bg_holding *it = option->holdings; it < option->holdings + option->holding_count; it++) {
        if (it->kind != BG_ORDER)
            continue;
        it->if_rent_above /= bg_rent_level_in(self, bg_mark_before(it->month));
        it->fields.at[BG_F_NODE_PRICE] =
            bg_variant_constant(variant, bg_base(variant, &it->fields, BG_F_NODE_PRICE) *
                                             bg_hardware_level_in(self, it->month));
    }
    bg_costing *costing = bg_costing_create(variant, NULL, 0);
    for (size_t i = 0; i < costing->outlines->signing_count; i++) {
        bg_signing *signing = &costing->outlines->signings[i];
        if (signing->recent_load > BG_SLACK)
            signing->recent_load /= bg_drift_before(self, bg_mark_before(signing->month));
    }
    return costing;
}

bg_status bg_outturn_find(bg_outturn *outturn, bg_diag *diag) {
    const bg_account **accounts[] = {&outturn->account, &outturn->if_sold};
    outturn->pool = bg_pool_create();
    if (!survey_hours(outturn))
        return bg_fail(diag, "out of memory.");
    for (size_t i = 0; i < G_N_ELEMENTS(accounts); i++) {
        outturn->costings[i] = bent_costing(outturn, accounts[i] == &outturn->if_sold);
        outturn->itemizers[i] = bg_itemizer_create(outturn->costings[i]);
        if (!outturn->itemizers[i])
            return bg_fail(diag, "out of memory.");
        *accounts[i] = bg_itemize_accounts(outturn->itemizers[i], NULL)->accounts;
    }
    return BG_OK;
}

void bg_outturn_clear(bg_outturn *outturn) {
    for (size_t i = 0; i < G_N_ELEMENTS(outturn->costings); i++) {
        bg_itemizer_free(outturn->itemizers[i]);
        bg_costing_free(outturn->costings[i]);
    }
    bg_pool_free(outturn->pool);
}
