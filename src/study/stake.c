// Whether the verdict hangs on what the ratio counts as its stake.
#include "study/study.h"
#include "tco/variant.h"

enum { STAKE_PLANS = 16384 };

// The chance that all lines hold, against the hardest rival. In a certain study it is 0 or 1.
static bg_status find_odds(const bg_study *study, const bg_costing *costing, double *odds,
                           bg_diag *diag) {
    const size_t rivals = costing->scenario->gate.rival_count;
    int outputs[BG_MOST_OPTIONS];
    for (size_t rival = 0; rival < rivals; rival++)
        outputs[rival] = costing->outputs.against[rival].all_hold;
    *odds = 1;
    if (!bg_study_is_uncertain(study)) {
        g_autoptr(bg_itemizer) itemizer = bg_itemizer_create(costing);
        if (!itemizer)
            return bg_fail(diag, "out of memory.");
        const bg_ledger *base = bg_itemize(itemizer, NULL);
        for (size_t rival = 0; rival < rivals; rival++)
            *odds = MIN(*odds, base->outputs[outputs[rival]]);
        return BG_OK;
    }
    g_autofree bg_summary *found = g_new0(bg_summary, rivals);
    const bg_wanted wanted = {outputs, rivals, MIN(study->recipe.plans, STAKE_PLANS),
                              .threads = study->threads};
    bg_status status = bg_study_summarise(study, costing, wanted, found, diag);
    for (size_t rival = 0; rival < rivals; rival++)
        *odds = MIN(*odds, found[rival].mean.value);
    return status;
}

bg_status bg_study_check_stake(bg_study *study, bg_diag *diag) {
    const bg_scenario *scenario = study->scenario;
    if (study->stake_checked || scenario->gate.fields.at[BG_F_RATIO_OF] ||
        scenario->gate.stake != BG_OF_PLAN || !bg_candidate(scenario)->has_fleet)
        return BG_OK;
    study->stake_checked = true;
    g_autoptr(bg_pool) pool = bg_pool_create();
    bg_scenario *variant = bg_variant_with_rivals(scenario, 0, pool);
    variant->gate.stake = BG_OF_PURCHASE;
    g_autoptr(bg_costing) costing = bg_costing_create(variant, NULL, 0);
    // Both are on the same plans, so that sampling error alone cannot set them apart.
    double of_plan = 0, of_purchase = 0;
    bg_status status = find_odds(study, study->costing, &of_plan, diag);
    if (status == BG_OK)
        status = find_odds(study, costing, &of_purchase, diag);
    const double confidence = bg_base(scenario, &scenario->gate.fields, BG_F_CONFIDENCE);
    const bool passes = study->summaries ? study->verdict.odds_pass : of_plan >= confidence;
    if (status != BG_OK || of_plan == of_purchase || passes == (of_purchase >= confidence))
        return status;
    const char *odds = bg_study_is_uncertain(study)
                           ? bg_pool_printf(pool, ", holding in about %s of plans",
                                            bg_fixed(of_purchase, 0, BG_PERCENT, "").s)
                           : "";
    bg_study_warn(
        study,
        g_strdup_printf("The gate's numeric lines %s only because gate.ratio_of is left at "
                        "`plan`, which counts overflow rent, cloud overhead and credits in the "
                        "ratio's stake. Under "
                        "`ratio_of: purchase`, which sets the rent avoided against the cost "
                        "of owning alone, they would %s%s. Write the one that your policy means.",
                        passes ? "pass" : "fail", passes ? "fail" : "pass", odds),
        diag);
    return BG_OK;
}
