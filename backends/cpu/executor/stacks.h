#pragma once

#include <cstddef>
#include <vector>

#include "backends/runtime/memory/span.h"

namespace hipcpu {

/// Addresses with no memory behind them yet. Ends the program if there are none.
Span reserveAddresses(std::size_t bytes);
bool makeUsable(Span span);

/// What a thread that waits gets: HIP_CPU_STACK_KB, or more if the program has raised its limit.
std::size_t wantedStackBytes();

/// The stacks of one block's fibers, side by side, so that one comparison recognises them all.
class Stacks {
 public:
  enum class Layout {
    Guarded,  ///< An overflow is a fault, which is reported.
    Fast,     ///< Close together on huge pages.
    Lean,     ///< For the further blocks of a host thread, which may be hundreds.
  };

  Stacks(unsigned threads, Layout layout);
  ~Stacks();
  Stacks(const Stacks&) = delete;
  Stacks& operator=(const Stacks&) = delete;

  [[nodiscard]] bool suit(unsigned threads) const {
    return threads <= threads_ && bytes_ == wantedStackBytes();
  }
  Span add();
  [[nodiscard]] Span region() const { return region_; }
  /// The part of a stack that is in use, given its lowest address.
  [[nodiscard]] Span above(Address address) const;

 private:
  Span addPacked();
  Span addGuarded();

  unsigned threads_;
  Layout layout_;
  std::size_t bytes_;
  Span region_;
  Address usableEnd_ = 0;
  std::size_t used_ = 0;
  std::vector<Address> tops_;
};

}  // namespace hipcpu
