#include "backends/sim/loader/metadata.h"

#include "backends/sim/isa/instruction.h"
#include "backends/sim/loader/bytes.h"

namespace hipsim {
namespace {

constexpr u32 kMostArgumentBytes = 1U << 20;

class MessagePack {
 public:
  explicit MessagePack(std::string_view bytes) : bytes_(bytes) {}

  u32 number() { return expect(Kind::Number); }
  std::string_view text() { return take(expect(Kind::Text)); }

  /// `read` must consume one item each time.
  template <typename Read>
  void forEachItem(Read read) {
    for (u64 left = expect(Kind::Array); left > 0; --left) read();
  }
  /// `read` gets the key, and must consume the value.
  template <typename Read>
  void forEachMember(Read read) {
    for (u64 left = expect(Kind::Map); left > 0; --left) read(text());
  }

  void skip() {
    for (u64 left = 1; left > 0; --left) {
      const Head next = head();
      if (next.kind == Kind::Text) take(next.value);
      if (next.kind == Kind::Array) left += next.value;
      if (next.kind == Kind::Map) left += 2 * next.value;
    }
  }

 private:
  enum class Kind { Number, Text, Array, Map };
  struct Head {
    Kind kind;
    u64 value;  ///< The number itself, or a length.
  };

  std::string_view take(u64 count) {
    const std::string_view taken = slice(bytes_, 0, count);
    bytes_.remove_prefix(count);
    return taken;
  }

  u64 bigEndian(unsigned count) {
    u64 value = 0;
    for (const char byte : take(count)) value = value << 8 | static_cast<u8>(byte);
    return value;
  }

  Head head() {
    const u64 tag = bigEndian(1);
    if (tag < 0x80 || tag >= 0xe0) return {Kind::Number, tag};
    if (tag < 0x90) return {Kind::Map, tag - 0x80};
    if (tag < 0xa0) return {Kind::Array, tag - 0x90};
    if (tag < 0xc0) return {Kind::Text, tag - 0xa0};
    if (tag <= 0xc3) return {Kind::Number, tag == 0xc3};  // Nil, false and true.
    if (tag <= 0xc6) return {Kind::Text, bigEndian(1U << (tag - 0xc4))};
    if (tag >= 0xca && tag <= 0xd3) return {Kind::Number, bigEndian(1U << (tag % 4))};
    if (tag >= 0xd9 && tag <= 0xdb) return {Kind::Text, bigEndian(1U << (tag - 0xd9))};
    if (tag >= 0xdc) return {tag < 0xde ? Kind::Array : Kind::Map, bigEndian(2U << (tag % 2))};
    throw LoadError("its metadata is damaged");
  }

  u64 expect(Kind kind) {
    const Head next = head();
    if (next.kind != kind) throw LoadError("its metadata is damaged");
    return next.value;
  }

  std::string_view bytes_;
};

KernelArgument readArgument(MessagePack& pack) {
  KernelArgument argument;
  pack.forEachMember([&](std::string_view key) {
    if (key == ".offset") {
      argument.offset = pack.number();
    } else if (key == ".size") {
      argument.bytes = pack.number();
    } else if (key == ".value_kind") {
      argument.kind = pack.text();
    } else {
      pack.skip();
    }
  });
  return argument;
}

KernelMetadata readKernel(MessagePack& pack) {
  KernelMetadata kernel;
  pack.forEachMember([&](std::string_view key) {
    if (key == ".name") {
      kernel.name = pack.text();
    } else if (key == ".symbol") {
      kernel.descriptorSymbol = pack.text();
    } else if (key == ".kind") {
      kernel.kind = pack.text();
    } else if (key == ".args") {
      pack.forEachItem([&] { kernel.arguments.push_back(readArgument(pack)); });
    } else if (key == ".kernarg_segment_size") {
      kernel.argumentBytes = pack.number();
    } else if (key == ".max_flat_workgroup_size") {
      kernel.maxThreads = pack.number();
    } else if (key == ".vgpr_count") {
      kernel.vectorRegisters = pack.number();
    } else if (key == ".uses_dynamic_stack") {
      kernel.usesDynamicStack = pack.number() != 0;
    } else {
      pack.skip();
    }
  });
  bool fits = kernel.argumentBytes <= kMostArgumentBytes;
  for (const KernelArgument& argument : kernel.arguments)
    fits &= u64{argument.offset} + argument.bytes <= kernel.argumentBytes;
  if (!fits) throw LoadError("its metadata is damaged: a kernel's arguments do not fit");
  return kernel;
}

}  // namespace

std::vector<KernelMetadata> readMetadata(std::string_view bytes) {
  MessagePack pack(bytes);
  std::vector<KernelMetadata> kernels;
  pack.forEachMember([&](std::string_view key) {
    if (key == "amdhsa.kernels") {
      pack.forEachItem([&] { kernels.push_back(readKernel(pack)); });
    } else {
      pack.skip();
    }
  });
  return kernels;
}

}  // namespace hipsim
