#include <array>

#include "hipify/ptx/form.h"

namespace hipify::ptx {
namespace {

constexpr std::string_view kBarrierHelp =
    "an AMD GPU has one barrier for the whole block: use __syncthreads(), or a counter in shared "
    "memory";

// Which barrier it is cannot matter when all threads of the block wait at it.
void emitBarrier(Emitter& out, const Match& match) {
  const std::size_t count = match.has("red") ? 3 : 1;
  if (match.instruction.operands.size() == count + 1)
    throw Untranslatable("its barrier is for only some threads of the block", kBarrierHelp);
  emitRow(out, match);
}

void emitBranch(Emitter& out, const Match& match) {
  out.statement("goto " + Emitter::label(match.operands(1)[0].name));
}

constexpr std::array kForms{
    Form{"bra ?uni", "", "", emitBranch},
    Form{"bar,barrier ?cta sync ?aligned", "- u32", "__syncthreads()", emitBarrier},
    Form{"bar,barrier ?cta red popc ?aligned u32", "T u32 pred", "__syncthreads_count($2)",
         emitBarrier},
    Form{"bar,barrier ?cta red and=and,or=or ?aligned pred", "T u32 pred",
         "__syncthreads_@3($2) != 0", emitBarrier},
    Form{"membar gl=__threadfence(),SCOPE", "-", "@1"},
    Form{"fence SCOPE ?sc,acq_rel,acquire,release", "-", "@1"},
    Form{"nanosleep u32", "- T", "hipify_nanosleep($0)"},
    Form{"trap", "-", "__builtin_trap()"},
    Form{"brkpt", "-", "__builtin_debugtrap()"},
    // It only raises a counter of NVIDIA's profiler.
    Form{"pmevent ?mask", "- u32", ""},
    Form{"bar,barrier,mbarrier *", "needs barriers that AMD GPUs lack", kBarrierHelp, refuse},
    Form{"exit,ret", "leaves the thread or the function from within a statement",
         "return from the function, and from its callers", refuse},
};

}  // namespace

constinit const Forms kControlForms = kForms;

}  // namespace hipify::ptx
