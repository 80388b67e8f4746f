// Tells the runtime's checks and counters about the accesses of a block's wavefronts.
#pragma once

#include "backends/runtime/observers/block_observer.h"
#include "backends/sim/isa/wavefront.h"

namespace hipsim {

/// The runtime names an instruction by the address after it, as it does a call.
inline hipcpu::Site siteOf(const Wavefront& wave) { return hipcpu::pointerTo(wave.pc); }

class AccessChecks {
 public:
  /// `arguments` is memory that the kernel may read. Poisons the block's LDS.
  void beginBlock(hipcpu::Launch& launch, std::uint64_t block, std::span<u8> lds,
                  hipcpu::Span arguments);
  void global(const Wavefront& wave, const MemoryAccess& access);
  void lds(const Wavefront& wave, const MemoryAccess& access);

  hipcpu::BlockObserver observer;
  unsigned lane = kLanes;  ///< The one that is being checked, if any.

 private:
  void beginLane(const Wavefront& wave, unsigned number);
  void endInstruction();
  void checkLane(const Wavefront& wave, hipcpu::Span span, hipcpu::Access kind, bool isScalar);
  bool tryAsOneSpan(const Wavefront& wave, const MemoryAccess& access, hipcpu::Access kind);

  hipcpu::RequestCounter* counter_ = nullptr;
  hipcpu::SharedVariable lds_;
  hipcpu::Span arguments_, lastPrivateMemory_;
};

}  // namespace hipsim
