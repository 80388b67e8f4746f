#pragma once

// Sets isPrime[i] to 1 if first + i is a prime, and else to 0. The array is in the host's memory.
void markPrimes(int first, int count, int* isPrime);
