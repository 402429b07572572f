// JSON of the course of action, and of the options that the gate has not met.
#include "report/json/parts.h"
#include "report/sections/sections.h"
#include "study/course.h"

static json_t *rival_json(const bg_study *study) {
    const bg_stronger_rival *rival = &study->rival;
    if (!rival->option)
        return json_null();
    return json_pack("{so so so so so so sb sb}", "option", bg_json_text(rival->option->name),
                     "recipe", bg_json_text(rival->recipe), "plans",
                     bg_json_count((double)rival->plans), "cost", bg_json_estimate(rival->cost),
                     "saving", bg_json_estimate(rival->saving), "p_all",
                     bg_json_estimate(rival->odds), "cuts_saving", rival->cuts_saving,
                     "changes_verdict", rival->changes_verdict);
}

static json_t *review_json(const bg_study *study) {
    const int month = bg_review_month(study);
    const bg_rent_threshold rent = bg_review_threshold(study);
    return month < 0 ? json_null()
                     : json_pack("{si so so}", "month", month, "gpu",
                                 bg_json_text(rent.price > 0 ? rent.gpu : NULL), "rent_above",
                                 rent.price > 0 ? bg_json_number(rent.price) : json_null());
}

json_t *bg_json_advice(const bg_study *study) {
    const bg_course course = bg_study_course(study);
    json_t *json =
        json_pack("{so so sb so so}", "option", bg_json_text(course.option->name), "steps",
                  bg_json_text(bg_steps_text(course.study, course.option)), "overrules_gate",
                  course.overrules_gate, "policy_cost",
                  course.forgone.value >= 1 ? bg_json_estimate(course.forgone) : json_null(),
                  "stronger_rival", rival_json(study));
    json_t *cheaper = bg_json_add_array(json, "cheaper_outside_gate");
    for (int with_fleet = 0; with_fleet < 2; with_fleet++) {
        const bg_option *option = bg_cheaper_outside_gate(study, with_fleet);
        if (option)
            bg_json_put(cheaper, NULL, bg_json_text(option->name));
    }
    const bg_choice_tried *instead = bg_better_order(study);
    bg_json_put(json, "better_order", instead ? bg_json_choice(study, instead) : json_null());
    bg_json_put(json, "look_again", review_json(study));
    return json;
}
