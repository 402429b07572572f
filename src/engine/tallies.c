#include "engine/tallies.h"

#include "engine/engine.h"

#include <stdatomic.h>

// Raise this with any change to what a tally holds. Stored runs are then extended from plan 0.
enum { TALLY_LAYOUT = 2 };

bg_tallies *bg_tallies_create(const bg_tally_kind *kinds, size_t count, uint64_t first_plan) {
    bg_tallies *tallies = g_new(bg_tallies, 1);
    *tallies = (bg_tallies){first_plan, first_plan, count, g_new(bg_tally, count)};
    for (size_t i = 0; i < count; i++)
        bg_tally_init(&tallies->outputs[i], kinds ? kinds[i] : BG_TALLY_NOTHING);
    return tallies;
}

void bg_tallies_free(bg_tallies *tallies) {
    if (!tallies)
        return;
    for (size_t i = 0; i < tallies->count; i++)
        bg_tally_clear(&tallies->outputs[i]);
    g_free(tallies->outputs);
    g_free(tallies);
}

void bg_tallies_empty(bg_tallies *tallies) {
    for (bg_tally *each = tallies->outputs; each < tallies->outputs + tallies->count; each++) {
        const bg_tally_kind kind = each->kind;
        bg_tally_clear(each);
        bg_tally_init(each, kind);
    }
    tallies->end_plan = tallies->first_plan;
}

static void join_output(void *context, size_t output) {
    bg_tallies **pair = context;
    bg_tally_join(&pair[0]->outputs[output], &pair[1]->outputs[output]);
}

void bg_tallies_join(bg_tallies *whole, bg_tallies *next, int threads) {
    bg_engine_each(whole->count, threads, join_output, (bg_tallies *[]){whole, next});
    whole->end_plan = next->end_plan;
}

static void sort_window(void *outputs, size_t task) {
    bg_tally *tally = (bg_tally *)outputs + task / BG_PERCENTILE_COUNT;
    if (task % BG_PERCENTILE_COUNT < tally->window_count)
        bg_window_sort(&tally->windows[task % BG_PERCENTILE_COUNT]);
}

void bg_tallies_sort(bg_tallies *tallies, int threads) {
    bg_engine_each(tallies->count * BG_PERCENTILE_COUNT, threads, sort_window, tallies->outputs);
}

static void pack_window(bg_window *window, bg_pack *pack) {
    BG_PACK(pack, window->low);
    BG_PACK(pack, window->high);
    BG_PACK(pack, window->below);
    BG_PACK(pack, window->at_low);
    BG_PACK(pack, window->at_high);
    BG_PACK(pack, window->below_sum);
    BG_PACK(pack, window->least_below);
    uint8_t tied = window->tied;
    BG_PACK(pack, tied);
    window->tied = tied != 0;
    window->count = bg_pack_count(pack, window->count, sizeof(double));
    window->values = bg_pack_array(pack, window->values, window->count, sizeof(double));
    window->replicates = bg_pack_array(pack, window->replicates, window->count, 1);
    window->capacity = MAX(window->capacity, window->count);
    pack->failed |= window->lost;
    for (size_t i = 0; pack->unpacking && !pack->failed && i < window->count; i++)
        pack->failed = window->replicates[i] >= BG_REPLICATES;
}

static void pack_tally(bg_tally *tally, bg_pack *pack) {
    bg_moment_tree *tree = &tally->tree;
    bg_pack_expect(pack, tally->kind);
    BG_PACK(pack, tally->defined);
    tree->count = bg_pack_count(pack, tree->count, sizeof *tree->nodes);
    tree->nodes = bg_pack_array(pack, tree->nodes, tree->count, sizeof *tree->nodes);
    tree->capacity = MAX(tree->capacity, tree->count);
    for (size_t i = 0; i < tally->window_count; i++)
        pack_window(&tally->windows[i], pack);
}

void bg_tallies_pack(bg_tallies *tallies, bg_pack *pack) {
    bg_pack_expect(pack, TALLY_LAYOUT);
    bg_pack_expect(pack, tallies->count);
    bg_pack_expect(pack, tallies->first_plan);
    BG_PACK(pack, tallies->end_plan);
    pack->failed |= tallies->end_plan % BG_CHUNK != 0 || tallies->end_plan < tallies->first_plan;
    for (size_t i = 0; i < tallies->count; i++)
        pack_tally(&tallies->outputs[i], pack);
}

bg_estimate bg_tallies_probability(const bg_tallies *tallies, size_t output, bool independent) {
    bg_moments moments = bg_moment_tree_total(&tallies->outputs[output].tree);
    return bg_moments_probability(&moments, independent);
}

typedef struct {
    const bg_tallies *tallies;
    bool independent;
    bg_summary *summaries;
    atomic_bool incomplete;
} summing;

static void summarise_output(void *context, size_t output) {
    summing *work = context;
    if (!bg_tally_summarise(&work->tallies->outputs[output], work->independent,
                            &work->summaries[output]))
        work->incomplete = true;
}

bg_status bg_tallies_summarise(const bg_tallies *tallies, bool independent, int threads,
                               bg_summary *summaries, bg_diag *diag) {
    summing work = {tallies, independent, summaries, false};
    bg_engine_each(tallies->count, threads, summarise_output, &work);
    if (work.incomplete)
        return bg_fail(diag, "a percentile could not be found: memory ran out, or the draws were "
                             "freakishly uneven. Free some memory, or try another --seed.");
    return BG_OK;
}
