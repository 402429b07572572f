#include "store/run_file.h"

#include <inttypes.h>
#include <string.h>

const char *const BG_STORE_NAMES[BG_STORE_CHOICES + 1] = {"none", "outcomes", "all", NULL};

bg_slice bg_shard_slice(bg_shard shard, uint64_t plans) {
    if (shard.count == 0)
        return (bg_slice){0, plans};
    uint64_t chunks = bg_chunks_in(plans);
    return (bg_slice){chunks * shard.index / shard.count * BG_CHUNK,
                      MIN(plans, chunks * (shard.index + 1) / shard.count * BG_CHUNK)};
}

// As the text will be read back, with its end marked.
static void add_text(GChecksum *sum, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_checksum_update(sum, (const guchar *)valid, (gssize)strlen(valid) + 1);
}

static void add_bits(GChecksum *sum, uint64_t bits) {
    bits = GUINT64_TO_LE(bits);
    g_checksum_update(sum, (const guchar *)&bits, sizeof bits);
}

static void add_texts(GChecksum *sum, const char *const *texts, size_t count) {
    add_bits(sum, count);
    for (size_t i = 0; i < count; i++)
        add_text(sum, texts[i]);
}

static void add_numbers(GChecksum *sum, bg_bytes numbers) {
    for (size_t at = 0; at < numbers.size; at += sizeof(double)) {
        uint64_t bits = 0;
        memcpy(&bits, (const char *)numbers.data + at, sizeof bits);
        add_bits(sum, bits);
    }
}

// The files' names are left out, so that a scenario may be moved, or named by another path. So are
// the catalogs and the sizes chosen, which change between releases: the fingerprint shows whether
// that changed the plans.
bg_run_key bg_stored_run_key(const bg_stored_run *run) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    add_texts(sum, run->changes, run->change_count);
    for (size_t i = 0; i < run->source_count; i++)
        if (i == 0 || (!g_str_has_prefix(run->sources[i].name, "distributions/") &&
                       strcmp(run->sources[i].name, BG_CHOSEN_SOURCE) != 0))
            add_text(sum, run->sources[i].text);
    bg_run_key key = {.recipe = run->recipe, .shard = run->shard};
    g_checksum_get_digest(sum, key.scenario, &(gsize){sizeof key.scenario});
    return key;
}

bg_run_key bg_run_key_of(const bg_scenario *scenario, bg_run_recipe recipe, bg_shard shard) {
    return bg_stored_run_key(&(bg_stored_run){.recipe = recipe,
                                              .shard = shard,
                                              .sources = scenario->sources,
                                              .source_count = scenario->source_count,
                                              .changes = scenario->changes,
                                              .change_count = scenario->change_count});
}

char *bg_run_key_difference(const bg_run_key *other, const bg_run_key *key) {
    const bg_run_recipe *theirs = &other->recipe, *ours = &key->recipe;
    if (memcmp(other->scenario, key->scenario, sizeof key->scenario) != 0)
        return g_strdup("another scenario (its text, a file that it draws on, or a --set differs)");
    if (theirs->seed != ours->seed)
        return g_strdup_printf("--seed %" PRIu64 ", not %" PRIu64, theirs->seed, ours->seed);
    if (theirs->method != ours->method)
        return g_strdup_printf("--sampler %s, not %s", BG_METHOD_NAMES[theirs->method],
                               BG_METHOD_NAMES[ours->method]);
    if (theirs->store != ours->store)
        return g_strdup_printf("--store %s, not %s", BG_STORE_NAMES[theirs->store],
                               BG_STORE_NAMES[ours->store]);
    return NULL;
}

char *bg_stored_run_checksum(const bg_stored_run *run) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    add_bits(sum, run->recipe.plans);
    add_bits(sum, run->recipe.seed);
    add_text(sum, BG_METHOD_NAMES[run->recipe.method]);
    add_text(sum, BG_STORE_NAMES[run->recipe.store]);
    add_bits(sum, run->shard.index);
    add_bits(sum, run->shard.count);
    for (size_t i = 0; i < run->source_count; i++) {
        add_text(sum, run->sources[i].name);
        add_text(sum, run->sources[i].text);
    }
    add_texts(sum, run->changes, run->change_count);
    add_texts(sum, run->columns, run->column_count);
    add_texts(sum, run->output_names, run->output_count);
    add_numbers(sum, (bg_bytes){run->summaries, run->output_count * sizeof(bg_summary)});
    add_text(sum, run->summary_json ? run->summary_json : "");
    add_numbers(sum, run->fingerprint.sample);
    add_bits(sum, bg_checksum(run->fingerprint.tables, 0));
    add_bits(sum, run->tallies_checksum);
    return g_strdup(g_checksum_get_string(sum));
}
