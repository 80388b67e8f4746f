#pragma once

#include <string>
#include <string_view>

namespace hiplab {

/// What one of nvcc's flags means.
struct NvccFlag {
  enum class Role {
    gpuOnly,       ///< It only affects a GPU's code or runtime.
    gpuCode,       ///< It asks for a file of GPU code.
    hostFlags,     ///< Its value is flags for the host's compiler.
    preprocessor,  ///< It is a long name for a flag that every compiler has.
    other
  };

  std::string_view names;  ///< Separated by spaces.
  bool takesValue;
  Role role;
  /// What hipcc takes. At its end, @ stands for the value and $ for the target architectures.
  std::string_view hip;
  std::string_view onlyForValue = {};  ///< Several are separated by spaces.
  /// What to do, where `hip` is not exact.
  std::string_view warning = {};

  /// `hip` with `value` in place of its @.
  [[nodiscard]] std::string hipWith(std::string_view value) const;
};

/// Null for a flag that is not nvcc's own. `value` is the text after its `=`, or the next word.
const NvccFlag* findNvccFlag(std::string_view name, std::string_view value = "");

}  // namespace hiplab
