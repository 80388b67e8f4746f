// What rocprofiler-sdk adds to ROCTX. These speak to a profiler, and the run report ignores them.
#pragma once

#include "roctx.h"

using roctx_thread_id_t = uint64_t;

inline int roctxGetThreadId(roctx_thread_id_t* id) {
  static thread_local char anchor;
  *id = reinterpret_cast<uintptr_t>(&anchor);
  return 0;
}
inline int roctxProfilerPause(roctx_thread_id_t /*thread*/) { return 0; }
inline int roctxProfilerResume(roctx_thread_id_t /*thread*/) { return 0; }
inline int roctxNameOsThread(const char* /*name*/) { return 0; }
