// The base plan by fiscal year.
#include "report/sections/sections.h"

#include <math.h>

// Years `first` to `end`, and after the last of all their total.
typedef struct {
    int first, end;
    bool with_total;
} span;

static double amount_of(const bg_study *study, const bg_option *option, bg_year year,
                        bg_year_item item) {
    return bg_statement_of(bg_account_of(study, option), study->scenario->months, year).items[item];
}

static bool is_used(const bg_study *study, const bg_option *option, bg_year_item item) {
    bool used = item == BG_YEAR_NET_CASH || item == BG_YEAR_EBITDA;
    for (int i = 0; i < bg_year_count(study->scenario); i++)
        used |= fabs(amount_of(study, option, bg_year_at(study->scenario, i), item)) >= 0.5;
    return used;
}

// With `less`, the difference between two options.
static void add_item(bg_grid *table, const bg_study *study, span years, const bg_option *option,
                     const bg_option *less, bg_year_item item) {
    bg_grid_text(table, BG_YEAR_ENTRIES[item].label);
    for (int i = years.first; i < years.end + years.with_total; i++) {
        const bg_year year =
            i < years.end ? bg_year_at(study->scenario, i) : (bg_year){0, study->scenario->months};
        const double amount =
            amount_of(study, option, year, item) - (less ? amount_of(study, less, year, item) : 0);
        if (i == years.end && item == BG_YEAR_COMMITMENTS)
            bg_grid_text(table, "");
        else
            bg_grid_number(table, amount,
                           fabs(amount) < 0.5 ? (bg_word){"0"} : bg_money_in_full(study, amount));
    }
}

static void add_heading(bg_grid *table, span years, const char *text) {
    bg_grid_text(table, text);
    for (int i = years.first; i < years.end + years.with_total; i++)
        bg_grid_text(table, "");
    bg_grid_stress_row(table);
}

static bg_grid *year_table(const bg_study *study, span years) {
    const bg_option *const options[] = {bg_candidate(study->scenario),
                                        bg_baseline(study->scenario)};
    bg_grid *table = bg_grid_with("Base plan");
    for (int i = years.first; i < years.end; i++)
        bg_grid_column(table, bg_year_name(study->scenario, i).s, true);
    if (years.with_total)
        bg_grid_column(table, "In all", true);
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        add_heading(table, years, bg_capitalized(study, bg_option_phrase(study, options[i])));
        for (bg_year_item item = 0; item < BG_YEAR_ITEMS; item++)
            if (is_used(study, options[i], item))
                add_item(table, study, years, options[i], NULL, item);
    }
    add_heading(table, years, "The difference");
    add_item(table, study, years, options[0], options[1], BG_YEAR_NET_CASH);
    add_item(table, study, years, options[0], options[1], BG_YEAR_EBITDA);
    return table;
}

void bg_show_years(bg_doc *doc, const bg_study *study) {
    enum { MOST_YEARS = 5 }; // that fit a printed page
    const int count = bg_year_count(study->scenario),
              tables = (count + MOST_YEARS - 1) / MOST_YEARS;
    const bool commits = is_used(study, bg_candidate(study->scenario), BG_YEAR_COMMITMENTS) ||
                         is_used(study, bg_baseline(study->scenario), BG_YEAR_COMMITMENTS);
    bg_doc_say(doc,
               "This is the base plan, undiscounted. Money out is negative, and lines that are "
               "always 0 are left out. Rent%s is an operating cost, so it lowers EBITDA, and capex "
               "does not. %s",
               bg_account_of(study, bg_candidate(study->scenario))->lines[BG_LINE_LEASE] > 0
                   ? ", like a lease here,"
                   : "",
               commits ? "Commitments are the principal owed and the payments signed for but not "
                         "yet made, past the horizon too."
                       : "No loan, lease or contract is outstanding at any year's end.");
    for (int i = 0; i < tables; i++)
        bg_doc_table(doc, year_table(study, (span){i * count / tables, (i + 1) * count / tables,
                                                   i + 1 == tables && count > 1}));
}
