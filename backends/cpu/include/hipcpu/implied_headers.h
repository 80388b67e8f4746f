// The standard headers that ROCm's hip_runtime.h brings with it. They take a second to compile, so
// the driver adds them only to a source that turns out to rely on them.
#pragma once

#include <algorithm>
#include <array>
#include <complex>
#include <limits>
#include <thread>
#include <tuple>
