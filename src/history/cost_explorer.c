// AWS Cost Explorer's download: a line for each day or month, and a column for each group, with
// its cost as in "p5.48xlarge($)" and perhaps its use as in "p5.48xlarge(Hrs)".
#include "base/text.h"
#include "history/charges.h"

#include <string.h>

typedef struct {
    bg_number_column cost, hours;
    bg_billed_item item;
    bool in_total; // of what is fitted
} group;

typedef struct {
    bg_charge_sink *sink;
    GArray *groups;
    bg_date_order order;
    int clock;
} download;

// A blank cell is a period in which the group cost nothing.
static bg_status read_period(download *self, const bg_sheet *page, bg_record_line *row,
                             bg_diag *diag) {
    double day = NAN;
    if (g_str_has_suffix(bg_cell(row, self->clock), "total")) {
        row->skipped = "with a total";
        return BG_OK;
    }
    if (bg_sheet_day(page, row, self->clock, self->order, &day, diag) != BG_OK)
        return BG_BAD_INPUT;
    if (isnan(day)) {
        row->skipped = "with no date";
        return BG_OK;
    }
    bg_charge total = {bg_hour_of_day(day), NAN, .counted = true, .for_use = true};
    for (guint i = 0; i < self->groups->len; i++) {
        group *one = &g_array_index(self->groups, group, i);
        double cost = NAN, hours = NAN;
        if (bg_read_amount(page, row, &one->cost, &cost, diag) != BG_OK ||
            bg_read_amount(page, row, &one->hours, &hours, diag) != BG_OK)
            return BG_BAD_INPUT;
        cost = isnan(cost) ? 0 : cost;
        total.cost += one->in_total ? cost : 0;
        if (one->item.is_gpu)
            self->sink->add(&(bg_charge){total.from, NAN, .for_use = true, .is_gpu = true,
                                         .gpu = one->item.gpu, .gpu_cost = cost,
                                         .gpu_hours = isnan(hours) ? 0 : hours * one->item.gpus},
                            self->sink->context);
    }
    self->sink->add(&total, self->sink->context);
    return BG_OK;
}

static bg_status read_page(bg_sheet *page, void *context, bg_diag *diag) {
    download *self = context;
    bg_status status = bg_sheet_date_order(page, self->clock, &self->order, diag);
    for (guint i = 0; status == BG_OK && i < self->groups->len; i++) {
        group *one = &g_array_index(self->groups, group, i);
        status = bg_sheet_settle_mark(page, &one->cost, diag);
        status = status == BG_OK ? bg_sheet_settle_mark(page, &one->hours, diag) : status;
    }
    for (size_t i = 0; status == BG_OK && i < page->row_count; i++)
        if (!page->rows[i].skipped)
            status = read_period(self, page, &page->rows[i], diag);
    return status;
}

static group group_in(const bg_source *source, int column, bg_diag *diag) {
    const bg_sheet *sheet = source->history->sheet;
    const char *title = sheet->header.cells[column];
    g_autofree char *name = g_strchomp(g_strndup(title, (size_t)(strrchr(title, '(') - title))),
                    *escaped = g_regex_escape_string(name, -1),
                    *pattern = g_strdup_printf("^%s ?\\((hrs|hours)\\)$", escaped);
    group one = {{column, .mark = source->request->decimal},
                 {bg_column_like(sheet, pattern), .mark = source->request->decimal},
                 .item = bg_billed_item_in(name)};
    if (one.item.is_gpu && isnan(one.item.gpus) && source->request->gpus_per_node == 0) {
        bg_warn_of_unsized(source->history, sheet->header.line, name, diag);
        one.item.is_gpu = false;
    }
    one.item.gpus = isnan(one.item.gpus) ? source->request->gpus_per_node : one.item.gpus;
    return one;
}

bg_status bg_cost_explorer_read(bg_source *source, bg_charge_sink *sink, bg_diag *diag) {
    bg_history *history = source->history;
    const bg_sheet *sheet = history->sheet;
    int total = bg_column_like(sheet, BG_TOTAL_COSTS_TITLE), named = -1;
    // A group's cost and its hours differ only in their unit.
    for (int i = (int)sheet->header.count - 1; history->name && i >= 0; i--)
        if (bg_starts_with_word(sheet->header.cells[i], history->name) &&
            bg_mentions(sheet->header.cells[i] + strlen(history->name), "^( ?\\([$€£¥]\\))?$"))
            named = i;
    g_autoptr(GArray) groups = g_array_new(FALSE, FALSE, sizeof(group));
    for (int i = 0; i < (int)sheet->header.count; i++) {
        const char *title = sheet->header.cells[i];
        if (!bg_mentions(title, BG_COSTS_TITLE) || (history->name && i != named && named != total))
            continue;
        group one = group_in(source, i, diag);
        one.in_total = named >= 0 ? i == named : total < 0 || i == total;
        g_array_append_val(groups, one);
        const char *sign = strrchr(title, '(') + 1;
        history->currency = bg_pool_printf(sheet->pool, "%.*s", (int)strlen(sign) - 1, sign);
    }
    if (groups->len == 0 || (history->name && named < 0))
        return bg_refuse(diag, bg_row_place(sheet, &sheet->header), history->name,
                         "this is not one of the download's columns of costs. Name one of those, "
                         "or leave --column out.");
    named = named >= 0         ? named
            : groups->len == 1 ? g_array_index(groups, group, 0).cost.column
                               : total;
    history->name = named >= 0 ? sheet->header.cells[named] : "Total costs";
    sink->has_cost = sink->lists_all = true;
    bg_history_note(history, "In Cost Explorer's download, a blank cell is a cost of 0. Unless you "
                             "chose amortized costs there, a prepayment falls in its own month.");
    return bg_source_read(
        source, read_page,
        &(download){sink, groups, source->request->dates, bg_cost_explorer_clock(sheet)}, diag);
}
