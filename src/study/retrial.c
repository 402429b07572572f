#include "study/retrial.h"

#include "study/tie.h"
#include "tco/freedom.h"
#include "tco/stress.h"
#include "tco/variant.h"

bg_status bg_study_retry(const bg_study *study, const bg_costing *costing, const bg_space *space,
                         uint64_t plans, bg_retrial *found, bg_diag *diag) {
    enum { SAVING, CHEAPER, ODDS, EACH_RIVAL };
    const size_t rivals = costing->scenario->gate.rival_count;
    int wanted[BG_MOST_OPTIONS][EACH_RIVAL];
    for (size_t rival = 0; rival < rivals; rival++) {
        const bg_contest *against = &costing->outputs.against[rival];
        wanted[rival][SAVING] = against->saving;
        wanted[rival][CHEAPER] = against->cheaper;
        wanted[rival][ODDS] = against->all_hold;
    }
    g_autofree bg_summary *all = g_new0(bg_summary, EACH_RIVAL * rivals);
    const bg_status status =
        bg_study_summarise(study, costing,
                           (bg_wanted){(const int *)wanted, EACH_RIVAL * rivals, plans, space,
                                       .threads = study->threads},
                           all, diag);
    bg_estimate odds[BG_MOST_OPTIONS];
    size_t cheapest = 0;
    for (size_t rival = 0; rival < rivals; rival++) {
        odds[rival] = all[EACH_RIVAL * rival + ODDS].mean;
        if (all[EACH_RIVAL * rival + SAVING].mean.value + 1 <=
            all[EACH_RIVAL * cheapest + SAVING].mean.value)
            cheapest = rival;
    }
    const bg_verdict verdict = bg_gate_verdict(costing->scenario, odds);
    *found = (bg_retrial){plans,
                          all[SAVING],
                          all[CHEAPER].mean,
                          verdict.odds,
                          verdict.odds_pass,
                          &study->scenario->options[study->scenario->gate.rivals[cheapest]],
                          all[EACH_RIVAL * cheapest + SAVING].mean};
    return status;
}

static bg_status try_stress(const bg_study *study, const bg_stress *stress,
                            const bg_retrial *unstressed, bg_stress_result *found, bg_diag *diag) {
    g_autoptr(bg_pool) pool = bg_pool_create();
    g_autoptr(bg_costing) costing =
        bg_costing_create(bg_variant_stressed(study->scenario, stress, pool), NULL, 0);
    const bg_status status =
        bg_study_retry(study, costing, NULL, unstressed->plans, &found->result, diag);
    found->stress = stress;
    found->changes_nothing =
        bg_is_tie(found->result.saving.mean.value - unstressed->saving.mean.value) &&
        found->result.odds.value == unstressed->odds.value;
    return status;
}

bg_status bg_study_stresses(bg_study *study, uint64_t plans, bg_stresses *found, bg_diag *diag) {
    static const bg_stress exit = {"The need ends after a year", 1, 1, .exit_month = BG_EXIT_MONTH};
    const bg_scenario *scenario = study->scenario;
    *found = (bg_stresses){.count = BG_BUILT_IN_STRESSES + scenario->stress_count};
    found->results = bg_pool_new(study->pool, bg_stress_result, found->count);
    bg_status status = bg_study_retry(study, study->costing, NULL, plans, &found->unstressed, diag);
    for (size_t i = 0; status == BG_OK && i < found->count; i++)
        status =
            try_stress(study,
                       i < BG_BUILT_IN_STRESSES ? &BG_STRESSES[i]
                                                : &scenario->stresses[i - BG_BUILT_IN_STRESSES],
                       &found->unstressed, &found->results[i], diag);
    return status == BG_OK && scenario->months > BG_EXIT_MONTH
               ? try_stress(study, &exit, &found->unstressed, &found->exit, diag)
               : status;
}

// False if some order cannot be paid for so.
static bool pay_all(const bg_scenario *scenario, bg_strategy strategy, bg_way_to_pay *way) {
    const bg_option *candidate = bg_candidate(scenario);
    way->as_planned = true;
    for (size_t i = 0; i < candidate->holding_count; i++) {
        const bg_holding *order = &candidate->holdings[i];
        if (order->kind != BG_ORDER || !order->held)
            continue;
        way->as_planned &= strategy.decisions[i].payment == way->payment;
        strategy.decisions[i].payment = way->payment;
        if (!bg_can_pay(scenario, candidate, order, &strategy.decisions[i]))
            return false;
    }
    return true;
}

static bg_status try_way(const bg_study *study, bg_strategy strategy, uint64_t plans,
                         bg_way_to_pay *way, bg_diag *diag) {
    const bg_scenario *scenario = study->scenario;
    g_autoptr(bg_pool) pool = bg_pool_create();
    bg_scenario *variant = bg_variant_following(scenario, bg_candidate(scenario), strategy,
                                                scenario->gate.rival_count, pool);
    for (size_t rival = 0; variant && rival < scenario->gate.rival_count; rival++)
        bg_variant_add_rival(variant, &scenario->options[scenario->gate.rivals[rival]]);
    g_autoptr(bg_costing) costing = variant ? bg_costing_create(variant, NULL, 0) : NULL;
    g_autoptr(bg_itemizer) itemizer = costing ? bg_itemizer_create(costing) : NULL;
    if (!itemizer)
        return bg_fail(diag, "out of memory.");
    const bg_ledger *base = bg_itemize(itemizer, NULL);
    const bg_account *ours = &base->accounts[0];
    for (const bg_holding_account *it = ours->holdings; it < ours->holdings + ours->holding_count;
         it++)
        if (it->holding->kind == BG_ORDER && it->month == variant->options[0].order_month)
            way->cash_at_signing += it->cash_at_signing;
    for (const bg_month_account *month = ours->months; month < ours->months + scenario->months;
         month++)
        way->payments += month->lines[BG_LINE_LOAN] + month->lines[BG_LINE_LEASE];
    way->payback = base->outputs[costing->outputs.payback];
    way->base = bg_return_over(ours, &base->accounts[1], scenario->months);
    return bg_study_retry(study, costing, NULL, plans, &way->result, diag);
}

bg_status bg_study_payments(const bg_study *study, uint64_t plans, bg_ways_to_pay *found,
                            bg_diag *diag) {
    const bg_scenario *scenario = study->scenario;
    g_autoptr(bg_pool) pool = bg_pool_create();
    bg_strategy strategies[BG_LEASED + 1];
    size_t count = 0;
    *found = (bg_ways_to_pay){0};
    for (bg_payment payment = BG_CASH; bg_candidate(scenario)->has_fleet && payment <= BG_LEASED;
         payment++) {
        strategies[count] = bg_strategy_of(scenario, bg_candidate(scenario), pool);
        found->ways[count].payment = payment;
        count += pay_all(scenario, strategies[count], &found->ways[count]);
    }
    bg_status status = BG_OK;
    for (; status == BG_OK && count > 1 && found->count < count; found->count++)
        status = try_way(study, strategies[found->count], plans, &found->ways[found->count], diag);
    return status;
}
