// The work that is left, at the load that was seen.
#include "review/draft.h"

#include "tco/sizing.h"

#include <string.h>

const char *bg_whole_row_path(const bg_draft *draft, const bg_row *row) {
    const char *run = row->kind == BG_RUN ? g_strrstr(row->path, ".runs.") : NULL;
    return run ? bg_pool_adopt(draft->pool, g_strndup(row->path, (size_t)(run - row->path)))
               : row->path;
}

// Less than half a percent is rounding, and could add a node to a reservation.
static double drift_of(const bg_draft *draft) {
    const double drift = bg_drift_before(&draft->review->outturn, draft->today);
    return fabs(drift - 1) < 0.005 ? 1 : drift;
}

static bool is_over(const bg_draft *draft, const bg_row *row) {
    return row->planned_end <= draft->today + BG_SLACK;
}

static void continue_row(bg_draft *draft, const bg_row *row) {
    const bg_ref *at = row->fields.at;
    const double run_for = draft->today - row->planned_start,
                 left = 1 - run_for / (row->planned_end - row->planned_start);
    if (bg_is_uncertain(draft->scenario, at[BG_F_START_MONTH]))
        bg_draft_note(draft, "'%s' is taken to have started as in the base plan, in %s.", row->name,
                      bg_scenario_month(draft->scenario, (int)row->planned_start).s);
    if (bg_is_lasting(row)) {
        bg_draft_shift(draft, at[BG_F_MONTHS], run_for, BG_PAST_IS_RULED_OUT);
        bg_draft_scale(draft, at[row->kind == BG_PERIOD ? BG_F_NODES : BG_F_TOKENS_PER_DAY],
                       pow(1 + bg_draft_base(draft, &row->fields, BG_F_GROWTH), run_for / 12) *
                           drift_of(draft));
        if (drift_of(draft) != 1)
            bg_draft_note(draft, "'%s' goes on at %s of the base plan's load, as lately seen.",
                          row->name, bg_percent(drift_of(draft)).s);
        return;
    }
    // A row has just those of these that its kind counts its work by.
    static const bg_field_id amounts[] = {BG_F_DAYS, BG_F_GPU_HOURS, BG_F_EPOCHS, BG_F_PASSES};
    for (size_t i = 0; i < G_N_ELEMENTS(amounts); i++)
        bg_draft_scale(draft, at[amounts[i]], left);
    if (bg_matters(draft->scenario, &row->fields, BG_F_POST_HOURS))
        bg_draft_scale(draft, at[BG_F_POST_EPOCHS], left);
    bg_draft_note(draft, "'%s' is taken to be on schedule, with %s of its work and its days left.",
                  row->name, bg_percent(left).s);
}

static void move_row(bg_draft *draft, const bg_row *row) {
    const bg_ref start = row->fields.at[BG_F_START_MONTH];
    const bool is_first = row == draft->option->rows,
               started = row->planned_start < draft->today - BG_SLACK;
    if (!started && start)
        bg_draft_shift(draft, start, draft->today, BG_PAST_IS_NOW);
    else if (start)
        bg_draft_set(draft, bg_draft_path(draft, start), BG_NO_FIELD, "0");
    else if (!is_first && (started || is_over(draft, row - 1)))
        bg_draft_set(draft, row->path, BG_F_START_MONTH, "0");
    if (started)
        continue_row(draft, row);
}

static bool same_whole(const bg_draft *draft, const bg_row *a, const bg_row *b) {
    return strcmp(bg_whole_row_path(draft, a), bg_whole_row_path(draft, b)) == 0;
}

static void drop_row(bg_draft *draft, const bg_row *row) {
    const bg_row *end = draft->option->rows + draft->option->row_count;
    const char *whole = bg_whole_row_path(draft, row);
    bool goes_on = false;
    for (const bg_row *other = draft->option->rows; row->kind == BG_RUN && other < end; other++)
        goes_on |= same_whole(draft, row, other) && !is_over(draft, other);
    bg_draft_note(draft, "'%s' is taken to be over.", row->name);
    if (!goes_on) {
        bg_draft_set(draft, whole, BG_NO_FIELD, NULL);
        return;
    }
    if (row == draft->option->rows || !same_whole(draft, row, row - 1))
        bg_draft_set(draft, whole, BG_F_START_MONTH, NULL);
    // A resumed run needs to know the hours of the one before it.
    if (row + 1 < end && row[1].earlier_hours && !is_over(draft, row + 1)) {
        bg_draft_set(draft, row->path, BG_F_START_MONTH, "0");
        bg_draft_set(draft, row->path, BG_F_DAYS, "0.000001");
        bg_draft_set(draft, row->path, BG_F_EPOCHS, "0");
        bg_draft_set(draft, row->path, BG_F_POST_EPOCHS, "0");
    } else {
        bg_draft_set(draft, row->path, BG_NO_FIELD, NULL);
    }
}

// A row without a name goes by its place, which is about to change.
static void pin_names(bg_draft *draft) {
    const bg_option *option = draft->option;
    for (const bg_row *row = option->rows; row < option->rows + option->row_count; row++) {
        const char *whole = bg_whole_row_path(draft, row), *paths[] = {whole, row->path},
                   *names[] = {whole + strlen("demand."), strrchr(row->path, '.') + 1};
        for (size_t i = 0; i < 2; i++)
            if (!bg_node_get(bg_node_at(draft->root, paths[i]), "name"))
                bg_draft_set(draft, paths[i], BG_F_ROW_NAME, names[i]);
    }
}

// Cloud overhead is stated for an average month, and the average is now of other months.
static void keep_overhead_per_hour(bg_draft *draft) {
    const bg_outturn *seen = &draft->review->outturn;
    double hours = 0;
    for (int m = draft->today; m < draft->scenario->months; m++)
        hours += seen->other_hours[m] + drift_of(draft) * seen->lasting_hours[m];
    const double usual = seen->option->usual_hours *
                         bg_months_with_rows(seen->option, draft->today, draft->scenario->months);
    if (usual <= 0)
        return;
    bg_draft_scale(draft, draft->option->terms.at[BG_F_EGRESS_TB], hours / usual);
    bg_draft_scale(draft, draft->option->terms.at[BG_F_RENT_LABOR], hours / usual);
}

void bg_move_demand(bg_draft *draft) {
    const bg_option *option = draft->option;
    const bg_row *end = option->rows + option->row_count;
    const bg_ref exit = option->terms.at[BG_F_EXIT_MONTH];
    size_t over = 0;
    for (const bg_row *row = option->rows; row < end; row++)
        over += is_over(draft, row);
    if (over == option->row_count ||
        (exit && !bg_draft_shifted(draft, exit, draft->today, BG_PAST_IS_RULED_OUT))) {
        bg_refuse(draft->diag, BG_NOWHERE, "--write",
                  "the run's scenario has no work left from %s on, so there is nothing to decide. "
                  "Start a new one with `buygate init`.",
                  bg_scenario_month(draft->scenario, draft->today).s);
        return;
    }
    if (over > 0)
        pin_names(draft);
    for (const bg_row *row = option->rows; row < end; row++)
        (is_over(draft, row) ? drop_row : move_row)(draft, row);
    bg_draft_shift(draft, exit, draft->today, BG_PAST_IS_RULED_OUT);
    keep_overhead_per_hour(draft);
}
