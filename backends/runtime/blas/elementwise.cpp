// The routines that pass once over their operands: level 1, and sums and scalings of matrices.
#include <cmath>
#include <cstring>

#include "backends/runtime/blas/routines.h"

namespace hipcpu::blas {
namespace {

// The routines that take one vector treat it as empty unless its step is positive.
Operand onlyVector(Data x, int n, int step) {
  return Request::sequence("x", x, step > 0 ? n : 0, step);
}

// The first element of the greatest size, counted from 1. With a negative sign, of the least.
void findExtreme(Request& r, const Operand& xs, double sign, Data result) {
  r.reduce(result, [=](Problem& problem) {
    const Operand x = problem.read(xs);
    Index found = 0;
    double extreme = 0;
    for (Index i = 0; i < x.rows(); ++i) {
      const double size = sign * x.get(i).sumOfParts();
      if (found != 0 && !(size > extreme)) continue;
      found = i + 1;
      extreme = size;
    }
    return static_cast<double>(found);
  });
}

// An element of a general matrix as it is seen.
Number seenAt(const Operand& matrix, Index i, Index j) {
  if (matrix.op == Op::None) return matrix.get(i, j);
  return matrix.op == Op::Adjoint ? matrix.get(j, i).conjugate() : matrix.get(j, i);
}

void requireSameLayoutIfShared(Request& r, const Operand& input, const Operand& output) {
  if (input.data.address != output.data.address || output.isEmpty()) return;
  if (input.op != Op::None || input.layout.leading != output.layout.leading) {
    r.refuse(HIPBLAS_STATUS_INVALID_VALUE,
             "C is also %s, which must then be untransposed and have the same leading dimension",
             input.name);
  }
}

}  // namespace

void axpy(Request& r, int n, Data alpha, Data x, int incx, Data y, int incy) {
  if (n <= 0) return;
  const Operand xs = Request::sequence("x", x, n, incx), ys = Request::sequence("y", y, n, incy);
  r.launch(ys, 1, [=, scale = r.scalar("alpha", alpha)](Problem& problem) {
    const Number factor = problem.read(scale);
    if (factor == 0) return;
    problem.read(xs);
    problem.update(ys);
    for (Index i = 0; i < n; ++i) ys.set(i, 0, factor * xs.get(i) + ys.get(i));
  });
}

// Programs move other types with these two, so they must keep every bit.
void copy(Request& r, int n, Data x, int incx, Data y, int incy) {
  const Operand xs = Request::sequence("x", x, n, incx), ys = Request::sequence("y", y, n, incy);
  r.launch(ys, 1, [=](Problem& problem) {
    problem.read(xs);
    problem.write(ys);
    for (Index i = 0; i < n; ++i) std::memmove(ys.address(i, 0), xs.address(i, 0), sizeOf(x.type));
  });
}

void swap(Request& r, int n, Data x, int incx, Data y, int incy) {
  const Operand xs = Request::sequence("x", x, n, incx), ys = Request::sequence("y", y, n, incy);
  r.launch(ys, 1, [=](Problem& problem) {
    problem.update(xs);
    problem.update(ys);
    for (Index i = 0; i < n; ++i) {
      char* first = xs.address(i, 0);
      std::swap_ranges(first, first + sizeOf(x.type), ys.address(i, 0));
    }
  });
}

void scal(Request& r, int n, Data alpha, Data x, int incx) {
  const Operand xs = onlyVector(x, n, incx);
  if (xs.isEmpty()) return;
  r.launch(xs, 1, [=, scale = r.scalar("alpha", alpha)](Problem& problem) {
    const Number factor = problem.read(scale);
    problem.update(xs);
    for (Index i = 0; i < n; ++i) xs.set(i, 0, factor * xs.get(i));
  });
}

void rot(Request& r, int n, Data x, int incx, Data y, int incy, Data c, Data s) {
  if (n <= 0) return;
  const Operand xs = Request::sequence("x", x, n, incx), ys = Request::sequence("y", y, n, incy);
  r.launch(ys, 1, [=, cs = r.scalar("c", c), ss = r.scalar("s", s)](Problem& problem) {
    const Number cosine = problem.read(cs), sine = problem.read(ss);
    problem.update(xs);
    problem.update(ys);
    for (Index i = 0; i < n; ++i) {
      const Number first = xs.get(i), second = ys.get(i);
      xs.set(i, 0, cosine * first + sine * second);
      ys.set(i, 0, cosine * second - sine.conjugate() * first);
    }
  });
}

void dot(Request& r, Op op, int n, Data x, int incx, Data y, int incy, Data result) {
  const Operand xs = Request::sequence("x", x, n, incx).seenThrough(op);
  const Operand ys = Request::sequence("y", y, n, incy);
  r.reduce(result, [=](Problem& problem) {
    problem.read(xs);
    problem.read(ys);
    Number sum;
    for (Index i = 0; i < n; ++i) sum = sum + seenAt(xs, 0, i) * ys.get(i);
    return sum;
  });
}

void asum(Request& r, int n, Data x, int incx, Data result) {
  r.reduce(result, [xs = onlyVector(x, n, incx)](Problem& problem) {
    problem.read(xs);
    double sum = 0;
    for (Index i = 0; i < xs.rows(); ++i) sum += xs.get(i).sumOfParts();
    return sum;
  });
}

void nrm2(Request& r, int n, Data x, int incx, Data result) {
  r.reduce(result, [xs = onlyVector(x, n, incx)](Problem& problem) {
    problem.read(xs);
    // Its range holds the square of any double.
    long double sum = 0;
    for (Index i = 0; i < xs.rows(); ++i) {
      const Number value = xs.get(i);
      for (const long double part : {value.real, value.imaginary}) sum += part * part;
    }
    return static_cast<double>(std::sqrt(sum));
  });
}

void iamax(Request& r, int n, Data x, int incx, Data result) {
  findExtreme(r, onlyVector(x, n, incx), 1, result);
}

void iamin(Request& r, int n, Data x, int incx, Data result) {
  findExtreme(r, onlyVector(x, n, incx), -1, result);
}

void geam(Request& r, int transA, int transB, int m, int n, Data alpha, Data a, int lda, Data beta,
          Data b, int ldb, Data c, int ldc) {
  const Operand as = r.matrix("A", a, m, n, full(lda), r.op("transA", transA));
  const Operand bs = r.matrix("B", b, m, n, full(ldb), r.op("transB", transB));
  const Operand cs = r.matrix("C", c, m, n, full(ldc));
  requireSameLayoutIfShared(r, as, cs);
  requireSameLayoutIfShared(r, bs, cs);
  const Scalar scaleA = r.scalar("alpha", alpha), scaleB = r.scalar("beta", beta);
  r.launch(cs, 1, [=](Problem& problem) {
    const Number factorA = problem.read(scaleA), factorB = problem.read(scaleB);
    if (factorA != 0) problem.read(as);
    if (factorB != 0) problem.read(bs);
    problem.write(cs).forEachStored([&](Index i, Index j) {
      const Number first = factorA == 0 ? 0 : factorA * seenAt(as, i, j);
      cs.set(i, j, factorB == 0 ? first : first + factorB * seenAt(bs, i, j));
    });
  });
}

void dgmm(Request& r, int side, int m, int n, Data a, int lda, Data x, int incx, Data c, int ldc) {
  const bool scalesRows = r.isLeft(side);
  const Operand as = r.matrix("A", a, m, n, full(lda)), cs = r.matrix("C", c, m, n, full(ldc));
  const Operand xs = Request::sequence("x", x, scalesRows ? m : n, incx);
  r.launch(cs, 1, [=](Problem& problem) {
    problem.read(as);
    problem.read(xs);
    problem.write(cs).forEachStored(
        [&](Index i, Index j) { cs.set(i, j, as.get(i, j) * xs.get(scalesRows ? i : j)); });
  });
}

}  // namespace hipcpu::blas
