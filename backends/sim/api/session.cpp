#include "backends/sim/api/session.h"

#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <mutex>

#include "backends/runtime/lifetime.h"
#include "backends/runtime/memory/span.h"
#include "backends/runtime/settings.h"
#include "backends/sim/executor/listing.h"
#include "backends/sim/loader/bundle.h"
#include "backends/sim/loader/bytes.h"
#include "backends/sim/loader/code_object.h"

namespace hipsim {
namespace {

bool hasStarted = false;

/// The ROCm release that a library's name belongs to; 0 for any other library.
int releaseOf(std::string_view library) {
  constexpr std::string_view kRuntime = "libamdhip64.so.";
  return library.starts_with(kRuntime) ? library.back() - '0' : 0;
}

/// That of the first loaded file that was linked with ROCm's runtime; 0 if none was.
int linkedRelease() {
  return dl_iterate_phdr(
      [](dl_phdr_info* file, std::size_t /*size*/, void* /*data*/) {
        const Elf64_Dyn* entries = nullptr;
        for (const Elf64_Phdr& segment : std::span(file->dlpi_phdr, file->dlpi_phnum)) {
          if (segment.p_type == PT_DYNAMIC)
            entries =
                reinterpret_cast<Elf64_Dyn*>(hipcpu::pointerTo(file->dlpi_addr + segment.p_vaddr));
        }
        hipcpu::Address names = 0;
        for (const Elf64_Dyn* entry = entries; entry && entry->d_tag != DT_NULL; ++entry) {
          if (entry->d_tag == DT_STRTAB) names = entry->d_un.d_ptr;
        }
        // The loader relocates this entry only where it can write to it.
        if (names < file->dlpi_addr) names += file->dlpi_addr;
        for (const Elf64_Dyn* entry = entries; entry && entry->d_tag != DT_NULL; ++entry) {
          if (entry->d_tag != DT_NEEDED) continue;
          if (const int release = releaseOf(hipcpu::pointerTo(names + entry->d_un.d_val)))
            return release;
        }
        return 0;
      },
      nullptr);
}

/// Null if the fat binary has no code that can be simulated.
const char* deviceFor(std::string_view fatBinary) try {
  const Bundle bundle = readBundle(fatBinary);
  const char* chosen = nullptr;
  for (const hiplab::devices::Device& device : hiplab::devices::kDevices) {
    if (!device.isSimulated() || !bundle.find(device.architecture)) continue;
    if (!chosen || std::string_view(device.id) == hiplab::devices::kDefaultDevice)
      chosen = device.id;
  }
  return chosen;
} catch (const LoadError&) {
  return nullptr;  // A launch will say what is wrong.
}

const char* deviceOfFile(const char* path) {
  const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  struct stat status{};
  if (descriptor < 0 || fstat(descriptor, &status) != 0) return nullptr;
  const auto bytes = static_cast<std::size_t>(status.st_size);
  void* const file = mmap(nullptr, bytes, PROT_READ, MAP_PRIVATE, descriptor, 0);
  close(descriptor);
  if (file == MAP_FAILED) return nullptr;
  const std::string_view section = sectionNamed({static_cast<char*>(file), bytes}, ".hip_fatbin");
  const char* const device = section.empty() ? nullptr : deviceFor(section);
  munmap(file, bytes);
  return device;
}

// The program itself comes first. Its libraries may hold code for more GPUs than it does.
const char* deviceOfProgram() {
  const char* device = nullptr;
  dl_iterate_phdr(
      [](dl_phdr_info* file, std::size_t /*size*/, void* data) {
        const char*& found = *static_cast<const char**>(data);
        found = deviceOfFile(*file->dlpi_name == '\0' ? "/proc/self/exe" : file->dlpi_name);
        return found ? 1 : 0;
      },
      static_cast<void*>(&device));
  return device;
}

hipcpu::BackEnd describeSimulator() {
  hipcpu::BackEnd simulator{
      .name = "sim", .tool = "hipsim", .title = "simulated", .runsMachineCode = true};
  if (const char* device = deviceOfProgram()) simulator.defaultDevice = device;
  if (const int release = linkedRelease()) simulator.rocmRelease = release;
  return simulator;
}

// The library is preloaded into every process under hipsim, such as a shell or mpirun, and must
// leave those alone.
[[gnu::constructor]] void startIfLinked() {
  if (linkedRelease() != 0) start();
}

[[gnu::destructor]] void finish() {
  if (!hasStarted) return;
  hipcpu::detach();
  writeListing();
}

}  // namespace

void start() {
  static std::once_flag once;
  std::call_once(once, [] {
    const char* const checks = std::getenv("HIPSIM_CHECKS");
    hipcpu::checksEnabled = !checks || std::string_view(checks) != "0";
    hipcpu::attach();
    hasStarted = true;
  });
}

}  // namespace hipsim

const hipcpu::BackEnd& hipcpu::backEnd() {
  static const BackEnd simulator = hipsim::describeSimulator();
  return simulator;
}
