#!/bin/sh
# two-nodes.sh PROGRAM: runs one of four ranks, which are dealt out to two nodes in turn.
rank=${OMPI_COMM_WORLD_RANK:-${PMI_RANK:-${FLUX_TASK_RANK:-$SLURM_PROCID}}}
export HIPLAB_NODE=$((rank % 2))
for name in OMPI_COMM_WORLD_LOCAL_RANK MPI_LOCALRANKID FLUX_TASK_LOCAL_ID SLURM_LOCALID; do
  if printenv "$name" > /dev/null; then export "$name=$((rank / 2))"; fi
done
exec "$1"
