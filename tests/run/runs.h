// Runs of the reference scenario, in the test's own folder.
#pragma once

#include "support/program.h"

#define QUIET_RUN "run " REFERENCE " --no-report "

// Ends the test unless the command succeeds.
#define SUCCEED(...) succeed(buygate(__VA_ARGS__), __FILE__, __LINE__)
ran succeed(ran result, const char *file, int line);

// The command ended with the status, and its errors hold the words.
#define CHECK_FAILS(result, status, words) check_fails(result, status, words, __FILE__, __LINE__)
void check_fails(ran result, int status, const char *words, const char *file, int line);

// Whether two folders have the same files, byte for byte.
bool are_same(const char *first, const char *second);

// Flips one bit, `offset` bytes into the file or, if negative, before its end.
void flip_bit(const char *name, long offset);

// The program, left running with its errors going to the file "log".
GPid start_buygate(const char *arguments);
bool is_running(GPid child);
// Sends the signal, unless it is 0, and returns the status as in `ran`.
int end_buygate(GPid child, int signal_number);
// How many plans the folder's checkpoint holds.
uint64_t plans_saved(const char *folder);
// Waits until the folder's checkpoint holds more than that many plans, or the program has ended.
uint64_t wait_for_checkpoint(GPid child, const char *folder, uint64_t plans);
