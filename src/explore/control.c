#include "explore/control.h"

#include "explore/slider.h"
#include "report/json/parts.h"
#include "report/sections/sections.h"
#include "scenario/reader.h"
#include "tco/meaning.h"

#include <string.h>

static const char *const FLAG_CHOICES[] = {"true", "false", NULL};

static void put_text(json_t *control, const char *key, const char *text) {
    bg_json_put(control, key, bg_json_text(text ? text : ""));
}

static void put_choices(json_t *control, const char *const *choices, const char *chosen) {
    json_t *list = bg_json_add_array(control, "choices");
    for (; *choices; choices++)
        json_array_append_new(list, json_string(*choices));
    put_text(control, "text", chosen);
}

// As `A to B` means them.
static bg_ends ends_of(const bg_scenario *scenario, const bg_value *value) {
    if (value->form != BG_DRAWN)
        return (bg_ends){value->number, value->number};
    const bg_dist *dist = scenario->space.inputs[value->input].dist;
    return (bg_ends){bg_dist_quantile(dist, 0.05), bg_dist_quantile(dist, 0.95)};
}

static bg_ends ends_in_file(const bg_scenario *file, const char *path, bg_ends otherwise) {
    const bg_value *found = NULL;
    for (const bg_value *it = file->values; it < file->values + file->value_count; it++)
        if (g_strcmp0(it->path, path) == 0 && (!found || it->origin == BG_WRITTEN))
            found = it;
    return found ? ends_of(file, found) : otherwise;
}

static void put_slider(const bg_control_source *from, json_t *control, const bg_field *field,
                       const char *path, bg_ends now) {
    const bg_ends usual = ends_in_file(from->file, path, now);
    json_t *slider = bg_slider_json(field, usual, now, from->study->scenario->months);
    if (slider)
        bg_json_put(control, "slider", slider);
    bg_json_put(control, "pinned", json_boolean(usual.low < usual.high && now.low == now.high));
}

static void put_uncertain(const bg_control_source *from, json_t *control, const bg_field *field,
                          const bg_value *value) {
    const bg_scenario *scenario = from->study->scenario;
    const bg_provenance *about = &scenario->provenance[value->input];
    const bg_ends ends = ends_of(scenario, value);
    put_text(control, "pin", bg_as_typed(field, value->number).s);
    if (value->text)
        return;
    const bg_word low = bg_as_typed(field, ends.low), high = bg_as_typed(field, ends.high);
    put_text(control, "text",
             g_str_equal(low.s, high.s) ? low.s
                                        : bg_pool_printf(from->pool, "%s to %s", low.s, high.s));
    put_text(control, "help",
             bg_pool_printf(from->pool,
                            "%s\nThis is the range of a distribution (%s: %s). Moving "
                            "it replaces that.",
                            field->help ? field->help : "", about->family, about->written));
}

static void put_number(const bg_control_source *from, json_t *control, const bg_field *field,
                       const char *path, const bg_value *value) {
    const bg_scenario *scenario = from->study->scenario;
    put_slider(from, control, field, value->path ? value->path : path, ends_of(scenario, value));
    if (value->form == BG_DRAWN)
        put_uncertain(from, control, field, value);
    if (value->form != BG_DERIVED)
        return;
    put_text(control, "text", "");
    put_text(control, "placeholder", bg_as_typed(field, value->number).s);
    put_text(control, "hint",
             bg_pool_printf(from->pool, "Follows %s",
                            bg_the(from->study, scenario->values[value->source].label)));
}

static const char *written_text(const bg_value *value, bg_pool *pool) {
    if (value->words)
        return bg_pool_adopt(pool, g_strjoinv(", ", (char **)value->words));
    return value->text;
}

// A shared input is no field, and has the unit of those that use it.
static bg_field field_of(const bg_scenario *scenario, bg_field_id id, const bg_value *value) {
    bg_field field = id ? BG_FIELDS[id] : BG_ANY_NUMBER;
    if (value->form == BG_DRAWN)
        field.unit = scenario->space.inputs[value->input].unit;
    else if (value->field)
        field.unit = bg_unit_of(scenario, value);
    if (!id && ends_of(scenario, value).low > 0)
        field.min = 0;
    return field;
}

static void put_label(const bg_study *study, json_t *control, const char *label, const char *unit) {
    put_text(control, "label", bg_axis_label(study, label, unit ? unit : BG_PLAIN));
}

void bg_control_label_in_full(const bg_study *study, json_t *control, const bg_value *value) {
    put_label(study, control, value->label, field_of(study->scenario, value->field, value).unit);
}

json_t *bg_control_json(const bg_control_source *from, bg_field_id id, const char *path,
                        const bg_value *value) {
    const bg_field field = field_of(from->study->scenario, id, value);
    json_t *control = json_object();
    put_text(control, "path", path);
    put_label(from->study, control, id ? field.label : value->label, field.unit);
    put_text(control, "help", field.help);
    if (id && value->path && !g_str_equal(value->path, path)) {
        put_text(control, "placeholder", "inherited");
        put_text(control, "help",
                 bg_pool_printf(from->pool, "%s\nLeft out, it is %s.", field.help, value->path));
        value = &from->study->scenario->values[BG_ABSENT];
    }
    put_text(control, "text", written_text(value, from->pool));
    if (value->numbers && !value->text)
        put_text(control, "placeholder", "a list, as in the file");
    if (field.type == BG_FLAG_FIELD)
        put_choices(control, FLAG_CHOICES, value->path ? FLAG_CHOICES[value->number == 0] : "");
    else if (field.type == BG_CHOICE_FIELD)
        put_choices(control, field.choices, value->path ? field.choices[(int)value->number] : "");
    else if (field.unit && value->path)
        put_number(from, control, &field, path, value);
    return control;
}

// An implied order is the one of its class, and a listed holding has its path in every option.
static const bg_holding *twin_in(const bg_option *option, const bg_holding *holding) {
    for (const bg_holding *it = option->holdings; it < option->holdings + option->holding_count;
         it++)
        if (it->implied == holding->implied &&
            g_str_equal(it->implied ? it->name : it->path,
                        it->implied ? holding->name : holding->path))
            return it;
    return NULL;
}

json_t *bg_size_control_json(const bg_control_source *from, bg_field_id id, const char *path,
                             const bg_value *value, const bg_holding *holding) {
    const bg_scenario *scenario = from->study->scenario;
    json_t *control = bg_control_json(from, id, path, value);
    g_autoptr(GString) hint = g_string_new(NULL);
    double size = 0;
    for (size_t i = 0; !value->path && i < scenario->option_count; i++) {
        const bg_option *option = &scenario->options[i];
        const bg_holding *twin = twin_in(option, holding);
        if (!twin || !(twin->size_from == BG_SIZE_CHOSEN || (twin->implied && twin->held)) ||
            (twin->by_cover != (id == BG_F_COVER) && !twin->implied))
            continue;
        g_string_append_printf(hint, "%s%s for %s",
                               hint->len                           ? "; "
                               : twin->size_from == BG_SIZE_CHOSEN ? "Chosen: "
                                                                   : "Sized to the work: ",
                               bg_size_text(from->study, option->classes[twin->gpu_class].name,
                                            twin->by_cover, bg_size_of(twin)),
                               option->name);
        if (size == 0 || (i == scenario->gate.candidate && bg_size_of(twin) > 0))
            size = id == BG_F_COVER ? twin->cover : twin->nodes;
    }
    if (hint->len == 0)
        return control;
    put_text(control, "hint", hint->str);
    put_text(control, "placeholder", "left open");
    put_slider(from, control, &BG_FIELDS[id], path, (bg_ends){size, size});
    return control;
}

json_t *bg_condition_control_json(const bg_attestation *condition) {
    g_autofree char *path = g_strconcat("gate.attest.", condition->text, NULL);
    json_t *control = json_object();
    put_text(control, "path", path);
    put_text(control, "label", condition->text);
    put_text(control, "help", BG_FIELDS[BG_F_ATTEST].help);
    put_choices(control, FLAG_CHOICES, FLAG_CHOICES[!condition->holds]);
    return control;
}
