// What hipBLAS and ROCm's textures do that the conformance programs, being CUDA, cannot show.
#include <hip/hip_runtime.h>
#include <hipblas/hipblas.h>
#include <roctracer/roctx.h>

#include <cmath>
#include <vector>

#define EXPECT(...) \
  if (!(__VA_ARGS__)) printf("line %d: %s\n", __LINE__, #__VA_ARGS__)

template <typename T>
struct Device {
  explicit Device(size_t size) : size(size) { hipMalloc(&data, size * sizeof(T)); }
  Device(const std::vector<T>& values) : Device(values.size()) {
    hipblasSetVector(size, sizeof(T), values.data(), 1, data, 1);
  }
  ~Device() { hipFree(data); }
  operator T*() const { return data; }
  std::vector<T> values() const {
    std::vector<T> copy(size);
    hipblasGetVector(size, sizeof(T), data, 1, copy.data(), 1);
    return copy;
  }
  T* data;
  size_t size;
};
using Floats = std::vector<float>;

hipblasHandle_t handle;
const float one = 1, zero = 0;
const hipblasOperation_t plain = HIPBLAS_OP_N;

void statuses() {
  const Device<float> a(Floats{1, 2, 3, 4}), c(4);
  const auto product = [&](hipblasComputeType_t compute) {
    return hipblasGemmEx_v2(handle, plain, plain, 2, 2, 2, &one, a, HIP_R_32F, 2, a, HIP_R_32F, 2, &zero, c, HIP_R_32F, 2, compute, HIPBLAS_GEMM_DEFAULT);
  };
  EXPECT(product(HIPBLAS_COMPUTE_32F) == HIPBLAS_STATUS_SUCCESS);
  EXPECT(c.values() == Floats{7, 10, 15, 22});
  EXPECT(product(HIPBLAS_COMPUTE_32F_FAST_TF32) == HIPBLAS_STATUS_NOT_SUPPORTED);
  EXPECT(hipblasGemmEx(handle, HIPBLAS_OP_T, plain, 2, 2, 2, &one, a, HIPBLAS_R_32F, 2, a, HIPBLAS_R_32F, 2, &zero, c, HIPBLAS_R_32F, 2, HIPBLAS_R_32F, HIPBLAS_GEMM_DEFAULT) == HIPBLAS_STATUS_SUCCESS);
  EXPECT(hipblasSgemm(handle, hipblasOperation_t(1), plain, 2, 2, 2, &one, a, 2, a, 2, &zero, c, 2) == HIPBLAS_STATUS_INVALID_ENUM);
  EXPECT(c.values() == Floats{5, 11, 11, 25});
  EXPECT(hipblasSetMathMode(handle, HIPBLAS_TF32_TENSOR_OP_MATH) == HIPBLAS_STATUS_NOT_SUPPORTED);
  EXPECT(hipblasCreate(nullptr) == HIPBLAS_STATUS_HANDLE_IS_NULLPTR);

  const Device<hipblasComplex> z(std::vector<hipblasComplex>{{1, 2}, {3, 4}});
  hipblasComplex dot;
  hipblasCdotu(handle, 2, z, 1, z, 1, &dot);
  EXPECT(dot.real() == -10 && dot.imag() == 28);
}

// What a routine does not read may be unwritten, or no number.
void unreadOperands() {
  const Device<float> triangle(4), x(Floats{1, 2}), y(Floats{NAN, NAN}), unwritten(4);
  hipMemcpy(triangle + 1, &one, sizeof one, hipMemcpyHostToDevice);
  hipblasStrsv(handle, HIPBLAS_FILL_MODE_LOWER, plain, HIPBLAS_DIAG_UNIT, 2, triangle, 2, x, 1);
  EXPECT(x.values() == Floats{1, 1});
  hipblasSgemv(handle, plain, 2, 2, &zero, unwritten, 2, unwritten, 1, &zero, y, 1);
  EXPECT(y.values() == Floats{0, 0});
}

// Large enough for Eigen to work in blocks, and a band that would not fit in memory as a square.
void largeOperands() {
  const int n = 150, length = 300000;
  std::vector<double> values(n * n);
  for (int i = 0; i < n * n; ++i) values[i] = i % n == i / n ? n : i % 7 - 3;
  const Device<double> a(values), b(n * n);
  const double factor = 1;
  hipblasDtrmm(handle, HIPBLAS_SIDE_RIGHT, HIPBLAS_FILL_MODE_UPPER, HIPBLAS_OP_T, HIPBLAS_DIAG_NON_UNIT, n, n, &factor, a, n, a, n, b, n);
  hipblasDtrsm(handle, HIPBLAS_SIDE_RIGHT, HIPBLAS_FILL_MODE_UPPER, HIPBLAS_OP_T, HIPBLAS_DIAG_NON_UNIT, n, n, &factor, a, n, b, n);
  const std::vector<double> solved = b.values();
  for (int i = 0; i < n * n; ++i) EXPECT(std::fabs(solved[i] - values[i]) < 1e-10);

  const Device<float> band(Floats(2 * length, 1)), x(Floats(length, 1));
  hipblasStbsv(handle, HIPBLAS_FILL_MODE_LOWER, plain, HIPBLAS_DIAG_UNIT, length, 1, band, 2, x, 1);
  float sum = 0;
  hipblasSasum(handle, length, x, 1, &sum);
  EXPECT(sum == length / 2);
}

// A graph keeps the value that alpha had at the call.
void capturedCalls() {
  const Device<float> x(Floats{1, 2});
  hipStream_t stream;
  hipStreamCreate(&stream);
  hipblasSetStream(handle, stream);
  hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal);
  float alpha = 3;
  hipblasSscal(handle, 2, &alpha, x, 1);
  alpha = 0;
  hipGraph_t graph;
  hipGraphExec_t runnable;
  hipStreamEndCapture(stream, &graph);
  hipGraphInstantiate(&runnable, graph, nullptr, nullptr, 0);
  for (int i = 0; i < 2; ++i) hipGraphLaunch(runnable, stream);
  EXPECT(x.values() == Floats{9, 18});
  hipblasSetStream(handle, nullptr);
}

__global__ void readImages(float* out, hipTextureObject_t texture, hipSurfaceObject_t surface) {
  out[0] = tex2Dgather<float4>(texture, 1, 1, 0).x;
  out[1] = tex2Dgather<float4>(texture, 1, 1, 1).x;
  float4 outside;
  surf2Dread(&outside, surface, 0, 7);
  out[2] = outside.x;
}

void images() {
  const hipChannelFormatDesc format = hipCreateChannelDesc<float4>();
  const float4 texel = {1, 2, 3, 4};
  hipResourceDesc resource = {};
  hipMallocArray(&resource.res.array.array, &format, 1, 1, hipArraySurfaceLoadStore);
  hipMemcpy2DToArray(resource.res.array.array, 0, 0, &texel, 16, 16, 1, hipMemcpyHostToDevice);
  const hipTextureDesc sampling = {};
  hipTextureObject_t texture;
  hipSurfaceObject_t surface;
  hipCreateTextureObject(&texture, &resource, &sampling, nullptr);
  hipCreateSurfaceObject(&surface, &resource);
  const Device<float> out(3);
  readImages<<<1, 1>>>(out, texture, surface);
  hipDestroyTextureObject(texture);
  hipDestroySurfaceObject(surface);
  EXPECT(out.values() == Floats{4, 1, 0});
  hipFreeArray(resource.res.array.array);
}

int main() {
  hipblasCreate(&handle);
  EXPECT(roctxRangePush("all") == 0);
  const roctx_range_id_t id = roctxRangeStart("unnested");
  EXPECT(roctxRangePush("statuses") == 1);
  statuses();
  EXPECT(roctxRangePop() == 1);
  roctxRangeStop(id);
  roctxMark("here");
  unreadOperands();
  largeOperands();
  capturedCalls();
  images();
  hipblasDestroy(handle);
}
