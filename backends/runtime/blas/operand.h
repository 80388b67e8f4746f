// The vectors and matrices that a routine is given, in any type and storage.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace hipcpu::blas {

using Index = std::ptrdiff_t;

/// Every routine computes in double precision, and rounds once when it stores a result.
struct Number {
  Number(double real = 0, double imaginary = 0) : real(real), imaginary(imaginary) {}

  [[nodiscard]] Number conjugate() const { return {real, -imaginary}; }
  /// What BLAS takes as a number's size.
  [[nodiscard]] double sumOfParts() const {
    return __builtin_fabs(real) + __builtin_fabs(imaginary);
  }

  friend bool operator==(Number a, Number b) = default;
  friend Number operator+(Number a, Number b) {
    return {a.real + b.real, a.imaginary + b.imaginary};
  }
  friend Number operator-(Number a, Number b) {
    return {a.real - b.real, a.imaginary - b.imaginary};
  }
  friend Number operator*(Number a, Number b) {
    // Real numbers stay real, even where one is infinite.
    if (a.imaginary == 0 && b.imaginary == 0) return a.real * b.real;
    return {a.real * b.real - a.imaginary * b.imaginary,
            a.real * b.imaginary + a.imaginary * b.real};
  }
  friend Number operator/(Number a, Number b);

  double real, imaginary;
};

enum class Type { Half, Bfloat16, Float, Double, Int8, Int32, FloatComplex, DoubleComplex, Other };

std::size_t sizeOf(Type type);
/// As CUDA spells it.
inline const char* nameOf(Type type) {
  constexpr const char* kNames[] = {"__half", "__nv_bfloat16", "float",   "double", "signed char",
                                    "int",    "float2",        "double2", "void"};
  return kNames[static_cast<int>(type)];
}
inline bool isComplex(Type type) {
  return type == Type::FloatComplex || type == Type::DoubleComplex;
}
Number load(Type type, const char* address);
void store(Type type, char* address, Number value);

// The library only passes pointers to these.
struct Half;
struct FloatComplex;
struct DoubleComplex;

constexpr Type typeOf(const Half*) { return Type::Half; }
constexpr Type typeOf(const float*) { return Type::Float; }
constexpr Type typeOf(const double*) { return Type::Double; }
constexpr Type typeOf(const int*) { return Type::Int32; }
constexpr Type typeOf(const FloatComplex*) { return Type::FloatComplex; }
constexpr Type typeOf(const DoubleComplex*) { return Type::DoubleComplex; }

/// Where the numbers of an argument are, for every problem of a batch.
struct Data {
  Data(const void* pointer, Type type)
      : address(static_cast<char*>(const_cast<void*>(pointer))), type(type) {}
  template <typename T>
  Data(const T* pointer) : Data(pointer, typeOf(pointer)) {}
  template <typename T>
  Data(T* const* pointers)
      : Data(static_cast<const void*>(pointers), typeOf(static_cast<T*>(nullptr))) {
    isList = true;
  }

  char* address;
  Type type;
  bool isList = false;  ///< `address` holds a pointer for each problem.
  Index stride = 0;     ///< Otherwise, the elements from one problem to the next.
};

inline Data strided(Data data, Index stride) {
  data.stride = stride;
  return data;
}
inline Data listed(Data data) {
  data.isList = true;
  return data;
}

/// How columns lie in memory.
struct Layout {
  enum Storage { Full, Band, Packed };
  static constexpr int kAll = INT32_MAX;

  Storage storage = Full;
  int leading = 0;
  int below = kAll, above = kAll;  ///< The diagonals that are stored on each side of the main one.
};

inline Layout full(int leading) { return {Layout::Full, leading}; }
inline Layout band(int leading, int below, int above) {
  return {Layout::Band, leading, below, above};
}
inline Layout packed() { return {Layout::Packed}; }

/// What the elements are that are not stored.
enum class Structure { Zeros, UnitDiagonal, Symmetric, Hermitian };
enum class Op { None, Transpose, Adjoint };

struct Range {
  Index begin, end;
};

/// A matrix as it is stored, and the operation through which it is seen. A vector is one column.
struct Operand {
  const char* name;
  Data data;
  Index storedRows, storedColumns;
  Layout layout;
  Index step = 1;  ///< From one row to the next. If it is negative, the last row comes first.
  Structure structure = Structure::Zeros;
  Op op = Op::None;

  [[nodiscard]] Index rows() const { return op == Op::None ? storedRows : storedColumns; }
  [[nodiscard]] Index columns() const { return op == Op::None ? storedColumns : storedRows; }
  [[nodiscard]] bool isEmpty() const { return storedRows <= 0 || storedColumns <= 0; }
  [[nodiscard]] bool isMirrored() const { return structure >= Structure::Symmetric; }
  /// For a triangular matrix.
  [[nodiscard]] bool isLower() const { return (layout.above == 0) == (op == Op::None); }
  [[nodiscard]] Operand seenThrough(Op other) const {
    Operand seen = *this;
    seen.op = other;
    return seen;
  }

  // These take the indices of the matrix as it is stored.
  [[nodiscard]] Range rowsStoredIn(Index column) const;
  [[nodiscard]] char* address(Index row, Index column) const;
  [[nodiscard]] Number get(Index row, Index column = 0) const;
  void set(Index row, Index column, Number value) const;

  /// Calls `visit(row, column)` for each stored element.
  template <typename Visit>
  void forEachStored(Visit visit) const {
    for (Index column = 0; column < storedColumns; ++column) {
      const Range stored = rowsStoredIn(column);
      for (Index row = stored.begin; row < stored.end; ++row) visit(row, column);
    }
  }

  /// Calls `visit(row, column, value)` for the matrix as it is seen, except for its implied zeros.
  template <typename Visit>
  void forEachElement(Visit visit) const {
    forEachStored([&](Index row, Index column) {
      const Number value = op == Op::Adjoint ? get(row, column).conjugate() : get(row, column);
      const Index i = op == Op::None ? row : column;
      const Index j = op == Op::None ? column : row;
      visit(i, j, value);
      if (isMirrored() && i != j)
        visit(j, i, structure == Structure::Hermitian ? value.conjugate() : value);
    });
    if (structure != Structure::UnitDiagonal) return;
    for (Index i = 0; i < storedRows; ++i) visit(i, i, Number(1));
  }
};

}  // namespace hipcpu::blas
