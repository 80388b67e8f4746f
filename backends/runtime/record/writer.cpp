#include "backends/runtime/record/writer.h"

#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstring>

namespace hiplab::record {
namespace {

std::string pathOf(const link_map& module) {
  char path[PATH_MAX];
  return realpath(*module.l_name == '\0' ? "/proc/self/exe" : module.l_name, path) ? path : "";
}

}  // namespace

Writer::Writer(std::FILE* file, std::string path, std::uint8_t fill)
    : file_(file), path_(std::move(path)) {
  FileHeader header{.format = kFormat, .fill = fill};
  std::memcpy(header.magic, kMagic, sizeof header.magic);
  std::fwrite(&header, sizeof header, 1, file_);
  flush();
}

void Writer::write(Entry entry, const Numbers& numbers, std::string_view text) {
  const EntryHeader header{entry, static_cast<std::uint16_t>(numbers.size()),
                           static_cast<std::uint32_t>(text.size())};
  std::fwrite(&header, sizeof header, 1, file_);
  if (!numbers.empty()) std::fwrite(numbers.data(), sizeof numbers[0], numbers.size(), file_);
  if (!text.empty()) std::fwrite(text.data(), 1, text.size(), file_);
}

std::uint64_t Writer::numberOf(const CallStack& stack) {
  const auto [known, isNew] = stacks_.try_emplace(stack, stacks_.size());
  if (!isNew) return known->second;
  Numbers frames;
  for (const void* address : stack) {
    Dl_info info;
    link_map* module = nullptr;
    if (!dladdr1(address, &info, reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP)) continue;
    const auto [numbered, isFirst] = modules_.try_emplace(pathOf(*module), modules_.size());
    if (isFirst) write(Entry::Module, {}, numbered->first);
    frames.push_back(numbered->second);
    frames.push_back(reinterpret_cast<std::uintptr_t>(address) - module->l_addr);
  }
  write(Entry::Stack, frames);
  return known->second;
}

void Writer::flush() {
  if (std::fflush(file_) == 0 && std::ferror(file_) == 0) return;
  std::fprintf(stderr, "hiplab: error: cannot write %s: %s; make room, or lower --limit\n",
               path_.c_str(), std::strerror(errno));
  // A record that stops short would look like a crash of the program's.
  unlink(path_.c_str());
  _exit(2);
}

}  // namespace hiplab::record
