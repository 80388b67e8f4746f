// The matrices that routines compute with, and the two operations that Eigen does for them.
#pragma once

#include <vector>

#include "backends/runtime/blas/operand.h"

namespace hipcpu::blas {

/// A column-major matrix of doubles, or of pairs of them.
class Dense {
 public:
  Dense(Index rows, Index columns, bool isComplex)
      : rows_(rows),
        columns_(columns),
        parts_(isComplex ? 2 : 1),
        values_(rows * columns * parts_) {}
  /// The operand as it is seen.
  explicit Dense(const Operand& operand);

  [[nodiscard]] Index rows() const { return rows_; }
  [[nodiscard]] Index columns() const { return columns_; }
  [[nodiscard]] bool isComplex() const { return parts_ == 2; }
  [[nodiscard]] const double* data() const { return values_.data(); }
  double* data() { return values_.data(); }

  [[nodiscard]] Number get(Index row, Index column) const {
    const double* value = data() + (row + column * rows_) * parts_;
    return {value[0], isComplex() ? value[1] : 0};
  }
  void set(Index row, Index column, Number value) {
    double* place = data() + (row + column * rows_) * parts_;
    place[0] = value.real;
    if (isComplex()) place[1] = value.imaginary;
  }

  void swapRows(Index first, Index second);
  [[nodiscard]] Dense transposed() const;
  void storeIn(const Operand& operand) const;

 private:
  Index rows_, columns_, parts_;
  std::vector<double> values_;
};

Dense multiply(const Dense& a, const Dense& b);

/// The x for which `triangle * x = b`. Only the one triangle is read.
Dense solve(Dense triangle, bool isLower, Dense b);

}  // namespace hipcpu::blas
