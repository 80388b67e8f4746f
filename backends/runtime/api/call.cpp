#include "backends/runtime/api/call.h"

#include <cstring>
#include <utility>

#include "backends/runtime/api/failing_calls.h"
#include "backends/runtime/queues/stream.h"
#include "backends/runtime/report/trace.h"
#include "backends/runtime/settings.h"
#include "backends/runtime/timer.h"

namespace hipcpu {

constinit thread_local int currentDevice = 0;

namespace {

constinit thread_local hipError_t lastError = hipSuccess;
constinit thread_local hipError_t lastResult = hipSuccess;
// A launch that is made to fail keeps its error until the program asks, as from ROCm 7 on.
constinit thread_local bool keepsLaunchError = false;
// The runtime's libraries call its API themselves.
constinit thread_local int callDepth = 0;
constinit thread_local Site outermostSite = nullptr;

hipError_t takeLastError() {
  lastResult = hipSuccess;
  keepsLaunchError = false;
  return std::exchange(lastError, hipSuccess);
}

}  // namespace

bool keepsErrors() { return profile().isNvidia() || backEnd().rocmRelease >= 7; }

hipError_t status(hipError_t error) {
  if (error != hipSuccess) lastError = error;
  return lastResult = error;
}

std::recursive_mutex& apiMutex() {
  static std::recursive_mutex mutex;
  return mutex;
}

Call::Call(const char* name, Site site)
    : lock_(apiMutex()), name_(name), site_(site), start_(isReporting() ? now() : 0) {
  if (callDepth++ == 0) outermostSite = site;
  site_ = outermostSite;
  lastResult = hipSuccess;
}

Call::~Call() {
  if (--callDepth == 0) recordCall(name_, start_);
}

Call::Unlocked::Unlocked() {
  for (int i = 0; i < callDepth; ++i) apiMutex().unlock();
}

Call::Unlocked::~Unlocked() {
  for (int i = 0; i < callDepth; ++i) apiMutex().lock();
}

Stream* Call::stream(Stream* handle) const {
  return hasDevice() ? findStream(handle, currentDevice) : nullptr;
}

hipError_t Call::badStream() const {
  return status(hasDevice() ? hipErrorInvalidHandle : hipErrorNoDevice);
}

hipError_t Call::finish(hipError_t result) const {
  if (settings().failingCall < 0 || callDepth > 1 || std::strstr(name_, "blas")) return result;
  const hipError_t told = resultOfCall(name_, site_, result);
  if (told == result) return result;
  keepsLaunchError = std::strstr(name_, "Launch") != nullptr;
  return status(told);
}

void Call::synchronised(const char* kind, int streamId) const {
  recordSynchronisation(kind, streamId, start_);
}

}  // namespace hipcpu

using namespace hipcpu;

hipError_t hipPeekAtLastError() {
  const hipError_t error = keepsErrors() || keepsLaunchError ? lastError : lastResult;
  noteErrorAskedFor(error);
  return error;
}

hipError_t hipGetLastError() {
  const hipError_t error = hipPeekAtLastError();
  takeLastError();
  return error;
}

hipError_t hipRuntimeGetVersion(int* version) { return storeResult(version, 60443484); }
hipError_t hipDriverGetVersion(int* version) { return hipRuntimeGetVersion(version); }

extern "C" {
hipError_t cudaPeekAtLastError() {
  noteErrorAskedFor(lastError);
  return lastError;
}
hipError_t cudaGetLastError() {
  noteErrorAskedFor(lastError);
  return takeLastError();
}
hipError_t cudaRuntimeGetVersion(int* version) { return storeResult(version, 12060); }
hipError_t cudaDriverGetVersion(int* version) { return cudaRuntimeGetVersion(version); }
}
