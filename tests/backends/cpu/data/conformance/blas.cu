// Every routine of cuBLAS that the CPU back end has, on small whole numbers.
#include <cublas_v2.h>

#include <cmath>
#include <type_traits>

#include "conformance.h"

constexpr int kValues = 384;
constexpr int kStride = 64;

// Managed memory that a call sees as fresh numbers of whichever type it asks for.
struct Operand {
  enum Part { kUnused, kHalf, kBfloat, kFloat, kDouble, kByte, kInt };

  template <typename T>
  operator T*() {
    using Plain = std::remove_const_t<T>;
    const bool single = std::is_same_v<Plain, float> || std::is_same_v<Plain, cuComplex>;
    const Part whole = std::is_same_v<Plain, int> ? kInt : kDouble;
    return static_cast<T*>(as(sizeof(T) == 2 ? kHalf : single ? kFloat : whole));
  }

  void* as(Part type) {
    part = type;
    for (int i = 0; i < kValues; ++i) {
      const unsigned bits = scramble(seed * kValues + i) >> 8;
      const float value = (bits & 1 ? 1.0f : -1.0f) * (1 + (bits >> 1) % range);
      if (part == kHalf) view<__half>()[i] = __float2half(value);
      if (part == kBfloat) std::memcpy(view<short>() + i, reinterpret_cast<const short*>(&value) + 1, 2);
      if (part == kFloat) view<float>()[i] = value;
      if (part == kDouble) view<double>()[i] = value;
      if (part == kByte) view<signed char>()[i] = value;
      if (part == kInt) view<int>()[i] = value;
    }
    return memory.data;
  }

  double at(int i) {
    if (part == kHalf) return __half2float(view<__half>()[i]);
    if (part == kBfloat) return view<unsigned short>()[i];
    if (part == kByte) return view<signed char>()[i];
    if (part == kInt) return view<int>()[i];
    return part == kFloat ? view<float>()[i] : view<double>()[i];
  }

  template <typename T>
  T* view() {
    return reinterpret_cast<T*>(memory.data);
  }

  int seed;
  unsigned range = 2;
  Part part = kUnused;
  Array<double> memory{kValues};
};

// Pointers to two matrices of an operand, in the opposite order.
struct Batch {
  template <typename T>
  operator T* const*() {
    T* first = operand;
    return reinterpret_cast<T* const*>(of(first, sizeof(T)));
  }
  void** of(const void* first, size_t size) {
    pointers[1] = const_cast<void*>(first);
    pointers[0] = static_cast<char*>(pointers[1]) + kStride * size;
    return pointers.data;
  }

  Operand& operand;
  Array<void*> pointers{2};
};

cublasHandle_t handle;
// `keep` is BLAS's beta, a name that the <math.h> of g++ 8 takes for itself.
Operand a{1}, b{2}, c{3}, alpha{4, 3}, keep{6, 3}, result{7}, wide{8, 61};
Batch as{a}, bs{b}, cs{c}, wides{wide};

// The hash covers every operand, to a precision that the order of a sum cannot change.
void report(const char* routine, cublasStatus_t status) {
  cudaDeviceSynchronize();
  long long digest = 0;
  for (Operand* operand : {&a, &b, &c, &alpha, &keep, &result, &wide}) {
    for (int i = 0; operand->part != Operand::kUnused && i < kValues; ++i)
      digest = (digest * 31 + std::llround(operand->at(i) * 8.31)) % 1000000007;
    operand->part = Operand::kUnused;
  }
  // Without the vendor's prefix and any _v2, the translation prints the same.
  const char* name = std::strstr(routine, "blas") + 4;
  std::printf("%.*s: %lld%s\n", int(std::strcspn(name, "_")), name, digest, status == CUBLAS_STATUS_SUCCESS ? "" : ", refused");
}

#define ONE(f, ...) report(#f, f(handle, __VA_ARGS__))
#define TWO(f, g, ...) ONE(f, __VA_ARGS__), ONE(g, __VA_ARGS__)
#define FOUR(s, d, c, z, ...) TWO(s, d, __VA_ARGS__), TWO(c, z, __VA_ARGS__)

constexpr cublasOperation_t opN = CUBLAS_OP_N, opT = CUBLAS_OP_T, opC = CUBLAS_OP_C;
constexpr cublasFillMode_t upper = CUBLAS_FILL_MODE_UPPER, lower = CUBLAS_FILL_MODE_LOWER;
constexpr cublasSideMode_t left = CUBLAS_SIDE_LEFT, right = CUBLAS_SIDE_RIGHT;
constexpr cublasDiagType_t unit = CUBLAS_DIAG_UNIT, stored = CUBLAS_DIAG_NON_UNIT;

void level1(int n, int inc) {
  std::printf("n = %d, inc = %d\n", n, inc);
  FOUR(cublasSaxpy, cublasDaxpy, cublasCaxpy, cublasZaxpy, n, alpha, a, inc, b, 3);
  FOUR(cublasScopy, cublasDcopy, cublasCcopy, cublasZcopy, n, a, 1, b, inc);
  FOUR(cublasSswap, cublasDswap, cublasCswap, cublasZswap, n, a, inc, b, 1);
  FOUR(cublasSdot, cublasDdot, cublasCdotu, cublasZdotu, n, a, inc, b, 1, result);
  TWO(cublasCdotc, cublasZdotc, n, a, inc, b, 1, result);
  FOUR(cublasSrot, cublasDrot, cublasCrot, cublasZrot, n, a, inc, b, 1, alpha, keep);
  TWO(cublasCsrot, cublasZdrot, n, a, inc, b, 1, alpha, keep);
  FOUR(cublasSscal, cublasDscal, cublasCscal, cublasZscal, n, alpha, a, inc);
  TWO(cublasCsscal, cublasZdscal, n, alpha, a, inc);
  FOUR(cublasSasum, cublasDasum, cublasScasum, cublasDzasum, n, a, inc, result);
  if (inc > 0) FOUR(cublasSnrm2, cublasDnrm2, cublasScnrm2, cublasDznrm2, n, a, inc, result);
  FOUR(cublasIsamax, cublasIdamax, cublasIcamax, cublasIzamax, n, wide, inc, result);
  FOUR(cublasIsamin, cublasIdamin, cublasIcamin, cublasIzamin, n, a, inc, result);
}

void general(cublasOperation_t op, cublasOperation_t other, cublasSideMode_t side) {
  FOUR(cublasSgemv, cublasDgemv, cublasCgemv, cublasZgemv, op, 3, 5, alpha, a, 6, b, -2, keep, c, 3);
  FOUR(cublasSgbmv, cublasDgbmv, cublasCgbmv, cublasZgbmv, op, 6, 5, 2, 1, alpha, a, 5, b, 1, keep, c, -1);
  FOUR(cublasSgemvBatched, cublasDgemvBatched, cublasCgemvBatched, cublasZgemvBatched, op, 3, 5, alpha, as, 6, bs, 2, keep, cs, 1, 2);
  FOUR(cublasSgemvStridedBatched, cublasDgemvStridedBatched, cublasCgemvStridedBatched, cublasZgemvStridedBatched, op, 3, 5, alpha, a, 6, 40, b, 1, 0, keep, c, 1, 9, 3);
  FOUR(cublasSgemm, cublasDgemm, cublasCgemm, cublasZgemm, op, other, 3, 4, 5, alpha, a, 6, b, 7, keep, c, 4);
  FOUR(cublasSgemmBatched, cublasDgemmBatched, cublasCgemmBatched, cublasZgemmBatched, op, other, 3, 4, 5, alpha, as, 6, bs, 7, keep, cs, 4, 2);
  FOUR(cublasSgemmStridedBatched, cublasDgemmStridedBatched, cublasCgemmStridedBatched, cublasZgemmStridedBatched, op, other, 3, 4, 5, alpha, a, 6, 40, b, 7, 0, keep, c, 4, 20, 3);
  ONE(cublasHgemm, op, other, 3, 4, 5, alpha, a, 6, b, 7, keep, c, 4);
  ONE(cublasHgemmBatched, op, other, 3, 4, 5, alpha, as, 6, bs, 7, keep, cs, 4, 2);
  ONE(cublasHgemmStridedBatched, op, other, 3, 4, 5, alpha, a, 6, 40, b, 7, 0, keep, c, 4, 20, 3);
  FOUR(cublasSgeam, cublasDgeam, cublasCgeam, cublasZgeam, op, other, 3, 4, alpha, a, 6, keep, b, 7, c, 4);
  FOUR(cublasSdgmm, cublasDdgmm, cublasCdgmm, cublasZdgmm, side, 3, 4, a, 6, b, 2, c, 4);
}

void updates() {
  FOUR(cublasSger, cublasDger, cublasCgeru, cublasZgeru, 3, 4, alpha, a, 2, b, -1, c, 5);
  TWO(cublasCgerc, cublasZgerc, 3, 4, alpha, a, 2, b, -1, c, 5);
  ONE(cublasSgemm, opN, opN, 3, 4, 0, alpha, a, 6, b, 7, keep, c, 4);
}

void symmetric(cublasFillMode_t fill, cublasSideMode_t side, bool transposed) {
  const cublasOperation_t op = transposed ? opT : opN, adjoint = transposed ? opC : opN;
  FOUR(cublasSsymv, cublasDsymv, cublasCsymv, cublasZsymv, fill, 4, alpha, a, 6, b, 2, keep, c, -1);
  TWO(cublasChemv, cublasZhemv, fill, 4, alpha, a, 6, b, 2, keep, c, -1);
  FOUR(cublasSsbmv, cublasDsbmv, cublasChbmv, cublasZhbmv, fill, 5, 2, alpha, a, 4, b, 2, keep, c, 1);
  FOUR(cublasSspmv, cublasDspmv, cublasChpmv, cublasZhpmv, fill, 4, alpha, a, b, 2, keep, c, 1);
  FOUR(cublasSsyr, cublasDsyr, cublasCsyr, cublasZsyr, fill, 4, alpha, a, 2, c, 5);
  TWO(cublasCher, cublasZher, fill, 4, alpha, a, 2, c, 5);
  FOUR(cublasSspr, cublasDspr, cublasChpr, cublasZhpr, fill, 4, alpha, a, 2, c);
  FOUR(cublasSsyr2, cublasDsyr2, cublasCsyr2, cublasZsyr2, fill, 4, alpha, a, 2, b, 1, c, 5);
  TWO(cublasCher2, cublasZher2, fill, 4, alpha, a, 2, b, 1, c, 5);
  FOUR(cublasSspr2, cublasDspr2, cublasChpr2, cublasZhpr2, fill, 4, alpha, a, 2, b, 1, c);
  FOUR(cublasSsymm, cublasDsymm, cublasCsymm, cublasZsymm, side, fill, 3, 4, alpha, a, 6, b, 7, keep, c, 4);
  TWO(cublasChemm, cublasZhemm, side, fill, 3, 4, alpha, a, 6, b, 7, keep, c, 4);
  FOUR(cublasSsyrk, cublasDsyrk, cublasCsyrk, cublasZsyrk, fill, op, 3, 4, alpha, a, 6, keep, c, 4);
  TWO(cublasCherk, cublasZherk, fill, adjoint, 3, 4, alpha, a, 6, keep, c, 4);
  FOUR(cublasSsyr2k, cublasDsyr2k, cublasCsyr2k, cublasZsyr2k, fill, op, 3, 4, alpha, a, 6, b, 5, keep, c, 4);
  TWO(cublasCher2k, cublasZher2k, fill, adjoint, 3, 4, alpha, a, 6, b, 5, keep, c, 4);
}

void triangular(cublasSideMode_t side, cublasFillMode_t fill, cublasOperation_t op, cublasDiagType_t diagonal) {
  FOUR(cublasStrmv, cublasDtrmv, cublasCtrmv, cublasZtrmv, fill, op, diagonal, 4, a, 6, b, -2);
  FOUR(cublasStrsv, cublasDtrsv, cublasCtrsv, cublasZtrsv, fill, op, diagonal, 4, a, 6, b, -2);
  FOUR(cublasStbmv, cublasDtbmv, cublasCtbmv, cublasZtbmv, fill, op, diagonal, 4, 2, a, 6, b, 1);
  FOUR(cublasStbsv, cublasDtbsv, cublasCtbsv, cublasZtbsv, fill, op, diagonal, 4, 2, a, 6, b, 1);
  FOUR(cublasStpmv, cublasDtpmv, cublasCtpmv, cublasZtpmv, fill, op, diagonal, 4, a, b, 2);
  FOUR(cublasStpsv, cublasDtpsv, cublasCtpsv, cublasZtpsv, fill, op, diagonal, 4, a, b, 2);
  FOUR(cublasStrmm, cublasDtrmm, cublasCtrmm, cublasZtrmm, side, fill, op, diagonal, 3, 4, alpha, a, 6, b, 5, c, 4);
  FOUR(cublasStrsm, cublasDtrsm, cublasCtrsm, cublasZtrsm, side, fill, op, diagonal, 3, 4, alpha, a, 6, b, 5);
  FOUR(cublasStrsmBatched, cublasDtrsmBatched, cublasCtrsmBatched, cublasZtrsmBatched, side, fill, op, diagonal, 3, 4, alpha, as, 6, bs, 5, 2);
}

void factorisations() {
  Array<int> pivots(8), infos(2);
  int info = 1;
  const auto showIntegers = [&] {
    std::printf("info %d; infos %d %d; pivots", info, infos[0], infos[1]);
    for (int i = 0; i < 8; ++i) std::printf(" %d", pivots[i]);
    std::printf("\n");
  };
  TWO(cublasSgetrfBatched, cublasDgetrfBatched, 4, wides, 5, nullptr, infos.data, 2);
  TWO(cublasCgetrfBatched, cublasZgetrfBatched, 4, wides, 5, pivots.data, infos.data, 2);
  showIntegers();
  TWO(cublasSgetrfBatched, cublasDgetrfBatched, 4, wides, 5, pivots.data, infos.data, 2);
  showIntegers();
  for (const cublasOperation_t op : {opN, opT, opC})
    FOUR(cublasSgetrsBatched, cublasDgetrsBatched, cublasCgetrsBatched, cublasZgetrsBatched, op, 4, 2, as, 5, pivots.data, bs, 6, &info, 2);
  FOUR(cublasSgetriBatched, cublasDgetriBatched, cublasCgetriBatched, cublasZgetriBatched, 4, as, 5, pivots.data, cs, 6, infos.data, 2);
  showIntegers();

  // The second column is twice the first.
  float* const* singular = as;
  singular[0][0] = 1, singular[0][1] = 2, singular[0][2] = 2, singular[0][3] = 4;
  ONE(cublasSgetrfBatched, 2, singular, 2, pivots.data, infos.data, 1);
  showIntegers();

  // Only the solution is specified, not what else the matrices hold afterwards.
  cuDoubleComplex* const* complexSides = wides;
  cublasZgelsBatched(handle, opN, 5, 3, 2, as, 6, complexSides, 5, &info, infos.data, 2);
  cudaDeviceSynchronize();
  for (const int i : {0, 1, 2, 5, 7}) std::printf("%.4f %.4f\n", complexSides[1][i].x, complexSides[1][i].y);
  float* const* sides = wides;
  cublasSgelsBatched(handle, opN, 5, 3, 2, as, 6, sides, 5, &info, infos.data, 2);
  cudaDeviceSynchronize();
  for (const int i : {0, 1, 2, 5, 7}) std::printf("%.2f\n", sides[0][i]);
  showIntegers();
  a.part = wide.part = Operand::kUnused;
}

struct Type {
  cudaDataType name;
  Operand::Part part;
  int bytes;
};
constexpr Type f16{CUDA_R_16F, Operand::kHalf, 2}, bf16{CUDA_R_16BF, Operand::kBfloat, 2},
    f32{CUDA_R_32F, Operand::kFloat, 4}, f64{CUDA_R_64F, Operand::kDouble, 8},
    c32{CUDA_C_32F, Operand::kFloat, 8}, c64{CUDA_C_64F, Operand::kDouble, 16},
    i8{CUDA_R_8I, Operand::kByte, 1}, i32{CUDA_R_32I, Operand::kInt, 4};

void mixedProducts(Type in, Type out, Type scale, cublasComputeType_t compute) {
  const cublasGemmAlgo_t algorithm = CUBLAS_GEMM_DEFAULT;
  const auto inputs = [&](Batch& batch) { return (const void**)batch.of(batch.operand.as(in.part), in.bytes); };
  report("blasGemmEx", cublasGemmEx(handle, opT, opN, 4, 4, 8, alpha.as(scale.part), a.as(in.part), in.name, 8, b.as(in.part), in.name, 8, keep.as(scale.part), c.as(out.part), out.name, 4, compute, algorithm));
  report("blasGemmBatchedEx", cublasGemmBatchedEx(handle, opT, opN, 4, 4, 8, alpha.as(scale.part), inputs(as), in.name, 8, inputs(bs), in.name, 8, keep.as(scale.part), cs.of(c.as(out.part), out.bytes), out.name, 4, 2, compute, algorithm));
  report("blasGemmStridedBatchedEx", cublasGemmStridedBatchedEx(handle, opT, opN, 4, 4, 8, alpha.as(scale.part), a.as(in.part), in.name, 8, 32, b.as(in.part), in.name, 8, 48, keep.as(scale.part), c.as(out.part), out.name, 4, 16, 2, compute, algorithm));
}

void mixedVectors(Type data, Type work) {
  report("blasDotEx", cublasDotEx(handle, 9, a.as(data.part), data.name, 1, b.as(data.part), data.name, 2, result.as(data.part), data.name, work.name));
  report("blasDotcEx", cublasDotcEx(handle, 9, a.as(data.part), data.name, 1, b.as(data.part), data.name, 2, result.as(data.part), data.name, work.name));
  report("blasAxpyEx", cublasAxpyEx(handle, 9, alpha.as(work.part), work.name, a.as(data.part), data.name, 1, b.as(data.part), data.name, 2, work.name));
  report("blasScalEx", cublasScalEx(handle, 9, alpha.as(work.part), work.name, a.as(data.part), data.name, 2, work.name));
  if (data.name != CUDA_C_32F)
    report("blasNrm2Ex", cublasNrm2Ex(handle, 9, a.as(data.part), data.name, 1, result.as(data.part), data.name, work.name));
}

void copies() {
  int host[12] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
  report("blasSetVector", cublasSetVector(4, sizeof(int), host, 3, a.as(Operand::kInt), 2));
  report("blasSetMatrix", cublasSetMatrix(2, 3, sizeof(int), host, 4, a.as(Operand::kInt), 5));
  report("blasSetMatrixAsync", cublasSetMatrixAsync(2, 3, sizeof(int), host, 4, a.as(Operand::kInt), 5, nullptr));
  report("blasGetVector", cublasGetVector(3, sizeof(int), wide.as(Operand::kInt), 2, host, 4));
  report("blasGetMatrix", cublasGetMatrix(2, 2, sizeof(int), wide.as(Operand::kInt), 7, host + 1, 4));
  show("host", host, sizeof host);
}

int main() {
  cublasCreate(&handle);
  level1(9, 2);
  level1(0, 1);
  general(opN, opT, left);
  general(opT, opC, right);
  updates();
  symmetric(upper, left, false);
  triangular(left, upper, opN, stored);
  triangular(right, lower, opT, unit);
  factorisations();
  copies();

  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cublasSetStream(handle, stream);
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
  level1(7, -2);
  general(opC, opN, left);
  symmetric(lower, right, true);
  triangular(left, lower, opC, stored);
  triangular(right, upper, opC, stored);
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST);

  mixedProducts(f16, f16, f16, CUBLAS_COMPUTE_16F);
  for (const Type in : {f16, bf16}) {
    for (const Type out : {in, f32}) mixedProducts(in, out, f32, CUBLAS_COMPUTE_32F);
  }
  for (const Type all : {f32, c32}) mixedProducts(all, all, all, CUBLAS_COMPUTE_32F);
  for (const Type all : {f64, c64}) mixedProducts(all, all, all, CUBLAS_COMPUTE_64F);
  mixedProducts(i8, i32, i32, CUBLAS_COMPUTE_32I);
  for (const Type data : {f16, bf16, f32}) mixedVectors(data, f32);
  for (const Type all : {f64, c32}) mixedVectors(all, all);
  cublasDestroy(handle);
  cudaStreamDestroy(stream);
}
