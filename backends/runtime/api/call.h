// What all functions of the runtime API share.
#pragma once

#include <cstdint>
#include <mutex>

#include "backends/cpu/include/hipcpu/api.h"
#include "backends/runtime/report/source_lines.h"

namespace hipcpu {

/// One host thread at a time is inside the runtime.
std::recursive_mutex& apiMutex();

/// The calling thread's device, and its last error.
extern constinit thread_local int currentDevice;
extern constinit thread_local hipError_t lastError;

/// Whether kernels on `device` may touch the memory of `peer`.
bool& peerAccess(int device, int peer);

/// Lives for the length of one call by the program. The defaults are evaluated in its owner.
class Call {
 public:
  explicit Call(const char* name = __builtin_FUNCTION(), Site site = __builtin_return_address(0));
  ~Call();
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  [[nodiscard]] Site site() const { return site_; }
  [[nodiscard]] std::uint64_t start() const { return start_; }
  /// The stream behind a handle; null if there is none.
  [[nodiscard]] Stream* stream(Stream* handle) const;
  /// Records why `stream` gave null.
  [[nodiscard]] hipError_t badStream() const;
  /// Records that the host waited.
  void synchronised(const char* kind, int streamId) const;

 private:
  std::lock_guard<std::recursive_mutex> lock_;
  const char* name_;
  Site site_;
  std::uint64_t start_;
};

/// Remembers an error for `hipGetLastError`, and returns it.
inline hipError_t status(hipError_t error) {
  if (error != hipSuccess) lastError = error;
  return error;
}

bool hasDevice();
bool isDevice(int device);

/// Stores an answer where the program asked for it.
template <typename T, typename Value>
hipError_t storeResult(T* place, const Value& value) {
  if (!place) return status(hipErrorInvalidValue);
  *place = value;
  return hipSuccess;
}

}  // namespace hipcpu
