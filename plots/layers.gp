# Demand over the stacked layers that serve it. Data set i - 1 is layer i, with its foot and its top.
# Then come the capacity held with the demand, and, if there is one, the demand's band.

# Existing, bought, contracted, reserved, spot, API and on demand.
array layer_colour[7] = ["#7F8FB8", "#4D9CC9", "#66C5AB", "#AAD9F4", "#DBA1C1", "#E28E4D", "#F3CF80"]
band_colour = "#E9EBEE"
set style line 21 linecolor rgb ink linewidth 2.5
set style line 22 linecolor rgb ink linewidth 1.5 dashtype (3, 3)
set style line 23 linecolor rgb grey linewidth 1

do for [i = 1:layer_count] { eval key_box(i, layer_colour[int(layer[i])], 1) }
eval key_line(layer_count + 1, 21)
if (has_capacity > 0) { eval key_line(layer_count + 2, 22) }
if (has_band > 0) {
    eval key_box(key_text_count, band_colour, 1)
    eval key_line(key_text_count, 23)
}

# The band lies behind the layers, so its edges are drawn again over them.
plot for [i = 1:int(has_band)] $data index (layer_count + 1) using 1:2:3 with filledcurves \
         fillcolor rgb band_colour fillstyle transparent solid 0.8 noborder, \
     for [i = 1:layer_count] $data index (i - 1) using 1:2:3 with filledcurves \
         fillcolor rgb layer_colour[int(layer[i])] fillstyle solid noborder, \
     for [i = 1:2 * int(has_band)] $data index (layer_count + 1) using 1:(column(i + 1)) \
         with lines linestyle 23, \
     for [i = 1:int(has_capacity)] $data index layer_count using 1:2 with lines linestyle 22, \
     $data index layer_count using 1:3 with lines linestyle 21
