#include "run/runs.h"

#include "store/unfinished.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

ran succeed(ran result, const char *file, int line) {
    if (result.status != 0)
        abandon_test(text_of("exit status %d: %s", result.status, result.err), file, line);
    return result;
}

void check_fails(ran result, int status, const char *words, const char *file, int line) {
    check(result.status == status, file, line, "exit status %d: %s", result.status, result.err);
    check_text(unwrapped(result.err), words, false, file, line);
}

bool are_same(const char *first, const char *second) {
    return shell("diff -r %s %s", first, second).status == 0;
}

void flip_bit(const char *name, long offset) {
    int file = open(scratch_path(name), O_RDWR | O_CLOEXEC);
    REQUIRE(file >= 0);
    off_t at = offset < 0 ? lseek(file, offset, SEEK_END) : offset;
    char byte = 0;
    CHECK(pread(file, &byte, 1, at) == 1);
    byte ^= 4;
    CHECK(pwrite(file, &byte, 1, at) == 1);
    close(file);
}

GPid start_buygate(const char *arguments) {
    const char *line = text_of("exec '%s' %s >/dev/null 2>log", BUYGATE_PROGRAM, arguments);
    GPid child = 0;
    REQUIRE(g_spawn_async(scratch_path("."), (char *[]){"/bin/sh", "-c", (char *)line, NULL}, NULL,
                          G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &child, NULL));
    return child;
}

bool is_running(GPid child) {
    siginfo_t ended = {0};
    return waitid(P_PID, (id_t)child, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && !ended.si_pid;
}

int end_buygate(GPid child, int signal_number) {
    int status = 0;
    kill(child, signal_number);
    REQUIRE(waitpid(child, &status, 0) == child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

uint64_t plans_saved(const char *folder) {
    g_autoptr(bg_pool) pool = bg_pool_create();
    bg_saved_run saved;
    return bg_saved_run_read(scratch_path(folder), BG_CHECKPOINT_FILE, &saved, pool) ? 0
                                                                                     : saved.stored;
}

uint64_t wait_for_checkpoint(GPid child, const char *folder, uint64_t plans) {
    while (is_running(child) && plans_saved(folder) <= plans)
        g_usleep(5000);
    return plans_saved(folder);
}
