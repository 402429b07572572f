// What can go wrong, and by how much.
#include "base/text.h"
#include "report/sections/ranking.h"
#include "report/sections/sections.h"
#include "tco/stress.h"

static char *clause_text(const bg_study *study, const bg_clause *clause) {
    bg_driver driver = bg_driver_at(&study->scenario->space, clause->driver);
    bool under = clause->side == BG_LOWER;
    if (driver.path)
        return g_strdup_printf("the drift of %s around the trend is in its %s %s",
                               driver.path->subject, under ? "lowest" : "highest",
                               bg_percent(under ? clause->threshold : 1 - clause->threshold).s);
    if (g_str_equal(driver.name, "rent.price_trend") && under && clause->threshold < 0)
        return g_strdup_printf("rents fall faster than %s",
                               bg_in_unit(study, -clause->threshold, driver.unit).s);
    return g_strdup_printf("%s is %s %s", bg_the(study, driver.label), under ? "under" : "at least",
                           bg_in_unit(study, clause->threshold, driver.unit).s);
}

static void add_odds_with_margin(bg_grid *table, const bg_study *study, bg_estimate share) {
    bg_grid_printf(table, "%s %s", bg_odds_in_full(study, share).s,
                   bg_margin(study, share, BG_PERCENT).s);
}

static const char *bad_text(const bg_study *study, const bg_findings *findings) {
    const bg_output *about = &study->costing->outputs.about[findings->output];
    if (findings->output == study->costing->outputs.saving)
        return bg_pool_printf(
            study->pool, "%s loses money",
            bg_capitalized(study, bg_option_phrase(study, bg_candidate(study->scenario))));
    return bg_pool_printf(study->pool, "%s is %s %s",
                          bg_capitalized(study, bg_the(study, about->label)),
                          findings->discovery_side == BG_LOWER ? "under" : "over",
                          bg_in_unit(study, findings->discovery_limit, about->unit).s);
}

static const char *conditions_text(const bg_study *study, const bg_discovery *discovery) {
    g_autoptr(GPtrArray) clauses = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < discovery->count; i++)
        g_ptr_array_add(clauses, clause_text(study, &discovery->clauses[i]));
    return bg_pool_adopt(study->pool, bg_join_words(clauses, "and"));
}

void bg_show_warning_sign(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    const bg_discovery *discovery = &findings->discovery;
    if (discovery->finding != BG_DISCOVERY_FOUND)
        return;
    const char *bad = bad_text(study, findings), *conditions = conditions_text(study, discovery);
    bg_estimate found = discovery->coverage,
                missed = {1 - found.value, found.se, 1 - found.high, 1 - found.low};
    bg_ranked rows[2] = {{.label = "With the warning sign"}, {.label = "Without it"}};
    bg_grid *table = bg_grid_with("Plans|>Chance of going wrong|>Share of all that go wrong");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        bg_estimate chance = i == 0 ? discovery->precision : discovery->otherwise;
        rows[i].bars[0] = bg_bar_of_estimate(chance, bg_odds(chance));
        bg_grid_text(table, rows[i].label);
        add_odds_with_margin(table, study, chance);
        add_odds_with_margin(table, study, i == 0 ? found : missed);
    }
    bg_doc_table(doc, table);
    g_autofree char *title = g_strdup_printf("%s in %s of the plans that show the warning sign",
                                             bad, bg_odds(discovery->precision).s),
                    *subtitle = g_strdup_printf("The sign: %s", conditions);
    bg_doc_extra_chart(doc,
                       bg_ranking_chart(study,
                                        (bg_ranking){"warning-sign", title, subtitle,
                                                     "Share of plans", BG_PERCENT, .origin = 0},
                                        rows, G_N_ELEMENTS(rows)));
}

void bg_say_discovery(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    static const char opening[] = "When it goes wrong.";
    const bg_discovery *discovery = &findings->discovery;
    const char *bad = bad_text(study, findings);
    if (discovery->finding == BG_DISCOVERY_UNDEFINED)
        return;
    if (discovery->finding == BG_DISCOVERY_NEVER || discovery->finding == BG_DISCOVERY_ALWAYS) {
        bg_doc_say(doc, "%s in %s of the %s searched for warning signs.", bad,
                   discovery->finding == BG_DISCOVERY_NEVER ? "none" : "all",
                   bg_counted(discovery->census.plans, "plan").s);
        return;
    }
    if (discovery->finding == BG_DISCOVERY_UNEXPLAINED) {
        bg_doc_lead(doc, opening,
                    "%s in %s of plans, and no simple conditions pick those plans out.", bad,
                    bg_odds(discovery->bad).s);
        return;
    }
    const char *conditions = conditions_text(study, discovery);
    bg_doc_lead(doc, opening,
                "%s in %s of plans. The warning sign is that %s. That describes %s of those plans, "
                "and %s of the plans that show it go wrong. "
                "It was checked on plans that were not used to find it.",
                bad, bg_odds(discovery->bad).s, conditions, bg_odds(discovery->coverage).s,
                bg_odds(discovery->precision).s);
}

static bool has_nodes_to_sell(const bg_study *study) {
    const bg_option *option = bg_candidate(study->scenario);
    for (const bg_holding *it = option->holdings; it < option->holdings + option->holding_count;
         it++)
        if (it->held && it->kind != BG_CONTRACT && bg_payment_of(study->scenario, it) != BG_LEASED)
            return true;
    return false;
}

static bool may_end_sooner(const bg_scenario *scenario) {
    const bg_option *const options[] = {bg_candidate(scenario), bg_baseline(scenario)};
    bool sooner = false;
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        const bg_ref exit = options[i]->terms.at[BG_F_EXIT_MONTH];
        sooner |= exit && (bg_is_uncertain(scenario, exit) ||
                           scenario->values[exit].number < BG_EXIT_MONTH);
    }
    return sooner;
}

static bool exit_matters(const bg_findings *findings) {
    return findings->stresses.exit.stress && !findings->stresses.exit.changes_nothing;
}

static void say_early_exit(bg_doc *doc, const bg_study *study, const bg_retrial *exit) {
    bg_estimate mean = exit->saving.mean;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "If the need ended after %d months%s%s, %s would have cost %s %s",
                    BG_EXIT_MONTH, may_end_sooner(study->scenario) ? " at the latest" : "",
                    has_nodes_to_sell(study) ? " and the nodes owned were sold" : "",
                    bg_option_phrase(study, bg_candidate(study->scenario)),
                    bg_less_or_more(study, mean).s,
                    bg_option_phrase(study, bg_baseline(study->scenario)));
    if (bg_study_is_uncertain(study))
        g_string_append_printf(text, " on average, and would be the cheaper in %s of plans",
                               bg_odds(exit->cheaper).s);
    if (exit->cheapest_rival != bg_baseline(study->scenario))
        g_string_append_printf(text, ". But it would have cost %s %s",
                               bg_less_or_more(study, exit->least_saving).s,
                               bg_option_phrase(study, exit->cheapest_rival));
    bg_doc_lead(doc, "Leaving early.",
                "%s. Reservations, contracts, leases and loans already signed run on.", text->str);
}

static bool counts_on_resale(const bg_study *study, const bg_findings *findings) {
    return !findings->stresses.results[BG_WITHOUT_RESALE].changes_nothing &&
           has_nodes_to_sell(study);
}

static double sales_of(const bg_study *study, const bg_option *option) {
    const int months = study->scenario->months;
    return bg_statement_of(bg_account_of(study, option), months, (bg_year){0, months})
        .items[BG_YEAR_SALES];
}

static void say_resale(bg_doc *doc, const bg_study *study, const bg_stresses *stresses) {
    const bg_scenario *scenario = study->scenario;
    const bg_option *candidate = bg_candidate(scenario);
    const bool discounted = bg_matters(scenario, &candidate->terms, BG_F_DISCOUNT_RATE),
               taxed = bg_matters(scenario, &candidate->terms, BG_F_TAX_RATE);
    const bg_estimate left = stresses->results[BG_WITHOUT_RESALE].result.saving.mean;
    const double saving = stresses->unstressed.saving.mean.value;
    // The baseline may sell nodes too, and then loses its resale as well.
    const bool both_sell =
        fabs(bg_study_mean(study, bg_study_output(study, scenario->gate.rivals[0], BG_RESALE))
                 .value) >= 0.5;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "The base plan counts on selling the hardware for %s",
                    bg_money(study, sales_of(study, candidate)).s);
    if (discounted || taxed)
        g_string_append_printf(
            text, ", which counts as %s%s%s",
            bg_money(study, bg_study_base(
                                study, bg_study_output(study, scenario->gate.candidate, BG_RESALE)))
                .s,
            discounted ? " in today's money" : "",
            taxed ? " with the tax on its gain or loss" : "");
    g_string_append_printf(text, ". That is an estimate, not cash in hand. %s, %s %s%s",
                           both_sell ? "Without resale in either option" : "Without resale",
                           bg_option_phrase(study, candidate),
                           bg_saves_or_loses(left.value, bg_money_size(study, left)).s,
                           bg_study_is_uncertain(study) ? " on average" : "");
    if (scenario->gate.rival_count > 1)
        g_string_append_printf(text, " against %s", bg_option_phrase(study, bg_baseline(scenario)));
    if (!both_sell && left.value > 0 && saving > left.value)
        g_string_append_printf(text, ", so %s of the saving rests on it",
                               bg_odds(bg_certain(1 - left.value / saving)).s);
    bg_doc_lead(doc, "Resale.", "%s.", text->str);
}

static void say_worst_tenth(bg_doc *doc, const bg_study *study) {
    const bg_estimate *tails = study->summaries[study->costing->outputs.saving].tail_means;
    const bg_estimate tenth = tails[BG_P10], twentieth = tails[BG_P5];
    bg_doc_lead(doc, "The worst tenth.",
                "In the worst 10%% of plans, %s %s%s on average. In the worst 5%% it %s.",
                bg_option_phrase(study, bg_candidate(study->scenario)),
                tenth.value > 0 && !bg_is_tie(tenth.value) ? "still " : "",
                bg_saves_or_loses(tenth.value, bg_money_size(study, tenth)).s,
                bg_saves_or_loses(twentieth.value, bg_money_size(study, twentieth)).s);
}

bool bg_has_downside(const bg_study *study, const bg_findings *findings) {
    return exit_matters(findings) ||
           (!bg_always_ties(study) &&
            (bg_study_is_uncertain(study) || counts_on_resale(study, findings)));
}

void bg_show_downside(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    const bool ties = bg_always_ties(study);
    if (study->summaries && bg_study_is_uncertain(study) && !ties) {
        say_worst_tenth(doc, study);
        bg_say_discovery(doc, study, findings);
    }
    if (exit_matters(findings))
        say_early_exit(doc, study, &findings->stresses.exit.result);
    if (counts_on_resale(study, findings) && !ties)
        say_resale(doc, study, &findings->stresses);
}
