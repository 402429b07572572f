#include "run/saver.h"

#include <unistd.h>

// Checkpoints come early at first, for jobs that are killed often. No plans are costed while the
// tallies are copied, so if that takes long they are saved less often. Times are in microseconds.
enum {
    FIRST_INTERVAL = 250000,
    USUAL_INTERVAL = 2000000,
    LONGEST_INTERVAL = 5000000,
    INTERVAL_PER_COPY = 100
};

int bg_saver_wait(bg_saver *saver) {
    if (saver->thread)
        g_thread_join(g_steal_pointer(&saver->thread));
    return saver->error;
}

static void pack_side_by_side(bg_tallies *tallies, bg_pack *pack, int threads) {
    pack->used = 0;
    pack->put_off = g_array_new(FALSE, FALSE, sizeof(bg_pack_copy));
    bg_tallies_pack(tallies, pack);
    bg_engine_each(pack->failed ? 0 : pack->put_off->len, threads, bg_pack_catch_up, pack);
    g_clear_pointer(&pack->put_off, g_array_unref);
}

void bg_saver_take(bg_saver *saver, bg_tallies *tallies, int threads) {
    bg_saver_wait(saver);
    int64_t started = g_get_monotonic_time();
    pack_side_by_side(tallies, &saver->tallies, threads);
    if (saver->tallies.failed)
        saver->error = ENOMEM;
    int64_t now = g_get_monotonic_time();
    saver->interval = CLAMP(2 * saver->interval, FIRST_INTERVAL, USUAL_INTERVAL);
    saver->due = now + CLAMP((now - started) * INTERVAL_PER_COPY, saver->interval,
                             MIN(4 * saver->interval, (int64_t)LONGEST_INTERVAL));
}

static void *save(void *context) {
    bg_saver *saver = context;
    const bg_saved_run *saved = &saver->saved;
    saver->error = bg_saved_run_write(saver->folder, saver->name, saved);
    if (saver->error)
        return NULL;
    if (!saver->has_saved && saved->plans.offsets)
        bg_unfinished_tidy(saver->folder, &saved->plans);
    saver->has_saved = true;
    saver->has_saved_plans = saved->stored > saved->plans.first_plan;
    return NULL;
}

void bg_saver_start(bg_saver *saver, bg_saved_run saved) {
    if (bg_saver_wait(saver))
        return;
    saver->saved = saved;
    saver->saved.tallies = bg_packed(&saver->tallies);
    saver->thread = g_thread_try_new("checkpoint", save, saver, NULL);
    if (!saver->thread)
        save(saver);
}

static void *flush(void *context) {
    bg_saver *saver = context;
    saver->error = fdatasync(saver->saved.plans.descriptor) == 0 ? 0 : errno;
    return NULL;
}

void bg_saver_flush(bg_saver *saver, const bg_plan_file *plans) {
    if (bg_saver_wait(saver))
        return;
    saver->saved.plans = *plans;
    saver->thread = g_thread_try_new("flush", flush, saver, NULL);
}

bool bg_saver_is_due(const bg_saver *saver) {
    return g_get_monotonic_time() >= saver->due;
}

void bg_saver_clear(bg_saver *saver) {
    bg_saver_wait(saver);
    bg_pack_clear(&saver->tallies);
}
