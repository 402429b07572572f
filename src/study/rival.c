// A stronger way to rent than the scenario has. It is written as an option and read like any other,
// so the lines that a report offers give the very figures that it shows.
#include "scenario/rewrite.h"
#include "study/study.h"
#include "tco/choosing.h"
#include "tco/sizing.h"
#include "tco/variant.h"

#include <math.h>
#include <string.h>

enum { RIVAL_PLANS = 65536 };

// A contract that the scenario's own prices imply.
typedef struct {
    const char *gpu;
    int month, months;
    double price;    // in the base plan
    double discount; // that gives it, off the class's own price; or 0
} offer;

// Whether a contract could take the row, once `rent.term` is on demand.
static bool can_pool(const bg_row *row) {
    return row->term == BG_ON_DEMAND ||
           (row->term == BG_RESERVED && !row->fields.at[BG_F_ROW_TERM]);
}

// A reservation that is never repriced holds for the whole row, unless a list gives it for a year.
static offer reserved_offer(const bg_scenario *scenario, const bg_option *option, const bg_row *row,
                            const bg_row *work) {
    const bg_value *quote = &scenario->values[row->reserved_price];
    const double discount = bg_base(scenario, &option->terms, BG_F_RESERVED_DISCOUNT);
    const bool listed = quote->origin == BG_FROM_CATALOG || quote->field == BG_F_RESERVED;
    const int reprice = bg_choice(scenario, &option->terms, BG_F_REPRICE_MONTHS);
    const double length = fmin(work->planned_end, scenario->months) - work->planned_start;
    offer found = {.months = MIN(reprice > 0 ? reprice
                                 : listed    ? 12
                                             : (int)fmax(1, round(length)),
                                 scenario->months),
                   .price = row->reserved_price ? quote->number
                            : discount > 0 ? scenario->values[row->price].number * (1 - discount)
                                           : INFINITY};
    if (!row->reserved_price && row->price == work->price && !work->fields.at[BG_F_ROW_PRICE] &&
        !work->fields.at[BG_F_ROW_VENDOR])
        found.discount = discount;
    return found;
}

static offer best_reserved_offer(const bg_scenario *scenario, const char *gpu, const bg_row *work) {
    offer best = {.price = INFINITY};
    for (const bg_option *option = scenario->options;
         option < scenario->options + scenario->option_count; option++) {
        for (const bg_row *row = option->rows;
             !option->has_fleet && row < option->rows + option->row_count; row++) {
            const offer found = reserved_offer(scenario, option, row, work);
            if (strcmp(option->classes[row->gpu_class].name, gpu) == 0 &&
                strcmp(row->name, work->name) == 0 && found.price < best.price)
                best = found;
        }
    }
    return best;
}

static offer vendors_offer(const bg_scenario *scenario, const bg_option *rent, const bg_row *work,
                           int months) {
    const char *name = bg_value_of(scenario, &work->fields, BG_F_ROW_VENDOR)->text;
    const bg_vendor *vendor = bg_option_vendor(
        rent, name ? name : bg_value_of(scenario, &rent->terms, BG_F_VENDOR)->text);
    const bg_ref ref = bg_quote_for_term(
        vendor ? bg_vendor_quote(vendor, rent->classes[work->gpu_class].name) : NULL, months);
    const bg_value *price = &scenario->values[ref];
    const bool usable = ref && (price->origin != BG_FROM_CATALOG || bg_in_dollars(scenario));
    return (offer){.months = months, .price = usable ? price->number : INFINITY};
}

// Of two for the same class and term, the cheaper stays.
static void add_offer(GArray *offers, const bg_scenario *scenario, const char *gpu,
                      const bg_row *work, offer found) {
    if (isinf(found.price) || found.months > scenario->months)
        return;
    found.gpu = gpu;
    found.month = (int)fmin(round(work->planned_start), scenario->months - found.months);
    offer *all = (void *)offers->data;
    for (guint i = 0; i < offers->len; i++) {
        if (all[i].gpu == gpu && all[i].months == found.months) {
            all[i] = found.price < all[i].price ? found : all[i];
            return;
        }
    }
    if (offers->len < BG_MOST_HOLDINGS)
        g_array_append_val(offers, found);
}

static GArray *implied_offers(const bg_scenario *scenario) {
    const bg_option *rent = &scenario->options[BG_LIKE_RENT];
    GArray *offers = g_array_new(FALSE, FALSE, sizeof(offer));
    for (size_t i = 0; i < rent->class_count; i++) {
        const bg_row *work = bg_main_row(rent, i, can_pool);
        const char *gpu = rent->classes[i].name;
        if (!work)
            continue;
        add_offer(offers, scenario, gpu, work, vendors_offer(scenario, rent, work, 36));
        add_offer(offers, scenario, gpu, work, best_reserved_offer(scenario, gpu, work));
        add_offer(offers, scenario, gpu, work, vendors_offer(scenario, rent, work, 12));
    }
    return offers;
}

// It is renewed unless the horizon would hide most of a long second term.
static char *contract_text(const bg_scenario *scenario, const offer *it, const bg_holding *sized,
                           bg_pool *pool) {
    const int left = scenario->months - it->month - it->months;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "{name: %s, gpu: %s, months: %d",
                    bg_yaml_text(bg_pool_printf(pool, "%s for %d", it->gpu, it->months), pool),
                    bg_yaml_text(it->gpu, pool), it->months);
    if (it->month > 0)
        g_string_append_printf(text, ", month: %d", it->month);
    if (left > 0 && (it->months <= 12 || left % it->months == 0))
        g_string_append(text, ", renew: true");
    g_string_append_printf(text, it->discount > 0 ? ", discount: %s" : ", price: %s",
                           it->discount > 0 ? bg_yaml_share(round(it->discount * 1e3) / 1e3).s
                                            : bg_exact(round(it->price * 1e4) / 1e4).s);
    if (sized)
        g_string_append_printf(text, sized->by_cover ? ", cover: %s" : ", nodes: %s",
                               (sized->by_cover ? bg_yaml_share : bg_exact)(bg_size_of(sized)).s);
    return bg_pool_adopt(pool, g_string_free(g_string_append_c(text, '}'), FALSE));
}

// With the sizes that `sized` has, or else with open ones. NULL if no contract is left.
static const char *recipe_with(const bg_scenario *scenario, const GArray *offers,
                               const bg_option *sized, bg_pool *pool) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < offers->len; i++) {
        const bg_holding *contract =
            sized ? &sized->holdings[sized->holding_count - offers->len + i] : NULL;
        if (!contract || contract->held)
            g_string_append_printf(
                list, "%s%s", list->len ? ", " : "",
                contract_text(scenario, &g_array_index(offers, offer, i), contract, pool));
    }
    const bool reserves =
        bg_choice(scenario, &scenario->options[BG_LIKE_RENT].terms, BG_F_TERM) == BG_RESERVED;
    return list->len ? bg_pool_printf(pool, "{like: rent, set: {%srent.contracts: [%s]}}",
                                      reserves ? "rent.term: on-demand, " : "", list->str)
                     : NULL;
}

// A scenario that has no room for another option gets no stronger rival.
static void add_option(const bg_study *study, bg_stronger_rival *rival, const char *stem,
                       const char *recipe) {
    const char *name = bg_unused_option_name(study->scenario, stem, study->pool);
    g_autoptr(bg_diag) said_before = bg_diag_create();
    rival->with = bg_study_changed(
        study, bg_pool_printf(study->pool, "options.%s=%s", name, recipe), said_before);
    rival->option = rival->with ? bg_option_named(rival->with->scenario, name) : NULL;
    rival->recipe = recipe;
}

static void try_implied_contracts(const bg_study *study, bg_stronger_rival *rival) {
    g_autoptr(GArray) offers = implied_offers(study->scenario);
    if (offers->len > 0)
        add_option(study, rival, "contracted",
                   recipe_with(study->scenario, offers, NULL, study->pool));
    if (rival->option)
        rival->recipe = recipe_with(study->scenario, offers, rival->option, study->pool);
}

static bg_status try_other_sizes(const bg_study *study, bg_stronger_rival *rival, bg_diag *diag) {
    const bg_scenario *scenario = study->scenario;
    const bg_option *rent = &scenario->options[BG_LIKE_RENT];
    g_autoptr(bg_pool) pool = bg_pool_create();
    const bg_freedom freedom = bg_freedom_of(scenario, rent, bg_strategy_of(scenario, rent, pool),
                                             BG_FREE_CONTRACT_SIZES, 0, pool);
    bg_strategy best;
    if (bg_cheapest_strategy(&freedom, study->threads, &best, pool, diag) != BG_OK)
        return BG_FAILED;
    g_autoptr(GString) sizes = g_string_new(NULL);
    for (const bg_meaning *it = freedom.meanings; it < freedom.meanings + freedom.count; it++) {
        const bg_decision *contract = &best.decisions[it->holding];
        g_autofree char *path = bg_size_path(rent, &rent->holdings[it->holding]);
        g_string_append_printf(sizes, "%s%s: %s", sizes->len ? ", " : "", bg_yaml_text(path, pool),
                               (contract->by_cover ? bg_yaml_share : bg_exact)(contract->size).s);
    }
    rival->resized = true;
    if (!bg_same_strategy(rent, best, freedom.from))
        add_option(study, rival, "resized",
                   bg_pool_printf(study->pool, "{like: rent, set: {%s}}", sizes->str));
    return BG_OK;
}

// The gate's own rivals are costed on the same plans, so that sampling error cannot set them apart.
static bg_status weigh(const bg_study *study, bg_stronger_rival *rival, bg_diag *diag) {
    const bg_scenario *with = rival->with->scenario;
    const bg_gate *gate = &study->scenario->gate;
    g_autoptr(bg_pool) pool = bg_pool_create();
    bg_scenario *variant = bg_variant_create(with, gate->rival_count + 1, pool);
    bg_variant_add_rival(variant, rival->option);
    for (size_t i = 0; i < gate->rival_count; i++)
        bg_variant_add_rival(variant,
                             bg_option_named(with, study->scenario->options[gate->rivals[i]].name));
    g_autoptr(bg_costing) costing = bg_costing_create(variant, NULL, 0);
    enum { ODDS, COST, SAVINGS };
    int outputs[SAVINGS + BG_MOST_OPTIONS + 1] = {costing->outputs.against[0].all_hold,
                                                  costing->outputs.of_option[1][BG_COST]};
    for (size_t i = 0; i <= gate->rival_count; i++)
        outputs[SAVINGS + i] = costing->outputs.against[i].saving;
    const size_t count = SAVINGS + gate->rival_count + 1;
    bg_summary *found = bg_pool_new(pool, bg_summary, count);
    rival->plans = MIN(study->recipe.plans, RIVAL_PLANS);
    const bg_status status = bg_study_summarise(
        study, costing,
        (bg_wanted){outputs, count, rival->plans, .threads = study->threads, .means_only = true},
        found, diag);
    rival->odds = found[ODDS].mean;
    rival->cost = found[COST].mean;
    rival->saving = found[SAVINGS].mean;
    // A candidate that only rents is not asked to beat what is much the same as itself.
    if (!bg_candidate(study->scenario)->has_fleet &&
        rival->saving.value > -0.01 * rival->cost.value)
        return status;
    bool strongest = true;
    for (size_t i = 1; i <= gate->rival_count; i++)
        strongest &= rival->saving.value + 1 <= found[SAVINGS + i].mean.value;
    const double claimed = found[SAVINGS + 1].mean.value;
    rival->cuts_saving = strongest && claimed >= 1 && rival->saving.value <= 0.9 * claimed;
    rival->changes_verdict =
        study->verdict.odds_pass &&
        rival->odds.value < bg_base(study->scenario, &gate->fields, BG_F_CONFIDENCE);
    return status;
}

bg_status bg_study_try_stronger_rival(bg_study *study, bg_diag *diag) {
    const bg_scenario *scenario = study->scenario;
    bool has_contracts = false, states_sizes = false;
    for (const bg_option *option = scenario->options;
         option < scenario->options + scenario->option_count; option++) {
        for (const bg_holding *it = option->holdings; it < option->holdings + option->holding_count;
             it++) {
            if (it->running)
                continue;
            has_contracts |= it->kind == BG_CONTRACT && !option->has_fleet;
            states_sizes |= it->kind == BG_CONTRACT && it->held &&
                            it->size_from == BG_SIZE_STATED &&
                            option == &scenario->options[BG_LIKE_RENT];
        }
    }
    bg_stronger_rival *rival = &study->rival;
    bg_study_free(rival->with);
    *rival = (bg_stronger_rival){0};
    bg_status status = BG_OK;
    if (!has_contracts)
        try_implied_contracts(study, rival);
    else if (states_sizes)
        status = try_other_sizes(study, rival, diag);
    if (!rival->recipe)
        rival->option = NULL;
    return status == BG_OK && rival->option ? weigh(study, rival, diag) : status;
}
