#pragma once

namespace hipcpu {

enum class Access {
  Read,
  Write,
  VolatileRead,
  VolatileWrite,
  AtomicRead,  ///< Also a compare-and-swap that fails, and an update that can change nothing.
  AtomicWrite,
  AtomicSwap,    ///< An exchange, or a compare-and-swap.
  AtomicUpdate,  ///< A minimum, a maximum or a logical operation.
  AtomicSum,
};

constexpr bool isPlain(Access access) { return access <= Access::Write; }
constexpr bool isAtomic(Access access) { return access >= Access::AtomicRead; }
constexpr bool writes(Access access) {
  return access != Access::Read && access != Access::VolatileRead && access != Access::AtomicRead;
}
constexpr bool reads(Access access) { return !writes(access) || access >= Access::AtomicUpdate; }
constexpr const char* verbOf(Access access) { return writes(access) ? "writes" : "reads"; }

}  // namespace hipcpu
