// Distributions given by their bounds, moments, shapes or percentiles.
#include "scenario/distribution/statement.h"

bg_dist *bg_build_bounded(statement *s) {
    double min = s->number[MIN_KEY], mode = s->number[MODE_KEY], max = s->number[MAX_KEY];
    bg_family family = s->form->family;
    bool peaked = family == BG_TRIANGULAR || family == BG_BETA;
    if (isnan(min) || isnan(max) || (peaked && isnan(mode)))
        return refuse_incomplete(s);
    if (mode < min || mode > max)
        return refuse(s, "`mode` must lie between `min` and `max`.");
    if (family == BG_LOGUNIFORM && min <= 0)
        return refuse(s, "a loguniform's `min` must be above 0. Use a uniform to reach 0.");
    if (peaked && !has(s, BASE_KEY)) {
        s->stated->base_rule = BG_BASE_IS_MODE;
        s->stated->base = mode;
    }
    return family == BG_BETA ? bg_dist_pert(min, mode, max)
                             : bg_dist_create(family, (double[]){min, max, mode}, 3);
}

static bg_dist *build_fitted(statement *s, double min, double max) {
    bg_family family = s->form->family;
    bool moments = has(s, MEAN_KEY) && has(s, SD_KEY),
         shapes = has(s, ALPHA_KEY) && has(s, BETA_KEY);
    size_t given =
        s->point_count + has(s, MEAN_KEY) + has(s, SD_KEY) + has(s, ALPHA_KEY) + has(s, BETA_KEY);
    if (given > 2)
        return refuse(s,
                      "this is more than a %s can match: it needs %s. A metalog takes three or "
                      "more percentiles.",
                      s->form->name, s->form->needs);
    if (!moments && !shapes && s->point_count != 2)
        return refuse_incomplete(s);
    if (moments && s->number[SD_KEY] <= 0)
        return refuse(s,
                      "`sd` must be above 0. For a value that is certain, write a plain number.");
    if (shapes && fmin(s->number[ALPHA_KEY], s->number[BETA_KEY]) <= 0)
        return refuse(s, "`alpha` and `beta` must be above 0.");
    double mean = s->number[MEAN_KEY], sd = s->number[SD_KEY];
    double least = moments ? mean : s->points[0].value,
           greatest = moments ? mean : s->points[1].value;
    if (!shapes && (least <= min || greatest >= max))
        return family == BG_BETA
                   ? refuse(
                         s,
                         "a beta lies strictly between `min` and `max`, which are 0 and 1 unless "
                         "given. Set them, or move the other values inside.")
                   : refuse(s,
                            "a %s is always above 0, and takes the values themselves, not their "
                            "logarithms. To reach 0, use a pert or a normal with `min`.",
                            s->form->name);
    if (family == BG_BETA && moments && sd * sd >= (mean - min) * (max - mean))
        return refuse(s, "`sd` is too large: with this mean and range it must be below %s.",
                      bg_amount(sqrt((mean - min) * (max - mean)), s->field->unit,
                                s->reader->scenario->currency)
                          .s);
    bg_dist *dist = shapes ? bg_dist_beta(s->number[ALPHA_KEY], s->number[BETA_KEY], min, max)
                    : moments
                        ? bg_dist_from_moments(family, mean, sd, min, max)
                        : bg_dist_from_percentiles(family, s->points[0], s->points[1], min, max);
    if (!dist && (family == BG_NORMAL || family == BG_LOGNORMAL))
        return refuse(s,
                      "this %s is too narrow or too wide to work with. Check the units, or write a "
                      "plain number.",
                      s->form->name);
    return dist
               ? dist
               : refuse(s,
                        "no %s is this narrow or this lopsided: its shape would be outside 0.01 to "
                        "100,000. Use a normal or a lognormal.",
                        s->form->name);
}

bg_dist *bg_build_beta(statement *s) {
    double min = number_or(s, MIN_KEY, 0), max = number_or(s, MAX_KEY, 1);
    if (min >= max)
        return refuse(s, "a beta's `min` must be below its `max`, and they are 0 and 1 unless "
                         "given. Give both.");
    return build_fitted(s, min, max);
}

bg_dist *bg_build_unbounded(statement *s) {
    return truncated(s, build_fitted(s, s->form->family == BG_NORMAL ? -INFINITY : 0, INFINITY));
}

bg_dist *bg_build_metalog(statement *s) {
    double min = number_or(s, MIN_KEY, -INFINITY), max = number_or(s, MAX_KEY, INFINITY);
    if (s->point_count < 3)
        return refuse_incomplete(s);
    if (s->points[0].value <= min || s->points[s->point_count - 1].value >= max)
        return refuse(s, "every percentile must lie strictly between `min` and `max`.");
    bg_dist *dist = bg_dist_metalog(s->points, s->point_count, min, max);
    return dist ? dist
                : refuse(s, "no metalog passes through these percentiles: they are too lopsided or "
                            "too uneven. "
                            "Bound it with `min` or `max`, drop a percentile, or use a mixture.");
}
