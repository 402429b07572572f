// Mends what ordinary files hold and libyaml does not take.
#pragma once

// A copy with no-break spaces made plain and, in JSON, surrogate pairs joined. Lines stay where
// they were. The caller frees it.
char *bg_tidy_yaml(const char *text);
