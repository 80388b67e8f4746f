#include "backends/cpu/driver/precompiled_headers.h"

#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <cstdio>
#include <vector>

#include "support/files.h"

namespace hipcc_cpu {
namespace {

using hiplab::concat;

/// The start of a source, up to the end of one of its #include lines.
struct Preamble {
  std::string path;  ///< Of its precompiled form.
  std::size_t end;
  std::string_view resumption;  ///< The line marker at which the source goes on.
};

/// From the shortest to the longest. A marker's flag 1 enters a header, and its flag 2 leaves one.
std::vector<Preamble> preamblesOf(std::string_view text, const Toolchain& tools,
                                  const std::string& folder) {
  std::vector<Preamble> preambles;
  std::string key = hiplab::join(tools.compile(""), "\n");
  std::size_t entered = 0;
  int depth = 0;
  for (std::size_t at = 0, end = 0; (end = text.find('\n', at)) != std::string_view::npos;
       at = end + 1) {
    const std::string_view line = text.substr(at, end - at);
    if (!line.starts_with("# ") || line.find('"') == std::string_view::npos) {
      if (depth == 0 && !hiplab::trim(line).empty()) break;
      continue;
    }
    const std::size_t flags = line.rfind('"') + 1;
    if (line.substr(flags).starts_with(" 1")) {
      const bool isOwn = line[line.find('"') + 1] != '/';
      if (isOwn) break;
      if (depth++ == 0) entered = at;
    } else if (line.substr(flags).starts_with(" 2") && --depth == 0) {
      key = concat(llvm::xxh3_64bits(key), '-',
                   llvm::xxh3_64bits(text.substr(entered, at - entered)));
      preambles.push_back({concat(folder, '/', key, ".gch"), end + 1, line.substr(0, flags)});
    }
  }
  return preambles;
}

}  // namespace

void saveHeaders(std::string_view rewritten, const Toolchain& tools, const std::string& folder) {
  const std::vector<Preamble> preambles = preamblesOf(rewritten, tools, folder);
  if (preambles.empty()) return;
  // A program with one header more still shares the shorter preamble that has most of the text.
  const auto bulk = std::ranges::find_if(
      preambles, [&](const Preamble& preamble) { return 2 * preamble.end > preambles.back().end; });
  for (const Preamble& preamble : {*bulk, preambles.back()}) {
    if (exists(preamble.path)) continue;
    const hiplab::TemporaryFolder drafts(folder);
    writeFile(drafts / "headers.h", std::string(rewritten.substr(0, preamble.end)));
    if (!run(tools.precompile(drafts / "headers.h", drafts / "headers.gch")).ok) return;
    std::rename((drafts / "headers.gch").c_str(), preamble.path.c_str());
  }
}

std::optional<std::string> withSavedHeaders(std::string_view rewritten, const Toolchain& tools,
                                            const std::string& folder) {
  std::vector<Preamble> preambles = preamblesOf(rewritten, tools, folder);
  while (!preambles.empty() && !exists(preambles.back().path)) preambles.pop_back();
  if (preambles.empty()) return std::nullopt;
  const Preamble& longest = preambles.back();
  const std::string_view sourceName = rewritten.substr(0, rewritten.find('\n'));
  return concat(sourceName, "\n#pragma GCC pch_preprocess \"", longest.path, "\"\n",
                longest.resumption, '\n', rewritten.substr(longest.end));
}

}  // namespace hipcc_cpu
