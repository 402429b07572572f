// What every public function does first and last.
#pragma once

#include "base/diag.h"

bool bg_is_initialised(void);

// Each call has a bg_diag of its own, since one that is used again drops the errors it has seen.
typedef struct {
    const char *function;
    bg_log *log;
    bg_diag *diag;
} bg_call;

bg_call bg_call_start(const char *function, bg_log *log);

// Refuses a NULL argument, and any call that comes before bg_init.
bool bg_call_has(const bg_call *call, bool given, const char *argument);
#define BG_HAS(call, argument) (bg_call_has(call, (argument) != NULL, #argument) && (argument))

// Writes the log, and returns `status`.
bg_status bg_call_end(bg_call *call, bg_status status);
