#include "plot/gnuplot.h"
#include "support/program.h"
#include "support/suite.h"

static bg_chart *line_chart(const char *title) {
    bg_chart *chart = bg_chart_create("line", "curves", title, "A subtitle");
    bg_chart_axis(chart, 'x',
                  (bg_axis){0, 12, "", "#", .start_month = 2027 * 12, .in_months = true});
    bg_chart_axis(chart, 'y', (bg_axis){0, 1.3e6, "Cost", "$#", .currency = "$"});
    bg_chart_data(chart, "x, y", (double[]){0, 0, 12, 1e6}, 2, 2);
    bg_chart_push_number(chart, "has_band", 0);
    bg_chart_key(chart, "75%% of it");
    return chart;
}

static void draw(bg_chart *chart, bool with_pdf) {
    g_autoptr(GPtrArray) charts = g_ptr_array_new_with_free_func((GDestroyNotify)bg_chart_free);
    g_autoptr(bg_diag) diag = bg_diag_create();
    g_ptr_array_add(charts, chart);
    CHECK(bg_charts_draw(charts, scratch_path("."), with_pdf, 1, diag) == BG_OK);
}

TEST(a_chart_comes_in_every_format_with_ticks_in_their_units) {
    draw(line_chart("A title"), true);
    CHECK_TEXT(shell("cd charts && head -c 4 line.pdf && head -c 4 line.png | tail -c 3").out,
               "%PDFPNG");
    const char *svg = read_text(scratch_path("charts/line.svg"));
    for (const char *const *text =
             (const char *[]){">A title<", ">Jul 2027<", ">$1M<", ">$200k<", ">75% of it<", NULL};
         *text; text++)
        CHECK_CONTAINS(svg, *text);
}

TEST(a_script_draws_the_same_chart_again_on_its_own) {
    draw(line_chart("A title"), false);
    CHECK_EQUAL(shell("mkdir away && cp charts/line.gp away && cd away && gnuplot -d line.gp && "
                      "gnuplot -d -e 'format=\"png\"' line.gp && diff -r . ../charts")
                    .status,
                0);
}

TEST(any_three_awkward_characters_reach_gnuplot_as_they_are) {
    static const char awkward[] = "`@\"'\\%1_#;";
    enum { KINDS = sizeof awkward - 1 };
    bg_chart *chart = until_test_ends(line_chart(""), (GDestroyNotify)bg_chart_free);
    g_autoptr(GString) expected = g_string_new(NULL);
    for (int i = 0; i < KINDS * KINDS * KINDS; i++) {
        const char text[] = {awkward[i % KINDS], awkward[i / KINDS % KINDS],
                             awkward[i / KINDS / KINDS], '\0'};
        bg_chart_push_text(chart, "names", text);
        g_string_append_printf(expected, "%s\n", text);
    }
    g_autofree char *source = bg_chart_source(chart, "");
    scratch_file(
        "line.gp",
        text_of("%s\nset print '-'\ndo for [i = 1:names_count] { print names[i] }\n", source));
    CHECK_TEXT(shell("gnuplot -d line.gp").out, expected->str);
}

TEST(a_character_that_no_font_has_is_a_question_mark_except_in_svg) {
    draw(line_chart("Ζ?é title"), false);
    REQUIRE(shell("mv charts plain").status == 0);
    // U+10FFF0 is for private use.
    draw(line_chart("Ζ\xf4\x8f\xbf\xb0é title"), false);
    CHECK_EQUAL(shell("cmp plain/line.png charts/line.png").status, 0);
    CHECK_CONTAINS(read_text(scratch_path("charts/line.svg")), "\xf4\x8f\xbf\xb0");
}

TEST(pictures_are_the_same_however_they_are_shared_among_processes) {
    g_autoptr(GPtrArray) charts = g_ptr_array_new_with_free_func((GDestroyNotify)bg_chart_free);
    g_autoptr(bg_diag) diag = bg_diag_create();
    for (int i = 0; i < 3; i++) {
        bg_chart *chart = line_chart(text_of("Title %d", i));
        chart->name[0] = (char)('a' + i);
        if (i == 0)
            bg_chart_mark(chart, 6, "Only in the first");
        g_ptr_array_add(charts, chart);
    }
    CHECK(bg_charts_draw(charts, scratch_path("one"), false, 1, diag) == BG_OK);
    CHECK(bg_charts_draw(charts, scratch_path("three"), false, 3, diag) == BG_OK);
    CHECK_EQUAL(shell("diff -r one three").status, 0);
    CHECK_CONTAINS(read_text(scratch_path("one/charts/cine.svg")), "Title 2");
}

TEST(a_script_that_fails_is_named_with_gnuplots_complaint) {
    g_autoptr(GPtrArray) charts = g_ptr_array_new_with_free_func((GDestroyNotify)bg_chart_free);
    g_autoptr(bg_diag) diag = bg_diag_create();
    g_ptr_array_add(charts, bg_chart_create("broken", "curves", "No axes", ""));
    g_ptr_array_add(charts, line_chart("A title"));
    REQUIRE(bg_charts_draw(charts, scratch_path("."), false, 1, diag) == BG_FAILED);
    CHECK_CONTAINS(bg_diag_message(diag, 0)->text, "broken.svg: gnuplot failed.");
    CHECK_CONTAINS(bg_diag_message(diag, 0)->text, "\"broken.gp\" line");
}

TEST(removing_charts_spares_a_users_copy) {
    draw(line_chart("A title"), false);
    REQUIRE(shell("cd charts && cp line.gp mine.gp && cp line.svg mine.svg").status == 0);
    bg_charts_remove(scratch_path("."));
    CHECK_TEXT(shell("ls charts").out, "mine.gp\nmine.svg\n");
}

// To 12 digits, all four edges round outwards, and gnuplot 5.4 then leaves their cells out.
TEST(a_maps_contours_reach_its_edges) {
    enum { SIDE = 5 };
    const double low = 1.0 / 3, high = 2.0 / 3;
    double cells[SIDE * SIDE][3];
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            double *cell = cells[row * SIDE + column];
            cell[0] = low + (high - low) * column / (SIDE - 1);
            cell[1] = low + (high - low) * row / (SIDE - 1);
            cell[2] = (double)row / (SIDE - 1);
        }
    }
    bg_chart *chart = bg_chart_create("map", "map", "A title", "");
    bg_chart_axis(chart, 'x', (bg_axis){low, high, "", "#", .currency = ""});
    bg_chart_axis(chart, 'y', (bg_axis){low, high, "", "#", .currency = ""});
    for (const char *const *name =
             (const char *[]){"base_x", "base_y", "likely_left", "likely_right", "likely_bottom",
                              "likely_top", NULL};
         *name; name++)
        bg_chart_number(chart, *name, 0.5);
    bg_chart_number(chart, "side", SIDE);
    bg_chart_grid(chart, "x, y, odds", cells[0], SIDE, 3);
    bg_chart_push_number(chart, "contour_at", 0.4);
    bg_chart_push_number(chart, "contour_style", 1);
    bg_chart_key(chart, "40%%");
    bg_chart_key(chart, "Base");
    draw(chart, false);
    CHECK_TEXT(shell("cd charts && gnuplot -d map.gp -e 'stats [0:1] [0:1] $contours nooutput; "
                     "set print \"-\"; print sprintf(\"%%.3f %%.3f\", STATS_min_x, STATS_max_x)'")
                   .out,
               "0.333 0.667\n");
}
