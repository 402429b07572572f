#include "cli/commands.h"

int command_export(const arguments *given, bg_diag *diag) {
    (void)given;
    return bg_fail(diag, "export is not built yet.");
}
