// Doubles as text that reads back exactly, quickly enough for millions of them.
#pragma once

// The room that one number needs.
enum { BG_DIGITS_ROOM = 32 };

// Writes what bg_exact() gives, unterminated, and returns where it ends.
char *bg_put_exact(char *out, double value);
