#pragma once

#include <functional>
#include <string>

namespace hiplab {

/// Does `work` in a process of its own, because a call on a dead network file system never returns.
/// Waits at most `seconds`, and returns why the work is not done, or an empty string. Work that is
/// late goes on for up to a minute, and holds none of our files or pipes open.
std::string tryInBackground(double seconds, const std::function<void()>& work);

}  // namespace hiplab
