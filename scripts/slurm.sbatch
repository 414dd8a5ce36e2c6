#!/usr/bin/env bash
# Runs a config on several machines of a Slurm cluster, from the root of a built checkout:
#
#   sbatch scripts/slurm.sbatch study.toml results/study [FLAGS]
#
# Submit the same line again to go on after a time limit or a lost machine. The checkout, the input
# files and the results folder must be on a file system that the machines share.
#
#SBATCH --job-name=playout
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=1
#SBATCH --exclusive
#SBATCH --time=04:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

config=${1:?give a config, and a results folder}
folder=${2:?give a results folder}
again=$(printf ' %q' "$@")
shift 2

# Once mpirun is told to stop, it may drop what the ranks print. So this script says how to resume.
trap 'echo "playout: stopped; to go on, submit this script again with:$again" >&2; exit 130' TERM

# One rank for each machine, free to use all of its cores. --resume also starts a new folder.
mpirun --bind-to none "${PLAYOUT:-build/playout}" run "$config" --out "$folder" --resume "$@"
