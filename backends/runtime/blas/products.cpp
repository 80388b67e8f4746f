// The routines of levels 2 and 3 that compute C = alpha * A * B + beta * C, for some A, B and C.
#include "backends/runtime/blas/dense.h"
#include "backends/runtime/blas/routines.h"

namespace hipcpu::blas {
namespace {

struct Product {
  Scalar alpha;
  Operand a, b;
  Scalar beta;
  Operand c;
  bool addsMirror = false;  ///< A rank-2 update also adds the mirror image of alpha * A * B.
};

Dense multiply(const Operand& a, const Operand& b) {
  const Dense right(b);
  if (b.columns() > 1) return multiply(Dense(a), right);
  // A matrix is not unpacked for one vector, since a band may be far too long for that.
  Dense sums(a.rows(), 1, right.isComplex());
  a.forEachElement([&](Index i, Index j, Number value) {
    sums.set(i, 0, sums.get(i, 0) + value * right.get(j, 0));
  });
  return sums;
}

// An operand whose factor is zero is not read, so it may hold anything.
void compute(Problem& problem, const Product& p) {
  const Number alpha = p.a.isEmpty() ? 0 : problem.read(p.alpha), beta = problem.read(p.beta);
  if (alpha == 0 && beta == 1) return;
  Dense ab(0, 0, false);
  if (alpha != 0) {
    const Operand a = problem.read(p.a);
    ab = multiply(a, problem.read(p.b));
  }
  const Operand c = beta == 0 ? problem.write(p.c) : problem.update(p.c);
  c.forEachStored([&](Index i, Index j) {
    Number sum = alpha == 0 ? 0 : alpha * ab.get(i, j);
    if (p.addsMirror && alpha != 0) {
      const Number mirror = alpha * ab.get(j, i);
      sum = sum + (c.structure == Structure::Hermitian ? mirror.conjugate() : mirror);
    }
    c.set(i, j, beta == 0 ? sum : sum + beta * c.get(i, j));
  });
}

void launch(Request& r, const Product& product, int count = 1) {
  r.launch(product.c, count, [product](Problem& problem) { compute(problem, product); });
}

Op mirrorOf(Structure kind) { return kind == Structure::Hermitian ? Op::Adjoint : Op::Transpose; }

// The operation of a rank-k update, which must keep the result symmetric or Hermitian.
Op updateOp(Request& r, Structure kind, int trans, Type type) {
  const Op op = r.op("trans", trans);
  if (op != Op::None && op != mirrorOf(kind) && isComplex(type)) {
    r.refuse(HIPBLAS_STATUS_INVALID_VALUE, "trans must %sconjugate",
             kind == Structure::Hermitian ? "" : "not ");
  }
  return op;
}

Operand mirrored(const Operand& factor, Structure kind) {
  return factor.seenThrough(factor.op == Op::None ? mirrorOf(kind) : Op::None);
}

}  // namespace

void gemv(Request& r, int trans, int m, int n, Data alpha, Data a, Layout layout, Data x, int incx,
          Data beta, Data y, int incy, int count) {
  const Operand as = r.matrix("A", a, m, n, layout).seenThrough(r.op("trans", trans));
  // Unlike gemm, this leaves y alone when the sums are empty.
  launch(r,
         {r.scalar("alpha", alpha), as, r.vector("x", x, as.columns(), incx),
          r.scalar("beta", beta), r.vector("y", y, as.isEmpty() ? 0 : as.rows(), incy)},
         count);
}

void symv(Request& r, Structure kind, int uplo, int n, Data alpha, Data a, Layout layout, Data x,
          int incx, Data beta, Data y, int incy) {
  launch(r, {r.scalar("alpha", alpha), r.triangle("A", a, n, layout, uplo, kind),
             r.vector("x", x, n, incx), r.scalar("beta", beta), r.vector("y", y, n, incy)});
}

void trmv(Request& r, int uplo, int trans, int diag, int n, Data a, Layout layout, Data x,
          int incx) {
  const Operand xs = r.vector("x", x, n, incx);
  launch(r, {Number(1), r.triangular(a, n, layout, uplo, trans, diag), xs, Number(0), xs});
}

void ger(Request& r, Op op, int m, int n, Data alpha, Data x, int incx, Data y, int incy, Data a,
         int lda) {
  launch(r,
         {r.scalar("alpha", alpha), r.vector("x", x, m, incx),
          r.vector("y", y, n, incy).seenThrough(op), Number(1), r.matrix("A", a, m, n, full(lda))});
}

void syr(Request& r, Structure kind, int uplo, int n, Data alpha, Data x, int incx, Data a,
         Layout layout) {
  const Operand xs = r.vector("x", x, n, incx);
  launch(r, {r.scalar("alpha", alpha), xs, mirrored(xs, kind), Number(1),
             r.triangle("A", a, n, layout, uplo, kind)});
}

void syr2(Request& r, Structure kind, int uplo, int n, Data alpha, Data x, int incx, Data y,
          int incy, Data a, Layout layout) {
  launch(r, {r.scalar("alpha", alpha), r.vector("x", x, n, incx),
             mirrored(r.vector("y", y, n, incy), kind), Number(1),
             r.triangle("A", a, n, layout, uplo, kind), true});
}

void gemm(Request& r, int transA, int transB, int m, int n, int k, Data alpha, Data a, int lda,
          Data b, int ldb, Data beta, Data c, int ldc, int count) {
  const Op opA = r.op("transA", transA), opB = r.op("transB", transB);
  launch(r,
         {r.scalar("alpha", alpha), r.matrix("A", a, m, k, full(lda), opA),
          r.matrix("B", b, k, n, full(ldb), opB), r.scalar("beta", beta),
          r.matrix("C", c, m, n, full(ldc))},
         count);
}

void symm(Request& r, Structure kind, int side, int uplo, int m, int n, Data alpha, Data a, int lda,
          Data b, int ldb, Data beta, Data c, int ldc) {
  const bool isLeft = r.isLeft(side);
  const Operand as = r.triangle("A", a, isLeft ? m : n, full(lda), uplo, kind);
  const Operand bs = r.matrix("B", b, m, n, full(ldb));
  launch(r, {r.scalar("alpha", alpha), isLeft ? as : bs, isLeft ? bs : as, r.scalar("beta", beta),
             r.matrix("C", c, m, n, full(ldc))});
}

void syrk(Request& r, Structure kind, int uplo, int trans, int n, int k, Data alpha, Data a,
          int lda, Data beta, Data c, int ldc) {
  const Operand as = r.matrix("A", a, n, k, full(lda), updateOp(r, kind, trans, a.type));
  launch(r, {r.scalar("alpha", alpha), as, mirrored(as, kind), r.scalar("beta", beta),
             r.triangle("C", c, n, full(ldc), uplo, kind)});
}

void syr2k(Request& r, Structure kind, int uplo, int trans, int n, int k, Data alpha, Data a,
           int lda, Data b, int ldb, Data beta, Data c, int ldc) {
  const Op op = updateOp(r, kind, trans, a.type);
  launch(r, {r.scalar("alpha", alpha), r.matrix("A", a, n, k, full(lda), op),
             mirrored(r.matrix("B", b, n, k, full(ldb), op), kind), r.scalar("beta", beta),
             r.triangle("C", c, n, full(ldc), uplo, kind), true});
}

void trmm(Request& r, int side, int uplo, int trans, int diag, int m, int n, Data alpha, Data a,
          int lda, Data b, int ldb, Data c, int ldc) {
  const bool isLeft = r.isLeft(side);
  const Operand as = r.triangular(a, isLeft ? m : n, full(lda), uplo, trans, diag);
  const Operand bs = r.matrix("B", b, m, n, full(ldb));
  launch(r, {r.scalar("alpha", alpha), isLeft ? as : bs, isLeft ? bs : as, Number(0),
             r.matrix("C", c, m, n, full(ldc))});
}

}  // namespace hipcpu::blas
