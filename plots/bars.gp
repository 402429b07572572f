# Horizontal bars: the tornado, and anything else that is ranked.
# Columns: the bar's top and bottom (rows count from 1), where it starts and ends, its key entry,
# the ends of its error whisker, where its label stands, and whether that runs to the right.
# bar_text holds the labels.

label_of(row) = legible(bar_text[int(row) + 1])
array bar_colour[3] = [blue, orange, grey]
do for [i = 1:key_text_count] { eval key_box(i, bar_colour[i], 1) }
set style fill solid 1 noborder
set arrow from first origin, graph 0 to first origin, graph 1 nohead front linecolor rgb ink

plot for [i = 1:3] $data using 3:1:3:($5 == i ? $4 : $3):1:2 with boxxyerror \
         fillcolor rgb bar_colour[i], \
     $data using 6:(($1 + $2) / 2):($7 - $6):(0) with vectors nohead linecolor rgb ink, \
     $data using 8:(($1 + $2) / 2):($9 > 0 ? label_of($0) : "") with labels left \
         offset 0.5, 0 font ",11" textcolor rgb ink, \
     $data using 8:(($1 + $2) / 2):($9 > 0 ? "" : label_of($0)) with labels right \
         offset -0.5, 0 font ",11" textcolor rgb ink
