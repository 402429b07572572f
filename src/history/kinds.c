// Tells from its first page what kind of records a file holds.
#include "base/text.h"
#include "history/readers.h"

#include <string.h>

bool bg_mentions(const char *text, const char *pattern) {
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

int bg_column_like(const bg_sheet *sheet, const char *pattern) {
    for (size_t i = 0; i < sheet->header.count; i++)
        if (bg_mentions(sheet->header.cells[i], pattern))
            return (int)i;
    return -1;
}

const char *bg_first_cell(const bg_sheet *sheet, int column) {
    for (size_t i = 0; i < sheet->row_count; i++)
        if (!sheet->rows[i].skipped && !bg_cell_is_blank(bg_cell(&sheet->rows[i], column)))
            return bg_cell(&sheet->rows[i], column);
    return "";
}

bool bg_holds_numbers(const bg_sheet *sheet, int column) {
    enum { CELLS_SAMPLED = 20 };
    size_t filled = 0, numbers = 0;
    for (size_t i = 0; i < sheet->row_count && filled < CELLS_SAMPLED; i++) {
        const char *cell = bg_cell(&sheet->rows[i], column);
        if (!sheet->rows[i].skipped && !bg_cell_is_blank(cell)) {
            filled++;
            numbers += bg_cell_is_number(cell);
        }
    }
    return 2 * numbers > filled;
}

int bg_focus_column(const bg_sheet *sheet, const char *words) {
    g_auto(GStrv) parts = g_strsplit(words, " ", -1);
    g_autofree char *joined = g_strjoinv("[ _]?", parts),
                    *pattern = g_strdup_printf("^%s$", joined);
    return bg_column_like(sheet, pattern);
}

bool bg_counts_gpus_in_use(const char *title) {
    return bg_mentions(title, "^gpus$") ||
           (bg_mentions(title, "gpu|nodes") &&
            bg_mentions(title, "in.?use|used|running|active|allocated|alloc($|[^a-z])|busy") &&
            !bg_mentions(title, "%|percent|pct|mem|hour|hrs|sec|time|price|cost|unused|inactive|"
                                "unalloc|share|ratio|" BG_QUEUE_TITLE));
}

bool bg_names_a_charge(const char *title) {
    return bg_mentions(title,
                       "cost|spend|spent|billed|charge[sd]?($|[^a-z])|invoice|amount|paid|^bill") &&
           !bg_mentions(
               title, "(^|[^a-z])(per|rate|unit|avg|mean|id|no|number)($|[^a-z])|/.?(gpu|h|node|k)|"
                      "hour|hr|price|kwh|average|date|period|cent(er|re)|usage.?amount|%");
}

// The dates stand under the name of what the other columns are grouped by, which alone has no unit.
int bg_cost_explorer_clock(const bg_sheet *sheet) {
    int clock = bg_column_like(sheet, "^[^(]+$");
    if (clock < 0 || sheet->row_count < 2 || bg_column_like(sheet, BG_COSTS_TITLE) < 0)
        return -1;
    g_autofree char *total = g_strconcat(sheet->header.cells[clock], " total", NULL);
    const char *date = bg_cell(&sheet->rows[1], clock);
    bool dated = bg_cell_is_date(date) || !isnan(bg_cell_day(date, BG_DATES_UNKNOWN));
    return dated && (bg_same_word(bg_cell(&sheet->rows[0], clock), total) ||
                     bg_column_like(sheet, BG_TOTAL_COSTS_TITLE) >= 0)
               ? clock
               : -1;
}

GArray *bg_busy_columns(const bg_sheet *sheet) {
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < (int)sheet->header.count; i++) {
        const char *title = sheet->header.cells[i];
        if (bg_mentions(title, BG_DCGM_TITLE) ||
            (bg_mentions(title, "(gpu|nvidia)\\W{0,3}_?\\d") &&
             !bg_mentions(title, "mem|fan|power") &&
             (strchr(title, '%') || strchr(bg_first_cell(sheet, i), '%'))))
            g_array_append_val(columns, i);
    }
    return columns;
}

int bg_gpu_id_column(const bg_sheet *sheet) {
    static const char *const names[] = {"uuid",  "gpu_uuid", "pci.bus_id", "serial",
                                        "index", "gpu_id",   "gpu",        "device"};
    int column = -1;
    for (size_t i = 0; i < G_N_ELEMENTS(names) && column < 0; i++)
        column = bg_sheet_find(sheet, names[i]);
    return column;
}

static bool is_json(const char *text) {
    text += strspn(text, " \t\n");
    const char *next = *text ? text + 1 + strspn(text + 1, " \t\n") : text;
    return *text == '{' || (*text == '[' && (strchr("{[\"]-", *next) || g_ascii_isdigit(*next)));
}

// What sacct prints without --parsable2, in which long cells are cut short.
static bool is_sacct_table(const char *text) {
    return g_str_has_prefix(text + strspn(text, " "), "JobID  ");
}

static bool starts_with_a_job(const char *text) {
    g_autofree char *line = g_strndup(text, strcspn(text, "\n"));
    return bg_mentions(line, "\\|(billing|cpu|gres/gpu)=\\d|\\d\\|.*\\|\\d{4}-\\d\\d-\\d\\dT");
}

// The kinds that have a column of a known name.
static bg_history_kind kind_of_text(const char *text, const char *column) {
    // The busy percentage is so easily taken for utilization that naming it changes nothing.
    if ((!column || g_ascii_strncasecmp(column, BG_BUSY_COLUMN, strlen(BG_BUSY_COLUMN)) == 0) &&
        bg_sheet_has_column(text, BG_BUSY_COLUMN))
        return BG_HISTORY_NVIDIA_SMI;
    if ((!column || g_ascii_strcasecmp(column, BG_TRES_COLUMN) == 0) &&
        (bg_sheet_has_column(text, BG_TRES_COLUMN) || bg_sheet_has_column(text, "JobID") ||
         is_sacct_table(text) || starts_with_a_job(text)))
        return BG_HISTORY_SACCT;
    return BG_HISTORY_KINDS;
}

// Charges come at least once a month. Rarer ones are purchases, and one day's are quotes. Dates
// that cannot be read are left for the bill's reader to refuse.
static bool is_regular(const bg_sheet *sheet, int clock, bg_date_order order) {
    g_autoptr(bg_diag) unheard = bg_diag_create();
    double first = NAN, last = NAN, rows = 0;
    if (bg_sheet_date_order(sheet, clock, &order, unheard) != BG_OK)
        return true;
    for (const bg_record_line *row = sheet->rows; row < sheet->rows + sheet->row_count; row++) {
        double day = NAN;
        if (!row->skipped && bg_sheet_day(sheet, row, clock, order, &day, unheard) != BG_OK)
            return true;
        first = fmin(first, day);
        last = fmax(last, day);
        rows += !isnan(day);
    }
    return last > first && 3 * rows >= 2 * (bg_month_of_day(last) - bg_month_of_day(first) + 1);
}

// The column that was named; or else the first that `suits`, and holds amounts, not rates.
static bool offers(const bg_sheet *sheet, int named, bool (*suits)(const char *)) {
    for (int i = 0; i < (int)sheet->header.count; i++)
        if ((named < 0 || i == named) && suits(sheet->header.cells[i]) &&
            bg_holds_numbers(sheet, i) && !strpbrk(bg_first_cell(sheet, i), "/%"))
            return true;
    return false;
}

static bool adds_up(const char *title) {
    return bg_names_a_charge(title) || bg_mentions(title, BG_GPU_HOURS_TITLE);
}

static bg_history_kind kind_of_sheet(const bg_sheet *sheet, const bg_history_request *request) {
    if (request->date_column && bg_same_word(request->date_column, "none"))
        return BG_HISTORY_KINDS;
    int named = request->column ? bg_sheet_find(sheet, request->column) : -1, clock = -1;
    bool focus = bg_focus_column(sheet, "Charge Period Start") >= 0;
    if (bg_cost_explorer_clock(sheet) >= 0 || (focus && offers(sheet, named, adds_up)))
        return BG_HISTORY_BILL;
    g_autoptr(GArray) busy = bg_busy_columns(sheet);
    int dcgm = bg_column_like(sheet, "^" BG_DCGM_TITLE);
    if ((named < 0 && busy->len > 1) || (dcgm >= 0 && (named < 0 || named == dcgm) &&
                                         (bg_gpu_id_column(sheet) >= 0 || request->gpus > 0)))
        return BG_HISTORY_NVIDIA_SMI;
    g_autoptr(bg_diag) unheard = bg_diag_create();
    if (bg_sheet_date_column(sheet, request->date_column, named, &clock, unheard) != BG_OK ||
        clock < 0)
        return BG_HISTORY_KINDS;
    if (offers(sheet, named, adds_up) && is_regular(sheet, clock, request->dates))
        return BG_HISTORY_BILL;
    // Beside a price, `gpus` is the size of an offer.
    const char *price = "price|cost|usd|[$€£]";
    bool has_price = named < 0 ? bg_column_like(sheet, price) >= 0
                               : bg_mentions(sheet->header.cells[named], price);
    return !has_price && (request->gpus > 0 || offers(sheet, named, bg_counts_gpus_in_use))
               ? BG_HISTORY_LOAD
               : BG_HISTORY_KINDS;
}

static bg_status check_text(const char *text, const bg_source *source, bg_diag *diag) {
    bg_place place = {source->request->file, 0, 0};
    if (is_json(text))
        return bg_refuse(diag, place, NULL,
                         "this is JSON, and `buygate fit` reads CSV. Convert it to a header line "
                         "and one line for each reading.");
    if (source->history->kind != BG_HISTORY_SACCT || bg_sheet_has_column(text, BG_TRES_COLUMN))
        return BG_OK;
    if (starts_with_a_job(text))
        return bg_refuse(diag, (bg_place){place.file, 1, 0}, NULL,
                         "the header is missing: the file starts with a job. Export the jobs "
                         "without -n or --noheader, as in `" BG_SACCT_COMMAND "`.");
    return bg_refuse(diag, place, NULL,
                     "no column is called AllocTRES. Export the jobs with `" BG_SACCT_COMMAND
                     "`, or name a column of numbers with --column.");
}

bg_status bg_source_recognise(bg_source *source, bg_diag *diag) {
    bg_history *history = source->history;
    const char *text = bg_stream_opening(source->stream), *column = source->request->column;
    if (history->kind == BG_HISTORY_KINDS)
        history->kind = kind_of_text(text, column);
    if (check_text(text, source, diag) != BG_OK)
        return BG_BAD_INPUT;
    if (history->kind == BG_HISTORY_SACCT)
        column = BG_TRES_COLUMN;
    else if (history->kind == BG_HISTORY_NVIDIA_SMI && bg_sheet_has_column(text, BG_BUSY_COLUMN))
        column = BG_BUSY_COLUMN;
    history->name = column;
    history->sheet = bg_stream_first_page(source->stream, column, diag);
    if (!history->sheet)
        return BG_BAD_INPUT;
    if (history->kind == BG_HISTORY_KINDS)
        history->kind = kind_of_sheet(history->sheet, source->request);
    // Its reader can say how to make the log.
    if (!column && source->request->kind == BG_HISTORY_NVIDIA_SMI)
        return BG_OK;
    if (!column && bg_sheet_check_header(history->sheet, diag) != BG_OK)
        return BG_BAD_INPUT;
    if (history->sheet->row_count == 0)
        return bg_refuse(diag, bg_row_place(history->sheet, &history->sheet->header), NULL,
                         "there are no rows below the header.");
    return BG_OK;
}
