// Vector clocks record what a GPU would have had to finish before each operation starts. So a
// missing wait is found every time, whatever order the operations happened to run in.
#pragma once

#include <cstdint>
#include <vector>

#include "backends/runtime/memory/stamp.h"
#include "backends/runtime/report/failure.h"

namespace hipcpu {

/// For each chain of operations, the number of the last one that is known to have finished.
using VectorClock = std::vector<std::uint64_t>;
void join(VectorClock& into, const VectorClock& other);

/// A launch, copy or fill that the program asked for.
struct Operation {
  const char* what = "";  ///< With `name`, as reports call it: "kernel saxpy", "a copy".
  const char* name = "";
  Site site = nullptr;
  int stream = 0;
  std::size_t chain = 0;
  std::uint64_t number = 0;

  [[nodiscard]] bool isCoveredBy(const VectorClock& clock) const {
    return number <= (chain < clock.size() ? clock[chain] : 0);
  }
  [[nodiscard]] std::string title() const { return std::string(what) + name; }
  [[nodiscard]] Note startedHere() const;
};

/// Numbers an operation that is being queued. `clock` holds what it waits for, and gains the
/// operation itself and all that the host has waited for.
void addToHistory(Operation& operation, VectorClock& clock);

/// An operation while it runs, as the checks see it.
class Run {
 public:
  Run(const Operation& operation, const VectorClock& clock);
  ~Run();
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;

  [[nodiscard]] const Operation& operation() const { return operation_; }
  [[nodiscard]] Epoch epoch() const { return epoch_; }
  /// Whether any operation has run that is not ordered before this one.
  [[nodiscard]] bool mayRace() const { return mayRace_; }
  [[nodiscard]] bool follows(Epoch other) const;
  /// Orders all accesses so far before all later ones, as a grid barrier does.
  void beginNextEpoch();

 private:
  const Operation& operation_;
  const VectorClock& clock_;
  Epoch epoch_ = kCompleted;
  bool mayRace_ = false;
};

const Operation& operationOf(Epoch epoch);

/// The report on two operations that touch the same memory in no fixed order.
Failure unorderedStreams(const Operation& later, bool laterWrites, const Operation& earlier,
                         bool earlierWrote);

void hostWaitedFor(const VectorClock& clock);
/// Counts all that is queued as waited for. For a host that watches a flag in memory instead.
void hostWaitedForEverything();
/// Whether there is any operation that the host has not waited for.
bool hostHasWorkToWaitFor();
bool hostHasWaitedFor(const Operation& operation);
/// The same for the operation that left `stamp`, which a device thread may be renumbering.
bool hostHasWaitedFor(const Stamp& stamp);

}  // namespace hipcpu
