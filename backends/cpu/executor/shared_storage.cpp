#include "backends/cpu/executor/shared_storage.h"

#include <utility>

#include "backends/cpu/executor/stacks.h"
#include "backends/runtime/report/failure.h"

namespace hipcpu {
namespace {

constexpr std::size_t kRegionBytes = std::size_t{64} << 20;

}  // namespace

SharedStorage& SharedStorage::ofThisThread() {
  static thread_local SharedStorage* const instance = new SharedStorage;
  return *instance;
}

SharedStorage::SharedStorage() : region_(reserveAddresses(kRegionBytes)) {
  allocate(profile().maxSharedBytes, nullptr);
  variables_.front().bytes = 0;
}

void* SharedStorage::allocate(std::size_t bytes, const char* name) {
  // The margins catch an index that is too small, or up to twice too large.
  const std::size_t lead = kGranule / 2 + variables_.size() % 8 * 256;
  const std::size_t granules = (lead + 2 * bytes) / kGranule + 2;
  const Span room{region_.begin + owners_.size() * kGranule, granules * kGranule};
  if (!region_.holds(room) || !makeUsable(room)) {
    fail({Check::Crash, "no memory is left for __shared__ variables",
          "raise the memory limit, or lower HIP_CPU_THREADS"});
  }
  Variable& variable =
      variables_.emplace_back(Variable{{{room.begin + lead, bytes}, name, variables_.size()}});
  owners_.resize(owners_.size() + granules, &variable);
  if (checksEnabled && name) poison(variable);
  return pointerTo(variable.begin);
}

void SharedStorage::markUsed(Variable& variable) {
  variable.used = true;
  used_.push_back(&variable);
}

void SharedStorage::beginBlock(std::size_t dynamicBytes, bool checked) {
  if (Bytes* saved = std::exchange(parked_, nullptr)) {
    saved->clear();
    for (const Variable& variable : variables_)
      saved->insert(saved->end(), pointerTo(variable.begin), pointerTo(variable.end()));
  }
  variables_.front().bytes = dynamicBytes;
  if (!checked) return;
  for (Variable* variable : used_) {
    variable->used = false;
    if (variable->name) poison(*variable);
  }
  used_.clear();
  poison(variables_.front());
}

void SharedStorage::resumeBlock(std::size_t dynamicBytes, bool checked, const Bytes& saved) {
  if (parked_ == &saved) {
    parked_ = nullptr;
    return;
  }
  beginBlock(dynamicBytes, checked);
  std::size_t offset = 0;
  for (Variable& variable : variables_) {
    if (offset + variable.bytes > saved.size()) break;
    std::copy_n(saved.begin() + static_cast<std::ptrdiff_t>(offset), variable.bytes,
                pointerTo(variable.begin));
    offset += variable.bytes;
    if (checked) markUsed(variable);
  }
}

}  // namespace hipcpu
