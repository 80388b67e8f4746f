// CUDA 12 removed texture references. textures.txt holds what its manual says that this prints.
// With LINEAR_ONLY it reads only linear memory, which needs no image hardware.
#include <cstdio>

texture<float> line;
static texture<int2, cudaTextureType1D, cudaReadModeElementType> pairs;
texture<char2, 1, cudaReadModeNormalizedFloat> fractions;
texture<float, 2> image, pitched;

__device__ float twice(texture<float> reference, int i) { return 2 * tex1Dfetch(reference, i); }

__global__ void fetch(float* out) {
  out[0] = tex1Dfetch(line, 1) + twice(line, 2);
  out[1] = tex1Dfetch(line, 3) + tex1Dfetch(line, -1);
  out[2] = tex1Dfetch(pairs, 1).y;
  out[3] = tex1Dfetch(fractions, 0).x + tex1Dfetch(fractions, 0).y * 4;
}

#ifndef LINEAR_ONLY
__global__ void sample(float* out) {
  out[0] = tex2D(image, 0.5F, 0.25F);
  out[1] = tex2D(image, 1.25F, 1.75F);
  out[2] = tex2D(pitched, 1, 1);
  out[3] = tex2D(pitched, 9, 0);
}
#endif

template <typename T, size_t Count>
T* onDevice(const T (&values)[Count]) {
  T* copy = nullptr;
  cudaMalloc(&copy, sizeof values);
  cudaMemcpy(copy, values, sizeof values, cudaMemcpyHostToDevice);
  return copy;
}

void show(const float* out) {
  float seen[4] = {};
  cudaMemcpy(seen, out, sizeof seen, cudaMemcpyDeviceToHost);
  printf("%g %g %g %g\n", seen[0], seen[1], seen[2], seen[3]);
}

int main() {
  const float numbers[] = {1, 2, 4, 8};
  float* out = onDevice(numbers);
  float* first = onDevice(numbers);
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<int2>();
  cudaBindTexture(0, line, first, 3 * sizeof(float));
  cudaBindTexture(NULL, &pairs, onDevice({1, 2, 3, 4}), &format, 16);
  cudaBindTexture(0, fractions, onDevice<signed char>({-128, 127}));
  fetch<<<1, 1>>>(out);
  // The launch above keeps the first binding.
  cudaBindTexture(0, line, onDevice({10.0F, 20.0F, 40.0F, 80.0F}), sizeof numbers);
  show(out);
  fetch<<<1, 1>>>(out);
  show(out);
  cudaUnbindTexture(line);

#ifndef LINEAR_ONLY
  cudaArray* array = nullptr;
  cudaMallocArray(&array, &image.channelDesc, 2, 2);
  image.normalized = true;
  image.filterMode = cudaFilterModeLinear;
  image.addressMode[0] = cudaAddressModeWrap;
  cudaBindTextureToArray(image, array);
  cudaMemcpy2DToArray(array, 0, 0, numbers, 8, 8, 2, cudaMemcpyHostToDevice);
  float* rows = nullptr;
  size_t pitch = 0;
  cudaMallocPitch((void**)&rows, &pitch, 8, 2);
  cudaMemcpy2D(rows, pitch, numbers, 8, 8, 2, cudaMemcpyHostToDevice);
  cudaBindTexture2D(0, pitched, rows, 2, 2, pitch);
  sample<<<1, 1>>>(out);
  show(out);
#endif
}
