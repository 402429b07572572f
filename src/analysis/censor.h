// Bounds an outcome, so that analyses which need finite values can study one that is not.
#pragma once

#include "analysis/subject.h"
#include "base/pool.h"

// The same subject, with its output held within [low, high]. Undefined outcomes stay undefined.
// It lives as long as the pool.
bg_subject bg_subject_censored(const bg_subject *subject, double low, double high, bg_pool *pool);
