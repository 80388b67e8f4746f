// Computes the energy of a signal, the sum of its squared samples, on both the GPU and the CPU.
#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

#include "energy.h"

static void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  std::exit(1);
}

int main() {
  const int count = 1000;
  std::vector<int> signal(count);
  int expected = 0;
  for (int i = 0; i < count; ++i) {
    signal[i] = i % 21 - 10;
    expected += signal[i] * signal[i];
  }

  int* samples = nullptr;
  int* total = nullptr;
  check(cudaMalloc(&samples, count * sizeof(int)));
  check(cudaMalloc(&total, sizeof(int)));
  check(cudaMemcpy(samples, signal.data(), count * sizeof(int), cudaMemcpyHostToDevice));
  check(cudaMemset(total, 0, sizeof(int)));
  addEnergy(samples, count, total);
  check(cudaGetLastError());

  int energy = 0;
  check(cudaMemcpy(&energy, total, sizeof(int), cudaMemcpyDeviceToHost));
  check(cudaFree(samples));
  check(cudaFree(total));
  std::printf("energy = %d, expected %d\n", energy, expected);
  return energy == expected ? 0 : 1;
}
