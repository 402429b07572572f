# The odds over two inputs, shaded and with contours. Columns: x, y, the chance.

if (!exists("contour_at_count")) { contour_at_count = 0 }

set contour base
set cntrparam linear
unset surface
set table $contours
do for [i = 1:contour_at_count] {
    set cntrparam levels discrete contour_at[i]
    splot $data using 1:2:3
}
unset table
unset contour
set surface

set style line 1 linecolor rgb ink linewidth 2.6 dashtype solid
set style line 2 linecolor rgb ink linewidth 1.4 dashtype (8, 5)
set style line 3 linecolor rgb ink linewidth 1.6 dashtype (1.5, 4)
do for [i = 1:contour_at_count] { eval key_line(i, int(contour_style[i])) }
eval key_point(contour_at_count + 1, 7, red)

set palette defined (0 "#FFFFFF", 1 "#4F9FD1")
set cbrange [0:1]
unset colorbox
set border 15 front linecolor rgb grey

set arrow from likely_left, base_y to likely_right, base_y nohead front linecolor rgb red linewidth 2
set arrow from base_x, likely_bottom to base_x, likely_top nohead front linecolor rgb red linewidth 2
set label "" at base_x, base_y point pointtype 7 pointsize 1.3 linecolor rgb red front

cell_width = (x_high - x_low) / (side - 1)
cell_height = (y_high - y_low) / (side - 1)
shading = "$data using 1:2:(cell_width / 2):(cell_height / 2):3 with boxxyerror " . \
    "fillstyle solid 1 linewidth 0.5 linecolor palette"
contours = ", for [i = 1:contour_at_count] $contours using " . \
    "1:(abs($3 - contour_at[i]) < 1e-4 ? $2 : NaN) with lines linestyle int(contour_style[i])"
eval "plot " . shading . (contour_at_count > 0 ? contours : "")
