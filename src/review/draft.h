// One option's reading of the scenario's file, as it is being moved on to today.
#pragma once

#include "review/moving_on.h"
#include "scenario/yaml/tree.h"

#include <math.h>

typedef struct {
    const bg_review *review;
    const bg_scenario *scenario;
    const bg_option *option; // `own` stands for the file itself
    int today, months_left;
    bool has_bought; // the option that was followed has placed an order

    const bg_node *was, *root;
    GArray *edits; // bg_edit: those that lead from one to the other

    // These are shared by all drafts.
    GPtrArray *notes;
    GArray *asks;
    bg_pool *pool;
    bg_diag *diag;
} bg_draft;

// NULL if nothing is written there.
const bg_node *bg_node_at(const bg_node *root, const char *path);

// A NULL text removes what is there. With BG_NO_FIELD, `path` is the whole path.
void bg_draft_set(bg_draft *draft, const char *path, bg_field_id id, const char *text);
void bg_draft_number(bg_draft *draft, const char *path, bg_field_id id, double number);
// Where one of the option's values is written, or would be.
const char *bg_draft_path(const bg_draft *draft, bg_ref ref);

// `stem`, with a number if the list has that name.
const char *bg_draft_new_name(const bg_draft *draft, const char *list, const char *stem);
// `fields` follow the name, each after a comma.
void bg_draft_append(bg_draft *draft, const char *list, const char *name, const char *fields);
// Makes one edit of those to a list from `first` on, so that it is laid out at its full length.
void bg_draft_join_edits(bg_draft *draft, guint first, const char *list);

// A value times a factor, with its uncertainty.
const char *bg_draft_scaled(const bg_draft *draft, bg_ref ref, double factor);
void bg_draft_scale(bg_draft *draft, bg_ref ref, double factor);

// What becomes of a time that has passed.
typedef enum { BG_PAST_IS_NOW, BG_PAST_IS_RULED_OUT, BG_PAST_IS_NEGATIVE } bg_past;
// A time less so many months. NULL if every plan is ruled out.
const char *bg_draft_shifted(const bg_draft *draft, bg_ref ref, double months, bg_past past);
void bg_draft_shift(bg_draft *draft, bg_ref ref, double months, bg_past past);

// A distribution like that of the samples, which it sorts. `base` may be NaN, for the median.
const char *bg_draft_spread(const bg_draft *draft, double *samples, size_t count, double base,
                            bg_field_id id);

// Each is said once, whichever drafts say it.
void bg_draft_note(const bg_draft *draft, const char *format, ...) G_GNUC_PRINTF(2, 3);
void bg_draft_ask(const bg_draft *draft, const char *path, bg_field_id id, const char *question);

static inline double bg_draft_base(const bg_draft *draft, const bg_record *record, bg_field_id id) {
    return bg_base(draft->scenario, record, id);
}

// What a yearly rate has compounded to by today.
static inline double bg_grown(const bg_draft *draft, const bg_record *record, bg_field_id rate) {
    return pow(1 + bg_draft_base(draft, record, rate), draft->today / 12.0);
}

// The parts, in this order: a later one may remove what an earlier one changes.
void bg_move_prices(bg_draft *draft);
void bg_move_demand(bg_draft *draft);
void bg_move_holdings(bg_draft *draft);
void bg_move_money(bg_draft *draft);
void bg_carry_commitments(bg_draft *draft);

// Where a row's term is written: a scaling row's runs take theirs from the row.
const char *bg_whole_row_path(const bg_draft *draft, const bg_row *row);
