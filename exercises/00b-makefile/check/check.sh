#!/bin/sh
# check.sh PROGRAM SEED: runs the program, and then asks make what it would do after each change.
program=$1 first=$(($2 % 1000000000))
PATH=$program.tools:$PATH
unset MAKEFLAGS

fail() {
  echo "$2 [$1]"
  exit 1
}

"$program" "$first" 1000 > printed || exit 1
awk -v first="$first" 'BEGIN {
  for (n = first; n < first + 1000; n++) {
    sum = 0
    for (rest = n; rest > 0; rest = int(rest / 10)) sum += rest % 10
    printf "%d %d\n", n, sum
  }
}' > expected
[ "$(cat printed)" = "$(cat expected)" ] ||
  fail wrong-output "./digits $first 1000 does not print the sums of the digits."

# The commands that make would run, with continued lines joined.
planned() { make -n "$@" 2>&1 | sed -e ':a' -e '/\\$/{N;s/\\\n//;ba' -e '}'; }

# after FILE SOURCE...: a change to FILE must compile just these sources, and link.
after() {
  changed=$1
  shift
  plan=$(planned -W "$changed")
  for source in main.cpp digit_sums.hip; do
    case " $* " in
      *" $source "*) echo "$plan" | grep -qF "$source" ||
        fail stale-object "After a change to $changed, make does not compile $source again." ;;
      *) ! echo "$plan" | grep -qF "$source" ||
        fail needless-work "After a change to $changed, make compiles $source too, which does not use it." ;;
    esac
  done
  echo "$plan" | grep -qw digits ||
    fail stale-program "After a change to $changed, make does not link digits again."
}

! planned | grep -qE 'main\.cpp|digit_sums\.hip|-o *digits' ||
  fail needless-work "make builds again when nothing has changed. Name each rule after the file that it makes."
after main.cpp main.cpp
after digit_sums.hip digit_sums.hip
after digit_sums.h main.cpp digit_sums.hip
after check.h digit_sums.hip

planned -B ARCH=gfx906 | grep -F digit_sums.hip | grep -qF -e --offload-arch=gfx906 ||
  fail fixed-target "make ARCH=gfx906 does not compile digit_sums.hip with --offload-arch=gfx906."

rm -rf ../tmp/cleaned && mkdir -p ../tmp && cp -Rp . ../tmp/cleaned && cd ../tmp/cleaned || exit 1
make -s clean > /dev/null 2>&1 || fail no-clean "make clean fails."
[ -z "$(find . -name digits -o -name '*.o')" ] ||
  fail no-clean "make clean leaves the program or an object behind."
for source in GNUmakefile main.cpp digit_sums.hip digit_sums.h check.h; do
  [ -f "$source" ] || fail no-clean "make clean deletes $source."
done
echo "The program is right, and make builds just what each change needs."
