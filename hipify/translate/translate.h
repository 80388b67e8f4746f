#pragma once

#include <span>

#include "hipify/translate/rule.h"

namespace hipify {

/// What the files of one run share, so that each header and folder is read once.
struct Context {
  Headers& headers;
  Includers& includers;
};

/// Translates one CUDA source. It reads the source's own headers and neighbours where it must, and
/// writes and prints nothing. Throws `Failure` on an unterminated comment, raw string or launch.
Translation translate(const Source& source, const Options& options, const Context& context);
Translation translate(const Source& source, const Options& options = {});

}  // namespace hipify
