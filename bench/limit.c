// For x86-64 with AVX2 or AVX-512. Prints the processor's peak of vector operations a second, the
// plans in a block, and then the address of each instruction run to draw and cost one block.
#include "workbench.h"

#include <stdio.h>

#if defined(__x86_64__) && defined(__linux__)
#include <omp.h>
#include <signal.h>
#include <sys/ptrace.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TURNS = 1 << 18, OPERATIONS_PER_TURN = 16, TRIES = 200, WARM_BLOCKS = 30 };

// Multiplications and additions in equal numbers, none of which waits for another.
#define TURN(r)                                                                                    \
    __asm__ volatile(".irp n, 1, 2, 3, 4, 5, 6, 7, 8\n vmulpd %%" r "0, %%" r "0, %%" r "\\n\n"    \
                     " vaddpd %%" r "0, %%" r "0, %%" r "9\n .endr" ::                             \
                         : "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9")

static double peak(bg_isa isa) {
    double best = 0;
    for (int try = 0; try < TRIES; try++) {
        double start = omp_get_wtime();
        __asm__ volatile("vxorpd %%ymm0, %%ymm0, %%ymm0" ::: "xmm0");
        for (int turn = 0; isa == BG_ISA_AVX512 && turn < TURNS; turn++)
            TURN("zmm");
        for (int turn = 0; isa == BG_ISA_AVX2 && turn < TURNS; turn++)
            TURN("ymm");
        __asm__ volatile("vzeroupper");
        double rate = TURNS * OPERATIONS_PER_TURN / (omp_get_wtime() - start);
        best = MAX(best, rate);
    }
    return best;
}

static _Noreturn void cost_blocks(const bg_job *job) {
    bg_sampler *sampler = bg_sampler_create(job->space, job->sampling);
    bg_draws *draws = bg_draws_create(job->space, false);
    bg_probe *probe = bg_probe_create(job->model, job->space->count, job->sampling.isa);
    if (!sampler || !draws || !probe || ptrace(PTRACE_TRACEME, 0, NULL, NULL) != 0)
        _exit(EXIT_FAILURE);
    probe->inputs.data = draws->values;
    for (uint64_t block = 0; block <= WARM_BLOCKS; block++) {
        if (block == WARM_BLOCKS)
            (void)raise(SIGSTOP);
        bg_sampler_draw(sampler, block, draws);
        bg_probe_evaluate(probe, BG_BLOCK);
    }
    _exit(EXIT_SUCCESS);
}

int main(int argc, char **argv) {
    if (argc != 2 || bg_isa_best() == BG_ISA_PORTABLE)
        return EXIT_FAILURE;
    bg_init();
    workbench self = workbench_load(argv[1], 1);
    printf("%.9g\n%d\n", peak(self.job.sampling.isa), BG_BLOCK);
    pid_t child = fork();
    if (child == 0)
        cost_blocks(&self.job);
    int status = -1;
    struct user_regs_struct registers;
    while (waitpid(child, &status, 0) == child && WIFSTOPPED(status) &&
           ptrace(PTRACE_GETREGS, child, NULL, &registers) == 0 &&
           ptrace(PTRACE_SINGLESTEP, child, NULL, NULL) == 0)
        printf("%llx\n", registers.rip);
    workbench_clear(&self);
    return status == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
#else
int main(void) {
    return EXIT_FAILURE;
}
#endif
