// A distribution as written, on its way to being built. Builders return NULL after an error.
#pragma once

#include "sampling/elicit.h"
#include "scenario/reader.h"

#include <math.h>

enum { MIN_KEY, MODE_KEY, MAX_KEY, MEAN_KEY, SD_KEY, ALPHA_KEY, BETA_KEY, BASE_KEY, NUMBER_KEYS };

typedef struct statement statement;

typedef struct {
    const char *name;
    bg_family family;
    bg_dist *(*build)(statement *s);
    const char *keys; // that it takes, between spaces; "pNN" for percentiles
    const char *needs;
} form;

struct statement {
    bg_reader *reader;
    const bg_node *node;
    const char *path;
    const bg_field *field;
    const form *form;
    bg_stated *stated;
    double number[NUMBER_KEYS]; // NaN if not given
    bg_point points[BG_METALOG_TERMS];
    size_t point_count;
};

#define refuse(s, ...)                                                                             \
    (bg_refuse((s)->reader->diag, (s)->node->place, (s)->path, __VA_ARGS__), NULL)

static inline bg_dist *refuse_incomplete(const statement *s) {
    return refuse(s, "a %s needs %s.", s->form->name, s->form->needs);
}

static inline bool has(const statement *s, int key) {
    return !isnan(s->number[key]);
}

static inline double number_or(const statement *s, int key, double otherwise) {
    return has(s, key) ? s->number[key] : otherwise;
}

static inline bg_dist *truncated(statement *s, bg_dist *dist) {
    if (dist && !bg_dist_truncate(dist, number_or(s, MIN_KEY, -INFINITY),
                                  number_or(s, MAX_KEY, INFINITY))) {
        bg_dist_free(dist);
        return refuse(s,
                      "none of this distribution lies between `min` and `max`. Check their units.");
    }
    return dist;
}

// families.c

bg_dist *bg_build_bounded(statement *s);
bg_dist *bg_build_unbounded(statement *s);
bg_dist *bg_build_beta(statement *s);
bg_dist *bg_build_metalog(statement *s);

// listings.c

// Numbers from a list, or from a column of a CSV file. The pool owns them. NULL after an error.
double *bg_read_numbers(statement *s, const bg_node *list, const bg_field *field);
double *bg_read_column(statement *s, const bg_node *file, const bg_node *column, size_t *count);

bg_dist *bg_build_discrete(statement *s);
bg_dist *bg_build_empirical(statement *s);
bg_dist *bg_build_mixture(statement *s);

// interval.c

bg_dist *bg_read_interval(statement *s);
