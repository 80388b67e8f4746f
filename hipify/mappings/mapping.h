#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "hipify/mappings/releases.h"

namespace hipify {

enum class Library : std::uint8_t {
  rtc,
  complex,
  driver,
  runtime,
  device,
  blas,
  rand,
  fft,
  sparse,
  solver,
  dnn,
  nccl,
  nvtx,
  cub,
  thrust,
  tensor,
  user  ///< A row of a `--mappings` file.
};

/// The library's name in the statistics, such as "CUDA RT API".
std::string_view apiName(Library library);

/// Roughly what it takes to port by hand all the uses of one thing.
enum class Effort : std::uint8_t { unrated, minutes, hours, days };

/// What to do about a name that ROCm lacks: see curated/advice.tsv.
struct Advice {
  const char* text;
  const char* replacement;  ///< The library to use instead, or null.
  Effort effort;
};

struct Target {
  const char* name;  ///< Null if ROCm has no counterpart.
  std::uint8_t leastArguments;
  std::uint8_t mostArguments;  ///< Both 0 if it is no function, or takes none.
  bool reordered;              ///< As many arguments as in CUDA, but in another order.
  Releases releases;
};

/// What is done about a difference between a CUDA name and its twin: see curated/treatments.tsv.
struct Treatment {
  enum class Action : std::uint8_t { replace, cast, warn, member, host };

  Action action;
  const char* argument;
  const char* reason;
  const char* members;  ///< For `member`: their names, each between spaces.
  Releases releases;    ///< Those that have the difference.
};

/// One CUDA name or header path. Its strings last as long as the program.
struct Mapping {
  const char* cuda;
  const char* kind;
  const Advice* advice;  ///< For the releases that have no counterpart; null if all have one.
  Target hip;            ///< In `kUsualRocm`, like `roc`. `targetOf` goes by the options.
  Target roc;
  Library library;
  bool isRenumbered;           ///< It is, or belongs to, an enum that ROCm numbers otherwise.
  const Treatment* treatment;  ///< Null if the rename is enough, or a rule of its own sees to it.
  const Mapping* variant;      ///< Other targets, for the releases that lack these; or null.
};

constexpr std::uint32_t hashName(std::string_view name) {
  std::uint32_t hash = 2166136261U;  // FNV-1a
  for (const char c : name) hash = (hash ^ static_cast<unsigned char>(c)) * 16777619U;
  return hash;
}

/// One of 2^16 numbers for a name that is not empty, from its length and first three bytes.
/// Unlike `hashName` it needs no loop, and it still tells most of a program's names from CUDA's.
constexpr std::uint16_t quickHash(std::string_view name) {
  const auto byte = [&](std::size_t at) -> std::uint64_t {
    return static_cast<unsigned char>(name[at]);
  };
  const std::size_t size = name.size();
  const std::uint64_t sample =
      size << 32 | byte(0) << 24 | byte(size > 1) << 16 | byte(size > 2 ? 2 : 0) << 8;
  return (sample * 0x9e3779b97f4a7c15U) >> 48;
}

/// A Bloom filter with one bit for each quick hash.
struct NameFilter {
  std::array<std::uint64_t, 1024> words{};

  void add(std::string_view name) {
    words[quickHash(name) / 64] |= std::uint64_t{1} << quickHash(name) % 64;
  }
  [[nodiscard]] bool mayHave(std::string_view name) const {
    return (words[quickHash(name) / 64] >> quickHash(name) % 64 & 1) != 0;
  }
};

/// The slots of the hash table. Each holds a hash's upper half, and a row's number from 1.
inline constexpr std::uint32_t kMappingSlots = 1U << 15;

const Mapping* findMapping(std::string_view name, std::uint32_t hash);
inline const Mapping* findMapping(std::string_view name) {
  return findMapping(name, hashName(name));
}
/// The row for an included path, or for a folder above it.
const Mapping* findHeader(std::string_view path);
std::span<const Mapping> allMappings();
const NameFilter& mappedNames();
/// A row whose HIP name this is, if that is not CUDA's name too.
const Mapping* findHipName(std::string_view name);

/// Adds rows to the tables, each in place of any with its name. They must last as long as the
/// program, and no translation may have begun.
void addMappings(std::span<const Mapping> rows);

}  // namespace hipify
