// The routines that hipBLAS and cuBLAS share. The headers declare them from this table, and the
// library defines them from it. A row is ROUTINE(name, (parameters), what the library does).
#pragma once

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parts of names.

#define HIPCPU_BLAS_SETTINGS(ROUTINE)                                                              \
  ROUTINE(Destroy, (Handle handle), destroy(r))                                                    \
  ROUTINE(SetStream, (Handle handle, Stream* stream), setStream(r, stream))                        \
  ROUTINE(GetStream, (Handle handle, Stream** stream), getSetting(r, &Context::stream, stream))    \
  ROUTINE(SetPointerMode, (Handle handle, PointerMode mode),                                       \
          setSwitch(r, &Context::pointerMode, mode))                                               \
  ROUTINE(GetPointerMode, (Handle handle, PointerMode* mode),                                      \
          getSetting(r, &Context::pointerMode, mode))                                              \
  ROUTINE(SetAtomicsMode, (Handle handle, AtomicsMode mode),                                       \
          setSwitch(r, &Context::atomicsMode, mode))                                               \
  ROUTINE(GetAtomicsMode, (Handle handle, AtomicsMode* mode),                                      \
          getSetting(r, &Context::atomicsMode, mode))                                              \
  ROUTINE(SetMathMode, (Handle handle, MathMode mode), setMathMode(r, mode))                       \
  ROUTINE(GetMathMode, (Handle handle, MathMode* mode), getSetting(r, &Context::mathMode, mode))

#define HIPCPU_BLAS_GEMM(ROUTINE, P, T)                                                            \
  ROUTINE(P##gemm, (Handle handle, Operation transA, Operation transB, int m, int n, int k,        \
          const T* alpha, const T* a, int lda, const T* b, int ldb, const T* beta, T* c,           \
          int ldc),                                                                                \
          gemm(r, transA, transB, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc, 1))                \
  ROUTINE(P##gemmBatched, (Handle handle, Operation transA, Operation transB, int m, int n,        \
          int k, const T* alpha, const T* const a[], int lda, const T* const b[], int ldb,         \
          const T* beta, T* const c[], int ldc, int count),                                        \
          gemm(r, transA, transB, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc, count))            \
  ROUTINE(P##gemmStridedBatched, (Handle handle, Operation transA, Operation transB, int m,        \
          int n, int k, const T* alpha, const T* a, int lda, long long strideA, const T* b,        \
          int ldb, long long strideB, const T* beta, T* c, int ldc, long long strideC, int count), \
          gemm(r, transA, transB, m, n, k, alpha, strided(a, strideA), lda, strided(b, strideB),   \
            ldb, beta, strided(c, strideC), ldc, count))

// P is the type's letter and p its lower case. R is its real type, and RP the letters of both.
#define HIPCPU_BLAS_LEVEL1(ROUTINE, P, p, RP, T, R)                                                \
  ROUTINE(P##axpy, (Handle handle, int n, const T* alpha, const T* x, int incx, T* y, int incy),   \
          axpy(r, n, alpha, x, incx, y, incy))                                                     \
  ROUTINE(P##copy, (Handle handle, int n, const T* x, int incx, T* y, int incy),                   \
          copy(r, n, x, incx, y, incy))                                                            \
  ROUTINE(P##swap, (Handle handle, int n, T* x, int incx, T* y, int incy),                         \
          swap(r, n, x, incx, y, incy))                                                            \
  ROUTINE(P##scal, (Handle handle, int n, const T* alpha, T* x, int incx),                         \
          scal(r, n, alpha, x, incx))                                                              \
  ROUTINE(P##rot, (Handle handle, int n, T* x, int incx, T* y, int incy, const R* c, const T* s),  \
          rot(r, n, x, incx, y, incy, c, s))                                                       \
  ROUTINE(RP##asum, (Handle handle, int n, const T* x, int incx, R* result),                       \
          asum(r, n, x, incx, result))                                                             \
  ROUTINE(RP##nrm2, (Handle handle, int n, const T* x, int incx, R* result),                       \
          nrm2(r, n, x, incx, result))                                                             \
  ROUTINE(I##p##amax, (Handle handle, int n, const T* x, int incx, int* result),                   \
          iamax(r, n, x, incx, result))                                                            \
  ROUTINE(I##p##amin, (Handle handle, int n, const T* x, int incx, int* result),                   \
          iamin(r, n, x, incx, result))

#define HIPCPU_BLAS_LEVEL2(ROUTINE, P, T)                                                          \
  ROUTINE(P##gemv, (Handle handle, Operation trans, int m, int n, const T* alpha, const T* a,      \
          int lda, const T* x, int incx, const T* beta, T* y, int incy),                           \
          gemv(r, trans, m, n, alpha, a, full(lda), x, incx, beta, y, incy, 1))                    \
  ROUTINE(P##gemvBatched, (Handle handle, Operation trans, int m, int n, const T* alpha,           \
          const T* const a[], int lda, const T* const x[], int incx, const T* beta, T* const y[],  \
          int incy, int count),                                                                    \
          gemv(r, trans, m, n, alpha, a, full(lda), x, incx, beta, y, incy, count))                \
  ROUTINE(P##gemvStridedBatched, (Handle handle, Operation trans, int m, int n, const T* alpha,    \
          const T* a, int lda, Stride strideA, const T* x, int incx, Stride strideX,               \
          const T* beta, T* y, int incy, Stride strideY, int count),                               \
          gemv(r, trans, m, n, alpha, strided(a, strideA), full(lda), strided(x, strideX), incx,   \
            beta, strided(y, strideY), incy, count))                                               \
  ROUTINE(P##gbmv, (Handle handle, Operation trans, int m, int n, int kl, int ku, const T* alpha,  \
          const T* a, int lda, const T* x, int incx, const T* beta, T* y, int incy),               \
          gemv(r, trans, m, n, alpha, a, band(lda, kl, ku), x, incx, beta, y, incy, 1))            \
  ROUTINE(P##trmv, (Handle handle, Fill uplo, Operation trans, Diagonal diag, int n, const T* a,   \
          int lda, T* x, int incx),                                                                \
          trmv(r, uplo, trans, diag, n, a, full(lda), x, incx))                                    \
  ROUTINE(P##tbmv, (Handle handle, Fill uplo, Operation trans, Diagonal diag, int n, int k,        \
          const T* a, int lda, T* x, int incx),                                                    \
          trmv(r, uplo, trans, diag, n, a, band(lda, k, k), x, incx))                              \
  ROUTINE(P##tpmv, (Handle handle, Fill uplo, Operation trans, Diagonal diag, int n, const T* a,   \
          T* x, int incx),                                                                         \
          trmv(r, uplo, trans, diag, n, a, packed(), x, incx))                                     \
  ROUTINE(P##trsv, (Handle handle, Fill uplo, Operation trans, Diagonal diag, int n, const T* a,   \
          int lda, T* x, int incx),                                                                \
          trsv(r, uplo, trans, diag, n, a, full(lda), x, incx))                                    \
  ROUTINE(P##tbsv, (Handle handle, Fill uplo, Operation trans, Diagonal diag, int n, int k,        \
          const T* a, int lda, T* x, int incx),                                                    \
          trsv(r, uplo, trans, diag, n, a, band(lda, k, k), x, incx))                              \
  ROUTINE(P##tpsv, (Handle handle, Fill uplo, Operation trans, Diagonal diag, int n, const T* a,   \
          T* x, int incx),                                                                         \
          trsv(r, uplo, trans, diag, n, a, packed(), x, incx))

// For symmetric matrices, whose routines start with "sy", or Hermitian ones, with "he".
// A is the type of the factors that must keep a result Hermitian.
#define HIPCPU_BLAS_MIRRORED(ROUTINE, Psy, T, A, kind)                                             \
  ROUTINE(Psy##mv, (Handle handle, Fill uplo, int n, const T* alpha, const T* a, int lda,          \
          const T* x, int incx, const T* beta, T* y, int incy),                                    \
          symv(r, kind, uplo, n, alpha, a, full(lda), x, incx, beta, y, incy))                     \
  ROUTINE(Psy##r, (Handle handle, Fill uplo, int n, const A* alpha, const T* x, int incx, T* a,    \
          int lda),                                                                                \
          syr(r, kind, uplo, n, alpha, x, incx, a, full(lda)))                                     \
  ROUTINE(Psy##r2, (Handle handle, Fill uplo, int n, const T* alpha, const T* x, int incx,         \
          const T* y, int incy, T* a, int lda),                                                    \
          syr2(r, kind, uplo, n, alpha, x, incx, y, incy, a, full(lda)))                           \
  ROUTINE(Psy##mm, (Handle handle, Side side, Fill uplo, int m, int n, const T* alpha,             \
          const T* a, int lda, const T* b, int ldb, const T* beta, T* c, int ldc),                 \
          symm(r, kind, side, uplo, m, n, alpha, a, lda, b, ldb, beta, c, ldc))                    \
  ROUTINE(Psy##rk, (Handle handle, Fill uplo, Operation trans, int n, int k, const A* alpha,       \
          const T* a, int lda, const A* beta, T* c, int ldc),                                      \
          syrk(r, kind, uplo, trans, n, k, alpha, a, lda, beta, c, ldc))                           \
  ROUTINE(Psy##r2k, (Handle handle, Fill uplo, Operation trans, int n, int k, const T* alpha,      \
          const T* a, int lda, const T* b, int ldb, const A* beta, T* c, int ldc),                 \
          syr2k(r, kind, uplo, trans, n, k, alpha, a, lda, b, ldb, beta, c, ldc))

// The same in band and packed storage. The names start with "s" or "h".
#define HIPCPU_BLAS_COMPACT(ROUTINE, Ps, T, A, kind)                                               \
  ROUTINE(Ps##bmv, (Handle handle, Fill uplo, int n, int k, const T* alpha, const T* a, int lda,   \
          const T* x, int incx, const T* beta, T* y, int incy),                                    \
          symv(r, kind, uplo, n, alpha, a, band(lda, k, k), x, incx, beta, y, incy))               \
  ROUTINE(Ps##pmv, (Handle handle, Fill uplo, int n, const T* alpha, const T* a, const T* x,       \
          int incx, const T* beta, T* y, int incy),                                                \
          symv(r, kind, uplo, n, alpha, a, packed(), x, incx, beta, y, incy))                      \
  ROUTINE(Ps##pr, (Handle handle, Fill uplo, int n, const A* alpha, const T* x, int incx, T* a),   \
          syr(r, kind, uplo, n, alpha, x, incx, a, packed()))                                      \
  ROUTINE(Ps##pr2, (Handle handle, Fill uplo, int n, const T* alpha, const T* x, int incx,         \
          const T* y, int incy, T* a),                                                             \
          syr2(r, kind, uplo, n, alpha, x, incx, y, incy, a, packed()))

// The second vector is conjugated by gerc, and the first by dotc.
#define HIPCPU_BLAS_TWO_VECTORS(ROUTINE, P, suffix, T, op)                                         \
  ROUTINE(P##dot##suffix, (Handle handle, int n, const T* x, int incx, const T* y, int incy,       \
          T* result),                                                                              \
          dot(r, op, n, x, incx, y, incy, result))                                                 \
  ROUTINE(P##ger##suffix, (Handle handle, int m, int n, const T* alpha, const T* x, int incx,      \
          const T* y, int incy, T* a, int lda),                                                    \
          ger(r, op, m, n, alpha, x, incx, y, incy, a, lda))

#define HIPCPU_BLAS_LEVEL3(ROUTINE, P, T)                                                          \
  HIPCPU_BLAS_GEMM(ROUTINE, P, T)                                                                  \
  ROUTINE(P##trmm, (Handle handle, Side side, Fill uplo, Operation trans, Diagonal diag, int m,    \
          int n, const T* alpha, const T* a, int lda, const T* b, int ldb, T* c, int ldc),         \
          trmm(r, side, uplo, trans, diag, m, n, alpha, a, lda, b, ldb, c, ldc))                   \
  ROUTINE(P##trsm, (Handle handle, Side side, Fill uplo, Operation trans, Diagonal diag, int m,    \
          int n, const T* alpha, const T* a, int lda, T* b, int ldb),                              \
          trsm(r, side, uplo, trans, diag, m, n, alpha, a, lda, b, ldb, 1))                        \
  ROUTINE(P##trsmBatched, (Handle handle, Side side, Fill uplo, Operation trans, Diagonal diag,    \
          int m, int n, const T* alpha, const T* const a[], int lda, T* const b[], int ldb,        \
          int count),                                                                              \
          trsm(r, side, uplo, trans, diag, m, n, alpha, a, lda, b, ldb, count))                    \
  ROUTINE(P##geam, (Handle handle, Operation transA, Operation transB, int m, int n,               \
          const T* alpha, const T* a, int lda, const T* beta, const T* b, int ldb, T* c,           \
          int ldc),                                                                                \
          geam(r, transA, transB, m, n, alpha, a, lda, beta, b, ldb, c, ldc))                      \
  ROUTINE(P##dgmm, (Handle handle, Side side, int m, int n, const T* a, int lda, const T* x,       \
          int incx, T* c, int ldc),                                                                \
          dgmm(r, side, m, n, a, lda, x, incx, c, ldc))

// Input<T> is const in cuBLAS only.
#define HIPCPU_BLAS_SOLVERS(ROUTINE, P, T)                                                         \
  ROUTINE(P##getrfBatched, (Handle handle, int n, T* const a[], int lda, int* pivots, int* infos,  \
          int count),                                                                              \
          getrf(r, n, a, lda, pivots, infos, count))                                               \
  ROUTINE(P##getrsBatched, (Handle handle, Operation trans, int n, int nrhs, Input<T>* const a[],  \
          int lda, const int* pivots, T* const b[], int ldb, int* info, int count),                \
          getrs(r, trans, n, nrhs, a, lda, pivots, b, ldb, info, count))                           \
  ROUTINE(P##getriBatched, (Handle handle, int n, Input<T>* const a[], int lda,                    \
          Input<int>* pivots, T* const c[], int ldc, int* infos, int count),                       \
          getri(r, n, a, lda, pivots, c, ldc, infos, count))                                       \
  ROUTINE(P##gelsBatched, (Handle handle, Operation trans, int m, int n, int nrhs, T* const a[],   \
          int lda, T* const b[], int ldb, int* info, int* infos, int count),                       \
          gels(r, trans, m, n, nrhs, a, lda, b, ldb, info, infos, count))

#define HIPCPU_BLAS_REAL(ROUTINE, P, p, T)                                                         \
  HIPCPU_BLAS_LEVEL1(ROUTINE, P, p, P, T, T)                                                       \
  HIPCPU_BLAS_LEVEL2(ROUTINE, P, T)                                                                \
  HIPCPU_BLAS_LEVEL3(ROUTINE, P, T)                                                                \
  HIPCPU_BLAS_SOLVERS(ROUTINE, P, T)                                                               \
  HIPCPU_BLAS_MIRRORED(ROUTINE, P##sy, T, T, Structure::Symmetric)                                 \
  HIPCPU_BLAS_COMPACT(ROUTINE, P##s, T, T, Structure::Symmetric)                                   \
  HIPCPU_BLAS_TWO_VECTORS(ROUTINE, P, , T, Op::Transpose)

// RP and PR put the letters of the two types in either order, as in Scnrm2 and Csscal.
#define HIPCPU_BLAS_COMPLEX(ROUTINE, P, p, RP, PR, T, R)                                           \
  HIPCPU_BLAS_LEVEL1(ROUTINE, P, p, RP, T, R)                                                      \
  HIPCPU_BLAS_LEVEL2(ROUTINE, P, T)                                                                \
  HIPCPU_BLAS_LEVEL3(ROUTINE, P, T)                                                                \
  HIPCPU_BLAS_SOLVERS(ROUTINE, P, T)                                                               \
  HIPCPU_BLAS_MIRRORED(ROUTINE, P##sy, T, T, Structure::Symmetric)                                 \
  HIPCPU_BLAS_MIRRORED(ROUTINE, P##he, T, R, Structure::Hermitian)                                 \
  HIPCPU_BLAS_COMPACT(ROUTINE, P##h, T, R, Structure::Hermitian)                                   \
  HIPCPU_BLAS_TWO_VECTORS(ROUTINE, P, u, T, Op::Transpose)                                         \
  HIPCPU_BLAS_TWO_VECTORS(ROUTINE, P, c, T, Op::Adjoint)                                           \
  ROUTINE(PR##scal, (Handle handle, int n, const R* alpha, T* x, int incx),                        \
          scal(r, n, alpha, x, incx))                                                              \
  ROUTINE(PR##rot, (Handle handle, int n, T* x, int incx, T* y, int incy, const R* c,              \
          const R* s),                                                                             \
          rot(r, n, x, incx, y, incy, c, s))

// These are told their types at run time.
#define HIPCPU_BLAS_MIXED(ROUTINE)                                                                 \
  ROUTINE(GemmEx, (Handle handle, Operation transA, Operation transB, int m, int n, int k,         \
          const void* alpha, const void* a, DataType aType, int lda, const void* b,                \
          DataType bType, int ldb, const void* beta, void* c, DataType cType, int ldc,             \
          ComputeType compute, Algorithm algo),                                                    \
          gemmEx(r, transA, transB, m, n, k, alpha, r.typed(a, aType), lda, r.typed(b, bType),     \
            ldb, beta, r.typed(c, cType), ldc, 1, compute, algo))                                  \
  ROUTINE(GemmBatchedEx, (Handle handle, Operation transA, Operation transB, int m, int n, int k,  \
          const void* alpha, Input<const void*> a[], DataType aType, int lda,                      \
          Input<const void*> b[], DataType bType, int ldb, const void* beta, Input<void*> c[],     \
          DataType cType, int ldc, int count, ComputeType compute, Algorithm algo),                \
          gemmEx(r, transA, transB, m, n, k, alpha, listed(r.typed(a, aType)), lda,                \
            listed(r.typed(b, bType)), ldb, beta, listed(r.typed(c, cType)), ldc, count, compute,  \
            algo))                                                                                 \
  ROUTINE(GemmStridedBatchedEx, (Handle handle, Operation transA, Operation transB, int m, int n,  \
          int k, const void* alpha, const void* a, DataType aType, int lda, Stride strideA,        \
          const void* b, DataType bType, int ldb, Stride strideB, const void* beta, void* c,       \
          DataType cType, int ldc, Stride strideC, int count, ComputeType compute,                 \
          Algorithm algo),                                                                         \
          gemmEx(r, transA, transB, m, n, k, alpha, strided(r.typed(a, aType), strideA), lda,      \
            strided(r.typed(b, bType), strideB), ldb, beta, strided(r.typed(c, cType), strideC),   \
            ldc, count, compute, algo))                                                            \
  ROUTINE(DotEx, (Handle handle, int n, const void* x, DataType xType, int incx, const void* y,    \
          DataType yType, int incy, void* result, DataType resultType, DataType work),             \
          dotEx(r, Op::Transpose, n, r.typed(x, xType), incx, r.typed(y, yType), incy,             \
            r.typed(result, resultType), work))                                                    \
  ROUTINE(DotcEx, (Handle handle, int n, const void* x, DataType xType, int incx, const void* y,   \
          DataType yType, int incy, void* result, DataType resultType, DataType work),             \
          dotEx(r, Op::Adjoint, n, r.typed(x, xType), incx, r.typed(y, yType), incy,               \
            r.typed(result, resultType), work))                                                    \
  ROUTINE(Nrm2Ex, (Handle handle, int n, const void* x, DataType xType, int incx, void* result,    \
          DataType resultType, DataType work),                                                     \
          nrm2Ex(r, n, r.typed(x, xType), incx, r.typed(result, resultType), work))                \
  ROUTINE(AxpyEx, (Handle handle, int n, const void* alpha, DataType alphaType, const void* x,     \
          DataType xType, int incx, void* y, DataType yType, int incy, DataType work),             \
          axpyEx(r, n, r.typed(alpha, alphaType), r.typed(x, xType), incx, r.typed(y, yType),      \
            incy, work))                                                                           \
  ROUTINE(ScalEx, (Handle handle, int n, const void* alpha, DataType alphaType, void* x,           \
          DataType xType, int incx, DataType work),                                                \
          scalEx(r, n, r.typed(alpha, alphaType), r.typed(x, xType), incx, work))

#define HIPCPU_BLAS_PLAIN_ROUTINES(ROUTINE)                                                        \
  HIPCPU_BLAS_SETTINGS(ROUTINE)                                                                    \
  HIPCPU_BLAS_GEMM(ROUTINE, H, Half)                                                               \
  HIPCPU_BLAS_REAL(ROUTINE, S, s, float)                                                           \
  HIPCPU_BLAS_REAL(ROUTINE, D, d, double)

// hipBLAS has each of these twice: the form that ends in _v2 takes HIP's own types.
#define HIPCPU_BLAS_VERSIONED_ROUTINES(ROUTINE)                                                    \
  HIPCPU_BLAS_COMPLEX(ROUTINE, C, c, Sc, Cs, FloatComplex, float)                                  \
  HIPCPU_BLAS_COMPLEX(ROUTINE, Z, z, Dz, Zd, DoubleComplex, double)                                \
  HIPCPU_BLAS_MIXED(ROUTINE)

#define HIPCPU_BLAS_COPIES(COPY, Verb, kind)                                                       \
  COPY(Verb##Vector, (int n, int size, const void* x, int incx, void* y, int incy),                \
       copyVector(r, kind, n, size, x, incx, y, incy, {}))                                         \
  COPY(Verb##VectorAsync, (int n, int size, const void* x, int incx, void* y, int incy,            \
       Stream* stream),                                                                            \
       copyVector(r, kind, n, size, x, incx, y, incy, stream))                                     \
  COPY(Verb##Matrix, (int m, int n, int size, const void* a, int lda, void* b, int ldb),           \
       copyMatrix(r, kind, m, n, size, a, lda, b, ldb, {}))                                        \
  COPY(Verb##MatrixAsync, (int m, int n, int size, const void* a, int lda, void* b, int ldb,       \
       Stream* stream),                                                                            \
       copyMatrix(r, kind, m, n, size, a, lda, b, ldb, stream))

#define HIPCPU_BLAS_ROUTINES_WITHOUT_HANDLE(ROUTINE)                                               \
  ROUTINE(Create, (Handle* handle), create(r, handle))                                             \
  HIPCPU_BLAS_COPIES(ROUTINE, Set, hipMemcpyHostToDevice)                                          \
  HIPCPU_BLAS_COPIES(ROUTINE, Get, hipMemcpyDeviceToHost)

// hipBLAS lacks these.
#define HIPCPU_BLAS_CUDA_ROUTINES(ROUTINE)                                                         \
  ROUTINE(GetVersion, (Handle handle, int* version), getVersion(r, version))                       \
  ROUTINE(SetWorkspace, (Handle handle, void* memory, size_t bytes),                               \
          setWorkspace(r, memory, bytes))                                                          \
  ROUTINE(SgemmEx, (Handle handle, Operation transA, Operation transB, int m, int n, int k,        \
          const float* alpha, const void* a, DataType aType, int lda, const void* b,               \
          DataType bType, int ldb, const float* beta, void* c, DataType cType, int ldc),           \
          gemmEx(r, transA, transB, m, n, k, alpha, r.typed(a, aType), lda, r.typed(b, bType),     \
            ldb, beta, r.typed(c, cType), ldc, 1, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT))

// NOLINTEND(bugprone-macro-parentheses)
// clang-format on
