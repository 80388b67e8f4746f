#!/bin/sh
# check.sh PROGRAM: fails if two ranks of a node share a GPU.
program=$1
here=$(dirname "$0")
launcher() { echo "$HIPLAB_LAUNCHER" | sed "s/{ranks}/$1/g"; }

# judge RANKS COMMAND...
judge() {
  ranks=$1
  shift
  if ! output=$("$@" 2>&1); then
    case $output in
      *InvalidDevice* | *"invalid device"*)
        echo "A rank asked for a device that it cannot see. $scene [no-such-device]" ;;
      *) echo "The program failed. [crash]" ;;
    esac
    echo "$output" | head -n 12
    exit 1
  fi
  echo "$output" | awk -v ranks="$ranks" -f "$here/placement.awk" || exit 1
}

case $HIPLAB_BACKEND in cpu | sim) on_cpu=yes ;; *) on_cpu= ;; esac
if [ "$on_cpu" ]; then export HIP_CPU_DEVICE_COUNT=16; fi
scene="Count its rank on its own node."
# shellcheck disable=SC2086,SC2046  # A launcher is several words.
if [ -n "$HIPLAB_LAUNCH_ALL" ]; then
  judge "$HIPLAB_RANKS" $HIPLAB_LAUNCH_ALL "$program"
elif [ "$on_cpu" ]; then
  unset ROCR_VISIBLE_DEVICES HIP_VISIBLE_DEVICES CUDA_VISIBLE_DEVICES
  export HIP_CPU_DEVICE_COUNT=4
  judge 4 $(launcher 4) "$program"
  scene="Here each rank sees one GPU, as under srun --gpus-per-task=1."
  # shellcheck disable=SC2016  # Each rank's own shell expands it.
  narrow='ROCR_VISIBLE_DEVICES=${OMPI_COMM_WORLD_LOCAL_RANK:-${MPI_LOCALRANKID:-${FLUX_TASK_LOCAL_ID:-$SLURM_LOCALID}}} exec "$0"'
  echo "With one visible GPU for each rank:"
  judge 2 $(launcher 2) sh -c "$narrow" "$program"
  scene="Here each of two nodes has two GPUs."
  export HIP_CPU_DEVICE_COUNT=2
  echo "On two nodes that take the ranks in turn, as under srun --distribution=cyclic:"
  judge 4 $(launcher 4) sh "$here/two-nodes.sh" "$program"
else
  gpus=$($(launcher 1) "$program" 2>&1 | awk '$1 == "rank" { print $10 }')
  if [ "$gpus" = 1 ]; then
    echo "It needs two GPUs: hiplab submit affinity --gpus 2; or none: hiplab check --backend cpu"
    exit 77
  fi
  judge "${gpus:-1}" $(launcher "${gpus:-1}") "$program"
fi
