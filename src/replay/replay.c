#include "replay/replay.h"

#include "replay/stored.h"

#include <string.h>

// Pages in hand at once are limited by the threads, and by the numbers that they hold together.
enum { PAGES_PER_THREAD = 8, MOST_NUMBERS = 1 << 21 };

bg_replay *bg_replay_open(const char *folder, int threads, bg_diag *diag) {
    g_autoptr(bg_replay) replay = g_new0(bg_replay, 1);
    replay->file = bg_run_reader_open(folder, diag);
    if (!replay->file)
        return NULL;
    replay->study = bg_study_of_run(&replay->file->run, threads, diag);
    return replay->study ? g_steal_pointer(&replay) : NULL;
}

void bg_replay_free(bg_replay *replay) {
    if (!replay)
        return;
    bg_run_reader_free(replay->file);
    bg_study_free(replay->study);
    g_free(replay);
}

typedef struct {
    bg_column_kind kind;
    size_t index;
    const char *name;
    bool stored;
} source;

typedef struct {
    bg_page page;
    bg_draws *draws;
    bg_probe *probe;
    bg_diag *diag;
    bg_status status;
} slot;

typedef struct {
    const bg_replay *replay;
    const bg_excerpt *excerpt;
    bg_page_reader reader;
    source *sources; // for each column
    bool draws, costs;
    bg_sampler *sampler;
    size_t slot_count;
    slot *slots;

    size_t range; // the first that has plans left
    uint64_t done_in_range;
} reading;

static void find_sources(reading *self) {
    const bg_study *study = self->replay->study;
    self->sources = g_new(source, self->excerpt->column_count);
    for (size_t i = 0; i < self->excerpt->column_count; i++) {
        size_t column = self->excerpt->columns[i], input = column - bg_first_input_column(study);
        source *from = &self->sources[i];
        if (column < bg_first_input_column(study))
            *from = (source){BG_OUTCOME_COLUMN, column,
                             .name = study->costing->outputs.about[column].name};
        else
            *from =
                (source){BG_INPUT_COLUMN, input, .name = study->scenario->space.inputs[input].name};
        from->stored = bg_run_reader_has(self->replay->file, from->kind, from->name);
        self->draws |= !from->stored;
        self->costs |= !from->stored && from->kind == BG_OUTCOME_COLUMN;
    }
}

static bool start_slot(const reading *self, const bg_subject *subject, slot *fresh) {
    size_t columns = self->excerpt->column_count;
    fresh->page =
        (bg_page){.column_count = columns,
                  .columns = {bg_aligned_alloc(columns * BG_CHUNK, sizeof(double)), BG_CHUNK},
                  .text = g_string_new(NULL)};
    fresh->diag = bg_diag_create();
    fresh->draws = self->draws ? bg_draws_create(subject->space, false) : NULL;
    fresh->probe = self->costs ? bg_probe_create(subject->model, 0, subject->sampling.isa) : NULL;
    return fresh->page.columns.data && (fresh->draws || !self->draws) &&
           (fresh->probe || !self->costs);
}

static bg_status start(reading *self, bg_diag *diag) {
    bg_study *study = self->replay->study;
    find_sources(self);
    bg_status status = self->draws ? bg_study_prepare_replay(study, diag) : BG_OK;
    if (status != BG_OK)
        return status;
    bg_subject subject = bg_study_subject(study, study->costing, 0);
    self->sampler = self->draws ? bg_sampler_create(subject.space, subject.sampling) : NULL;
    size_t threads = (size_t)bg_engine_threads(study->threads),
           room = MAX(MOST_NUMBERS / BG_CHUNK / (self->excerpt->column_count + 1), 1);
    self->slot_count = room < threads ? room : threads * MIN(room / threads, PAGES_PER_THREAD);
    self->slots = g_new0(slot, self->slot_count);
    bool started = self->sampler || !self->draws;
    for (size_t i = 0; i < self->slot_count; i++)
        started &= start_slot(self, &subject, &self->slots[i]);
    return started ? BG_OK : bg_fail(diag, "out of memory. Try fewer --threads.");
}

static void stop(reading *self) {
    for (size_t i = 0; i < self->slot_count; i++) {
        slot *used = &self->slots[i];
        free(used->page.columns.data);
        g_string_free(used->page.text, TRUE);
        bg_diag_free(used->diag);
        bg_draws_free(used->draws);
        bg_probe_free(used->probe);
    }
    g_free(self->slots);
    bg_sampler_free(self->sampler);
    g_free(self->sources);
}

static void draw_page(const reading *self, slot *mine) {
    bg_plan_range plans = mine->page.plans;
    for (size_t done = 0, count = 0; done < plans.count; done += count) {
        size_t skipped = (plans.first + done) % BG_BLOCK;
        count = (size_t)MIN(plans.count - done, BG_BLOCK - skipped);
        bg_sampler_draw(self->sampler, (plans.first + done) / BG_BLOCK, mine->draws);
        bg_block block = {
            skipped + count, {mine->draws->values, BG_BLOCK}, {mine->draws->ranks, BG_BLOCK}};
        const bg_probe *probe = mine->probe;
        if (probe)
            probe->model.evaluate(probe->model.self, probe->workspace, &block, probe->outputs);
        for (size_t i = 0; i < mine->page.column_count; i++) {
            const source *from = &self->sources[i];
            bg_columns made =
                probe && from->kind == BG_OUTCOME_COLUMN ? probe->outputs : block.values;
            if (!from->stored)
                memcpy(bg_column(mine->page.columns, i) + done,
                       bg_column(made, from->index) + skipped, count * sizeof(double));
        }
    }
}

static void fill_page(void *context, size_t index) {
    const reading *self = context;
    slot *mine = &self->slots[index];
    const bg_page *page = &mine->page;
    for (size_t i = 0; mine->status == BG_OK && i < page->column_count; i++)
        if (self->sources[i].stored)
            mine->status = bg_run_reader_read(
                self->replay->file, self->sources[i].kind, self->sources[i].name, page->plans.first,
                (size_t)page->plans.count, bg_column(page->columns, i), mine->diag);
    if (self->draws)
        draw_page(self, mine);
    if (self->reader.prepare)
        self->reader.prepare(page);
}

// A page ends where a chunk does, since the store reads whole chunks.
static bg_plan_range next_page(reading *self) {
    bg_plan_range range = self->excerpt->ranges[self->range];
    uint64_t first = range.first + self->done_in_range,
             count = MIN(range.count - self->done_in_range, BG_CHUNK - first % BG_CHUNK);
    self->done_in_range += count;
    if (self->done_in_range == range.count) {
        self->range++;
        self->done_in_range = 0;
    }
    return (bg_plan_range){first, count};
}

static bg_status take_page(const reading *self, const slot *filled, bg_diag *diag) {
    if (filled->status == BG_OK)
        return self->reader.take(self->reader.context, &filled->page, diag);
    const bg_message *why = bg_diag_message(filled->diag, 0);
    bg_refuse(diag, why->place, why->field, "%s", why->text);
    return filled->status;
}

uint64_t bg_excerpt_plans(const bg_excerpt *excerpt) {
    uint64_t plans = 0;
    for (size_t i = 0; i < excerpt->range_count; i++)
        plans += excerpt->ranges[i].count;
    return plans;
}

bg_status bg_replay_read(const bg_replay *replay, const bg_excerpt *excerpt, bg_page_reader reader,
                         bg_diag *diag) {
    reading self = {.replay = replay, .excerpt = excerpt, .reader = reader};
    bg_status status = start(&self, diag);
    const bg_phase phase = bg_phase_begin("Reading", "plans", diag);
    const uint64_t plans = bg_excerpt_plans(excerpt);
    for (uint64_t done = 0;
         status == BG_OK && self.range < excerpt->range_count && !bg_stop_asked();) {
        size_t pages = 0;
        while (pages < self.slot_count && self.range < excerpt->range_count)
            self.slots[pages++].page.plans = next_page(&self);
        bg_engine_each(pages, replay->study->threads, fill_page, &self);
        for (size_t i = 0; status == BG_OK && i < pages && !bg_stop_asked(); i++) {
            status = take_page(&self, &self.slots[i], diag);
            bg_phase_reach(&phase, done += self.slots[i].page.plans.count, plans);
        }
    }
    stop(&self);
    return bg_phase_end(&phase, status);
}
