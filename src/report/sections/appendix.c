// The appendix: the questions that a CEO and a CFO ask, in the order in which they ask them.
#include "report/sections/sections.h"

typedef struct {
    bg_doc *doc;
    const bg_study *study;
    const bg_findings *findings;
    int sections;
} writer;

static void section(writer *self, const char *title) {
    bg_doc_heading(self->doc, 2, "%d. %s", ++self->sections, title);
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

// A list of orders and contracts takes its room, and so does a challenge.
static bool chart_fits_first_page(const bg_study *study) {
    return !bg_lists_holdings(bg_candidate(study->scenario)) && !bg_has_challenges(study);
}

static void write_first_page(writer *self) {
    introduce(self);
    section(self, "The verdict");
    bg_say_verdict(self->doc, self->study);
    bg_say_next_steps(self->doc, self->study, self->findings);
    bg_show_commitment(self->doc, self->study);
    if (chart_fits_first_page(self->study))
        bg_doc_chart(self->doc, bg_saving_histogram(self->study, self->findings));
    if (!bg_chose_to_buy_nothing(bg_candidate(self->study->scenario))) {
        explain_gate(self);
        bg_show_gate(self->doc, self->study);
    }
    bg_show_signatures(self->doc, self->study);
}

static void write_comparison(writer *self) {
    const bg_study *study = self->study;
    bool named = study->scenario->gate.fields.at[BG_F_BASELINE];
    section(self, named ? "Does it beat the baseline?" : "Does it beat the best rental deal?");
    bg_say_contest(self->doc, study);
    bg_show_options(self->doc, study);
    bg_show_rivals(self->doc, study);
    bg_show_chosen(self->doc, study);
    const char *vendors = bg_cheaper_vendors(study, &self->findings->offers);
    if (vendors)
        bg_doc_lead(self->doc, "Cheaper rents are listed.",
                    "%s The gate counts only the scenario's own options: see Vendors.", vendors);
}

static void write_flips(writer *self) {
    const bg_findings *findings = self->findings;
    if (findings->curve_count == 0)
        return;
    section(self, "Where the answer flips");
    for (size_t i = 0; i < findings->curve_count; i++)
        bg_show_curve(self->doc, self->study, &findings->curves[i], false);
    if (findings->parts & BG_FIND_MAP)
        bg_show_map(self->doc, self->study, &findings->map, !self->doc->shows_charts);
    bg_show_negotiation(self->doc, self->study, findings);
    bg_show_distances(self->doc, self->study, findings, false);
}

static void write_drivers(writer *self) {
    section(self, "What drives the result");
    bg_show_tornado(self->doc, self->study, self->findings, !self->doc->shows_charts);
    bg_show_tenths(self->doc, self->study, self->findings, !self->doc->shows_charts);
    if (bg_driver_count(&self->study->scenario->space) > 1)
        bg_show_shares(self->doc, self->study, self->findings, false);
    bg_doc_heading(self->doc, 3, "What to find out first");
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

void bg_write_appendix(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    writer self = {doc, study, findings, 0};
    bool uncertain = bg_study_is_uncertain(study);
    write_first_page(&self);
    write_comparison(&self);
    section(&self, "Who does the work");
    bg_show_layers(doc, study, findings);
    if (uncertain) {
        section(&self, "The range of outcomes");
        if (!chart_fits_first_page(study))
            bg_doc_chart(doc, bg_saving_histogram(study, findings));
        bg_show_spread(doc, study, findings);
    }
    section(&self, "Cash");
    bg_show_cash(doc, study, findings);
    if (bg_has_downside(study, findings)) {
        section(&self, "The downside");
        bg_show_downside(doc, study, findings);
    }
    write_flips(&self);
    if (uncertain)
        write_drivers(&self);
    if (findings->parts & BG_FIND_FLEET) {
        section(&self, "Why not fewer nodes, or later?");
        bg_show_search(doc, study, study->search);
    }
    write_money(&self);
    section(&self, "Assumptions");
    bg_show_assumptions(doc, study);
    section(&self, "Method");
    bg_show_method(doc, study, findings);
}
