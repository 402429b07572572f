#include "plot/gnuplot.h"

#include "base/file.h"
#include "engine/engine.h"
#include "plot/child.h"
#include "plot/fonts.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char *const FORMATS[] = {"svg", "png", "pdf"};

// Starting gnuplot and loading its fonts takes as long as drawing, so each child draws many
// pictures.
typedef struct {
    const GPtrArray *charts;
    const char *folder, *program;
    size_t pictures;        // they count by format, then by chart
    const size_t *child_of; // for each picture
    const char *divider;    // follows each picture in a child's output
    char **problems;        // for each child
    const bg_phase *phase;
} drawing;

static char *find_gnuplot(void) {
    g_autofree char *found = g_find_program_in_path("gnuplot");
    return found ? g_canonicalize_filename(found, NULL) : NULL;
}

bool bg_gnuplot_is_installed(void) {
    g_autofree char *program = find_gnuplot();
    return program != NULL;
}

static const char *name_of(const drawing *job, size_t picture) {
    return ((const bg_chart *)job->charts->pdata[picture % job->charts->len])->name;
}

static const char *format_of(const drawing *job, size_t picture) {
    return FORMATS[picture / job->charts->len % G_N_ELEMENTS(FORMATS)];
}

// An SVG's bytes depend on the one drawn before it, so the first child draws them all, and they are
// the same on any number of threads. Each slower picture goes to the child with the least to do.
static size_t *deal(size_t pictures, size_t svgs, size_t children) {
    enum { SVGS_PER_SLOW_PICTURE = 4 };
    size_t *child_of = g_new0(size_t, pictures);
    g_autofree size_t *work = g_new0(size_t, children);
    work[0] = svgs;
    for (size_t picture = svgs; picture < pictures; picture++) {
        for (size_t child = 1; child < children; child++)
            if (work[child] < work[child_of[picture]])
                child_of[picture] = child;
        work[child_of[picture]] += SVGS_PER_SLOW_PICTURE;
    }
    return child_of;
}

// `reset session` needs an argument of its own: it swallows the word that follows it.
static GStrv arguments_for(const drawing *job, size_t child) {
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    g_autofree char *ending =
        g_strdup_printf("set terminal unknown; set print '-'; print '%s'", job->divider);
    g_strv_builder_add(arguments, job->program);
    g_strv_builder_add(arguments, "-d");
    for (size_t picture = 0; picture < job->pictures; picture++) {
        if (job->child_of[picture] != child)
            continue;
        g_autofree char *settings = g_strdup_printf("format='%s'; to_standard_output=1",
                                                    format_of(job, picture)),
                        *script = g_strconcat(name_of(job, picture), ".gp", NULL);
        const char *const steps[] = {"-e", "reset session", "-e", settings, script, "-e", ending};
        for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
            g_strv_builder_add(arguments, steps[i]);
    }
    return g_strv_builder_end(arguments);
}

// Pictures hold any bytes, so the search for the divider cannot stop at a NUL.
static const char *find_divider(const drawing *job, const char *from, const char *end) {
    size_t length = strlen(job->divider);
    for (; end - from > (ptrdiff_t)length; from++)
        if (*from == *job->divider && memcmp(from, job->divider, length) == 0)
            return from;
    return NULL;
}

// One child's share of the pictures.
typedef struct {
    const drawing *job;
    size_t child;
    size_t picture;  // the next that is due, or job->pictures
    size_t searched; // bytes of the output that hold no divider
    char *problem;
} share;

static void skip_others(share *self) {
    while (self->picture < self->job->pictures && self->job->child_of[self->picture] != self->child)
        self->picture++;
}

static char *path_of(const drawing *job, size_t picture) {
    return g_strdup_printf("%s/%s.%s", job->folder, name_of(job, picture), format_of(job, picture));
}

// gnuplot exits with 0 even when the disk is full, so the pictures come back through a pipe. One
// with no divider after it is not whole yet, and an empty one has failed.
static bool save_pictures(void *context, GString *output) {
    share *self = context;
    const drawing *job = self->job;
    const size_t first = self->picture, length = strlen(job->divider) + 1;
    while (self->picture < job->pictures && !self->problem) {
        const char *end =
            find_divider(job, output->str + self->searched, output->str + output->len);
        self->searched = end ? 0 : MAX(output->len, length) - length;
        if (!end || end == output->str)
            break;
        g_autofree char *path = path_of(job, self->picture++);
        g_autoptr(bg_diag) diag = bg_diag_create();
        if (bg_file_write(path, output->str, (size_t)(end - output->str), diag) != BG_OK)
            self->problem = g_strdup(bg_diag_message(diag, 0)->text);
        g_string_erase(output, 0, end - output->str + (gssize)length);
        skip_others(self);
        bg_phase_advance(job->phase, job->pictures);
    }
    return self->picture > first;
}

// Returns NULL, or what went wrong.
static char *draw(const drawing *job, size_t child, FILE *complaints) {
    g_auto(GStrv) arguments = arguments_for(job, child);
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    share self = {.job = job, .child = child};
    skip_others(&self);
    bg_child_run(&(bg_child){(const char *const *)arguments, job->folder, fileno(complaints),
                             save_pictures, &self},
                 output, &error);
    if (self.problem || self.picture == job->pictures)
        return self.problem;
    g_autofree char *path = path_of(job, self.picture);
    if (g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_AGAIN))
        return g_strdup_printf("cannot draw %s: gnuplot had not finished it after %d s, and was "
                               "ended. To allow it longer, set BUYGATE_GNUPLOT_SECONDS.",
                               path, bg_child_patience_seconds());
    if (error)
        return g_strdup_printf("cannot draw the charts: %s", error->message);
    char said[501] = "";
    (void)fseek(complaints, 0, SEEK_SET);
    said[fread(said, 1, sizeof said - 1, complaints)] = '\0';
    return g_strdup_printf("cannot draw %s: gnuplot failed. %s", path, g_strstrip(said));
}

static void draw_share(void *context, size_t child) {
    const drawing *job = context;
    FILE *complaints = tmpfile();
    job->problems[child] = complaints
                               ? draw(job, child, complaints)
                               : g_strdup_printf("cannot draw the charts: %s.", g_strerror(errno));
    if (complaints)
        (void)fclose(complaints);
}

static bg_status write_scripts(const GPtrArray *charts, const char *folder, bg_diag *diag) {
    g_auto(bg_fonts) fonts = {0};
    bool warned = false;
    for (guint i = 0; i < charts->len; i++) {
        const bg_chart *chart = charts->pdata[i];
        g_autofree char *name = g_strconcat(chart->name, ".gp", NULL),
                        *whole = bg_chart_source(chart, ""),
                        *missing = bg_fonts_missing(&fonts, whole),
                        *source = bg_chart_source(chart, missing);
        if (*missing && !warned)
            bg_warn(diag, BG_NOWHERE, NULL,
                    "no installed font has some characters of the names, such as U+%04X, so the "
                    "PNG and PDF charts show '?' for them. Install one (on Debian: sudo apt "
                    "install fonts-noto) and draw the charts again.",
                    g_utf8_get_char(missing));
        warned |= *missing != '\0';
        if (bg_file_write_text(folder, name, source, diag) != BG_OK)
            return BG_FAILED;
    }
    return BG_OK;
}

// In the first `formats` of FORMATS.
static bg_status draw_all(const GPtrArray *charts, const char *folder, size_t formats, int threads,
                          bg_diag *diag) {
    g_autofree char *chart_folder = g_build_filename(folder, BG_CHART_FOLDER, NULL),
                    *program = find_gnuplot();
    bg_status status = bg_folder_make(chart_folder, diag);
    if (status == BG_OK)
        status = write_scripts(charts, chart_folder, diag);
    if (status != BG_OK || !program || charts->len == 0)
        return status;
    size_t pictures = charts->len * formats,
           children = MIN((size_t)bg_engine_threads(threads), 1 + charts->len);
    g_autofree size_t *child_of = deal(pictures, charts->len, children);
    g_autofree char **problems = g_new0(char *, children), *divider = g_uuid_string_random();
    const bg_phase phase = bg_phase_begin("Drawing charts", "pictures", diag);
    drawing job = {charts, chart_folder, program, pictures, child_of, divider, problems, &phase};
    bg_phase_reach(&phase, 0, pictures);
    bg_engine_each(children, (int)children, draw_share, &job);
    for (size_t i = 0; i < children; i++) {
        if (problems[i] && status == BG_OK)
            status = bg_fail(diag, "%s", problems[i]);
        g_free(problems[i]);
    }
    return bg_phase_end(&phase, status);
}

bg_status bg_charts_draw(const GPtrArray *charts, const char *folder, bool with_pdf, int threads,
                         bg_diag *diag) {
    return draw_all(charts, folder, G_N_ELEMENTS(FORMATS) - !with_pdf, threads, diag);
}

bg_status bg_charts_draw_svg(const GPtrArray *charts, const char *folder, bg_diag *diag) {
    return draw_all(charts, folder, 1, 1, diag);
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
