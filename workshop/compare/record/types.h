// The layouts of the values in device memory.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hiplab::compare {

using Size = std::uint64_t;

enum class Scalar : std::uint8_t {
  Unknown,
  Signed,
  Unsigned,
  Half,
  Bfloat16,
  Float,
  Double,
  Pointer
};

inline bool isReal(Scalar scalar) { return scalar >= Scalar::Half && scalar <= Scalar::Double; }

inline constexpr int kNoType = -1;

/// A run of scalars in a type. The bytes that no field covers are padding.
struct Field {
  Scalar scalar = Scalar::Unknown;
  Size bytes = 1;  ///< Of one scalar.
  Size count = 1;
  Size offset = 0;
  std::string name;  ///< As in ".position.x".
  int pointee = kNoType;
};

struct Type {
  std::string name;
  Size bytes = 0;  ///< 0 if its layout is not known.
  std::vector<Field> fields;
};

using Types = std::vector<Type>;

/// A built-in type, or one of CUDA's and HIP's vectors and narrow floats. Any other has no layout.
Type builtInType(std::string_view name);
/// Also takes qualifiers and pointers, as a demangler writes them.
int addTypeNamed(Types& types, std::string_view name);

}  // namespace hiplab::compare
