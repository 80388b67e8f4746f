#include "backends/sim/loader/bundle.h"

#include <elf.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>

#include "backends/sim/loader/bytes.h"
#include "backends/sim/loader/code_object.h"

namespace hipsim {
namespace {

constexpr std::string_view kMagic = "__CLANG_OFFLOAD_BUNDLE__";
constexpr std::string_view kCompressedMagic = "CCOB";
constexpr u64 kLargestBundle = u64{4} << 30;

// An id is "hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-". Older ones have a single dash before the GPU.
void addEntry(Bundle& bundle, std::string_view id, std::string_view code) {
  constexpr std::string_view kTriple = "-amd-amdhsa-";
  const std::size_t triple = id.find(kTriple);
  if (triple == std::string_view::npos) return;
  id.remove_prefix(triple + kTriple.size());
  id.remove_prefix(std::min(id.find("gfx"), std::min(id.find("amdgcn"), id.size())));
  const std::size_t colon = std::min(id.find(':'), id.size());
  bundle.entries.push_back({std::string(id.substr(0, colon)), std::string(id.substr(colon)), code});
}

Bundle readPlain(std::string_view bytes) {
  struct Header {
    u64 offset, size, idSize;
  };
  if (!bytes.starts_with(kMagic)) throw LoadError("it is neither a fat binary nor a code object");
  Bundle bundle;
  u64 at = kMagic.size() + sizeof(u64);
  for (auto left = recordAt<u64>(bytes, kMagic.size()); left > 0; --left) {
    const auto header = recordAt<Header>(bytes, at);
    addEntry(bundle, slice(bytes, at + sizeof header, header.idSize),
             slice(bytes, header.offset, header.size));
    at += sizeof header + header.idSize;
  }
  return bundle;
}

bool inflateZlib(std::string_view from, char* to, u64 size) {
  uLongf written = size;
  return uncompress(reinterpret_cast<Bytef*>(to), &written,
                    reinterpret_cast<const Bytef*>(from.data()), from.size()) == Z_OK &&
         written == size;
}

bool inflateZstd(std::string_view from, char* to, u64 size) {
  const std::size_t frame = ZSTD_findFrameCompressedSize(from.data(), from.size());
  return !ZSTD_isError(frame) && ZSTD_decompress(to, size, from.data(), frame) == size;
}

Bundle readCompressed(std::string_view bytes) {
  // After the method come the total size (not in version 1), the plain size and a hash.
  constexpr u64 kHeaderBytes[] = {20, 24, 32};
  const auto version = recordAt<u16>(bytes, 4);
  const auto method = recordAt<u16>(bytes, 6);
  if (version < 1 || version > std::size(kHeaderBytes) || method > 1)
    throw LoadError("it is compressed in a way that hipsim does not know");
  const u64 size = version == 3 ? recordAt<u64>(bytes, 16) : recordAt<u32>(bytes, 4 + 4 * version);
  if (size > kLargestBundle) throw LoadError("it is damaged: its size is impossible");
  bytes.remove_prefix(slice(bytes, 0, kHeaderBytes[version - 1]).size());

  auto storage = std::make_unique_for_overwrite<char[]>(size);
  if (!(method == 0 ? inflateZlib : inflateZstd)(bytes, storage.get(), size))
    throw LoadError("it is damaged: it does not decompress");
  Bundle bundle = readPlain({storage.get(), size});
  bundle.storage = std::move(storage);
  return bundle;
}

}  // namespace

const Bundle::Entry* Bundle::find(std::string_view processor) const {
  const Entry* found = nullptr;
  for (const Entry& entry : entries) {
    if (entry.processor == processor &&
        (!found || found->features.find("xnack+") != std::string::npos))
      found = &entry;
  }
  return found;
}

Bundle readBundle(std::string_view bytes) {
  if (bytes.starts_with(kCompressedMagic)) return readCompressed(bytes);
  if (!bytes.starts_with(ELFMAG)) return readPlain(bytes);
  Bundle bundle;
  bundle.entries.push_back({processorOf(bytes), "", slice(bytes, 0, elfFileSize(bytes))});
  return bundle;
}

}  // namespace hipsim
