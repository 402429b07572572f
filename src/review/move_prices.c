// Prices that were those of month 0 become today's.
#include "review/draft.h"

#include "scenario/scaling.h"

static bool is_paid(const bg_scenario *scenario, bg_ref price) {
    bool paid = false;
    for (const bg_option *option = scenario->options;
         option < scenario->options + scenario->option_count; option++) {
        for (const bg_row *row = option->rows; row < option->rows + option->row_count; row++)
            paid |= row->price == price || row->reserved_price == price;
        for (size_t i = 0; i < option->holding_count; i++)
            paid |= option->holdings[i].price == price;
    }
    return price && paid;
}

// The price that the actuals give is no longer in doubt.
static bool was_seen(const bg_draft *draft, bg_ref price) {
    return price == draft->review->outturn.priced->price &&
           draft->review->forecast.tracks[BG_RENT_SEEN].last >= 0;
}

// With the option's own trend where nothing was seen.
static double rent_index(const bg_draft *draft) {
    return draft->review->forecast.tracks[BG_RENT_SEEN].last >= 0
               ? bg_rent_index_in(&draft->review->outturn, draft->today)
               : bg_grown(draft, &draft->option->terms, BG_F_PRICE_TREND);
}

static bool has_moved(const bg_draft *draft, bg_ref price) {
    return was_seen(draft, price) || fabs(rent_index(draft) - 1) > BG_SLACK;
}

static const char *rent_today(const bg_draft *draft, bg_ref price, double factor) {
    if (!was_seen(draft, price))
        return bg_draft_scaled(draft, price, factor * rent_index(draft));
    const double today = factor * bg_rent_in(&draft->review->outturn, price, draft->today);
    return bg_pool_printf(draft->pool, "%s", bg_yaml_number(today, &BG_FIELDS[BG_F_RENT_PRICE]).s);
}

// The catalog's prices stay as they are unless some option pays them.
static void move_rent(bg_draft *draft, bg_ref price) {
    if (price && has_moved(draft, price) &&
        (draft->scenario->values[price].origin == BG_WRITTEN || is_paid(draft->scenario, price)))
        bg_draft_set(draft, bg_draft_path(draft, price), BG_NO_FIELD, rent_today(draft, price, 1));
}

// A written rent_price comes before rent.vendor's and sets the catalog's reserved price aside, so
// whichever of those applied is written with it.
static void replace_catalog_rent(bg_draft *draft, const bg_class *gpu) {
    const bg_record *terms = &draft->option->terms;
    const bg_vendor *vendor =
        bg_option_vendor(draft->option, bg_value_of(draft->scenario, terms, BG_F_VENDOR)->text);
    const bg_quote *quote = vendor ? bg_vendor_quote(vendor, gpu->name) : NULL;
    const bool quoted = quote && quote->on_demand;
    const bg_ref price = quoted ? quote->on_demand : gpu->fields.at[BG_F_RENT_PRICE],
                 reserved = quoted ? quote->reserved : gpu->fields.at[BG_F_RESERVED_PRICE];
    const char *path = bg_pool_printf(draft->pool, "gpus.%s", gpu->name);
    bg_draft_set(draft, path, BG_F_RENT_PRICE, rent_today(draft, price, 1));
    if (reserved)
        bg_draft_set(draft, path, BG_F_RESERVED_PRICE, rent_today(draft, reserved, 1));
    else if (gpu->fields.at[BG_F_RESERVED_PRICE])
        bg_draft_set(
            draft, path, BG_F_RESERVED_PRICE,
            rent_today(draft, price, 1 - bg_draft_base(draft, terms, BG_F_RESERVED_DISCOUNT)));
}

static void move_rents(bg_draft *draft) {
    const bg_option *option = draft->option, *rent = &draft->scenario->options[BG_LIKE_RENT];
    for (const bg_class *gpu = option->classes; gpu < option->classes + option->class_count;
         gpu++) {
        const bg_ref price = gpu->fields.at[BG_F_RENT_PRICE];
        if (bg_written(draft->scenario, &gpu->fields, BG_F_RENT_PRICE))
            move_rent(draft, price);
        if (bg_written(draft->scenario, &gpu->fields, BG_F_RESERVED_PRICE))
            move_rent(draft, gpu->fields.at[BG_F_RESERVED_PRICE]);
        if (draft->scenario->values[price].origin == BG_FROM_CATALOG &&
            is_paid(draft->scenario, price) && has_moved(draft, price))
            replace_catalog_rent(draft, gpu);
    }
    for (const bg_vendor *vendor = option->vendors; vendor < option->vendors + option->vendor_count;
         vendor++) {
        for (const bg_quote *it = vendor->quotes; it < vendor->quotes + vendor->quote_count; it++) {
            move_rent(draft, it->on_demand);
            move_rent(draft, it->reserved);
            move_rent(draft, it->three_years);
        }
    }
    // An option with a `gpu` ignores the rows' own prices, but they are in its text all the same.
    const bool ignores_prices =
        bg_node_get(bg_node_get(bg_node_get(draft->was, "options"), option->name),
                    BG_FIELDS[BG_F_OPTION_GPU].key);
    for (size_t i = 0; i < option->row_count; i++) {
        const bg_record *row = &option->rows[i].fields,
                        *priced = ignores_prices && i < rent->row_count &&
                                          g_str_equal(rent->rows[i].path, option->rows[i].path)
                                      ? &rent->rows[i].fields
                                      : row;
        move_rent(draft, priced->at[BG_F_ROW_PRICE]);
        move_rent(draft, priced->at[BG_F_ROW_RESERVED_PRICE]);
        bg_draft_scale(draft, row->at[BG_F_API_PRICE],
                       bg_grown(draft, &option->terms, BG_F_API_PRICE_TREND));
    }
    for (size_t i = 0; i < option->holding_count; i++)
        if (!option->holdings[i].running)
            move_rent(draft, option->holdings[i].fields.at[BG_F_CONTRACT_PRICE]);
}

static void move_node_prices(bg_draft *draft) {
    const bg_option *option = draft->option;
    const double factor = bg_grown(draft, &option->terms, BG_F_NODE_PRICE_TREND) *
                          bg_hardware_level_in(&draft->review->outturn, draft->today);
    for (const bg_class *gpu = option->classes; gpu < option->classes + option->class_count; gpu++)
        if (bg_written(draft->scenario, &gpu->fields, BG_F_NODE_PRICE))
            bg_draft_scale(draft, gpu->fields.at[BG_F_NODE_PRICE], factor);
    for (const bg_holding *it = option->holdings; it < option->holdings + option->holding_count;
         it++) {
        const bg_ref price = it->fields.at[BG_F_NODE_PRICE];
        bg_draft_scale(draft, price, factor);
        if (price && (it->held || bg_is_left_out(it)))
            bg_draft_ask(draft, bg_draft_path(draft, price), BG_NO_FIELD,
                         "What does a new node cost today?");
    }
}

static void move_running_costs(bg_draft *draft) {
    static const bg_field_id inflated[] = {BG_F_HOSTING,  BG_F_ELECTRICITY,  BG_F_NETWORK,
                                           BG_F_INTERNET, BG_F_OPS_LABOR,    BG_F_REMOTE_HANDS,
                                           BG_F_SUPPORT,  BG_F_LATER_SUPPORT};
    const bg_record *terms = &draft->option->terms;
    const double factor = bg_grown(draft, terms, BG_F_INFLATION);
    for (size_t i = 0; i < G_N_ELEMENTS(inflated); i++)
        if (bg_written(draft->scenario, terms, inflated[i]))
            bg_draft_scale(draft, terms->at[inflated[i]], factor);
    for (size_t i = 0; i < draft->option->holding_count; i++)
        bg_draft_scale(draft, draft->option->holdings[i].fields.at[BG_F_NODE_SUPPORT], factor);
}

void bg_move_prices(bg_draft *draft) {
    const bg_outturn *seen = &draft->review->outturn;
    const int last = draft->review->forecast.tracks[BG_RENT_SEEN].last;
    move_rents(draft);
    move_node_prices(draft);
    move_running_costs(draft);
    if (last < draft->today - 1)
        bg_draft_ask(draft, bg_draft_path(draft, seen->priced->price), BG_NO_FIELD,
                     "What does a GPU-hour cost on demand today?");
    if (last >= 0)
        bg_draft_note(
            draft,
            "Rent on demand is %s, from the price of %s. Other rents are %s of what they were.",
            bg_fixed(bg_rent_in(seen, seen->priced->price, draft->today), 2, "$#/GPU-hour",
                     draft->scenario->currency)
                .s,
            bg_scenario_month(draft->scenario, last).s, bg_percent(rent_index(draft)).s);
}
