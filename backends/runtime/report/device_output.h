// What kernels print. As on a GPU, it appears when the host next waits for the device.
#pragma once

#include <string_view>

namespace hipcpu {

void addDeviceOutput(std::string_view text);
void flushDeviceOutput();

}  // namespace hipcpu
