// Figures and options as a sentence names them.
#pragma once

#include "report/doc/grid.h"
#include "study/study.h"
#include "study/tie.h"

// "1 plan", "4,096 plans".
bg_word bg_counted(double count, const char *noun);
bg_word bg_money(const bg_study *study, double value);
// In whole units of money, as an account shows it: "$5,119,775".
bg_word bg_money_in_full(const bg_study *study, double value);
// A value that was given, with no trailing zeros. Results keep theirs.
bg_word bg_in_unit(const bg_study *study, double value, const char *unit);
// The same with all its digits.
bg_word bg_as_given(const bg_study *study, double value, const char *unit);
bg_word bg_estimated(const bg_study *study, bg_estimate estimate, const char *unit);
// With every digit that the error supports, to go beside its margin.
bg_word bg_estimated_in_full(const bg_study *study, bg_estimate estimate, const char *unit);
// Its size alone, for a sentence that says "saves" or "loses".
bg_word bg_money_size(const bg_study *study, bg_estimate estimate);
// "± $120": the half-width of the 95% interval, or the bound on odds of 0 or 1.
bg_word bg_margin(const bg_study *study, bg_estimate estimate, const char *unit);

// A share of plans to the nearest percent, but never rounded to all or none: "42%", "over 99%".
bg_word bg_odds(bg_estimate share);
// The same for a cell, or "yes" or "no" where nothing is uncertain.
bg_word bg_odds_or_answer(const bg_study *study, bg_estimate share);
// To a tenth of a point, if the error supports that: "41.8%", "over 99.9%".
bg_word bg_odds_in_full(const bg_study *study, bg_estimate share);

// An outcome's value, where infinite means "not within 36 months" or "over 36 months".
bg_word bg_outcome_text(const bg_study *study, int output, bg_estimate value);

// "saves $5k", "loses $5k" or "ties". `size` is the saving's, as it is to be shown.
bg_word bg_saves_or_loses(double saving, bg_word size);
// "$5k less than", "$5k more than" or "the same as".
bg_word bg_less_or_more(const bg_study *study, bg_estimate saving);

// For a mean or a chart, which need a number in its place.
double bg_censored(const bg_study *study, int output, double value);
// ". Not paying back within 36 months counts as 37 months", to end a sentence; empty with no cap.
const char *bg_censoring_note(const bg_study *study, int output);

// How far the 95% interval reaches from the estimate.
double bg_reach(bg_estimate estimate);
// A sentence to follow another, about a table of chances whose intervals reach this far at most.
const char *bg_odds_note(const bg_study *study, uint64_t plans, double reach);

static inline bg_estimate bg_certain(double value) {
    return (bg_estimate){value, 0, value, value};
}

// The share of plans in which the gate must hold.
double bg_confidence(const bg_study *study);

// The study owns these.
// "owning", "renting on demand", "mixed sourcing", "option 'wait'".
const char *bg_option_phrase(const bg_study *study, const bg_option *option);
// "8 H100 nodes".
const char *bg_nodes_text(const bg_study *study, double nodes, const char *gpu);
// "8 H100 nodes and 2 B200 nodes", or NULL for none.
const char *bg_nodes_phrase(const bg_study *study, const bg_option *option, const double *by_class);
// What an option buys: "8 H100 nodes and a later order", or NULL.
const char *bg_fleet_phrase(const bg_study *study, const bg_option *option);
const char *bg_capitalized(const bg_study *study, const char *text);
// A label within a sentence: "Lead time" becomes "lead time", and "MFU" or "H100 price" stay.
const char *bg_in_sentence(const bg_study *study, const char *label);
// The same with its article: "the lead time".
const char *bg_the(const bg_study *study, const char *label);
// "Lead time, months": a label with the words of its unit, for an axis.
const char *bg_axis_label(const bg_study *study, const char *label, const char *unit);
// The unit without those words: "$#", "#%" or "#".
const char *bg_bare_unit(const char *unit);

void bg_cell_money(bg_grid *table, const bg_study *study, double value);
void bg_cell_estimate(bg_grid *table, const bg_study *study, bg_estimate estimate,
                      const char *unit);
void bg_cell_odds(bg_grid *table, const bg_study *study, bg_estimate share);
