#include "workshop/classroom/membership.h"

#include <sys/stat.h>

#include <cstdio>
#include <ctime>
#include <filesystem>
#include <random>

#include "support/process.h"
#include "workshop/classroom/background.h"
#include "workshop/course/released.h"
#include "workshop/support/console.h"
#include "workshop/support/documents.h"
#include "workshop/support/json.h"

namespace hiplab {
namespace {

constexpr int kFormat = 1;
constexpr std::string_view kRecord = "class.json";
constexpr double kCheckWaitsSeconds = 1;
constexpr double kJoinWaitsSeconds = 20;

/// The record in the workspace.
struct Membership {
  static std::optional<Membership> of(const Workspace& workspace) {
    if (!isFile(workspace.statePath(kRecord))) return std::nullopt;
    const JsonObject file = JsonObject::read(workspace.statePath(kRecord));
    file.requireFormat(kFormat);
    return Membership{file.string("file"), file.number("updated"),
                      Status::fromJson(file.object("status"))};
  }

  void save(const Workspace& workspace) const {
    writeJson(workspace.statePath(kRecord), json::Object{{"format", kFormat},
                                                         {"file", sharedFile},
                                                         {"updated", std::time(nullptr)},
                                                         {"status", status.toJson()}});
  }

  /// Only in the background.
  void share() const {
    const std::string folder = parentPath(sharedFile);
    if (!isFolder(folder))
      throw Error(folder, ": there is no such folder, or you may not enter it");
    ::umask(022);  // The instructor is another user.
    writeJson(sharedFile, status.toJson());
  }

  std::string sharedFile;
  double updated = 0;
  Status status;
};

/// Work on the shared file is done in turn, so that an older status never replaces a newer one.
std::string onSharedFile(const Workspace& workspace, double seconds,
                         const std::function<void()>& work) {
  return tryInBackground(seconds, [&] {
    const FileLock lock(workspace.statePath("class.lock"));
    work();
  });
}

/// A damaged record counts as none.
std::optional<Membership> readableMembership(const Workspace& workspace) try {
  return Membership::of(workspace);
} catch (const Error&) {
  return std::nullopt;
}

Status statusSoFar(const Workspace& workspace) {
  Status status;
  for (const auto& [exercise, progress] : workspace.progress()) {
    // The progress does not say whether a failure was only the starter's.
    const bool isSettled = progress.solved() || progress.status == "skip";
    if (isSettled || progress.hintsShown > 0) {
      status.efforts[exercise] = {.status = isSettled ? progress.status : "started",
                                  .hints = progress.hintsShown};
    }
  }
  return status;
}

/// Nobody can guess it, so nobody else can read the file in a folder that they cannot list.
std::string newFileName(std::string login) {
  std::erase_if(login, [](unsigned char c) { return c >= 0x80 || std::isalnum(c) == 0; });
  std::random_device random;
  return concat(login.empty() ? "attendee" : login.substr(0, 32), '-',
                digest(concat(random(), ' ', random(), ' ', random())).substr(0, 16), ".json");
}

void withdraw(const Workspace& workspace, const std::string& sharedFile) {
  const std::string problem = onSharedFile(workspace, kJoinWaitsSeconds, [&] {
    std::error_code error;
    std::filesystem::remove(sharedFile, error);
    if (error) throw Error(error.message());
  });
  if (!problem.empty())
    report("warning", concat(sharedFile, " is still there: ", problem, ". Delete it yourself."));
}

void tell(const Workspace& workspace, const std::function<void(Status&)>& change) {
  if (!isFile(workspace.statePath(kRecord))) return;
  std::string problem;
  try {
    {
      const FileLock lock(workspace.statePath("lock"));
      std::optional<Membership> membership = Membership::of(workspace);
      if (!membership) return;
      membership->status.pass(std::time(nullptr) - membership->updated);
      change(membership->status);
      membership->save(workspace);
    }
    problem = onSharedFile(workspace, kCheckWaitsSeconds, [&] {
      if (const std::optional<Membership> latest = Membership::of(workspace)) latest->share();
    });
  } catch (const Error& error) {
    problem = excerpt(error.what(), 1);
  }
  if (problem.empty()) return;
  report("note", concat("your instructor may not see this (", problem,
                        "). Your work is not affected. To stop trying: hiplab leave"));
}

}  // namespace

std::string joinClass(const Workspace& workspace, const std::string& folder,
                      const std::string& name) {
  // Following its links could already hang.
  const std::string absolute = std::filesystem::absolute(folder);
  if (toUtf8(absolute) != absolute) throw Error(folder, ": the folder's name must be UTF-8");
  const std::string login = environmentVariable("USER");
  const std::optional<Membership> earlier = readableMembership(workspace);
  Membership membership = earlier ? *earlier : Membership{.status = statusSoFar(workspace)};
  membership.status.login = login;
  if (!name.empty() || !earlier) membership.status.name = name.empty() ? login : name;
  if (clipped(membership.status.name, 1).empty())
    throw Error("say who you are: hiplab join ", shellQuote(folder), " --name \"Your Name\"");
  membership.sharedFile = joinPath(absolute, newFileName(login));

  const std::string problem =
      onSharedFile(workspace, kJoinWaitsSeconds, [&] { membership.share(); });
  if (!problem.empty()) {
    throw Error("cannot join ", folder, ": ", problem,
                "\nAsk your instructor for the folder that they gave to hiplab class.");
  }
  {
    const FileLock lock(workspace.statePath("lock"));
    membership.save(workspace);
  }
  if (earlier) withdraw(workspace, earlier->sharedFile);
  return membership.sharedFile;
}

std::string leaveClass(const Workspace& workspace) {
  const std::optional<Membership> membership = readableMembership(workspace);
  {
    const FileLock lock(workspace.statePath("lock"));
    removeAll(workspace.statePath(kRecord));
  }
  if (!membership) return "";
  withdraw(workspace, membership->sharedFile);
  return parentPath(membership->sharedFile);
}

void tellClassOfCheck(const Workspace& workspace, const Exercise& exercise, const Files& attempt,
                      const Verdict& verdict, bool hasChanged) {
  tell(workspace, [&](Status& status) {
    const bool isUntouched = Starters(exercise).isUntouched(attempt);
    status.noteCheck(verdict, isUntouched, hasChanged && !isUntouched);
  });
}

void tellClassOfHints(const Workspace& workspace, const Exercise& exercise, int shown) {
  tell(workspace, [&](Status& status) { status.noteHints(exercise.name, shown); });
}

}  // namespace hiplab
