#include "stats/tally.h"

#include <glib.h>
#include <math.h>
#include <string.h>

const double BG_PERCENTILE_LEVELS[BG_PERCENTILE_COUNT] = {0.05, 0.10, 0.50, 0.80, 0.90, 0.95};

void bg_tally_init(bg_tally *tally, bg_tally_kind kind) {
    *tally = (bg_tally){.kind = kind};
    if (kind < BG_TALLY_PERCENTILES)
        return;
    tally->window_count = BG_PERCENTILE_COUNT;
    tally->windows = g_new(bg_window, BG_PERCENTILE_COUNT);
    for (size_t i = 0; i < BG_PERCENTILE_COUNT; i++)
        tally->windows[i] =
            bg_window_open(BG_PERCENTILE_LEVELS[i], kind == BG_TALLY_DOWNSIDE && i < BG_TAIL_COUNT);
}

void bg_tally_clear(bg_tally *tally) {
    for (size_t i = 0; i < tally->window_count; i++)
        bg_window_clear(&tally->windows[i]);
    g_free(tally->windows);
    bg_moment_tree_clear(&tally->tree);
    *tally = (bg_tally){0};
}

// Returns the count with its padding.
static size_t scan_moments(bg_tally *part, const bg_scan_kernel *kernel, double *values,
                           size_t count, bg_moments *moments) {
    size_t padded = count;
    for (; padded % BG_REPLICATES != 0; padded++)
        values[padded] = NAN;
    kernel->moments(values, padded, moments, part->defined);
    moments->undefined -= (double)(padded - count);
    return padded;
}

void bg_tally_start(bg_tally *whole, const bg_scan_kernel *kernel, double *values, size_t count,
                    bg_moments *moments) {
    size_t padded = scan_moments(whole, kernel, values, count, moments);
    if (whole->window_count == 0)
        return;
    bg_window open = bg_window_open(0, false);
    kernel->windows(values, padded, &(bg_window *){&open}, 1);
    bg_windows_start(whole->windows, whole->window_count, &open, whole->defined);
    bg_window_clear(&open);
}

void bg_tally_scan(bg_tally *part, const bg_scan_kernel *kernel, double *values, size_t count,
                   bg_moments *moments) {
    size_t padded = scan_moments(part, kernel, values, count, moments);
    // Many outcomes never move, such as the resale of an option without a fleet.
    bool constant = part->window_count > 0 && count == padded && count > BG_REPLICATES &&
                    moments->undefined == 0 &&
                    memcmp(values, values + 1, (count - 1) * sizeof *values) == 0;
    _Static_assert((int)BG_PERCENTILE_COUNT <= (int)BG_MOST_WINDOWS,
                   "one scan must serve them all");
    bg_window *scanned[BG_MOST_WINDOWS];
    size_t scanned_count = 0;
    for (size_t i = 0; i < part->window_count; i++) {
        bg_window *window = &part->windows[i];
        if (constant && values[0] == window->low)
            for (size_t r = 0; r < BG_REPLICATES; r++)
                window->at_low[r] += (double)count / BG_REPLICATES;
        else
            scanned[scanned_count++] = window;
    }
    kernel->windows(values, padded, scanned, scanned_count);
}

void bg_tally_absorb_counts(bg_tally *whole, bg_tally *part) {
    for (size_t r = 0; r < BG_REPLICATES; r++) {
        whole->defined[r] += part->defined[r];
        part->defined[r] = 0;
    }
}

void bg_tally_join(bg_tally *whole, bg_tally *next) {
    bg_moment_tree_join(&whole->tree, &next->tree);
    bg_tally_absorb_counts(whole, next);
    for (size_t i = 0; i < whole->window_count; i++) {
        bg_window_join(&whole->windows[i], &next->windows[i]);
        bg_window_narrow(&whole->windows[i], whole->defined);
    }
}

bool bg_tally_summarise(const bg_tally *tally, bool independent, bg_summary *summary) {
    const bg_estimate unknown = {NAN, NAN, NAN, NAN};
    bg_moments moments = bg_moment_tree_total(&tally->tree);
    summary->finite = bg_moments_count(&moments);
    summary->infinite = moments.infinite;
    summary->undefined = moments.undefined;
    summary->mean = tally->kind == BG_TALLY_EVENT ? bg_moments_probability(&moments, independent)
                                                  : bg_moments_mean(&moments, independent);
    summary->sd = bg_moments_sd(&moments);

    bool whole = true;
    for (size_t i = 0; i < BG_PERCENTILE_COUNT; i++) {
        const bg_window *window = i < tally->window_count ? &tally->windows[i] : NULL;
        summary->percentiles[i] =
            window ? bg_window_percentile(window, tally->defined, independent) : unknown;
        if (i < BG_TAIL_COUNT)
            summary->tail_means[i] =
                window && window->sum_below ? bg_window_tail_mean(window, tally->defined) : unknown;
        if (window && summary->finite + summary->infinite > 0)
            whole &= !window->lost && !isnan(summary->percentiles[i].value);
    }
    return whole;
}
