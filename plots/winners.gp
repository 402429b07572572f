# The cheapest option over two inputs. Columns: x, y, the winner's entry in the key. Each region has
# that number at region_x and region_y.

# Tints of the theme's colours, light and dark in turn, so that neighbours differ in grey print.
array tint[7] = ["#F3CF80", "#4D9CC9", "#B8E4D8", "#E28E4D", "#E4E7EB", "#7F8FB8", "#DBA1C1"]
tint_of(entry) = tint[(int(entry) - 1) % 7 + 1]
winners = key_text_count - 1

do for [i = 1:winners] {
    eval key_box(i, tint_of(i), 1)
    set label sprintf("%d", i) at screen across(key_x(i) + 15), screen key_y(i) center front \
        font "sans-serif Bold,11" textcolor rgb ink
}
eval key_point(key_text_count, 7, ink)

set border 15 front linecolor rgb grey
set arrow from likely_left, base_y to likely_right, base_y nohead front linecolor rgb ink linewidth 2
set arrow from base_x, likely_bottom to base_x, likely_top nohead front linecolor rgb ink linewidth 2
set label "" at base_x, base_y point pointtype 7 pointsize 1.3 linecolor rgb ink front

cell_width = (x_high - x_low) / (side - 1)
cell_height = (y_high - y_low) / (side - 1)
within(value, low, high, share) = value < low + share * (high - low) ? low + share * (high - low) \
    : value > high - share * (high - low) ? high - share * (high - low) : value
do for [i = 1:region_count] {
    set label sprintf("%d", int(region[i])) center front \
        font (winners > 9 ? "sans-serif Bold,10" : "sans-serif Bold,13") \
        at within(region_x[i], x_low, x_high, 0.007), within(region_y[i], y_low, y_high, 0.03) \
        textcolor rgb ink
}

# A border runs along a cell's left side, or its foot, where the neighbour there has another winner.
cells = int(side * side)
array winner[cells]
array x_of[cells]
array y_of[cells]
cell = 0
set table $ignored
plot $data using (cell = cell + 1, x_of[cell] = $1, y_of[cell] = $2, winner[cell] = $3) with table
unset table
starts_across(i) = (i - 1) % int(side) > 0 && winner[i] != winner[i - 1]
starts_up(i) = i > side && winner[i] != winner[i - int(side)]

plot for [i = 1:winners] $data using 1:($3 == i ? $2 : NaN):(cell_width / 2):(cell_height / 2) \
         with boxxyerror fillstyle solid 1 linewidth 0.5 linecolor rgb tint_of(i), \
     winner using (x_of[$1] - cell_width / 2):(starts_across(int($1)) ? y_of[$1] - cell_height / 2 : NaN): \
         (0):(cell_height) with vectors nohead linecolor rgb grey linewidth 1.3, \
     winner using (x_of[$1] - cell_width / 2):(starts_up(int($1)) ? y_of[$1] - cell_height / 2 : NaN): \
         (cell_width):(0) with vectors nohead linecolor rgb grey linewidth 1.3
