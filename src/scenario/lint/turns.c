// Warns where a saving rests on rows taking turns on the same nodes.
#include "scenario/lint/lint.h"
#include "tco/costing.h"
#include "tco/variant.h"

#include <math.h>

static bool takes_turns(const bg_scenario *scenario, const bg_option *option, const bg_row *row) {
    const double used = bg_base(scenario, &row->fields, BG_F_UTILIZATION);
    if (row->kind != BG_PERIOD || !row->pooled || row->fields.at[BG_F_PROFILE] ||
        bg_choice(scenario, &row->fields, BG_F_FLEXIBLE) || used <= 0 || used >= 1)
        return false;
    for (const bg_row *other = option->rows; other < option->rows + option->row_count; other++)
        if (other != row && other->pooled && other->gpu_class == row->gpu_class &&
            fmax(other->planned_start, row->planned_start) + BG_SLACK <
                fmin(other->planned_end, row->planned_end))
            return true;
    return false;
}

// Gives the row the profile of one that is at full width for its share of the time, and idle
// otherwise. Profiles all peak together.
static void stop_waiting(bg_scenario *variant, bg_row *row) {
    const double used = bg_base(variant, &row->fields, BG_F_UTILIZATION);
    double *bands = bg_pool_new(variant->pool, double, BG_BANDS);
    for (int q = 0; q < BG_BANDS; q++)
        bands[q] = CLAMP(used * BG_BANDS - (BG_BANDS - 1 - q), 0, 1) / used;
    const bg_ref profile = row->fields.at[BG_F_PROFILE] = bg_variant_constant(variant, 0);
    variant->values[profile].numbers = bands;
    variant->values[profile].count = BG_BANDS;
    row->fields.at[BG_F_SWING] = BG_ONE;
}

static double base_saving(const bg_scenario *scenario) {
    g_autoptr(bg_costing) costing = bg_costing_create(scenario, NULL, 0);
    g_autoptr(bg_itemizer) itemizer = bg_itemizer_create(costing);
    return itemizer ? bg_itemize(itemizer, NULL)->outputs[costing->outputs.saving] : NAN;
}

void bg_check_turns(bg_reader *reader) {
    const bg_scenario *scenario = reader->scenario;
    g_autoptr(bg_pool) pool = bg_pool_create();
    bg_scenario *at_once = bg_variant_with_baseline(scenario, pool);
    const bg_row *widest = NULL;
    for (bg_option *option = at_once->options; option < at_once->options + 2; option++) {
        for (bg_row *row = option->rows; row < option->rows + option->row_count; row++) {
            if (!takes_turns(at_once, option, row))
                continue;
            stop_waiting(at_once, row);
            const double idle =
                row->width * (1 - bg_base(scenario, &row->fields, BG_F_UTILIZATION));
            if (!widest ||
                idle > widest->width * (1 - bg_base(scenario, &widest->fields, BG_F_UTILIZATION)))
                widest = row;
        }
    }
    const double saving = widest ? base_saving(scenario) : 0;
    const double left = saving >= 1 ? base_saving(at_once) : NAN;
    if (widest && left <= 0.9 * saving)
        bg_warn(
            reader->diag, widest->place, widest->path,
            "the base plan's saving of %s rests on rows taking turns on the same nodes. If they "
            "peak together and cannot wait, it %s %s. Give each such row a `profile`, or "
            "`flexible: true` if it can wait.",
            bg_amount(saving, BG_MONEY, scenario->currency).s,
            left < 0 ? "becomes a loss of" : "falls to",
            bg_amount(fabs(left), BG_MONEY, scenario->currency).s);
}
