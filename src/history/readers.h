// What the readers of each kind of history share.
#pragma once

#include "csv/stream.h"
#include "history/history.h"

#define BG_BUSY_COLUMN "utilization.gpu"
#define BG_TRES_COLUMN "AllocTRES"
#define BG_NVIDIA_SMI_COMMAND                                                                      \
    "nvidia-smi --format=csv -l 60 --query-gpu=timestamp,uuid,name,utilization.gpu"
#define BG_SACCT_COMMAND                                                                           \
    "SLURM_TIME_FORMAT=standard sacct -a -X --duplicates -S 2026-01-01 --parsable2 -o "            \
    "JobID,User,Partition,State,Eligible,Start,End,Suspended,Timelimit,ReqTRES,AllocTRES"

// A file that is being read into a history.
typedef struct {
    bg_history *history;
    const bg_history_request *request;
    bg_stream *stream;
    GPtrArray *classes; // of GPU, that a log has named
} bg_source;

typedef struct {
    double day; // as in base/calendar.h, with the time of day as its fraction
    double value;
    bg_record_line *row;
} bg_dated_value;

// Each reads the file and fits it. The first settles whether a column holds values or prices.
bg_status bg_history_read_column(bg_source *source, bg_diag *diag);
bg_status bg_history_read_nvidia_smi(bg_source *source, bg_diag *diag);
bg_status bg_history_read_sacct(bg_source *source, bg_diag *diag);
bg_status bg_history_read_counts(bg_source *source, bg_diag *diag);
bg_status bg_history_read_bill(bg_source *source, bg_diag *diag);
bg_status bg_history_fit_prices(bg_history *history, const GArray *dated, bg_diag *diag);

// history.c

// Gives `read` every page, after --where, and accounts for the rows.
bg_status bg_source_read(bg_source *source, bg_page_reader *read, void *context, bg_diag *diag);
// The column of dates, which a log or a bill must have. -1 after an error.
int bg_source_clock(const bg_source *source, int except, const char *advice, bg_diag *diag);
void bg_source_add_class(bg_source *source, const char *text);

// kinds.c

// Parses the first page, and settles the history's kind unless it is one of values or prices.
bg_status bg_source_recognise(bg_source *source, bg_diag *diag);

bool bg_mentions(const char *text, const char *pattern);
// The first column whose title matches, or -1.
int bg_column_like(const bg_sheet *sheet, const char *pattern);
// The first cell of the column that is in use and not blank, or "".
const char *bg_first_cell(const bg_sheet *sheet, int column);

// Mostly, so that a faulty cell is refused at its own line.
bool bg_holds_numbers(const bg_sheet *sheet, int column);
// "Billed Cost" finds BilledCost, and billed_cost as databases spell it.
int bg_focus_column(const bg_sheet *sheet, const char *words);

bool bg_counts_gpus_in_use(const char *title);
bool bg_names_a_charge(const char *title);
// The column of dates in AWS Cost Explorer's download; -1 for any other file.
int bg_cost_explorer_clock(const bg_sheet *sheet);
// The columns that hold one GPU's busy percentage each, as Grafana exports them.
GArray *bg_busy_columns(const bg_sheet *sheet);
// The column that tells a log's GPUs apart, or -1.
int bg_gpu_id_column(const bg_sheet *sheet);

// Patterns for the titles of columns.
#define BG_DCGM_TITLE "DCGM.FI.DEV.GPU.UTIL"
#define BG_COSTS_TITLE "\\([$€£¥]\\)$"
#define BG_TOTAL_COSTS_TITLE "^Total.costs? ?\\("
#define BG_GPU_HOURS_TITLE "^(total.?|used.?)?gpu.?h(ou)?rs?(.?used)?$"
#define BG_GPU_COUNT_TITLE                                                                         \
    "^((n|num|number|no)[ ._-]*(of.)?(gpus?|accelerators?)|gpus|#.?gpus?|"                         \
    "(gpus?|accelerators?).?(count|qty|quantity|num|per.(node|instance|machine)))$"
#define BG_QUOTA_TITLE "quota|limit|capacity|allocatable|(^|[^a-z])(total|max)($|[^a-z])"
#define BG_QUEUE_TITLE "pending|queue|waiting"

// prices.c

// Divides prices for whole instances by the column that counts their GPUs, if there is one.
bg_status bg_history_price_per_gpu(bg_history *history, bg_series *series, bg_decimal_mark mark,
                                   bg_diag *diag);

// rows.c

// Fits a row to the load, which it takes over, and warns of its weak points. NULL if it says too
// little.
bg_demand *bg_history_add_demand(bg_history *history, bg_load load, const char *gpu, bg_diag *diag);
// The same for a log, whose class is the one that it named. `at_quota` is the share of readings
// that were at a quota of their own.
void bg_source_add_demand(bg_source *source, bg_load load, double at_quota, bg_diag *diag);

// spread.c

// The series' values in order of time, skipping rows with no date. NULL after an error.
GArray *bg_history_date_values(bg_history *history, const bg_series *series, int date_column,
                               bg_date_order order, bg_diag *diag);
// "on 5 Jul 2027", or "from 5 Jul 2027 to 9 Aug 2027".
bg_word bg_history_span(double first_day, double last_day);
// The last month, after adding it if it is not there. Months must come in order.
bg_history_month *bg_history_month_at(bg_history *history, int month);
// A first or last month with under half the usual basis would be noisier than the rest.
void bg_history_mark_thin_ends(bg_history *history);
// Fits the months that are not partial, or the values if there are no months.
void bg_history_fit_spread(bg_history *history, double low, double high, bg_diag *diag);

// The rows that share a fault, with the first one's cell.
typedef struct {
    size_t count;
    int line;
    bg_word first;
} bg_faulty_rows;

#define BG_IMPOSSIBLE_ROW "with an impossible reading"
void bg_faulty_rows_add(bg_faulty_rows *found, const bg_record_line *row, int column);
// For readings such as the codes that DCGM writes when it has no value. `rule` is what they break.
void bg_warn_of_impossible(const bg_faulty_rows *found, const bg_history *history, const char *rule,
                           bg_diag *diag);

#define bg_history_note(history, ...)                                                              \
    g_ptr_array_add((history)->notes, g_strdup_printf(__VA_ARGS__))

static inline bg_place bg_history_place(const bg_history *history) {
    return (bg_place){history->sheet->file, 0, 0};
}
