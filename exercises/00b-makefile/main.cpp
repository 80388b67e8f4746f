// digits FIRST COUNT: prints COUNT numbers from FIRST on, each with the sum of its digits.
#include <stdio.h>
#include <stdlib.h>

#include "digit_sums.h"

int main(int argc, char** argv) {
  int count = argc == 3 ? strtol(argv[2], nullptr, 10) : 0;
  if (count < 1) {
    fprintf(stderr, "usage: digits FIRST COUNT\n");
    return 2;
  }
  int first = strtol(argv[1], nullptr, 10);
  int* sums = (int*)malloc(count * sizeof(int));
  if (sums == nullptr) return 1;
  digitSums(first, count, sums);
  for (int i = 0; i < count; ++i) printf("%d %d\n", first + i, sums[i]);
  free(sums);
  return 0;
}
