// Turns what a program has just written into a record that stands alone.
#pragma once

#include <string>

namespace hiplab::compare {

/// Adds the description to the raw record at `path`. The program's files must still exist.
void describeRecord(const std::string& path, int status);

}  // namespace hiplab::compare
