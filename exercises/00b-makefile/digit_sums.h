#pragma once

// Sets sums[i] to the sum of the digits of first + i. The array is in the host's memory.
void digitSums(int first, int count, int* sums);
