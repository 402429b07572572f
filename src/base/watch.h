// Lets a front end follow long work and stop it, without a parameter in every function between
// them. A watch belongs to the thread that set it, and to the threads that bg_engine_each() lends
// it. On a thread with none, as a library caller's is, nothing here has any effect.
#pragma once

#include "base/diag.h"

#include <stdatomic.h>
#include <stdint.h>

typedef struct bg_watch bg_watch;
struct bg_watch {
    // Any thread, or a signal handler, may set this. The work then fails soon, with "stopped.", and
    // a study that it was changing is good only for freeing.
    atomic_bool stop;
    // Called when a phase begins, advances and ends, from any thread that works. May be NULL.
    void (*changed)(bg_watch *self);

    // Any thread may read these. The texts are constants, and NULL between phases.
    _Atomic(const char *) phase, step, unit; // such as "Sampling", NULL and "plans"
    _Atomic uint64_t done, total;            // in units; a total of 0 is unknown
    _Atomic uint64_t costed;                 // plans, since the phase began
};

// Of the calling thread. The first takes NULL, and returns the watch that it replaces.
bg_watch *bg_watch_set(bg_watch *watch);
bg_watch *bg_watch_get(void);

// A long loop leaves early if this holds. It need not say why, or even fail: its phase does.
bool bg_stop_asked(void);
// Counts plans, as a sign of life. False if the work must stop.
bool bg_watch_costed(uint64_t plans);

// Only the outermost phase is shown, so any work may be a step of other work.
typedef struct {
    bg_watch *shown_on;
    bg_diag *diag;
    size_t earlier_messages;
} bg_phase;

bg_phase bg_phase_begin(const char *name, const char *unit, bg_diag *diag);
void bg_phase_reach(const bg_phase *phase, uint64_t done, uint64_t total);
void bg_phase_name_step(const bg_phase *phase, const char *step);
// One more unit of `total` is done, on any thread.
void bg_phase_advance(const bg_phase *phase, uint64_t total);
// Returns `status`, unless a stop was asked for. Then nothing that the phase found or said can be
// trusted, so it fails, and "stopped." replaces its messages.
bg_status bg_phase_end(const bg_phase *phase, bg_status status);

// Fails with "stopped" and then these words, in place of a bare "stopped." before it.
bg_status bg_fail_stopped(bg_diag *diag, const char *format, ...) G_GNUC_PRINTF(2, 3);
