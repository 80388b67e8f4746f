#pragma once

#include "backends/runtime/queues/executor.h"

namespace hipsim {

/// Its blocks run machine code, a wavefront at a time.
hipcpu::Executor& simulatingExecutor();

}  // namespace hipsim
