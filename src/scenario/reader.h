// What the parts of the scenario reader share. Errors go to `diag` and reading carries on, so that
// one pass reports as many as it can.
#pragma once

#include "scenario/load.h"
#include "scenario/yaml/tree.h"

typedef struct {
    bg_scenario *scenario;
    bg_pool *pool; // the scenario's
    bg_diag *diag;
    const bg_request *request;

    size_t earlier_errors;
    size_t data_read; // bytes of CSV
    size_t mixture_depth, mixture_parts;
    GHashTable *refs;      // values by identity, so that options share them
    GHashTable *asked_for; // the missing figures that have been reported
    const bg_node *gpu_catalog, *vendor_catalog;
    const bg_node *priors, *profiles; // read on first use
    bool has_keep;                    // the last option is the built-in `keep`
    const char *priors_folder;
    const bg_node *shared; // the `uncertain` section
    bg_ref first_shared;
} bg_reader;

static inline bool bg_reader_failed(const bg_reader *reader) {
    return bg_diag_error_count(reader->diag) > reader->earlier_errors;
}

// Each suggestion takes a search, and nobody reads so many.
static inline bool bg_reader_gave_up(const bg_reader *reader) {
    return bg_diag_error_count(reader->diag) > reader->earlier_errors + BG_MOST_ERRORS;
}

// Starts an empty scenario, which outlives the reader.
bg_reader bg_reader_start(const bg_request *request, bg_diag *diag);
void bg_reader_stop(bg_reader *reader);

// sources.c

// `text` must last as long as the scenario.
void bg_add_source(bg_reader *reader, const char *name, const char *text);
// The text of a file that the scenario draws on, kept in the scenario under `name`. It comes from
// the request, or else from `path`, or else from the program. NULL after an error.
const char *bg_read_source(bg_reader *reader, const char *name, const char *path, bg_place place,
                           const char *field);
// The same, parsed, and checked to be a map. Messages call it `path` if there is one.
const bg_node *bg_read_yaml_source(bg_reader *reader, const char *name, const char *path);
// A path as written in the scenario, which is relative to the scenario's file. Every value that
// names a file or a folder passes through here. NULL after an error.
char *bg_path_beside_scenario(const bg_reader *reader, const bg_node *node, const char *field);

// scalars.c

// Each refuses a node of another type or size, and returns false.
bool bg_expect_map(bg_reader *reader, const bg_node *node, const char *path);
bool bg_expect_list(bg_reader *reader, const bg_node *node, const char *path);
bool bg_expect_text(bg_reader *reader, const bg_node *node, const char *path);
bool bg_expect_number(bg_reader *reader, const bg_node *node, const char *path);
bool bg_expect_at_most(bg_reader *reader, const bg_node *node, const char *path, size_t limit);
// Refuses a name that is too long to put in paths and labels.
bool bg_check_name(bg_reader *reader, const char *name, bg_place place, const char *path);
bool bg_read_flag(bg_reader *reader, const bg_node *node, const char *path, bool *flag);
// The index of the choice, or -1.
int bg_read_choice(bg_reader *reader, const bg_node *node, const char *path,
                   const char *const *choices);

// amounts.c

// In the field's unit, but not checked against its range.
bool bg_read_number(bg_reader *reader, const bg_node *node, const char *path, const bg_field *field,
                    double *number);
bool bg_check_range(bg_reader *reader, bg_place place, const char *path, const bg_field *field,
                    double number);
// Whether `bare` surely lacks the k, M or % that `other` has, as in "250 to 320k".
bool bg_suffix_left_off(const char *bare, const char *other, const bg_field *field);
// "between 0% and 100%"
char *bg_range_text(const bg_reader *reader, const bg_field *field);

// Any number at all: a weight, a shape, a multiplier.
extern const bg_field BG_ANY_NUMBER;

// typed.c

// Fills in `value`, which has its path and its field already. False after an error.
bool bg_read_typed(bg_reader *reader, const bg_node *node, const bg_field *field, bg_value *value);

// series.c

bool bg_read_profile(bg_reader *reader, const bg_node *node, bg_value *value);
bool bg_read_schedule(bg_reader *reader, const bg_node *node, bg_value *value);

// values.c

bg_ref bg_add_value(bg_reader *reader, bg_value value);

// Where a record is, and what to call its fields.
typedef struct {
    bg_section section;
    const char *path;    // "" at the top
    const char *subject; // starts its fields' labels: "H100"
    bg_origin origin;
    bg_kind kind; // of a row
} bg_context;

const char *bg_join_path(bg_reader *reader, const char *path, const char *key);

// Reads the plain fields of a map into `record`, over what is there. `node` may be NULL.
void bg_read_fields(bg_reader *reader, const bg_node *node, bg_context context, bg_record *record);
// Fills in defaults, and refuses what is still missing. `excused` need not be there.
void bg_complete_fields(bg_reader *reader, const bg_node *node, bg_context context,
                        bg_record *record, const bg_field_id *excused);
bg_ref bg_read_value(bg_reader *reader, const bg_node *node, bg_field_id id, const char *path,
                     bg_context context);

// correlations.c

void bg_read_correlations(bg_reader *reader, const bg_node *list);

// range.c

// Truncates the distribution to the field's range, or refuses it.
bool bg_fit_to_range(bg_reader *reader, bg_place place, const char *path, const bg_field *field,
                     bg_dist *dist, bool *truncated);
// Truncates the shared inputs behind a derived value until it stays in its field's range.
void bg_fit_derived_to_range(bg_reader *reader, bg_ref ref);

// distribution.c and interval.c

typedef struct {
    bg_dist *dist;
    bg_provenance provenance;
    enum { BG_BASE_IS_MEDIAN, BG_BASE_IS_MIDDLE, BG_BASE_IS_MODE, BG_BASE_IS_GIVEN } base_rule;
    double base; // under the last two rules
} bg_stated;

// A map, or text such as "250k to 320k".
bool bg_is_distribution(const bg_node *node);
bool bg_read_distribution(bg_reader *reader, const bg_node *node, const char *path,
                          const bg_field *field, bg_stated *stated);

// inputs.c

// Makes `value` a fixed number, an input, or a use of a shared input. False after an error.
bool bg_read_quantity(bg_reader *reader, const bg_node *node, const bg_field *field,
                      bg_value *value);
// The same, for a node that is a distribution. The scenario owns `stated->dist`.
bool bg_read_input(bg_reader *reader, const bg_node *node, const bg_field *field, bg_value *value,
                   bg_stated *stated);
double bg_stated_base(const bg_stated *stated);
void bg_add_walks(bg_reader *reader);

// shared.c

void bg_declare_shared_inputs(bg_reader *reader, const bg_node *section);
bool bg_read_use(bg_reader *reader, const bg_node *node, const bg_field *field, bg_value *value);
// Once every use is known: their distributions, and the base values that follow from them.
void bg_settle_shared_inputs(bg_reader *reader);

// priors.c

// The distribution that `{prior: NAME, ...}` stands for, with the other keys laid over it.
const bg_node *bg_expand_prior(bg_reader *reader, const bg_node *node, const char *path,
                               const bg_field *field, bg_provenance *cited);

// market.c

// The classes and vendors as one option sees them.
typedef struct {
    const bg_node *root;
    GArray *classes;
    GArray *vendors;
} bg_market;

bg_market bg_read_market(bg_reader *reader, const bg_node *root);
// The index of the class that `name` names, read from the catalog if need be. False after an error.
bool bg_find_class(bg_reader *reader, bg_market *market, const char *name, bg_place place,
                   const char *path, size_t *index);
// Asks for a figure by name if the class has none.
void bg_require_figure(bg_reader *reader, const bg_class *gpu, bg_field_id id, bg_place place,
                       const char *path, const char *purpose);
void bg_price_row(bg_reader *reader, const bg_market *market, const bg_record *terms, bg_row *row);
void bg_price_contract(bg_reader *reader, const bg_market *market, const bg_record *terms,
                       bg_holding *contract);

// holdings.c

// The list of that kind, or NULL.
const bg_node *bg_holdings_in(const bg_node *root, bg_holding_kind kind);
// Once the rows are marked. `moved_to` is the class of the option's `gpu`, or NULL.
void bg_read_holdings(bg_reader *reader, bg_market *market, const size_t *moved_to,
                      bg_option *option);

// option.c and rows.c

// `recipe` is the option's entry under `options`, or NULL for rent, own and mixed.
void bg_read_option(bg_reader *reader, const bg_node *root, const bg_node *recipe, bg_like like,
                    bg_option *option);
// `keep` is the candidate with no orders.
void bg_make_keep(bg_reader *reader, bg_option *keep);
void bg_read_rows(bg_reader *reader, const bg_node *list, bg_market *market, bg_option *option);
bool bg_states_sourcing(const bg_node *root);
// The name of an item, refused if an earlier one in `seen` has it.
const char *bg_read_item_name(bg_reader *reader, const bg_node *list, size_t index,
                              const char *path, GHashTable *seen);
// -1 after an error.
int bg_find_option(bg_reader *reader, const bg_value *name);

// policy.c

void bg_read_gate(bg_reader *reader, const bg_node *root);
// Before sizing: fields that contradict each other.
void bg_check_terms(bg_reader *reader, const bg_option *option);
// Before sizing: a row that is meant to be rented is, if nothing says what it would cost to own.
void bg_spare_rented_rows(const bg_reader *reader, bg_option *option);
// After sizing: the figures that a fleet needs, and who the rivals are.
void bg_check_fleet(bg_reader *reader, const bg_option *option);
void bg_choose_rivals(bg_reader *reader);

// stresses.c

// Once every value has been read.
void bg_read_stresses(bg_reader *reader, const bg_node *section);

// chosen.c

// Before sizing: the open sizes that the request's sources have settled.
void bg_take_stored_sizes(bg_reader *reader);
// After sizing: the rest.
void bg_choose_open_sizes(bg_reader *reader);

// lint/

void bg_advise(bg_reader *reader);
void bg_advise_on_holdings(bg_reader *reader);
void bg_check_turns(bg_reader *reader);
void bg_check_units(bg_reader *reader);
void bg_warn_of_unused(bg_reader *reader);
