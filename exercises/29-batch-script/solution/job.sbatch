#!/bin/bash
#SBATCH --account=project_465000001
#SBATCH --partition=small-g
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=4
#SBATCH --gpus-per-node=4
#SBATCH --time=00:05:00

set -e # Stop at the first command that fails, and never run an old program.
module load PrgEnv-amd craype-accel-amd-gfx90a rocm
CC -x hip census.hip -o census
srun ./census
