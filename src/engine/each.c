// All parallel work passes through here. It is a file of its own so that bench/span.c can replace
// it.
#include "engine/engine.h"

#include <pthread.h>

// libgomp keeps a team for each thread that has led one. After fork() the team is gone, and its
// leader would wait for it for ever. So in the child, that thread has a new one lead for it.
static _Thread_local bool survived_fork;

static void note_fork(void) {
    survived_fork = true;
}

__attribute__((constructor)) static void watch_for_forks(void) {
    pthread_atfork(NULL, NULL, note_fork);
}

typedef struct {
    size_t count;
    int threads;
    void (*task)(void *context, size_t index);
    void *context;
    bg_watch *watch;
} loop;

static void *lead(void *work) {
    const loop self = *(const loop *)work;
#pragma omp parallel for schedule(dynamic) num_threads(self.threads)
    for (size_t index = 0; index < self.count; index++) {
        bg_watch *own = bg_watch_set(self.watch);
        self.task(self.context, index);
        bg_watch_set(own);
    }
    return NULL;
}

void bg_engine_each(size_t count, int threads, void (*task)(void *context, size_t index),
                    void *context) {
    loop self = {count, count > 1 ? bg_engine_threads(threads) : 1, task, context, bg_watch_get()};
    if (survived_fork && self.threads > 1)
        g_thread_join(g_thread_new("leader", lead, &self));
    else
        lead(&self);
}
