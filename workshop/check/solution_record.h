#pragma once

#include <optional>

#include "workshop/check/trial.h"
#include "workshop/support/json.h"

namespace hiplab {

/// What checks need to know of a solution that is withheld: what it printed, and what was counted.
/// `hiplab distribute` leaves it in the exercise's folder. It holds nothing of the source.
class SolutionRecord {
 public:
  static constexpr const char* kPath = "check/solution-record.json";

  /// Nothing if the exercise has its solution, or no record of it.
  static std::optional<SolutionRecord> of(const Exercise& exercise);
  /// Runs the solution in each way that a check could, and returns the record's text. Throws if
  /// the solution fails.
  static std::string make(const Exercise& exercise, const CheckSettings& settings);

  /// `wanted` itself, unless the solution's output depends on it and was not recorded for it.
  [[nodiscard]] std::uint32_t usableSeed(std::uint32_t wanted) const;
  [[nodiscard]] bool computesOnHost() const;
  /// Whether the solution was run on the device of `trial`. The functions below throw otherwise.
  [[nodiscard]] bool covers(const Trial& trial) const;
  [[nodiscard]] double count(const Trial& trial, const std::string& arguments,
                             const std::string& measure) const;
  [[nodiscard]] std::string output(const Trial& trial) const;
  [[nodiscard]] Strings numbersFromKernels(const Trial& trial) const;

 private:
  explicit SolutionRecord(JsonObject root) : root_(std::move(root)) {}
  [[nodiscard]] JsonObject entry(const Trial& trial, const char* table,
                                 const std::string& key) const;
  [[nodiscard]] JsonObject printed(const Trial& trial) const;

  JsonObject root_;
};

}  // namespace hiplab
