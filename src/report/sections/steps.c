// An option as the steps that someone takes: "order 8 H100 nodes now, and rent the rest by the
// hour".
#include "base/text.h"
#include "report/sections/sections.h"

#include <math.h>

typedef struct {
    const bg_study *study;
    const bg_option *option;
    const bg_account *account;
    GPtrArray *steps;
} lister;

#define add_step(self, ...)                                                                        \
    g_ptr_array_add((self)->steps, bg_pool_printf((self)->study->pool, __VA_ARGS__))

static const char *nodes_of(const lister *self, const bg_holding_account *it) {
    return bg_nodes_text(self->study, bg_signed_nodes(it),
                         self->option->classes[it->holding->gpu_class].name);
}

static const char *length_text(const bg_study *study, double months) {
    return months == 12 ? "a year"
           : fmod(months, 12) == 0
               ? bg_pool_printf(study->pool, "%s", bg_counted(months / 12, "year").s)
               : bg_pool_printf(study->pool, "%s", bg_in_unit(study, months, "# months").s);
}

static const char *when(const lister *self, const char *preposition, int month, const char *today) {
    return month == 0 ? today
                      : bg_pool_printf(self->study->pool, " %s %s", preposition,
                                       bg_scenario_month(self->study->scenario, month).s);
}

static void add_existing(const lister *self) {
    const bg_scenario *scenario = self->study->scenario;
    g_autofree double *kept = g_new0(double, self->option->class_count);
    for (const bg_holding_account *it = self->account->holdings;
         it < self->account->holdings + self->account->holding_count; it++) {
        if (it->holding->kind != BG_EXISTING)
            continue;
        const int sale = bg_choice(scenario, &it->holding->fields, BG_F_SELL_MONTH);
        if (it->holding->fields.at[BG_F_SELL_MONTH] && sale < scenario->months)
            add_step(self, "sell %s that you own%s", nodes_of(self, it),
                     when(self, "in", sale, " now"));
        else
            kept[it->holding->gpu_class] += it->nodes;
    }
    const char *nodes = bg_nodes_phrase(self->study, self->option, kept);
    if (nodes)
        add_step(self, self->steps->len ? "keep the remaining %s" : "keep the %s that you own",
                 nodes);
}

// One of the first month of ordering. Rules are left to the list of what would be signed.
static void add_order(const lister *self, const bg_holding_account *it) {
    static const char *const verbs[] = {"order", "order", "lease"};
    const bg_payment payment = bg_payment_of(self->study->scenario, it->holding);
    if (!bg_is_first_order(self->option, it->holding))
        add_step(self, "%s nodes%s by the rule of %s", verbs[payment],
                 when(self, "in", it->month, ""),
                 bg_holding_name(self->study, self->option, it->holding));
    else if (bg_signed_nodes(it) > 0)
        add_step(self, "%s %s%s%s", verbs[payment], nodes_of(self, it),
                 payment == BG_FINANCED ? " on a loan" : "", when(self, "in", it->month, " now"));
}

// Those that start before the first half-year mark, whose sizes are known today.
static void add_contracts(const lister *self) {
    const bg_holding_account *end = self->account->holdings + self->account->holding_count,
                             *later = NULL;
    const guint before = self->steps->len;
    for (const bg_holding_account *it = self->account->holdings; it < end; it++) {
        if (it->holding->kind != BG_CONTRACT || it->nodes == 0 || it->holding->running)
            continue;
        if (it->month == it->holding->month &&
            (it->month < BG_MONTHS_PER_SHOCK || !it->holding->by_cover))
            add_step(self, "reserve %s for %s%s", nodes_of(self, it),
                     length_text(self->study, it->end - it->start),
                     when(self, "from", it->month, ""));
        else
            later = later ? later : it;
    }
    if (later && self->steps->len == before)
        add_step(self, "reserve about %s for %s%s", nodes_of(self, later),
                 length_text(self->study, later->end - later->start),
                 when(self, "from", later->month, ""));
}

static void add_term(const lister *self, bg_term term) {
    const bg_row *last = NULL;
    double count = 0;
    for (const bg_row *row = self->option->rows; row < self->option->rows + self->option->row_count;
         row++) {
        const bool on_term = !row->pooled && row->term == term && row->gpu_hours > 0;
        last = on_term ? row : last;
        count += on_term;
    }
    if (!last)
        return;
    const char *rows = count == 1 ? bg_pool_printf(self->study->pool, "'%s'", last->name)
                                  : bg_pool_printf(self->study->pool, "%s of the work",
                                                   bg_counted(count, "row").s);
    if (term == BG_RESERVED)
        add_step(self, "reserve %s for %s",
                 count == 1 ? bg_nodes_text(self->study, last->planned_nodes,
                                            self->option->classes[last->gpu_class].name)
                            : "the planned nodes",
                 rows);
    else
        add_step(self, term == BG_SPOT ? "run %s on spot capacity" : "send %s to an API", rows);
}

const char *bg_steps_text(const bg_study *study, const bg_option *option) {
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    const lister self = {study, option, bg_account_of(study, option), steps};
    int later = 0;
    add_existing(&self);
    for (const bg_holding_account *it = self.account->holdings;
         it < self.account->holdings + self.account->holding_count; it++) {
        if (it->holding->running && it->nodes > 0)
            add_step(&self, "use the %s that you have reserved", nodes_of(&self, it));
        if (it->holding->kind == BG_ORDER && it->month == option->order_month)
            add_order(&self, it);
        else if (it->holding->kind == BG_ORDER)
            later += bg_size_of(it->holding) > 0;
    }
    if (later > 0)
        add_step(&self, later == 1 ? "place the later order when it is due"
                                   : "place the later orders when they are due");
    add_contracts(&self);
    for (bg_term term = BG_RESERVED; term <= BG_API; term++)
        add_term(&self, term);
    bool overflows = false;
    for (size_t i = 0; i < option->row_count; i++)
        overflows |= option->rows[i].pooled;
    if (overflows || steps->len == 0)
        add_step(&self, "rent %s by the hour", steps->len ? "the rest" : "everything");
    return bg_pool_adopt(study->pool, bg_join_words(steps, "and"));
}
