#!/bin/sh
# One task of the array that `submit` starts: PROGRAM SHARDS DIR FILE [FLAGS]
#SBATCH --job-name=buygate-shard
#SBATCH --ntasks=1
#SBATCH --requeue
#SBATCH --open-mode=append
set -eu
program=$1 shards=$2 folder=$3
shift 3
export OMP_NUM_THREADS="${SLURM_CPUS_PER_TASK:-$SLURM_CPUS_ON_NODE}"
# With exec, Slurm's SIGTERM reaches the program, which saves its work.
exec "$program" run "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --resume \
    --output "$folder/shards/$SLURM_ARRAY_TASK_ID"
