#include "plot/gnuplot.h"

#include "base/file.h"
#include "engine/engine.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// PNGs take the longest, so they start first.
static const char *const FORMATS[] = {"png", "svg", "pdf"};

typedef struct {
    const GPtrArray *charts;
    const char *folder, *program;
    char **problems; // for each format, then each chart
} drawing;

static char *find_gnuplot(void) {
    g_autofree char *found = g_find_program_in_path("gnuplot");
    return found ? g_canonicalize_filename(found, NULL) : NULL;
}

bool bg_gnuplot_is_installed(void) {
    g_autofree char *program = find_gnuplot();
    return program != NULL;
}

static GString *read_all(int descriptor) {
    GString *bytes = g_string_new(NULL);
    char piece[65536];
    for (ssize_t size = 0; (size = read(descriptor, piece, sizeof piece)) != 0;) {
        if (size < 0 && errno != EINTR)
            break;
        g_string_append_len(bytes, piece, MAX(size, 0));
    }
    return bytes;
}

// gnuplot exits with 0 even when the disk is full, so the picture comes back through a pipe and is
// written here. Returns NULL, or what went wrong.
static char *draw(const drawing *job, const char *name, const char *format, FILE *complaints) {
    g_autofree char *settings = g_strdup_printf("format='%s'; to_standard_output=1", format);
    g_autofree char *script = g_strconcat(name, ".gp", NULL),
                    *path = g_strdup_printf("%s/%s.%s", job->folder, name, format);
    const char *arguments[] = {job->program, "-d", "-e", settings, script, NULL};
    g_autoptr(GError) error = NULL;
    GPid child = 0;
    int output = -1, status = 0;
    if (!g_spawn_async_with_pipes_and_fds(job->folder, arguments, NULL, G_SPAWN_DO_NOT_REAP_CHILD,
                                          NULL, NULL, -1, -1, fileno(complaints), NULL, NULL, 0,
                                          &child, NULL, &output, NULL, &error))
        return g_strdup(error->message);
    g_autoptr(GString) picture = read_all(output);
    close(output);
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        ;
    if (status != 0 || picture->len == 0) {
        lseek(fileno(complaints), 0, SEEK_SET);
        g_autoptr(GString) said = read_all(fileno(complaints));
        return g_strdup_printf("gnuplot failed. %.500s", g_strstrip(said->str));
    }
    g_autoptr(bg_diag) diag = bg_diag_create();
    return bg_file_write(path, picture->str, picture->len, diag) == BG_OK
               ? NULL
               : g_strdup(bg_diag_message(diag, 0)->text);
}

static void draw_one(void *context, size_t index) {
    const drawing *job = context;
    const bg_chart *chart = job->charts->pdata[index % job->charts->len];
    FILE *complaints = tmpfile();
    job->problems[index] =
        complaints ? draw(job, chart->name, FORMATS[index / job->charts->len], complaints)
                   : g_strdup(g_strerror(errno));
    if (complaints)
        (void)fclose(complaints);
}

bg_status bg_charts_draw(const GPtrArray *charts, const char *folder, bool with_pdf, int threads,
                         bg_diag *diag) {
    g_autofree char *chart_folder = g_build_filename(folder, BG_CHART_FOLDER, NULL),
                    *program = find_gnuplot();
    bg_status status = bg_folder_make(chart_folder, diag);
    for (guint i = 0; status == BG_OK && i < charts->len; i++) {
        const bg_chart *chart = charts->pdata[i];
        g_autofree char *name = g_strconcat(chart->name, ".gp", NULL),
                        *source = bg_chart_source(chart);
        status = bg_file_write_text(chart_folder, name, source, diag);
    }
    size_t count =
        status == BG_OK && program ? charts->len * (G_N_ELEMENTS(FORMATS) - !with_pdf) : 0;
    g_autofree char **problems = g_new0(char *, count);
    drawing job = {charts, chart_folder, program, problems};
    bg_engine_each(count, threads, draw_one, &job);
    for (size_t i = 0; i < count; i++) {
        if (problems[i] && status == BG_OK)
            status = bg_fail(diag, "cannot draw %s/%s.%s: %s", chart_folder,
                             ((const bg_chart *)charts->pdata[i % charts->len])->name,
                             FORMATS[i / charts->len], problems[i]);
        g_free(problems[i]);
    }
    return status;
}

void bg_charts_remove(const char *folder) {
    g_autofree char *chart_folder = g_build_filename(folder, BG_CHART_FOLDER, NULL);
    g_autoptr(GDir) listing = g_dir_open(chart_folder, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(chart_folder, name, NULL), *source = NULL;
        if (!g_str_has_suffix(name, ".gp") || !g_file_get_contents(path, &source, NULL, NULL) ||
            !g_str_has_prefix(source, BG_CHART_SIGNATURE))
            continue;
        // A copy that a user saved under another name is theirs.
        g_autofree char *own_name = g_strdup_printf("' %s\n", name);
        if (!strstr(source, own_name))
            continue;
        for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
            g_autofree char *picture =
                g_strdup_printf("%.*s%s", (int)strlen(path) - 2, path, FORMATS[i]);
            unlink(picture);
        }
        unlink(path);
    }
    rmdir(chart_folder);
}
