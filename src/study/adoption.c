#include "study/adoption.h"

#include "scenario/rewrite.h"

#include <string.h>

typedef struct {
    const bg_study *study;
    const bg_option *candidate;
    bg_strategy written, wanted;
    const char *option; // whose `set` takes the edits; NULL for the scenario itself
    GArray *edits;
} editor;

// An option's `set` cannot remove a field, so there it gets `instead`, if anything.
static void edit(editor *self, const char *path, bg_field_id id, const char *value,
                 const char *instead) {
    bg_pool *pool = self->study->pool;
    value = value || !self->option ? value : instead;
    const bg_edit change = {bg_pool_printf(pool, "%s%s%s%s%s%s", self->option ? "options." : "",
                                           self->option ? self->option : "",
                                           self->option ? ".set." : "", path, id ? "." : "",
                                           id ? BG_FIELDS[id].key : ""),
                            value ? bg_pool_printf(pool, "%s", value) : NULL};
    if (value || !self->option)
        g_array_append_val(self->edits, change);
}

// An implied order that is chosen as a cover has no field for it, and stays open.
static void edit_size(editor *self, const bg_holding *holding, const bg_decision *it) {
    const bool by_cover = it->by_cover && it->size > 0;
    if (!holding->implied) {
        edit(self, holding->path, by_cover ? BG_F_COVER : BG_F_SIZE,
             (by_cover ? bg_yaml_share : bg_exact)(it->size).s, NULL);
        edit(self, holding->path, by_cover ? BG_F_SIZE : BG_F_COVER, NULL, NULL);
        if (!by_cover)
            edit(self, holding->path, BG_F_MAX_NODES, NULL, NULL);
    } else if (!by_cover) {
        edit(self,
             bg_pool_printf(self->study->pool, "own.nodes.%s",
                            self->candidate->classes[holding->serves].name),
             BG_NO_FIELD, bg_exact(it->size).s, NULL);
        edit(self, "own", BG_F_BURST_SHARE, NULL, NULL);
    }
}

static void edit_holdings(editor *self, bg_holding_kind kind) {
    for (size_t i = 0; i < self->candidate->holding_count; i++) {
        const bg_holding *holding = &self->candidate->holdings[i];
        const bg_decision *was = &self->written.decisions[i], *it = &self->wanted.decisions[i];
        const char *path = holding->implied ? "own" : holding->path;
        if (holding->kind != kind)
            continue;
        if (it->size != was->size || it->by_cover != was->by_cover ||
            holding->size_from == BG_SIZE_CHOSEN)
            edit_size(self, holding, it);
        if (it->size == 0)
            continue;
        if (it->month != was->month)
            edit(self, path, holding->implied ? BG_F_ORDER_MONTH : BG_F_HOLDING_MONTH,
                 bg_exact(it->month).s, NULL);
        if (it->if_rent_above != was->if_rent_above)
            edit(self, path, BG_F_IF_RENT_ABOVE,
                 it->if_rent_above > 0 ? bg_yaml_share(it->if_rent_above).s : NULL, "0%");
        if (it->payment != was->payment)
            edit(self, path, BG_F_PAYMENT, BG_FIELDS[BG_F_PAYMENT].choices[it->payment], NULL);
    }
}

// A scaling row's runs take their term from the row.
static void drop_terms(editor *self) {
    for (const bg_row *row = self->candidate->rows;
         row < self->candidate->rows + self->candidate->row_count; row++) {
        const char *run = row->kind == BG_SCALING ? g_strrstr(row->path, ".runs.") : NULL;
        g_autofree char *path =
            g_strndup(row->path, run ? (size_t)(run - row->path) : strlen(row->path));
        if (row->marked && row->term != BG_ON_DEMAND)
            edit(self, path, BG_F_ROW_TERM, BG_FIELDS[BG_F_TERM].choices[BG_ON_DEMAND], NULL);
    }
}

static void add_option(editor *self) {
    const bg_scenario *scenario = self->study->scenario;
    bg_pool *pool = self->study->pool;
    const char *name = bg_unused_option_name(scenario, "optimized", pool);
    edit(self, bg_pool_printf(pool, "options.%s", name), BG_F_LIKE, self->candidate->name, NULL);
    edit(self, "gate", BG_F_CANDIDATE, name, NULL);
    for (const bg_extra *extra = self->candidate->extras;
         extra < self->candidate->extras + self->candidate->extra_count; extra++)
        if (extra->payer == BG_FOR_THIS_OPTION)
            edit(self, bg_pool_printf(pool, "extras.%s", extra->name), BG_F_EXTRA_FOR, name, NULL);
    self->option = name;
}

static char *rewritten(const editor *self, const char *destination, bg_diag *diag) {
    return bg_scenario_rewrite(self->study->scenario, (const void *)self->edits->data,
                               self->edits->len, destination, diag);
}

// Reads the edited file as any command would, choosing its open sizes anew.
static bool gives_wanted(const editor *self) {
    const bg_scenario *scenario = self->study->scenario;
    g_autoptr(bg_diag) said_before = bg_diag_create();
    g_autoptr(bg_pool) pool = bg_pool_create();
    g_autofree char *text = rewritten(self, scenario->sources[0].name, said_before);
    bg_source *sources = bg_pool_new(pool, bg_source, scenario->source_count);
    bg_request request = {.threads = self->study->threads, .sources = sources};
    for (size_t i = 0; i < scenario->source_count; i++)
        if (strcmp(scenario->sources[i].name, BG_CHOSEN_SOURCE) != 0)
            sources[request.source_count++] = scenario->sources[i];
    sources[0].text = text;
    g_autoptr(bg_scenario) edited = text ? bg_scenario_load(&request, said_before) : NULL;
    if (!edited || bg_candidate(edited)->holding_count != self->candidate->holding_count)
        return false;
    bg_strategy given = bg_strategy_of(edited, bg_candidate(edited), pool);
    given.drops_terms = self->wanted.drops_terms;
    return bg_same_strategy(self->candidate, given, self->wanted);
}

char *bg_study_with_strategy(const bg_study *study, bg_strategy strategy, const char *destination,
                             const char **new_option, bg_diag *diag) {
    const bg_option *candidate = bg_candidate(study->scenario);
    g_autoptr(GArray) edits = g_array_new(FALSE, FALSE, sizeof(bg_edit));
    editor self = {study,
                   candidate,
                   bg_strategy_of(study->scenario, candidate, study->pool),
                   strategy,
                   candidate->place.file ? candidate->name : NULL,
                   edits};
    *new_option = NULL;
    edit_holdings(&self, BG_ORDER);
    if (!strategy.drops_terms && gives_wanted(&self))
        return rewritten(&self, destination, diag);
    if (!self.option) {
        add_option(&self);
        *new_option = self.option;
    }
    edit_holdings(&self, BG_CONTRACT);
    if (strategy.drops_terms)
        drop_terms(&self);
    g_autofree char *text = rewritten(&self, destination, diag);
    if (text && !gives_wanted(&self)) {
        bg_refuse(diag, BG_NOWHERE, "--write",
                  "the file cannot be changed so that it gives the best choice, so nothing was "
                  "written. Make the changes by hand.");
        return NULL;
    }
    return g_steal_pointer(&text);
}
