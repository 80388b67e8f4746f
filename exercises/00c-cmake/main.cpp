// primes FIRST COUNT: prints the primes among COUNT numbers from FIRST on.
#include <stdio.h>
#include <stdlib.h>

#include "mark_primes.h"

int main(int argc, char** argv) {
  int count = argc == 3 ? strtol(argv[2], nullptr, 10) : 0;
  if (count < 1) {
    fprintf(stderr, "usage: primes FIRST COUNT\n");
    return 2;
  }
  int first = strtol(argv[1], nullptr, 10);
  int* isPrime = (int*)malloc(count * sizeof(int));
  if (isPrime == nullptr) return 1;
  markPrimes(first, count, isPrime);
  for (int i = 0; i < count; ++i) {
    if (isPrime[i]) printf("%d\n", first + i);
  }
  free(isPrime);
  return 0;
}
