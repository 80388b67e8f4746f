// Triangular solves, and the batched routines for LU and least squares.
#include <cmath>

#include "backends/runtime/blas/dense.h"
#include "backends/runtime/blas/routines.h"

namespace hipcpu::blas {
namespace {

// Works through the stored columns, so that a long band is never unpacked.
void substitute(const Operand& a, Dense& x) {
  const Index n = a.rows();
  const auto seen = [&](Index row, Index column) {
    return a.op == Op::Adjoint ? a.get(row, column).conjugate() : a.get(row, column);
  };
  for (Index done = 0; done < n; ++done) {
    const Index j = a.isLower() ? done : n - 1 - done;
    const Range stored = a.rowsStoredIn(j);
    Number value = x.get(j, 0);
    for (Index i = stored.begin; a.op != Op::None && i < stored.end; ++i) {
      if (i != j) value = value - seen(i, j) * x.get(i, 0);
    }
    if (a.structure != Structure::UnitDiagonal) value = value / seen(j, j);
    x.set(j, 0, value);
    for (Index i = stored.begin; a.op == Op::None && i < stored.end; ++i) {
      if (i != j) x.set(i, 0, x.get(i, 0) - seen(i, j) * value);
    }
  }
}

// The `n` integers of each problem. Without pivots, it is empty.
Operand integers(const char* name, Data data, int n) {
  return Request::sequence(name, strided(data, n), data.address ? n : 0, 1);
}

// Counted from 1, as LAPACK reports a singular matrix; 0 if there is none.
double firstZeroOnDiagonal(const Dense& matrix) {
  for (Index i = 0; i < matrix.columns(); ++i) {
    if (matrix.get(i, i) == 0) return static_cast<double>(i + 1);
  }
  return 0;
}

// cuBLAS chooses a complex pivot by its modulus, and LAPACK by the sum of its parts.
void factorise(Dense& a, const Operand& pivots, bool byModulus) {
  const auto sizeAt = [&](Index row, Index column) {
    const Number value = a.get(row, column);
    return byModulus ? std::hypot(value.real, value.imaginary) : value.sumOfParts();
  };
  const Index n = a.rows();
  for (Index k = 0; k < n; ++k) {
    if (!pivots.isEmpty()) {
      Index pivot = k;
      for (Index i = k + 1; i < n; ++i) {
        if (sizeAt(i, k) > sizeAt(pivot, k)) pivot = i;
      }
      pivots.set(k, 0, static_cast<double>(pivot + 1));
      a.swapRows(k, pivot);
    }
    if (a.get(k, k) == 0) continue;
    for (Index i = k + 1; i < n; ++i) a.set(i, k, a.get(i, k) / a.get(k, k));
    for (Index j = k + 1; j < n; ++j) {
      for (Index i = k + 1; i < n; ++i) a.set(i, j, a.get(i, j) - a.get(i, k) * a.get(k, j));
    }
  }
}

void permute(Dense& b, const Operand& pivots, bool backwards) {
  const Index n = pivots.rows();
  for (Index done = 0; done < n; ++done) {
    const Index row = backwards ? n - 1 - done : done;
    // Pivots that getrf did not make must not lead outside the matrix.
    b.swapRows(row, std::clamp<Index>(static_cast<Index>(pivots.get(row).real) - 1, 0, n - 1));
  }
}

// Solves op(A) * x = b, where `factors` is op of the L and U of A.
Dense solveFactorised(const Operand& factors, const Operand& pivots, Dense b) {
  // U is a triangle of the first, and L of the second.
  const Dense stored(factors);
  Dense unit = stored;
  for (Index i = 0; i < unit.rows(); ++i) unit.set(i, i, 1);
  if (factors.op == Op::None) {
    permute(b, pivots, false);
    return solve(stored, false, solve(unit, true, b));
  }
  b = solve(unit, false, solve(stored, true, b));
  permute(b, pivots, true);
  return b;
}

// Multiplies a column by I - tau * v * v', where v is 1 followed by what is below a's (k, k).
void reflect(const Dense& a, Index k, Number tau, Dense& target, Index column) {
  Number projection = target.get(k, column);
  for (Index i = k + 1; i < a.rows(); ++i)
    projection = projection + a.get(i, k).conjugate() * target.get(i, column);
  projection = tau * projection;
  target.set(k, column, target.get(k, column) - projection);
  for (Index i = k + 1; i < a.rows(); ++i)
    target.set(i, column, target.get(i, column) - a.get(i, k) * projection);
}

// Leaves R and Householder's vectors in `a`, as LAPACK does, and Q' * b in `b`.
void triangularise(Dense& a, Dense& b) {
  for (Index k = 0; k < a.columns(); ++k) {
    const Number head = a.get(k, k);
    double rest = std::fabs(head.imaginary);
    for (Index i = k + 1; i < a.rows(); ++i)
      rest = std::hypot(rest, a.get(i, k).real, a.get(i, k).imaginary);
    if (rest == 0) continue;
    const double diagonal = -std::copysign(std::hypot(rest, head.real), head.real);
    const Number tau = (diagonal - head.conjugate()) / diagonal;
    for (Index i = k + 1; i < a.rows(); ++i) a.set(i, k, a.get(i, k) / (head - diagonal));
    a.set(k, k, diagonal);
    for (Index j = k + 1; j < a.columns(); ++j) reflect(a, k, tau, a, j);
    for (Index j = 0; j < b.columns(); ++j) reflect(a, k, tau, b, j);
  }
}

// `info` gets minus the position of the first argument that is wrong.
void reportArguments(Request& r, int* info, std::initializer_list<std::pair<int, bool>> isWrongAt) {
  r.requirePointer("info", info);
  if (!info) return;
  const auto* wrong =
      std::ranges::find_if(isWrongAt, [](auto argument) { return argument.second; });
  *info = wrong == isWrongAt.end() ? 0 : -wrong->first;
}

}  // namespace

void trsv(Request& r, int uplo, int trans, int diag, int n, Data a, Layout layout, Data x,
          int incx) {
  const Operand as = r.triangular(a, n, layout, uplo, trans, diag), xs = r.vector("x", x, n, incx);
  r.launch(xs, 1, [=](Problem& problem) {
    problem.read(as);
    Dense solution(problem.update(xs));
    substitute(as, solution);
    solution.storeIn(xs);
  });
}

void trsm(Request& r, int side, int uplo, int trans, int diag, int m, int n, Data alpha, Data a,
          int lda, Data b, int ldb, int count) {
  const bool isLeft = r.isLeft(side);
  const Operand as = r.triangular(a, isLeft ? m : n, full(lda), uplo, trans, diag);
  const Operand bs = r.matrix("B", b, m, n, full(ldb));
  r.launch(bs, count, [=, scale = r.scalar("alpha", alpha)](Problem& problem) {
    const Number factor = problem.read(scale);
    Dense x(m, n, isComplex(b.type));
    if (factor != 0) {
      const Dense triangle(problem.read(as));
      const Dense sides(problem.read(bs));
      x = isLeft ? solve(triangle, as.isLower(), sides)
                 : solve(triangle.transposed(), !as.isLower(), sides.transposed()).transposed();
    }
    const Operand out = problem.write(bs);
    out.forEachStored([&](Index i, Index j) { out.set(i, j, factor * x.get(i, j)); });
  });
}

void getrf(Request& r, int n, Data a, int lda, Data pivots, Data infos, int count) {
  const Operand as = r.matrix("A", a, n, n, full(lda));
  r.launch(as, count, [=, byModulus = r.isCuda()](Problem& problem) {
    const Operand matrix = problem.update(as);
    Dense factors(matrix);
    factorise(factors, problem.write(integers("pivots", pivots, n)), byModulus);
    factors.storeIn(matrix);
    if (infos.address)
      problem.write(integers("info", infos, 1)).set(0, 0, firstZeroOnDiagonal(factors));
  });
}

void getrs(Request& r, int trans, int n, int nrhs, Data a, int lda, Data pivots, Data b, int ldb,
           int* info, int count) {
  const Op op = r.op("trans", trans);
  reportArguments(
      r, info,
      {{1, r.isRefused()}, {2, n < 0}, {3, nrhs < 0}, {5, lda < n}, {8, ldb < n}, {10, count < 0}});
  const Operand as = r.matrix("A", a, n, n, full(lda), op),
                bs = r.matrix("B", b, n, nrhs, full(ldb));
  if (!r.isCuda() && n > 0) r.requirePointer("pivots", pivots.address);
  r.launch(bs, count, [=](Problem& problem) {
    const Operand sides = problem.update(bs);
    solveFactorised(problem.read(as), problem.read(integers("pivots", pivots, n)), Dense(sides))
        .storeIn(sides);
  });
}

void getri(Request& r, int n, Data a, int lda, Data pivots, Data c, int ldc, Data infos,
           int count) {
  const Operand as = r.matrix("A", a, n, n, full(lda)), cs = r.matrix("C", c, n, n, full(ldc));
  r.launch(cs, count, [=](Problem& problem) {
    const Operand factors = problem.read(as);
    if (infos.address)
      problem.write(integers("info", infos, 1)).set(0, 0, firstZeroOnDiagonal(Dense(factors)));
    Dense identity(n, n, isComplex(a.type));
    for (Index i = 0; i < n; ++i) identity.set(i, i, 1);
    solveFactorised(factors, problem.read(integers("pivots", pivots, n)), identity)
        .storeIn(problem.write(cs));
  });
}

void gels(Request& r, int trans, int m, int n, int nrhs, Data a, int lda, Data b, int ldb,
          int* info, Data infos, int count) {
  const Op op = r.op("trans", trans);
  reportArguments(r, info,
                  {{1, r.isRefused()},
                   {2, m < 0},
                   {3, n < 0},
                   {4, nrhs < 0},
                   {6, lda < m},
                   {8, ldb < m},
                   {11, count < 0}});
  const Operand as = r.matrix("A", a, m, n, full(lda)), bs = r.matrix("B", b, m, nrhs, full(ldb));
  if (op != Op::None || m < n) {
    r.refuse(
        HIPBLAS_STATUS_NOT_SUPPORTED,
        "here, as in cuBLAS, A must be untransposed and have at least as many rows as columns");
  }
  r.launch(as, count, [=](Problem& problem) {
    const Operand matrix = problem.update(as), sides = problem.update(bs);
    Dense factors(matrix), projected(sides);
    triangularise(factors, projected);
    factors.storeIn(matrix);
    projected.storeIn(sides);
    if (infos.address)
      problem.write(integers("info", infos, 1)).set(0, 0, firstZeroOnDiagonal(factors));
    Operand square = matrix, solution = sides;
    square.storedRows = solution.storedRows = n;
    solve(Dense(square), false, Dense(solution)).storeIn(solution);
  });
}

}  // namespace hipcpu::blas
