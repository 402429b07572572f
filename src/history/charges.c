// A bill with one charge on each line.
#include "history/charges.h"

#include "base/text.h"
#include "base/wrap.h"

#include <string.h>

enum { MOST_ITEMS = 100000 };
enum { COST, QUANTITY, COMMITTED, GPU_COUNT, NUMBERS };

typedef struct {
    bg_source *source;
    bg_charge_sink *sink;
    int start, end, category, currency, unit, status[2];
    bg_number_column numbers[NUMBERS];
    bool per_gpu;  // the quantity is in GPU-hours
    GArray *wordy; // the columns that say what a line is for
    bg_date_order order;
    GHashTable *items; // what those say, to its bg_billed_item
    GString *words;
    bool warned;
    bg_faulty_rows blank;
} ledger;

void bg_warn_of_unsized(const bg_history *history, int line, const char *item, bg_diag *diag) {
    enum { LONGEST = 100 };
    g_autofree char *name = bg_shorten(item, LONGEST);
    bg_warn(diag, (bg_place){history->sheet->file, line, 0}, NULL,
            "'%s' seems to be a machine with GPUs, but the bill does not say how many. Lines like "
            "it are in the monthly totals, but not in the GPU-hours. State its GPUs with "
            "--gpus-per-node N.",
            g_strstrip(name));
}

bg_status bg_read_amount(const bg_sheet *page, const bg_record_line *row, bg_number_column *column,
                         double *amount, bg_diag *diag) {
    if (bg_sheet_number(page, row, column, amount, diag) != BG_OK)
        return BG_BAD_INPUT;
    return fabs(*amount) > 1e15
               ? bg_refuse(diag, bg_row_place(page, row), bg_cell(&page->header, column->column),
                           "'%s' is too large to fit. The limit is 1e15.",
                           bg_cell(row, column->column))
               : BG_OK;
}

// The hours in one unit such as Hrs, GPU-Hours or "100 Hours". NaN for GB-Hours and the like.
static double hours_in(const char *unit) {
    static const struct {
        const char *name;
        double hours;
    } units[] = {{"h", 1},
                 {"hr", 1},
                 {"hour", 1},
                 {"day", 24},
                 {"minute", 1.0 / 60},
                 {"second", 1.0 / 3600}};
    char *word = NULL;
    double times = g_ascii_strtod(unit, &word);
    times = word == unit ? 1 : times;
    word += strspn(word, " ");
    for (const char *const *of = (const char *[]){"gpu ", "instance ", "node ", NULL}; *of; of++)
        word += bg_starts_with_word(word, *of) ? strlen(*of) : 0;
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        size_t length = strlen(units[i].name);
        if (bg_starts_with_word(word, units[i].name) &&
            (!word[length] || bg_same_word(word + length, "s")))
            return times > 0 && times < 1e9 ? times * units[i].hours : NAN;
    }
    return NAN;
}

static bg_billed_item item_of(ledger *self, const bg_record_line *row) {
    g_string_truncate(self->words, 0);
    for (guint i = 0; i < self->wordy->len; i++) {
        const char *cell = bg_cell(row, g_array_index(self->wordy, int, i));
        if (!bg_cell_is_blank(cell))
            g_string_append_c(g_string_append(self->words, cell), ' ');
    }
    const bg_billed_item *known = g_hash_table_lookup(self->items, self->words->str);
    if (known)
        return *known;
    bg_billed_item item = bg_billed_item_in(self->words->str);
    if (g_hash_table_size(self->items) < MOST_ITEMS)
        g_hash_table_insert(self->items, g_strdup(self->words->str), g_memdup2(&item, sizeof item));
    return item;
}

static void find_gpus(ledger *self, const bg_record_line *row, const double numbers[NUMBERS],
                      bg_charge *charge, bg_diag *diag) {
    bg_billed_item item = item_of(self, row);
    const char *unit = bg_cell(row, self->unit);
    double hours = numbers[QUANTITY] * (self->unit < 0 ? 1 : hours_in(unit)),
           size = self->source->request->gpus_per_node;
    if (self->per_gpu || bg_starts_with_word(unit, "gpu "))
        item = (bg_billed_item){item.gpu, 1, item.is_gpu || hours != 0};
    else if (numbers[GPU_COUNT] > 0)
        item = (bg_billed_item){item.gpu, numbers[GPU_COUNT], true};
    bool unused = bg_same_word(bg_cell(row, self->status[0]), "Unused") ||
                  bg_same_word(bg_cell(row, self->status[1]), "Unused"),
         running = charge->for_use && !unused;
    // A machine's disks and traffic would cost the same again beside an owned one.
    bool for_more = running && isnan(hours) && item.gpus != 0;
    if (!item.is_gpu || for_more || bg_same_word(bg_cell(row, self->category), "Tax"))
        return;
    if (isnan(item.gpus) && size == 0) {
        if (!self->warned && running)
            bg_warn_of_unsized(self->source->history, row->line, self->words->str, diag);
        self->warned |= running;
        return;
    }
    charge->is_gpu = true;
    charge->gpu = item.gpu;
    charge->gpu_cost = !self->sink->has_cost       ? 0
                       : isnan(numbers[COMMITTED]) ? charge->cost
                                                   : numbers[COMMITTED];
    charge->gpu_hours =
        running && !isnan(hours) ? hours * (isnan(item.gpus) ? size : item.gpus) : 0;
}

static bg_status check_currency(ledger *self, const bg_sheet *page, const bg_record_line *row,
                                bg_diag *diag) {
    bg_history *history = self->source->history;
    const char *currency = bg_cell(row, self->currency);
    if (bg_cell_is_blank(currency) || bg_same_word(currency, history->currency))
        return BG_OK;
    const char *title = bg_cell(&page->header, self->currency);
    if (*history->currency)
        return bg_refuse(diag, bg_row_place(page, row), title,
                         "the bill mixes %s and %s. Pick one with --where '%s=%s'.",
                         history->currency, currency, title, history->currency);
    history->currency = bg_pool_printf(history->sheet->pool, "%s", currency);
    return BG_OK;
}

static bg_status read_line(ledger *self, const bg_sheet *page, bg_record_line *row, bg_diag *diag) {
    double numbers[NUMBERS] = {NAN}, day = bg_cell_day(bg_cell(row, self->start), self->order);
    for (int k = 0; !row->skipped && k < NUMBERS; k++)
        if (bg_read_amount(page, row, &self->numbers[k], &numbers[k], diag) != BG_OK)
            return BG_BAD_INPUT;
    const char *category = bg_cell(row, self->category);
    bg_charge charge = {bg_hour_of_day(day),
                        bg_hour_of_day(bg_cell_day(bg_cell(row, self->end), self->order)),
                        row->skipped ? NAN : numbers[self->sink->has_cost ? COST : QUANTITY],
                        .for_use = bg_cell_is_blank(category) || bg_same_word(category, "Usage")};
    if (!row->skipped && isnan(charge.cost)) {
        row->skipped = "with no value";
        bg_faulty_rows_add(&self->blank, row, self->start);
    }
    if (!row->skipped && isnan(day)) {
        row->skipped = "with no date";
        return bg_sheet_day(page, row, self->start, self->order, &day, diag);
    }
    charge.counted = !row->skipped;
    if (charge.counted && check_currency(self, page, row, diag) != BG_OK)
        return BG_BAD_INPUT;
    if (charge.counted)
        find_gpus(self, row, numbers, &charge, diag);
    if (!isnan(day) && (charge.counted || self->sink->lists_all))
        self->sink->add(&charge, self->sink->context);
    return BG_OK;
}

static bg_status read_page(bg_sheet *page, void *context, bg_diag *diag) {
    ledger *self = context;
    bg_status status = bg_sheet_date_order(page, self->start, &self->order, diag);
    for (int k = 0; status == BG_OK && k < NUMBERS; k++)
        status = bg_sheet_settle_mark(page, &self->numbers[k], diag);
    for (size_t i = 0; status == BG_OK && i < page->row_count; i++)
        status = read_line(self, page, &page->rows[i], diag);
    return status;
}

// -1 if there is none, or after an error.
static int find_cost(const ledger *self, bg_diag *diag) {
    const bg_history *history = self->source->history;
    const bg_sheet *sheet = history->sheet;
    if (history->name)
        return bg_sheet_column(sheet, history->name, diag);
    int found = bg_focus_column(sheet, "Billed Cost");
    found = found < 0 ? bg_focus_column(sheet, "Effective Cost") : found;
    for (int i = 0, known = found; known < 0 && i < (int)sheet->header.count; i++) {
        if (!bg_names_a_charge(sheet->header.cells[i]) || !bg_holds_numbers(sheet, i))
            continue;
        if (found >= 0) {
            bg_refuse(diag, bg_row_place(sheet, &sheet->header), NULL,
                      "both '%s' and '%s' hold charges. Choose with --column NAME.",
                      sheet->header.cells[found], sheet->header.cells[i]);
            return -1;
        }
        found = i;
    }
    return found;
}

static void find_quantity(ledger *self) {
    static const char *const pairs[][2] = {
        {"^Consumed.?Quantity$", "^Consumed.?Unit$"},
        {"^Pricing.?Quantity$", "^Pricing.?Unit$"},
        {"^((instance|node|usage|billed).?)?(hours|hrs)$", NULL},
        {"quantity$|usage.?amount$", "(^|[^a-z])unit(.?of.?measure)?$|usage.?unit$"}};
    const bg_sheet *sheet = self->source->history->sheet;
    int *quantity = &self->numbers[QUANTITY].column;
    *quantity = bg_column_like(sheet, BG_GPU_HOURS_TITLE);
    self->per_gpu = *quantity >= 0;
    self->unit = -1;
    for (size_t i = 0; i < G_N_ELEMENTS(pairs) && *quantity < 0; i++) {
        self->unit = pairs[i][1] ? bg_column_like(sheet, pairs[i][1]) : -1;
        *quantity = pairs[i][1] && self->unit < 0 ? -1 : bg_column_like(sheet, pairs[i][0]);
    }
}

static bg_status find_columns(ledger *self, bg_diag *diag) {
    bg_history *history = self->source->history;
    const bg_sheet *sheet = history->sheet;
    for (int k = 0; k < NUMBERS; k++)
        self->numbers[k].mark = self->source->request->decimal;
    size_t errors = bg_diag_error_count(diag);
    int cost = find_cost(self, diag), effective = bg_focus_column(sheet, "Effective Cost");
    find_quantity(self);
    if (bg_diag_error_count(diag) > errors)
        return BG_BAD_INPUT;
    if (cost < 0 && !self->per_gpu)
        return bg_refuse(diag, bg_row_place(sheet, &sheet->header), NULL,
                         "say which column holds the charges, with --column NAME.");
    self->numbers[COST].column = cost == self->numbers[QUANTITY].column ? -1 : cost;
    self->numbers[COMMITTED].column = history->name ? -1 : effective;
    self->numbers[GPU_COUNT].column = bg_column_like(sheet, BG_GPU_COUNT_TITLE);
    self->sink->has_cost = self->numbers[COST].column >= 0;
    history->name =
        bg_cell(&sheet->header, self->numbers[self->sink->has_cost ? COST : QUANTITY].column);
    self->start = bg_focus_column(sheet, "Charge Period Start");
    self->sink->lists_all = self->start >= 0;
    if (self->start < 0 || self->source->request->date_column)
        self->start =
            bg_source_clock(self->source, cost,
                            "the bill has no dates. Name their column with --date-column.", diag);
    self->end =
        self->source->request->date_column ? -1 : bg_focus_column(sheet, "Charge Period End");
    self->category = bg_focus_column(sheet, "Charge Category");
    self->currency = bg_column_like(sheet, "^(billing.?)?currency(.?code)?$");
    self->status[0] = bg_focus_column(sheet, "Commitment Discount Status");
    self->status[1] = bg_focus_column(sheet, "Capacity Reservation Status");
    // Tags and resources' names are the user's own words, and go with disks as well as machines.
    for (int i = 0; i < (int)sheet->header.count; i++)
        if (bg_mentions(sheet->header.cells[i],
                        "description|sku|usage.?type|instance|meter|product|"
                        "^(gpu|class|type|item|service|model|machine|plan)") &&
            !bg_mentions(sheet->header.cells[i], "tag|price.?id|instance.?(id|name)") &&
            !bg_holds_numbers(sheet, i))
            g_array_append_val(self->wordy, i);
    return self->start < 0 ? BG_BAD_INPUT : BG_OK;
}

bg_status bg_charges_read(bg_source *source, bg_charge_sink *sink, bg_diag *diag) {
    bg_history *history = source->history;
    g_autoptr(GArray) wordy = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GHashTable) items = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GString) words = g_string_new(NULL);
    ledger self = {source,         sink,          .wordy = wordy, .order = source->request->dates,
                   .items = items, .words = words};
    if (find_columns(&self, diag) != BG_OK ||
        bg_source_read(source, read_page, &self, diag) != BG_OK)
        return BG_BAD_INPUT;
    if (self.blank.count > 0)
        bg_warn(diag, (bg_place){history->sheet->file, self.blank.line, 0}, history->name,
                "this is the first line with no amount. Such lines add nothing to their month, so "
                "fill in any that cost something.");
    if (!*history->currency && self.numbers[COST].currency)
        history->currency = self.numbers[COST].currency;
    if (self.numbers[COMMITTED].column >= 0)
        bg_history_note(history, "A GPU-hour's price is from EffectiveCost, which spreads "
                                 "prepayments over the hours that they cover.");
    return BG_OK;
}
