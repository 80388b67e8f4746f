// Where a run's values came from, by the logs that the CPU back end writes for HIP_CPU_VALUES.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checkers/problem.h"
#include "checkers/result.h"

namespace checkers {

enum class Origin {
  kHost,       // No kernel stored the value.
  kSupplied,   // A kernel stored it, but only after the host had given it to one.
  kUnfetched,  // A kernel stored it, but it never left the device.
  kKernel,
};

// Values are told apart by their bits, so the host may copy, reorder and send them as it likes.
class KernelValues {
 public:
  // One log for each process. Whatever follows a damaged record is left out.
  explicit KernelValues(std::vector<std::string> logs) : logs_(std::move(logs)) {}

  // False if a log was cut off at its size limit.
  [[nodiscard]] bool isComplete() const;
  [[nodiscard]] std::vector<Origin> originsOf(Type type, const std::vector<double>& values) const;
  // Each value that a kernel stored, if its memory is read as `type`.
  [[nodiscard]] std::vector<double> stored(Type type) const;
  // What the host gets if it adds up all that one launch stored in one array, over all processes.
  // Only sums of at most `mostTerms` terms in each process count.
  [[nodiscard]] std::vector<double> totals(Type type, size_t mostTerms) const;

 private:
  std::vector<std::string> logs_;
};

// Why the right values of an output are not the kernels' work, if they are not.
std::optional<Failure> originFault(const Problem& problem, const Output& output,
                                   const std::vector<double>& actual, const KernelValues& values);

}  // namespace checkers
