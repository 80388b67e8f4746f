// What the exported routines do, for any type and dialect. The arguments are those of BLAS and
// LAPACK, and each enum is a number in the caller's dialect.
#pragma once

#include <optional>

#include "backends/runtime/blas/request.h"

namespace hipcpu::blas {

// handles.cpp
void create(Request& r, void** handle);
void destroy(Request& r);
void setStream(Request& r, Stream* stream);
void setSwitch(Request& r, int Context::* setting, int mode);
void setMathMode(Request& r, int mode);
void setWorkspace(Request& r, void* memory, std::size_t bytes);
void getVersion(Request& r, int* version);

template <typename T>
void getSetting(Request& r, T Context::* setting, T* place) {
  r.requirePointer("the place for the answer", static_cast<const void*>(place));
  if (!r.isRefused()) *place = r.context()->*setting;
}

// Without a stream, a copy blocks.
void copyVector(Request& r, hipMemcpyKind kind, int n, int size, const void* x, int incx, void* y,
                int incy, std::optional<Stream*> stream);
void copyMatrix(Request& r, hipMemcpyKind kind, int m, int n, int size, const void* a, int lda,
                void* b, int ldb, std::optional<Stream*> stream);

// elementwise.cpp
void axpy(Request& r, int n, Data alpha, Data x, int incx, Data y, int incy);
void copy(Request& r, int n, Data x, int incx, Data y, int incy);
void swap(Request& r, int n, Data x, int incx, Data y, int incy);
void scal(Request& r, int n, Data alpha, Data x, int incx);
void rot(Request& r, int n, Data x, int incx, Data y, int incy, Data c, Data s);
void dot(Request& r, Op op, int n, Data x, int incx, Data y, int incy, Data result);
void asum(Request& r, int n, Data x, int incx, Data result);
void nrm2(Request& r, int n, Data x, int incx, Data result);
void iamax(Request& r, int n, Data x, int incx, Data result);
void iamin(Request& r, int n, Data x, int incx, Data result);
void geam(Request& r, int transA, int transB, int m, int n, Data alpha, Data a, int lda, Data beta,
          Data b, int ldb, Data c, int ldc);
void dgmm(Request& r, int side, int m, int n, Data a, int lda, Data x, int incx, Data c, int ldc);

// products.cpp
void gemv(Request& r, int trans, int m, int n, Data alpha, Data a, Layout layout, Data x, int incx,
          Data beta, Data y, int incy, int count);
void symv(Request& r, Structure kind, int uplo, int n, Data alpha, Data a, Layout layout, Data x,
          int incx, Data beta, Data y, int incy);
void trmv(Request& r, int uplo, int trans, int diag, int n, Data a, Layout layout, Data x,
          int incx);
void ger(Request& r, Op op, int m, int n, Data alpha, Data x, int incx, Data y, int incy, Data a,
         int lda);
void syr(Request& r, Structure kind, int uplo, int n, Data alpha, Data x, int incx, Data a,
         Layout layout);
void syr2(Request& r, Structure kind, int uplo, int n, Data alpha, Data x, int incx, Data y,
          int incy, Data a, Layout layout);
void gemm(Request& r, int transA, int transB, int m, int n, int k, Data alpha, Data a, int lda,
          Data b, int ldb, Data beta, Data c, int ldc, int count);
void symm(Request& r, Structure kind, int side, int uplo, int m, int n, Data alpha, Data a, int lda,
          Data b, int ldb, Data beta, Data c, int ldc);
void syrk(Request& r, Structure kind, int uplo, int trans, int n, int k, Data alpha, Data a,
          int lda, Data beta, Data c, int ldc);
void syr2k(Request& r, Structure kind, int uplo, int trans, int n, int k, Data alpha, Data a,
           int lda, Data b, int ldb, Data beta, Data c, int ldc);
void trmm(Request& r, int side, int uplo, int trans, int diag, int m, int n, Data alpha, Data a,
          int lda, Data b, int ldb, Data c, int ldc);

// solvers.cpp
void trsv(Request& r, int uplo, int trans, int diag, int n, Data a, Layout layout, Data x,
          int incx);
void trsm(Request& r, int side, int uplo, int trans, int diag, int m, int n, Data alpha, Data a,
          int lda, Data b, int ldb, int count);
void getrf(Request& r, int n, Data a, int lda, Data pivots, Data infos, int count);
void getrs(Request& r, int trans, int n, int nrhs, Data a, int lda, Data pivots, Data b, int ldb,
           int* info, int count);
void getri(Request& r, int n, Data a, int lda, Data pivots, Data c, int ldc, Data infos, int count);
void gels(Request& r, int trans, int m, int n, int nrhs, Data a, int lda, Data b, int ldb,
          int* info, Data infos, int count);

// mixed_types.cpp
void gemmEx(Request& r, int transA, int transB, int m, int n, int k, const void* alpha, Data a,
            int lda, Data b, int ldb, const void* beta, Data c, int ldc, int count, int compute,
            int algorithm);
void dotEx(Request& r, Op op, int n, Data x, int incx, Data y, int incy, Data result, int work);
void nrm2Ex(Request& r, int n, Data x, int incx, Data result, int work);
void axpyEx(Request& r, int n, Data alpha, Data x, int incx, Data y, int incy, int work);
void scalEx(Request& r, int n, Data alpha, Data x, int incx, int work);

}  // namespace hipcpu::blas
