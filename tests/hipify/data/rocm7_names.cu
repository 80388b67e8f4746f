// Names that ROCm 7.2 has and 6.4 does not.
#include <cuda_fp4.h>
#include <cufftw.h>

__global__ void narrow(float* value) { *value = float(__nv_fp4_e2m1(*value)); }

void launch(float* value, cudaStream_t stream) {
  cudaStreamAttrValue attribute{};
  attribute.priority = 1;
  cudaStreamSetAttribute(stream, cudaStreamAttributePriority, &attribute);
  cudaLaunchConfig_t configuration{};
  configuration.gridDim = configuration.blockDim = dim3(1);
  configuration.stream = stream;
  cudaLaunchKernelEx(&configuration, narrow, value);
}

void transform(cufftComplex* data) {
  fftwf_complex* values = reinterpret_cast<fftwf_complex*>(data);
  fftwf_plan plan = fftwf_plan_dft_1d(8, values, values, FFTW_INVERSE, FFTW_ESTIMATE);
  fftwf_execute(plan);
  fftwf_destroy_plan(plan);
  puts("done");
}
