# Lines, each with a band if its data has one: break-even, odds, S-curves and cash.
# Data set i - 1 is key entry i. Its columns: x, the line, the band's low and high edges.
# `level` is a horizontal line to judge them against.

do for [i = 1:key_text_count] {
    if (has_band[i] > 0) { eval key_box(i, series_colour[i], 0.16) }
    eval key_line(i, i)
}
if (exists("level")) {
    set arrow from graph 0, first level to graph 1, first level nohead front linecolor rgb grey \
        linewidth 1.3
}

plot for [i = 1:key_text_count] $data index (i - 1) using 1:(has_band[i] > 0 ? $3 : $2):(has_band[i] > 0 ? $4 : $2) \
         with filledcurves fillcolor rgb series_colour[i] fillstyle transparent solid 0.16 noborder, \
     for [i = 1:key_text_count] $data index (i - 1) using 1:2 with lines linestyle i
