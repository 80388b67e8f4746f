#include "backends/runtime/devices.h"

#include "backends/runtime/settings.h"

namespace hipcpu {

constinit Limits limits;

bool hasDevice() { return !settings().devices.empty(); }
bool isDevice(int device) { return device >= 0 && device < std::ssize(settings().devices); }

bool& peerAccess(int device, int peer) {
  static bool enabled[kMaxDevices][kMaxDevices];
  return enabled[device][peer];
}

}  // namespace hipcpu
