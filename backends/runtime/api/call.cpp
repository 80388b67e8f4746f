#include "backends/runtime/api/call.h"

#include <utility>

#include "backends/runtime/queues/ordering.h"
#include "backends/runtime/report/trace.h"
#include "backends/runtime/settings.h"
#include "backends/runtime/timer.h"

namespace hipcpu {
namespace {

struct ErrorText {
  int code;
  const char* hipName;
  const char* cudaName;
  const char* hipText;
  const char* cudaText;
};

const ErrorText& textOf(int code) {
  static constexpr ErrorText kTexts[] = {
#define HIPCPU_ERROR(code, hipName, cudaName, hipText, cudaText) \
  {code, "hip" #hipName, "cuda" #cudaName, hipText, cudaText},
#include "backends/cpu/include/hipcpu/errors.def"
#undef HIPCPU_ERROR
  };
  static constexpr ErrorText kUnknown{0, "hipErrorUnknown", "unrecognized error code",
                                      "unknown error", "unrecognized error code"};
  for (const ErrorText& text : kTexts) {
    if (text.code == code) return text;
  }
  return kUnknown;
}

}  // namespace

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
const char* hipGetErrorName(hipError_t error) { return textOf(error).hipName; }
const char* hipGetErrorString(hipError_t error) { return textOf(error).hipText; }
hipError_t hipRuntimeGetVersion(int* version) { return storeResult(version, 60400000); }
hipError_t hipDriverGetVersion(int* version) { return hipRuntimeGetVersion(version); }

extern "C" {
const char* cudaGetErrorName(hipError_t error) { return textOf(error).cudaName; }
const char* cudaGetErrorString(hipError_t error) { return textOf(error).cudaText; }
hipError_t cudaRuntimeGetVersion(int* version) { return storeResult(version, 12060); }
hipError_t cudaDriverGetVersion(int* version) { return cudaRuntimeGetVersion(version); }
}
