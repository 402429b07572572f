// GPU classes and vendors: the scenario's entries over the catalog's, and the price of each row.
#include "base/text.h"
#include "scenario/reader.h"

#include <string.h>

// Reads an entry from the catalog, then from the scenario over it.
static void read_layers(bg_reader *reader, const bg_node *listed, const bg_node *written,
                        bg_context context, bg_record *record) {
    context.origin = BG_FROM_CATALOG;
    bg_read_fields(reader, listed, context, record);
    context.origin = BG_WRITTEN;
    bg_read_fields(reader, written, context, record);
    bg_complete_fields(reader, written, context, record, NULL);
}

// The catalog's entries, then those that only the scenario has.
static GPtrArray *names_in(bg_reader *reader, const bg_node *listed, const bg_node *written,
                           const char *path, size_t limit) {
    GPtrArray *names = g_ptr_array_new();
    for (size_t i = 0; i < bg_node_count(listed); i++)
        g_ptr_array_add(names, (char *)listed->children[i]->key);
    if (!written || !bg_expect_map(reader, written, path) ||
        !bg_expect_at_most(reader, written, path, limit))
        return names;
    for (size_t i = 0; i < written->count; i++) {
        const bg_node *entry = written->children[i];
        if (bg_node_get(written, entry->key) != entry)
            bg_refuse(reader->diag, entry->key_place, path,
                      "'%s' is given twice, in two spellings. Keep one.", entry->key);
        else if (bg_check_name(reader, entry->key, entry->key_place, path) &&
                 !bg_node_get(listed, entry->key))
            g_ptr_array_add(names, (char *)entry->key);
    }
    return names;
}

static void add_class(bg_reader *reader, bg_market *market, const char *name) {
    const bg_node *listed = bg_node_get(reader->gpu_catalog, name);
    const bg_node *written = bg_node_get(bg_node_get(market->root, "gpus"), name);
    bg_class gpu = {.name = written ? written->key : listed->key};
    g_autofree char *path = g_strconcat("gpus.", gpu.name, NULL);
    read_layers(reader, listed, written,
                (bg_context){.section = BG_IN_GPU, .path = path, .subject = gpu.name}, &gpu.fields);
    g_array_append_val(market->classes, gpu);
}

static bool class_exists(bg_reader *reader, const bg_market *market, const char *name,
                         bg_place place, const char *path) {
    const bg_node *written = bg_node_get(market->root, "gpus");
    if (bg_node_get(reader->gpu_catalog, name) || bg_node_get(written, name))
        return true;
    g_autoptr(GPtrArray) names =
        names_in(reader, reader->gpu_catalog, written, "gpus", BG_MOST_CLASSES);
    bg_guess guess = bg_guess_start(name);
    for (guint i = 0; i < names->len; i++)
        bg_guess_offer(&guess, names->pdata[i]);
    g_autofree char *hint = bg_guess_hint(&guess);
    bg_refuse(reader->diag, place, path,
              "there is no GPU class '%s'. %s A class of your own goes under `gpus`.", name, hint);
    return false;
}

bool bg_find_class(bg_reader *reader, bg_market *market, const char *name, bg_place place,
                   const char *path, size_t *index) {
    for (*index = 0; *index < market->classes->len; ++*index)
        if (bg_same_word(g_array_index(market->classes, bg_class, *index).name, name))
            return true;
    if (!class_exists(reader, market, name, place, path))
        return false;
    add_class(reader, market, name);
    return true;
}

static bg_quote read_quote(bg_reader *reader, const bg_vendor *vendor, const char *gpu,
                           const bg_node *listed, const bg_node *written) {
    g_autofree char *path = g_strdup_printf("vendors.%s.prices.%s", vendor->name, gpu);
    g_autofree char *subject = g_strdup_printf("%s %s", vendor->name, gpu);
    bg_record fields = {{0}};
    read_layers(reader, listed, written,
                (bg_context){.section = BG_IN_QUOTE, .path = path, .subject = subject}, &fields);
    // The catalog's date says nothing about a price that the user wrote.
    bg_origin origin = bg_value_of(reader->scenario, &fields,
                                   fields.at[BG_F_ON_DEMAND] ? BG_F_ON_DEMAND : BG_F_RESERVED)
                           ->origin;
    bg_ref checked = BG_ABSENT;
    if (bg_value_of(reader->scenario, &vendor->fields, BG_F_CHECKED)->origin == origin)
        checked = vendor->fields.at[BG_F_CHECKED];
    if (bg_value_of(reader->scenario, &fields, BG_F_QUOTE_CHECKED)->origin == origin)
        checked = fields.at[BG_F_QUOTE_CHECKED];
    return (bg_quote){gpu, fields.at[BG_F_ON_DEMAND], fields.at[BG_F_RESERVED], checked,
                      fields.at[BG_F_THREE_YEARS]};
}

// Facts with no prices are meant for one of the catalog's vendors.
static void warn_unlisted(bg_reader *reader, const bg_node *written, const char *path) {
    bg_guess guess = bg_guess_start(written->key);
    for (size_t i = 0; i < bg_node_count(reader->vendor_catalog); i++)
        bg_guess_offer(&guess, reader->vendor_catalog->children[i]->key);
    g_autofree char *hint = bg_guess_hint(&guess);
    bg_warn(reader->diag, written->key_place, path, "has no prices, and is not in the catalog. %s",
            hint);
}

static void add_vendor(bg_reader *reader, bg_market *market, const char *name) {
    const bg_node *listed = bg_node_get(reader->vendor_catalog, name);
    const bg_node *written = bg_node_get(bg_node_get(market->root, "vendors"), name);
    bg_vendor vendor = {.name = written ? written->key : name};
    g_autofree char *path = g_strconcat("vendors.", vendor.name, NULL),
                    *prices_path = g_strconcat(path, ".prices", NULL);
    read_layers(reader, listed, written,
                (bg_context){.section = BG_IN_VENDOR, .path = path, .subject = vendor.name},
                &vendor.fields);

    if (written && !listed && !bg_node_get(written, "prices"))
        warn_unlisted(reader, written, path);
    listed = bg_node_get(listed, "prices");
    written = bg_node_get(written, "prices");
    g_autoptr(GPtrArray) gpus = names_in(reader, listed, written, prices_path, BG_MOST_CLASSES);
    vendor.quotes = bg_pool_new(reader->pool, bg_quote, gpus->len + 1);
    for (guint i = 0; i < gpus->len; i++) {
        const bg_node *quote = bg_node_get(written, gpus->pdata[i]);
        if (!quote || class_exists(reader, market, quote->key, quote->key_place, prices_path))
            vendor.quotes[vendor.quote_count++] =
                read_quote(reader, &vendor, quote ? quote->key : gpus->pdata[i],
                           bg_node_get(listed, gpus->pdata[i]), quote);
    }
    g_array_append_val(market->vendors, vendor);
}

bg_market bg_read_market(bg_reader *reader, const bg_node *root) {
    bg_market market = {root, g_array_new(FALSE, FALSE, sizeof(bg_class)),
                        g_array_sized_new(FALSE, FALSE, sizeof(bg_vendor), 1)};
    g_autoptr(GPtrArray) classes =
        names_in(reader, NULL, bg_node_get(root, "gpus"), "gpus", BG_MOST_CLASSES);
    for (guint i = 0; i < classes->len; i++)
        add_class(reader, &market, classes->pdata[i]);
    g_autoptr(GPtrArray) vendors = names_in(
        reader, reader->vendor_catalog, bg_node_get(root, "vendors"), "vendors", BG_MOST_VENDORS);
    for (guint i = 0; i < vendors->len && !bg_reader_gave_up(reader); i++)
        add_vendor(reader, &market, vendors->pdata[i]);
    return market;
}

// NULL if the field is absent, or the vendor is unknown or has no on-demand price for the class.
static const bg_quote *quote_from(bg_reader *reader, const bg_market *market, const bg_value *name,
                                  const char *gpu, bool wanted) {
    if (!name->text)
        return NULL;
    const bg_vendor *vendors = (void *)market->vendors->data;
    for (const bg_vendor *vendor = vendors; vendor < vendors + market->vendors->len; vendor++) {
        if (!bg_same_word(vendor->name, name->text))
            continue;
        const bg_quote *quote = bg_vendor_quote(vendor, gpu);
        if (wanted && !(quote && quote->on_demand))
            bg_warn(reader->diag, name->place, name->path,
                    "%s has no on-demand price for %s, so its prices are not used. Add "
                    "vendors.%s.prices.%s.on_demand.",
                    vendor->name, gpu, vendor->name, gpu);
        return quote && quote->on_demand ? quote : NULL;
    }
    bg_guess guess = bg_guess_start(name->text);
    for (guint i = 0; i < market->vendors->len; i++)
        bg_guess_offer(&guess, vendors[i].name);
    g_autofree char *hint = bg_guess_hint(&guess);
    bg_refuse(reader->diag, name->place, name->path,
              "there is no vendor '%s'. %s Your own quote goes under `vendors`.", name->text, hint);
    return NULL;
}

// One missing figure is one error, however many rows need it.
static bool not_yet_asked_for(bg_reader *reader, const char *gpu, bg_field_id id) {
    return g_hash_table_add(reader->asked_for, g_strdup_printf("%d %s", id, gpu));
}

static void refuse_unpriced(bg_reader *reader, const bg_market *market, const char *gpu,
                            bg_place place, const char *path) {
    g_autoptr(GPtrArray) sellers = g_ptr_array_new();
    for (guint i = 0; i < market->vendors->len; i++) {
        const bg_vendor *vendor = &g_array_index(market->vendors, bg_vendor, i);
        const bg_quote *quote = bg_vendor_quote(vendor, gpu);
        if (quote && quote->on_demand)
            g_ptr_array_add(sellers, (char *)vendor->name);
    }
    g_autofree char *list = bg_join_words(sellers, "or");
    bg_refuse(reader->diag, place, path, "has no rental price for %s. Set gpus.%s.rent_price%s%s.",
              gpu, gpu, sellers->len ? ", or set rent.vendor to " : "", list);
}

// The class's own entry as a quote. A written rent_price takes no reserved price from the catalog.
static bg_quote class_quote(const bg_scenario *scenario, const bg_class *gpu) {
    const bg_record *fields = &gpu->fields;
    bool written = bg_written(scenario, fields, BG_F_RENT_PRICE);
    return (bg_quote){gpu->name, fields->at[BG_F_RENT_PRICE],
                      !written || bg_written(scenario, fields, BG_F_RESERVED_PRICE)
                          ? fields->at[BG_F_RESERVED_PRICE]
                          : BG_ABSENT,
                      !written || bg_written(scenario, fields, BG_F_GPU_CHECKED)
                          ? fields->at[BG_F_GPU_CHECKED]
                          : BG_ABSENT,
                      BG_ABSENT};
}

// `own` is a price of the row's own, or NULL. The scenario's comes next, then rent.vendor's, then
// the catalog's.
static bg_quote choose_quote(bg_reader *reader, const bg_market *market, const bg_record *terms,
                             const bg_class *gpu, const bg_quote *own) {
    const bg_scenario *scenario = reader->scenario;
    const bg_quote entry = class_quote(scenario, gpu);
    const bg_quote *chosen = own                                                   ? own
                             : bg_written(scenario, &gpu->fields, BG_F_RENT_PRICE) ? &entry
                                                                                   : NULL;
    const bg_quote *vendors =
        quote_from(reader, market, bg_value_of(scenario, terms, BG_F_VENDOR), gpu->name, !chosen);
    return chosen ? *chosen : vendors ? *vendors : entry;
}

void bg_price_row(bg_reader *reader, const bg_market *market, const bg_record *terms, bg_row *row) {
    const bg_class *gpu = &g_array_index(market->classes, bg_class, row->gpu_class);
    const bg_quote own = {.on_demand = row->fields.at[BG_F_ROW_PRICE]};
    const bg_quote *vendors =
        quote_from(reader, market, bg_value_of(reader->scenario, &row->fields, BG_F_ROW_VENDOR),
                   gpu->name, !own.on_demand);
    const bg_quote chosen =
        choose_quote(reader, market, terms, gpu, own.on_demand ? &own : vendors);
    if (!chosen.on_demand && not_yet_asked_for(reader, gpu->name, BG_F_RENT_PRICE))
        refuse_unpriced(reader, market, gpu->name, row->place, row->path);
    row->price = chosen.on_demand;
    row->reserved_price = row->fields.at[BG_F_ROW_RESERVED_PRICE]
                              ? row->fields.at[BG_F_ROW_RESERVED_PRICE]
                              : chosen.reserved;
    row->price_checked = chosen.checked;
}

static void take_vendors_price(bg_reader *reader, const bg_market *market, const bg_record *terms,
                               const char *gpu, bg_holding *contract) {
    const bg_value *name = bg_value_of(reader->scenario, terms, BG_F_VENDOR);
    const int months = bg_choice(reader->scenario, &contract->fields, BG_F_CONTRACT_MONTHS);
    const bg_option market_only = {.vendor_count = market->vendors->len,
                                   .vendors = (void *)market->vendors->data};
    const bg_vendor *vendor = bg_option_vendor(&market_only, name->text);
    const bg_quote *quote = vendor ? bg_vendor_quote(vendor, gpu) : NULL;
    contract->price_source = BG_VENDORS_PRICE;
    contract->price = bg_quote_for_term(quote, months);
    contract->price_checked = quote ? quote->checked : BG_ABSENT;
    const bool one = bg_quote_for_term(quote, 12), three = bg_quote_for_term(quote, 36);
    if (!name->text)
        bg_refuse(
            reader->diag, contract->place, contract->path,
            "has no price. Add `price` or `discount`, or set rent.vendor to take its price for "
            "12 or 36 months.");
    else if (vendor && !contract->price)
        bg_refuse(
            reader->diag, contract->place, contract->path,
            "has no price, and %s lists none for %s over %d month%s. Add `price` or `discount`%s.",
            vendor->name, gpu, months, bg_plural(months),
            one && three ? ", or make it 12 or 36 months"
            : one        ? ", or make it 12 months"
            : three      ? ", or make it 36 months"
                         : "");
}

void bg_price_contract(bg_reader *reader, const bg_market *market, const bg_record *terms,
                       bg_holding *contract) {
    const bg_class *gpu = &g_array_index(market->classes, bg_class, contract->gpu_class);
    contract->price = contract->fields.at[BG_F_CONTRACT_PRICE];
    contract->discount = contract->fields.at[BG_F_CONTRACT_DISCOUNT];
    if (contract->discount) {
        const bg_quote quote = choose_quote(reader, market, terms, gpu, NULL);
        contract->price_source = BG_DISCOUNTED;
        contract->price = quote.on_demand;
        contract->price_checked = quote.checked;
        if (!contract->price && not_yet_asked_for(reader, gpu->name, BG_F_RENT_PRICE))
            refuse_unpriced(reader, market, gpu->name, contract->place, contract->path);
    } else if (!contract->price) {
        take_vendors_price(reader, market, terms, gpu->name, contract);
    }
}

void bg_require_figure(bg_reader *reader, const bg_class *gpu, bg_field_id id, bg_place place,
                       const char *path, const char *purpose) {
    if (!gpu->fields.at[id] && not_yet_asked_for(reader, gpu->name, id))
        bg_refuse(reader->diag, place, path,
                  "%s needs gpus.%s.%s, which the catalog does not have. Add it. %s", purpose,
                  gpu->name, BG_FIELDS[id].key, BG_FIELDS[id].help);
}
