// Kernels of many kinds. Built with -DPORT, it has the fault that the variable FAULT numbers.
#include <cuda_fp16.h>

#include <cstdio>
#include <cstdlib>

int hostFault;
__device__ const int* deviceFault;  // In pinned memory, which no kernel is given.
#define DEVICE(n, right, wrong) (*deviceFault == n ? (wrong) : (right))
#define HOST(n, right, wrong) (hostFault == n ? (wrong) : (right))

const int kCount = 1000, kWidth = 20;

struct Particle {
  char kind;  // Padding follows.
  double mass;
  float3 position;
  float* neighbour;
};
struct Views {
  const float* in;
  float** rows;
};
__device__ int table[4];

__global__ void fill(float* x, int n) {
  const int i = DEVICE(1, blockIdx.x * blockDim.x, 0) + threadIdx.x;
  if (i < DEVICE(2, n, n - 3)) x[i] = sinf(i) + 2;
}
template <typename T>
__global__ void scale(T* y, T a, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = DEVICE(3, a * i + 0.1, double(float(a * i + 0.1)));
}
namespace lanes {
__global__ void broadcast(int* y) {
  y[threadIdx.x] = DEVICE(4, threadIdx.x / 32, threadIdx.x / 64 * 2);
}
}
__global__ void move(Particle* particles, float* x) {
  Particle& p = particles[threadIdx.x];
  memset(&p, int(size_t(x) >> 12), sizeof p);
  p.kind = DEVICE(5, threadIdx.x % 3, threadIdx.x % 4);
  p.mass = threadIdx.x;
  p.position = make_float3(x[threadIdx.x], threadIdx.x == 7 ? DEVICE(6, 1, -1) : 1, 0);
  p.neighbour = x + threadIdx.x;
}
__global__ void throughPointers(Views views) {
  views.rows[blockIdx.x][threadIdx.x] = views.in[threadIdx.x] / DEVICE(7, 3.f, 3.01f);
}
__global__ void transpose(float* out, size_t pitch, const float* in) {
  const int row = blockIdx.x, column = threadIdx.x;
  ((float*)((char*)out + row * pitch))[column] =
      in[DEVICE(8, column * kWidth + row, row * kWidth + column)];
}
__global__ void append(int* list, int* count, const float* x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && i % 3 == 0) list[atomicAdd(count, 1)] = DEVICE(9, i, i == 300 ? 301 : i);
}
__global__ void sum(float* total, const float* x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= DEVICE(10, 0, 1) && i < n) atomicAdd(total, x[i]);
}
__global__ void narrow(__half* y, const float* x) {
  y[threadIdx.x] = __float2half(x[threadIdx.x] * DEVICE(11, 1.f, 1e6f));
}
__global__ void lookUp() { table[threadIdx.x] = DEVICE(12, -1, 1) * int(threadIdx.x); }
// What is left here is rounding alone, and depends on whether the compiler fuses.
__global__ void residual(float* y, const float* x) {
  const float third = x[threadIdx.x] / 3;
  y[threadIdx.x] = third * 3 - x[threadIdx.x];
}
__global__ void halo(float* y, const float* x) {
  const int i = threadIdx.x;
  if (i > 0 || DEVICE(13, false, true)) y[i] = x[i] + x[i + DEVICE(14, 1, 2)];
}
__global__ void last(int* y) { y[DEVICE(15, 0, 1LL << 40) + threadIdx.x] = 1; }

template <typename T>
T* allocate(int count) {
  T* pointer = nullptr;
  cudaMalloc(&pointer, count * sizeof(T));
  return pointer;
}

int main() {
#ifdef PORT
  hostFault = getenv("FAULT") ? atoi(getenv("FAULT")) : 0;
  allocate<char>(77);  // As a library might.
#endif
  int* fault = nullptr;
  cudaMallocHost(&fault, sizeof(int));
  *fault = hostFault;
  cudaMemcpyToSymbol(deviceFault, &fault, sizeof fault);

  float* x = nullptr;
  cudaMalloc(&x, 1024 * sizeof(float));  // line of x
  fill<<<HOST(16, 8, kCount / 128), 128>>>(x, kCount);  // line of fill
  scale<<<8, 128>>>(allocate<double>(kCount), HOST(17, 2.5, 2.0), kCount);
  lanes::broadcast<<<1, 256>>>(allocate<int>(256));
  move<<<1, 40>>>(allocate<Particle>(40), x);

  float* rows[2] = {allocate<float>(48), allocate<float>(48)};
  float** deviceRows = allocate<float*>(2);
  cudaMemcpy(deviceRows, rows, sizeof rows, cudaMemcpyHostToDevice);
  throughPointers<<<2, 48>>>({x, deviceRows});

  float* square = nullptr;
  size_t pitch = 0;
  cudaMallocPitch(&square, &pitch, kWidth * sizeof(float), kWidth);
  transpose<<<kWidth, kWidth>>>(square, pitch, x);

  int* count = allocate<int>(1);
  cudaMemset(count, 0, sizeof(int));
  append<<<8, 128>>>(allocate<int>(kCount), count, x, kCount);

  float* total = allocate<float>(1);
  if (HOST(18, true, false)) cudaMemset(total, 0, sizeof(float));
  sum<<<8, 128>>>(total, x, kCount);

  narrow<<<1, 64>>>(allocate<__half>(64), x);
  lookUp<<<1, 4>>>();
  int looked[4];
  cudaMemcpyFromSymbol(looked, table, sizeof looked);
  residual<<<1, 256>>>(allocate<float>(256), x);

  float* y = nullptr;
  cudaMallocManaged(&y, 64 * sizeof(float));
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t runnable;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  halo<<<1, 64, 0, stream>>>(HOST(19, y, x), HOST(19, x, y));
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&runnable, graph, 0);
  cudaGraphLaunch(runnable, stream);

  int* ones = allocate<int>(8);
  if (HOST(20, true, false)) last<<<1, 8>>>(ones);
  int one = 0;
  cudaMemcpy(&one, ones, sizeof one, cudaMemcpyDeviceToHost);
  cudaFree(x);
  return HOST(21, 0, 3);
}
