// Opens a file of records, and tells which kind it is.
#include "base/file.h"
#include "base/number.h"
#include "history/readers.h"

#include <string.h>
#include <sys/stat.h>

const char *const BG_HISTORY_KIND_NAMES[BG_HISTORY_KINDS] = {"values", "prices", "nvidia-smi",
                                                             "sacct"};

static bool is_json(const char *text) {
    text += strspn(text, " \t\n");
    const char *next = *text ? text + 1 + strspn(text + 1, " \t\n") : text;
    return *text == '{' || (*text == '[' && (strchr("{[\"]-", *next) || g_ascii_isdigit(*next)));
}

// What sacct prints without --parsable2, in which long cells are cut short.
static bool is_sacct_table(const char *text) {
    return g_str_has_prefix(text + strspn(text, " "), "JobID  ");
}

static bg_history_kind kind_shown(const char *text, const bg_history_request *request) {
    if (request->kind != BG_HISTORY_KINDS)
        return request->kind;
    // The busy percentage is so easily taken for utilization that naming it changes nothing.
    if ((!request->column ||
         g_ascii_strncasecmp(request->column, BG_BUSY_COLUMN, strlen(BG_BUSY_COLUMN)) == 0) &&
        bg_sheet_has_column(text, BG_BUSY_COLUMN))
        return BG_HISTORY_NVIDIA_SMI;
    if ((!request->column || g_ascii_strcasecmp(request->column, BG_TRES_COLUMN) == 0) &&
        (bg_sheet_has_column(text, BG_TRES_COLUMN) || bg_sheet_has_column(text, "JobID") ||
         is_sacct_table(text)))
        return BG_HISTORY_SACCT;
    return BG_HISTORY_KINDS;
}

static bg_status take_only_column(bg_history *history, bg_diag *diag) {
    const bg_record_line *header = &history->sheet->header;
    bg_place place = bg_row_place(history->sheet, header);
    bg_number number;
    for (size_t i = 0; i < header->count; i++)
        history->name = *header->cells[i] ? header->cells[i] : history->name;
    if (!bg_number_parse(history->name, &number))
        return bg_refuse(diag, place, NULL,
                         "the file has no header. Add a first line that names the columns.");
    if (bg_filled_cells(header) == 1)
        return BG_OK;
    g_autofree char *choices = bg_sheet_choices(header, "");
    return bg_refuse(diag, place, NULL, "say which column to fit, with --column NAME. %s", choices);
}

static bg_status read_sheet(bg_history *history, const char *text,
                            const bg_history_request *request, bg_diag *diag) {
    history->name = history->kind == BG_HISTORY_SACCT        ? BG_TRES_COLUMN
                    : history->kind == BG_HISTORY_NVIDIA_SMI ? BG_BUSY_COLUMN
                                                             : request->column;
    if (history->kind == BG_HISTORY_SACCT && !bg_sheet_has_column(text, BG_TRES_COLUMN))
        return bg_refuse(diag, (bg_place){request->file, 0, 0}, NULL,
                         "no column is called AllocTRES. Export the jobs with `" BG_SACCT_COMMAND
                         "`, or name a column of numbers with --column.");
    if (history->kind == BG_HISTORY_NVIDIA_SMI && !bg_sheet_has_column(text, BG_BUSY_COLUMN))
        return bg_refuse(diag, (bg_place){request->file, 0, 0}, NULL,
                         "no column is called " BG_BUSY_COLUMN
                         ". Make the log with `" BG_NVIDIA_SMI_COMMAND "`, or add its header.");
    history->sheet = bg_sheet_parse(text, request->file, history->name, diag);
    if (!history->sheet || (!history->name && take_only_column(history, diag) != BG_OK))
        return BG_BAD_INPUT;
    if (history->sheet->row_count == 0)
        return bg_refuse(diag, bg_row_place(history->sheet, &history->sheet->header), NULL,
                         "there are no rows below the header.");
    for (size_t i = 0; i < request->condition_count; i++)
        if (bg_sheet_filter(history->sheet, request->conditions[i], diag) != BG_OK)
            return BG_BAD_INPUT;
    return BG_OK;
}

// Says more than the general reader of files can.
static bg_status check_file(const char *path, bg_diag *diag) {
    bg_place place = {path, 0, 0};
    struct stat facts;
    if (g_regex_match_simple("\\.(xlsx|ods)$", path, G_REGEX_CASELESS, 0))
        return bg_refuse(diag, place, NULL, "this is a workbook. Save the sheet as CSV.");
    if (stat(path, &facts) == 0 && facts.st_size > BG_LARGEST_SHEET)
        return bg_refuse(diag, place, NULL,
                         "the file is larger than the limit of %d MB. Monthly averages need far "
                         "less. To keep every tenth minute of an nvidia-smi log: grep -E "
                         "'timestamp| ..:.0:' LOG > thin.csv",
                         BG_LARGEST_SHEET >> 20);
    return BG_OK;
}

bg_history *bg_history_fit(const bg_history_request *request, bg_diag *diag) {
    if (check_file(request->file, diag) != BG_OK)
        return NULL;
    g_autofree char *text =
        bg_file_read_text(request->file, BG_LARGEST_SHEET, BG_NOWHERE, NULL, diag);
    if (!text)
        return NULL;
    if (is_json(text)) {
        bg_refuse(diag, (bg_place){request->file, 0, 0}, NULL,
                  "this is JSON, and `buygate fit` reads CSV. Convert it to a header line and one "
                  "line for each reading.");
        return NULL;
    }
    g_autoptr(bg_history) history = g_new(bg_history, 1);
    *history = (bg_history){.kind = kind_shown(text, request),
                            .notes = g_ptr_array_new_with_free_func(g_free),
                            .months = g_array_new(FALSE, TRUE, sizeof(bg_history_month)),
                            .values = g_array_new(FALSE, FALSE, sizeof(double)),
                            .days = g_array_new(FALSE, FALSE, sizeof(double))};
    if (read_sheet(history, text, request, diag) != BG_OK)
        return NULL;
    if (request->gpus > 0 && !bg_history_is_usage(history))
        bg_warn(diag, BG_NOWHERE, "--gpus",
                "does nothing here: it is for nvidia-smi and sacct logs.");
    bg_status status = history->kind == BG_HISTORY_SACCT
                           ? bg_history_read_sacct(history, request, diag)
                       : history->kind == BG_HISTORY_NVIDIA_SMI
                           ? bg_history_read_nvidia_smi(history, request, diag)
                           : bg_history_read_column(history, request, diag);
    return status == BG_OK ? g_steal_pointer(&history) : NULL;
}

void bg_history_free(bg_history *history) {
    if (!history)
        return;
    bg_sheet_free(history->sheet);
    g_ptr_array_unref(history->notes);
    g_array_unref(history->months);
    g_array_unref(history->values);
    g_array_unref(history->days);
    bg_fit_clear(&history->fit);
    g_free(history);
}
