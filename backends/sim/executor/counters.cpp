#include "backends/sim/executor/counters.h"

#include <bit>

namespace hipsim {
namespace {

struct Totals {
  InstructionCounts instructions;
  u64 wavefronts;
};
// The runtime adds them up as plain numbers.
using Numbers = std::array<u64, sizeof(Totals) / sizeof(u64)>;

}  // namespace

void addCounts(hipcpu::Counts& total, const InstructionCounts& block, u64 wavefronts) {
  const auto numbers = std::bit_cast<Numbers>(Totals{block, wavefronts});
  total.ofExecutor.resize(numbers.size());
  for (std::size_t i = 0; i < numbers.size(); ++i) total.ofExecutor[i] += numbers[i];
}

hipcpu::NamedCounts profilerCounters(const hipcpu::Counts& total) {
  Numbers numbers{};
  std::ranges::copy(total.ofExecutor, numbers.begin());
  const auto [counts, wavefronts] = std::bit_cast<Totals>(numbers);
  const auto ratio = [](double count, double units) { return units == 0 ? 0 : count / units; };
  return {{"Wavefronts", wavefronts},
          {"Instructions", counts.all},
          {"VALUInsts", ratio(counts.vectorAlu, wavefronts)},
          {"SALUInsts", ratio(counts.scalarAlu, wavefronts)},
          {"SFetchInsts", ratio(counts.scalarFetch, wavefronts)},
          {"VFetchInsts", ratio(counts.vectorFetch, wavefronts)},
          {"VWriteInsts", ratio(counts.vectorWrite, wavefronts)},
          {"FlatVMemInsts", ratio(counts.flat, wavefronts)},
          {"LDSInsts", ratio(counts.lds, wavefronts)},
          {"MFMAInsts", ratio(counts.matrix, wavefronts)},
          {"VALUUtilization", 100 * ratio(counts.activeLanes, kLanes * counts.vectorAlu)},
          {"FLOPs_F16", counts.halfFlops},
          {"FLOPs_F32", counts.floatFlops},
          {"FLOPs_F64", counts.doubleFlops}};
}

}  // namespace hipsim
