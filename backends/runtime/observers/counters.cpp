#include "backends/runtime/observers/counters.h"

#include <algorithm>
#include <bit>

#include "backends/runtime/settings.h"

namespace hipcpu {
namespace {

constexpr unsigned kBanks = 32;
constexpr std::size_t kWidestAccess = 16;

// The distinct units of `unitBytes` that some lanes of a request touch.
class Units {
 public:
  explicit Units(unsigned unitBytes) : shift_(std::countr_zero(unitBytes)) {}

  void add(Span access) {
    for (Address unit = access.begin >> shift_; unit <= (access.end() - 1) >> shift_; ++unit) {
      if (count_ == 0 || units_[count_ - 1] != unit) units_[count_++] = unit;
    }
  }
  void makeDistinct() {
    std::sort(units_, units_ + count_);
    count_ = std::unique(units_, units_ + count_) - units_;
  }
  [[nodiscard]] const Address* begin() const { return units_; }
  [[nodiscard]] const Address* end() const { return units_ + count_; }

 private:
  Address units_[64 * (kWidestAccess / 4 + 1)];
  std::size_t count_ = 0;
  int shift_;
};

// Lanes that read one word share a pass. Different words in one bank need a pass each.
unsigned extraPasses(Units& words) {
  words.makeDistinct();
  unsigned inBank[kBanks] = {};
  unsigned passes = 1;
  for (const Address word : words) {
    ++inBank[word % kBanks];
    passes = std::max(passes, inBank[word % kBanks]);
  }
  return passes - 1;
}

void addTo(Traffic& total, const Traffic& part) {
  total.bytes += part.bytes;
  total.requests += part.requests;
  total.cost += part.cost;
}

}  // namespace

void SectorSet::add(Address sector) { pages_[sector / kPageSectors].set(sector % kPageSectors); }

void SectorSet::add(const SectorSet& other) {
  for (const auto& [page, sectors] : other.pages_) pages_[page] |= sectors;
}

std::uint64_t SectorSet::size() const {
  std::uint64_t total = 0;
  for (const auto& page : pages_) total += page.second.count();
  return total;
}

void Work::addBlock(const std::vector<std::uint64_t>& accessesOfThreads, unsigned wavefrontWidth) {
  Work block;
  for (std::size_t first = 0; first < accessesOfThreads.size(); first += wavefrontWidth) {
    const std::size_t end = std::min(first + wavefrontWidth, accessesOfThreads.size());
    std::uint64_t busiest = 0;
    for (std::size_t thread = first; thread < end; ++thread) {
      block.accesses += accessesOfThreads[thread];
      busiest = std::max(busiest, accessesOfThreads[thread]);
    }
    block.busiestLanes += busiest;
    block.busiestThread = std::max(block.busiestThread, busiest);
  }
  block.busiestBlock = block.accesses;
  add(block);
}

void Work::add(const Work& other) {
  accesses += other.accesses;
  busiestThread = std::max(busiestThread, other.busiestThread);
  busiestBlock = std::max(busiestBlock, other.busiestBlock);
  busiestLanes += other.busiestLanes;
  shuffles += other.shuffles;
}

void Counts::add(const Counts& other) {
  addTo(globalLoads, other.globalLoads);
  addTo(globalStores, other.globalStores);
  addTo(sharedLoads, other.sharedLoads);
  addTo(sharedStores, other.sharedStores);
  atomics += other.atomics;
  globalAtomics += other.globalAtomics;
  barriers += other.barriers;
  sectorsRead.add(other.sectorsRead);
  sectorsWritten.add(other.sectorsWritten);
  pinnedRead.add(other.pinnedRead);
  pinnedWritten.add(other.pinnedWritten);
  work.add(other.work);
  ofExecutor.resize(std::max(ofExecutor.size(), other.ofExecutor.size()));
  for (std::size_t i = 0; i < other.ofExecutor.size(); ++i) ofExecutor[i] += other.ofExecutor[i];
}

void RequestCounter::record(Site site, unsigned thread, Span access, bool write, bool shared) {
  const unsigned wavefront = thread >> std::countr_zero(width_);
  if (wavefront != wavefront_) flush();
  wavefront_ = wavefront;
  // A memcpy is one site, with both directions and any size.
  constexpr int kAboveAnyAddress = 49;
  const std::uint64_t kindBits = (write ? 2 : 0) | (shared ? 1 : 0);
  const std::uint64_t key =
      ((addressOf(site) << 2) | kindBits) ^ (access.bytes << kAboveAnyAddress);
  Instruction& instruction = instructions_[key];
  if (instruction.lanes == 0) {
    instruction.bytes = access.bytes;
    instruction.write = write;
    instruction.shared = shared;
    open_.push_back(&instruction);
  }
  const unsigned lane = thread & (width_ - 1);
  instruction.lanes |= std::uint64_t{1} << lane;
  instruction.addresses[lane].push_back(access.begin);
}

void RequestCounter::flush() {
  for (Instruction* instruction : open_) {
    std::size_t turns = 0;
    for (const std::vector<Address>& lane : instruction->addresses)
      turns = std::max(turns, lane.size());
    // A structure moves in the widest pieces that divide it.
    const std::size_t piece =
        std::min(kWidestAccess, std::size_t{1} << std::countr_zero(instruction->bytes));
    for (std::size_t turn = 0; turn < turns; ++turn) {
      for (std::size_t offset = 0; offset < instruction->bytes; offset += piece)
        count(*instruction, turn, offset, piece);
    }
    for (std::vector<Address>& lane : instruction->addresses) lane.clear();
    instruction->lanes = 0;
  }
  open_.clear();
}

void RequestCounter::count(const Instruction& instruction, std::size_t turn, std::size_t offset,
                           std::size_t bytes) {
  Traffic& global = instruction.write ? counts.globalStores : counts.globalLoads;
  Traffic& shared = instruction.write ? counts.sharedStores : counts.sharedLoads;
  Traffic& traffic = instruction.shared ? shared : global;
  ++traffic.requests;
  // The banks serve 128 bytes at a time, so a wide request goes through in groups of lanes.
  const unsigned group = instruction.shared ? kBanks * 4 / std::max<std::size_t>(bytes, 4) : width_;
  for (unsigned first = 0; first < width_; first += group) {
    Units units(instruction.shared ? 4 : kSectorBytes);
    for (unsigned lane = first; lane < first + group; ++lane) {
      if (turn >= instruction.addresses[lane].size()) continue;
      units.add({instruction.addresses[lane][turn] + offset, bytes});
      traffic.bytes += bytes;
    }
    if (instruction.shared) {
      traffic.cost += extraPasses(units);
      continue;
    }
    units.makeDistinct();
    traffic.cost += units.end() - units.begin();
    SectorSet& touched = instruction.write ? counts.sectorsWritten : counts.sectorsRead;
    for (const Address sector : units) touched.add(sector);
  }
}

RequestCounter& LaunchCounters::ofThisThread() {
  static thread_local const char identity = 0;
  const std::lock_guard lock(mutex_);
  return counters_.try_emplace(&identity, profile().wavefront).first->second;
}

Counts LaunchCounters::total() const {
  Counts sum;
  for (const auto& entry : counters_) sum.add(entry.second.counts);
  return sum;
}

}  // namespace hipcpu
