#pragma once

#include <cstdint>
#include <string>

#include "support/text.h"

namespace llvm::json {
class Object;
}

namespace hiplab {

class JsonObject;

/// The outcome of checking one exercise.
struct Verdict {
  static Verdict fromJson(const JsonObject& object);
  [[nodiscard]] llvm::json::Object toJson() const;
  /// "FAIL 02-saxpy (cpu, as mi250x)" and the indented message.
  [[nodiscard]] std::string toText(bool colour) const;

  [[nodiscard]] bool passed() const { return status == "pass"; }
  [[nodiscard]] bool failed() const { return status == "fail"; }
  [[nodiscard]] bool skipped() const { return status == "skip"; }
  [[nodiscard]] bool unchecked() const { return status == "unchecked"; }

  std::string exercise;
  /// "pass", "fail" or "skip"; in grading also "unchecked", which is no mark at all.
  std::string status;
  /// Where it failed: "source", "build", "result", "goal" or "speed".
  std::string stage;
  /// A stable name for the kind of mistake, such as "tail-unchanged".
  std::string failure;
  std::string message;
  std::string backend;
  std::uint32_t seed = 0;
  double points = 0;
  double maxPoints = 0;
  double seconds = 0;
};

}  // namespace hiplab
