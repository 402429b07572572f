// A run's quantile tables. They are built with libm, whose last bits differ between machines, so a
// run keeps its own.
#pragma once

#include "base/pack.h"
#include "sampling/space.h"

void bg_tables_pack(const bg_space *space, bg_pack *pack);

// Whether the kernels of the machine that packed them fused multiply-adds.
bool bg_tables_were_fused(bg_bytes bytes);

// Replaces the space's tables. If the bytes are in another layout, it is left with none.
void bg_tables_unpack(bg_space *space, bg_bytes bytes);

void bg_tables_drop(bg_space *space);
