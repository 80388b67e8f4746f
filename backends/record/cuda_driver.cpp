// Hooks on NVIDIA's driver. CUDA's runtime is usually linked statically, and so cannot be hooked,
// but it asks for each of the driver's functions by name.
#include <dlfcn.h>

#include <array>
#include <utility>

#include "backends/record/interception.h"

namespace hiplab::record {
namespace {

// Every parameter of the hooked functions is an integer or a pointer, and none has more than
// eleven. The ABI lets a caller pass more than are used, so one signature forwards them all.
using Word = std::uint64_t;
#define HIPLAB_WORDS \
  Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i, Word j, Word k
using Function = int (*)(HIPLAB_WORDS);

struct Call {
  Function real;
  std::array<Word, 11> words;

  [[nodiscard]] int forward() const { return std::apply(real, words); }
  template <typename T>
  [[nodiscard]] T* pointer(std::size_t index) const {
    return reinterpret_cast<T*>(words[index]);  // NOLINT(performance-no-int-to-ptr)
  }
};

using Lookup = void* (*)(void*, const char*) noexcept;
Lookup realDlsym() noexcept {
  static const auto real = reinterpret_cast<Lookup>(dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.2.5"));
  return real;
}

/// Calls the driver itself. A function that it lacks fails.
template <typename... Arguments>
bool succeeds(const char* name, Arguments... arguments) {
  static void* const driver = dlopen("libcuda.so.1", RTLD_LAZY);
  void* const function = realDlsym()(driver, name);
  return function && reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) == 0;
}

class NvidiaGpu final : public Gpu {
  std::string name() override {
    char text[256] = "an NVIDIA GPU";
    succeeds("cuDeviceGetName", text, int{sizeof text}, 0);
    return text;
  }
  const char* read(std::uint64_t address, std::size_t bytes, char* buffer) override {
    return succeeds("cuMemcpy", buffer, address, bytes) ? buffer : nullptr;
  }
  void fill(std::uint64_t address, std::size_t bytes, std::uint8_t value) override {
    if (succeeds("cuMemsetD8_v2", address, value, bytes)) synchronise();
  }
  bool synchronise() override { return succeeds("cuCtxSynchronize"); }
} gpu;

template <Memory Kind>
int allocate(const Call& call) {
  const Interception hook(gpu);
  const int status = call.forward();
  if (status == 0) hook.allocated({Kind, *call.pointer<Word>(0), call.words[1]});
  return status;
}

int allocatePitched(const Call& call) {
  const Interception hook(gpu);
  const int status = call.forward();
  if (status != 0) return status;
  hook.allocated({Memory::Device, *call.pointer<Word>(0), call.words[2], call.words[3],
                  *call.pointer<Word>(1)});
  return status;
}

int findVariable(const Call& call) {
  const Interception hook(gpu);
  // The caller need not ask for both.
  Region variable{Memory::Variable};
  Call whole = call;
  whole.words[0] = reinterpret_cast<Word>(&variable.address);
  whole.words[1] = reinterpret_cast<Word>(&variable.width);
  if (whole.forward() == 0)
    hook.allocated({Memory::Variable, variable.address, variable.width}, call.pointer<char>(3));
  return call.forward();
}

int release(const Call& call) {
  const Interception hook(gpu);
  hook.aboutToFree(call.words[0]);
  return call.forward();
}

int reset(const Call& call) {
  const Interception hook(gpu);
  hook.aboutToReset();
  return call.forward();
}

int copyOut(const Call& call) {
  Interception(gpu).hostReads(call.words[1]);
  return call.forward();
}

template <int Change>
int capture(const Call& call) {
  const Interception hook(gpu);
  const int status = call.forward();
  if (status == 0 || Change < 0) hook.countCaptures(Change);
  return status;
}

// A handle is either a function or, as CUDA's runtime passes it, a kernel with no context.
int launchKernel(const Call& call, Word kernel, Numbers extents, const char* const* values) {
  const Interception hook(gpu);
  if (!hook.isActive()) return call.forward();
  const char* name = "an unnamed kernel";
  const bool isFunction = succeeds("cuFuncGetName", &name, kernel);
  if (!isFunction) succeeds("cuKernelGetName", &name, kernel);
  LaunchCall launch{.name = name, .extents = std::move(extents)};
  for (std::uint64_t& extent : launch.extents) extent = static_cast<std::uint32_t>(extent);
  const char* const query = isFunction ? "cuFuncGetParamInfo" : "cuKernelGetParamInfo";
  std::size_t offset = 0;
  std::size_t bytes = 0;
  for (std::size_t i = 0; values && succeeds(query, kernel, i, &offset, &bytes); ++i)
    launch.arguments.emplace_back(values[i], bytes);
  return hook.launch(launch, [&] { return call.forward(); });
}

int launchPlainly(const Call& call) {
  return launchKernel(call, call.words[0], {&call.words[1], &call.words[7]},
                      call.pointer<const char*>(9));
}

int launchWithConfiguration(const Call& call) {
  const unsigned* const extents = call.pointer<unsigned>(0);
  return launchKernel(call, call.words[1], {extents, extents + 6}, call.pointer<const char*>(2));
}

int launchGraph(const Call& call) {
  return Interception(gpu).launch({Step::Graph, kGraphName}, [&] { return call.forward(); });
}

void* hooked(std::string_view name, void* real);

int findFunction(const Call& call) {
  const int status = call.forward();
  void** const found = call.pointer<void*>(1);
  if (status == 0) *found = hooked(call.pointer<char>(0), *found);
  return status;
}

using Handler = int (*)(const Call&);
constexpr std::pair<std::string_view, Handler> kHandlers[] = {
    {"cuGetProcAddress", findFunction},
    {"cuMemAlloc", allocate<Memory::Device>},
    {"cuMemAllocAsync", allocate<Memory::Device>},
    {"cuMemAllocFromPoolAsync", allocate<Memory::Device>},
    {"cuMemAllocManaged", allocate<Memory::Managed>},
    {"cuMemAllocHost", allocate<Memory::Pinned>},
    {"cuMemHostAlloc", allocate<Memory::Pinned>},
    {"cuMemAllocPitch", allocatePitched},
    {"cuModuleGetGlobal", findVariable},
    {"cuLibraryGetGlobal", findVariable},
    {"cuLibraryGetManaged", findVariable},
    {"cuMemFree", release},
    {"cuMemFreeAsync", release},
    {"cuMemFreeHost", release},
    {"cuDevicePrimaryCtxReset", reset},
    {"cuCtxDestroy", reset},
    {"cuMemcpy", copyOut},
    {"cuMemcpyAsync", copyOut},
    {"cuMemcpyDtoH", copyOut},
    {"cuMemcpyDtoHAsync", copyOut},
    {"cuStreamBeginCapture", capture<1>},
    {"cuStreamBeginCaptureToGraph", capture<1>},
    {"cuStreamEndCapture", capture<-1>},
    {"cuLaunchKernel", launchPlainly},
    {"cuLaunchCooperativeKernel", launchPlainly},
    {"cuLaunchKernelEx", launchWithConfiguration},
    {"cuGraphLaunch", launchGraph}};

// One name has several versions, such as one for each kind of default stream. Each gets a slot.
struct Slot {
  void* real;
  Handler handler;
};
constexpr std::size_t kSlots = 4 * std::size(kHandlers);
std::array<Slot, kSlots> slots;
std::mutex slotsMutex;

template <std::size_t Index>
int callSlot(HIPLAB_WORDS) {
  return slots[Index].handler(
      {reinterpret_cast<Function>(slots[Index].real), {a, b, c, d, e, f, g, h, i, j, k}});
}

constexpr auto kSlotFunctions = []<std::size_t... Index>(std::index_sequence<Index...>) {
  return std::array<Function, kSlots>{callSlot<Index>...};
}(std::make_index_sequence<kSlots>());

void* hooked(std::string_view name, void* real) {
  name = name.substr(0, name.find('_'));
  const std::lock_guard lock(slotsMutex);
  for (const auto& [known, handler] : kHandlers) {
    for (std::size_t i = 0; real && known == name && i < kSlots; ++i) {
      if (!slots[i].real) slots[i] = {real, handler};
      if (slots[i].real == real) return reinterpret_cast<void*>(kSlotFunctions[i]);
    }
  }
  return real;
}

[[gnu::noinline]] void* findInDriver(void* handle, const char* name) {
  void* const found = realDlsym()(handle, name);
  Dl_info info;
  const bool isDrivers = found && dladdr(found, &info) != 0 &&
                         std::string_view(info.dli_fname).find("libcuda.so") != std::string::npos;
  return isDrivers ? hooked(name, found) : found;
}

}  // namespace

// The real one looks at its caller's address, so it must be reached by a tail call.
extern "C" void* dlsym(void* __restrict handle, const char* __restrict name) noexcept {
  if (handle != RTLD_NEXT && name[0] == 'c' && name[1] == 'u') return findInDriver(handle, name);
  return realDlsym()(handle, name);
}

// For programs that are linked with the driver.
#define HIPLAB_EXPORT(name)                                                       \
  extern "C" int name(HIPLAB_WORDS) {                                             \
    static void* const function = findInDriver(RTLD_NEXT, #name);                 \
    constexpr int kNotInitialised = 3;                                            \
    if (!function) return kNotInitialised;                                        \
    return reinterpret_cast<Function>(function)(a, b, c, d, e, f, g, h, i, j, k); \
  }
HIPLAB_EXPORT(cuGetProcAddress_v2)
HIPLAB_EXPORT(cuMemAlloc_v2)
HIPLAB_EXPORT(cuMemAllocAsync)
HIPLAB_EXPORT(cuMemAllocManaged)
HIPLAB_EXPORT(cuMemAllocHost_v2)
HIPLAB_EXPORT(cuMemHostAlloc)
HIPLAB_EXPORT(cuMemAllocPitch_v2)
HIPLAB_EXPORT(cuModuleGetGlobal_v2)
HIPLAB_EXPORT(cuMemFree_v2)
HIPLAB_EXPORT(cuMemFreeAsync)
HIPLAB_EXPORT(cuMemFreeHost)
HIPLAB_EXPORT(cuCtxDestroy_v2)
HIPLAB_EXPORT(cuMemcpyDtoH_v2)
HIPLAB_EXPORT(cuMemcpyDtoHAsync_v2)
HIPLAB_EXPORT(cuStreamBeginCapture_v2)
HIPLAB_EXPORT(cuStreamEndCapture)
HIPLAB_EXPORT(cuLaunchKernel)
HIPLAB_EXPORT(cuLaunchKernelEx)
HIPLAB_EXPORT(cuLaunchCooperativeKernel)
HIPLAB_EXPORT(cuGraphLaunch)

}  // namespace hiplab::record
