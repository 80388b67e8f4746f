// Each function of ROCm's that the runtime lacks stops the program with its name.
#include "backends/runtime/format.h"
#include "backends/runtime/report/failure.h"
#include "backends/sim/api/session.h"

namespace {

[[noreturn]] void refuse(const char* name) {
  hipsim::start();
  hipcpu::fail({hipcpu::Check::Unsupported, hipcpu::format("hipsim does not have %s", name),
                "run this part on a GPU; docs/simulator.md says what is simulated"});
}

}  // namespace

// A definition in the runtime takes the place of the weak one.
#define HIPSIM_FUNCTION(name) \
  extern "C" [[gnu::weak]] void name() { refuse(#name); }
#include "rocm_functions.inc"
