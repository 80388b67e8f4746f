// A test is a program that ends with status 0 only if all is well.
#include <stdio.h>

#include "mark_primes.h"

int main() {
  int isPrime[300];
  markPrimes(0, 300, isPrime);
  int found = 0;
  for (int flag : isPrime) found += flag;
  printf("%d primes below 300; there are 62\n", found);
  return found == 62 ? 0 : 1;
}
