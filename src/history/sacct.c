// Slurm's accounting records, as the GPUs that jobs held and waited for.
#include "base/text.h"
#include "history/jobs.h"

// A month is whole if the records reach to within this many days of both its ends.
enum { SLACK_DAYS = 3 };
// Times are local, so a full month can gain an hour when the clocks change.
static const double MOST_UTILIZATION = 1.002;

typedef struct {
    bg_spans held, stale;
    bg_spans asked; // each job moved back to when it could have started
    bg_spans queue;
} timeline;

static void clear_timeline(timeline *spans) {
    bg_spans_clear(&spans->held);
    bg_spans_clear(&spans->stale);
    bg_spans_clear(&spans->asked);
    bg_spans_clear(&spans->queue);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(timeline, clear_timeline)

// A requeued job cannot have been ready before its earlier attempt ended.
static timeline lay_out(const bg_jobs *jobs) {
    int first = bg_first_hour_of(bg_month_of_hour((int)jobs->first_start)),
        last = (int)jobs->last_time + 1;
    timeline spans = {bg_spans_over(first, last), bg_spans_over(first, last),
                      bg_spans_over(first, last), bg_spans_over(first, last)};
    const bg_job *all = (const bg_job *)jobs->started->data;
    for (const bg_job *job = all; job < all + jobs->started->len; job++) {
        double end = isnan(job->end) ? jobs->last_time : job->end, length = end - job->start;
        if (!(length > job->suspended))
            continue;
        double gpus = job->gpus * (1 - job->suspended / length),
               ready = fmin(job->eligible, job->start);
        if (job > all && job[-1].id == job->id)
            ready = fmin(fmax(ready, job[-1].end), job->start);
        bg_spans_add(job->stale ? &spans.stale : &spans.held, job->start, end, gpus);
        if (job->stale)
            continue;
        bg_spans_add(&spans.asked, ready, ready + length - job->suspended, job->gpus);
        bg_spans_add(&spans.queue, ready, job->start, job->gpus);
    }
    for (guint i = 0; i < jobs->unstarted->len; i++) {
        const bg_job *job = &g_array_index(jobs->unstarted, bg_job, i);
        bg_spans_add(&spans.queue, job->eligible, fmin(job->end, jobs->last_time), job->gpus);
    }
    return spans;
}

static void split_into_months(bg_history *history, const bg_jobs *jobs, const bg_spans *held,
                              double gpus) {
    int first = bg_month_of_hour(held->first);
    g_autofree double *hourly = bg_spans_hourly(held, held->first, held->count);
    for (int m = first; bg_first_hour_of(m) < jobs->last_time || m == first; m++) {
        bg_history_month *month = bg_history_month_at(history, m);
        int from = bg_first_hour_of(m), to = bg_first_hour_of(m + 1),
            slack = SLACK_DAYS * BG_HOURS_PER_DAY;
        for (int h = from - held->first; h < MIN(to - held->first, held->count); h++)
            month->gpu_hours += hourly[h];
        month->amount = month->gpu_hours;
        month->basis = (gpus > 0 ? gpus : 1) * (to - from);
        month->partial = !(jobs->first_end <= from + slack && jobs->last_start >= to - slack);
    }
}

static bg_status check_months(const bg_history *history, double gpus, bg_diag *diag) {
    for (guint i = 0; i < history->months->len; i++) {
        const bg_history_month *month = &g_array_index(history->months, bg_history_month, i);
        if (gpus > 0 && month->amount > MOST_UTILIZATION * month->basis)
            return bg_refuse(diag, bg_history_place(history), "--gpus",
                             "is %s, but in %s jobs held %s GPUs on average. Raise it, or pick one "
                             "partition with --where. MIG slices count as whole GPUs unless "
                             "AccountingStorageTRES lists their types.",
                             bg_count(gpus).s, bg_month_name(month->month).s,
                             bg_plain(gpus * month->amount / month->basis).s);
        if (month->amount == 0 && !month->partial)
            bg_warn(
                diag, bg_history_place(history), NULL,
                "no job held a GPU in %s, which counts as idle. Check that no records are missing.",
                bg_month_name(month->month).s);
    }
    return BG_OK;
}

static bg_word use_in(const bg_spans *spans, const bg_spans *more, int first, int count,
                      double gpus) {
    g_autofree double *hourly = bg_spans_hourly(spans, first, count),
                      *added = bg_spans_hourly(more ? more : spans, first, count);
    double mean =
        bg_known_mean(hourly, 0, count, NULL) + (more ? bg_known_mean(added, 0, count, NULL) : 0);
    return gpus > 0 ? bg_percent(mean / gpus) : bg_amount(mean, "# GPUs", "");
}

static void tell_of_endless_jobs(bg_history *history, const bg_jobs *jobs, const timeline *spans,
                                 double gpus, bg_diag *diag) {
    const bg_job *oldest[2] = {NULL};
    double counts[2] = {0};
    for (guint i = 0; i < jobs->started->len; i++) {
        const bg_job *job = &g_array_index(jobs->started, bg_job, i);
        if (!isnan(job->end))
            continue;
        const bg_job **known = &oldest[job->stale];
        counts[job->stale]++;
        if (!*known || job->start < (*known)->start)
            *known = job;
    }
    if (oldest[false])
        bg_history_note(history,
                        "Jobs with no end (%s) count as running until the last time in the file. "
                        "The oldest is %s, from %s.",
                        bg_count(counts[false]).s, oldest[false]->name,
                        bg_day_name(bg_day_of_hour(oldest[false]->start)).s);
    const bg_job *job = oldest[true];
    int first = (int)jobs->first_start, count = MAX(1, (int)ceil(jobs->last_time) - first);
    if (job)
        bg_warn(diag, (bg_place){history->sheet->file, job->line, 0}, "End",
                "job %s started on %s and has no end, but can hardly be running%s. Use averages %s "
                "without such jobs, as they are left out here, and %s with them. `sacctmgr show "
                "runawayjobs` lists those that Slurm has lost. To count one, write its End.",
                job->name, bg_day_name(bg_day_of_hour(job->start)).s,
                counts[true] > 1 ? bg_fixed(counts[true] - 1, 0, ", like # more", "").s : "",
                use_in(&spans->held, NULL, first, count, gpus).s,
                use_in(&spans->held, &spans->stale, first, count, gpus).s);
}

static void add_demand(bg_source *source, const bg_jobs *jobs, const timeline *spans,
                       bg_diag *diag) {
    if (!(jobs->last_start > jobs->first_end + 1))
        return;
    int first = (int)ceil(jobs->first_end), count = (int)jobs->last_start - first;
    bg_load load = {first, count, 1, .used = bg_spans_hourly(&spans->held, first, count)};
    if (jobs->has_waits) {
        load.asked = bg_spans_hourly(&spans->asked, first, count);
        load.queue = bg_spans_hourly(&spans->queue, first, count);
    } else {
        bg_history_note(source->history,
                        "With no Eligible or Submit column, the queue is unknown.");
    }
    load.quota = source->request->gpus > 0 ? g_new(double, count) : NULL;
    for (int h = 0; load.quota && h < count; h++)
        load.quota[h] = source->request->gpus;
    if (jobs->unstarted->len > 0)
        bg_history_note(source->history,
                        "Jobs that waited for GPUs and never started (%s) are in the queue, but "
                        "not in the row: the file cannot say how long they would have run.",
                        bg_count(jobs->unstarted->len).s);
    bg_source_add_demand(source, load, 0, diag);
}

bg_status bg_history_read_sacct(bg_source *source, bg_diag *diag) {
    bg_history *history = source->history;
    double gpus = source->request->gpus;
    g_auto(bg_jobs) jobs = {0};
    if (bg_jobs_read(source, &jobs, diag) != BG_OK)
        return BG_BAD_INPUT;
    if (isnan(jobs.first_start))
        return bg_refuse(
            diag, bg_history_place(history), "End",
            "no job has an end, and none can be running. Export the jobs with `" BG_SACCT_COMMAND
            "`.");
    history->percent = history->has_capacity = gpus > 0;
    history->name = gpus > 0 ? "utilization" : "GPUs in use";
    g_ptr_array_insert(
        history->notes, 0,
        g_strdup_printf(
            "Read as sacct's records of jobs, %s.",
            bg_history_span(bg_day_of_hour(jobs.first_start), bg_day_of_hour(jobs.last_time)).s));
    if (gpus > 0)
        bg_history_note(history,
                        "Utilization is the GPU-hours that jobs held, over those of %s GPUs. "
                        "That is neither MFU nor how busy the GPUs were.",
                        bg_count(gpus).s);
    else
        bg_history_note(history, "sacct does not say how many GPUs there were to use. For their "
                                 "utilization, state it with --gpus N.");
    bg_history_note(history,
                    "Jobs may be missing before the first one ends and after the last one starts, "
                    "so the row leaves those hours out. A month with over %d such days at either "
                    "end is partial.",
                    SLACK_DAYS);
    g_auto(timeline) spans = lay_out(&jobs);
    split_into_months(history, &jobs, &spans.held, gpus);
    tell_of_endless_jobs(history, &jobs, &spans, gpus, diag);
    if (check_months(history, gpus, diag) != BG_OK)
        return BG_BAD_INPUT;
    add_demand(source, &jobs, &spans, diag);
    bg_history_fit_spread(history, 0, gpus > 0 ? 1 : INFINITY, diag);
    return BG_OK;
}
