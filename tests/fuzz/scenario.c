// Scenarios, through sizing to the base plan, its stresses and a plan in each tail, and written
// back with their changes. A line that starts `#set ` is also a --set, and a file of priors may
// follow a form feed. Every source is given in memory, so no file is ever opened.
#include "base/text.h"
#include "fuzz.h"
#include "scenario/load.h"
#include "scenario/rewrite.h"
#include "tco/choosing.h"
#include "tco/costing.h"
#include "tco/sizing.h"
#include "tco/stress.h"

#include <math.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

// The whole catalog of vendors would take most of each try's time.
static const char VENDORS[] = "Lambda: {checked: 2026-01, prices: {H100: {on_demand: 3}}}";
static const char HISTORY[] = "price,share\n2.5,40%\n3,N/A\n4.25,85%\n";

// The linker takes this in place of the search for open sizes, which would last seconds a try.
bg_status bg_scenario_choose(bg_scenario *scenario, int threads, bg_diag *diag) {
    (void)threads, (void)diag;
    for (size_t i = 0; i < scenario->option_count; i++) {
        bg_option *option = &scenario->options[i];
        for (size_t k = 0; k < option->holding_count; k++) {
            bg_holding *open = &option->holdings[k];
            if (open->size_from == BG_SIZE_OPEN && bg_can_sign(scenario, option, open))
                bg_choose_size(open, open->by_cover, (double)((k + option->row_count) % 2));
        }
        bg_option_commit(option);
    }
    return BG_OK;
}

static void check_plan(bg_itemizer *itemizer, const bg_costing *costing, const double *inputs) {
    const double *outputs = bg_itemize(itemizer, inputs)->outputs;
    for (size_t i = 0; i < costing->scenario->option_count; i++)
        g_assert_true(isfinite(outputs[costing->outputs.of_option[i][BG_COST]]));
}

static void check_scenario(const bg_scenario *scenario) {
    g_autoptr(bg_costing) costing = bg_costing_create(scenario, NULL, 0);
    g_autoptr(bg_itemizer) itemizer = bg_itemizer_create(costing);
    check_plan(itemizer, costing, NULL);
    g_autofree double *inputs = g_new(double, scenario->space.count + 1);
    for (bg_side side = BG_LOWER; side <= BG_UPPER; side++) {
        for (size_t i = 0; i < scenario->space.count; i++) {
            inputs[i] =
                bg_dist_quantile(scenario->space.inputs[i].dist, side == BG_LOWER ? 0.001 : 0.999);
            g_assert_true(isfinite(inputs[i]));
        }
        check_plan(itemizer, costing, inputs);
    }
}

static void check_stresses(const bg_scenario *scenario) {
    g_autoptr(bg_pool) pool = bg_pool_create();
    for (size_t i = 0; i < scenario->stress_count; i++) {
        const bg_scenario *stressed = bg_variant_stressed(scenario, &scenario->stresses[i], pool);
        g_autoptr(bg_costing) costing = bg_costing_create(stressed, NULL, 0);
        g_autoptr(bg_itemizer) itemizer = bg_itemizer_create(costing);
        check_plan(itemizer, costing, NULL);
    }
}

static void check_rewriting(const bg_scenario *scenario) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    g_autofree char *text = bg_scenario_rewrite(scenario, NULL, 0, "written.yaml", diag);
    check_messages(diag, !text);
    g_assert_true(!text || g_utf8_validate(text, -1, NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bg_init();
    g_autofree char *text = bg_decode((const char *)data, size);
    if (!text)
        return 0;
    char *priors = strchr(text, '\f');
    if (priors)
        *priors++ = '\0';
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GPtrArray) changes = g_ptr_array_new();
    for (char **line = lines; *line; line++)
        if (g_str_has_prefix(*line, "#set "))
            g_ptr_array_add(changes, *line + strlen("#set "));

    const bg_source sources[] = {{"fuzz.yaml", text},
                                 {"distributions/vendors.yaml", VENDORS},
                                 {"data/history.csv", HISTORY},
                                 {"priors/mine.yaml", priors}};
    const bg_request request = {.changes = (const char *const *)changes->pdata,
                                .change_count = changes->len,
                                .sources = sources,
                                .source_count = G_N_ELEMENTS(sources) - !priors};
    g_autoptr(bg_diag) diag = bg_diag_create();
    g_autoptr(bg_scenario) scenario = bg_scenario_load(&request, diag);
    check_messages(diag, !scenario);
    if (!scenario)
        return 0;
    check_scenario(scenario);
    check_stresses(scenario);
    check_rewriting(scenario);
    return 0;
}

// Changes to bytes seldom leave valid YAML, so half of all changes replace a whole value.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    static const char *const values[] = {"0",
                                         "1",
                                         "-1",
                                         "240",
                                         "1e-9",
                                         "1e-308",
                                         "1e17",
                                         "1e18",
                                         "1e308",
                                         "100%",
                                         "9999%",
                                         "-99.9999%",
                                         "0 to 1",
                                         "1e-300 to 1",
                                         "1 to 1e17",
                                         "1 to 1.0000001",
                                         "{use: u}",
                                         "{use: u, times: {use: u}, plus: 1}",
                                         "{dist: discrete, values: [0, 1e18]}",
                                         "[]",
                                         "{}",
                                         "[1]",
                                         "[{}]",
                                         "~",
                                         "\"\"",
                                         "H100",
                                         "own",
                                         "true",
                                         "*a",
                                         "&a 1"};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    const char *colon = strstr(text->str + g_rand_int_range(random, 0, (int)size + 1), ": ");
    if (!colon || g_rand_boolean(random))
        return LLVMFuzzerMutate(data, size, room);
    gssize at = colon + 2 - text->str;
    g_string_erase(text, at, (gssize)strcspn(colon + 2, ",{}[\n"));
    g_string_insert(text, at, values[g_rand_int_range(random, 0, G_N_ELEMENTS(values))]);
    memcpy(data, text->str, MIN(text->len, room));
    return MIN(text->len, room);
}
