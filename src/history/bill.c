// A bill, as monthly totals, and as the GPU-hours and the price of each class.
#include "base/text.h"
#include "history/charges.h"

#include <gsl/gsl_statistics_double.h>

enum { MONTHS = 12 * (BG_LAST_YEAR + 1 - BG_FIRST_YEAR), FIRST_MONTH = 12 * BG_FIRST_YEAR };
// A month is whole if the bill reaches to within this many days of both its ends.
enum { SLACK_DAYS = 1, MONTHS_FOR_PRICE = 3 };

typedef struct {
    const char *gpu;
    double gpu_hours[MONTHS], cost[MONTHS];
    bg_spans held;
    double by_length[3]; // the GPU-hours on lines for an hour, for a day and for longer
} class_account;

typedef struct {
    double total[MONTHS], lines[MONTHS];
    GHashTable *days;   // on which a charge for use starts
    double first, last; // the hours that such charges reach
    bool has_ends;
    int rhythm; // the days that each line is for, in a bill with no ends that comes every few days
    GPtrArray *classes;
} bill;

static void free_class(void *memory) {
    bg_spans_clear(&((class_account *)memory)->held);
    g_free(memory);
}

static class_account *account_of(bill *self, const char *gpu) {
    for (guint i = 0; i < self->classes->len; i++)
        if (((class_account *)self->classes->pdata[i])->gpu == gpu)
            return self->classes->pdata[i];
    class_account *account = g_new0(class_account, 1);
    account->gpu = gpu;
    account->held =
        bg_spans_over(bg_first_hour_of(FIRST_MONTH), bg_first_hour_of(FIRST_MONTH + MONTHS));
    g_ptr_array_add(self->classes, account);
    return account;
}

// A line with no end is for its day.
static void add_charge(const bg_charge *charge, void *context) {
    bill *self = context;
    int month = MIN(bg_month_of_hour((int)charge->from) - FIRST_MONTH, MONTHS - 1),
        day = (int)bg_day_of_hour(charge->from);
    bool ends = charge->to > charge->from;
    double from = ends ? charge->from : day * BG_HOURS_PER_DAY,
           to = ends ? charge->to : from + BG_HOURS_PER_DAY;
    if (charge->counted) {
        self->total[month] += charge->cost;
        self->lines[month]++;
    }
    if (charge->for_use && to - from <= BG_LONGEST_MONTH + 1) {
        g_hash_table_add(self->days, GINT_TO_POINTER(day));
        self->first = fmin(self->first, from);
        self->last = fmax(self->last, to);
        self->has_ends |= ends;
    }
    if (!charge->is_gpu)
        return;
    class_account *account = account_of(self, charge->gpu);
    account->gpu_hours[month] += charge->gpu_hours;
    account->cost[month] += charge->gpu_cost;
    account->by_length[(to - from > 1) + (to - from > BG_HOURS_PER_DAY + 1)] += charge->gpu_hours;
    bg_spans_add(&account->held, from, to, charge->gpu_hours / (to - from));
}

// Weekly lines would otherwise make months of four weeks and of five.
static void find_rhythm(bill *self) {
    enum { FEWEST = 4, LONGEST = 16 };
    int count = (int)g_hash_table_size(self->days);
    if (self->has_ends || count < FEWEST)
        return;
    int first = (int)bg_day_of_hour(self->first),
        gap = ((int)bg_day_of_hour(self->last) - 1 - first) / (count - 1);
    for (int i = 0; i < count; i++)
        if (!g_hash_table_contains(self->days, GINT_TO_POINTER(first + i * gap)))
            return;
    if (gap > 1 && gap <= LONGEST) {
        self->rhythm = gap;
        self->last += (gap - 1) * BG_HOURS_PER_DAY;
    }
}

// Otherwise a line's date says only which month it belongs to.
static bool shows_days(const bill *self) {
    enum { FEWEST_DAYS = 7 };
    double days = g_hash_table_size(self->days);
    return self->has_ends || self->rhythm > 0 ||
           (days >= FEWEST_DAYS && days >= 0.6 * bg_day_of_hour(self->last - self->first));
}

static void add_months(bg_history *history, const bill *self, bool lists_all, bg_diag *diag) {
    int first = 0, last = MONTHS - 1, slack = SLACK_DAYS * BG_HOURS_PER_DAY;
    while (self->lines[first] == 0)
        first++;
    while (self->lines[last] == 0)
        last--;
    g_autoptr(GPtrArray) missing = g_ptr_array_new_with_free_func(g_free);
    for (int m = first; m <= last; m++) {
        int number = FIRST_MONTH + m;
        if (self->lines[m] == 0)
            g_ptr_array_add(missing, g_strdup(bg_month_name(number).s));
        if (self->lines[m] == 0 && !lists_all)
            continue;
        bool partial = shows_days(self) && (self->first > bg_first_hour_of(number) + slack ||
                                            self->last < bg_first_hour_of(number + 1) - slack);
        *bg_history_month_at(history, number) = (bg_history_month){
            number, self->total[m], 1, .rows = self->lines[m], .partial = partial};
    }
    if (missing->len > 0)
        bg_warn(diag, bg_history_place(history), NULL, "the bill has no line for %s%s, which %s",
                (char *)missing->pdata[0],
                missing->len > 1 ? bg_fixed(missing->len - 1, 0, " and # more", "").s : "",
                lists_all ? "counts as costing nothing. Check that no export is missing."
                          : "is left out as unknown. If it cost nothing, add a line with 0.");
    if (!shows_days(self) && last - first >= MONTHS_FOR_PRICE &&
        self->total[last] <
            0.7 * gsl_stats_min(self->total + last - MONTHS_FOR_PRICE, 1, MONTHS_FOR_PRICE))
        bg_warn(diag, bg_history_place(history), NULL,
                "%s is far below the months before it. If it was not over when the bill was made, "
                "remove its lines.",
                bg_month_name(FIRST_MONTH + last).s);
}

static bg_load load_by_month(const bg_history *history, const class_account *account) {
    const bg_history_month *months = (const bg_history_month *)history->months->data;
    size_t from = 0, to = history->months->len;
    while (from < to && months[from].partial)
        from++;
    while (from < to && months[to - 1].partial)
        to--;
    if (from == to)
        return (bg_load){0};
    int first = bg_first_hour_of(months[from].month),
        count = bg_first_hour_of(months[to - 1].month + 1) - first;
    bg_load load = {first, count, BG_LONGEST_MONTH, .used = g_new(double, count)};
    for (int h = 0; h < count; h++)
        load.used[h] = NAN;
    for (const bg_history_month *month = months + from; month < months + to; month++) {
        int start = bg_first_hour_of(month->month), end = bg_first_hour_of(month->month + 1);
        for (int h = start; h < end; h++)
            load.used[h - first] =
                fmax(0, account->gpu_hours[month->month - FIRST_MONTH]) / (end - start);
    }
    return load;
}

// As fine as nine in ten of its GPU-hours are billed.
static bg_load load_of(const bg_history *history, const bill *self, const class_account *account) {
    const double *hours = account->by_length;
    double most = 0.9 * (hours[0] + hours[1] + hours[2]);
    if (!shows_days(self) || hours[0] + hours[1] < most || isnan(self->first))
        return load_by_month(history, account);
    int first = (int)ceil(self->first), count = MAX(0, (int)self->last - first);
    bg_load load = {first, count, hours[0] >= most ? 1 : MAX(1, self->rhythm) * BG_HOURS_PER_DAY,
                    .used = bg_spans_hourly(&account->held, first, count)};
    for (int from = 0; self->rhythm > 0 && from + load.step <= count; from += load.step) {
        double mean = bg_known_mean(load.used, from, from + load.step, NULL);
        for (int h = from; h < from + load.step; h++)
            load.used[h] = mean;
    }
    return load;
}

static void add_class(bg_history *history, const bill *self, const class_account *account,
                      bg_diag *diag) {
    for (int m = 0; m < MONTHS; m++)
        if (account->gpu_hours[m] != 0 || account->cost[m] != 0)
            g_array_append_vals(history->class_months,
                                &(bg_class_month){account->gpu, FIRST_MONTH + m,
                                                  account->gpu_hours[m], account->cost[m]},
                                1);
    bg_demand *demand =
        bg_history_add_demand(history, load_of(history, self, account), account->gpu, diag);
    double cost = 0, gpu_hours = 0;
    for (int m = MONTHS - 1, taken = 0; m >= 0 && taken < MONTHS_FOR_PRICE; m--) {
        taken += account->gpu_hours[m] > 0;
        cost += taken > 0 ? account->cost[m] : 0;
        gpu_hours += account->gpu_hours[m];
    }
    if (demand && gpu_hours > 0)
        demand->price = fmax(0, cost / gpu_hours);
}

static int by_name(const void *a, const void *b) {
    return g_strcmp0((*(class_account *const *)a)->gpu, (*(class_account *const *)b)->gpu);
}

bg_status bg_history_read_bill(bg_source *source, bg_diag *diag) {
    bg_history *history = source->history;
    g_autoptr(GHashTable) days = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) classes = g_ptr_array_new_with_free_func(free_class);
    bill self = {.days = days, .first = NAN, .last = NAN, .classes = classes};
    bg_charge_sink sink = {add_charge, .context = &self};
    bool explorer = bg_cost_explorer_clock(history->sheet) >= 0;
    if ((explorer ? bg_cost_explorer_read : bg_charges_read)(source, &sink, diag) != BG_OK)
        return BG_BAD_INPUT;
    if (gsl_stats_max(self.lines, 1, MONTHS) == 0)
        return bg_refuse(diag, bg_history_place(history), history->name,
                         "no line has both a date and an amount. Check the columns' names.");
    g_ptr_array_insert(history->notes, 0,
                       g_strdup("Read as a bill, so each month's lines are added up. If they are "
                                "readings to be averaged, give --kind values."));
    find_rhythm(&self);
    add_months(history, &self, sink.lists_all, diag);
    g_ptr_array_sort(classes, by_name);
    for (guint i = 0; i < classes->len; i++)
        add_class(history, &self, classes->pdata[i], diag);
    double gpu_hours = 0;
    for (guint i = 0; i < history->class_months->len; i++)
        gpu_hours += g_array_index(history->class_months, bg_class_month, i).gpu_hours;
    if (history->demands->len == 0 && gpu_hours > 0)
        bg_history_note(history, "The bill covers too little time for a demand row.");
    else if (history->demands->len == 0)
        bg_history_note(history,
                        "A demand row takes the hours of each type of machine, which this bill "
                        "lacks. A FOCUS export has them, and so does Cost Explorer's, grouped by "
                        "instance type and filtered to EC2's running hours.");
    bg_history_fit_spread(history, gsl_stats_min(self.total, 1, MONTHS) < 0 ? -INFINITY : 0,
                          INFINITY, diag);
    return BG_OK;
}
