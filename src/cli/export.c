// A stored run's plans as CSV.
#include "base/file.h"
#include "cli/commands.h"
#include "cli/progress.h"
#include "replay/excerpt.h"
#include "report/plans_csv.h"
#include "report/words.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// In Excel and LibreOffice, under the header.
enum { MOST_SHEET_ROWS = (1 << 20) - 1 };

typedef struct {
    const char *name;
    int descriptor;
    char *header; // NULL once written
} destination;

static bg_status cannot_write(const char *name, bg_diag *diag) {
    return bg_fail(diag, "cannot write %s: %s.", name, g_strerror(errno));
}

static bool write_all(int descriptor, const char *text, size_t size) {
    for (ssize_t written = 0; size > 0; text += written, size -= (size_t)written) {
        written = write(descriptor, text, size);
        if (written < 0)
            return false;
    }
    return true;
}

// The header waits for the first page, so that a run that cannot be read prints nothing.
static bg_status write_page(void *context, const bg_page *page, bg_diag *diag) {
    destination *to = context;
    g_autofree char *header = g_steal_pointer(&to->header);
    if ((header && !write_all(to->descriptor, header, strlen(header))) ||
        !write_all(to->descriptor, page->text->str, page->text->len))
        return cannot_write(to->name, diag);
    return BG_OK;
}

static bg_status write_csv(const bg_replay *replay, const bg_excerpt *excerpt, destination to,
                           bg_diag *diag) {
    // Plans that go to a terminal, or through a pipe to one, would be mixed with the progress.
    struct stat kind;
    if (fstat(to.descriptor, &kind) != 0 || !S_ISREG(kind.st_mode))
        progress_hide();
    to.header = bg_plans_csv_header(replay->study, excerpt);
    bg_status status =
        bg_replay_read(replay, excerpt, (bg_page_reader){bg_plans_csv_page, write_page, &to}, diag);
    g_free(to.header);
    return status;
}

// A file gets its name only once it is whole.
static bg_status write_file(const bg_replay *replay, const bg_excerpt *excerpt, const char *path,
                            bg_diag *diag) {
    g_autofree char *partial = g_strconcat(path, ".partial-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(partial, O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return cannot_write(path, diag);
    uint64_t plans = bg_excerpt_plans(excerpt);
    bg_status status =
        write_csv(replay, excerpt, (destination){path, .descriptor = descriptor}, diag);
    if ((close(descriptor) != 0 || (status == BG_OK && rename(partial, path) != 0)))
        status = cannot_write(path, diag);
    if (status != BG_OK) {
        unlink(partial);
        return bg_stop_asked() ? bg_fail_stopped(diag, ", so %s was not written.", path) : status;
    }
    printf("Wrote %s to %s.\n", bg_counted((double)plans, "plan").s, path);
    if (plans > MOST_SHEET_ROWS)
        bg_warn(diag, BG_NOWHERE, NULL,
                "a spreadsheet shows only the first %s plans. To write fewer, use -n.",
                bg_count(MOST_SHEET_ROWS).s);
    return BG_OK;
}

// For a pipe or a device, which cannot be replaced.
static bg_status write_stream(const bg_replay *replay, const bg_excerpt *excerpt, const char *path,
                              bg_diag *diag) {
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
        return cannot_write(path, diag);
    bg_status status =
        write_csv(replay, excerpt, (destination){path, .descriptor = descriptor}, diag);
    close(descriptor);
    return status;
}

static bg_status write_to(const arguments *given, const bg_replay *replay,
                          const bg_excerpt *excerpt, bg_diag *diag) {
    const char *path = flag_text(given, FLAG_OUTPUT);
    if (!path || g_str_equal(path, "-") || g_str_equal(path, "/dev/stdout"))
        return write_csv(replay, excerpt,
                         (destination){"to standard output", .descriptor = STDOUT_FILENO}, diag);
    if (g_file_test(path, G_FILE_TEST_IS_DIR) || g_str_has_suffix(path, "/") ||
        g_str_has_suffix(path, ".h5"))
        return bg_refuse(diag, BG_NOWHERE, "--output",
                         "must name a CSV file, such as plans.csv, not %s.", path);
    bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    if (exists && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return write_stream(replay, excerpt, path, diag);
    if (exists && !flag_text(given, FLAG_FORCE))
        return bg_refuse(diag, BG_NOWHERE, NULL,
                         "%s is there already. Replace it with --force, or choose another name.",
                         path);
    g_autofree char *target = bg_link_target(path);
    progress_defer_signals();
    bg_status status = write_file(replay, excerpt, target, diag);
    progress_allow_signals();
    return status;
}

static bg_status choose(const arguments *given, const bg_study *study, GArray *columns,
                        GArray *ranges, bg_diag *diag) {
    const GPtrArray *names = given->values[FLAG_COLUMNS], *plans = given->values[FLAG_PLAN];
    for (guint i = 0; i < MAX(names->len, 1); i++)
        bg_choose_columns(study, names->len ? names->pdata[i] : "all", "--columns", columns, diag);
    for (guint i = 0; i < plans->len; i++)
        bg_choose_plans(study, plans->pdata[i], "--plan", ranges, diag);
    if (plans->len > 0 && flag_text(given, FLAG_PLANS))
        bg_refuse(diag, BG_NOWHERE, NULL,
                  "choose -n for the first plans or --plan for a list, not both.");
    bg_plan_range first = {0, study->recipe.plans};
    flag_whole(given, FLAG_PLANS, 1, BG_MOST_PLANS, &first.count, diag);
    first.count = MIN(first.count, study->recipe.plans);
    if (plans->len == 0)
        g_array_append_val(ranges, first);
    return bg_diag_error_count(diag) > 0 ? BG_BAD_INPUT : BG_OK;
}

int command_export(const arguments *given, bg_diag *diag) {
    g_autoptr(bg_replay) replay = open_replay(given, diag);
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(bg_plan_range));
    if (!replay || choose(given, replay->study, columns, ranges, diag) != BG_OK)
        return BG_BAD_INPUT;
    const bg_excerpt excerpt = {columns->len, ranges->len, (const size_t *)columns->data,
                                (const bg_plan_range *)ranges->data};
    return write_to(given, replay, &excerpt, diag);
}
