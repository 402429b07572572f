// Opens a file of records, and hands it to the reader of its kind.
#include "history/gpu_names.h"
#include "history/readers.h"

const char *const BG_HISTORY_KIND_NAMES[BG_HISTORY_KINDS] = {"values", "prices", "nvidia-smi",
                                                             "sacct",  "load",   "bill"};

typedef struct {
    bg_history *history;
    GPtrArray *filters;
    bg_page_reader *read;
    void *context;
} filtered_reader;

static bg_status read_filtered(bg_sheet *page, void *context, bg_diag *diag) {
    const filtered_reader *self = context;
    for (guint i = 0; i < self->filters->len; i++)
        bg_row_filter_apply(self->filters->pdata[i], page);
    bg_status status = self->read(page, self->context, diag);
    bg_row_counts_add(&self->history->rows, page);
    return status;
}

bg_status bg_source_read(bg_source *source, bg_page_reader *read, void *context, bg_diag *diag) {
    bg_sheet *first = source->history->sheet;
    g_autoptr(GPtrArray) filters =
        g_ptr_array_new_with_free_func((GDestroyNotify)bg_row_filter_free);
    for (size_t i = 0; i < source->request->condition_count; i++) {
        bg_row_filter *filter = bg_row_filter_create(first, source->request->conditions[i], diag);
        if (!filter)
            return BG_BAD_INPUT;
        g_ptr_array_add(filters, filter);
    }
    bg_status status =
        bg_stream_read(source->stream, first, read_filtered,
                       &(filtered_reader){source->history, filters, read, context}, diag);
    for (guint i = 0; status == BG_OK && i < filters->len; i++)
        status = bg_row_filter_check(filters->pdata[i], diag);
    return status;
}

int bg_source_clock(const bg_source *source, int except, const char *advice, bg_diag *diag) {
    const bg_sheet *sheet = source->history->sheet;
    int clock = -1;
    if (bg_sheet_date_column(sheet, source->request->date_column, except, &clock, diag) != BG_OK)
        return -1;
    if (clock < 0)
        bg_refuse(diag, bg_row_place(sheet, &sheet->header), NULL, "%s", advice);
    return clock;
}

void bg_source_add_class(bg_source *source, const char *text) {
    const char *gpu = bg_gpu_class_in(text);
    if (gpu && !g_ptr_array_find(source->classes, gpu, NULL))
        g_ptr_array_add(source->classes, (char *)gpu);
}

static void warn_of_idle_flags(const bg_history *history, const bg_history_request *request,
                               bg_diag *diag) {
    bool log = bg_history_is_log(history);
    if (request->gpus > 0 && !log)
        bg_warn(diag, BG_NOWHERE, "--gpus", "does nothing here: it is for logs of GPUs in use.");
    if (request->gpus_per_node > 0 && !log && history->kind != BG_HISTORY_BILL)
        bg_warn(diag, BG_NOWHERE, "--gpus-per-node",
                "does nothing here: it is for logs and bills.");
    if (request->shards > 0 && history->kind != BG_HISTORY_SACCT)
        bg_warn(diag, BG_NOWHERE, "--shards", "does nothing here: it is for sacct's records.");
}

static bg_status read_kind(bg_source *source, bg_diag *diag) {
    switch (source->history->kind) {
    case BG_HISTORY_SACCT:
        return bg_history_read_sacct(source, diag);
    case BG_HISTORY_NVIDIA_SMI:
        return bg_history_read_nvidia_smi(source, diag);
    case BG_HISTORY_LOAD:
        return bg_history_read_counts(source, diag);
    case BG_HISTORY_BILL:
        return bg_history_read_bill(source, diag);
    default:
        return bg_history_read_column(source, diag);
    }
}

bg_history *bg_history_fit(const bg_history_request *request, bg_diag *diag) {
    if (bg_mentions(request->file, "\\.(xlsx|ods)$")) {
        bg_refuse(diag, (bg_place){request->file, 0, 0}, NULL,
                  "this is a workbook. Save the sheet as CSV.");
        return NULL;
    }
    g_autoptr(bg_stream) stream =
        bg_stream_open(request->file, request->page_size ? request->page_size : BG_PAGE_SIZE, diag);
    if (!stream)
        return NULL;
    g_autoptr(bg_history) history = g_new(bg_history, 1);
    *history =
        (bg_history){.kind = request->kind,
                     .currency = "",
                     .gpus_per_node = request->gpus_per_node > 0 ? request->gpus_per_node
                                                                 : BG_USUAL_GPUS_PER_NODE,
                     .notes = g_ptr_array_new_with_free_func(g_free),
                     .months = g_array_new(FALSE, TRUE, sizeof(bg_history_month)),
                     .class_months = g_array_new(FALSE, FALSE, sizeof(bg_class_month)),
                     .demands = g_ptr_array_new_with_free_func((GDestroyNotify)bg_demand_free),
                     .values = g_array_new(FALSE, FALSE, sizeof(double)),
                     .days = g_array_new(FALSE, FALSE, sizeof(double))};
    g_autoptr(GPtrArray) classes = g_ptr_array_new();
    bg_source source = {history, request, stream, classes};
    if (bg_source_recognise(&source, diag) != BG_OK || read_kind(&source, diag) != BG_OK)
        return NULL;
    warn_of_idle_flags(history, request, diag);
    return g_steal_pointer(&history);
}

void bg_history_free(bg_history *history) {
    if (!history)
        return;
    bg_sheet_free(history->sheet);
    bg_row_counts_clear(&history->rows);
    g_ptr_array_unref(history->notes);
    g_array_unref(history->months);
    g_array_unref(history->class_months);
    g_ptr_array_unref(history->demands);
    g_array_unref(history->values);
    g_array_unref(history->days);
    bg_fit_clear(&history->fit);
    g_free(history);
}
