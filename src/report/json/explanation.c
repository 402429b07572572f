#include "report/explanation.h"
#include "report/json/parts.h"

// `cost` gives these as they were planned, which in the base plan is also how they turn out.
static void put_drawn_rows(json_t *rows, const bg_explanation *self, size_t index) {
    const bg_option *option = &self->view.scenario->options[index];
    for (size_t i = 0; i < option->row_count; i++) {
        const bg_row_account *drawn = &self->view.base->accounts[index].rows[i];
        json_t *row = json_array_get(rows, i);
        bg_json_put_number(row, "gpu_hours", drawn->gpu_hours);
        bg_json_put_number(row, "width", drawn->width);
        bg_json_put_number(row, "start", drawn->start);
        bg_json_put_number(row, "end", drawn->end);
        bg_json_put_number(row, "price", self->values[option->rows[i].price]);
    }
}

char *bg_explanation_json(const bg_explanation *explanation) {
    const bg_study *view = &explanation->view;
    const bg_scenario *scenario = view->scenario;
    g_autofree char *as_cost = bg_cost_json(view);
    json_t *root = json_loads(as_cost, 0, NULL), *options = json_object_get(root, "options");
    put_drawn_rows(json_object_get(root, "rows"), explanation, BG_LIKE_RENT);
    for (size_t i = 0; i < scenario->option_count; i++)
        put_drawn_rows(json_object_get(json_object_get(options, scenario->options[i].name), "rows"),
                       explanation, i);

    bg_json_put(root, "plan", bg_json_count((double)explanation->plan));
    bg_json_put(root, "plans", bg_json_count((double)view->recipe.plans));
    bg_json_put(root, "seed", json_integer((json_int_t)view->recipe.seed));
    bg_json_put(root, "sampler", bg_json_text(BG_METHOD_NAMES[view->recipe.method]));
    bg_json_put(root, "outcome",
                bg_json_text(view->costing->outputs.about[explanation->outcome].name));
    bg_json_put_number(root, "percentile", explanation->percentile);
    json_t *inputs = bg_json_add_object(root, "inputs"), *ranks = bg_json_add_object(root, "ranks"),
           *effects = bg_json_add_object(root, "effects");
    for (size_t i = 0; i < scenario->space.count; i++) {
        const bg_input *input = &scenario->space.inputs[i];
        bg_json_put_number(inputs, input->name, explanation->inputs[i]);
        bg_json_put_number(ranks, input->name,
                           bg_dist_midrank(input->dist, explanation->inputs[i]));
        bg_json_put_number(effects, input->name, explanation->effects[i]);
    }
    return bg_json_finish(root);
}
