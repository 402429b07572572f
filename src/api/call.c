#include "api/call.h"

struct bg_log {
    GString *text;
};

bg_log *bg_log_create(void) {
    bg_log *log = g_new(bg_log, 1);
    log->text = g_string_new(NULL);
    return log;
}

const char *bg_log_text(const bg_log *log) {
    return log ? log->text->str : "";
}

void bg_log_free(bg_log *log) {
    if (log)
        g_string_free(log->text, TRUE);
    g_free(log);
}

bg_call bg_call_start(const char *function, bg_log *log) {
    return (bg_call){function, log, bg_diag_create()};
}

bool bg_call_has(const bg_call *call, bool given, const char *argument) {
    if (!bg_is_initialised())
        bg_refuse(call->diag, BG_NOWHERE, call->function, "call bg_init first.");
    else if (!given)
        bg_refuse(call->diag, BG_NOWHERE, call->function, "`%s` is NULL.", argument);
    return bg_is_initialised() && given;
}

bg_status bg_call_end(bg_call *call, bg_status status) {
    if (call->log)
        g_string_truncate(call->log->text, 0);
    for (size_t i = 0; call->log && i < bg_diag_count(call->diag); i++) {
        g_autofree char *text = bg_diag_render(call->diag, i);
        g_string_append(call->log->text, text);
    }
    g_clear_pointer(&call->diag, bg_diag_free);
    return status;
}
