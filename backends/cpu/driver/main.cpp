#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "backends/cpu/driver/build.h"
#include "support/text.h"

namespace {

constexpr const char* kHelp = R"(Usage: hipcc-cpu [FLAGS] FILE... [-o PROGRAM]

Builds HIP and CUDA programs to run on the CPU, with checks for the mistakes that a GPU hides.
It takes the usual flags of g++, hipcc and nvcc, and these:

  --no-checks        build for speed, without run-time checks or memory counters
  --no-device-check  do not ask Clang whether device code calls host functions
  --mpi              add the flags of mpicxx
  -x hip, -x cuda    the dialect of the files that follow
  -v                 print each command that is run

While building:
  HIPCC_CPU_CXX         the host compiler (default: g++, else clang++)

While the program runs:
  HIP_CPU_DEVICE        the GPU to imitate, such as mi50, mi250x (default) or a100
  HIP_CPU_DEVICE_COUNT  the number of devices (default: 1)
  HIP_CPU_THREADS       host threads (default: every core)
  HIP_CPU_REPORT        a JSON file for launches and copies; %p is the process, %r the MPI rank
  HIP_CPU_COUNTERS=1    add memory counters to that report
  HIP_CPU_IGNORE        ids of checks to skip, separated by commas
  HIP_CPU_LEAKS=0       do not list leaks
  HIP_CPU_STACK_KB      the stack of each kernel thread (default: 64)

A failed check ends the program with status 86.
)";

}  // namespace

int main(int argc, char** argv) {
  try {
    hipcc_cpu::Options options = hipcc_cpu::parseOptions({argv + 1, argv + argc});
    if (const char* check = std::getenv("HIPCC_CPU_DEVICE_CHECK"))
      options.deviceCheck &= std::string_view(check) != "0";
    if (options.help) {
      std::fputs(kHelp, stdout);
    } else if (options.version) {
      std::puts("hipcc-cpu " HIPLAB_VERSION "\nHIP version: 6.4.0 (CPU back end)");
    } else {
      hipcc_cpu::build(options);
    }
  } catch (const hipcc_cpu::Error& error) {
    std::fputs(error.what(), stderr);
    return 1;
  } catch (const hiplab::Error& error) {
    std::fprintf(stderr, "hipcc-cpu: error: %s\n", error.what());
    return 1;
  }
  return 0;
}
