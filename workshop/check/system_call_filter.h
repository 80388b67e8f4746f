#pragma once

#include "workshop/check/warden.h"

// What Landlock leaves open, in some version or in all, is closed with seccomp: the network, other
// processes, and the owners and modes of files.
namespace hiplab {

/// Filters the calls of this process and its descendants. A call that depends on its target waits
/// until the warden has answered it; the descriptor on which it asks is returned.
int filterSystemCalls();

/// In the warden: answers one such call. Returns false if no more can come.
bool answerRequest(int requests, const FileRights& rights);

}  // namespace hiplab
