# A histogram. Columns: a bin's left and right edges, its share of the plans, and 1 if it is on the
# losing side.

if (gains > 0) { eval key_box(1, blue, 0.85) }
if (losses > 0) { eval key_box(key_text_count, orange, 0.85) }
set style fill solid 0.85 border rgb "white"

plot $data using 1:3:1:2:(0):($4 > 0 ? 0 : $3) with boxxyerror fillcolor rgb blue linewidth 0.4, \
     $data using 1:3:1:2:(0):($4 > 0 ? $3 : 0) with boxxyerror fillcolor rgb orange linewidth 0.4
