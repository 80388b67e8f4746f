#pragma once

#include <cstddef>

#include "backends/runtime/memory/memory.h"

namespace hipcpu {

/// Addresses with no memory behind them yet. Ends the program if there are none.
Span reserveAddresses(std::size_t bytes);
bool makeUsable(Span span);

/// The stacks of one worker's fibers, side by side, so that one comparison recognises them all.
class Stacks {
 public:
  Stacks();
  ~Stacks();
  Stacks(const Stacks&) = delete;
  Stacks& operator=(const Stacks&) = delete;

  Span add();
  [[nodiscard]] bool holds(const void* pointer) const { return region_.holds(addressOf(pointer)); }

 private:
  Span addPacked();

  Span region_;
  Address usableEnd_ = 0;
  std::size_t used_ = 0;
  std::size_t count_ = 0;
};

}  // namespace hipcpu
