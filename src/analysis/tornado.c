#include "analysis/tornado.h"

#include <math.h>

double bg_tornado_swing(const bg_tornado *tornado, const bg_tornado_bar *bar) {
    double low = tornado->base, high = tornado->base;
    for (bg_side side = BG_LOWER; side <= BG_UPPER; side++) {
        if (isnan(bar->outcomes[side]) != isnan(tornado->base))
            return INFINITY;
        low = fmin(low, bar->outcomes[side]);
        high = fmax(high, bar->outcomes[side]);
    }
    if (!(high > low))
        return 0;
    return isfinite(high - low) &&
                   bg_is_rounding(high - low, fmax(fabs(tornado->base), tornado->scale))
               ? 0
               : high - low;
}

static bg_tornado_bar swing_driver(const bg_subject *subject, bg_probe *probe, bg_driver driver) {
    const bg_space *space = subject->space;
    bg_tornado_bar bar = {.driver = driver};
    bg_probe_reset(probe, space, 2);
    for (bg_side side = BG_LOWER; side <= BG_UPPER; side++) {
        bar.inputs[side] =
            bg_dist_quantile(space->inputs[driver.first].dist, side == BG_LOWER ? 0.1 : 0.9);
        for (size_t i = 0; i < driver.count; i++)
            bg_column(probe->inputs, driver.first + i)[side] =
                bar.inputs[side] * (driver.path ? bg_path_loading(driver.path, i, 0) : 1);
    }
    if (bg_watch_costed(2))
        bg_probe_evaluate(probe, 2);
    for (bg_side side = BG_LOWER; side <= BG_UPPER; side++)
        bar.outcomes[side] = bg_column(probe->outputs, subject->output)[side];
    return bar;
}

static int widest_first(const void *a, const void *b, void *tornado) {
    double first = bg_tornado_swing(tornado, a), second = bg_tornado_swing(tornado, b);
    return (first < second) - (first > second);
}

bg_status bg_tornado_find(const bg_subject *subject, bg_tornado *tornado, bg_diag *diag) {
    const bg_space *space = subject->space;
    *tornado = (bg_tornado){.scale = fabs(subject->scale)};
    g_autoptr(bg_probe) probe =
        bg_probe_create(subject->model, space->count, subject->sampling.isa);
    if (!probe)
        return bg_fail(diag, "out of memory.");
    bg_probe_reset(probe, space, 1);
    bg_probe_evaluate(probe, 1);
    tornado->base = *bg_column(probe->outputs, subject->output);
    tornado->count = bg_driver_count(space);
    tornado->bars = g_new(bg_tornado_bar, tornado->count);
    for (size_t i = 0; i < tornado->count; i++)
        tornado->bars[i] = swing_driver(subject, probe, bg_driver_at(space, i));
    g_qsort_with_data(tornado->bars, (int)tornado->count, sizeof *tornado->bars, widest_first,
                      tornado);
    return BG_OK;
}

void bg_tornado_clear(bg_tornado *tornado) {
    g_free(tornado->bars);
    *tornado = (bg_tornado){0};
}
