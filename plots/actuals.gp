# What happened in each month, over its forecast. Data set 0 has the month, the median, P10 and P90.
# Data set 1 has the month, the actual figure, and 1 if that lies outside the band.

eval key_box(1, blue, 0.16)
eval key_line(1, 1)
eval key_point(2, 7, ink)
eval key_point(3, 13, red)

plot $data index 0 using 1:2:($1 - 0.5):($1 + 0.5):3:4 with boxxyerror fillcolor rgb blue \
         fillstyle transparent solid 0.16 noborder, \
     $data index 0 using ($1 - 0.5):2:(1):(0) with vectors nohead linestyle 1, \
     $data index 1 using 1:($3 > 0 ? NaN : $2) with points pointtype 7 linecolor rgb ink, \
     $data index 1 using 1:($3 > 0 ? $2 : NaN) with points pointtype 13 pointsize 1.4 \
         linecolor rgb red
