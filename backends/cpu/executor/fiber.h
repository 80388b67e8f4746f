// Switching between stacks.
#pragma once

#include "backends/runtime/memory/span.h"

#ifdef HIPCPU_BOOST_FIBERS
#include <boost/context/detail/fcontext.hpp>
#endif

namespace hipcpu {

/// A suspended fiber.
using Context = void*;

#ifdef HIPCPU_BOOST_FIBERS

/// Suspends the caller into `self`. Whoever resumes it has its own place filled in likewise.
[[gnu::always_inline]] inline void switchTo(Context target, Context& self) {
  const auto from = boost::context::detail::jump_fcontext(target, static_cast<void*>(&self));
  *static_cast<Context*>(from.data) = from.fctx;
}

template <void (*kEntry)()>
Context makeFiber(Span stack) {
  return boost::context::detail::make_fcontext(pointerTo(stack.end()), stack.bytes,
                                               [](boost::context::detail::transfer_t from) {
                                                 *static_cast<Context*>(from.data) = from.fctx;
                                                 kEntry();
                                               });
}

#else

// For x86-64. Boost's switch is a call that never returns to its caller, so the processor
// mispredicts every return after it. Inlined, a barrier takes a fraction of the time.
// It pushes below the stack pointer, so it needs -mno-red-zone.
[[gnu::always_inline]] inline void switchTo(Context target, Context& self) {
  Context* place = &self;
  asm volatile(  // NOLINT(portability-no-assembler)
      "lea 1f(%%rip), %%rcx\n"
      "push %%rbp\n"
      "push %%rcx\n"
      "mov %%rsp, (%0)\n"
      "mov %1, %%rsp\n"
      "pop %%rax\n"
      "cmp %%rax, %%rcx\n"  // The target nearly always waits at this very place.
      "je 1f\n"
      "jmp *%%rax\n"
      "1: pop %%rbp"
      : "+D"(place), "+S"(target)
      :
      : "rax", "rbx", "rcx", "rdx", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15", "xmm0",
        "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11",
        "xmm12", "xmm13", "xmm14", "xmm15",
#ifdef __AVX512F__
        "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23", "xmm24", "xmm25",
        "xmm26", "xmm27", "xmm28", "xmm29", "xmm30", "xmm31", "k1", "k2", "k3", "k4", "k5", "k6",
        "k7",
#endif
        "cc", "memory");
}

template <void (*kEntry)()>
Context makeFiber(Span stack) {
  auto* top = reinterpret_cast<void (**)()>(pointerTo(stack.end() & ~Address{15}));
  top[-1] = nullptr;  // As a return address, it ends a backtrace.
  top[-2] = kEntry;
  return static_cast<void*>(top - 2);
}

#endif

}  // namespace hipcpu
