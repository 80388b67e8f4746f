#pragma once

#include "workshop/classroom/status.h"
#include "workshop/course/workspace.h"

// The attendee's side of `hiplab class`. The status is kept in the workspace, and a copy goes to
// the shared folder, so a copy that fails loses nothing.
namespace hiplab {

/// Joining again changes the name or the folder. Throws, and joins nothing, if the folder cannot be
/// written. Returns the shared file's path.
std::string joinClass(const Workspace& workspace, const std::string& folder,
                      const std::string& name);
/// Stops the reports and removes the shared file. Returns the folder, or an empty string if the
/// workspace is in no class.
std::string leaveClass(const Workspace& workspace);

// These do nothing unless the workspace has joined. They never throw, and wait at most a second.
void tellClassOfCheck(const Workspace& workspace, const Exercise& exercise, const Files& attempt,
                      const Verdict& verdict, bool hasChanged);
void tellClassOfHints(const Workspace& workspace, const Exercise& exercise, int shown);

}  // namespace hiplab
