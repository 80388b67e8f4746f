#!/bin/sh
# check.sh PROGRAM SEED: runs the program, and then the project's tests with a GPU and without one.
program=$1 first=$(($2 % 1000000))

fail() {
  echo "$2 [$1]"
  exit 1
}

"$program" "$first" 1000 > printed || exit 1
awk -v first="$first" 'BEGIN {
  for (n = first; n < first + 1000; n++) {
    for (divisor = 2; divisor * divisor <= n && n % divisor != 0; divisor++) {}
    if (n >= 2 && divisor * divisor > n) printf "%d\n", n
  }
}' > expected
[ "$(cat printed)" = "$(cat expected)" ] ||
  fail wrong-output "primes $first 1000 does not print the primes."

cd "$program.build" || exit 1
[ "$(find . -name 'mark_primes*.o' | wc -l)" -le 1 ] ||
  fail compiled-twice "mark_primes.hip is compiled for each program. Make it a library."
ctest -N | grep -q '^ *Test *#' ||
  fail no-test "The program is right, but ctest finds no test. It needs enable_testing() and add_test()."
if ! log=$(ctest --output-on-failure 2>&1); then
  echo "A test fails. [test-fails]"
  echo "$log"
  exit 1
fi
! HIP_CPU_DEVICE_COUNT=0 HIP_VISIBLE_DEVICES=-1 CUDA_VISIBLE_DEVICES=-1 ctest > /dev/null 2>&1 ||
  fail empty-test "The tests pass even with the GPU taken away, so they do not test the kernel."
echo "The program is right, and ctest tests the kernel."
