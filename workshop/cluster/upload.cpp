#include <unistd.h>

#include "support/files.h"
#include "support/process.h"
#include "workshop/cluster/job.h"
#include "workshop/course/installation.h"

namespace hiplab::cluster {
namespace {

constexpr std::uint64_t kLargestUpload = 2048 * kMegabyte;

void link(const std::string& target, const std::string& path) {
  if (!isFile(target) && !isFolder(target)) return;
  makeFolders(parentPath(path));
  if (::symlink(target.c_str(), path.c_str()) != 0) throw Error("cannot make the link ", path);
}

}  // namespace

void packUpload(const Job& job) {
  if (folderBytes(job.root) > kLargestUpload + folderBytes(joinPath(job.root, ".hiplab"))) {
    throw Error(job.root,
                " holds more than 2 GiB, too much to upload. Move large files out of it.");
  }
  const TemporaryFolder staging;
  const std::string prefix = parentPath(parentPath(executablePath()));
  for (const char* part : {"bin/hiplab", "bin/hiplab-check", "bin/hipify-cpp", "bin/hipcc-cpu",
                           "lib/hipcc-cpu", "share/hiplab"}) {
    link(joinPath(prefix, part), joinPath(staging / "hiplab", part));
  }
  link(job.root, staging / "work");
  const std::string archive = joinPath(job.jobFolder, kArchiveName);
  const Outcome outcome = run({.command = {"tar", "--dereference", "--exclude=work/.hiplab/jobs",
                                           "--exclude=work/hiplab-jobs", "--exclude=__pycache__",
                                           "-czf", archive, "hiplab", "work"},
                               .folder = staging.path()});
  if (!outcome.ok()) {
    removeAll(archive);
    throw Error("cannot pack ", job.root, ":\n", excerpt(printable(outcome.err), 10));
  }
}

}  // namespace hiplab::cluster
