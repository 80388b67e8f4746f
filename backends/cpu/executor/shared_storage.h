// One host thread's `__shared__` variables. Their addresses are fixed, so the blocks that are
// resident on the thread take turns in them.
#pragma once

#include <deque>

#include "backends/runtime/observers/shared_memory.h"
#include "backends/runtime/queues/executor.h"

namespace hipcpu {

class SharedStorage {
 public:
  /// It lasts as long as the process, as kernels keep thread-local references into it.
  static SharedStorage& ofThisThread();

  void* allocate(std::size_t bytes, const char* name);
  [[nodiscard]] void* dynamic() const { return pointerTo(variables_.front().begin); }
  [[nodiscard]] Span region() const { return region_; }

  /// The variable at or beside an address in the region, which a checked block is about to use.
  const SharedVariable& use(Address address) {
    Variable& variable =
        *owners_[std::min((address - region_.begin) / kGranule, owners_.size() - 1)];
    if (!variable.used) [[unlikely]]
      markUsed(variable);
    return variable;
  }

  void beginBlock(std::size_t dynamicBytes, bool checked);
  /// The block's contents go to `saved` if another block runs before it is resumed.
  void parkBlock(Bytes& saved) { parked_ = &saved; }
  void resumeBlock(std::size_t dynamicBytes, bool checked, const Bytes& saved);

 private:
  static constexpr std::size_t kGranule = 4096;
  struct Variable : SharedVariable {
    bool used = false;
  };

  SharedStorage();
  void markUsed(Variable& variable);

  Span region_;
  std::deque<Variable> variables_;  // The first is dynamic shared memory.
  std::vector<Variable*> owners_;   // By granule.
  std::vector<Variable*> used_;
  Bytes* parked_ = nullptr;
};

}  // namespace hipcpu
