// Adds a demand row to a history, and says where it is weak.
#include "base/text.h"
#include "history/readers.h"

enum { FEWEST_DAYS = 28, ENOUGH_YEARS = 2 };
static const double OFTEN = 0.1, MARKED_CHANGE = 1.5;

static void warn_of_length(const bg_history *history, const bg_demand *demand, bg_diag *diag) {
    const bg_load *load = &demand->load;
    const char *field = history->kind == BG_HISTORY_BILL ? demand->gpu : NULL;
    double days = floor(bg_day_of_hour(demand->known_hours)),
           early = bg_known_mean(load->used, 0, load->count / 3, NULL),
           late = bg_known_mean(load->used, load->count - load->count / 3, load->count, NULL);
    if (days < FEWEST_DAYS)
        bg_warn(diag, bg_history_place(history), field,
                "the row rests on only %s day%s of load, which may not be typical. Widen `nodes` "
                "by what you know.",
                bg_count(days).s, bg_plural(days));
    else if (demand->growth != BG_GROWS && fabs(log(late / early)) > log(MARKED_CHANGE))
        bg_warn(diag, bg_history_place(history), field,
                "the load went from %s GPUs in the first third of the time to %s in the last, and "
                "the row has the mean of it all. If the change will last, fit only the later rows.",
                bg_plain(early).s, bg_plain(late).s);
    else if (demand->growth == BG_GROWS &&
             bg_day_of_hour(load->count) < ENOUGH_YEARS * floor(BG_DAYS_PER_YEAR))
        bg_warn(diag, bg_history_place(history), field,
                "`growth` comes from %s weeks, where two years would be a fair start, and a "
                "scenario carries it over the whole horizon. Weigh it against your plans.",
                bg_count(floor((double)load->count / BG_HOURS_PER_WEEK)).s);
}

// A team that often rests has no outage, so idle hours must be rare to be suspect.
static void warn_of_outage(const bg_history *history, const bg_demand *demand, bg_diag *diag) {
    enum { SHORTEST = 12 };
    const double IDLE = 0.05, RARE = 0.05;
    const bg_load *load = &demand->load;
    int idle = 0, run = 0, longest = 0, end = 0;
    for (int h = 0; h < load->count; h++) {
        run = load->used[h] < IDLE * demand->gpu_hours / demand->known_hours ? run + 1 : 0;
        idle += run > 0;
        end = run > longest ? h + 1 : end;
        longest = MAX(longest, run);
    }
    if (longest >= SHORTEST && idle < RARE * demand->known_hours && end > longest)
        bg_warn(diag, bg_history_place(history), NULL,
                "almost no GPU was in use for %s hours from %s. That counts as no demand. If it "
                "was an outage, the row is about %s too small.",
                bg_count(longest).s, bg_day_name(bg_day_of_hour(load->first + end - longest)).s,
                bg_fixed((double)longest / demand->known_hours, 1, BG_PERCENT, "").s);
}

bg_demand *bg_history_add_demand(bg_history *history, bg_load load, const char *gpu,
                                 bg_diag *diag) {
    bg_demand *demand = bg_demand_fit(load, history->gpus_per_node);
    if (!demand)
        return NULL;
    demand->gpu = gpu;
    g_ptr_array_add(history->demands, demand);
    warn_of_length(history, demand, diag);
    // A month's average hides any ceiling.
    if (demand->at_quota >= OFTEN && demand->load.step <= BG_HOURS_PER_WEEK)
        bg_warn(diag, bg_history_place(history), history->kind == BG_HISTORY_BILL ? gpu : NULL,
                "use sits at a ceiling of %s GPU%s for %s of the time. If that is a quota, or all "
                "that there was, the row understates demand: raise `nodes` by the work that was "
                "turned away.",
                bg_plain(demand->quota).s, bg_plural(round(100 * demand->quota) / 100),
                bg_percent(demand->at_quota).s);
    return demand;
}

void bg_source_add_demand(bg_source *source, bg_load load, double at_quota, bg_diag *diag) {
    bg_history *history = source->history;
    GPtrArray *classes = source->classes;
    bg_demand *demand =
        bg_history_add_demand(history, load, classes->len == 1 ? classes->pdata[0] : NULL, diag);
    if (demand)
        warn_of_outage(history, demand, diag);
    if (demand && demand->at_quota < OFTEN && at_quota >= OFTEN) {
        demand->at_quota = at_quota;
        bg_warn(diag, bg_history_place(history), NULL,
                "%s of the readings sit at their own quota, though their total does not. So the "
                "row understates demand: raise `nodes` by the work that was turned away.",
                bg_percent(at_quota).s);
    }
    g_autofree char *names = bg_join_words(classes, "and");
    if (classes->len > 1)
        bg_warn(diag, bg_history_place(history), NULL,
                "the log mixes %s, which count alike here. For a row of each, pick its rows with "
                "--where.",
                names);
}
