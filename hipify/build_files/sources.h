#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace hipify {

/// What a source needs from its build, judging by the headers that it includes, directly or not.
struct Needs {
  bool runtime = false;  ///< HIP's platform macro and include folder.
  bool roctx = false;    ///< A library, where NVTX 3 was only headers.

  Needs& operator|=(const Needs& other);
};

/// The sources beside the build files. Each is read when it is first asked about.
class Sources {
 public:
  using Read = std::function<std::string(const std::string& realPath)>;

  Sources(const std::vector<std::string>& realPaths, Read read);

  /// Of the source that a build file in `folder` calls `name`. A name that holds a pattern or a
  /// variable stands for every source with its extension.
  Needs needsOf(std::string_view folder, std::string_view name);
  /// Of all the C, C++ and CUDA sources below `folder`.
  Needs needsBelow(std::string_view folder);

 private:
  struct Includes {
    Needs needs;
    std::vector<const std::string*> files;
  };

  /// Those with the name's last part that lie nearest to `folder`.
  [[nodiscard]] std::vector<const std::string*> find(std::string_view folder,
                                                     std::string_view name) const;
  const Includes& includesOf(const std::string* path);
  Needs needsOf(std::vector<const std::string*> files);

  Read read_;
  std::multimap<std::string, std::string, std::less<>> pathsByName_;
  std::map<const std::string*, Includes> includes_;
};

}  // namespace hipify
