#include "base/text.h"
#include "scenario/reader.h"
#include "scenario/yaml/change.h"
#include "tco/sizing.h"

#include <string.h>

bg_reader bg_reader_start(const bg_request *request, bg_diag *diag) {
    bg_scenario *scenario = g_new0(bg_scenario, 1);
    scenario->pool = bg_pool_create();
    scenario->space.clusters = g_new0(bg_cluster, 1); // never NULL, since loops add to it
    scenario->currency = BG_FIELDS[BG_F_CURRENCY].initial;
    bg_reader reader = {.scenario = scenario,
                        .pool = scenario->pool,
                        .diag = diag,
                        .request = request,
                        .earlier_errors = bg_diag_error_count(diag),
                        .refs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                        .asked_for = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    bg_add_value(&reader, (bg_value){.number = 0}); // BG_ABSENT
    bg_add_value(&reader, (bg_value){.number = 1}); // BG_ONE
    return reader;
}

void bg_reader_stop(bg_reader *reader) {
    g_hash_table_unref(reader->refs);
    g_hash_table_unref(reader->asked_for);
}

static const bg_node *read_root(bg_reader *reader) {
    const bg_request *request = reader->request;
    bg_scenario *scenario = reader->scenario;
    const char *file = request->source_count > 0 ? request->sources[0].name : request->file;
    const bg_node *root = bg_read_yaml_source(reader, file, file);
    scenario->change_count = request->change_count;
    scenario->changes = bg_pool_new(reader->pool, const char *, request->change_count);
    for (size_t i = 0; root && i < request->change_count; i++) {
        scenario->changes[i] = bg_pool_printf(reader->pool, "%s", request->changes[i]);
        const bg_node *changed =
            bg_tree_change(root, scenario->changes[i], reader->pool, reader->diag);
        root = changed ? changed : root;
    }
    return root;
}

static const char *text_at(const bg_node *root, bg_field_id id) {
    const bg_node *node = bg_node_get(root, BG_FIELDS[id].key);
    return node && node->type == BG_SCALAR && !bg_node_is_empty(node) ? node->text : NULL;
}

// These decide how the rest is read, so they come first.
static void read_preamble(bg_reader *reader, const bg_node *root) {
    enum { LONGEST_CURRENCY = 12 };
    bg_scenario *scenario = reader->scenario;
    const char *currency = text_at(root, BG_F_CURRENCY), *priors = text_at(root, BG_F_PRIORS);
    if (currency && strlen(currency) > LONGEST_CURRENCY)
        bg_refuse(reader->diag, bg_node_get(root, "currency")->place, "currency",
                  "must be a short sign, such as € or \"CHF \".");
    else if (currency)
        scenario->currency = bg_same_word(currency, "EUR") ? "€"
                             : bg_same_word(currency, "GBP")
                                 ? "£"
                                 : bg_pool_adopt(reader->pool, bg_printable(currency));
    if (priors)
        reader->priors_folder = bg_pool_adopt(
            reader->pool, bg_path_beside_scenario(reader, bg_node_get(root, "priors"), "priors"));
    if (reader->request->priors)
        reader->priors_folder = reader->request->priors;
    scenario->name = text_at(root, BG_F_NAME);
    if (!scenario->name || !*scenario->name) {
        g_autofree char *file = g_path_get_basename(scenario->sources[0].name);
        scenario->name = bg_pool_adopt(reader->pool, bg_printable(file));
    }
    scenario->has_company = bg_node_get(root, "company") != NULL;
    reader->gpu_catalog = bg_read_yaml_source(reader, "distributions/gpus.yaml", NULL);
    reader->vendor_catalog = bg_read_yaml_source(reader, "distributions/vendors.yaml", NULL);
}

static bool usable_name(bg_reader *reader, const bg_node *recipes, const bg_node *recipe) {
    const char *problem = NULL;
    for (const char *const *name = BG_FIELDS[BG_F_LIKE].choices; *name; name++)
        if (bg_same_word(*name, recipe->key))
            problem = "is the name of a built-in option. Choose another";
    if (!*recipe->key || bg_node_get(recipes, recipe->key) != recipe)
        problem = "is empty or given twice. Give each option its own name";
    if (problem)
        bg_refuse(reader->diag, recipe->key_place, "options", "'%s' %s.", recipe->key, problem);
    return !problem && bg_check_name(reader, recipe->key, recipe->key_place, "options");
}

static void read_options(bg_reader *reader, const bg_node *root) {
    bg_scenario *scenario = reader->scenario;
    const bg_node *recipes = bg_node_get(root, "options"), *chosen[BG_MOST_OPTIONS] = {0};
    size_t built_in = bg_states_sourcing(root) ? 3 : 2;
    if (recipes && !bg_expect_map(reader, recipes, "options"))
        recipes = NULL;
    reader->has_keep =
        bg_node_count(bg_holdings_in(root, BG_EXISTING)) > 0 && !bg_node_get(recipes, "keep");
    if (recipes && built_in + recipes->count + reader->has_keep > BG_MOST_OPTIONS) {
        bg_refuse(reader->diag, recipes->place, "options",
                  "there are more than %d options, the built-in ones included. Split the scenario.",
                  BG_MOST_OPTIONS);
        recipes = NULL;
    }
    // Extras name options, so all are named before any is read.
    scenario->options = bg_pool_new(reader->pool, bg_option, built_in + bg_node_count(recipes) + 1);
    for (; scenario->option_count < built_in; scenario->option_count++)
        scenario->options[scenario->option_count].name =
            BG_FIELDS[BG_F_LIKE].choices[scenario->option_count];
    for (size_t i = 0; i < bg_node_count(recipes); i++) {
        const bg_node *recipe = recipes->children[i];
        if (!usable_name(reader, recipes, recipe))
            continue;
        chosen[scenario->option_count] = recipe;
        scenario->options[scenario->option_count++] =
            (bg_option){.name = recipe->key, .place = recipe->key_place};
    }
    const size_t written = scenario->option_count;
    if (reader->has_keep)
        scenario->options[scenario->option_count++].name = "keep";
    for (size_t i = 0; i < written && (i == 0 || !bg_reader_gave_up(reader)); i++)
        bg_read_option(reader, root, chosen[i], i < built_in ? (bg_like)i : BG_LIKE_RENT,
                       &scenario->options[i]);
    const bg_value *horizon = bg_value_of(scenario, &scenario->options[0].terms, BG_F_HORIZON);
    // Against a horizon that could not be read, nothing is too late.
    scenario->months = horizon->text ? (int)horizon->number : BG_MOST_MONTHS;
    scenario->start = bg_choice(scenario, &scenario->options[0].terms, BG_F_START);
}

// Everything that can be checked as written is checked together. Sizing needs it all to be right.
static void read_scenario(bg_reader *reader) {
    bg_scenario *scenario = reader->scenario;
    const bg_node *root = read_root(reader);
    if (!root)
        return;
    read_preamble(reader, root);
    bg_declare_shared_inputs(reader, bg_node_get(root, "uncertain"));
    read_options(reader, root);
    bg_read_gate(reader, root);
    bg_settle_shared_inputs(reader);
    if (bg_reader_gave_up(reader))
        return;
    bg_add_walks(reader);
    bg_read_correlations(reader, bg_node_get(root, "correlations"));
    bg_read_stresses(reader, bg_node_get(root, "stresses"));
    for (size_t i = 0; i < scenario->option_count - reader->has_keep; i++)
        bg_check_terms(reader, &scenario->options[i]);
    if (bg_reader_failed(reader))
        return;

    for (size_t i = 0; i < scenario->option_count; i++)
        bg_spare_rented_rows(reader, &scenario->options[i]);
    if (reader->has_keep)
        bg_make_keep(reader, &scenario->options[scenario->option_count - 1]);
    for (size_t i = 0; i < scenario->option_count; i++)
        bg_find_open_sizes(scenario, &scenario->options[i]);
    bg_take_stored_sizes(reader);
    if (!bg_scenario_size(scenario))
        bg_fail(reader->diag, "out of memory.");
    for (size_t i = 0; i < scenario->option_count; i++)
        bg_check_fleet(reader, &scenario->options[i]);
    if (!bg_reader_failed(reader))
        bg_choose_open_sizes(reader);
    if (!bg_reader_failed(reader))
        bg_choose_rivals(reader);
    if (bg_reader_failed(reader))
        return;

    bg_check_units(reader);
    bg_warn_of_unused(reader);
    bg_advise_on_holdings(reader);
    bg_advise(reader);
    bg_check_turns(reader);
}

bg_scenario *bg_scenario_load(const bg_request *request, bg_diag *diag) {
    bg_reader reader = bg_reader_start(request, diag);
    read_scenario(&reader);
    bg_reader_stop(&reader);
    if (bg_reader_failed(&reader))
        g_clear_pointer(&reader.scenario, bg_scenario_free);
    return reader.scenario;
}
