// Extras, the company's cash, and when tax is first paid.
#include "review/draft.h"

// By how many months an extra comes nearer. One that goes with an order which was not placed moves
// with that order.
static int months_passed(const bg_draft *draft, const bg_option *payer, bool was_paid) {
    const bg_option *followed = draft->review->option;
    if (payer == &draft->scenario->options[BG_LIKE_OWN]) {
        payer = followed->has_fleet ? followed : bg_candidate(draft->scenario);
        was_paid &= bg_places_order_before(&draft->review->outturn, draft->scenario->months);
    }
    return was_paid || !payer || !payer->has_fleet ? draft->today
                                                   : MIN(draft->today, payer->order_month);
}

static void move_extra(bg_draft *draft, const bg_extra *extra) {
    const bg_record *f = &extra->fields;
    const bg_option *followed = draft->review->option;
    const bg_option *payer =
        bg_option_named(draft->scenario, bg_value_of(draft->scenario, f, BG_F_EXTRA_FOR)->text);
    const bool by_name = extra->payer == BG_FOR_THIS_OPTION || extra->payer == BG_FOR_ANOTHER,
               was_paid = by_name ? payer == followed : bg_extra_applies(extra, followed);
    const char *path = bg_pool_printf(draft->pool, "extras.%s", extra->name);
    const int passed = months_passed(draft, payer, was_paid);
    const double start = bg_draft_base(draft, f, BG_F_EXTRA_MONTH);
    const bool over = start < passed &&
                      start + bg_draft_base(draft, f, BG_F_EXTRA_MONTHS) <= passed + BG_SLACK,
               forgone = draft->has_bought && extra->payer == BG_FOR_RENTERS;
    if (over || forgone) {
        bg_draft_set(draft, path, BG_NO_FIELD, NULL);
        bg_draft_note(draft, over ? "Extra '%s' is over." : "Extra '%s' was only for not buying.",
                      extra->name);
        return;
    }
    if (was_paid && draft->has_bought && extra->payer != BG_FOR_ALL) {
        bg_draft_set(draft, path, BG_F_EXTRA_FOR, "all");
        bg_draft_note(draft, "Extra '%s' came with the purchase, so every option has it now.",
                      extra->name);
    }
    if (start >= passed) {
        bg_draft_shift(draft, f->at[BG_F_EXTRA_MONTH], passed, BG_PAST_IS_NOW);
        return;
    }
    bg_draft_set(draft, path, BG_F_EXTRA_MONTH, NULL);
    bg_draft_shift(draft, f->at[BG_F_EXTRA_MONTHS], passed - start, BG_PAST_IS_RULED_OUT);
}

static double spent_so_far(const bg_draft *draft) {
    const bg_outturn *seen = &draft->review->outturn;
    const double kept = 1 - bg_draft_base(draft, &seen->option->terms, BG_F_SELLING_COST);
    double spent = 0;
    for (int m = 0; m < draft->today; m++) {
        const double paid = seen->actuals->of[BG_CASH_PAID][m];
        spent += isnan(paid) ? seen->account->months[m].cash : paid;
    }
    for (size_t i = 0; i < seen->account->holding_count; i++)
        if (seen->account->holdings[i].end <= draft->today)
            spent -= kept * seen->account->holdings[i].value_left;
    return spent;
}

static void move_company(bg_draft *draft) {
    const bg_record *terms = &draft->option->terms;
    const bool raised = bg_draft_base(draft, terms, BG_F_RAISE_MONTH) <= draft->today - 1;
    const double cash = bg_draft_base(draft, terms, BG_F_CASH) -
                        draft->today * bg_draft_base(draft, terms, BG_F_BURN) -
                        spent_so_far(draft) +
                        (raised ? bg_draft_base(draft, terms, BG_F_RAISE) : 0);
    bg_draft_number(draft, "company", BG_F_CASH, fmax(0, cash));
    bg_draft_ask(draft, "company", BG_F_CASH, "What is in the bank today?");
    if (!raised) {
        bg_draft_shift(draft, terms->at[BG_F_RAISE_MONTH], draft->today, BG_PAST_IS_NOW);
    } else if (bg_matters(draft->scenario, terms, BG_F_RAISE)) {
        bg_draft_set(draft, "company", BG_F_RAISE, NULL);
        bg_draft_set(draft, "company", BG_F_RAISE_MONTH, NULL);
        bg_draft_note(draft, "The next round is taken to have arrived, and is in company.cash.");
    }
}

void bg_move_money(bg_draft *draft) {
    const bg_option *option = draft->option;
    for (size_t i = 0; i < option->extra_count; i++)
        move_extra(draft, &option->extras[i]);
    if (draft->scenario->has_company)
        move_company(draft);
    if (bg_matters(draft->scenario, &option->terms, BG_F_TAX_RATE) &&
        bg_draft_base(draft, &option->terms, BG_F_TAX_FROM) > draft->today - 1 + BG_SLACK)
        bg_draft_note(draft, "Not carried over: tax deductions from before today that still wait "
                             "for tax.from_month. They would add the same cash to every option.");
    bg_draft_shift(draft, option->terms.at[BG_F_TAX_FROM], draft->today, BG_PAST_IS_NOW);
}
