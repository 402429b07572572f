// What the library leaves of the process that calls it.
#include "api/calls.h"

#include <hdf5.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// A child that hangs is ended after this long.
enum { PATIENCE_SECONDS = 600 };

static pid_t fork_with_alarm(void) {
    (void)fflush(NULL);
    const pid_t child = fork();
    REQUIRE(child >= 0);
    if (child == 0)
        alarm(PATIENCE_SECONDS);
    return child;
}

static int status_of(pid_t child) {
    int status = 0;
    REQUIRE(waitpid(child, &status, 0) == child);
    return status;
}

TEST(a_hosts_own_hdf5_file_is_closed_when_it_exits) {
    const char *path = scratch_path("own.h5");
    const pid_t child = fork_with_alarm();
    if (child == 0) {
        bg_init();
        const hid_t file = H5Fcreate(path, H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT),
                    data = H5Dcreate2(file, "mine", H5T_NATIVE_INT, H5Screate(H5S_SCALAR),
                                      H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT);
        exit(H5Dwrite(data, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, &(int){317}) < 0);
    }
    CHECK(WIFEXITED(status_of(child)));
    int found = 0;
    const hid_t file = H5Fopen(path, H5F_ACC_RDONLY, H5P_DEFAULT),
                data = H5Dopen2(file, "mine", H5P_DEFAULT);
    H5Dread(data, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, &found);
    H5Dclose(data);
    H5Fclose(file);
    CHECK_EQUAL(found, 317);
}

// Small limits fail the closing of a dataset, and larger ones that of the file. LLVM's OpenMP needs
// a file of 1,024 bytes to start.
TEST(a_host_exits_normally_after_a_failure_to_write) {
    bg_problem *problem = uncertain_scenario();
    OK(bg_problem_set(problem, "plans", "100k", the_log()));
    for (rlim_t bytes = 1024; bytes < 1000000; bytes *= 8) {
        const pid_t child = fork_with_alarm();
        if (child == 0) {
            bg_results *results = NULL;
            (void)signal(SIGXFSZ, SIG_IGN);
            setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, bytes});
            if (bg_problem_run(problem, scratch_path("out"), &results, NULL) != BG_FAILED)
                abort();
            close(STDERR_FILENO); // HDF5 leaks what it could not close, which is no news
            exit(0);
        }
        const int status = status_of(child);
        CHECK_THAT(WIFEXITED(status), "signal %d at %d bytes", WTERMSIG(status), (int)bytes);
    }
}

TEST(a_child_of_fork_runs_on_several_threads_as_its_parent_did) {
    bg_problem *problem = uncertain_scenario();
    OK(bg_problem_set(problem, "threads", "3", the_log()));
    OK(bg_problem_set(problem, "plans", "20k", the_log()));
    const char *parents = json_in(run_of(problem, NULL)), *childs = NULL;
    const pid_t child = fork_with_alarm();
    if (child == 0) {
        bg_results *results = NULL;
        _exit(bg_problem_run(problem, NULL, &results, NULL) != BG_OK ||
              bg_results_json(results, &childs, NULL) != BG_OK || strcmp(childs, parents) != 0);
    }
    CHECK_EQUAL(status_of(child), 0);
}
