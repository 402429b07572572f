// With x the monthly log rate, the flows are worth f(x) = Σ amount · exp(−time · x). By Rolle's
// theorem, the roots of the derivative of exp(t · x) · f(x) separate those of f. With t at a change
// of sign, that is a sum of the same kind with one change fewer, and a sum with none has no root.
// So every root is found, however close to another.
#include "tco/irr.h"

#include "base/root.h"

#include <glib.h>
#include <math.h>

const char *const BG_IRR_KIND_NAMES[BG_IRR_KINDS] = {"return",       "borrowing",     "several",
                                                     "always_ahead", "always_behind", "no_flows"};

typedef struct {
    const bg_flow *flows;
    size_t count;
    double sign;
} sum;

static double worth_at(double x, void *context) {
    const sum *self = context;
    const double month = exp(-x);
    double total = 0;
    for (size_t i = self->count; i-- > 0;) {
        const double gap = self->flows[i].time - (i > 0 ? self->flows[i - 1].time : 0);
        total = (total + self->flows[i].amount) * (gap == 1 ? month : exp(-gap * x));
    }
    return self->sign * total;
}

static double monthly_log(double yearly_rate) {
    return log1p(yearly_rate) / 12;
}

double bg_present_value(const bg_flow *flows, size_t count, double yearly_rate) {
    return worth_at(monthly_log(yearly_rate), &(sum){flows, count, 1});
}

// The first flow whose sign is not that of those before it, or `count`.
static size_t first_turn(const bg_flow *flows, size_t count) {
    double before = 0;
    size_t i = 0;
    for (; i < count && flows[i].amount * before >= 0; i++)
        before = flows[i].amount != 0 ? copysign(1, flows[i].amount) : before;
    return i;
}

// Appends them in rising order.
static void find_roots(const bg_flow *flows, size_t count, GArray *roots) {
    const size_t turn = first_turn(flows, count);
    if (turn == count)
        return;
    g_autofree bg_flow *slope = g_memdup2(flows, count * sizeof *flows);
    const double pivot = (flows[turn - 1].time + flows[turn].time) / 2;
    double largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = fmax(largest, fabs(slope[i].amount *= pivot - flows[i].time));
    for (size_t i = 0; i < count; i++)
        slope[i].amount /= largest;
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(double));
    double low = monthly_log(BG_LEAST_IRR), last = monthly_log(BG_GREATEST_IRR);
    find_roots(slope, count, ends);
    g_array_append_val(ends, last);

    sum worth = {flows, count, 1};
    bool was_ahead = worth_at(low, &worth) > 0;
    for (guint i = 0; i < ends->len; i++) {
        const double high = g_array_index(ends, double, i);
        const bool is_ahead = worth_at(high, &worth) > 0;
        if (is_ahead != was_ahead) {
            double root =
                bg_root_rising(worth_at, &(sum){flows, count, is_ahead ? 1 : -1}, low, high, 0);
            g_array_append_val(roots, root);
        }
        low = high;
        was_ahead = is_ahead;
    }
}

bg_irr bg_irr_of(const bg_flow *flows, size_t count) {
    g_autoptr(GArray) roots = g_array_new(FALSE, FALSE, sizeof(double));
    find_roots(flows, count, roots);
    const double at_least_rate = bg_present_value(flows, count, BG_LEAST_IRR);
    bg_irr irr = {roots->len > 1       ? BG_IRR_SEVERAL
                  : roots->len == 1    ? (at_least_rate > 0 ? BG_IRR_RETURN : BG_IRR_BORROWING)
                  : at_least_rate == 0 ? BG_IRR_NO_FLOWS
                  : at_least_rate > 0  ? BG_IRR_ALWAYS_AHEAD
                                       : BG_IRR_ALWAYS_BEHIND,
                  .count = MIN(roots->len, BG_MOST_IRRS)};
    for (size_t i = 0; i < irr.count; i++)
        irr.rates[i] = expm1(12 * g_array_index(roots, double, i));
    return irr;
}
