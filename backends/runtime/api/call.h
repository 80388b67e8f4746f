// What all functions of the runtime API share.
#pragma once

#include <cstdint>
#include <mutex>

#include "backends/cpu/include/hipcpu/api.h"
#include "backends/runtime/devices.h"
#include "backends/runtime/report/source_lines.h"

namespace hipcpu {

/// One host thread at a time is inside the runtime, apart from those that wait.
std::recursive_mutex& apiMutex();

/// The calling thread's device.
extern constinit thread_local int currentDevice;

/// Lives for the length of one call by the program. The defaults are evaluated in its owner.
class Call {
 public:
  explicit Call(const char* name = __builtin_FUNCTION(), Site site = __builtin_return_address(0));
  ~Call();
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  [[nodiscard]] Site site() const { return site_; }
  /// The stream behind a handle; null if there is none.
  [[nodiscard]] Stream* stream(Stream* handle) const;
  /// Records why `stream` gave null.
  [[nodiscard]] hipError_t badStream() const;
  /// What to return once the work is done: `result`, unless HIP_CPU_FAIL_CALL names this call.
  [[nodiscard]] hipError_t finish(hipError_t result = hipSuccess) const;
  /// Records that the host waited.
  void synchronised(const char* kind, int streamId) const;

  /// Lets other threads into the runtime while it lives.
  struct Unlocked {
    Unlocked();
    ~Unlocked();
    Unlocked(const Unlocked&) = delete;
    Unlocked& operator=(const Unlocked&) = delete;
  };

 private:
  std::lock_guard<std::recursive_mutex> lock_;
  const char* name_;
  Site site_;
  std::uint64_t start_;
};

/// Remembers a call's result for `hipGetLastError`, and returns it.
hipError_t status(hipError_t error);

/// CUDA keeps an error until the program asks for it, and so does ROCm from release 7 on. Before
/// that, each call's result replaces the last.
bool keepsErrors();

/// Stores an answer where the program asked for it.
template <typename T, typename Value>
hipError_t storeResult(T* place, const Value& value) {
  if (!place) return status(hipErrorInvalidValue);
  *place = value;
  return status(hipSuccess);
}

}  // namespace hipcpu
