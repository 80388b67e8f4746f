// What a kernel finds when it starts: its arguments, the dispatch packet and the first registers.
#pragma once

#include <vector>

#include "backends/runtime/queues/launch.h"
#include "backends/sim/executor/module.h"
#include "backends/sim/isa/wavefront.h"

namespace hipsim {

class Dispatch {
 public:
  void prepare(const hipcpu::Launch& launch);
  /// Sets everything but the wavefront's links to its workgroup.
  void start(Wavefront& wave, std::uint64_t block) const;

  /// Holds all that the first registers and the hidden arguments point to.
  [[nodiscard]] hipcpu::Span memory() const {
    return {hipcpu::addressOf(memory_.data()), memory_.size() * sizeof(Line)};
  }
  [[nodiscard]] std::size_t ldsBytes() const { return ldsBytes_; }
  /// The ordinary and the accumulation registers that the kernel may use.
  [[nodiscard]] unsigned vectorRegisters() const;
  [[nodiscard]] unsigned accumulators() const;

 private:
  struct alignas(64) Line {
    char bytes[64];
  };

  void fillHiddenArguments();
  [[nodiscard]] u64 hiddenArgument(std::string_view kind) const;
  void setScalars(Wavefront& wave, std::uint64_t block) const;
  void setThreadIds(Wavefront& wave) const;

  hipcpu::CommandRef owner_;
  const hipcpu::KernelLaunch* command_ = nullptr;
  const MachineKernel* kernel_ = nullptr;
  std::uint64_t id_ = 0;
  std::size_t ldsBytes_ = 0, scratchBytes_ = 0;
  std::vector<Line> memory_;
};

}  // namespace hipsim
