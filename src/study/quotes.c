#include "study/quotes.h"

#include "tco/sizing.h"
#include "tco/variant.h"
#include "tco/vendors.h"

#include <math.h>
#include <stdatomic.h>

typedef struct {
    const bg_study *study;
    bg_offers *offers;
    atomic_bool failed;
} survey;

static const bg_quote *quote_for(const bg_vendor *vendor, const bg_option *option,
                                 const bg_row *row) {
    const bg_quote *quote = bg_vendor_quote(vendor, option->classes[row->gpu_class].name);
    return quote && quote->on_demand ? quote : NULL;
}

static void reprice_contract(const bg_scenario *scenario, const bg_quote *quote,
                             bg_holding *contract) {
    const bg_ref for_term =
        bg_quote_for_term(quote, bg_choice(scenario, &contract->fields, BG_F_CONTRACT_MONTHS));
    if (for_term) {
        contract->price = for_term;
        contract->discount = BG_ABSENT;
    } else if (contract->discount && quote && quote->on_demand) {
        contract->price = quote->on_demand;
    }
}

// What the vendor has no price for keeps the one that it had.
static void reprice(const bg_scenario *scenario, bg_option *option, const bg_vendor *vendor) {
    for (bg_holding *holding = option->holdings; holding < option->holdings + option->holding_count;
         holding++)
        if (holding->kind == BG_CONTRACT && !holding->running)
            reprice_contract(scenario,
                             bg_vendor_quote(vendor, option->classes[holding->gpu_class].name),
                             holding);
    for (bg_row *row = option->rows; row < option->rows + option->row_count; row++) {
        const bg_quote *quote = quote_for(vendor, option, row);
        if (quote) {
            row->price = quote->on_demand;
            row->reserved_price = quote->reserved;
        }
    }
}

static void list_prices(const bg_scenario *scenario, const bg_option *rent, bg_offer *offer) {
    double hours = 0, h100_hours = 0, node_months = 0, bill[2] = {0, 0}, long_bill = 0,
           oldest = INFINITY;
    for (const bg_row *row = rent->rows; row < rent->rows + rent->row_count; row++) {
        const bg_record *gpu = &rent->classes[row->gpu_class].fields;
        const bg_quote *quote = quote_for(offer->vendor, rent, row);
        double weight = fmax(row->gpu_hours, BG_SLACK);
        hours += weight;
        h100_hours += gpu->at[BG_F_H100_EQUIVALENT]
                          ? weight * bg_base(scenario, gpu, BG_F_H100_EQUIVALENT)
                          : NAN;
        node_months += weight / (bg_base(scenario, gpu, BG_F_GPUS_PER_NODE) * BG_HOURS_PER_MONTH);
        bill[BG_ON_DEMAND] += weight * scenario->values[quote->on_demand].number;
        bill[BG_RESERVED] +=
            quote->reserved ? weight * scenario->values[quote->reserved].number : NAN;
        long_bill +=
            quote->three_years ? weight * scenario->values[quote->three_years].number : NAN;
        const bg_value *checked = &scenario->values[quote->checked];
        if (checked->text && checked->number < oldest) {
            oldest = checked->number;
            offer->checked = checked->text;
        }
    }
    offer->three_years = long_bill / hours;
    for (bg_term term = BG_ON_DEMAND; term <= BG_RESERVED; term++) {
        offer->price[term] = bill[term] / hours;
        offer->per_h100_hour[term] = bill[term] / h100_hours;
        offer->per_node_month[term] = bill[term] / node_months;
    }
    for (int way = 0; way < BG_OFFER_WAYS; way++) {
        offer->base_cost[way] = NAN;
        offer->cost[way] = (bg_estimate){NAN, NAN, NAN, NAN};
    }
}

static void rent_all_on(bg_option *option, bg_term term) {
    for (size_t i = 0; i < option->row_count; i++)
        option->rows[i].term = term;
    while (option->holding_count > 0 &&
           option->holdings[option->holding_count - 1].kind == BG_CONTRACT &&
           !option->holdings[option->holding_count - 1].running)
        option->holding_count--;
}

// `ways` gets the way of renting that each rival stands for. NULL when memory runs out.
static bg_scenario *at_vendor(const bg_scenario *scenario, const bg_offer *offer,
                              int ways[BG_OFFER_WAYS], bg_pool *pool) {
    const bg_option *rent = &scenario->options[BG_LIKE_RENT];
    bg_scenario *variant = bg_variant_create(scenario, BG_OFFER_WAYS, pool);
    for (int way = 0; way < BG_OFFER_WAYS; way++) {
        if (way == BG_WITH_CONTRACTS ? !rent->holds[BG_CONTRACT] : isnan(offer->price[way]))
            continue;
        ways[variant->gate.rival_count] = way;
        bg_option *option = bg_variant_add_rival(variant, rent);
        if (way != BG_WITH_CONTRACTS)
            rent_all_on(option, (bg_term)way);
    }
    for (size_t i = 0; i < variant->option_count; i++)
        reprice(scenario, &variant->options[i], offer->vendor);
    return bg_scenario_commit(variant) ? variant : NULL;
}

static void cost_offer(void *context, size_t index) {
    survey *self = context;
    bg_offer *offer = &self->offers->offers[index];
    if (offer->left_out)
        return;
    g_autoptr(bg_pool) pool = bg_pool_create();
    g_autoptr(bg_diag) diag = bg_diag_create();
    int ways[BG_OFFER_WAYS] = {0};
    const bg_scenario *variant = at_vendor(self->study->scenario, offer, ways, pool);
    if (!variant) {
        self->failed = true;
        return;
    }
    g_autoptr(bg_costing) costing = bg_costing_create(variant, NULL, 0);
    g_autoptr(bg_itemizer) itemizer = bg_itemizer_create(costing);
    const bg_outputs *outputs = &costing->outputs;
    size_t rivals = variant->gate.rival_count;
    int wanted[2 * BG_OFFER_WAYS];
    for (size_t rival = 0; rival < rivals; rival++) {
        wanted[2 * rival] = outputs->of_option[1 + rival][BG_COST];
        wanted[2 * rival + 1] = outputs->against[rival].cheaper;
    }
    bg_summary found[2 * BG_OFFER_WAYS];
    if (!itemizer || bg_study_summarise(self->study, costing,
                                        (bg_wanted){wanted, 2 * rivals, self->offers->plans,
                                                    .threads = 1, .means_only = true},
                                        found, diag) != BG_OK) {
        self->failed = true;
        return;
    }
    const double *base = bg_itemize(itemizer, NULL)->outputs;
    for (size_t rival = 0; rival < rivals; rival++) {
        offer->base_cost[ways[rival]] = base[wanted[2 * rival]];
        offer->cost[ways[rival]] = found[2 * rival].mean;
        if (rival == 0 || found[2 * rival + 1].mean.value < offer->candidate_wins.value)
            offer->candidate_wins = found[2 * rival + 1].mean;
    }
}

static char *objection_to(const bg_scenario *scenario, const bg_option *rent,
                          const bg_vendor *vendor) {
    for (const bg_row *row = rent->rows; row < rent->rows + rent->row_count; row++)
        if (!quote_for(vendor, rent, row))
            return g_strdup_printf("no on-demand price for %s", rent->classes[row->gpu_class].name);
    for (const bg_row *row = rent->rows; row < rent->rows + rent->row_count; row++)
        if (!bg_in_dollars(scenario) &&
            scenario->values[quote_for(vendor, rent, row)->on_demand].origin == BG_FROM_CATALOG)
            return g_strdup("the catalog's prices are in dollars");
    return bg_vendor_objection(scenario, &rent->terms, vendor);
}

static double sort_key(const bg_offer *offer) {
    return offer->left_out
               ? INFINITY
               : fmin(fmin(offer->cost[BG_ON_DEMAND].value, offer->cost[BG_RESERVED].value),
                      offer->cost[BG_WITH_CONTRACTS].value);
}

static int cheapest_first(const void *a, const void *b, void *unused) {
    (void)unused;
    return (sort_key(a) > sort_key(b)) - (sort_key(a) < sort_key(b));
}

bg_status bg_study_offers(bg_study *study, uint64_t plans, bg_offers *offers, bg_diag *diag) {
    const bg_option *rent = &study->scenario->options[BG_LIKE_RENT];
    *offers = (bg_offers){plans, rent->vendor_count, 0,
                          bg_pool_new(study->pool, bg_offer, rent->vendor_count)};
    for (size_t i = 0; i < offers->count; i++) {
        bg_offer *offer = &offers->offers[i];
        offer->vendor = &rent->vendors[i];
        offer->left_out =
            bg_pool_adopt(study->pool, objection_to(study->scenario, rent, offer->vendor));
        if (!offer->left_out)
            list_prices(study->scenario, rent, offer);
        offers->compared += !offer->left_out;
    }
    survey self = {study, offers, false};
    bg_engine_each(offers->count, study->threads, cost_offer, &self);
    g_qsort_with_data(offers->offers, (int)offers->count, sizeof *offers->offers, cheapest_first,
                      NULL);
    return self.failed ? bg_fail(diag, "out of memory. Try fewer --threads.") : BG_OK;
}
