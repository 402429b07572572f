#include "store/run_file.h"

#include <string.h>

// As the text will be read back, with its end marked.
static void add_text(GChecksum *sum, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_checksum_update(sum, (const guchar *)valid, (gssize)strlen(valid) + 1);
}

static void add_bits(GChecksum *sum, uint64_t bits) {
    bits = GUINT64_TO_LE(bits);
    g_checksum_update(sum, (const guchar *)&bits, sizeof bits);
}

char *bg_stored_run_checksum(const bg_stored_run *run) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    add_bits(sum, run->recipe.plans);
    add_bits(sum, run->recipe.seed);
    add_text(sum, BG_METHOD_NAMES[run->recipe.method]);
    for (size_t i = 0; i < run->source_count; i++) {
        add_text(sum, run->sources[i].name);
        add_text(sum, run->sources[i].text);
    }
    for (size_t i = 0; i < run->change_count; i++)
        add_text(sum, run->changes[i]);
    for (size_t i = 0; i < run->output_count * BG_SUMMARY_NUMBERS; i++) {
        uint64_t bits = 0;
        memcpy(&bits, (const char *)run->summaries + i * sizeof bits, sizeof bits);
        add_bits(sum, bits);
    }
    return g_strdup(g_checksum_get_string(sum));
}
