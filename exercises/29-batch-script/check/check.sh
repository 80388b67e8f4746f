#!/bin/sh
# check.sh HIPLAB: rehearses the job, and counts the tasks that had GPUs.
PATH=$(dirname "$1"):$PATH

if ! bash rehearse job.sbatch > job.out 2>&1; then
  tail -n 12 job.out
  exit 1
fi
head -n 12 job.out
# Each task of each node, with all four GPUs or with one of its own.
places=$(sed -nE 's/^task ([0-7]) on node ([01]) sees [14] GPUs with 64 lanes$/\1\2/p' job.out | sort | xargs)
if grep -q '^task ?' job.out; then
  echo "The program ran once, on the first node. Start it with srun. [no-srun]"
elif [ ! -x census ]; then
  echo "The job must build the program census. [not-built]"
elif [ "$places" != "00 10 20 30 41 51 61 71" ]; then
  echo "There must be two nodes, each with four tasks and four GPUs. [wrong-shape]"
else
  exit 0
fi
exit 1
