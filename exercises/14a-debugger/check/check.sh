#!/bin/sh
# check.sh PROGRAM SEED HIPLAB SHARE: runs the two scripts, and then the program, on fresh starts.
program=$1 seed=$2
PATH=$(dirname "$3"):$PATH

fail() {
  echo "$2 [$1]"
  exit 1
}

awk -v seed="$seed" -v secret=secret -f check/starts.awk > starts.txt
read -r place last wrapped < secret
rm secret

# The scripts always run on the CPU back end, whose debugger every machine can have.
hipcc-cpu -g -O0 -I "$4/solutions/harness" hailstones.hip -o hailstones || exit 1
if ! gdb -nx -batch -ex starti hailstones > gdb.log 2>&1; then
  echo "gdb may not start a program here: $(tail -n 1 gdb.log)"
  exit 77
fi

# shown SCRIPT FUNCTION VARIABLE: the variable's value where the script stops.
shown() {
  env -u HIP_CPU_REPORT -u HIP_CPU_COUNTERS gdb -nx -batch -x "$1" -ex "frame function $2" \
    -ex "printf \"shown %u\\n\", $3" hailstones 2> gdb.log | sed -n 's/^shown //p' | tail -n 1
}

thread=$(shown wrong-thread.gdb countSteps i)
[ -n "$thread" ] || fail wrong-thread "wrong-thread.gdb does not stop in the kernel. $(head -n 1 gdb.log)"
[ "$thread" = "$place" ] ||
  fail wrong-thread "With other starts, wrong-thread.gdb stops in thread $thread, and not in $place."

value=$(shown wrong-step.gdb stepsToOne value)
[ -n "$value" ] || fail wrong-step "wrong-step.gdb does not stop in a sequence. $(head -n 1 gdb.log)"
[ "$value" = "$last" ] || [ "$value" = "$wrapped" ] ||
  fail wrong-step "With other starts, wrong-step.gdb stops at $value, whose successor is right."

# Some published counts are spoilt, so that the program cannot simply say that none is wrong.
spoilt=$((1 + seed % 7))
awk -v spoilt="$spoilt" 'NR <= spoilt { $2++ } 1' starts.txt > spoilt.txt && mv spoilt.txt starts.txt
said=$("$program" 2>&1)
case $said in
  *"Wrong counts: $spoilt of 128"*) echo "Both scripts stop at the fault, and mended.hip is right." ;;
  *) fail still-wrong "$spoilt of the check's published counts are wrong, but mended.hip says: $said" ;;
esac
