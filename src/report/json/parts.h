// What the writers of JSON share.
#pragma once

#include "report/json/json.h"

#include <jansson.h>

// null for a number that is not finite, and for NULL.
json_t *bg_json_number(double number);
json_t *bg_json_text(const char *text);
// An integer, if it is whole.
json_t *bg_json_count(double count);
json_t *bg_json_pair(double a, double b);
// {"value", "se", "ci"}
json_t *bg_json_estimate(bg_estimate estimate);

// Each takes over the value. The last two return what they add, to be filled in.
void bg_json_put(json_t *object, const char *key, json_t *value);
void bg_json_put_number(json_t *object, const char *key, double number);
// KEY, KEY_se and KEY_ci.
void bg_json_put_estimate(json_t *object, const char *key, bg_estimate estimate);
json_t *bg_json_add_object(json_t *parent, const char *key); // appends if `parent` is an array
json_t *bg_json_add_array(json_t *parent, const char *key);

// Releases the JSON.
char *bg_json_finish(json_t *json);

// What every result starts with: the names, the fleets and the warnings.
json_t *bg_json_start(const bg_study *study);
json_t *bg_json_summary(const bg_summary *summary);
// The mean, P10, P50 and P90.
json_t *bg_json_band(const bg_summary *summary);
void bg_json_put_base(json_t *root, const bg_study *study, bool by_month);
void bg_json_put_inputs(json_t *root, const bg_study *study);
void bg_json_put_findings(json_t *root, const bg_study *study, const bg_findings *findings);
json_t *bg_json_years(const bg_scenario *scenario, const bg_account *account);
void bg_json_put_return(json_t *root, const bg_return *found);
void bg_json_put_financing(json_t *root, const bg_findings *findings);
void bg_json_put_stresses(json_t *root, const bg_study *study, const bg_findings *findings);
json_t *bg_json_advice(const bg_study *study);
json_t *bg_json_choice(const bg_study *study, const bg_choice_tried *choice);
void bg_json_put_search(json_t *json, const bg_study *study, const bg_optimization *search);
void bg_json_put_drivers(json_t *root, const bg_space *space, const bg_drivers *drivers);
