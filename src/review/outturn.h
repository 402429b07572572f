// An option's base plan, bent to the load and the rents that were seen. The cost model itself then
// says what its rules sign.
#pragma once

#include "review/actuals.h"
#include "study/study.h"

typedef struct {
    const bg_scenario *scenario;
    const bg_option *option;
    const bg_actuals *actuals;
    const bg_row *priced; // the row whose on-demand price the actuals give

    // The base plan's GPU-hours by month, with no exit.
    double lasting_hours[BG_MOST_MONTHS], other_hours[BG_MOST_MONTHS];

    const bg_account *account; // its holdings are copies of the option's
    const bg_account *if_sold; // the same, had everything been sold today

    bg_pool *pool;
    bg_costing *costings[2];
    bg_itemizer *itemizers[2];
} bg_outturn;

// Fills in all that follows the first four fields.
bg_status bg_outturn_find(bg_outturn *outturn, bg_diag *diag);
void bg_outturn_clear(bg_outturn *outturn);

// The load that lasts, over the base plan's, in the last three months given before `month`. It is 1
// if there are none.
double bg_drift_before(const bg_outturn *outturn, int month);

// Rents in a month over those of month 0: the latest seen by then, carried on along the trend.
double bg_rent_index_in(const bg_outturn *outturn, int month);
// The same over the base plan's.
double bg_rent_level_in(const bg_outturn *outturn, int month);
// What one of the scenario's rental prices had become by then.
double bg_rent_in(const bg_outturn *outturn, bg_ref price, int month);
// How far hardware had followed rents by then.
double bg_hardware_level_in(const bg_outturn *outturn, int month);

bool bg_places_order_before(const bg_outturn *outturn, int month);

// The half-year mark at which a holding that is signed in `month` looks at the world.
static inline int bg_mark_before(int month) {
    return month - month % BG_MONTHS_PER_SHOCK;
}
