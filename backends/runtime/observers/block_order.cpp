#include "backends/runtime/observers/block_order.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace hipcpu {

void BlockOrder::begin(unsigned wavefrontWidth, std::atomic<bool>& signalling) {
  width_ = wavefrontWidth;
  signalling_ = &signalling;
  passBarrier();
  blockStart_ = clock_;
  acquiredBeforeBarrier_ = 0;
}

void BlockOrder::passBarrier() {
  lastBarrier_ = ++clock_;
  if (acquiredByAny_ == 0) return;
  std::ranges::fill(acquired_, 0);
  acquiredBeforeBarrier_ |= std::exchange(acquiredByAny_, 0);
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
  if (access == Access::VolatileWrite || access == Access::AtomicWrite) return;
  const std::uint8_t byAtomic = access >= Access::AtomicUpdate ? kByUpdate : kByAtomic;
  acquired_[thread] |= isAtomic(access) ? byAtomic : kByVolatile;
  acquiredByAny_ |= acquired_[thread];
}

}  // namespace hipcpu
