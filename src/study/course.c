#include "study/course.h"

#include <math.h>

// Less than these shares of a cost is no reason to prefer an option, or to add one.
static const double WORTH_SAYING = 0.001, WORTH_ADDING = 0.01;

bg_estimate bg_expected_cost(const bg_study *study, const bg_option *option) {
    return bg_study_mean(
        study, bg_study_output(study, (size_t)(option - study->scenario->options), BG_COST));
}

static bool is_under(double cost, double other, double share) {
    return other - cost >= fmax(1, share * fabs(other));
}

static bool is_cheaper(const bg_study *study, const bg_option *option, const bg_option *other,
                       double share) {
    return !other || is_under(bg_expected_cost(study, option).value,
                              bg_expected_cost(study, other).value, share);
}

// Its place among the gate's rivals, or -1.
static int rival_number(const bg_scenario *scenario, const bg_option *option) {
    for (size_t i = 0; i < scenario->gate.rival_count; i++)
        if (&scenario->options[scenario->gate.rivals[i]] == option)
            return (int)i;
    return -1;
}

// Once the gate has failed, an option dearer than one of its rivals can change nothing.
static const bg_option *option_to_beat(const bg_study *study) {
    const bg_scenario *scenario = study->scenario;
    const bg_option *cheapest = bg_candidate(scenario);
    for (size_t i = 0; !study->verdict.odds_pass && i < scenario->gate.rival_count; i++)
        if (is_cheaper(study, &scenario->options[scenario->gate.rivals[i]], cheapest, 0))
            cheapest = &scenario->options[scenario->gate.rivals[i]];
    return cheapest;
}

const bg_option *bg_cheaper_outside_gate(const bg_study *study, bool with_fleet) {
    const bg_scenario *scenario = study->scenario;
    const bg_option *cheapest = NULL;
    for (const bg_option *option = scenario->options;
         option < scenario->options + scenario->option_count; option++)
        if (option->has_fleet == with_fleet && rival_number(scenario, option) < 0 &&
            is_cheaper(study, option, option_to_beat(study), WORTH_SAYING) &&
            is_cheaper(study, option, cheapest, 0))
            cheapest = option;
    return cheapest;
}

// The baseline wins a tie. A candidate that came to buy nothing is one more way to rent.
static const bg_option *cheapest_allowed(const bg_study *study) {
    const bg_scenario *scenario = study->scenario;
    const bg_option *cheapest = bg_baseline(scenario), *candidate = bg_candidate(scenario);
    for (const bg_option *option = scenario->options;
         option < scenario->options + scenario->option_count; option++)
        if (!option->has_fleet && option != candidate && is_cheaper(study, option, cheapest, 0))
            cheapest = option;
    return bg_chose_to_buy_nothing(candidate) &&
                   is_cheaper(study, candidate, cheapest, WORTH_SAYING)
               ? candidate
               : cheapest;
}

static bg_estimate saving_over(const bg_study *study, const bg_option *option) {
    const int rival = rival_number(study->scenario, option);
    if (rival >= 0)
        return bg_study_mean(study, study->costing->outputs.against[rival].saving);
    const bg_estimate ours = bg_expected_cost(study, bg_candidate(study->scenario)),
                      theirs = bg_expected_cost(study, option);
    return bg_estimate_of(theirs.value - ours.value, ours.se + theirs.se, BG_REPLICATES);
}

bool bg_course_is_to_sign(const bg_study *study) {
    return study->verdict.odds_pass && !study->rival.changes_verdict &&
           !bg_cheaper_outside_gate(study, false);
}

bg_course bg_study_course(const bg_study *study) {
    const bg_stronger_rival *rival = &study->rival;
    const bool overruled = study->verdict.odds_pass;
    if (bg_course_is_to_sign(study))
        return (bg_course){study, bg_candidate(study->scenario), .overrules_gate = false};
    const bg_option *option = cheapest_allowed(study);
    const bg_estimate forgone = saving_over(study, option);
    const double cost = bg_expected_cost(study, option).value;
    const bool weakens = (rival->cuts_saving || rival->changes_verdict) &&
                         rival_number(study->scenario, option) >= 0;
    if (rival->option &&
        is_under(cost - forgone.value + rival->saving.value, cost, weakens ? 0 : WORTH_ADDING))
        return (bg_course){rival->with, rival->option, overruled, rival->saving};
    return (bg_course){study, option, overruled, forgone};
}

bool bg_rival_matters(const bg_study *study) {
    return bg_study_course(study).study != study ||
           ((study->rival.cuts_saving || study->rival.changes_verdict) &&
            !bg_cheaper_outside_gate(study, false));
}

const bg_choice_tried *bg_passing_fleet(const bg_study *study) {
    const bg_optimization *search = study->search;
    const double confidence =
        bg_base(study->scenario, &study->scenario->gate.fields, BG_F_CONFIDENCE);
    const bg_choice_tried *best = NULL;
    if (!search || bg_rival_matters(study) || bg_cheaper_outside_gate(study, false))
        return NULL;
    for (const bg_choice_tried *choice = search->tried + 1; choice < search->tried + search->count;
         choice++)
        if (bg_choice_buys(choice) && choice->passes.low >= confidence &&
            (!best || choice->cost.value < best->cost.value))
            best = choice;
    return best;
}

const bg_choice_tried *bg_better_order(const bg_study *study) {
    const bg_choice_tried *fleet = study->verdict.odds_pass ? NULL : bg_passing_fleet(study);
    return fleet && is_under(
                        fleet->cost.value,
                        study->search->tried->cost.value + bg_study_course(study).forgone.value, 0)
               ? fleet
               : NULL;
}

int bg_review_month(const bg_study *study) {
    const bg_course course = bg_study_course(study);
    const bg_option *option = course.option;
    const bg_account *account = bg_account_of(course.study, option);
    const int reprice = bg_choice(course.study->scenario, &option->terms, BG_F_REPRICE_MONTHS);
    double first_end = INFINITY;
    for (const bg_holding_account *it = account->holdings;
         it < account->holdings + account->holding_count; it++)
        if (it->holding->kind == BG_CONTRACT && it->nodes > 0)
            first_end = fmin(first_end, it->end);
    for (const bg_row *row = option->rows; row < option->rows + option->row_count; row++)
        if (!row->pooled && row->term == BG_RESERVED && bg_is_lasting(row) && row->gpu_hours > 0)
            first_end =
                fmin(first_end,
                     fmin(row->planned_end, reprice > 0 ? row->planned_start + reprice : INFINITY));
    const double month = isinf(first_end) ? 12 : ceil(first_end - BG_SLACK);
    return bg_course_is_to_sign(study) || month >= study->scenario->months ? -1 : (int)month;
}

// That of the order with the most work to do.
bg_rent_threshold bg_review_threshold(const bg_study *study) {
    const bg_option *candidate = bg_candidate(study->scenario);
    const bg_choice_tried *then = study->search ? study->search->at_review : NULL;
    bg_rent_threshold threshold = {0};
    double most = 0;
    for (size_t i = 0; then && i < candidate->holding_count; i++) {
        const bg_holding *order = &candidate->holdings[i];
        const bg_decision *it = &then->strategy.decisions[i];
        const bg_row *row = bg_main_row(candidate, order->serves, NULL);
        if (order->kind != BG_ORDER || it->size == 0 || it->month != then->order_month || !row ||
            row->gpu_hours <= most)
            continue;
        most = row->gpu_hours;
        threshold =
            (bg_rent_threshold){candidate->classes[order->serves].name,
                                it->if_rent_above * study->scenario->values[row->price].number};
    }
    return threshold;
}
