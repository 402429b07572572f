// Mends what ordinary files hold and libyaml does not take.
#pragma once

#include <stdbool.h>

bool bg_is_json(const char *text);

// A copy with no-break spaces made plain, without the invisible marks that come with pasted text
// and, in JSON, with surrogate pairs joined. Lines stay where they were. The caller frees it.
char *bg_tidy_yaml(const char *text);

// Tidied JSON with its surrogate pairs back, which makes it JSON again. The caller frees it.
char *bg_restore_surrogates(const char *json);
