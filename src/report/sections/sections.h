// The parts of every report. Commands show some, and the appendix puts them all in order. Each
// sentence is computed, and must hold when owning loses, never pays back, or nothing is uncertain.
#pragma once

#include "report/doc/doc.h"
#include "report/words.h"
#include "study/findings.h"

// verdict.c
void bg_say_verdict(bg_doc *doc, const bg_study *study);
// The keys of the lines that hold in too few plans, and of the written ones that fail.
GPtrArray *bg_failed_lines(const bg_study *study);

// gate.c
// In this plan the candidate places no order, and is not behind.
bool bg_has_nothing_to_pay_back(const bg_study *study);
// Odds that fall short never read as the confidence required: "just under 80%".
bg_word bg_odds_against_policy(const bg_study *study, bg_estimate odds);
// With the odds if the study has been simulated, and for the base plan alone if not.
void bg_show_gate(bg_doc *doc, const bg_study *study);
void bg_show_signatures(bg_doc *doc, const bg_study *study);

// returns.c
// "NPV", or "Saving" where nothing is discounted.
const char *bg_npv_name(const bg_study *study);
// `findings` may be NULL, for the base plan alone.
void bg_show_return(bg_doc *doc, const bg_study *study, const bg_findings *findings);
void bg_explain_return(bg_doc *doc, const bg_study *study, const bg_findings *findings);
void bg_show_payments(bg_doc *doc, const bg_study *study, const bg_ways_to_pay *payments);

// years.c
void bg_show_years(bg_doc *doc, const bg_study *study);

// bridge.c
void bg_show_bridge(bg_doc *doc, const bg_study *study);

// stresses.c
void bg_show_stresses(bg_doc *doc, const bg_study *study, const bg_stresses *stresses);
void bg_say_evidence(bg_doc *doc, const bg_study *study, const bg_evidence *evidence);
// The estimates behind those two and the ways to pay, with their margins.
void bg_show_retrial_errors(bg_doc *doc, const bg_study *study, const bg_findings *findings);

// commitment.c
// What the candidate would sign: today, and later by its rules.
void bg_show_commitment(bg_doc *doc, const bg_study *study);
// Whether that has a table.
bool bg_signs_today(const bg_study *study);

// holdings.c
// More than the one order that its rows imply.
bool bg_lists_holdings(const bg_option *option);
// Of every option, under a heading, or else of the candidate and the baseline.
void bg_show_holdings(bg_doc *doc, const bg_study *study, bool in_full);
bg_grid *bg_holding_table(const bg_study *study);

// layers.c
void bg_show_monthly_hours(bg_doc *doc, const bg_study *study);
void bg_show_layers(bg_doc *doc, const bg_study *study, const bg_findings *findings);

// chosen.c
bool bg_has_chosen_sizes(const bg_scenario *scenario);
void bg_show_chosen(bg_doc *doc, const bg_study *study);
// "order 'first'", "the H100 order".
const char *bg_holding_name(const bg_study *study, const bg_option *option,
                            const bg_holding *holding);
// "8 H100 nodes", "65% cover" or "nothing".
const char *bg_size_text(const bg_study *study, const char *gpu, bool by_cover, double size);

// steps.c
const char *bg_steps_text(const bg_study *study, const bg_option *option);

// challenges.c
bool bg_has_challenges(const bg_study *study);
void bg_say_challenges(bg_doc *doc, const bg_study *study);

// next_steps.c
// The course of action, and the challenges. `findings` may be NULL.
void bg_say_next_steps(bg_doc *doc, const bg_study *study, const bg_findings *findings);

// options.c
void bg_say_contest(bg_doc *doc, const bg_study *study);
void bg_show_options(bg_doc *doc, const bg_study *study);
void bg_show_rivals(bg_doc *doc, const bg_study *study);
void bg_show_base_options(bg_doc *doc, const bg_study *study);

// vendors.c
bool bg_mixes_classes(const bg_option *option);
void bg_show_vendors(bg_doc *doc, const bg_study *study, const bg_offers *offers, bool in_full);
// A sentence that the study owns; NULL unless the candidate mostly loses to some vendor.
const char *bg_cheaper_vendors(const bg_study *study, const bg_offers *offers);
bg_grid *bg_vendor_table(const bg_study *study, const bg_offers *offers);

// accounts.c: the base plan.
typedef enum {
    BG_DEMAND_TABLE,
    BG_LINE_TABLE,
    BG_ROW_TABLE,
    BG_MONTH_TABLE,
    BG_HOLDING_TABLE,
    BG_ACCOUNT_TABLES
} bg_account_table;
extern const char *const BG_ACCOUNT_TABLE_NAMES[BG_ACCOUNT_TABLES + 1];
// The last three cover every option, in long form, for a spreadsheet.
bg_grid *bg_account_table_create(const bg_study *study, bg_account_table which);
// The hours that a row uses within the horizon, if it can grow or wander. Else it is empty.
void bg_cell_grown_hours(bg_grid *table, const bg_study *study, const bg_row *row,
                         const bg_row_account *account);
void bg_say_accounts(bg_doc *doc, const bg_study *study);
void bg_show_line_costs(bg_doc *doc, const bg_study *study);
void bg_show_row_costs(bg_doc *doc, const bg_study *study);
void bg_show_monthly_cash(bg_doc *doc, const bg_study *study);

// spread.c
bg_chart *bg_saving_histogram(const bg_study *study, const bg_findings *findings);
void bg_say_spread(bg_doc *doc, const bg_study *study, const bg_findings *findings);
void bg_say_budget(bg_doc *doc, const bg_study *study, const bg_findings *findings);
void bg_show_s_curves(bg_doc *doc, const bg_study *study, const bg_findings *findings);

// downside.c
// Whether there is anything to show.
bool bg_has_downside(const bg_study *study, const bg_findings *findings);
void bg_show_downside(bg_doc *doc, const bg_study *study, const bg_findings *findings);
void bg_say_discovery(bg_doc *doc, const bg_study *study, const bg_findings *findings);
void bg_show_warning_sign(bg_doc *doc, const bg_study *study, const bg_findings *findings);

// cash.c
bg_axis bg_time_axis(const bg_study *study);
bg_chart *bg_cash_chart(const bg_study *study, const bg_cash *cash);
void bg_show_cash(bg_doc *doc, const bg_study *study, const bg_findings *findings);
void bg_show_quarters(bg_doc *doc, const bg_study *study, const bg_cash *cash);

// payback.c
void bg_say_payback(bg_doc *doc, const bg_study *study, const bg_findings *findings);
void bg_show_payback(bg_doc *doc, const bg_study *study, const bg_findings *findings,
                     bool with_table);

// curve.c
// In full, it is followed by the table of its points.
void bg_say_curve(bg_doc *doc, const bg_study *study, const bg_curve *curve, bool in_full);
void bg_show_curve(bg_doc *doc, const bg_study *study, const bg_curve *curve);

// negotiation.c
// The parameter is named for one rental price, but the others move with it.
bool bg_moves_other_rents(const bg_parameter *parameter);
// "$5.46/GPU-hour or more"; NULL if the odds never cross the confidence required.
const char *bg_confident_text(const bg_study *study, const bg_curve *curve);
// A lower node price that a seller could give, or a higher rent or utilization.
bool bg_is_within_reach(const bg_curve *term);
void bg_show_negotiation(bg_doc *doc, const bg_study *study, const bg_findings *findings);

// distances.c
// From the parameter's base value: "+21%", "-3.6 points".
bg_word bg_move_text(const bg_parameter *parameter, double to);
void bg_show_distances(bg_doc *doc, const bg_study *study, const bg_findings *findings,
                       bool in_full);

// map.c
void bg_show_map(bg_doc *doc, const bg_study *study, const bg_map *map, bool with_table);

// winners.c
void bg_show_winners(bg_doc *doc, const bg_study *study, const bg_map *map, bool with_table);

// swings.c and shares.c
void bg_show_tornado(bg_doc *doc, const bg_study *study, const bg_findings *findings,
                     bool with_table);
void bg_show_tenths(bg_doc *doc, const bg_study *study, const bg_findings *findings,
                    bool with_table);
void bg_show_shares(bg_doc *doc, const bg_study *study, const bg_findings *findings, bool in_full);

// information.c
// By a quote or a measurement, before signing.
bool bg_can_be_found_out(const bg_study *study, size_t driver);
// The input most worth knowing among those that can be looked into; -1 if there is none.
int bg_first_to_find_out(const bg_study *study, const bg_information *information);
void bg_say_first_to_find_out(bg_doc *doc, const bg_study *study, const bg_findings *findings);
void bg_show_information(bg_doc *doc, const bg_study *study, const bg_findings *findings);

// choices.c
// "7 H100 nodes", "no nodes", "renting on demand".
const char *bg_choice_name(const bg_study *study, const bg_choice_tried *choice);
// "7 H100 nodes, ordered in Jan 2027".
const char *bg_choice_summary(const bg_study *study, const bg_choice_tried *choice);
// That says all there is to say of it.
bool bg_choice_is_simple(const bg_study *study, const bg_choice_tried *choice);
// The summary of a simple choice, or else its orders and the contracts that it changes.
const char *bg_choice_phrase(const bg_study *study, const bg_choice_tried *choice);
// Nothing, or a sentence after a space, if the choice buys a class that may not be on sale yet.
const char *bg_early_class_note(const bg_study *study, const bg_choice_tried *choice);
const char *bg_orders_text(const bg_study *study, const bg_choice_tried *choice);
// Of one of the candidate's holdings: "65% cover from Jan 2027".
const char *bg_decision_text(const bg_study *study, size_t index, const bg_decision *it);

// fleet.c
void bg_show_search(bg_doc *doc, const bg_study *study, const bg_optimization *search);

// frontier.c
bg_chart *bg_frontier_chart(const bg_study *study, const bg_optimization *search,
                            const char *title);

// assumptions.c
void bg_show_inputs(bg_doc *doc, const bg_study *study);
void bg_show_correlations(bg_doc *doc, const bg_study *study);
void bg_show_assumptions(bg_doc *doc, const bg_study *study);
void bg_show_warnings(bg_doc *doc, const bg_study *study);
void bg_show_limits(bg_doc *doc, const bg_study *study);

// method.c
void bg_show_errors(bg_doc *doc, const bg_study *study);
void bg_show_method(bg_doc *doc, const bg_study *study, const bg_findings *findings);

// appendix.c
void bg_write_appendix(bg_doc *doc, const bg_study *study, const bg_findings *findings);
