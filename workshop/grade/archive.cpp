#include "workshop/grade/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <unistd.h>

#include <algorithm>
#include <clocale>
#include <ctime>
#include <memory>

#include "workshop/course/exercise.h"
#include "workshop/support/documents.h"

namespace hiplab {
namespace {

constexpr int kDeepestArchive = 4;
constexpr std::uint64_t kLargestInnerArchive = 100 * kMegabyte;

/// What is left for one archive and those within it, so that a bomb is refused quickly.
struct Budget {
  std::int64_t unpackedBytes;
  std::int64_t entries;
};
/// An outermost archive may be a whole class.
constexpr Budget kOuterBudget{2048 * kMegabyte, 200'000};
constexpr Budget kInnerBudget{256 * kMegabyte, 20'000};
constexpr std::int64_t kMostSourceBytes = 200 * kMegabyte;

using Handle = std::unique_ptr<archive, decltype(&archive_free)>;

/// libarchive gives and takes names in the locale's encoding.
void useUtf8Names() { std::setlocale(LC_CTYPE, "C.UTF-8"); }

Handle newReader() {
  Handle reader(archive_read_new(), archive_free);
  for (const auto enable : {archive_read_support_format_zip, archive_read_support_format_tar,
                            archive_read_support_format_7zip, archive_read_support_filter_gzip,
                            archive_read_support_filter_bzip2, archive_read_support_filter_xz,
                            archive_read_support_filter_zstd}) {
    enable(reader.get());
  }
  return reader;
}

[[noreturn]] void fail(archive* reader) {
  const char* cause = archive_error_string(reader);
  throw Error("it cannot be unpacked (", cause != nullptr ? trim(cause) : "damaged", ")");
}

bool isLitter(const std::string& name) { return name.starts_with('.') || name == "__MACOSX"; }

bool isArchive(const std::string& name) { return withoutArchiveSuffix(name) != name; }

Strings componentsOf(archive_entry* header) {
  const char* raw = archive_entry_pathname(header);
  const std::string path = replaceAll(toUtf8(raw != nullptr ? raw : ""), "\\", "/");
  Strings components = split(path, '/');
  if (contains(components, "..")) {
    throw Error("it holds the path ", excerpt(path, 1), ", which leads out of it");
  }
  std::erase_if(components, [](const std::string& name) { return name.empty() || name == "."; });
  return components;
}

std::string readData(archive* reader, std::uint64_t limit) {
  std::string data;
  std::string block(65536, '\0');
  for (la_ssize_t count = 0;
       (count = archive_read_data(reader, block.data(), block.size())) != 0;) {
    if (count < 0) fail(reader);
    data.append(block, 0, count);
    if (data.size() > limit)
      throw Error("it is larger than the limit of ", limit / kMegabyte, " MB");
  }
  return data;
}

class TreeReader {
 public:
  TreeReader(const Wanted& wanted, const Strings& skip) : wanted_(wanted), skip_(skip) {}

  void addFolder(const std::string& folder, const Strings& place) {
    const Strings names = listFolder(folder);
    if (names.empty() && !place.empty()) entries_.push_back({place});
    for (const std::string& name : names) {
      const std::string path = joinPath(folder, name);
      if (isLitter(name) || contains(skip_, path)) continue;
      Strings inner = place;
      inner.push_back(toUtf8(name));
      guarded(inner, [&] {
        if (isLink(path)) throw Error("it is a link, and links are not followed");
        if (isFolder(path)) {
          if (::access(path.c_str(), R_OK | X_OK) != 0) throw Error("it may not be opened");
          addFolder(path, inner);
        } else if (isArchive(name) && isFile(path)) {
          addArchiveFile(path, inner);
        } else {
          entries_.push_back({inner, wanted_(name) ? readFile(path, kLargestSource) : ""});
        }
      });
    }
  }

  void addArchiveFile(const std::string& path, const Strings& place) {
    const Handle reader = newReader();
    if (archive_read_open_filename(reader.get(), path.c_str(), 65536) != ARCHIVE_OK)
      fail(reader.get());
    Budget budget = kOuterBudget;
    sourceBytes_ = 0;
    addArchive(reader.get(), place, budget, 1);
  }

  std::vector<Entry> take() { return std::move(entries_); }

 private:
  /// If `read` fails, whatever it added gives way to the reason.
  template <typename Read>
  void guarded(const Strings& place, const Read& read) {
    const std::size_t count = entries_.size();
    const std::int64_t bytes = sourceBytes_;
    try {
      read();
    } catch (const Error& error) {
      entries_.resize(count);
      sourceBytes_ = bytes;
      // The message of a failed read starts with a path on our disk.
      const std::string_view message = error.what();
      entries_.push_back(
          {place, "", std::string(trim(message.substr(message.rfind(": it ") + 1)))});
    }
  }

  void addArchive(archive* reader, const Strings& place, Budget& budget, int depth) {
    const std::size_t before = entries_.size();
    archive_entry* header = nullptr;
    for (int status = 0; (status = archive_read_next_header(reader, &header)) != ARCHIVE_EOF;) {
      if (status < ARCHIVE_WARN || status == ARCHIVE_RETRY) fail(reader);
      budget.unpackedBytes -= std::clamp<std::int64_t>(archive_entry_size(header), 0, 1LL << 40);
      if (budget.unpackedBytes < 0 || sourceBytes_ > kMostSourceBytes) {
        throw Error("it is too large when unpacked");
      }
      if (--budget.entries < 0) throw Error("it holds too many files");
      const Strings components = componentsOf(header);
      if (components.empty() || std::ranges::any_of(components, isLitter) ||
          archive_entry_filetype(header) == AE_IFDIR) {
        continue;
      }
      Strings inner = place;
      append(inner, components);
      guarded(inner, [&] { addMember(reader, header, inner, budget, depth); });
    }
    if (entries_.size() == before) throw Error("it is empty");
  }

  void addMember(archive* reader, archive_entry* header, const Strings& place, Budget& budget,
                 int depth) {
    if (isArchive(place.back())) {
      if (depth == kDeepestArchive) throw Error("it lies in too many other archives");
      const std::string bytes = readData(reader, kLargestInnerArchive);
      const Handle inner = newReader();
      if (archive_read_open_memory(inner.get(), bytes.data(), bytes.size()) != ARCHIVE_OK) {
        fail(inner.get());
      }
      // One attendee's bomb must not use up the budget of the class.
      Budget own = kInnerBudget;
      addArchive(inner.get(), place, depth == 1 ? own : budget, depth + 1);
    } else if (!wanted_(place.back())) {
      entries_.push_back({place});
    } else if (archive_entry_filetype(header) != AE_IFREG ||
               archive_entry_hardlink(header) != nullptr) {
      throw Error("it is a link, and links are not followed");
    } else {
      entries_.push_back({place, readData(reader, kLargestSource)});
      sourceBytes_ += entries_.back().contents.size();
    }
  }

  const Wanted& wanted_;
  const Strings& skip_;
  std::vector<Entry> entries_;
  std::int64_t sourceBytes_ = 0;
};

}  // namespace

std::vector<Entry> readTree(const std::string& path, const Wanted& wanted, const Strings& skip) {
  useUtf8Names();
  TreeReader reader(wanted, skip);
  if (isFolder(path)) {
    reader.addFolder(absolutePath(path), {});
  } else if (isFile(path)) {
    try {
      reader.addArchiveFile(path, {});
    } catch (const Error& error) {
      throw Error(path, ": ", error.what(), ". Name a folder, or a whole zip or tar file.");
    }
  } else {
    throw Error(path, ": there is no such folder or archive");
  }
  return reader.take();
}

std::string withoutArchiveSuffix(const std::string& name) {
  for (const std::string_view suffix : {".zip", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tbz2",
                                        ".tar.xz", ".txz", ".tar.zst", ".7z", ".rar"}) {
    if (lowerCase(name).ends_with(suffix)) return name.substr(0, name.size() - suffix.size());
  }
  // Canvas renames a second "work.tar.gz" to "work.tar-1.gz".
  const std::size_t tar = name.rfind(".tar-");
  return tar != std::string::npos && name.ends_with(".gz") ? name.substr(0, tar) : name;
}

std::string makeZip(const Files& files) {
  useUtf8Names();
  std::string bytes;
  const auto collect = [](archive*, void* target, const void* data, std::size_t size) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(data), size);
    return static_cast<la_ssize_t>(size);
  };
  const Handle writer(archive_write_new(), archive_free);
  archive_write_set_format_zip(writer.get());
  archive_write_set_bytes_in_last_block(writer.get(), 1);
  bool written = archive_write_open(writer.get(), &bytes, nullptr, collect, nullptr) == ARCHIVE_OK;
  for (const auto& [path, contents] : files) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> header(archive_entry_new(),
                                                                               archive_entry_free);
    archive_entry_set_pathname(header.get(), path.c_str());
    archive_entry_set_mode(header.get(), AE_IFREG | 0644);
    archive_entry_set_size(header.get(), contents.size());
    archive_entry_set_mtime(header.get(), std::time(nullptr), 0);
    written = written && archive_write_header(writer.get(), header.get()) >= ARCHIVE_WARN &&
              archive_write_data(writer.get(), contents.data(), contents.size()) >= 0;
  }
  if (!written || archive_write_close(writer.get()) != ARCHIVE_OK)
    throw Error("cannot make a zip file");
  return bytes;
}

}  // namespace hiplab
