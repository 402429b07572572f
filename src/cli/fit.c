// A user's own history, as a line to paste into a scenario.
#include "cli/commands.h"

int command_fit(const arguments *given, bg_diag *diag) {
    (void)given;
    return bg_fail(diag, "this build cannot fit yet.");
}
