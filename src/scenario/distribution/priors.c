#include "scenario/distribution/priors.h"

#include "base/text.h"
#include "scenario/reader.h"

#include <string.h>

static const char BUILT_IN[] = "distributions/priors.yaml", STORED_PREFIX[] = "priors/";
enum { FOR_KEY, VALUE_KEY, SOURCE_KEY, DATE_KEY, EVIDENCE_KEY, ABOUT_KEY, KEY_COUNT };
static const char *const KEYS[KEY_COUNT + 1] = {"for",      "value", "source", "date",
                                                "evidence", "about", NULL};

static const char *text_of(const bg_node *prior, int key) {
    const bg_node *entry = bg_node_get(prior, KEYS[key]);
    return entry ? entry->text : "";
}

// "own.availability" or "gpus.CLASS.node_price" to its field.
static const bg_field *field_at(const char *path) {
    const char *dot = strrchr(path, '.');
    for (bg_section section = 0; section < BG_SECTION_COUNT; section++) {
        const char *start = BG_SECTION_PATHS[section];
        size_t length = strcspn(start, ".");
        bool here = dot ? length > 0 && strncmp(path, start, length) == 0 && path[length] == '.'
                        : section == BG_IN_TOP;
        bg_field_id id = here ? bg_field_find(section, dot ? dot + 1 : path) : BG_NO_FIELD;
        if (id && BG_FIELDS[id].type == BG_NUMBER_FIELD)
            return &BG_FIELDS[id];
    }
    return NULL;
}

static bool names_a_prior(const bg_node *node) {
    for (size_t i = 0; i < node->count; i++)
        if (names_a_prior(node->children[i]))
            return true;
    return bg_node_get(node, "prior") != NULL;
}

static bool check_prior(bg_reader *reader, const bg_node *prior) {
    if (!bg_expect_map(reader, prior, prior->key))
        return false;
    if (bg_node_get(prior, "dist"))
        return !bg_refuse(reader->diag, prior->place, prior->key,
                          "a prior's distribution goes under `value:`. Move it there.");
    for (size_t i = 0; i < prior->count; i++) {
        const bg_node *entry = prior->children[i];
        int key = bg_read_choice(reader, &(bg_node){.text = entry->key, .place = entry->key_place},
                                 prior->key, KEYS);
        if (key < 0 || (key != VALUE_KEY && !bg_expect_text(reader, entry, prior->key)))
            return false;
        if (bg_node_get(prior, entry->key) != entry)
            return !bg_refuse(reader->diag, entry->key_place, prior->key,
                              "`%s` is given twice. Keep one.", KEYS[key]);
    }
    const bg_node *value = bg_node_get(prior, KEYS[VALUE_KEY]);
    if (!value || !bg_is_distribution(value) || names_a_prior(value))
        return !bg_refuse(
            reader->diag, prior->place, prior->key,
            "a prior needs a `value` that is a distribution of its own, made of no other prior.");
    if (*text_of(prior, FOR_KEY) && !field_at(text_of(prior, FOR_KEY)))
        return !bg_refuse(reader->diag, prior->place, prior->key,
                          "`for` must be a number's path, such as own.availability.");
    return true;
}

static void add_file(bg_reader *reader, GPtrArray *priors, const char *name, const char *path) {
    const bg_node *file = bg_read_yaml_source(reader, name, path);
    for (size_t i = 0; i < bg_node_count(file); i++) {
        bg_node *prior = file->children[i];
        if (bg_node_get(file, prior->key) != prior)
            bg_refuse(reader->diag, prior->key_place, prior->key,
                      "given twice, in two spellings. Keep one.");
        if (!check_prior(reader, prior))
            continue;
        guint at = 0;
        while (at < priors->len && !bg_same_word(((bg_node *)priors->pdata[at])->key, prior->key))
            at++;
        if (at == priors->len)
            g_ptr_array_add(priors, prior);
        priors->pdata[at] = prior;
    }
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void add_folder(bg_reader *reader, GPtrArray *priors, const char *folder) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, &error);
    if (!listing) {
        bg_refuse(reader->diag, BG_NOWHERE, "priors", "%s. It must be a folder of .yaml files.",
                  error->message);
        return;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = g_dir_read_name(listing); name; name = g_dir_read_name(listing))
        if (g_regex_match_simple("^[^.].*\\.(ya?ml|json)$", name, G_REGEX_CASELESS | G_REGEX_RAW,
                                 0))
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, by_name);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *name = g_strconcat(STORED_PREFIX, names->pdata[i], NULL);
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        add_file(reader, priors, name, path);
    }
}

static const bg_node *all_priors(bg_reader *reader) {
    if (reader->priors)
        return reader->priors;
    const bg_request *request = reader->request;
    GPtrArray *priors = g_ptr_array_new();
    add_file(reader, priors, BUILT_IN, NULL);
    for (size_t i = 1; i < request->source_count; i++)
        if (g_str_has_prefix(request->sources[i].name, STORED_PREFIX))
            add_file(reader, priors, request->sources[i].name, NULL);
    if (request->source_count == 0 && reader->priors_folder)
        add_folder(reader, priors, reader->priors_folder);
    bg_node *map = bg_pool_new(reader->pool, bg_node, 1);
    map->type = BG_MAP;
    map->count = priors->len;
    map->children = bg_pool_adopt(reader->pool, g_ptr_array_free(priors, FALSE));
    return reader->priors = map;
}

static bg_node *with_entry(bg_reader *reader, const bg_node *map, bg_node *entry) {
    bg_node *copy = bg_node_copy(map, reader->pool);
    size_t at = 0;
    while (at < copy->count && !bg_same_word(copy->children[at]->key, entry->key))
        at++;
    copy->children[at] = entry;
    copy->count += at == copy->count;
    return copy;
}

static const char *citation(bg_reader *reader, const bg_node *prior) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Prior '%s'", prior->key);
    if (*text_of(prior, DATE_KEY))
        g_string_append_printf(text, ", %s", text_of(prior, DATE_KEY));
    if (*text_of(prior, EVIDENCE_KEY))
        g_string_append_printf(text, ", %s evidence", text_of(prior, EVIDENCE_KEY));
    g_string_append_printf(text, ". %s", text_of(prior, SOURCE_KEY));
    return g_strchomp(bg_pool_adopt(reader->pool, g_string_free(text, FALSE)));
}

const bg_node *bg_expand_prior(bg_reader *reader, const bg_node *node, const char *path,
                               const bg_field *field, bg_provenance *cited) {
    const bg_node *name = bg_node_get(node, "prior"), *priors = all_priors(reader);
    if (!bg_expect_text(reader, name, path))
        return NULL;
    const bg_node *prior = bg_node_get(priors, name->text);
    if (!prior) {
        bg_guess guess = bg_guess_start(name->text);
        for (size_t i = 0; i < priors->count; i++)
            bg_guess_offer(&guess, priors->children[i]->key);
        g_autofree char *hint = bg_guess_hint(&guess);
        bg_refuse(reader->diag, name->place, path,
                  "there is no prior named '%s'. %s `buygate priors` lists them.", name->text,
                  hint);
        return NULL;
    }
    const bg_field *meant = field_at(text_of(prior, FOR_KEY));
    if (meant && field->key && strcmp(meant->unit, field->unit) != 0) {
        bg_refuse(reader->diag, name->place, path,
                  "the prior '%s' is for %s, which is in another unit. `buygate priors` lists the "
                  "others.",
                  prior->key, text_of(prior, FOR_KEY));
        return NULL;
    }
    if (meant && *meant->unit == '$' && !bg_in_dollars(reader->scenario) &&
        strcmp(prior->place.file, BUILT_IN) == 0)
        bg_warn(reader->diag, name->place, path,
                "the prior '%s' is in dollars, and is not converted. Give your own figures.",
                prior->key);
    cited->source = citation(reader, prior);
    cited->weak = bg_same_word(text_of(prior, EVIDENCE_KEY), "weak");
    const bg_node *value = bg_node_get(prior, KEYS[VALUE_KEY]);
    if (value->type != BG_MAP && node->count > 1) {
        bg_refuse(reader->diag, name->place, path,
                  "the prior '%s' is written as a range, so nothing can be added to it here.",
                  prior->key);
        return NULL;
    }
    bg_node *expanded = bg_node_copy(value, reader->pool);
    // A prior that does not suit its field is mended where it is used.
    expanded->place = node->place;
    for (size_t i = 0; i < node->count; i++) {
        bg_node *entry = node->children[i];
        if (bg_node_get(node, entry->key) != entry)
            bg_refuse(reader->diag, entry->key_place, path, "`%s` is given twice. Keep one.",
                      entry->key);
        else if (entry != name)
            expanded = with_entry(reader, expanded, entry);
    }
    return expanded;
}

static void describe_prior(bg_reader *reader, const bg_node *node, bg_prior *prior) {
    const bg_field *field = field_at(text_of(node, FOR_KEY));
    field = field ? field : &BG_ANY_NUMBER;
    *prior = (bg_prior){.name = node->key,
                        .about = text_of(node, ABOUT_KEY),
                        .source = text_of(node, SOURCE_KEY),
                        .date = text_of(node, DATE_KEY),
                        .evidence = text_of(node, EVIDENCE_KEY),
                        .field_path = text_of(node, FOR_KEY),
                        .file = node->place.file,
                        .unit = field->unit};
    bg_stated stated;
    if (!bg_read_distribution(reader, bg_node_get(node, KEYS[VALUE_KEY]), node->key, field,
                              &stated))
        return;
    bg_fit_to_range(reader, node->place, node->key, field, stated.dist,
                    &stated.provenance.truncated);
    prior->provenance = stated.provenance;
    prior->p10 = bg_dist_quantile(stated.dist, 0.1);
    prior->p50 = bg_dist_quantile(stated.dist, 0.5);
    prior->p90 = bg_dist_quantile(stated.dist, 0.9);
    bg_dist_free(stated.dist);
}

bg_status bg_priors_list(const char *folder, bg_prior_list *list, bg_diag *diag) {
    const bg_request request = {.file = "."};
    bg_reader reader = bg_reader_start(&request, diag);
    reader.priors_folder = folder;
    const bg_node *priors = all_priors(&reader);
    *list = (bg_prior_list){reader.scenario, priors->count,
                            bg_pool_new(reader.pool, bg_prior, priors->count)};
    for (size_t i = 0; i < priors->count; i++)
        describe_prior(&reader, priors->children[i], &list->priors[i]);
    bg_reader_stop(&reader);
    return bg_reader_failed(&reader) ? BG_BAD_INPUT : BG_OK;
}
