#!/bin/sh
# The job that `submit` starts once every shard has finished: PROGRAM SHARDS DIR [FLAGS]
#SBATCH --job-name=buygate-merge
#SBATCH --ntasks=1
#SBATCH --kill-on-invalid-dep=yes
set -eu
program=$1 shards=$2 folder=$3
shift 3
export OMP_NUM_THREADS="${SLURM_CPUS_PER_TASK:-$SLURM_CPUS_ON_NODE}"
# Named one by one, since an earlier run may have left more shards there.
for shard in $(seq 0 $((shards - 1))); do
    set -- "$@" "$folder/shards/$shard"
done
exec "$program" merge --output "$folder" "$@"
