// What a stream or a graph holds. A command owns all that it needs, and can run many times.
#pragma once

#include <functional>
#include <variant>

#include "backends/cpu/include/hipcpu/api_types.h"
#include "backends/runtime/memory/span.h"
#include "backends/runtime/queues/executor.h"

namespace hipcpu {

class LibraryKernel;
class GraphMemory;

struct KernelLaunch {
  Kernel* kernel = nullptr;
  dim3 grid, block;
  std::size_t dynamicSharedBytes = 0;
  bool cooperative = false;
  Arguments arguments;

  [[nodiscard]] std::uint64_t blocks() const { return std::uint64_t{grid.x} * grid.y * grid.z; }
  [[nodiscard]] unsigned threads() const { return block.x * block.y * block.z; }
};

/// One side of a copy or fill: a box of rows, of which the plain kinds have one.
struct Rows {
  Address begin = 0;
  std::size_t pitch = 0, slicePitch = 0;

  [[nodiscard]] Span row(hipExtent extent, std::size_t y, std::size_t z) const {
    return {begin + y * pitch + z * slicePitch, extent.width};
  }
  [[nodiscard]] Span whole(hipExtent extent) const {
    return {begin, row(extent, extent.height - 1, extent.depth - 1).end() - begin};
  }
};

struct Copy {
  Rows to, from;
  hipExtent extent{};
  bool async = true;
  std::shared_ptr<const Bytes> staged;  ///< Holds `from`, if that was ordinary host memory.
};

struct Fill {
  Rows to;
  hipExtent extent{};
  std::uint32_t value = 0;
  unsigned valueBytes = 1;
  bool async = true;
};

struct LibraryCall {
  const char* name = "";
  std::function<void(LibraryKernel&)> work;
};

/// A function of the program's, which may take any time.
struct HostCall {
  std::function<void()> function;
};

/// A stream-ordered free.
struct Free {
  Address address = 0;
};

/// A graph's allocation begins a new life.
struct Allocate {
  std::shared_ptr<GraphMemory> memory;
};

/// Does nothing but finish: an event, or a point where a graph's branches meet.
struct Marker {};

struct Command {
  std::variant<Marker, KernelLaunch, Copy, Fill, LibraryCall, HostCall, Free, Allocate> work;
  Site site = nullptr;  ///< The call that made it.

  template <typename Work>
  [[nodiscard]] const Work* as() const {
    return std::get_if<Work>(&work);
  }
};

/// Queues and graphs share commands, and never change them.
using CommandRef = std::shared_ptr<const Command>;

inline CommandRef makeCommand(decltype(Command::work) work, Site site) {
  return std::make_shared<const Command>(Command{std::move(work), site});
}

}  // namespace hipcpu
