// A fitted demand row, for people.
#include "report/fit.h"

#include "base/resource.h"

#include <string.h>

static void add_band(bg_grid *table, const char *name, const bg_demand *demand, int band) {
    bg_estimate share =
        bg_estimate_of(demand->bands[band], demand->band_errors[band], BG_PROFILE_PARTS);
    // The lowest band cannot pass the mean, nor the highest fall below it.
    share.low = fmax(share.low, band == 0 ? 0 : 1);
    share.high = fmin(share.high, band == 0 ? 1 : BG_BANDS);
    if (demand->has_profile && !isnan(share.se))
        bg_fit_add_rate(table, name, share);
}

// A rate that has changed would otherwise hide in the average.
static void show_last_year(bg_doc *doc, const bg_load *load) {
    enum { YEAR = 52 * BG_HOURS_PER_WEEK, LATELY = 4 * BG_HOURS_PER_WEEK };
    int end = load->count;
    if (2 * end < 3 * YEAR)
        return;
    double change = bg_known_mean(load->used, end - LATELY, end, NULL) /
                        bg_known_mean(load->used, end - YEAR - LATELY, end - YEAR, NULL) -
                    1;
    if (isfinite(change))
        bg_doc_say(doc, "The last four weeks were %s %s the same weeks a year before.",
                   bg_fixed(fabs(change), 0, BG_PERCENT, "").s, change < 0 ? "below" : "above");
}

static void show_estimates(bg_doc *doc, const bg_demand *demand) {
    bg_grid *table = bg_fit_estimates();
    if (!isnan(demand->mean_nodes.se))
        bg_fit_add_estimate(table, "Nodes in use, on average", demand->mean_nodes, BG_PLAIN);
    if (demand->growth == BG_GROWS) {
        bg_fit_add_estimate(table, "Nodes in use, at the end", demand->nodes, BG_PLAIN);
        bg_fit_add_rate(table, "Growth, a year", bg_yearly_change(&demand->walk).estimate);
        bg_fit_add_rate(table, "Volatility, a year", demand->walk.volatility.estimate);
    }
    add_band(table, "Quietest tenth, over the mean", demand, 0);
    add_band(table, "Busiest tenth, over the mean", demand, BG_BANDS - 1);
    bg_doc_table(doc, table);
    show_last_year(doc, &demand->load);
    if (demand->growth == BG_GROWS)
        bg_doc_say(doc, "The row starts from the level at the end. The range of `growth` is only "
                        "the doubt about the average rate: the wandering to come is in "
                        "`volatility`, so keep both.");
    else
        bg_doc_say(
            doc,
            "%s %s Add `growth` from your plans, and `volatility: {prior: "
            "demand-volatility}`.",
            demand->growth == BG_TOO_SHORT
                ? bg_fixed(BG_WEEKS_FOR_GROWTH, 0, "Growth and volatility take # weeks.", "").s
                : "The load moves too much, for the length of its records, to give a yearly rate.",
            isnan(demand->mean_nodes.se)
                ? "There are too few readings even to show the doubt about `nodes`."
                : "The range of `nodes` is only the doubt about today's average.");
}

static void show_profile(bg_doc *doc, const bg_demand *demand) {
    int step = demand->load.step;
    if (demand->has_profile)
        bg_doc_say(doc, "The profile shows how the load varies%s, but not peaks within %s.",
                   demand->growth == BG_GROWS ? " about each month's mean" : "",
                   step == 1 ? "an hour" : bg_fixed(step, 0, "the # hours between readings", "").s);
    else
        bg_doc_say(doc, "The records are too coarse or too few for a profile, so the row is flat, "
                        "which flatters owning. Add one, such as `profile: shared-cluster`.");
}

static void show_queue(bg_doc *doc, const bg_demand *demand) {
    const bg_load *load = &demand->load;
    double waiting = load->queue ? bg_known_mean(load->queue, 0, load->count, NULL) : 0, hours = 0;
    if (!load->queue || !(waiting > 0))
        return;
    for (int h = 0; h < load->count; h++)
        hours += load->queue[h] > 0;
    bg_doc_say(
        doc, "Jobs were waiting in %s of the hours, for %s GPUs on average over all hours. %s",
        bg_percent(hours / demand->known_hours).s, bg_plain(waiting).s,
        load->asked && demand->has_profile
            ? "Waiting adds no GPU-hours, but hides peaks, so the row's profile starts each "
              "job when it was ready to. If such waits are acceptable, use the load as it ran:"
            : "Their work is in the row once it ran, but their peaks are not, so the "
              "profile suits only work that can wait as long again.");
    if (load->asked && demand->has_profile) {
        g_autofree char *bands = bg_profile_text(demand->bands_as_run),
                        *line = g_strconcat("profile: ", bands, NULL);
        bg_doc_code(doc, line);
    }
}

static bool is_in_catalog(const char *gpu) {
    g_autofree char *entry = g_strdup_printf("\n%s:\n", gpu);
    return strstr(bg_resource_text("distributions/gpus.yaml"), entry) != NULL;
}

static void show_demand(bg_doc *doc, const bg_history *history, const bg_demand *demand) {
    const bg_load *load = &demand->load;
    bg_doc_heading(doc, 2, "The demand row%s%s", demand->gpu ? " for " : "",
                   demand->gpu ? demand->gpu : "");
    bg_doc_say(doc,
               "From %s to %s, %s GPU-hours were used in %s hours: %s GPUs on average, or %s "
               "nodes of %s.",
               bg_day_name(bg_day_of_hour(load->first)).s,
               bg_day_name(bg_day_of_hour(load->first + load->count - 1)).s,
               bg_count(demand->gpu_hours).s, bg_count(demand->known_hours).s,
               bg_plain(demand->gpu_hours / demand->known_hours).s,
               bg_plain(demand->mean_nodes.value).s, bg_count(history->gpus_per_node).s);
    show_estimates(doc, demand);
    show_profile(doc, demand);
    show_queue(doc, demand);
    if (demand->price > 0)
        bg_doc_say(doc, "`price` is what a GPU-hour cost in the last months of use, up to three. A "
                        "scenario takes it as the on-demand price, so change it if commitments or "
                        "spot prices are in it.");
    if (demand->gpu && !is_in_catalog(demand->gpu))
        bg_doc_say(doc, "The catalog has no %s, so add it under `gpus`, with its `node_price`.",
                   demand->gpu);
    if (history->gpus_per_node != BG_USUAL_GPUS_PER_NODE)
        bg_doc_say(doc, "The class needs `gpus_per_node: %s` under `gpus`.",
                   bg_exact(history->gpus_per_node).s);
    bg_doc_say(doc, "Paste under `demand`, and set `months`%s:",
               demand->gpu ? "" : " and `gpu`, which the file does not settle");
    g_autofree char *row = bg_demand_row_text(history, demand);
    bg_doc_code_lines(doc, row);
}

void bg_show_demands(bg_doc *doc, const bg_history *history) {
    if (history->demands->len == 0 && bg_history_is_log(history))
        bg_doc_say(doc,
                   "There is no demand row: that takes a whole day of records, with some use.");
    for (guint i = 0; i < history->demands->len; i++) {
        const bg_demand *demand = history->demands->pdata[i];
        show_demand(doc, history, demand);
        g_autofree char *suffix =
            history->demands->len < 2
                ? g_strdup("")
                : g_strdelimit(g_strconcat("-", demand->gpu ? demand->gpu : "other", NULL), " ",
                               '-');
        bg_doc_extra_chart(doc, bg_load_chart(history, demand, suffix));
        bg_doc_extra_chart(doc, bg_duration_chart(demand, suffix));
    }
}
