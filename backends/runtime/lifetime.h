// What the runtime does before and after the program.
#pragma once

namespace hipcpu {

/// A program and each library that it loads may bring a copy of the runtime. They all use the
/// first one, which ends with the last of them.
void attach();
void detach();

}  // namespace hipcpu
