#include "stats/column.h"

#include "support/kernels.h"

enum { CHUNK = 8 * BG_REPLICATES };

static bg_summary tally_under(bg_isa isa, const double *values, size_t count, bg_tally_kind kind,
                              size_t *most_kept) {
    bg_tally whole, part;
    bg_tally_init(&whole, kind);
    bg_tally_init(&part, kind);
    for (size_t first = 0; first < count; first += CHUNK) {
        double chunk[CHUNK];
        bg_moments moments = {0};
        size_t size = MIN(count - first, (size_t)CHUNK), chunks = first / CHUNK;
        memcpy(chunk, values + first, size * sizeof(double));
        // The answer must not depend on how the windows start either.
        bool starts = first == 0 && isa != BG_ISA_AVX2;
        (starts ? bg_tally_start : bg_tally_scan)(
            starts ? &whole : &part, BG_PICK_KERNEL(bg_scan, isa), chunk, size, &moments);
        bg_moment_tree_add(&whole.tree, chunks, &moments);
        bg_tally_absorb_counts(&whole, &part);
        for (size_t i = 0; i < whole.window_count; i++) {
            bg_window_absorb(&whole.windows[i], &part.windows[i]);
            // The answer must not depend on when the windows close in.
            if (chunks % (2 + 3 * isa) == 0)
                bg_window_narrow(&whole.windows[i], whole.defined);
            bg_window_follow(&part.windows[i], &whole.windows[i]);
            if (most_kept)
                *most_kept = MAX(*most_kept, whole.windows[i].count);
        }
    }
    bg_summary summary;
    CHECK(bg_tally_summarise(&whole, false, &summary));
    bg_tally_clear(&whole);
    bg_tally_clear(&part);
    return summary;
}

bg_summary summary_of(const double *values, size_t count, bg_tally_kind kind, size_t *most_kept) {
    bg_summary summary = tally_under(BG_ISA_PORTABLE, values, count, kind, most_kept);
    for (bg_isa isa = 1; isa < BG_ISA_COUNT && bg_isa_supported(isa); isa++) {
        bg_summary other = tally_under(isa, values, count, kind, NULL);
        // Only the squares are fused, and only the errors of the mean and the spread rest on them.
        if (!round_alike(isa - 1, isa)) {
            CHECK(kernels_agree(other.sd.value, isa, summary.sd.value, isa - 1,
                                1e-12 * summary.sd.value));
            CHECK(kernels_agree(other.mean.value, isa, summary.mean.value, isa, 0));
            summary.mean = other.mean;
            summary.sd = other.sd;
        }
        CHECK(memcmp((const char *)&summary, (const char *)&other, sizeof summary) == 0);
    }
    return summary;
}

double *column_of(size_t count, double (*from_uniform)(double)) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)count);
    double *values = until_test_ends(g_new(double, count), g_free);
    for (size_t i = 0; i < count; i++)
        values[i] = from_uniform(g_rand_double(random));
    return values;
}
