// A study and its stored runs. Another release, or another machine's libm, may give other plans
// than those that were stored, so that is found out before anything rests on it.
#pragma once

#include "study/study.h"

// The stored scenario and recipe, with its tables and its likeness, but no statistics.
bg_study *bg_study_restore(const bg_stored_run *run, int threads, bg_diag *diag);
bg_status bg_study_take_statistics(bg_study *study, const bg_stored_run *run, bg_diag *diag);

// A stored run, with its statistics and its quantile tables as they were stored. It warns if this
// program, on this machine, does not give the same plans.
bg_study *bg_study_reopen(const char *folder, int threads, bg_diag *diag);
// Call this before drawing or costing any of a reopened run's plans again. It prepares the study,
// and refuses if this program would give other plans than the one that made the run.
bg_status bg_study_prepare_replay(bg_study *study, bg_diag *diag);

// As bg_study_reopen(), from a run that has been read.
bg_study *bg_study_of_run(const bg_stored_run *run, int threads, bg_diag *diag);

// Of a prepared study, which owns it.
bg_status bg_study_fingerprint(bg_study *study, bg_fingerprint *fingerprint, bg_diag *diag);

// Prepares the study, with a run's own tables if they serve, and sets its likeness to that run.
bg_status bg_study_adopt(bg_study *study, const bg_fingerprint *fingerprint, bg_diag *diag);

// That of the least alike plan.
bg_likeness bg_column_likeness(const double *stored, const double *replayed, size_t count);
bg_likeness bg_sample_likeness(bg_bytes stored, bg_bytes replayed);
