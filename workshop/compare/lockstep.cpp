#include "workshop/compare/lockstep.h"

#include <algorithm>
#include <utility>

namespace hiplab::compare {
namespace {

using record::Entry;

std::vector<bool> paired(const std::vector<std::optional<Partner>>& partners) {
  std::vector<bool> result;
  result.reserve(partners.size());
  for (const auto& partner : partners) result.push_back(partner.has_value());
  return result;
}

class Lockstep {
 public:
  Lockstep(const Record& original, const Record& other, const Pairing& pairing,
           const Judging& judging, const std::function<bool(const Observation&)>& observe)
      : original_(original, paired(pairing.ofOriginal)),
        other_(other, paired(pairing.ofOther)),
        pairing_(pairing),
        judging_(judging),
        observe_(observe) {}

  Size run() {
    Size compared = 0;
    for (const auto& [first, second] : pairing_.launches) {
      const Launch& launch = original_.record.launches[first];
      const Launch& otherLaunch = other_.record.launches[second];
      if (!launch.isSampled || !otherLaunch.isSampled) continue;
      original_.advanceTo(Entry::Launch, first);
      other_.advanceTo(Entry::Launch, second);
      if (!compareTouched({}) || !launch.hasFinished || !otherLaunch.hasFinished) return compared;
      original_.advanceTo(Entry::Finish, first);
      other_.advanceTo(Entry::Finish, second);
      ++compared;
      if (!compareTouched({{first, second}})) return compared;
    }
    if (!original_.record.isComplete() || !other_.record.isComplete()) return compared;
    original_.advanceToEnd();
    other_.advanceToEnd();
    wantsOnlyResults_ = pairing_.parts();
    compareTouched({});
    return compared;
  }

 private:
  // A library's scratch memory may have a partner of its size by chance.
  [[nodiscard]] bool matters(Side first, Side second) const {
    if (first.recorded().isReadByHost || second.recorded().isReadByHost) return true;
    return !wantsOnlyResults_ && (pairing_.ofOriginal[first.allocation]->isArgument ||
                                  first.state().isReached || second.state().isReached);
  }

  void compareInputs(Side first, Side second) {
    if (first.state().image->byHost.ranges().empty() &&
        second.state().image->byHost.ranges().empty())
      return;
    const Deviation deviation = measure(first, second, &Image::byHost, judging_);
    differingInputs_.erase(first.allocation);
    if (deviation.wrong != 0) differingInputs_.insert(first.allocation);
  }

  [[nodiscard]] std::optional<Index> differingInputOf(std::optional<Index> launch) const {
    if (!launch) return std::nullopt;
    for (const PointerArgument& pointer : original_.record.launches[*launch].pointers) {
      if (differingInputs_.contains(pointer.target.allocation)) return pointer.target.allocation;
    }
    for (const Index allocation : differingInputs_) {
      if (!original_.record.allocations[allocation].variable.empty()) return allocation;
    }
    return std::nullopt;
  }

  /// `launches` are the two that have just ended, if any have.
  bool compareTouched(std::optional<std::pair<Index, Index>> launches) {
    std::set<Index> touched = std::exchange(original_.touched, {});
    for (const Index allocation : std::exchange(other_.touched, {}))
      touched.insert(pairing_.ofOther[allocation]->allocation);
    std::vector<Observation> observations;
    for (const Index allocation : touched) {
      const Side first{original_, allocation};
      const Side second{other_, pairing_.ofOriginal[allocation]->allocation};
      if (!first.state().image || !second.state().image) {
        original_.touched.insert(allocation);
        continue;
      }
      Image& image = *first.state().image;
      Image& otherImage = *second.state().image;
      if (matters(first, second)) compareInputs(first, second);
      if (matters(first, second) && (image.firstLaunch || otherImage.firstLaunch)) {
        observations.push_back(
            {allocation, second.allocation, launches ? launches->first : image.firstLaunch,
             launches ? launches->second : otherImage.firstLaunch, launches.has_value(),
             original_.launchesBegun, measure(first, second, &Image::byLaunches, judging_)});
      }
      forgetChanges(first, second);
    }
    std::ranges::stable_sort(observations, {}, [](const Observation& observation) {
      return observation.launch.value_or(observation.moment);
    });
    return std::ranges::all_of(observations, [&](Observation& observation) {
      observation.differingInput = differingInputOf(observation.launch);
      return observe_(observation);
    });
  }

  void forgetChanges(Side first, Side second) {
    const bool areFreed = first.state().isFreed && second.state().isFreed;
    for (Replay::State* state :
         {&original_.states[first.allocation], &other_.states[second.allocation]}) {
      state->image->byLaunches.clear();
      state->image->byHost.clear();
      state->image->firstLaunch.reset();
      if (areFreed) state->image.reset();
    }
  }

  Replay original_, other_;
  const Pairing& pairing_;
  const Judging& judging_;
  const std::function<bool(const Observation&)>& observe_;
  std::set<Index> differingInputs_;
  bool wantsOnlyResults_ = false;
};

}  // namespace

Size observeInLockstep(const Record& original, const Record& other, const Pairing& pairing,
                       const Judging& judging,
                       const std::function<bool(const Observation&)>& observe) {
  return Lockstep(original, other, pairing, judging, observe).run();
}

}  // namespace hiplab::compare
