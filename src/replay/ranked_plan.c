#include "replay/ranked_plan.h"

#include "replay/excerpt.h"

#include <math.h>
#include <string.h>

// Each pass settles this many bits of the value. Most searches take two, and none more than four.
enum { BUCKET_BITS = 20, BUCKETS = 1 << BUCKET_BITS };

typedef struct {
    uint64_t count, least, most;
    uint64_t first_plan;
} bucket;

// Keys from `least` to `most`, counted in buckets 2^shift wide.
typedef struct {
    uint64_t least, most, count;
    int shift;
    bucket *buckets;
} census;

// Keys are in the order of their values. Adding 0 makes the two zeros one.
static uint64_t key_of(double value) {
    uint64_t bits = 0, sign = UINT64_C(1) << 63;
    value += 0.0;
    memcpy(&bits, &value, sizeof bits);
    return bits & sign ? ~bits : bits | sign;
}

static bg_status count_page(void *context, const bg_page *page, bg_diag *diag) {
    (void)diag;
    census *self = context;
    for (size_t i = 0; i < page->plans.count; i++) {
        uint64_t key = key_of(page->columns.data[i]);
        if (isnan(page->columns.data[i]) || key < self->least || key > self->most)
            continue;
        bucket *home = &self->buckets[(key - self->least) >> self->shift];
        if (home->count == 0)
            *home = (bucket){0, key, key, page->plans.first + i};
        home->least = MIN(home->least, key);
        home->most = MAX(home->most, key);
        home->count++;
        self->count++;
    }
    return BG_OK;
}

// Leaves `place` counted from the start of the bucket.
static bucket bucket_at(const census *self, uint64_t *place) {
    const bucket *at = self->buckets;
    for (; at < self->buckets + BUCKETS - 1 && *place >= at->count; at++)
        *place -= at->count;
    return *at;
}

bg_status bg_replay_find(const bg_replay *replay, size_t outcome, double percentile, uint64_t *plan,
                         bg_diag *diag) {
    const bg_excerpt excerpt = {1, 1, &outcome, &(bg_plan_range){0, replay->study->recipe.plans}};
    bucket found = {.least = 0, .most = UINT64_MAX};
    uint64_t place = 0;
    while (found.least < found.most) {
        g_autofree bucket *buckets = g_try_new0(bucket, BUCKETS);
        if (!buckets)
            return bg_fail(diag, "out of memory.");
        census pass = {found.least, found.most, .buckets = buckets};
        while ((pass.most - pass.least) >> pass.shift >= BUCKETS)
            pass.shift++;
        bg_status status =
            bg_replay_read(replay, &excerpt, (bg_page_reader){NULL, count_page, &pass}, diag);
        if (status != BG_OK)
            return status;
        if (pass.count == 0)
            return bg_refuse(diag, BG_NOWHERE, NULL,
                             "%s is undefined in every plan, so it has no percentiles. Choose "
                             "another outcome.",
                             bg_column_name(replay->study, outcome));
        if (found.count == 0)
            place = (uint64_t)llround((double)(pass.count - 1) * percentile / 100);
        found = bucket_at(&pass, &place);
    }
    *plan = found.first_plan;
    return BG_OK;
}
