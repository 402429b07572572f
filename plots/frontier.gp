# Cost against risk. Data set 0 is every choice tried, and 1 is the frontier. The choices named in
# the key, from its third entry on, are at named_x and named_y.

# The proposal, the best fleet, no nodes, then the rental options. All but the first are open and
# larger, so that points in the same place can all be seen.
array shape[10] = [7, 12, 6, 4, 8, 10, 14, 2, 1, 3]
array colour[10] = [red, green, ink, ink, ink, ink, ink, ink, ink, ink]
eval key_point(1, 7, "#B9C0C7")
eval key_line(2, 1)
do for [i = 1:named_x_count] {
    look = int(named_style[i])
    eval key_point(i + 2, shape[look], colour[look])
    set label "" at named_x[i], named_y[i] front point pointtype shape[look] \
        pointsize (look == 1 ? 1.2 : 1.8) linewidth 1.6 linecolor rgb colour[look]
}

plot $data index 0 using 1:2 with points pointtype 7 pointsize 0.55 linecolor rgb "#B9C0C7", \
     $data index 1 using 1:2 with linespoints linestyle 1 pointtype 7 pointsize 0.55
