#include "backends/runtime/api/call.h"

#include <utility>

#include "backends/runtime/queues/stream.h"
#include "backends/runtime/report/trace.h"
#include "backends/runtime/settings.h"
#include "backends/runtime/timer.h"

namespace hipcpu {

constinit thread_local int currentDevice = 0;

namespace {

constinit thread_local hipError_t lastError = hipSuccess;
constinit thread_local hipError_t lastResult = hipSuccess;
// The runtime's libraries call its API themselves.
constinit thread_local int callDepth = 0;
constinit thread_local Site outermostSite = nullptr;

hipError_t takeLastError() {
  lastResult = hipSuccess;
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

void Call::synchronised(const char* kind, int streamId) const {
  recordSynchronisation(kind, streamId, start_);
}

}  // namespace hipcpu

using namespace hipcpu;

hipError_t hipPeekAtLastError() { return keepsErrors() ? lastError : lastResult; }

hipError_t hipGetLastError() {
  const hipError_t error = hipPeekAtLastError();
  takeLastError();
  return error;
}

hipError_t hipRuntimeGetVersion(int* version) { return storeResult(version, 60443484); }
hipError_t hipDriverGetVersion(int* version) { return hipRuntimeGetVersion(version); }

extern "C" {
hipError_t cudaPeekAtLastError() { return lastError; }
hipError_t cudaGetLastError() { return takeLastError(); }
hipError_t cudaRuntimeGetVersion(int* version) { return storeResult(version, 12060); }
hipError_t cudaDriverGetVersion(int* version) { return cudaRuntimeGetVersion(version); }
}
