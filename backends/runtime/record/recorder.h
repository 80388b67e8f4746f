// Records what each launch changes in device memory. The device runtime has a copy of it, and so
// has the library that is preloaded on a real GPU.
#pragma once

#include <memory>
#include <mutex>

#include "backends/runtime/record/writer.h"

namespace hiplab::record {

/// It is idle whenever the recorder uses it.
class Device {
 public:
  virtual std::string name() = 0;
  /// The bytes themselves, or their copy in `buffer`. Null if they cannot be read.
  virtual const char* read(std::uint64_t address, std::size_t bytes, char* buffer) = 0;
  virtual void fill(std::uint64_t address, std::size_t bytes, std::uint8_t value) = 0;

 protected:
  ~Device() = default;
};

/// Vendors pad rows differently, so offsets in a record leave the padding out.
struct Region {
  Memory memory = Memory::Device;
  std::uint64_t address = 0;
  std::uint64_t width = 0;
  std::uint64_t rows = 1;
  std::uint64_t pitch = width;
};

struct LaunchCall {
  Step step = Step::Kernel;
  std::string_view name;
  const void* hostAddress = nullptr;
  Numbers extents{0, 0, 0, 0, 0, 0};  ///< The grid's, and then the block's.
  std::vector<std::string_view> arguments;
  const void* graphSite = nullptr;  ///< The call that made it a node of a graph.
};

class Recorder {
 public:
  /// Null unless hiplab asks for a record, or if another copy in this process is writing it.
  static Recorder* open(Device& device);

  /// Fills new memory, so that every run starts from the same state.
  void allocated(const Region& region, std::string_view variable = {});
  void aboutToFree(std::uint64_t address);
  void aboutToFreeAll();
  void hostReads(std::uint64_t address);
  void beginLaunch(const LaunchCall& call);
  void operand(std::uint64_t address, std::string_view type);
  void endLaunch();
  void exit();

 private:
  struct Tracked : Region {
    std::uint64_t number = 0;
    std::uint64_t stride = 1;
    bool isWatched = true;  ///< Pinned memory is not, until a kernel is given it.
    bool isRead = false;
    std::vector<std::unique_ptr<char[]>> pieces;  ///< As last seen. Null for the fill.
  };
  struct KnownKernel {
    std::uint64_t number = 0;
    std::uint64_t launches = 0;
  };

  Recorder(Device& device, Writer writer, std::uint8_t fill, std::uint64_t limit);
  Tracked* trackedAt(std::uint64_t address);
  KnownKernel& kernelOf(const LaunchCall& call);
  [[nodiscard]] std::uint64_t launchStride() const;
  const char* readPiece(const Tracked& tracked, std::uint64_t offset, std::size_t bytes);
  void writeChanges(Tracked& tracked);
  void writeAllChanges();

  std::recursive_mutex mutex_;
  Device& device_;
  Writer writer_;
  const std::uint8_t fill_;
  const std::uint64_t limit_;
  const int process_;
  const std::string filledPiece_;
  std::vector<char> buffer_;
  std::map<std::uint64_t, Tracked> tracked_;
  std::map<std::pair<const void*, std::string>, KnownKernel> kernels_;
  std::uint64_t allocations_ = 0;
  std::uint64_t trackedBytes_ = 0;
  std::uint64_t cost_ = 0;  ///< The bytes written, and a share of those that were only read.
  bool isSampled_ = false;
};

}  // namespace hiplab::record
