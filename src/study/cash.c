#include "study/cash.h"

#include "tco/variant.h"

#include <math.h>
#include <stdatomic.h>

double bg_cash_in_month(const bg_scenario *scenario, const bg_ledger *ledger, bg_cash_curve curve,
                        int month) {
    size_t option = curve == BG_BASELINE_CASH ? scenario->gate.rivals[0] : scenario->gate.candidate;
    const bg_month_account *account = &ledger->accounts[option].months[month];
    return curve == BG_CANDIDATE_EXPENSE ? account->expense : account->cash;
}

static size_t quarters_in(const bg_scenario *scenario) {
    return (size_t)(scenario->months + 2) / 3;
}

// The engine would give so few plans to one thread. Here the threads share the blocks, and then
// the columns.
typedef struct {
    const bg_costing *costing;
    const bg_sampler *sampler;
    bg_sampling sampling;
    size_t plans;
    // Each curve's months, each cash curve's quarters, demand's months, the IRR and the NPV.
    bg_columns amounts;
    bg_irr_kind *irr_kinds; // by plan
    bg_summary *summaries;
    atomic_bool failed;
} cash_book;

static void enter_return(const cash_book *book, const bg_ledger *ledger, size_t plan) {
    const bg_scenario *scenario = book->costing->scenario;
    const size_t first =
        (BG_CASH_CURVES + 1) * (size_t)scenario->months + 2 * quarters_in(scenario);
    const bg_account *ours = &ledger->accounts[0], *theirs = &ledger->accounts[1];
    const bg_return found = bg_return_over(ours, theirs, scenario->months);
    const bg_irr irr = found.irr;
    book->irr_kinds[plan] = irr.kind;
    bg_column(book->amounts, first)[plan] = irr.kind == BG_IRR_RETURN          ? irr.rates[0]
                                            : irr.kind == BG_IRR_ALWAYS_BEHIND ? -1
                                            : irr.kind == BG_IRR_ALWAYS_AHEAD  ? INFINITY
                                                                               : NAN;
    bg_column(book->amounts, first + 1)[plan] = found.npv_before_tax;
}

static void enter_plan(const cash_book *book, const bg_ledger *ledger, size_t plan) {
    const bg_scenario *scenario = book->costing->scenario;
    size_t months = (size_t)scenario->months;
    for (bg_cash_curve curve = 0; curve < BG_CASH_CURVES; curve++) {
        size_t first_quarter = BG_CASH_CURVES * months + curve * quarters_in(scenario);
        double total = 0, quarter = 0;
        for (size_t m = 0; m < months; m++) {
            double amount = bg_cash_in_month(scenario, ledger, curve, (int)m);
            quarter = amount + (m % 3 ? quarter : 0);
            bg_column(book->amounts, curve * months + m)[plan] = total += amount;
            if (curve != BG_CANDIDATE_EXPENSE)
                bg_column(book->amounts, first_quarter + m / 3)[plan] = quarter;
        }
    }
    for (size_t m = 0; m < months; m++)
        bg_column(book->amounts, BG_CASH_CURVES * months + 2 * quarters_in(scenario) + m)[plan] =
            ledger->accounts[scenario->gate.candidate].months[m].used_hours;
}

static void itemize_block(void *context, size_t block) {
    cash_book *book = context;
    const bg_space *space = &book->costing->scenario->space;
    g_autoptr(bg_itemizer) itemizer = bg_itemizer_create(book->costing);
    bg_draws *draws = itemizer ? bg_draws_create(space, false) : NULL;
    if (!draws) {
        book->failed = true;
        return;
    }
    bg_sampler_draw(book->sampler, block, draws);
    double inputs[BG_MOST_INPUTS_AND_STEPS];
    for (size_t plan = block * BG_BLOCK; plan < MIN((block + 1) * BG_BLOCK, book->plans); plan++) {
        if (!bg_watch_costed(1))
            break;
        for (size_t i = 0; i < space->count; i++)
            inputs[i] = draws->values[i * BG_BLOCK + plan % BG_BLOCK];
        const bg_ledger *ledger = bg_itemize_accounts(itemizer, inputs);
        enter_plan(book, ledger, plan);
        enter_return(book, ledger, plan);
    }
    bg_draws_free(draws);
}

static void summarise_column(void *context, size_t column) {
    _Static_assert((int)BG_CASH_PLANS <= (int)BG_CHUNK, "a column is tallied as one chunk");
    cash_book *book = context;
    bg_tally tally;
    bg_moments moments = {0};
    bg_tally_init(&tally, BG_TALLY_PERCENTILES);
    bg_tally_start(&tally, BG_PICK_KERNEL(bg_scan, book->sampling.isa),
                   bg_column(book->amounts, column), book->plans, &moments);
    bg_moment_tree_add(&tally.tree, 0, &moments);
    if (!bg_tally_summarise(&tally, book->sampling.method == BG_RANDOM, &book->summaries[column]))
        book->failed = true;
    bg_tally_clear(&tally);
}

bg_status bg_study_cash(bg_study *study, uint64_t plans, bg_cash *cash, bg_diag *diag) {
    // Columns a power of two apart would all compete for the same cache sets.
    enum { STRIDE = BG_CASH_PLANS + BG_WIDEST_LANES };
    plans = MIN(plans, (uint64_t)BG_CASH_PLANS);
    g_autoptr(bg_pool) pool = bg_pool_create();
    g_autoptr(bg_costing) costing =
        bg_costing_create(bg_variant_with_baseline(study->scenario, pool), NULL, 0);
    size_t months = (size_t)study->scenario->months, quarters = quarters_in(study->scenario);
    size_t count = BG_CASH_CURVES * months + 2 * quarters + months + 2;
    bg_summary *all = bg_pool_new(study->pool, bg_summary, count);
    *cash = (bg_cash){plans,
                      months,
                      quarters,
                      {all, all + months, all + 2 * months},
                      {all + 3 * months, all + 3 * months + quarters},
                      all + 3 * months + 2 * quarters,
                      .irr = all + count - 2,
                      .npv_before_tax = all + count - 1};
    bg_irr_kind *kinds = bg_pool_new(pool, bg_irr_kind, plans);
    bg_subject subject = bg_study_subject(study, costing, 0);
    bg_sampler *sampler = bg_sampler_create(subject.space, subject.sampling);
    double *amounts = bg_aligned_alloc(count * STRIDE, sizeof(double));
    cash_book book = {costing, sampler, subject.sampling,    (size_t)plans, {amounts, STRIDE},
                      kinds,   all,     !sampler || !amounts};
    if (!book.failed)
        bg_engine_each((book.plans + BG_BLOCK - 1) / BG_BLOCK, study->threads, itemize_block,
                       &book);
    if (!book.failed)
        bg_engine_each(count, study->threads, summarise_column, &book);
    for (size_t plan = 0; plan < plans; plan++)
        cash->irr_kinds[kinds[plan]]++;
    free(amounts);
    bg_sampler_free(sampler);
    return book.failed ? bg_fail(diag, "out of memory. Try fewer --threads.") : BG_OK;
}
