#include "stats/window.h"

#include "stats/selection.h"

#include <math.h>
#include <string.h>

// The window reaches to each side by so many standard deviations of the percentile's rank, and a
// few ranks more for small samples. Where two inputs pair up badly, Sobol's first points vary more
// than independent ones, so the deviation is measured too; being noisy, that one counts for more.
static const double REACH_DEVIATIONS = 6.5, REACH_MEASURED_DEVIATIONS = 8, REACH_RANKS = 16;

bg_window bg_window_open(double level, bool sum_below) {
    return (bg_window){.level = level,
                       .sum_below = sum_below,
                       .low = -INFINITY,
                       .high = INFINITY,
                       .least_below = INFINITY};
}

void bg_window_clear(bg_window *window) {
    g_clear_pointer(&window->values, g_free);
    g_clear_pointer(&window->replicates, g_free);
    window->count = window->capacity = 0;
}

static bool resize(bg_window *window, size_t capacity) {
    double *values = g_try_renew(double, window->values, capacity);
    window->values = values ? values : window->values;
    uint8_t *replicates = values ? g_try_renew(uint8_t, window->replicates, capacity) : NULL;
    window->replicates = replicates ? replicates : window->replicates;
    window->capacity = replicates ? capacity : window->count;
    window->lost |= !replicates;
    return replicates != NULL;
}

bool bg_window_make_room(bg_window *window, size_t more) {
    return window->count + more <= window->capacity ||
           resize(window, 2 * window->count + more + 256);
}

static bg_fixed_sum on_grid(double value) {
    double steps = CLAMP(value, -BG_SUM_LIMIT, BG_SUM_LIMIT) / BG_SUM_GRID;
    double strides = rint(steps / BG_SUM_STRIDE);
    return bg_fixed_sum_of(strides, rint(steps - strides * BG_SUM_STRIDE));
}

void bg_window_absorb(bg_window *whole, bg_window *part) {
    for (size_t r = 0; r < BG_REPLICATES; r++) {
        whole->below[r] += part->below[r];
        whole->at_low[r] += part->at_low[r];
        whole->at_high[r] += part->at_high[r];
        whole->below_sum[r] += part->below_sum[r];
        part->below[r] = part->at_low[r] = part->at_high[r] = 0;
        part->below_sum[r] = 0;
    }
    if (part->count > 0 && bg_window_make_room(whole, part->count)) {
        memcpy(whole->values + whole->count, part->values, part->count * sizeof *part->values);
        memcpy(whole->replicates + whole->count, part->replicates, part->count);
        whole->count += part->count;
    }
    whole->least_below = fmin(whole->least_below, part->least_below);
    whole->lost |= part->lost;
    part->count = 0;
}

void bg_window_follow(bg_window *part, const bg_window *whole) {
    part->low = whole->low;
    part->high = whole->high;
    part->tied = whole->tied;
}

static double total(const double counts[BG_REPLICATES]) {
    double sum = 0;
    for (size_t r = 0; r < BG_REPLICATES; r++)
        sum += counts[r];
    return sum;
}

static double first_rank(const bg_window *window) {
    return total(window->below);
}

static double last_rank(const bg_window *window) {
    return first_rank(window) + total(window->at_low) + (double)window->count +
           total(window->at_high) - 1;
}

// Ranks count from 0 among all defined values. One outside the window gives its nearer edge.
static double value_at(const bg_window *window, bg_selection *kept, double rank) {
    double inside = rank - first_rank(window) - total(window->at_low);
    if (inside < 0)
        return window->low;
    if (inside >= (double)window->count)
        return window->high;
    return bg_selection_at(kept, (size_t)inside);
}

// For a value that is not strictly inside.
static void file_again(bg_window *window, double value, size_t replicate, double copies) {
    if (value < window->low) {
        window->below[replicate] += copies;
        if (window->sum_below && copies > 0) {
            window->below_sum[replicate] += on_grid(value) * (int64_t)copies;
            window->least_below = fmin(window->least_below, value);
        }
    } else if (value == window->low) {
        window->at_low[replicate] += copies;
    } else if (value == window->high) {
        window->at_high[replicate] += copies;
    }
}

// The errors of the share of values under `limit`, and of the share at and under it.
static void find_share_errors(const bg_window *window, const double defined[BG_REPLICATES],
                              double limit, double errors[2]) {
    enum { ABOVE, AT, UNDER, SIDES };
    uint64_t inside[SIDES][BG_REPLICATES] = {{0}};
    for (size_t i = 0; i < window->count; i++)
        inside[(window->values[i] <= limit) + (window->values[i] < limit)][window->replicates[i]]++;
    double under[BG_REPLICATES], up_to[BG_REPLICATES];
    for (size_t r = 0; r < BG_REPLICATES; r++) {
        double less = window->below[r] + (double)inside[UNDER][r], count = fmax(defined[r], 1);
        under[r] = (less + (window->low < limit ? window->at_low[r] : 0)) / count;
        up_to[r] = (less + window->at_low[r] + (double)inside[AT][r] +
                    (window->high == limit ? window->at_high[r] : 0)) /
                   count;
    }
    errors[0] = bg_replicate_error(defined, under);
    errors[1] = bg_replicate_error(defined, up_to);
}

// Which side a value falls on cannot be predicted, so the usual cases take no branch.
static void file_values_again(bg_window *window, const bg_window *old) {
    uint64_t below[BG_REPLICATES] = {0};
    const double low = window->low, high = window->high;
    size_t kept = 0;
    for (size_t i = 0; i < old->count; i++) {
        double value = old->values[i];
        uint8_t replicate = old->replicates[i];
        if (value == low || value == high || (window->sum_below && value < low)) {
            file_again(window, value, replicate, 1);
            continue;
        }
        window->values[kept] = value;
        window->replicates[kept] = replicate;
        below[replicate] += value < low;
        kept += (size_t)(value > low) & (size_t)(value < high);
    }
    window->count = kept;
    for (size_t r = 0; r < BG_REPLICATES; r++)
        window->below[r] += (double)below[r];
}

static double reach_of(const bg_window *window, double count, double share_error) {
    return REACH_RANKS + fmax(REACH_DEVIATIONS * sqrt(count * window->level * (1 - window->level)),
                              REACH_MEASURED_DEVIATIONS * count * share_error);
}

// Takes what `old` has within its bounds, which the new ones must lie within. It is a copy of the
// window, or one that is still open, and then this one must have room for all its values.
static void close_in(bg_window *window, const bg_window *old, double low, double high) {
    window->low = low;
    window->high = high;
    memset(window->at_low, 0, sizeof window->at_low);
    memset(window->at_high, 0, sizeof window->at_high);
    for (size_t r = 0; r < BG_REPLICATES; r++) {
        file_again(window, old->low, r, old->at_low[r]);
        file_again(window, old->high, r, old->at_high[r]);
    }
    file_values_again(window, old);
    window->tied = total(window->at_low) + total(window->at_high) > BG_REPLICATES;
}

static void narrow_from(bg_window *window, const bg_window *old, bg_selection *kept,
                        const double defined[BG_REPLICATES]) {
    double count = total(defined), centre = window->level * (count - 1), errors[2];
    find_share_errors(old, defined, value_at(old, kept, floor(centre)), errors);
    close_in(window, old, value_at(old, kept, floor(centre - reach_of(window, count, errors[0]))),
             value_at(old, kept, ceil(centre + reach_of(window, count, errors[1]))));
}

void bg_window_narrow(bg_window *window, const double defined[BG_REPLICATES]) {
    const bg_window old = *window;
    g_auto(bg_selection) kept;
    bg_selection_init(&kept, old.values, old.count);
    narrow_from(window, &old, &kept, defined);
}

void bg_windows_start(bg_window *windows, size_t count, const bg_window *open,
                      const double defined[BG_REPLICATES]) {
    g_auto(bg_selection) kept;
    bg_selection_init(&kept, open->values, open->count);
    g_autofree double *values = g_new(double, open->count + 1);
    g_autofree uint8_t *replicates = g_new(uint8_t, open->count + 1);
    for (bg_window *window = windows; window < windows + count; window++) {
        bg_window first = *window;
        first.values = values;
        first.replicates = replicates;
        first.lost = open->lost;
        narrow_from(&first, open, &kept, defined);
        bg_window_follow(window, &first);
        bg_window_absorb(window, &first);
    }
}

void bg_window_join(bg_window *whole, bg_window *other) {
    double low = fmax(whole->low, other->low), high = fmin(whole->high, other->high);
    if (low > high) {
        whole->lost = true;
        return;
    }
    const bg_window old_whole = *whole, old_other = *other;
    close_in(whole, &old_whole, low, high);
    close_in(other, &old_other, low, high);
    bg_window_absorb(whole, other);
    bg_window_clear(other);
}

static double interpolate(const bg_window *window, bg_selection *kept, double rank) {
    double lower = value_at(window, kept, floor(rank));
    double upper = value_at(window, kept, ceil(rank));
    if (lower == upper || isinf(lower))
        return lower;
    return lower + (rank - floor(rank)) * (upper - lower);
}

static double percentile_in(const bg_window *window, bg_selection *kept, double count) {
    double rank = window->level * (count - 1);
    if (count == 0 || floor(rank) < first_rank(window) || ceil(rank) > last_rank(window))
        return NAN;
    return interpolate(window, kept, rank);
}

// Woodruff's interval: the error of the share under the percentile, read back through the values.
bg_estimate bg_window_percentile(const bg_window *window, const double defined[BG_REPLICATES],
                                 bool independent) {
    g_auto(bg_selection) kept;
    bg_selection_init(&kept, window->values, window->count);
    double count = total(defined), value = percentile_in(window, &kept, count);
    if (isnan(value) || count < 2)
        return (bg_estimate){value, NAN, NAN, NAN};
    double factor = bg_margin_factor(independent ? count : fmin(count, BG_REPLICATES));
    double rank = window->level * (count - 1), errors[2], reach[2];
    errors[0] = errors[1] = sqrt(window->level * (1 - window->level) / count);
    // Among tied values, each end of the interval hangs on the share up to that end of the tie.
    if (!independent)
        find_share_errors(window, defined, value, errors);
    for (int upward = 0; upward < 2; upward++)
        reach[upward] = factor * fmax(errors[upward] * count, 1);
    double low = interpolate(window, &kept, fmax(rank - reach[0], 0));
    double high = interpolate(window, &kept, fmin(rank + reach[1], count - 1));
    return (bg_estimate){value, low == high ? 0 : (high - low) / (2 * factor), low, high};
}

// The percentile less the mean shortfall under it (Rockafellar and Uryasev, 2002). The form is
// right for tied values too, and the percentile's own error cancels in it to first order.
bg_estimate bg_window_tail_mean(const bg_window *window, const double defined[BG_REPLICATES]) {
    g_auto(bg_selection) kept;
    bg_selection_init(&kept, window->values, window->count);
    double count = total(defined);
    if (isnan(percentile_in(window, &kept, count)))
        return (bg_estimate){NAN, NAN, NAN, NAN};
    double edge = value_at(window, &kept, ceil(window->level * count) - 1);
    double least = fmin(window->least_below, value_at(window, &kept, 0));
    if (least < -BG_SUM_LIMIT || edge > BG_SUM_LIMIT)
        return (bg_estimate){isinf(least) ? least : (isinf(edge) ? edge : NAN), NAN, NAN, NAN};
    bg_fixed_sum limit = on_grid(edge), shortfalls[BG_REPLICATES], shortfall = 0;
    for (size_t r = 0; r < BG_REPLICATES; r++)
        shortfalls[r] = limit * (int64_t)window->below[r] - window->below_sum[r] +
                        (limit - on_grid(window->low)) * (int64_t)window->at_low[r];
    for (size_t i = 0; i < window->count; i++)
        if (window->values[i] < edge)
            shortfalls[window->replicates[i]] += limit - on_grid(window->values[i]);
    double means[BG_REPLICATES];
    for (size_t r = 0; r < BG_REPLICATES; r++) {
        shortfall += shortfalls[r];
        means[r] = (double)shortfalls[r] * BG_SUM_GRID / (fmax(defined[r], 1) * window->level);
    }
    return bg_estimate_of(edge - (double)shortfall * BG_SUM_GRID / (count * window->level),
                          bg_replicate_error(defined, means), fmin(count, BG_REPLICATES));
}
