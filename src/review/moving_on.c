// The file is moved on once as it stands, and once more as each of the user's options reads it.
// What then differs is that option's new `set`.
#include "review/moving_on.h"

#include "base/text.h"
#include "review/draft.h"
#include "review/option_changes.h"
#include "scenario/reader.h"
#include "scenario/rewrite.h"
#include "scenario/yaml/change.h"
#include "scenario/yaml/emit.h"

#include <string.h>

// Starts each line of the heading, so that the next review can replace it.
#define HEADING "#: "

static const bg_node *as_run(const bg_scenario *scenario, bg_pool *pool, bg_diag *diag) {
    const bg_node *root =
        bg_tree_parse(scenario->sources[0].text, scenario->sources[0].name, true, pool, diag);
    for (size_t i = 0; root && i < scenario->change_count; i++) {
        g_autoptr(bg_diag) said_before = bg_diag_create();
        root = bg_tree_change(root, scenario->changes[i], pool, said_before);
    }
    return root;
}

static void move_all(bg_draft *draft) {
    bg_move_prices(draft);
    bg_move_demand(draft);
    bg_move_holdings(draft);
    bg_move_money(draft);
    bg_carry_commitments(draft);
}

static void move_options(bg_draft *file) {
    const bg_node *moved = file->root, *recipes = bg_node_get(file->was, "options");
    for (size_t i = 0; i < bg_node_count(recipes); i++) {
        const bg_node *recipe = recipes->children[i], *set = bg_node_get(recipe, "set");
        g_autoptr(GArray) edits = g_array_new(FALSE, FALSE, sizeof(bg_edit));
        bg_draft draft = *file;
        draft.option = bg_option_named(file->scenario, recipe->key);
        draft.was = draft.root = bg_with_changes(file->was, set, file->pool);
        draft.edits = edits;
        move_all(&draft);
        const bg_node *unchanged = bg_with_changes(moved, set, file->pool);
        if (unchanged && bg_node_same(unchanged, draft.root))
            continue;
        const char *changes = bg_changes_between(moved, draft.root, file->pool);
        bg_draft_set(file, bg_pool_printf(file->pool, "options.%s", recipe->key), BG_F_SET,
                     changes);
        if (!changes && !bg_node_get(recipe, "gpu"))
            bg_draft_note(file, "Option '%s' no longer differs from '%s'.", recipe->key,
                          bg_node_get(recipe, "like")->text);
    }
}

static bool is_still_drawn(const bg_draft *file, const char *input) {
    const bg_node *now = bg_node_at(file->root, input);
    return !bg_node_at(file->was, input) || (now && bg_is_distribution(now));
}

static void drop_idle_correlations(bg_draft *file) {
    const bg_node *all = bg_node_get(file->root, "correlations");
    bg_node *kept = all ? bg_node_copy(all, file->pool) : NULL;
    if (!kept)
        return;
    kept->count = 0;
    for (size_t i = 0; i < all->count; i++) {
        const char *a = all->children[i]->children[0]->text,
                   *b = all->children[i]->children[1]->text;
        if (is_still_drawn(file, a) && is_still_drawn(file, b))
            kept->children[kept->count++] = all->children[i];
        else
            bg_draft_note(file, "The correlation of %s and %s is gone: one is no longer in doubt.",
                          a, b);
    }
    bg_draft_set(file, "", BG_F_CORRELATIONS,
                 kept->count ? bg_emit_flow((bg_emitter){.pool = file->pool}, kept) : NULL);
}

static void move_gate(bg_draft *file) {
    const bg_scenario *scenario = file->scenario;
    const bg_record *gate = &scenario->gate.fields;
    if (bg_written(scenario, gate, BG_F_MIN_RUNWAY) &&
        bg_base(scenario, gate, BG_F_MIN_RUNWAY) > file->months_left) {
        bg_draft_number(file, "gate", BG_F_MIN_RUNWAY, file->months_left);
        bg_draft_note(file, "gate.min_runway_months is cut to the months that are left.");
    }
    if (scenario->gate.stake == BG_OF_PLAN &&
        (file->has_bought || bg_node_count(bg_node_at(file->root, "rent.signed")) > 0)) {
        bg_draft_set(file, "gate", BG_F_RATIO_OF, BG_FIELDS[BG_F_RATIO_OF].choices[BG_OF_PURCHASE]);
        bg_draft_note(file,
                      "gate.ratio_of is now purchase, so that what is signed stays out of the "
                      "ratio.");
    }
    const bg_record *terms = &file->option->terms;
    if (file->has_bought && (bg_matters(scenario, terms, BG_F_INTERNET) ||
                             bg_matters(scenario, terms, BG_F_OPS_LABOR) ||
                             bg_matters(scenario, terms, BG_F_REMOTE_HANDS)))
        bg_draft_note(
            file,
            "The site's internet and staff are paid with or without a new order. They leave its "
            "saving "
            "alone, but the gate's ratio counts them as its cost, which is hard on a small one.");
    if (gate->at[BG_F_MAX_CAPEX])
        bg_draft_ask(file, "gate", BG_F_MAX_CAPEX, "How much capex is allowed from today on?");
    if (gate->at[BG_F_MAX_COST])
        bg_draft_ask(file, "gate", BG_F_MAX_COST, "What may the months that are left cost?");
    const bg_value *baseline = bg_value_of(scenario, gate, BG_F_BASELINE);
    if (baseline->text && bg_same_word(baseline->text, "keep") &&
        !bg_baseline(scenario)->place.file &&
        bg_node_count(bg_node_get(file->root, "existing")) == 0)
        bg_draft_set(file, "gate", BG_F_BASELINE, NULL);
}

// Whether it changes something that is gone, such as an order since placed or a grant since paid.
static bool is_outdated(const bg_draft *file, const bg_stress *stress) {
    bool outdated = stress->exit_month >= file->months_left;
    for (size_t i = 0; i < stress->fixed_count; i++) {
        const char *path = file->scenario->values[stress->fixed[i].ref].path,
                   *dot = strrchr(path, '.');
        g_autofree char *owner = g_strndup(path, dot ? (size_t)(dot - path) : strlen(path));
        outdated |= (bg_node_at(file->was, owner) && !bg_node_at(file->root, owner)) ||
                    (bg_node_at(file->was, path) && !bg_node_at(file->root, path));
    }
    return outdated;
}

static void drop_outdated_stresses(bg_draft *file) {
    const bg_scenario *scenario = file->scenario;
    size_t left = scenario->stress_count;
    for (size_t i = 0; i < scenario->stress_count; i++) {
        const bg_stress *it = &scenario->stresses[i];
        if (!is_outdated(file, it))
            continue;
        bg_draft_set(file,
                     --left ? bg_pool_printf(file->pool, "stresses.%s", it->name) : "stresses",
                     BG_NO_FIELD, NULL);
        bg_draft_note(file, "The stress '%s' no longer applies, and is left out.", it->name);
    }
}

static void move_file(bg_draft *file) {
    const bg_scenario *scenario = file->scenario;
    const bg_option *followed = file->review->option;
    move_all(file);
    move_options(file);
    drop_idle_correlations(file);
    move_gate(file);
    drop_outdated_stresses(file);
    bg_draft_number(file, "", BG_F_HORIZON, file->months_left);
    const bg_date start = bg_date_of_month_number(scenario->start + file->today);
    if (scenario->start)
        bg_draft_set(file, "", BG_F_START,
                     bg_pool_printf(file->pool, "%04d-%02d", start.year, start.month));
    bg_draft_note(
        file,
        "The horizon still ends with %s, which leaves a new order %d month%s to pay back. If the "
        "need goes on, lengthen horizon_months and the demand.",
        bg_scenario_month(scenario, scenario->months - 1).s, file->months_left,
        bg_plural(file->months_left));
    if (followed->place.file)
        bg_draft_note(file,
                      "What '%s' signed is in every option now, but its other changes are still "
                      "its own. Move any that hold whatever is decided out of its `set`.",
                      followed->name);
    for (size_t i = 1; i < scenario->source_count; i++)
        if (g_str_has_prefix(scenario->sources[i].name, "data/") ||
            g_str_has_prefix(scenario->sources[i].name, "priors/"))
            bg_draft_note(file, "Its data files and priors are read anew, with paths worked out as "
                                "if this were the folder from which the run was made.");
}

static void take_answers(bg_draft *file, const GPtrArray *answers) {
    for (guint i = 0; i < answers->len; i++) {
        if (!bg_tree_change(file->root, answers->pdata[i], file->pool, file->diag))
            continue;
        g_auto(GStrv) parts = g_strsplit(answers->pdata[i], "=", 2);
        bg_draft_set(file, g_strstrip(parts[0]), BG_NO_FIELD, parts[1]);
        for (guint ask = file->asks->len; ask-- > 0;)
            if (bg_starts_with_word(parts[0], g_array_index(file->asks, bg_ask, ask).path) &&
                bg_node_at(file->root, parts[0]) ==
                    bg_node_at(file->root, g_array_index(file->asks, bg_ask, ask).path))
                g_array_remove_index(file->asks, ask);
    }
}

// A question about an entry that the file does not have cannot be answered with --set.
static void find_stand_ins(bg_draft *file) {
    enum { LONGEST_SHOWN = 60 };
    for (guint i = file->asks->len; i-- > 0;) {
        bg_ask *ask = &g_array_index(file->asks, bg_ask, i);
        const bg_node *node = bg_node_at(file->root, ask->path);
        const char *text = node ? bg_emit_flow((bg_emitter){.pool = file->pool}, node) : NULL;
        ask->stand_in = !text                          ? "the catalog's"
                        : strlen(text) > LONGEST_SHOWN ? "a distribution"
                                                       : text;
        if (!node && !g_str_has_prefix(ask->path, "gpus.") &&
            !g_str_has_prefix(ask->path, "vendors."))
            g_array_remove_index(file->asks, i);
    }
}

// It is read as any command would read it, but with the files that the run stored.
static bool can_be_read(const bg_draft *file, const char *destination) {
    const bg_scenario *scenario = file->scenario;
    g_autofree char *text =
        bg_scenario_rewrite(scenario, (const void *)file->edits->data, file->edits->len,
                            scenario->sources[0].name, file->diag);
    bg_source *sources = bg_pool_new(file->pool, bg_source, scenario->source_count);
    bg_request request = {.threads = file->review->study->threads, .sources = sources};
    for (size_t i = 0; i < scenario->source_count; i++)
        if (strcmp(scenario->sources[i].name, BG_CHOSEN_SOURCE) != 0)
            sources[request.source_count++] = scenario->sources[i];
    sources[0] = (bg_source){destination, text};
    g_autoptr(bg_diag) said = bg_diag_create();
    g_autoptr(bg_scenario) moved = text ? bg_scenario_load(&request, said) : NULL;
    for (size_t i = 0; i < bg_diag_count(said); i++) {
        const bg_message *it = bg_diag_message(said, i);
        if (it->severity == BG_ERROR)
            bg_refuse(file->diag, BG_NOWHERE, it->field, "%s", it->text);
    }
    if (text && !moved)
        bg_refuse(file->diag, BG_NOWHERE, "--write",
                  "the new scenario would have that error, so %s was not written. --set changes "
                  "its fields.",
                  destination);
    return moved != NULL;
}

static void add_heading_line(GString *out, const char *line) {
    g_autofree char *one_line = bg_printable(line);
    g_string_append_printf(out, HEADING "%s\n", one_line);
}

// JSON has no comments.
static const char *with_heading(const bg_draft *file, const char *text) {
    if (text[strspn(text, " \t\n")] == '{')
        return text;
    GString *out = g_string_new(NULL);
    add_heading_line(out, bg_pool_printf(file->pool,
                                         "Moved on by %d month%s with `buygate review`, having "
                                         "followed '%s'. Other comments are from before.",
                                         file->today, bg_plural(file->today),
                                         file->review->option->name));
    for (guint i = 0; i < file->notes->len; i++)
        add_heading_line(out, file->notes->pdata[i]);
    for (const bg_ask *it = (void *)file->asks->data;
         it < (bg_ask *)(void *)file->asks->data + file->asks->len; it++)
        add_heading_line(out,
                         bg_pool_printf(file->pool, "To confirm, %s: %s", it->path, it->question));
    while (g_str_has_prefix(text, HEADING) && strchr(text, '\n'))
        text = strchr(text, '\n') + 1;
    return bg_pool_adopt(file->pool, g_string_free(g_string_append(out, text), FALSE));
}

bg_status bg_move_on(const bg_review *review, const GPtrArray *answers, const char *destination,
                     bg_moved_on *moved, bg_diag *diag) {
    const bg_scenario *scenario = review->study->scenario;
    bg_pool *pool = review->study->pool;
    if (review->actuals.today >= scenario->months)
        return bg_refuse(diag, BG_NOWHERE, "--write",
                         "the actuals reach the run's horizon, so nothing is left to decide. Start "
                         "a new scenario with `buygate init`.");
    const size_t errors = bg_diag_error_count(diag);
    const bg_node *root = as_run(scenario, pool, diag);
    g_autoptr(GArray) edits = g_array_new(FALSE, FALSE, sizeof(bg_edit));
    g_autoptr(GArray) asks = g_array_sized_new(FALSE, FALSE, sizeof(bg_ask), 1);
    g_autoptr(GPtrArray) notes = g_ptr_array_new();
    bg_draft file = {.review = review,
                     .scenario = scenario,
                     .option = &scenario->options[BG_LIKE_OWN],
                     .today = review->actuals.today,
                     .months_left = scenario->months - review->actuals.today,
                     .has_bought = bg_places_order_before(&review->outturn, review->actuals.today),
                     .was = root,
                     .root = root,
                     .edits = edits,
                     .notes = notes,
                     .asks = asks,
                     .pool = pool,
                     .diag = diag};
    move_file(&file);
    take_answers(&file, answers);
    find_stand_ins(&file);
    if (bg_diag_error_count(diag) > errors || !can_be_read(&file, destination))
        return BG_BAD_INPUT;
    const char *text = bg_pool_adopt(pool, bg_scenario_rewrite(scenario, (const void *)edits->data,
                                                               edits->len, destination, diag));
    if (!text)
        return BG_BAD_INPUT;
    moved->text = with_heading(&file, text);
    moved->ask_count = asks->len;
    moved->asks = bg_pool_adopt(pool, g_array_steal(asks, NULL));
    g_ptr_array_add(notes, NULL);
    moved->notes = bg_pool_adopt(pool, g_ptr_array_steal(notes, NULL));
    return BG_OK;
}
