// The program's watch: a line of progress on a terminal, and SIGINT and SIGTERM.
#pragma once

#include <stdbool.h>

// From here on, a signal ends the program at once, with status 1.
void progress_start(void);

// Between these, it asks the work to stop instead, because there is something to save or tidy away.
// They nest.
void progress_defer_signals(void);
void progress_allow_signals(void);

// Shows no more progress: at the end, or for a command that prints while it works.
void progress_hide(void);
