#pragma once

#include "workshop/check/warden.h"

namespace hiplab {

/// Leaves this process and its descendants only `rights` to files, and no privileges, for good.
/// It needs Linux 5.13 with Landlock turned on, but no namespace.
void restrictFiles(const FileRights& rights);

}  // namespace hiplab
