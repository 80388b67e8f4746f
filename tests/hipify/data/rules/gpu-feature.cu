// offload-arch: gfx942:xnack+
#include <cublas_v2.h>
#include <cuda_fp8.h>
__global__ void read(cudaTextureObject_t image, float* out) {
  *out = tex2D<float>(image, 0, 0);  // expect: gpu-feature
  *out = float(__nv_fp8_e4m3(*out));  // expect: gpu-feature
}
void prepare(cudaTextureObject_t* image, Loader loader) {
  cudaCreateTextureObject(image, &resource, &sampler, nullptr);  // expect: gpu-feature
  __nv_fp8_e4m3 onHost(1.0f);
  loader.tex3D(onHost);
}
// gives: hipCreateTextureObject(image
