#include "report/sections/map_frame.h"

void bg_map_fill_chart(bg_chart *chart, const bg_study *study, const bg_map *map,
                       const char *heading, const double *cells) {
    chart->plot_height = 270;
    bool spread = false;
    for (size_t i = 0; i < 2; i++) {
        const bg_parameter *parameter = &map->parameters[i];
        bg_chart_axis(chart, i ? 'y' : 'x',
                      (bg_axis){map->values[i][0], map->values[i][map->side - 1],
                                bg_axis_label(study, parameter->label, parameter->unit),
                                .unit = parameter->unit, .currency = study->scenario->currency});
        bg_chart_number(chart, i ? "base_y" : "base_x", parameter->base);
        bg_chart_number(chart, i ? "likely_bottom" : "likely_left", parameter->likely[0]);
        bg_chart_number(chart, i ? "likely_top" : "likely_right", parameter->likely[1]);
        spread |= parameter->likely[0] < parameter->likely[1];
    }
    g_autofree double *points = g_new(double, 3 * map->side * map->side);
    for (size_t cell = 0; cell < map->side * map->side; cell++) {
        points[3 * cell] = map->values[0][cell % map->side];
        points[3 * cell + 1] = map->values[1][cell / map->side];
        points[3 * cell + 2] = cells[cell];
    }
    bg_chart_number(chart, "side", (double)map->side);
    bg_chart_grid(chart, heading, points, map->side, 3);
    bg_chart_key(chart, "Your base values%s", spread ? ", with P10 to P90" : "");
}

bg_grid *bg_map_table(const bg_study *study, const bg_map *map, bg_map_cell_text *text_of) {
    enum { TABLE_SIDE = 6 };
    size_t stride = (map->side - 1) / (TABLE_SIDE - 1);
    const bg_parameter *x = &map->parameters[0], *y = &map->parameters[1];
    bg_grid *table = bg_grid_create();
    bg_grid_column(table,
                   bg_pool_printf(study->pool, "%s (down), %s (across)",
                                  bg_capitalized(study, y->label), bg_in_sentence(study, x->label)),
                   false);
    for (size_t column = 0; column < map->side; column += stride)
        bg_grid_column(table, bg_in_unit(study, map->values[0][column], bg_bare_unit(x->unit)).s,
                       true);
    for (size_t step = 0; step < map->side; step += stride) {
        size_t row = map->side - 1 - step;
        bg_grid_text(table, bg_in_unit(study, map->values[1][row], y->unit).s);
        for (size_t column = 0; column < map->side; column += stride)
            bg_grid_text(table, text_of(study, map, row * map->side + column));
    }
    return table;
}
