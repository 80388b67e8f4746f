// The log that HIP_CPU_VALUES asks for: the values that each launch was given, and those it stored.
#pragma once

#include <map>

#include "backends/runtime/observers/history.h"
#include "backends/runtime/queues/executor.h"

namespace hipcpu {

struct Allocation;

/// Lives from the start of a launch or a library's routine to its end. It needs no hook of its
/// own, because the shadow tells afterwards which words the operation touched.
class KernelValues {
 public:
  KernelValues(const Operation& operation, const Bytes& arguments);
  /// Adds the operation to the log.
  void finish() const;

 private:
  [[nodiscard]] const Bytes* contentsBefore(const Allocation& allocation) const;

  const Operation& operation_;
  Bytes arguments_;
  std::map<Address, Bytes> before_;  ///< The contents of each allocation, by its start.
};

/// Adds to the log that a copy has brought `contents` within the host's reach.
void logFetchedValues(Span contents);

}  // namespace hipcpu
