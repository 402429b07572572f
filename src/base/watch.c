#include "base/watch.h"

static _Thread_local bg_watch *current;

bg_watch *bg_watch_set(bg_watch *watch) {
    bg_watch *former = current;
    current = watch;
    return former;
}

bg_watch *bg_watch_get(void) {
    return current;
}

bool bg_stop_asked(void) {
    return current && current->stop;
}

bool bg_watch_costed(uint64_t plans) {
    if (current)
        current->costed += plans;
    return !bg_stop_asked();
}

static void tell(bg_watch *watch) {
    if (watch->changed)
        watch->changed(watch);
}

bg_phase bg_phase_begin(const char *name, const char *unit, bg_diag *diag) {
    const char *none = NULL;
    const bool shown = current && atomic_compare_exchange_strong(&current->phase, &none, name);
    if (shown) {
        current->unit = unit;
        current->costed = 0;
        tell(current);
    }
    return (bg_phase){shown ? current : NULL, diag, bg_diag_count(diag)};
}

void bg_phase_reach(const bg_phase *phase, uint64_t done, uint64_t total) {
    if (!phase->shown_on)
        return;
    phase->shown_on->done = done;
    phase->shown_on->total = total;
    tell(phase->shown_on);
}

void bg_phase_name_step(const bg_phase *phase, const char *step) {
    if (phase->shown_on)
        phase->shown_on->step = step;
}

void bg_phase_advance(const bg_phase *phase, uint64_t total) {
    if (!phase->shown_on)
        return;
    phase->shown_on->done++;
    phase->shown_on->total = total;
    tell(phase->shown_on);
}

bg_status bg_phase_end(const bg_phase *phase, bg_status status) {
    bg_watch *watch = phase->shown_on;
    if (watch) {
        watch->total = watch->done = 0;
        watch->phase = watch->step = watch->unit = NULL;
        tell(watch);
    }
    if (!bg_stop_asked())
        return status;
    bg_diag_truncate(phase->diag, phase->earlier_messages);
    return bg_fail_stopped(phase->diag, ".");
}

bg_status bg_fail_stopped(bg_diag *diag, const char *format, ...) {
    const size_t count = bg_diag_count(diag);
    if (count > 0 && g_str_equal(bg_diag_message(diag, count - 1)->text, "stopped."))
        bg_diag_truncate(diag, count - 1);
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *rest = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return bg_fail(diag, "stopped%s", rest);
}
