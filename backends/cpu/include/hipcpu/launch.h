// The built-in variables, and what the driver rewrites kernels and launches into.
#pragma once

#include "variables.h"
#include "vector_types.h"

#if defined(__HIP_CPU_DEVICE_CHECK__)
#define HIPCPU_BUILTIN extern const __device__
#elif defined(__HIP_CPU_CHECKS__)
// Reads of a constant need no hook. Each thread is a call of its own, so it sees no change.
#define HIPCPU_BUILTIN [[gnu::tls_model("initial-exec")]] extern const __thread
#else
#define HIPCPU_BUILTIN [[gnu::tls_model("initial-exec")]] extern __thread
#endif
HIPCPU_BUILTIN uint3 threadIdx;
HIPCPU_BUILTIN uint3 blockIdx;
HIPCPU_BUILTIN dim3 blockDim;
HIPCPU_BUILTIN dim3 gridDim;
HIPCPU_BUILTIN int warpSize;

namespace hipcpu {

struct Stream;
struct Arguments;
class FiberKernel;

/// Threads run as a plain loop up to this `threadIdx.x`. The first barrier sets it to zero.
enum class RowEnd : unsigned {};
HIPCPU_BUILTIN RowEnd rowEnd;

#ifdef __HIP_CPU_CHECKS__
// g++ takes nothing with a constructor for a constant, so the driver reads members through these.
namespace plain {
struct Triple {
  unsigned x, y, z;
};
HIPCPU_BUILTIN Triple threadIdx __asm__("threadIdx");
HIPCPU_BUILTIN Triple blockIdx __asm__("blockIdx");
HIPCPU_BUILTIN Triple blockDim __asm__("blockDim");
HIPCPU_BUILTIN Triple gridDim __asm__("gridDim");
}  // namespace plain
#endif
#undef HIPCPU_BUILTIN

/// `<<<grid, block, sharedBytes, stream>>>`: lives until the kernel's call has returned.
struct Configuration {
  Configuration(dim3 grid, dim3 block, Size sharedBytes = 0, Stream* stream = nullptr);
  ~Configuration();
  Configuration(const Configuration&) = delete;
  Configuration& operator=(const Configuration&) = delete;

  dim3 grid;
  dim3 block;
  Size sharedBytes;
  Stream* stream;
  Configuration* outer;
  const void* caller;
  Arguments* packInto = nullptr;  ///< If set, the call only gives its arguments.
};

/// What the driver knows of a kernel. It gives each one a `Tag`, a structure with this as
/// `hipcpu_declaration()` and the kernel's own address as `hipcpu_address()`.
struct KernelDeclaration {
  const char* name;
  const char* file;
  int line;
  Size maxThreads;  ///< From `__launch_bounds__`; 0 without.
  bool hasParameters;
  bool isPlain;  ///< Each thread calls the function itself, for a debugger's sake, not a closure.
};

struct KernelDefinition {
  KernelDeclaration declaration;
  const void* address;
  const Size* staticSharedBytes;
  bool checked;
  void (*callWith)(void** values);
};

/// A kernel's body with its arguments. As on a GPU, it is copied byte by byte.
struct Closure {
  const void* address;
  Size bytes;
  void (*runThreads)(const void* closure);
};

struct Parameter {
  enum Kind { End, Value, Reference, FunctionPointer } kind;
  const void* address;
  Size bytes;
};

FiberKernel& defineKernel(const KernelDefinition& definition);
FiberKernel* plainKernelAt(const void* address);
void launch(FiberKernel& kernel, const Closure& closure, const Parameter* parameters);

#ifndef __HIP_CPU_DEVICE_CHECK__
template <typename T>
struct Passed {
  static constexpr bool isReference = false;
  template <typename Result, typename... P>
  static constexpr Parameter::Kind kindOf(Result (*const*)(P...)) {
    return Parameter::FunctionPointer;
  }
  static constexpr Parameter::Kind kindOf(...) { return Parameter::Value; }
  static Parameter at(const void* address) {
    return {kindOf(static_cast<T*>(nullptr)), address,
            sizeof(T)};  // NOLINT(bugprone-sizeof-expression)
  }
  static T& from(void* value) { return *(T*)value; }
};
template <typename T>
struct Passed<T&> {
  static constexpr bool isReference = true;
  static Parameter at(const void* address) { return {Parameter::Reference, address, 0}; }
  static T& from(void* value) { return **(T**)value; }
};
template <typename T>
struct Passed<T&&> : Passed<T&> {
  static T&& from(void* value) { return static_cast<T&&>(**(T**)value); }
};

/// For a parameter whose declaration shows no `&`, and which the closure therefore copies.
template <typename T>
struct PassedByValue : Passed<T> {
  static_assert(!Passed<T>::isReference,
                "the CPU back end must see the & of a kernel's reference parameter: write it out");
};

/// A parameter without a name has a place among the arguments, but no value that matters.
template <typename T>
Parameter unnamed(void (*)(T)) {
  return {Parameter::Value, nullptr, sizeof(T)};  // NOLINT(bugprone-sizeof-expression)
}

template <typename... P>
struct Unpack {
  template <typename Function, typename... Done>
  static void call(Function function, void**, Done&&... done) {
    function(static_cast<Done&&>(done)...);
  }
};
template <typename Next, typename... P>
struct Unpack<Next, P...> {
  template <typename Function, typename... Done>
  static void call(Function function, void** values, Done&&... done) {
    Unpack<P...>::call(function, values + 1, static_cast<Done&&>(done)...,
                       Passed<Next>::from(*values));
  }
};
template <typename... P>
void callWith(void (*kernel)(P...), void** values) {
  Unpack<P...>::call(kernel, values);
}

/// A thread's own copy of a closure, made without running any constructor or destructor.
template <typename Body, bool = __is_trivially_copyable(Body) && alignof(Body) <= 16>
struct BitwiseCopy {
  [[gnu::always_inline]] explicit BitwiseCopy(const void* from)
      : body(*static_cast<const Body*>(from)) {}
  Body body;
};
template <typename Body>
struct BitwiseCopy<Body, false> {
  [[gnu::always_inline]] explicit BitwiseCopy(const void* from) {
    __builtin_memcpy(static_cast<void*>(&body), from, sizeof(Body));
  }
  [[gnu::always_inline]] ~BitwiseCopy() {}
  union {
    Body body;
  };
};

/// Runs the current thread and, without checks, the rest of its row. Each gets its own arguments.
template <typename Body>
#ifdef __HIP_CPU_CHECKS__
// g++ has no hook for a structure that a call takes or returns, so calls are inlined, as on a GPU.
[[gnu::flatten]]
#endif
void runThreads(const void* closure) {
#ifdef __HIP_CPU_CHECKS__
  BitwiseCopy<Body> thread(closure);
  thread.body();
#else
  const BitwiseCopy<Body> original(closure);
  unsigned x = threadIdx.x;
  do {
    threadIdx.x = x;
    BitwiseCopy<Body> thread(&original.body);
    thread.body();
  } while (++x < static_cast<unsigned>(rowEnd));
#endif
}

template <typename Tag>
FiberKernel& kernelOf() {
#ifdef __HIP_CPU_CHECKS__
  constexpr bool checked = true;
#else
  constexpr bool checked = false;
#endif
  static FiberKernel& kernel = defineKernel(
      {Tag::hipcpu_declaration(), (const void*)Tag::hipcpu_address(), &staticSharedBytes<Tag>,
       checked, [](void** values) { ::hipcpu::callWith(Tag::hipcpu_address(), values); }});
  return kernel;
}

/// Makes a kernel known before `main`, so that a program can name it by its address.
template <typename Tag>
inline FiberKernel* const registered = &kernelOf<Tag>();

template <typename Body, typename... Parameters>
void run(FiberKernel& kernel, const Body& body, Parameters... parameters) {
  const Parameter list[] = {parameters..., {}};
  launch(kernel, {&body, sizeof body, runThreads<Body>}, list);
}

template <typename Function>
using Pointer = Function*;

/// Launches a plain kernel without calling it on the host, where a breakpoint in it would stop.
template <typename... P>
struct DirectLaunch {
  template <typename T>
  struct Held {
    T value;
  };
  static void withHeld(FiberKernel& plain, void (*function)(P...), Held<P>... held) {
    ::hipcpu::run(
        plain, [=]() mutable { function(static_cast<P&&>(held.value)...); },
        Passed<P>::at((const void*)__builtin_addressof(held.value))...);
  }
  void operator()(P... arguments) const {
    FiberKernel* const plain = plainKernelAt((const void*)kernel);
    if (!plain) return kernel(static_cast<P&&>(arguments)...);
    withHeld(*plain, kernel, Held<P>{static_cast<P&&>(arguments)}...);
  }

  void (*kernel)(P...);
};
template <typename... P>
DirectLaunch<P...> direct(void (*kernel)(P...)) {
  return {kernel};
}
#endif

// In a template, g++ would keep a parameter's `__restrict__` in the function's type.
template <typename T>
struct Unrestricted {
  using Type = T;
};
template <typename T>
struct Unrestricted<T* __restrict__> {
  using Type = T*;
};
template <typename T>
struct Unrestricted<T* const __restrict__> {
  using Type = T*;
};
template <typename T>
struct Unrestricted<T& __restrict__> {
  using Type = T&;
};
template <typename... Parameters>
using KernelPointer = void (*)(typename Unrestricted<Parameters>::Type...);

constexpr Size firstBound(Size maxThreads, Size = 0, Size = 0) { return maxThreads; }

}  // namespace hipcpu

#ifdef __HIP_CPU_DEVICE_CHECK__
extern "C" int __hipPushCallConfiguration(dim3, dim3, hipcpu::Size = 0, hipcpu::Stream* = nullptr);
extern "C" int hipConfigureCall(dim3, dim3, hipcpu::Size = 0, hipcpu::Stream* = nullptr);
#endif
