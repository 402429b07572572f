// The appendix: a body for those who sign, with their questions in the order in which they ask
// them, and an annex for a reviewer. Only the annex has margins and the words of statistics.
#include "report/sections/sections.h"

typedef struct {
    bg_doc *doc;
    const bg_study *study;
    const bg_findings *findings;
    int sections;
    bool in_annex;
} writer;

static void section(writer *self, const char *title) {
    bg_doc_heading(self->doc, 2, "%s%d. %s", self->in_annex ? "A" : "", ++self->sections, title);
}

static void introduce(writer *self) {
    const bg_study *study = self->study;
    const bg_scenario *scenario = study->scenario;
    const bg_record *terms = &scenario->options[0].terms;
    g_autoptr(GString) text = g_string_new("Rent or buy: probabilistic appendix, ");
    if (scenario->start)
        g_string_append_printf(text, "%s to %s.", bg_scenario_month(scenario, 0).s,
                               bg_scenario_month(scenario, scenario->months - 1).s);
    else
        g_string_append_printf(text, "over %s.", bg_counted(scenario->months, "month").s);
    if (bg_study_is_uncertain(study))
        g_string_append(
            text, " Each plan is one possible future; the base plan is the single best guess.");
    g_string_append(text, bg_matters(scenario, terms, BG_F_DISCOUNT_RATE)
                              ? " Costs and savings are discounted to today's money."
                              : " Costs are not discounted.");
    if (bg_matters(scenario, &bg_candidate(scenario)->terms, BG_F_TAX_RATE))
        g_string_append(text, " They are after income tax.");
    bg_doc_heading(self->doc, 1, "%s", scenario->name);
    bg_doc_say(self->doc, "%s", text->str);
}

static void explain_gate(writer *self) {
    const bg_study *study = self->study;
    double ratio = study->costing->thresholds[BG_RATIO_LINE].limit;
    g_autoptr(GString) text =
        g_string_new("The gate is the policy for buying: all its lines must hold");
    if (bg_study_is_uncertain(study))
        g_string_append_printf(text, " together, in at least %s of plans",
                               bg_percent(bg_confidence(study)).s);
    if (ratio > 1 && study->scenario->gate.stake == BG_OF_PURCHASE &&
        bg_candidate(study->scenario)->has_fleet)
        g_string_append_printf(
            text,
            ". A rent-to-own ratio of %s means that the %s avoided is %s more than owning costs",
            bg_plain(ratio).s, bg_baseline(study->scenario)->has_fleet ? "cost" : "rent",
            bg_percent(ratio - 1).s);
    else if (ratio > 1)
        g_string_append_printf(
            text, ". A rent-to-own ratio of %s means that %s costs %s more", bg_plain(ratio).s,
            bg_baseline(study->scenario)->has_fleet ? "the baseline" : "renting the same work",
            bg_percent(ratio - 1).s);
    bg_doc_say(self->doc, "%s.", text->str);
}

// Against itself, or a twin, there is no return to state.
static bool has_contest(const bg_study *study) {
    return !bg_always_ties(study) && !bg_chose_to_buy_nothing(bg_candidate(study->scenario));
}

// A challenge takes its room.
static bool return_fits_first_page(const bg_study *study) {
    return !bg_has_challenges(study);
}

static void write_first_page(writer *self) {
    const bg_study *study = self->study;
    introduce(self);
    section(self, "The verdict");
    bg_say_verdict(self->doc, study);
    bg_say_next_steps(self->doc, study, self->findings);
    bg_show_commitment(self->doc, study);
    if (has_contest(study) && return_fits_first_page(study))
        bg_show_return(self->doc, study, self->findings);
    if (!bg_chose_to_buy_nothing(bg_candidate(study->scenario))) {
        explain_gate(self);
        bg_show_gate(self->doc, study);
    }
    bg_show_signatures(self->doc, study);
}

static void write_comparison(writer *self) {
    const bg_study *study = self->study;
    bool named = study->scenario->gate.fields.at[BG_F_BASELINE];
    section(self, named ? "Does it beat the baseline?" : "Does it beat the best rental deal?");
    bg_say_contest(self->doc, study);
    bg_show_options(self->doc, study);
    const char *vendors = bg_cheaper_vendors(study, &self->findings->offers);
    if (vendors)
        bg_doc_lead(
            self->doc, "Cheaper rents are listed.",
            "%s The gate counts only the scenario's own options: see Vendors, in the annex.",
            vendors);
    if (has_contest(study) && !return_fits_first_page(study))
        bg_show_return(self->doc, study, self->findings);
    if (has_contest(study))
        bg_explain_return(self->doc, study, self->findings);
    if (bg_study_is_uncertain(study)) {
        bg_say_spread(self->doc, study, self->findings);
        bg_doc_chart(self->doc, bg_saving_histogram(study, self->findings));
    }
}

static void write_cash(writer *self) {
    section(self, "Year by year");
    bg_show_years(self->doc, self->study);
    bg_show_cash(self->doc, self->study, self->findings);
    if (bg_study_is_uncertain(self->study))
        bg_say_budget(self->doc, self->study, self->findings);
    bg_show_payments(self->doc, self->study, &self->findings->payments);
}

static void write_risks(writer *self) {
    if (!has_contest(self->study) && !bg_has_downside(self->study, self->findings))
        return;
    section(self, "What could go wrong");
    if (has_contest(self->study))
        bg_show_stresses(self->doc, self->study, &self->findings->stresses);
    bg_show_downside(self->doc, self->study, self->findings);
}

static void write_reliance(writer *self) {
    const bg_study *study = self->study;
    const bg_findings *findings = self->findings;
    section(self, "What the answer rests on");
    if (bg_study_is_uncertain(study))
        bg_show_tornado(self->doc, study, findings, !self->doc->shows_charts);
    for (size_t i = 0; i < findings->curve_count; i++)
        bg_say_curve(self->doc, study, &findings->curves[i], false);
    if (has_contest(study))
        bg_say_evidence(self->doc, study, &findings->evidence);
    bg_say_first_to_find_out(self->doc, study, findings);
    bg_show_warnings(self->doc, study);
}

static void write_body(writer *self) {
    write_first_page(self);
    write_comparison(self);
    section(self, "Where the difference comes from");
    bg_show_bridge(self->doc, self->study);
    bg_show_layers(self->doc, self->study, self->findings);
    write_cash(self);
    write_risks(self);
    write_reliance(self);
}

static void write_holdings(writer *self) {
    const bg_scenario *scenario = self->study->scenario;
    if (!(self->findings->parts & BG_FIND_FLEET) && scenario->gate.rival_count < 2 &&
        !bg_has_chosen_sizes(scenario) && !bg_lists_holdings(bg_candidate(scenario)) &&
        !bg_lists_holdings(bg_baseline(scenario)))
        return;
    section(self, self->findings->parts & BG_FIND_FLEET ? "Why not fewer nodes, or later?"
                                                        : "Holdings and rivals");
    bg_show_chosen(self->doc, self->study);
    bg_show_holdings(self->doc, self->study, false);
    bg_show_rivals(self->doc, self->study);
    if (self->findings->parts & BG_FIND_FLEET)
        bg_show_search(self->doc, self->study, self->study->search);
    else if (bg_is_too_many_to_search(bg_candidate(scenario)))
        bg_doc_say(self->doc, "With so many orders and contracts, no other sizes or dates were "
                              "tried. `buygate optimize` tries them, and may take minutes.");
}

static void write_range(writer *self) {
    const bg_findings *findings = self->findings;
    const bool uncertain = bg_study_is_uncertain(self->study);
    section(self, uncertain ? "The range of outcomes" : "Cash by quarter");
    if (uncertain) {
        bg_show_s_curves(self->doc, self->study, findings);
        bg_show_warning_sign(self->doc, self->study, findings);
    }
    bg_show_quarters(self->doc, self->study, &findings->cash);
    bg_show_payback(self->doc, self->study, findings, false);
}

static void write_flips(writer *self) {
    const bg_findings *findings = self->findings;
    if (findings->curve_count == 0)
        return;
    section(self, "Where the answer flips");
    for (size_t i = 0; i < findings->curve_count; i++)
        bg_show_curve(self->doc, self->study, &findings->curves[i]);
    if (findings->parts & BG_FIND_MAP)
        bg_show_map(self->doc, self->study, &findings->map, !self->doc->shows_charts);
    bg_show_negotiation(self->doc, self->study, findings);
    bg_show_distances(self->doc, self->study, findings, false);
}

static void write_drivers(writer *self) {
    section(self, "What drives the result");
    bg_show_tenths(self->doc, self->study, self->findings, !self->doc->shows_charts);
    if (bg_driver_count(&self->study->scenario->space) > 1)
        bg_show_shares(self->doc, self->study, self->findings, false);
    bg_doc_heading(self->doc, 3, "The value of information");
    bg_show_information(self->doc, self->study, self->findings);
}

static void write_money(writer *self) {
    section(self, "Where the money goes");
    bg_say_accounts(self->doc, self->study);
    bg_show_line_costs(self->doc, self->study);
    bg_show_row_costs(self->doc, self->study);
    if (self->findings->offers.compared == 0)
        return;
    bg_doc_heading(self->doc, 3, "Vendors");
    bg_show_vendors(self->doc, self->study, &self->findings->offers, false);
}

static void write_annex(writer *self) {
    bg_doc_heading(self->doc, 1, "Technical annex");
    bg_doc_say(self->doc, "For a reviewer: the detail, the assumptions and the method.%s",
               bg_study_is_uncertain(self->study)
                   ? " P10 is the value that one plan in ten falls under, and P90 the value that "
                     "one in ten exceeds."
                   : "");
    write_holdings(self);
    write_range(self);
    write_flips(self);
    if (bg_study_is_uncertain(self->study))
        write_drivers(self);
    write_money(self);
    section(self, "Assumptions");
    bg_show_assumptions(self->doc, self->study);
    section(self, "Method");
    bg_show_method(self->doc, self->study, self->findings);
}

void bg_write_appendix(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    write_body(&(writer){doc, study, findings, .in_annex = false});
    write_annex(&(writer){doc, study, findings, .in_annex = true});
}
