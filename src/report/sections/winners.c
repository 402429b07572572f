// Which option is cheapest over two parameters.
#include "base/text.h"
#include "report/sections/map_frame.h"
#include "tco/review.h"

typedef struct {
    size_t count;
    size_t options[BG_MOST_OPTIONS]; // those that win a cell, in the scenario's order
    size_t places[BG_MOST_OPTIONS];  // by option: where it is among them, from 1; else 0
    size_t tied_cells;
} standings;

static standings standings_of(const bg_map *map) {
    standings found = {0};
    for (const bg_winner *cell = map->winners; cell < map->winners + map->side * map->side;
         cell++) {
        found.places[cell->option] = 1;
        found.tied_cells += cell->equal != cell->option;
    }
    for (size_t option = 0; option < BG_MOST_OPTIONS; option++) {
        if (!found.places[option])
            continue;
        found.options[found.count++] = option;
        found.places[option] = found.count;
    }
    return found;
}

static bool one_wins_everywhere(const bg_map *map, const standings *winners) {
    return winners->count == 1 && winners->options[0] == map->at_base.option;
}

static const char *phrase_of(const bg_study *study, size_t option) {
    return bg_option_phrase(study, &study->scenario->options[option]);
}

// Those that win somewhere, but not at the base values.
static char *other_winners(const bg_study *study, const bg_map *map, const standings *winners) {
    enum { MOST_NAMED = 3 };
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (size_t i = 0; i < winners->count; i++)
        if (winners->options[i] != map->at_base.option)
            g_ptr_array_add(others, (char *)phrase_of(study, winners->options[i]));
    return others->len > MOST_NAMED ? g_strdup_printf("one of %u more", others->len)
                                    : bg_join_words(others, "or");
}

static char *finding_of(const bg_study *study, const bg_map *map, const standings *winners) {
    const bg_winner base = map->at_base;
    const char *first = bg_capitalized(study, phrase_of(study, base.option));
    if (one_wins_everywhere(map, winners))
        return winners->tied_cells == 0
                   ? g_strdup_printf("%s is cheapest at every pairing tried", first)
                   : g_strdup_printf("No option is cheaper than %s at any pairing tried",
                                     phrase_of(study, base.option));
    g_autofree char *others = other_winners(study, map, winners);
    if (base.equal != base.option)
        return g_strdup_printf("%s ties for cheapest at your base values; %s wins at some others",
                               first, others);
    return g_strdup_printf("%s is cheapest at your base values; %s wins at some others", first,
                           others);
}

static const char *note_on_ties(const bg_study *study, const bg_map *map,
                                const standings *winners) {
    if (map->at_base.equal != map->at_base.option && one_wins_everywhere(map, winners))
        return bg_pool_printf(study->pool, " At your base values it ties with %s.",
                              phrase_of(study, map->at_base.equal));
    if (winners->tied_cells == 0)
        return "";
    return one_wins_everywhere(map, winners) ? " At some it ties with another."
                                             : " A tie goes to the option listed first.";
}

static bool is_inside(const bg_map *map, int column, int row, int reach) {
    const int side = (int)map->side;
    if (MIN(column, row) < reach || MAX(column, row) + reach >= side)
        return false;
    for (int y = row - reach; y <= row + reach; y++)
        for (int x = column - reach; x <= column + reach; x++)
            if (map->winners[y * side + x].option != map->winners[row * side + column].option)
                return false;
    return true;
}

// Something drawn on the map, in cells.
typedef struct {
    double low[2], high[2];
} mark;

static double in_cells(const bg_map *map, size_t axis, double value) {
    const double *values = map->values[axis], last = (double)map->side - 1;
    return (value - values[0]) / (values[map->side - 1] - values[0]) * last;
}

// From 0, on top of a mark, to 1, clear of them all.
static double clearance(const bg_map *map, const GArray *marks, const double at[2]) {
    static const double NUMBER_SIZE[2] = {0.035, 0.07}; // as shares of the axes
    double least = 1;
    for (guint i = 0; i < marks->len; i++) {
        const mark *other = &g_array_index(marks, mark, i);
        double gap = 0;
        for (size_t axis = 0; axis < 2; axis++)
            gap = fmax(gap, fmax(other->low[axis] - at[axis], at[axis] - other->high[axis]) /
                                (NUMBER_SIZE[axis] * (double)map->side));
        least = fmin(least, gap);
    }
    return least;
}

// A number wants to be clear of other marks first, then deep in its region, then near the middle.
static double fitness(const bg_map *map, const GArray *marks, int column, int row) {
    const double side = (double)map->side;
    int depth = 0;
    while (is_inside(map, column, row, depth + 1))
        depth++;
    return side * clearance(map, marks, (double[]){column, row}) + depth -
           hypot(column - side / 2, row - side / 2) / (2 * side);
}

// Sees every cell that joins `start` and has its winner, and returns the fittest for a number.
static size_t visit_region(const bg_map *map, const GArray *marks, size_t start, bool *seen) {
    const int side = (int)map->side;
    g_autofree size_t *queue = g_new(size_t, map->side * map->side);
    size_t count = 0, fittest = start;
    double most = -INFINITY;
    seen[queue[count++] = start] = true;
    for (size_t next = 0; next < count; next++) {
        const int column = (int)(queue[next] % map->side), row = (int)(queue[next] / map->side);
        const double score = fitness(map, marks, column, row);
        fittest = score > most ? queue[next] : fittest;
        most = fmax(score, most);
        for (int y = MAX(row - 1, 0); y <= MIN(row + 1, side - 1); y++) {
            for (int x = MAX(column - 1, 0); x <= MIN(column + 1, side - 1); x++) {
                const size_t cell = (size_t)y * map->side + (size_t)x;
                if (!seen[cell] && map->winners[cell].option == map->winners[start].option)
                    seen[queue[count++] = cell] = true;
            }
        }
    }
    return fittest;
}

// Colours run out, and grey print loses them, so each region also has its number in the key.
static void number_regions(bg_chart *chart, const bg_map *map, const standings *winners) {
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(mark));
    for (size_t along = 0; along < 2; along++) {
        mark arm; // of the cross at the base values
        for (size_t axis = 0; axis < 2; axis++) {
            const bg_parameter *it = &map->parameters[axis];
            arm.low[axis] = in_cells(map, axis, axis == along ? it->likely[0] : it->base);
            arm.high[axis] = in_cells(map, axis, axis == along ? it->likely[1] : it->base);
        }
        g_array_append_val(marks, arm);
    }
    g_autofree bool *seen = g_new0(bool, map->side * map->side);
    for (size_t cell = 0; cell < map->side * map->side; cell++) {
        if (seen[cell])
            continue;
        const size_t at = visit_region(map, marks, cell, seen), column = at % map->side,
                     row = at / map->side;
        const mark number = {{(double)column, (double)row}, {(double)column, (double)row}};
        g_array_append_val(marks, number);
        bg_chart_push_number(chart, "region_x", map->values[0][column]);
        bg_chart_push_number(chart, "region_y", map->values[1][row]);
        bg_chart_push_number(chart, "region", (double)winners->places[map->winners[cell].option]);
    }
}

static bg_chart *winners_chart(const bg_study *study, const bg_map *map, const standings *winners,
                               const char *title) {
    g_autofree char *subtitle = g_strdup_printf(
        "The option with the lowest %scost if both were known. Fleets and reservations stay as "
        "sized%s",
        bg_study_is_uncertain(study) ? "expected " : "",
        winners->tied_cells ? ". A tie goes to the option listed first" : "");
    bg_chart *chart = bg_chart_create("winners", "winners", title, subtitle);
    for (size_t i = 0; i < winners->count; i++)
        bg_chart_key(chart, "%s", bg_capitalized(study, phrase_of(study, winners->options[i])));
    g_autofree double *places = g_new(double, map->side * map->side);
    for (size_t cell = 0; cell < map->side * map->side; cell++)
        places[cell] = (double)winners->places[map->winners[cell].option];
    bg_map_fill_chart(chart, study, map, "x, y, the winner's entry in the key", places);
    number_regions(chart, map, winners);
    return chart;
}

static const char *winner_in_cell(const bg_study *study, const bg_map *map, size_t cell) {
    return study->scenario->options[map->winners[cell].option].name;
}

// An option can win by leaving work undone. One instance is warning enough.
static char *unequal_work(const bg_scenario *scenario, const standings *winners) {
    char *sentence = NULL;
    for (size_t i = 0; !sentence && i < winners->count; i++)
        sentence = bg_unequal_work(scenario, bg_candidate(scenario),
                                   &scenario->options[winners->options[i]]);
    return sentence;
}

static bool has_later_rules(const bg_scenario *scenario) {
    bool found = false;
    for (const bg_option *option = scenario->options;
         option < scenario->options + scenario->option_count; option++)
        for (const bg_holding *it = option->holdings; it < option->holdings + option->holding_count;
             it++)
            found |=
                it->held && it->by_cover &&
                (it->month >= BG_MONTHS_PER_SHOCK || bg_next_signing(scenario, it, it->month) >= 0);
    return found;
}

void bg_show_winners(bg_doc *doc, const bg_study *study, const bg_map *map, bool with_table) {
    const standings winners = standings_of(map);
    const bool is_uniform = one_wins_everywhere(map, &winners);
    g_autofree char *finding = finding_of(study, map, &winners),
                    *unequal = unequal_work(study->scenario, &winners);
    bg_doc_lead(doc, "Which option wins.",
                "%s.%s This compares every option's %scost, not the gate, with fleets and "
                "reservations as already sized%s.%s%s",
                finding, note_on_ties(study, map, &winners),
                bg_study_is_uncertain(study) ? "expected " : "",
                has_later_rules(study->scenario) ? ", though rules for later signings still apply"
                                                 : "",
                unequal ? " " : "", unequal ? unequal : "");
    if (with_table && !is_uniform)
        bg_doc_table(doc, bg_map_table(study, map, winner_in_cell));
    (is_uniform ? bg_doc_extra_chart : bg_doc_chart)(doc,
                                                     winners_chart(study, map, &winners, finding));
}
