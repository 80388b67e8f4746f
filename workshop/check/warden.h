#pragma once

#include <string_view>

#include "support/text.h"

// The warden is hiplab itself, started between the grader and each build or run of a submission.
// When the command ends, or the grader does, it ends every process that the command has left.
namespace hiplab {

/// hiplab's first argument, when it is to be a warden.
inline constexpr std::string_view kWardenFlag = "--warden";
/// How its own error messages begin.
inline constexpr std::string_view kWardenComplaint = "hiplab warden: ";

/// The files that a command under Landlock may use: these, and all that lies below them.
struct FileRights {
  Strings readable;
  Strings writable;
  Strings devices;
};

/// The words to put before a command. With `rights`, Landlock and seccomp confine it too.
Strings wardenPrefix(const FileRights* rights = nullptr);

/// The warden's `main`, for the words after `kWardenFlag`. It ends as its command did.
int runWarden(const Strings& words);

}  // namespace hiplab
