#include "base/text.h"
#include "study/inquiry.h"

#include <math.h>
#include <string.h>

// Distances to a flip are found for this many inputs, the widest of the tornado.
enum { MOST_DISTANCES = 60 };

double bg_distance_share(const bg_parameter *parameter, double to) {
    return parameter->base == 0 ? NAN : (to - parameter->base) / fabs(parameter->base);
}

static bg_status find_outcome(bg_inquiry *inquiry) {
    const bg_outputs *outputs = &inquiry->study->costing->outputs;
    const char *name = inquiry->questions->outcome;
    inquiry->findings->output = name ? bg_outputs_find(outputs, name) : outputs->saving;
    if (inquiry->findings->output != BG_NO_OUTPUT)
        return BG_OK;
    bg_guess guess = bg_guess_start(name);
    for (size_t i = 0; i < outputs->outcome_count; i++)
        bg_guess_offer(&guess, outputs->about[i].name);
    g_autofree char *hint = bg_guess_hint(&guess);
    return bg_refuse(inquiry->diag, BG_NOWHERE, "--outcome", "there is no outcome '%s'. %s", name,
                     hint);
}

// The parameters that were named, or else the usual two, as far as the scenario has them.
static bg_status find_parameters(const bg_inquiry *inquiry, bg_parameter parameters[2],
                                 size_t *count) {
    static const char *const usual[2] = {BG_UTILIZATION_PARAMETER, BG_PRICE_PARAMETER};
    const char *const *named = inquiry->questions->parameters;
    *count = 0;
    for (size_t i = 0; i < 2; i++) {
        if (named[i] && bg_parameter_find(inquiry->study, named[i], &parameters[(*count)++],
                                          inquiry->diag) != BG_OK)
            return BG_BAD_INPUT;
        if (!named[0])
            *count += bg_parameter_try(inquiry->study, usual[i], &parameters[*count]);
    }
    return BG_OK;
}

static bg_status find_curves(bg_inquiry *inquiry) {
    bg_findings *found = inquiry->findings;
    bg_parameter parameters[2];
    bg_status status = find_parameters(inquiry, parameters, &found->curve_count);
    for (size_t i = 0; status == BG_OK && i < found->curve_count; i++)
        status = bg_study_curve(inquiry->study, &parameters[i], found->output,
                                bg_inquiry_plans_each(inquiry, BG_CURVE_PLANS), &found->curves[i],
                                inquiry->diag);
    return status;
}

static bool overlap(const bg_override *a, const bg_override *b) {
    for (size_t i = 0; i < a->count; i++)
        for (size_t j = 0; j < b->count; j++)
            if (a->targets[i] == b->targets[j])
                return true;
    return false;
}

static bg_status find_map(bg_inquiry *inquiry) {
    bg_parameter parameters[2];
    size_t count = 0;
    bg_status status = find_parameters(inquiry, parameters, &count);
    if (status != BG_OK || count < 2) {
        inquiry->findings->parts &= ~(unsigned)BG_FIND_MAP;
        return status;
    }
    if (overlap(&parameters[0].override, &parameters[1].override))
        return bg_refuse(inquiry->diag, BG_NOWHERE, "--against",
                         "%s and %s move the same field. Choose two different ones.",
                         parameters[0].name, parameters[1].name);
    // A map has ten times a curve's points, so it gets a quarter of the plans at each.
    uint64_t plans = bg_inquiry_plans_each(inquiry, BG_CURVE_PLANS);
    return bg_study_map(inquiry->study, parameters, MAX(plans / 4, MIN(plans, 256)),
                        &inquiry->findings->map, inquiry->diag);
}

static double chance_of_flip(const bg_dist *dist, const bg_distance *distance) {
    const double at[] = {distance->flips.all_lines.nearest, distance->flips.even.nearest};
    double tails[2] = {0, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(at); i++) {
        bg_side side = at[i] < distance->parameter.base ? BG_LOWER : BG_UPPER;
        if (!isnan(at[i]))
            tails[side] = fmax(tails[side], bg_dist_tail(dist, at[i], side));
    }
    return tails[BG_LOWER] + tails[BG_UPPER];
}

static bg_status find_weaknesses(bg_inquiry *inquiry) {
    bg_study *study = inquiry->study;
    bg_findings *found = inquiry->findings;
    bg_subject subject = bg_study_subject(study, study->costing, study->costing->outputs.saving);
    bg_tornado tornado;
    bg_status status = bg_tornado_find(&subject, &tornado, inquiry->diag);
    found->distances = bg_pool_new(study->pool, bg_distance, MOST_DISTANCES);
    for (size_t i = 0;
         status == BG_OK && i < tornado.count && found->distance_count < MOST_DISTANCES; i++) {
        bg_distance *distance = &found->distances[found->distance_count];
        if (!bg_parameter_of_input(study, tornado.bars[i].driver.first, &distance->parameter))
            continue;
        status = bg_study_flips(study, &distance->parameter, &distance->flips, inquiry->diag);
        distance->chance = chance_of_flip(
            study->scenario->space.inputs[tornado.bars[i].driver.first].dist, distance);
        found->distance_count++;
    }
    bg_tornado_clear(&tornado);
    return status == BG_OK ? bg_find_discovery(inquiry) : status;
}

// That of the order with the greatest price in the base plan.
static const char *main_node_price(const bg_study *study) {
    const bg_account *account = &study->base->accounts[study->scenario->gate.candidate];
    const char *path = "";
    double most = 0;
    for (const bg_holding_account *order = account->holdings;
         order < account->holdings + account->holding_count; order++) {
        const bg_value *price =
            bg_value_of(study->scenario, &order->holding->fields, BG_F_NODE_PRICE);
        if (order->nodes * price->number > most) {
            most = order->nodes * price->number;
            path = price->path;
        }
    }
    return path;
}

static bg_status find_negotiation(bg_inquiry *inquiry) {
    bg_study *study = inquiry->study;
    bg_findings *found = inquiry->findings;
    if (study->verdict.odds_pass || !bg_candidate(study->scenario)->has_fleet) {
        found->parts &= ~(unsigned)BG_FIND_NEGOTIATION;
        return BG_OK;
    }
    const char *const names[] = {main_node_price(study), BG_PRICE_PARAMETER,
                                 BG_UTILIZATION_PARAMETER};
    bg_status status = BG_OK;
    for (size_t i = 0; status == BG_OK && i < G_N_ELEMENTS(names); i++) {
        bg_parameter parameter;
        if (!bg_parameter_try(study, names[i], &parameter))
            continue;
        parameter.is_chosen = true;
        status = bg_study_curve(study, &parameter, BG_NO_OUTPUT,
                                bg_inquiry_plans_each(inquiry, BG_CURVE_PLANS),
                                &found->terms[found->term_count++], inquiry->diag);
    }
    return status;
}

bool bg_is_too_many_to_search(const bg_option *option) {
    enum { MOST_SEARCHED = 12 };
    size_t listed = 0;
    for (size_t i = 0; i < option->holding_count; i++)
        listed += !option->holdings[i].implied && !bg_is_sunk(&option->holdings[i]);
    return listed > MOST_SEARCHED;
}

static bg_status find_fleet(bg_inquiry *inquiry) {
    if (!inquiry->questions->thorough &&
        bg_is_too_many_to_search(bg_candidate(inquiry->study->scenario))) {
        inquiry->findings->parts &= ~(unsigned)BG_FIND_FLEET;
        return BG_OK;
    }
    bg_status status = bg_study_optimize(inquiry->study, inquiry->questions->objective,
                                         bg_inquiry_plans_each(inquiry, BG_SEARCH_PLANS),
                                         inquiry->questions->thorough, inquiry->diag);
    if (!inquiry->study->search)
        inquiry->findings->parts &= ~(unsigned)BG_FIND_FLEET;
    return status;
}

static bg_status find_vendors(bg_inquiry *inquiry) {
    return bg_study_offers(inquiry->study, bg_inquiry_plans_each(inquiry, BG_VENDOR_PLANS),
                           &inquiry->findings->offers, inquiry->diag);
}

static bg_status find_cash(bg_inquiry *inquiry) {
    bg_status status = bg_study_cash(inquiry->study, bg_inquiry_plans_each(inquiry, BG_CASH_PLANS),
                                     &inquiry->findings->cash, inquiry->diag);
    return status != BG_OK
               ? status
               : bg_study_payments(inquiry->study, bg_inquiry_plans_each(inquiry, BG_RETRIAL_PLANS),
                                   &inquiry->findings->payments, inquiry->diag);
}

static bg_status find_stresses(bg_inquiry *inquiry) {
    bg_findings *found = inquiry->findings;
    const bg_status status =
        bg_study_stresses(inquiry->study, bg_inquiry_plans_each(inquiry, BG_RETRIAL_PLANS),
                          &found->stresses, inquiry->diag);
    if (status != BG_OK)
        return status;
    return bg_study_evidence(inquiry->study, &found->stresses.unstressed, &found->drivers.shapley,
                             &found->evidence, inquiry->diag);
}

bg_status bg_study_find(bg_study *study, const bg_questions *questions, bg_findings *findings,
                        bg_diag *diag) {
    // In the order of bg_finding_part.
    static bg_status (*const finders[])(bg_inquiry *) = {
        bg_find_drivers, find_curves,  find_map,  find_weaknesses, find_negotiation,
        find_fleet,      find_vendors, find_cash, bg_find_spread,  find_stresses};
    *findings = (bg_findings){.parts = questions->parts};
    bg_inquiry inquiry = {study, questions, findings, diag, {0}};
    bg_status status = find_outcome(&inquiry);
    if (status == BG_OK)
        status = bg_study_prepare(study, diag);
    for (size_t i = 0; status == BG_OK && i < G_N_ELEMENTS(finders); i++)
        if (questions->parts & (1U << i))
            status = bg_inquiry_follow(&inquiry, i, finders[i]);
    bg_sample_clear(&inquiry.sample);
    return status;
}

void bg_findings_clear(bg_findings *findings) {
    bg_drivers *drivers = &findings->drivers;
    bg_tornado_clear(&drivers->tornado);
    bg_tenths_clear(&drivers->tenths);
    bg_rank_correlations_clear(&drivers->ranks);
    bg_sobol_indices_clear(&drivers->sobol);
    bg_shapley_clear(&drivers->shapley);
    bg_information_clear(&drivers->information);
    bg_information_clear(&drivers->information_on_all);
}
