#include "cli/commands.h"

int command_batch(const arguments *given, bg_diag *diag) {
    (void)given;
    return bg_fail(diag, "batch is not built yet.");
}
