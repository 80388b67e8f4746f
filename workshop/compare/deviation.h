// How the values in two allocations differ.
#pragma once

#include "workshop/compare/replay.h"

namespace hiplab::compare {

/// The error that a real number may have, relative to the larger of the two values, or to the
/// median size of the values that were written with it if that is larger.
struct Tolerances {
  double half = 1e-2, bfloat16 = 6e-2, single = 1e-4, doubled = 1e-10;

  [[nodiscard]] double of(Scalar scalar) const;
};

/// One scalar, as the two sides have it.
struct Value {
  Size element;  ///< Its number in the allocation.
  const Type* type;
  const Field* field;
  Size index;  ///< Within the field.
  long double original, other;
  bool originalWrote, otherWrote;
};

/// What is true of all the values that differ.
struct Pattern {
  bool otherWroteNone = true, originalWroteNone = true, otherIsNotFinite = true;
  bool inEverySecondGroup = false;  ///< Of 32 elements.
  bool inEverySecondElement = false;
  bool isTail = false;
  bool isPermutation = false;  ///< The same values were written, in another order.
};

struct Deviation {
  Size bytes = 0;    ///< Those that were looked at.
  Size inexact = 0;  ///< The values that are not equal.
  Size wrong = 0;    ///< Those of them that are beyond the tolerance.
  Size untyped = 0;  ///< The bytes that are not equal, and whose type is not known.
  double largestError = 0;
  long double largestIntegerError = 0;
  // Only if any is wrong.
  Size values = 0;
  Value first{};
  Pattern pattern;
};

struct Side {
  const Replay& replay;
  Index allocation;

  [[nodiscard]] const Replay::State& state() const { return replay.states[allocation]; }
  [[nodiscard]] const Allocation& recorded() const { return replay.record.allocations[allocation]; }
};

struct Judging {
  Tolerances tolerances;
  Type untyped;  ///< What the user says of memory that has no type. It has no size otherwise.
};

/// Compares the values that either side has among these `changes`. Pointers and padding are left
/// out.
Deviation measure(Side original, Side other, Changes Image::* changes, const Judging& judging);

}  // namespace hiplab::compare
