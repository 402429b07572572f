// The appendix: the questions that a CEO and a CFO ask, in the order in which they ask them.
#include "report/sections.h"

typedef struct {
    bg_doc *doc;
    const bg_study *study;
    const bg_findings *findings;
    int sections;
} writer;

static void section(writer *self, const char *title) {
    bg_doc_heading(self->doc, 2, "%d. %s", ++self->sections, title);
}

static void write_first_page(writer *self) {
    const bg_scenario *scenario = self->study->scenario;
    bool discounted = bg_matters(scenario, &scenario->options[0].terms, BG_F_DISCOUNT_RATE);
    bg_doc_heading(self->doc, 1, "%s", scenario->name);
    bg_doc_say(self->doc, "Rent or buy: probabilistic appendix, %s to %s. %s%s",
               bg_scenario_month(scenario, 0).s,
               bg_scenario_month(scenario, scenario->months - 1).s,
               bg_study_is_uncertain(self->study)
                   ? "Each plan is one possible future; the base plan is the single best guess. "
                   : "",
               discounted ? "Costs are in today's money." : "Costs are not discounted.");
    section(self, "The verdict");
    bg_say_verdict(self->doc, self->study);
    bg_show_commitment(self->doc, self->study);
    bg_doc_chart(self->doc, bg_saving_histogram(self->study, self->findings));
    bg_show_gate(self->doc, self->study);
    if (self->study->verdict.buy)
        bg_say_cheaper_vendors(self->doc, self->study, &self->findings->offers);
    guint warnings = self->study->warnings->len;
    if (warnings > 0)
        bg_doc_say(self->doc, "Before signing, read the %s under Assumptions.",
                   warnings == 1 ? "warning" : bg_fixed(warnings, 0, "# warnings", "").s);
    bg_show_signatures(self->doc, self->study);
}

static void write_comparison(writer *self) {
    const bg_study *study = self->study;
    const bg_scenario *scenario = study->scenario;
    bg_estimate saving = bg_study_mean(study, study->costing->outputs.saving);
    bool uncertain = bg_study_is_uncertain(study), named = scenario->gate.fields.at[BG_F_BASELINE];
    section(self, named ? "Does it beat the baseline?" : "Does it beat the best rental deal?");
    g_autofree char *odds =
        uncertain ? g_strdup_printf(
                        " on average, and is the cheaper of the two in %s of plans",
                        bg_odds(bg_study_mean(study, study->costing->outputs.against[0].cheaper)).s)
                  : g_strdup("");
    bg_doc_say(self->doc,
               "The baseline is %s, %s. %s costs %s %s%s. Costs per hour leave out storage and CPU "
               "work, which every option pays.",
               bg_option_phrase(study, bg_baseline(scenario)),
               named                            ? "as the gate names it"
               : scenario->gate.rival_count > 1 ? "the cheapest way to rent in the base plan"
                                                : "the only way to rent that was given",
               bg_capitalized(study, bg_option_phrase(study, bg_candidate(scenario))),
               bg_money_size(study, saving).s, saving.value >= 0 ? "less" : "more", odds);
    bg_show_options(self->doc, study);
    bg_show_rivals(self->doc, study);
    if (!study->verdict.buy)
        bg_say_cheaper_vendors(self->doc, study, &self->findings->offers);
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
    bg_show_shares(self->doc, self->study, self->findings, false);
    bg_doc_heading(self->doc, 3, "What to find out first");
    bg_show_information(self->doc, self->study, self->findings);
}

static void write_money(writer *self) {
    section(self, "Where the money goes");
    bg_doc_say(
        self->doc,
        "These tables are the base plan's. Burst rent is for owned rows' work that the fleet "
        "cannot take: before delivery, at peaks, during failures and after retirement. "
        "The total commitment on the first page is the purchase or loan, the running costs, "
        "reservations and extras, undiscounted.");
    bg_doc_table(self->doc, bg_account_table_create(self->study, BG_LINE_TABLE));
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
    if (uncertain) {
        section(&self, "The range of outcomes");
        bg_show_spread(doc, study, findings);
    }
    section(&self, "Cash");
    bg_show_cash(doc, study, findings);
    if (uncertain || findings->exit.plans > 0 ||
        bg_study_base(study, bg_study_output(study, study->scenario->gate.candidate, BG_RESALE)) >=
            0.5) {
        section(&self, "The downside");
        bg_show_downside(doc, study, findings);
    }
    write_flips(&self);
    if (uncertain)
        write_drivers(&self);
    if (findings->parts & BG_FIND_FLEET) {
        section(&self, "Why not fewer nodes, or later?");
        bg_show_search(doc, study, &findings->search);
    }
    write_money(&self);
    section(&self, "Assumptions");
    bg_show_assumptions(doc, study);
    section(&self, "Method");
    bg_show_method(doc, study, findings);
}
