#include "backends/runtime/observers/block_order.h"

#include <algorithm>
#include <bit>

namespace hipcpu {

void BlockOrder::begin(unsigned wavefrontWidth, std::atomic<bool>& signalling) {
  width_ = wavefrontWidth;
  signalling_ = &signalling;
  passBarrier();
  blockStart_ = clock_;
  acquiredBeforeBarrier_ = false;
}

void BlockOrder::passBarrier() {
  lastBarrier_ = ++clock_;
  if (!anyAcquired_) return;
  std::ranges::fill(acquired_, 0);
  anyAcquired_ = false;
  acquiredBeforeBarrier_ = true;
}

void BlockOrder::passWavefrontOperation(unsigned firstThread, Lanes lanes) {
  ++clock_;
  std::uint8_t acquired = 0;
  for (Lanes rest = lanes; rest != 0; rest = withoutLowestBit(rest)) {
    const unsigned thread = firstThread + std::countr_zero(rest);
    lastOperation_[thread] = clock_;
    acquired |= acquired_[thread];
  }
  for (Lanes rest = lanes; acquired != 0 && rest != 0; rest = withoutLowestBit(rest))
    acquired_[firstThread + std::countr_zero(rest)] = acquired;
}

void BlockOrder::noteAccess(unsigned thread, Access access) {
  // A counter is a flag only if the launch uses fences, or waits for something.
  const bool byAtomic = access == Access::AtomicRead || access == Access::AtomicSwap ||
                        (access >= Access::AtomicUpdate && isSignalling());
  if (!byAtomic && access != Access::VolatileRead) return;
  acquired_[thread] |= byAtomic ? kByAtomic : kByVolatile;
  anyAcquired_ = true;
}

}  // namespace hipcpu
