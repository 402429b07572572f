#include "records.h"

fitted fit_records(bg_history_request request) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    bg_history *history =
        until_test_ends(bg_history_fit(&request, diag), (GDestroyNotify)bg_history_free);
    GString *messages = test_string("");
    for (size_t i = 0; i < bg_diag_count(diag); i++)
        g_string_append(messages, until_test_ends(bg_diag_render(diag, i), g_free));
    return (fitted){history, messages->str,
                    history && history->demands->len ? history->demands->pdata[0] : NULL};
}

const bg_history_month *month_of(fitted result, size_t index) {
    CHECK_THAT(result.history, "%s", result.messages);
    REQUIRE(result.history && index < result.history->months->len);
    return &g_array_index(result.history->months, bg_history_month, index);
}

double value_of(fitted result, size_t index) {
    const bg_history_month *month = month_of(result, index);
    return month->amount / month->basis;
}

const bg_demand *demand_of(fitted result) {
    CHECK_THAT(result.demand, "%s", result.messages);
    REQUIRE(result.demand);
    return result.demand;
}

static void free_string(void *string) {
    g_string_free(string, TRUE);
}

GString *test_string(const char *start) {
    return until_test_ends(g_string_new(start), free_string);
}

const char *time_at(double hours) {
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(NEW_YEAR + lround(3600 * hours));
    return until_test_ends(g_date_time_format(time, "%Y-%m-%dT%H:%M:%S"), g_free);
}
