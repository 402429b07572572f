#include "cli/commands.h"

int command_merge(const arguments *given, bg_diag *diag) {
    (void)given;
    return bg_fail(diag, "merge is not built yet.");
}
