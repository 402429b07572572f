#include "run/runs.h"

#define SUBMIT "'" SOURCE_ROOT "/runs/slurm/submit'"

// An sbatch that runs the job's script at once, for each task of an array.
static const char STAND_IN[] =
    "#!/bin/sh\n"
    "echo \"$*\" >>submitted\n"
    "last=0\n"
    "while case $1 in --array=*) last=${1##*-} ;; --*) ;; *) false ;; esac; do shift; done\n"
    "for task in $(seq 0 $last); do\n"
    "    SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_ON_NODE=1 sh \"$@\" >/dev/null || exit\n"
    "done\n"
    "echo '41;cluster'\n";

TEST(submit_passes_each_flag_to_its_job) {
    scratch_file("bin/sbatch", STAND_IN);
    const char *flags = "-n 9000 --no-report --set 'own.lead_months=2 to 6'";
    ran result = shell("chmod +x bin/sbatch && PATH=\"$PWD/bin:$PATH\" SLURM_FLAGS=--time=5 " SUBMIT
                       " 3 'my 100%%' " REFERENCE " %s",
                       flags);
    CHECK_THAT(result.status == 0, "%s", result.err);
    CHECK_CONTAINS(read_text(scratch_path("submitted")),
                   "--time=5 --dependency=afterok:41 --output=my 100%%/logs/merge.log");
    SUCCEED("run " REFERENCE " %s -o whole", flags);
    CHECK(are_same("whole/summary.json", "'my 100%/summary.json'"));
    CHECK_FAILS(shell(SUBMIT " many out " REFERENCE), 2, "SHARDS must be a whole number");
}

// Opt-in, since it needs Debian's slurmctld, slurmd, slurm-client, munge and iproute2: set
// BUYGATE_TEST_SLURM=1.
TEST(a_cancelled_job_array_resumes_and_merges_under_slurm) {
    if (!g_getenv("BUYGATE_TEST_SLURM")) {
        (void)fputs("SKIPPED, nothing checked (set BUYGATE_TEST_SLURM=1) ... ", stdout);
        return;
    }
    const char *flags = "-n 30M --store none --no-report";
    ran result = shell("'" SOURCE_ROOT "/tests/run/with-slurm' '" SOURCE_ROOT
                       "/tests/run/slurm-trial' " SUBMIT " out " REFERENCE " %s",
                       flags);
    CHECK_THAT(result.status == 0, "%s", result.err);
    CHECK_CONTAINS(unwrapped(shell("cat out/logs/shard-*").out), "with --resume");
    SUCCEED("run " REFERENCE " %s -o whole", flags);
    CHECK(are_same("whole/summary.json", "out/summary.json"));
}
