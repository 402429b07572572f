#include "scenario/scaling.h"

#include "base/number.h"
#include "base/text.h"
#include "scenario/reader.h"
#include "scenario/rewrite.h"
#include "scenario/yaml/emit.h"

typedef struct {
    bg_reader *reader;
    const bg_field *field;
    double factor;
} scaler;

bg_word bg_yaml_number(double number, const bg_field *field) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    const double rounded =
        g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.7g", number), NULL);
    return bg_unit_is_percent(field->unit) ? bg_yaml_share(rounded) : bg_exact(rounded);
}

static bg_node *with_text(const scaler *self, const bg_node *map, const char *key,
                          const char *text) {
    bg_node *copy = bg_node_copy(map, self->reader->pool);
    if (!bg_node_get(map, key)) {
        copy->children[copy->count] = bg_pool_new(self->reader->pool, bg_node, 1);
        *copy->children[copy->count++] = (bg_node){.key = key, .text = text};
    }
    return copy;
}

// One number, or both ends of a range.
static bg_node *scaled_scalar(const scaler *self, const bg_node *node) {
    g_auto(GStrv) ends = g_regex_split_simple(" to ", node->text, G_REGEX_CASELESS, 0);
    bg_node *copy = bg_node_copy(node, self->reader->pool);
    copy->text = "";
    for (char **end = ends; *end; end++) {
        bg_number number;
        if (bg_number_parse(*end, &number))
            return NULL;
        copy->text =
            bg_pool_printf(self->reader->pool, "%s%s%s", copy->text, end > ends ? " to " : "",
                           bg_yaml_number(number.value * self->factor, self->field).s);
    }
    return copy;
}

static bg_node *scaled(const scaler *self, const bg_node *node) {
    if (node->type == BG_SCALAR)
        return scaled_scalar(self, node);
    if (bg_node_get(node, "prior")) {
        bg_provenance cited = {0};
        node = bg_expand_prior(self->reader, node, "", self->field, &cited);
        return node ? scaled(self, node->type == BG_MAP
                                       ? with_text(self, node, "source", cited.source)
                                       : node)
                    : NULL;
    }
    const bg_node *family = bg_node_get(node, "dist");
    if (bg_node_get(node, "file"))
        return NULL;
    if (family && bg_same_word(family->text, "beta"))
        node = with_text(self, node, "max", "1");
    bg_node *copy = bg_node_get(node, "use") ? with_text(self, node, "times", "1")
                                             : bg_node_copy(node, self->reader->pool);
    for (bg_node **child = copy->children; child < copy->children + copy->count; child++) {
        const char *key = node->type == BG_MAP ? (*child)->key : "of";
        const scaler inner = {
            self->reader, bg_same_word(key, "times") ? &BG_ANY_NUMBER : self->field, self->factor};
        if (g_regex_match_simple(
                "^(min|mode|max|mean|sd|base|median|p[0-9.]+|values|of|times|plus)$", key,
                G_REGEX_CASELESS, 0))
            *child = scaled(&inner, *child);
        if (!*child)
            return NULL;
    }
    return copy;
}

const char *bg_scaled_text(const bg_scenario *scenario, const bg_node *node, const bg_field *field,
                           double factor, bg_pool *pool) {
    const bg_request request = {.sources = scenario->sources,
                                .source_count = scenario->source_count};
    g_autoptr(bg_diag) said_before = bg_diag_create();
    bg_reader reader = bg_reader_start(&request, said_before);
    g_autoptr(bg_scenario) holder = reader.scenario;
    const bg_node *result = scaled(&(scaler){&reader, field, factor}, node);
    bg_reader_stop(&reader);
    return result ? bg_pool_printf(pool, "%s",
                                   bg_emit_flow((bg_emitter){.pool = holder->pool}, result))
                  : NULL;
}
