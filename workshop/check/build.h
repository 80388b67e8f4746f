#pragma once

#include <string>

#include "workshop/check/backend.h"
#include "workshop/check/stand_ins.h"
#include "workshop/course/exercise.h"

namespace hiplab {

/// Where an exercise is judged: on `chosen`, or in the simulator if it is about machine code.
Backend judgingBackend(const Exercise& exercise, const Backend& chosen);
/// Where it is built and run without a check. That is the same, unless `chosen` has a GPU.
Backend runningBackend(const Exercise& exercise, const Backend& chosen);

/// What this machine lacks for an exercise, with the fix; empty if nothing.
std::string missingRequirement(const Exercise& exercise, const Backend& backend);
/// Throws unless the exercise has a program that this machine can build.
void requireBuildable(const Exercise& exercise, const Backend& backend);

/// The command that builds `program`, to be run in the folder of the exercise's files. It may
/// write helper files beside `program`. `flags` come last, and so override the usual ones.
Strings compileCommand(const Exercise& exercise, const Backend& backend, const std::string& program,
                       const Strings& flags = {});

/// A `hipcc` for any program. Like ROCm's, it knows nothing of the exercises.
StandIn generalStandIn(const Backend& backend);

/// Builds the files in `folder` into `program`, or throws an `Error` with the compiler's output.
void buildProgram(const Exercise& exercise, const Backend& backend, const std::string& folder,
                  const std::string& program, const Strings& flags = {});

/// Has the CPU back end precompile the headers that the exercise's starter and solution include,
/// if `folder` has ample room. Builds with `kSavedHeadersVariable` set to it are then faster.
void saveHeaders(const Exercise& exercise, const std::string& folder);
inline constexpr const char* kSavedHeadersVariable = "HIPCC_CPU_HEADERS";

/// The folders of headers that a build reads, outside the compiler's own.
Strings headerFolders();

}  // namespace hiplab
