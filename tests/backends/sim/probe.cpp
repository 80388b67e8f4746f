// Lets the tests reach the decoder and the loader without a runtime.
//   sim-probe decode TARGET     decodes the hexadecimal words on its input
//   sim-probe fuzz FILE COUNT   loads damaged copies of a fat binary
#include <sys/mman.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

#include "backends/sim/isa/decode.h"
#include "backends/sim/loader/bundle.h"
#include "backends/sim/loader/bytes.h"
#include "backends/sim/loader/code_object.h"

namespace {

using namespace hipsim;

void decodeInput(Target target) {
  for (char line[32]; std::fgets(line, sizeof line, stdin);) {
    const Instruction instruction = decode(target, std::strtoull(line, nullptr, 16));
    std::printf("%d\t%s\t%s\n", 4 * instruction.dwords,
                instruction.missing ? instruction.missing : "", disassemble(instruction).c_str());
  }
}

u64 nextRandom() {
  static u64 state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return state >> 24;
}

std::size_t kernelsIn(std::string_view bytes) {
  std::size_t kernels = 0;
  const Bundle bundle = readBundle(bytes);
  for (const Bundle::Entry& entry : bundle.entries) {
    const CodeObject object(entry.code);
    kernels += object.kernels().size();
  }
  return kernels;
}

std::string damaged(std::string bytes) {
  if (nextRandom() % 8 == 0) bytes.resize(1 + nextRandom() % bytes.size());
  for (u64 changes = 1 + nextRandom() % 8; changes > 0; --changes) {
    // Most of a bundle is padding, so half of the changes go to its header.
    const std::size_t at =
        nextRandom() % (nextRandom() % 2 == 0 ? bytes.size() : 256) % bytes.size();
    bytes[at] = static_cast<char>(nextRandom() % 4 == 0 ? 0xff : nextRandom());
  }
  return bytes;
}

void fuzz(const char* path, long count) {
  constexpr std::size_t kRoom = 1 << 20;
  std::string original(kRoom, '\0');
  std::FILE* const file = std::fopen(path, "rb");
  if (!file) std::abort();
  original.resize(std::fread(original.data(), 1, kRoom, file));
  std::fclose(file);

  // Each copy ends at a page that cannot be read.
  auto* const room = static_cast<char*>(
      mmap(nullptr, 2 * kRoom, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  mprotect(room + kRoom, kRoom, PROT_NONE);
  long refused = 0;
  for (long i = 0; i < count; ++i) {
    const std::string bytes = damaged(original);
    char* const start = room + kRoom - bytes.size();
    bytes.copy(start, bytes.size());
    try {
      kernelsIn({start, bytes.size()});
    } catch (const LoadError&) {
      ++refused;
    }
  }
  std::printf("%zu %ld\n", kernelsIn(original), refused);
}

}  // namespace

int main(int count, char** words) {
  if (count == 3 && std::strcmp(words[1], "decode") == 0) {
    decodeInput(std::strcmp(words[2], "gfx906") == 0 ? Target::Gfx906 : Target::Gfx90a);
  } else if (count == 4 && std::strcmp(words[1], "fuzz") == 0) {
    fuzz(words[2], std::strtol(words[3], nullptr, 10));
  } else {
    return 2;
  }
}
