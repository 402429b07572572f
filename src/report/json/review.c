#include "report/review.h"
#include "report/json/parts.h"

static void put_placing(json_t *json, const bg_placing *it) {
    const bool given = it->standing != BG_NOT_GIVEN;
    bg_json_put_number(json, "actual", it->actual);
    bg_json_put(json, "p10", bg_json_estimate(it->p10));
    bg_json_put(json, "p50", bg_json_estimate(it->p50));
    bg_json_put(json, "p90", bg_json_estimate(it->p90));
    bg_json_put(json, "rank", given ? bg_json_estimate(it->rank) : json_null());
    bg_json_put(json, "within", given ? json_boolean(it->standing == BG_HOLDS) : json_null());
}

static json_t *month_json(int month) {
    return month < 0 ? json_null() : json_integer(month);
}

static void put_track(json_t *json, const bg_review *review, bg_actual which) {
    const bg_track *track = &review->forecast.tracks[which];
    bg_json_put(json, "standing", bg_json_text(BG_STANDING_NAMES[track->overall.standing]));
    bg_json_put(json, "finding", bg_json_text(bg_track_finding(review, which)));
    bg_json_put(json, "first_month", month_json(track->first));
    bg_json_put(json, "last_month", month_json(track->last));
    if (track->last >= 0)
        put_placing(bg_json_add_object(json, "overall"), &track->overall);
    else
        bg_json_put(json, "overall", json_null());
    json_t *suspects = bg_json_add_array(json, "rests_on");
    for (const bg_suspect *it = track->suspects; it < track->suspects + track->suspect_count;
         it++) {
        json_t *suspect = bg_json_add_object(suspects, NULL);
        bg_json_put(suspect, "input", bg_json_text(it->walk ? it->walk->name : it->input->name));
        bg_json_put_number(suspect, "base", it->input->base);
        bg_json_put(suspect, "closest", it->walk ? json_null() : bg_json_pair(it->low, it->high));
    }
    json_t *months = bg_json_add_array(json, "months");
    for (int m = 0; m < review->study->scenario->months; m++)
        put_placing(bg_json_add_object(months, NULL), &track->months[m]);
}

static void put_later_signing(json_t *json, const bg_review *review, const bg_later_signing *it) {
    bg_json_put(json, "name", bg_json_text(it->holding->name));
    bg_json_put(json, "kind", bg_json_text(BG_HOLDING_KIND_NAMES[it->holding->kind]));
    bg_json_put(json, "gpu", bg_json_text(review->option->classes[it->holding->gpu_class].name));
    bg_json_put(json, "month", json_integer(it->month));
    bg_json_put(json, "fires", json_boolean(it->nodes > 0));
    bg_json_put(json, "nodes", bg_json_count(it->nodes));
    bg_json_put(json, "base_nodes", bg_json_count(it->base_nodes));
    bg_json_put(json, "settled", json_boolean(it->settled));
    bg_json_put_number(json, "drift", it->drift);
    bg_json_put_number(json, "rent_index", it->rent_index);
}

static json_t *moved_json(const bg_moved_on *moved, const char *file) {
    json_t *json = json_object();
    bg_json_put(json, "file", bg_json_text(file));
    json_t *notes = bg_json_add_array(json, "notes"), *asks = bg_json_add_object(json, "asks");
    for (const char **note = moved->notes; *note; note++)
        bg_json_put(notes, NULL, bg_json_text(*note));
    for (const bg_ask *it = moved->asks; it < moved->asks + moved->ask_count; it++) {
        json_t *ask = bg_json_add_object(asks, it->path);
        bg_json_put(ask, "question", bg_json_text(it->question));
        bg_json_put(ask, "stand_in", bg_json_text(it->stand_in));
    }
    return json;
}

char *bg_review_json(const bg_review *review, const bg_moved_on *moved, const char *file,
                     const bg_diag *warnings) {
    json_t *root = bg_json_start(review->study), *said = bg_json_add_array(root, "warnings");
    for (size_t i = 0; i < bg_diag_count(warnings); i++) {
        const bg_message *it = bg_diag_message(warnings, i);
        g_autofree char *text =
            g_strconcat(it->field ? it->field : "", it->field ? ": " : "", it->text, NULL);
        bg_json_put(said, NULL, bg_json_text(text));
    }
    bg_json_put(root, "option", bg_json_text(review->option->name));
    bg_json_put(root, "option_assumed", json_boolean(review->option_assumed));
    bg_json_put(root, "today", json_integer(review->actuals.today));
    bg_json_put(root, "plans", json_integer(BG_REVIEW_PLANS));
    for (bg_actual which = 0; which < BG_ACTUAL_COUNT; which++)
        put_track(bg_json_add_object(root, BG_ACTUAL_KEYS[which]), review, which);
    json_t *later = bg_json_add_array(root, "later");
    for (size_t i = 0; i < review->later_count; i++)
        put_later_signing(bg_json_add_object(later, NULL), review, &review->later[i]);
    bg_json_put(root, "written", moved ? moved_json(moved, file) : json_null());
    return bg_json_finish(root);
}
