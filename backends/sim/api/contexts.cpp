// The driver's contexts. In ROCm a context is only a handle for its device.
#include <vector>

#include "backends/runtime/api/call.h"
#include "backends/runtime/settings.h"

namespace {

using hipcpu::currentDevice;
using hipcpu::isDevice;
using hipcpu::status;
using hipcpu::storeResult;

struct Context {};
Context contexts[hipcpu::kMaxDevices];
thread_local std::vector<Context*> stack;

int deviceOf(const Context* context) {
  for (int device = 0; isDevice(device); ++device) {
    if (context == &contexts[device]) return device;
  }
  return -1;
}

hipError_t needs(int device) {
  return status(isDevice(device) ? hipSuccess : hipErrorInvalidDevice);
}

}  // namespace

// As in ROCm, only setting or pushing a context changes the current device.
extern "C" {

hipError_t hipCtxCreate(Context** context, unsigned /*flags*/, int device) {
  if (!context || !isDevice(device)) return status(hipErrorInvalidValue);
  return storeResult(context, stack.emplace_back(&contexts[device]));
}

hipError_t hipCtxDestroy(Context* context) {
  if (!stack.empty() && stack.back() == context) stack.pop_back();
  return status(context ? hipSuccess : hipErrorInvalidValue);
}

hipError_t hipCtxPushCurrent(Context* context) {
  if (deviceOf(context) < 0) return status(hipErrorInvalidContext);
  currentDevice = deviceOf(stack.emplace_back(context));
  return status(hipSuccess);
}

hipError_t hipCtxPopCurrent(Context** context) {
  if (stack.empty()) return status(hipErrorInvalidContext);
  if (context) *context = stack.back();
  stack.pop_back();
  return status(hipSuccess);
}

hipError_t hipCtxSetCurrent(Context* context) {
  if (!stack.empty()) stack.pop_back();
  return context ? hipCtxPushCurrent(context) : status(hipSuccess);
}

hipError_t hipCtxGetCurrent(Context** context) {
  return storeResult(context, &contexts[currentDevice]);
}

hipError_t hipCtxGetDevice(int* device) { return storeResult(device, currentDevice); }

hipError_t hipDevicePrimaryCtxRetain(Context** context, int device) {
  return isDevice(device) ? storeResult(context, &contexts[device]) : needs(device);
}

hipError_t hipDevicePrimaryCtxRelease(int device) { return needs(device); }

// ROCm declares these, and they only fail. The first one does not wait.
hipError_t hipCtxSynchronize() { return status(hipErrorNotSupported); }
hipError_t hipCtxGetApiVersion() { return status(hipErrorNotSupported); }
hipError_t hipCtxGetFlags() { return status(hipErrorNotSupported); }
hipError_t hipCtxGetCacheConfig() { return status(hipErrorNotSupported); }
hipError_t hipCtxSetCacheConfig() { return status(hipErrorNotSupported); }
hipError_t hipCtxSetSharedMemConfig() { return status(hipErrorNotSupported); }

}  // extern "C"
