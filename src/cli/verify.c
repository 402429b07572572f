#include "cli/commands.h"

int command_verify(const arguments *given, bg_diag *diag) {
    (void)given;
    return bg_fail(diag, "verify is not built yet.");
}
