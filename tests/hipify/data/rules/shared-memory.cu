constexpr int kRows = 128;
struct Range { float low = 0; };
struct Empty { float low; __device__ Empty() {} };
__global__ void tiles() {
  __shared__ double big[128][128];  // expect: shared-memory
  __shared__ float fits[128][128];
  __shared__ Range ranges[4];  // expect: shared-memory
  __shared__ Empty fine;
}
void run(int bytes) {
  tiles<<<1, 1, kRows * kRows * sizeof(double)>>>();  // expect: shared-memory
  tiles<<<1, 1, 65536>>>();
  cudaFuncSetAttribute(tiles, cudaFuncAttributeMaxDynamicSharedMemorySize, 98304);  // expect: shared-memory
  cudaFuncSetAttribute(tiles, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);  // expect: shared-memory
  cudaFuncSetAttribute(tiles, cudaFuncAttributeMaxDynamicSharedMemorySize, kRows);
}
