#include "cli/commands.h"

int command_explain(const arguments *given, bg_diag *diag) {
    (void)given;
    return bg_fail(diag, "explain is not built yet.");
}
