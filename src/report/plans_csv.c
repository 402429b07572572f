#include "report/plans_csv.h"

#include "base/digits.h"
#include "replay/excerpt.h"
#include "report/doc/grid.h"

#include <math.h>

char *bg_plans_csv_header(const bg_study *study, const bg_excerpt *excerpt) {
    g_autoptr(bg_grid) titles = bg_grid_with(">plan");
    for (size_t i = 0; i < excerpt->column_count; i++)
        bg_grid_column(titles, bg_column_name(study, excerpt->columns[i]), true);
    return bg_grid_to_csv(titles);
}

void bg_plans_csv_page(const bg_page *page) {
    g_string_set_size(page->text, page->plans.count * (page->column_count + 1) * BG_DIGITS_ROOM);
    char *at = page->text->str;
    for (size_t plan = 0; plan < page->plans.count; plan++) {
        at = bg_put_exact(at, (double)(page->plans.first + plan));
        for (size_t column = 0; column < page->column_count; column++) {
            double value = bg_column(page->columns, column)[plan];
            *at++ = ',';
            if (!isnan(value))
                at = bg_put_exact(at, value);
        }
        *at++ = '\n';
    }
    g_string_truncate(page->text, (gsize)(at - page->text->str));
}
