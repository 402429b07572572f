# The theme that every chart shares. Lengths are in the pixels of the SVG.

# Okabe and Ito's colours, which colour-blind readers can tell apart. Dashes and lightness do the
# same in grey print.
blue = "#0072B2"
orange = "#E69F00"
red = "#D55E00"
green = "#009E73"
ink = "#1B1F24"
grey = "#59636E"
faint = "#E4E7EB"

if (!exists("format")) { format = "svg" }
if (!exists("key_text_count")) { key_text_count = 0 }
if (!exists("mark_at_count")) { mark_at_count = 0 }
if (!exists("row_text_count")) { row_text_count = 0 }
if (!exists("x_tick_at_count")) { x_tick_at_count = 0 }
if (!exists("y_tick_at_count")) { y_tick_at_count = 0 }
if (!exists("y_label")) { y_label = "" }

# A character that no font has would be drawn hundreds of times too large. An SVG leaves it to
# the viewer's fonts.
if (!exists("missing") || format eq "svg") { missing = "" }
legible(text) = missing eq "" || text eq "" ? text \
    : text[2:] eq "" ? (strstrt(missing, text) > 0 ? "?" : text) \
    : legible(text[1:(strlen(text) + 1) / 2]) . legible(text[(strlen(text) + 1) / 2 + 1:])

entries = key_text_count + mark_at_count
key_rows = (entries + 1) / 2
heading = 12 + 22 * title_lines + 17 * subtitle_lines
top = heading + (y_label eq "" ? 14 : 40)
bottom = 56 + (entries > 0 ? 20 * key_rows + 6 : 0)
right = 36
height = top + plot_height + bottom
across(pixels) = pixels / width
down(pixels) = 1 - pixels / height

if (format eq "png") {
    set terminal pngcairo noenhanced size 1.5 * width, 1.5 * height font "sans,13" \
        fontscale 1.125 linewidth 1.5 dashlength 1.5 pointscale 1.95 background "white"
}
if (format eq "pdf") {
    set terminal pdfcairo noenhanced size width / 96, height / 96 font "sans,13" \
        fontscale 0.5625 linewidth 1.5 dashlength 1.5 pointscale 1 background "white"
}
if (format eq "svg") {
    set terminal svg noenhanced size width, height dynamic font "sans-serif,13" background "white"
}
if (!exists("to_standard_output")) { set output name . "." . format }
bold = "sans-serif Bold,16"

set lmargin at screen across(left)
set rmargin at screen across(width - right)
set tmargin at screen down(top)
set bmargin at screen down(top + plot_height)

set label legible(title_text) at screen across(8), screen down(18) font bold textcolor rgb ink
set label legible(subtitle_text) at screen across(8), screen down(18 + 22 * title_lines) \
    font ",12" textcolor rgb grey
set label legible(y_label) at screen across(8), screen down(top - 18) textcolor rgb grey
set label legible(x_label) at graph 0.5, screen down(top + plot_height + 38) center \
    textcolor rgb grey

set border 1 linecolor rgb grey
set xrange [x_low:x_high]
if (row_text_count > 0) { y_low = row_text_count + 0.6; y_high = 0.4 }
set yrange [y_low:y_high]

# Ticks are labels and lines, because gnuplot would read a % in a tick's text as a format.
unset xtics
unset ytics
do for [i = 1:x_tick_at_count] {
    set label legible(x_tick_text[i]) at first x_tick_at[i], screen down(top + plot_height + 15) \
        center textcolor rgb ink
    set arrow from first x_tick_at[i], graph 0 to first x_tick_at[i], graph 1 nohead back \
        linecolor rgb faint
}
do for [i = 1:y_tick_at_count] {
    set label legible(y_tick_text[i]) at screen across(left - 8), first y_tick_at[i] right \
        textcolor rgb ink
    set arrow from graph 0, first y_tick_at[i] to graph 1, first y_tick_at[i] nohead back \
        linecolor rgb (y_tick_at[i] == 0 ? grey : faint)
}
do for [i = 1:row_text_count] {
    set label legible(row_text[i]) at screen across(left - 10), \
        first i - (strstrt(row_text[i], "\n") > 0 ? 0.2 : 0) right font ",12" textcolor rgb ink
}

# The key is laid out by hand, in two columns, so that it is the same in every format.
unset key
key_x(entry) = 20 + (entry - 1) / key_rows * 370
key_y(entry) = down(height - 20 * key_rows + 20 * ((entry - 1) % key_rows) + 2)
do for [i = 1:entries] {
    set label legible(i <= key_text_count ? key_text[i] : mark_text[i - key_text_count]) \
        at screen across(key_x(i) + 38), screen key_y(i) font ",12" textcolor rgb ink
}

set style line 1 linecolor rgb blue linewidth 2.5
set style line 2 linecolor rgb red linewidth 2.5 dashtype (5, 3)
set style line 3 linecolor rgb green linewidth 2.5 dashtype (1.5, 2.5)
set style line 4 linecolor rgb orange linewidth 2.5 dashtype (8, 3, 1.5, 3)
array series_colour[4] = [blue, red, green, orange]

# Marks are vertical lines, told apart by their dashes.
set style line 11 linecolor rgb ink linewidth 1.3
set style line 12 linecolor rgb ink linewidth 1.3 dashtype (9, 6)
set style line 13 linecolor rgb ink linewidth 1.8 dashtype (1.5, 4)
set style line 14 linecolor rgb grey linewidth 1.3 dashtype (12, 5, 2, 5)
do for [i = 1:mark_at_count] {
    set arrow from first mark_at[i], graph 0 to first mark_at[i], graph 1 nohead front \
        linestyle 10 + i
    set arrow from screen across(key_x(key_text_count + i)), screen key_y(key_text_count + i) \
        rto screen across(30), screen 0 nohead linestyle 10 + i
}

# Each returns a command, for `eval`, that draws an entry's sample in the key.
key_line(entry, style) = sprintf( \
    "set arrow from screen %f, screen %f rto screen %f, screen 0 nohead front linestyle %d", \
    across(key_x(entry)), key_y(entry), across(30), style)
key_box(entry, colour, opacity) = sprintf( \
    "set object rectangle center screen %f, screen %f size screen %f, screen %f noclip ", \
    across(key_x(entry) + 15), key_y(entry), across(30), 13 / height) . sprintf( \
    "fillcolor rgb '%s' fillstyle transparent solid %f noborder", colour, opacity)
key_point(entry, shape, colour) = sprintf( \
    "set label '' at screen %f, screen %f point pointtype %d linecolor rgb '%s'", \
    across(key_x(entry) + 15), key_y(entry), shape, colour)
