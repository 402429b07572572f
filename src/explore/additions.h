// The buttons that add a row, an order or a contract, with figures to start from.
#pragma once

#include "study/study.h"

#include <jansson.h>

// Appends to `buttons`. Each is {label, changes, opens}, where the last is the new entry's path.
void bg_offer_additions(json_t *buttons, const bg_study *study, bg_pool *pool);
