// The Ex routines, which differ from the others only in the types that they allow.
#include "backends/runtime/blas/routines.h"

namespace hipcpu::blas {
namespace {

bool isNarrow(Type type) { return type == Type::Half || type == Type::Bfloat16; }
bool isFloating(Type type) {
  return type != Type::Int8 && type != Type::Int32 && type != Type::Other;
}

Type realOf(Type type) {
  if (type == Type::FloatComplex) return Type::Float;
  return type == Type::DoubleComplex ? Type::Double : type;
}

// The type in which a routine of level 1 works on such data.
Type workTypeOf(Type data) { return isNarrow(data) ? Type::Float : data; }

// The real type that a compute type names. On rocBLAS, hipBLAS allows none of the variants.
Type precisionOf(Request& r, int compute) {
  if (r.dialect() == Dialect::Hip) return realOf(r.type(compute));
  if (r.dialect() == Dialect::HipV2) {
    switch (compute) {
      case HIPBLAS_COMPUTE_16F:
        return Type::Half;
      case HIPBLAS_COMPUTE_32F:
        return Type::Float;
      case HIPBLAS_COMPUTE_64F:
        return Type::Double;
      case HIPBLAS_COMPUTE_32I:
        return Type::Int32;
      default:
        return Type::Other;
    }
  }
  switch (compute) {
    case CUBLAS_COMPUTE_16F:
    case CUBLAS_COMPUTE_16F_PEDANTIC:
      return Type::Half;
    case CUBLAS_COMPUTE_32F:
    case CUBLAS_COMPUTE_32F_PEDANTIC:
    case CUBLAS_COMPUTE_32F_FAST_16F:
    case CUBLAS_COMPUTE_32F_FAST_16BF:
    case CUBLAS_COMPUTE_32F_FAST_TF32:
      return Type::Float;
    case CUBLAS_COMPUTE_64F:
    case CUBLAS_COMPUTE_64F_PEDANTIC:
      return Type::Double;
    case CUBLAS_COMPUTE_32I:
    case CUBLAS_COMPUTE_32I_PEDANTIC:
      return Type::Int32;
    default:
      return Type::Other;
  }
}

bool allowsProduct(const Request& r, Type in, Type out, Type precision) {
  if (in == Type::Int8)
    return out == precision && (out == Type::Int32 || (out == Type::Float && r.isCuda()));
  if (isNarrow(in) && precision == Type::Float) return out == in || out == Type::Float;
  return isFloating(in) && in != Type::Bfloat16 && out == in && precision == realOf(in);
}

void requireTypes(Request& r, bool allowed) {
  if (!allowed)
    r.refuse(HIPBLAS_STATUS_NOT_SUPPORTED, "%s has no routine for this combination of types",
             r.isCuda() ? "cuBLAS" : "rocBLAS");
}

// Only rocBLAS also works in half precision.
bool allowsWork(Request& r, Type data, int work) {
  const Type type = r.type(work);
  return isFloating(data) &&
         (type == workTypeOf(data) || (type == Type::Half && data == type && !r.isCuda()));
}

bool allowsFactor(const Request& r, Type alpha, Type data) {
  return alpha == workTypeOf(data) || (alpha == data && !r.isCuda());
}

}  // namespace

void gemmEx(Request& r, int transA, int transB, int m, int n, int k, const void* alpha, Data a,
            int lda, Data b, int ldb, const void* beta, Data c, int ldc, int count, int compute,
            int algorithm) {
  if (!r.isCuda() && algorithm != HIPBLAS_GEMM_DEFAULT)
    r.refuse(HIPBLAS_STATUS_INVALID_ENUM, "algo is %d, but must be HIPBLAS_GEMM_DEFAULT",
             algorithm);
  const Type precision = precisionOf(r, compute);
  requireTypes(r, a.type == b.type && allowsProduct(r, a.type, c.type, precision));
  const Type scale = isComplex(c.type) ? c.type : precision;
  gemm(r, transA, transB, m, n, k, {alpha, scale}, a, lda, b, ldb, {beta, scale}, c, ldc, count);
}

void dotEx(Request& r, Op op, int n, Data x, int incx, Data y, int incy, Data result, int work) {
  // rocBLAS can also sum floats in double precision.
  const bool widens = !r.isCuda() && x.type == Type::Float && result.type == Type::Double &&
                      r.type(work) == Type::Double;
  requireTypes(
      r, y.type == x.type && (widens || (result.type == x.type && allowsWork(r, x.type, work))));
  dot(r, op, n, x, incx, y, incy, result);
}

void nrm2Ex(Request& r, int n, Data x, int incx, Data result, int work) {
  requireTypes(r, isFloating(x.type) && result.type == realOf(x.type) &&
                      realOf(r.type(work)) == workTypeOf(result.type));
  nrm2(r, n, x, incx, result);
}

void axpyEx(Request& r, int n, Data alpha, Data x, int incx, Data y, int incy, int work) {
  requireTypes(
      r, y.type == x.type && allowsWork(r, x.type, work) && allowsFactor(r, alpha.type, x.type));
  axpy(r, n, alpha, x, incx, y, incy);
}

void scalEx(Request& r, int n, Data alpha, Data x, int incx, int work) {
  const bool isRealFactor = isComplex(x.type) && alpha.type == realOf(x.type);
  requireTypes(
      r, allowsWork(r, x.type, work) && (isRealFactor || allowsFactor(r, alpha.type, x.type)));
  scal(r, n, alpha, x, incx);
}

}  // namespace hipcpu::blas
