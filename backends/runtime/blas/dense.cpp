// The only file that includes Eigen, whose templates are slow to compile.
#include "backends/runtime/blas/dense.h"

#include <Eigen/Core>
#include <complex>

namespace hipcpu::blas {
namespace {

template <typename Scalar>
using View = Eigen::Map<Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic>>;

// One type of view serves inputs and outputs, so that each kernel is instantiated once.
template <typename Scalar>
View<Scalar> viewOf(const Dense& matrix) {
  return {reinterpret_cast<Scalar*>(const_cast<double*>(matrix.data())), matrix.rows(),
          matrix.columns()};
}

template <typename Scalar>
void addProduct(const Dense& a, const Dense& b, Dense& sum) {
  viewOf<Scalar>(sum).noalias() += viewOf<Scalar>(a) * viewOf<Scalar>(b);
}

template <typename Scalar>
void solveLower(const Dense& triangle, Dense& b) {
  viewOf<Scalar>(triangle).template triangularView<Eigen::Lower>().solveInPlace(viewOf<Scalar>(b));
}

// With its rows and columns in the opposite order, an upper triangle is a lower one.
void reverse(Dense& matrix) {
  const Index size = matrix.rows() * matrix.columns();
  if (matrix.isComplex()) {
    auto* values = reinterpret_cast<std::complex<double>*>(matrix.data());
    std::reverse(values, values + size);
  } else {
    std::reverse(matrix.data(), matrix.data() + size);
  }
}

}  // namespace

Dense::Dense(const Operand& operand)
    : Dense(operand.rows(), operand.columns(), blas::isComplex(operand.data.type)) {
  operand.forEachElement([&](Index row, Index column, Number value) { set(row, column, value); });
}

void Dense::swapRows(Index first, Index second) {
  for (Index column = 0; column < columns_; ++column) {
    const Number kept = get(first, column);
    set(first, column, get(second, column));
    set(second, column, kept);
  }
}

Dense Dense::transposed() const {
  Dense result(columns_, rows_, isComplex());
  for (Index j = 0; j < columns_; ++j) {
    for (Index i = 0; i < rows_; ++i) result.set(j, i, get(i, j));
  }
  return result;
}

void Dense::storeIn(const Operand& operand) const {
  operand.forEachStored(
      [&](Index row, Index column) { operand.set(row, column, get(row, column)); });
}

Dense multiply(const Dense& a, const Dense& b) {
  Dense product(a.rows(), b.columns(), a.isComplex());
  if (a.isComplex()) {
    addProduct<std::complex<double>>(a, b, product);
  } else {
    addProduct<double>(a, b, product);
  }
  return product;
}

Dense solve(Dense triangle, bool isLower, Dense b) {
  if (!isLower) {
    reverse(triangle);
    reverse(b);
  }
  if (b.isComplex()) {
    solveLower<std::complex<double>>(triangle, b);
  } else {
    solveLower<double>(triangle, b);
  }
  if (!isLower) reverse(b);
  return b;
}

}  // namespace hipcpu::blas
