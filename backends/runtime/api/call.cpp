#include "backends/runtime/api/call.h"

#include <utility>

#include "backends/runtime/queues/ordering.h"
#include "backends/runtime/report/trace.h"
#include "backends/runtime/settings.h"
#include "backends/runtime/timer.h"

namespace hipcpu {

constinit thread_local int currentDevice = 0;
constinit thread_local hipError_t lastError = hipSuccess;

std::recursive_mutex& apiMutex() {
  static std::recursive_mutex mutex;
  return mutex;
}

bool& peerAccess(int device, int peer) {
  static bool enabled[kMaxDevices][kMaxDevices];
  return enabled[device][peer];
}

bool hasDevice() { return !settings().devices.empty(); }
bool isDevice(int device) { return device >= 0 && device < std::ssize(settings().devices); }

Call::Call(const char* name, Site site)
    : lock_(apiMutex()), name_(name), site_(site), start_(isReporting() ? now() : 0) {}

Call::~Call() { recordCall(name_, start_); }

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

hipError_t hipGetLastError() { return std::exchange(lastError, hipSuccess); }
hipError_t hipPeekAtLastError() { return lastError; }
hipError_t hipRuntimeGetVersion(int* version) { return storeResult(version, 60443484); }
hipError_t hipDriverGetVersion(int* version) { return hipRuntimeGetVersion(version); }

extern "C" {
hipError_t cudaRuntimeGetVersion(int* version) { return storeResult(version, 12060); }
hipError_t cudaDriverGetVersion(int* version) { return cudaRuntimeGetVersion(version); }
}
