#include "csv/sheet.h"
#include "support/suite.h"

// The column `x` as text, with the account of its rows; or else the first message.
static const char *column_of(const char *text) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    g_autoptr(bg_sheet) sheet = bg_sheet_parse(text, "f.csv", "x", diag);
    bg_series series;
    if (!sheet || bg_sheet_numbers(sheet, "x", BG_DECIMAL_UNKNOWN, &series, diag) != BG_OK ||
        bg_diag_count(diag) > 0)
        return until_test_ends(bg_diag_render(diag, 0), g_free);
    const char *out = "";
    for (size_t i = 0; i < series.count; i++)
        out = text_of("%s%g ", out, series.values[i]);
    g_autofree char *account = bg_sheet_account(sheet);
    return text_of("%s%s", out, account);
}

TEST(sheets_are_read_as_spreadsheets_write_them) {
    static const char *const same[] = {"a,x\n1,2.5\n2,1300\n",
                                       "a;X\n1;2,5\n2;1.300,0",
                                       "a\tx [W]\n1\t2.5 W\n2\t1300\n",
                                       "a|x\nsay \"hi|2.5\nb|1300\n",
                                       "x\nUSD 2.50\nUS$1,300\n",
                                       "a;x\n1;2,5 €/h\n2;1 300 €/h\n",
                                       "x\n2.5 months\n1300 month\n",
                                       "x\n2,5\n1300\n",
                                       "\"a\nb\",x\n\"c\nd\",2.5\ne,1.3k\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(same); i++)
        CHECK_TEXT(column_of(same[i]), "2.5 1300 Used 2 rows.");
}

TEST(what_is_above_the_header_is_passed_over_aloud) {
    static const char *const same[] = {"Quotes, May\n\na,x,b\n1,$2.50,\n2,\"$1,300\",\n",
                                       "X,,\n,,\na,b,x\n1,2,2.5\n1,2,1300\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(same); i++)
        CHECK_CONTAINS(column_of(same[i]), "2.5 1300 Used 2 rows. The header is line 3");
    // A wider header lower down must not make a title of the rows before it.
    CHECK_CONTAINS(column_of("a,x\n1,5\na,x,b\n2,7,1\n"), "f.csv:3: error: this row has 3 cells");
}

TEST(a_header_is_found_without_a_name) {
    static const char *const same[] = {"x\n3\nTotal\n", "Costs of 2026\n\nx\n3\n",
                                       "sep=,\nx,\n3,\n", "# From: a, b, c\nx\nN/A\n3\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(same); i++) {
        g_autoptr(bg_diag) diag = bg_diag_create();
        g_autoptr(bg_sheet) sheet = bg_sheet_parse(same[i], "f.csv", NULL, diag);
        REQUIRE(sheet);
        CHECK_TEXT(bg_cell(&sheet->header, 0), "x");
    }
}

TEST(totals_and_footnotes_are_not_data) {
    CHECK_TEXT(
        column_of("a,x\n---,---\n---,5\nTotal Energies,6\nTotal 2026,11\nSource: us, 2026\n"),
        "5 6 Used 2 rows and skipped 3: 2 with a comment, 1 with a total.");
}

TEST(likely_slips_are_used_with_a_warning) {
    static const char *const cases[][2] = {
        {"a,x\nq,5\nr,6\ns,7.5\n,18.5\n", "f.csv:5: warning: x: '18.5' is the sum"},
        {"x\n2.9\n310\n3.2\n2.7\n", "f.csv:3: warning: x: '310' is far beyond"},
        {"a,x\n1,\"2,990\"\n",
         "f.csv:2: warning: x: the comma in '2,990' is read as marking thousands"},
        {"a,x,b\n1,2,3\n4,5\n", "f.csv:3: warning: this is the first row in use with fewer cells"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_CONTAINS(column_of(cases[i][0]), cases[i][1]);
}

TEST(too_many_lines_are_refused_before_they_are_split) {
    g_autofree char *text = g_strnfill(BG_MOST_SHEET_LINES + 2, '\n');
    *text = 'x';
    CHECK_CONTAINS(column_of(text), "the file has 10,000,001 lines");
}

TEST(every_skipped_row_is_accounted_for) {
    CHECK_TEXT(column_of("a,x [%]\n1,25\n2,N/A\n3,[GPU is lost]\na,x [%]\n,\n4,75 %\nAverage,50\n"),
               "0.25 0.75 Used 2 rows and skipped 5: 2 with no value, 1 repeating the header, 1 "
               "empty, 1 with a total.");
}

TEST(doubtful_cells_are_refused_at_their_line) {
    static const char *const cases[][2] = {
        {"a;x\n1;1,234\n", "f.csv:2: error: x: '1,234' could be a decimal or a thousand"},
        {"a,x\n\n1,2\n  \n2,abc\n", "f.csv:5: error: x: 'abc' is not a number"},
        {"x\n900000\n1.2m\n", "f.csv:3: error: x: '1.2m' is not in the unit"},
        {"x\n$5\n€6\n", "f.csv:3: error: x: '€6' is not in the unit"},
        {"x\n5\n7-\n", "f.csv:3: error: x: '7-' is not a number"},
        {"a,x\n1,2,99\n", "f.csv:2: error: this row has 3 cells"},
        {"a,x\n1,2\n\"b,3\n4,5\n", "f.csv:3: error: a quote is left open"},
        {"x,x\n1,2\n", "2 columns are called 'x'"},
        {"x\nCAD 5\n$6\n", "f.csv:3: error: x: '$6' is not in the unit"},
        {"x\n5 m\n6 ms\n", "f.csv:3: error: x: '6 ms' is not in the unit"},
        {"x", "the column has no numbers"},
        {"|", "the file has no header"},
        {"", "the file is empty"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_CONTAINS(column_of(cases[i][0]), cases[i][1]);
}

// The day of the first row; or else the first error.
static const char *first_day_of(const char *dates) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    g_autoptr(bg_sheet) sheet = bg_sheet_parse(text_of("x\n%s\n", dates), "f.csv", "x", diag);
    bg_date_order order = BG_DATES_UNKNOWN;
    double day = 0;
    bg_status status = bg_sheet_date_order(sheet, 0, &order, diag);
    for (size_t i = sheet->row_count; i > 0 && status == BG_OK; i--)
        status = bg_sheet_day(sheet, &sheet->rows[i - 1], 0, order, &day, diag);
    return status == BG_OK ? text_of("%s", bg_day_name(day).s)
                           : until_test_ends(bg_diag_render(diag, 0), g_free);
}

TEST(day_and_month_are_never_guessed) {
    static const char *const same[] = {"2027-02-01",
                                       "01/02/2027\n13/02/2027",
                                       "02/01/2027\n02/13/2027",
                                       "Feb 1, 2027",
                                       "1-Feb-27",
                                       "Feb-27",
                                       "Monday 1st February 2027",
                                       "01/02/27\n13/02/2027",
                                       "20270201",
                                       "46419",
                                       "1801440000"};
    for (size_t i = 0; i < G_N_ELEMENTS(same); i++)
        CHECK_TEXT(first_day_of(same[i]), "1 Feb 2027");
    CHECK_CONTAINS(first_day_of("01/02/2027\n01/03/2027"), "--dates dmy");
    CHECK_CONTAINS(first_day_of("13/02/2027\n02/14/2027"), "f.csv:3: error: x: '02/14/2027'");
    CHECK_CONTAINS(first_day_of("27/01/15"), "--dates dmy");
    CHECK_CONTAINS(first_day_of("Feb 27"), "with the year in full");
}

// Stored runs were made from such rows.
TEST(a_scenarios_file_keeps_rows_whose_labels_end_in_total) {
    CHECK_TEXT(column_of("a,x\nMay total,1\nJune total,2\n"), "1 2 Used 2 rows.");
}
