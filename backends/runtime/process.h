// What Linux says about this process.
#pragma once

#include <cstddef>

namespace hipcpu {

std::size_t threadsOfProcess();
/// Under gdb, rocgdb or lldb, but not under another tracer, such as strace.
bool isBeingDebugged();

}  // namespace hipcpu
