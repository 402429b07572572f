#include "tco/usage.h"

#include "tco/freedom.h"

typedef struct {
    const bg_scenario *scenario;
    bool *used;        // by ref
    const char **idle; // by ref: why some option ignores it
} census;

static void note(const census *c, bg_ref ref, bool used, const char *reason) {
    c->used[ref] |= used;
    if (!used && c->idle && !c->idle[ref])
        c->idle[ref] = reason;
}

// A field that the model reads whenever its record is in play needs no reason.
static void note_record(const census *c, const bg_record *record,
                        const char *const reasons[BG_FIELD_COUNT]) {
    for (bg_field_id id = 1; id < BG_FIELD_COUNT; id++)
        note(c, record->at[id], !reasons[id], reasons[id]);
}

// The search for a size uses all that a holding says, even if it then leaves the holding out.
static bool counts(const bg_holding *holding) {
    return holding->held || bg_is_left_out(holding);
}

typedef struct {
    bool spot, reserved, discounted, sized, vendor, api, later_order;
} needs;

static bool priced_by_default_vendor(const bg_scenario *scenario, const bg_option *option,
                                     const bg_row *row) {
    const bg_vendor *vendor =
        bg_option_vendor(option, bg_value_of(scenario, &option->terms, BG_F_VENDOR)->text);
    const bg_quote *quote =
        vendor ? bg_vendor_quote(vendor, option->classes[row->gpu_class].name) : NULL;
    return quote && quote->on_demand == row->price;
}

static needs note_rows(const census *c, const bg_option *option) {
    needs need = {false};
    const char *reasons[BG_FIELD_COUNT] = {0};
    for (const bg_row *row = option->rows; row < option->rows + option->row_count; row++) {
        bool reserved = !row->owned && row->term == BG_RESERVED;
        need.spot |= !row->owned && row->term == BG_SPOT;
        need.reserved |= reserved;
        need.discounted |= reserved && !row->reserved_price;
        bool calls_api = !row->owned && row->term == BG_API;
        need.api |= calls_api;
        need.vendor |= priced_by_default_vendor(c->scenario, option, row);
        reasons[BG_F_ROW_RESERVED_PRICE] =
            reserved ? NULL : "the row is never rented on reserved terms";
        reasons[BG_F_API_PRICE] =
            calls_api ? NULL
                      : "the row is never on the `api` term. Add an option with `rent.term: api`";
        reasons[BG_F_SWING] = row->fields.at[BG_F_PROFILE] ? NULL : "the row has no `profile`";
        reasons[BG_F_FLEXIBLE] =
            row->fields.at[BG_F_PROFILE] ? "the row's `profile` says how wide it runs" : NULL;
        note_record(c, &row->fields, reasons);
        c->used[row->price] = true;
        c->used[row->reserved_price] |= reserved;
    }
    return need;
}

static void note_class(const census *c, const bg_option *option, size_t index) {
    const bg_class *gpu = &option->classes[index];
    const char *reasons[BG_FIELD_COUNT] = {0};
    bool in_use = false, rented = false, marked = false, computes = false;
    for (const bg_row *row = option->rows; row < option->rows + option->row_count; row++) {
        in_use |= row->gpu_class == index || row->written_class == index;
        marked |= row->gpu_class == index && row->marked;
        rented |= row->gpu_class == index || row->written_class == index;
        computes |= row->written_class == index && row->fields.at[BG_F_MFU];
    }
    bool owned = false;
    for (const bg_holding *holding = option->holdings;
         holding < option->holdings + option->holding_count; holding++) {
        in_use |= counts(holding) && holding->gpu_class == index;
        owned |= counts(holding) && holding->gpu_class == index && holding->kind != BG_CONTRACT;
    }
    for (bg_field_id id = 1; !in_use && id < BG_FIELD_COUNT; id++)
        reasons[id] = BG_FIELDS[id].type == BG_NUMBER_FIELD ? "no row runs on this class" : NULL;
    if (in_use) {
        reasons[BG_F_RENT_PRICE] =
            rented ? "every row on this class has a price or a vendor of its own" : NULL;
        reasons[BG_F_RESERVED_PRICE] = "no reserved row takes its on-demand price from this entry. "
                                       "Add a reserved option, or set rent_price here too";
    }
    reasons[BG_F_FLEET] = option->lists_orders ? "own.orders says what is bought"
                          : marked             ? NULL
                                               : "no row to be owned runs on this class";
    if (bg_is_uncertain(c->scenario, gpu->fields.at[BG_F_NODE_PRICE]))
        reasons[BG_F_NODE_PRICE] = "no order pays this price";
    if (!computes && bg_is_uncertain(c->scenario, gpu->fields.at[BG_F_PEAK_TFLOPS]))
        reasons[BG_F_PEAK_TFLOPS] = "no row written for this class counts its work in FLOP";
    if ((!owned || !bg_pays_for_power(c->scenario, option)) &&
        bg_is_uncertain(c->scenario, gpu->fields.at[BG_F_NODE_KW]))
        reasons[BG_F_NODE_KW] = "no option pays for hosting or electricity on this class";
    note_record(c, &gpu->fields, reasons);
}

static void note_terms(const census *c, const bg_option *option, needs need) {
    const bg_scenario *scenario = c->scenario;
    const bg_record *terms = &option->terms;
    const char *reasons[BG_FIELD_COUNT] = {0};
    if (!need.spot)
        reasons[BG_F_SPOT_DISCOUNT] = reasons[BG_F_SPOT_WASTE] = "no row is rented on spot terms";
    if (!need.reserved)
        reasons[BG_F_REPRICE_MONTHS] =
            "no row is rented on reserved terms. Add an option with `rent.term: reserved`";
    if (!need.discounted)
        reasons[BG_F_RESERVED_DISCOUNT] =
            need.reserved
                ? "every reserved row has a reserved quote, from the scenario or the catalog"
                : reasons[BG_F_REPRICE_MONTHS];
    if (!need.vendor)
        reasons[BG_F_VENDOR] = "no row takes its price from it. A row's own price or vendor, and "
                               "gpus.CLASS.rent_price, come first";
    if (!need.api)
        reasons[BG_F_API_PRICE_TREND] = "no row with an api_price is on the `api` term";
    if (!need.later_order)
        reasons[BG_F_NODE_PRICE_TREND] = "nothing is ordered after month 0";
    if (!bg_matters(scenario, terms, BG_F_PRICE_VOLATILITY) &&
        !bg_is_uncertain(scenario, terms->at[BG_F_PRICE_TREND]))
        reasons[BG_F_MARKET_LINK] =
            "rents never leave the base plan's path. Set rent.price_volatility";
    if (!bg_matters(scenario, terms, BG_F_SOLD_OUT))
        reasons[BG_F_SOLD_OUT_MARKUP] = "there is no rent.sold_out";
    if (!bg_matters(scenario, terms, BG_F_SOLD_OUT_MARKUP))
        reasons[BG_F_SOLD_OUT] = "there is no rent.sold_out_markup";
    if (!bg_matters(scenario, terms, BG_F_TAX_RATE))
        reasons[BG_F_TAX_DEPRECIATION] = reasons[BG_F_TAX_FROM] = "there is no tax.rate";
    if (option->lists_orders)
        reasons[BG_F_ORDER_MONTH] = "each of own.orders has a `month` of its own";
    if (!need.sized)
        reasons[BG_F_BURST_SHARE] = option->lists_orders
                                        ? "own.orders says what is bought"
                                        : "own.nodes sets the size of the fleet, or it is chosen";
    if (!bg_matters(scenario, terms, BG_F_ELECTRICITY))
        reasons[BG_F_PUE] = reasons[BG_F_IDLE_POWER] = "there is no own.electricity_per_kwh";
    for (bg_field_id id = 1; id < BG_FIELD_COUNT; id++)
        if (bg_field_is_in(&BG_FIELDS[id], BG_IN_ORDER))
            reasons[id] = "every order has its own";
    static const bg_field_id products[][2] = {{BG_F_EGRESS_TB, BG_F_EGRESS_PRICE},
                                              {BG_F_HOT_TB, BG_F_HOT_PRICE},
                                              {BG_F_OBJECT_TB, BG_F_OBJECT_PRICE}};
    for (size_t i = 0; i < G_N_ELEMENTS(products); i++)
        for (size_t side = 0; side < 2; side++)
            if (!bg_written(scenario, terms, products[i][1 - side]))
                reasons[products[i][side]] =
                    side == 0 ? "it has no price" : "no amount is given for it to price";
    bg_record read = *terms;
    const bool buys = option->has_fleet || bg_leaves_out(option, BG_ORDER);
    for (bg_field_id id = 1; !buys && id < BG_FIELD_COUNT; id++)
        if (BG_FIELDS[id].section == BG_IN_OWN && (!option->holds[BG_EXISTING] || reasons[id]))
            read.at[id] = BG_ABSENT;
    note_record(c, &read, reasons);
}

// Terms given beside a stated payment are there to be compared. Beside the default, they are
// likelier to be meant.
static void note_payment(const bg_scenario *scenario, const bg_option *option,
                         const bg_holding *order, const char *reasons[BG_FIELD_COUNT]) {
    static const char *const says[] = {"own.payment is cash", "the payment is a loan",
                                       "the payment is a lease"};
    const bg_payment payment = bg_payment_of(scenario, order);
    const bool stated = bg_written(scenario, &order->fields, BG_F_PAYMENT);
    const char *reason =
        !stated && !bg_matters(scenario, &option->terms, BG_F_COST_OF_CAPITAL)
            ? "the payment is left at cash. State own.payment, even if only to compare ways to pay"
        : payment == BG_CASH && !order->implied ? "the payment is cash"
                                                : says[payment];
    bool counted[BG_LEASED + 1];
    for (bg_payment way = BG_CASH; way <= BG_LEASED; way++)
        counted[way] = stated && bg_can_pay(scenario, option, order,
                                            &(bg_decision){.month = order->month, .payment = way});
    if (!counted[BG_FINANCED])
        reasons[BG_F_APR] = reasons[BG_F_DOWN_PAYMENT] = reason;
    if (!counted[BG_LEASED])
        reasons[BG_F_LEASE_RATE] =
            order->month + bg_base(scenario, &order->fields, BG_F_FINANCE_MONTHS) > scenario->months
                ? "a lease of finance_months would outlast the horizon, so none is compared"
                : reason;
    if (!counted[BG_FINANCED] && !counted[BG_LEASED])
        reasons[BG_F_FINANCE_MONTHS] = reason;
    if (payment == BG_LEASED)
        reasons[BG_F_RESIDUAL_VALUE] = "leased nodes go back, and are not sold";
}

static void note_holding(const census *c, const bg_option *option, const bg_holding *holding,
                         needs *need) {
    const bg_scenario *scenario = c->scenario;
    const bg_record *fields = &holding->fields;
    const char *reasons[BG_FIELD_COUNT] = {0};
    if (!counts(holding)) {
        // The one warning is at its size, or else at its name.
        const char *reason =
            holding->kind == BG_ORDER
                ? "no row to be owned runs on the class that it serves. Check `gpu` and `serves`"
                : "no row on the class that it serves is owned or rented on demand. "
                  "Check `gpu`, `serves` and the rows' terms";
        note(c,
             fields->at[holding->size_from != BG_SIZE_STATED ? BG_F_HOLDING_NAME
                        : holding->by_cover                  ? BG_F_COVER
                                                             : BG_F_SIZE],
             false, reason);
        return;
    }
    need->sized |= holding->implied && holding->size_from == BG_SIZE_STATED &&
                   !option->classes[holding->serves].fields.at[BG_F_FLEET];
    need->later_order |= holding->kind == BG_ORDER && holding->month > 0;
    need->vendor |= holding->kind == BG_CONTRACT && holding->price_source != BG_QUOTED &&
                    BG_FIELDS[scenario->values[holding->price].field].section == BG_IN_QUOTE;
    c->used[holding->price] = true;
    note_payment(scenario, option, holding, reasons);
    if (!bg_written(scenario, &option->terms, BG_F_LATER_SUPPORT) &&
        bg_is_uncertain(scenario, fields->at[BG_F_WARRANTY_MONTHS]))
        reasons[BG_F_WARRANTY_MONTHS] = "there is no own.support_after_warranty";
    if (!holding->by_cover && holding->size_from == BG_SIZE_STATED)
        reasons[BG_F_MAX_NODES] = "it limits `cover`, and there is none";
    if (holding->month < BG_MONTHS_PER_SHOCK && holding->if_rent_above <= 1)
        reasons[BG_F_IF_RENT_ABOVE] = "an order before month 6 sees only today's rents";
    if (!bg_matters(scenario, fields, BG_F_VALUE))
        reasons[BG_F_VALUE_TREND] = "the nodes have no `value`";
    if (!bg_matters(scenario, &option->terms, BG_F_TAX_RATE))
        reasons[BG_F_TAX_BASIS] = "there is no tax.rate";
    if (!fields->at[BG_F_TAX_BASIS])
        reasons[BG_F_WRITE_OFF_MONTHS] = "the nodes have no `tax_basis`";
    note_record(c, fields, reasons);
}

static void note_option(const census *c, const bg_option *option) {
    const char *reasons[BG_FIELD_COUNT] = {0};
    needs need = note_rows(c, option);
    for (size_t i = 0; i < option->holding_count; i++)
        note_holding(c, option, &option->holdings[i], &need);
    note_terms(c, option, need);
    for (size_t i = 0; i < option->class_count; i++)
        note_class(c, option, i);
    for (size_t i = 0; i < option->extra_count; i++) {
        reasons[BG_F_EXTRA_APR] =
            option->extras[i].payer == BG_FOR_ALL ? NULL : "it is for extras with `for: all`";
        note_record(c, &option->extras[i].fields, reasons);
    }
}

bool *bg_values_in_use(const bg_scenario *scenario, const char **reasons) {
    bool *used = g_new0(bool, scenario->value_count);
    const census c = {scenario, used, reasons};
    for (size_t i = 0; i < scenario->option_count; i++)
        note_option(&c, &scenario->options[i]);
    for (size_t ref = scenario->value_count; ref-- > 0;) {
        const bg_value *value = &scenario->values[ref];
        // `buygate vendors` uses every quote, and so whatever a quote is made from.
        if ((used[ref] || BG_FIELDS[value->field].section == BG_IN_QUOTE) &&
            value->form == BG_DERIVED)
            used[value->source] = used[value->times] = used[value->plus] = true;
    }
    return used;
}
