#include "workshop/compare/comparison.h"

#include <algorithm>

#include "support/text.h"

namespace hiplab::compare {
namespace {

using Kind = Exception::Kind;

// How many times larger, and how many times more frequent, a port's errors may be than those
// between two runs of the original.
constexpr double kLarger = 4;
constexpr Size kMoreFrequent = 8;

std::string kernelOf(const Record& original, const Observation& observation) {
  return observation.launch ? original.nameOf(*observation.launch) : "";
}

bool covers(const Deviation& own, const Deviation& port) {
  if (own.wrong != 0 && own.pattern.isPermutation) return port.pattern.isPermutation;
  return port.wrong <= kMoreFrequent * own.inexact &&
         port.largestError <= kLarger * own.largestError &&
         port.largestIntegerError <= kLarger * own.largestIntegerError;
}

void addUnpairedVariables(const Record& record, const std::vector<std::optional<Partner>>& partners,
                          std::set<std::string>& names) {
  bool isInLaunch = false;
  for (const Event& event : record.events) {
    if (event.entry == record::Entry::Launch) isInLaunch = true;
    if (event.entry == record::Entry::Finish) isInLaunch = false;
    if (event.entry != record::Entry::Change || !isInLaunch || partners[event.subject]) continue;
    const std::string& name = record.allocations[event.subject].variable;
    if (!name.empty()) names.insert(name);
  }
}

class Judge {
 public:
  Judge(const Record& original, const Record& port, const Judging& judging,
        const Variability& variability)
      : original_(original),
        port_(port),
        judging_(judging),
        variability_(variability),
        pairing_(pairUp(original, port)) {}

  Comparison run() {
    result_.launches = observeInLockstep(original_, port_, pairing_, judging_,
                                         [this](const Observation& each) { return accept(each); });
    if (!result_.difference) result_.difference = differenceInEnding();
    result_.launchesPart = pairing_.parts() && port_.isComplete();
    for (Index i = 0; i < original_.allocations.size(); ++i) {
      const Allocation& allocation = original_.allocations[i];
      const bool isResult = allocation.isReadByHost && allocation.memory < record::Memory::Pinned;
      result_.allocationsWithoutPartner += isResult && !pairing_.ofOriginal[i];
    }
    addUnpairedVariables(original_, pairing_.ofOriginal, result_.variablesWithoutPartner);
    addUnpairedVariables(port_, pairing_.ofOther, result_.variablesWithoutPartner);
    const bool isInDoubt = std::ranges::any_of(result_.exceptions, [&](const Exception& each) {
      // What the host never reads can matter only through later launches, which are compared.
      return each.kind == Kind::Input ||
             (each.kind > Kind::Input && original_.allocations[each.allocation].isReadByHost);
    });
    result_.verdict = result_.difference                ? Comparison::Verdict::Different
                      : isInDoubt || result_.bytes == 0 ? Comparison::Verdict::Undecided
                                                        : Comparison::Verdict::Same;
    return result_;
  }

 private:
  // Such as one partial sum for each compute unit.
  [[nodiscard]] bool followsTheGrid(const Observation& observation) const {
    return observation.isOneLaunch &&
           original_.allocations[observation.allocation].bytes() !=
               port_.allocations[observation.otherAllocation].bytes() &&
           original_.launches[*observation.launch].grid !=
               port_.launches[*observation.otherLaunch].grid;
  }

  bool accept(const Observation& observation) {
    const Deviation& deviation = observation.deviation;
    const auto except = [&](Kind kind) {
      result_.exceptions.insert({kind, observation.allocation, kernelOf(original_, observation)});
      return true;
    };
    if (deviation.untyped != 0) except(Kind::Untyped);
    if (deviation.wrong != 0 && followsTheGrid(observation)) return except(Kind::Size);
    result_.bytes += deviation.bytes;
    result_.allocations.insert(observation.allocation);
    if (deviation.wrong == 0) {
      if (deviation.largestError <= result_.largestError) return true;
      result_.largestError = deviation.largestError;
      result_.kernelOfLargestError = kernelOf(original_, observation);
      return true;
    }
    const std::optional<Reason> reason = variability_.explain(original_, observation);
    if (reason == Reason::Input) return except(Kind::Input);
    if (reason == Reason::Rounding) return except(Kind::Rounding);
    if (reason) return except(deviation.pattern.isPermutation ? Kind::Reordered : Kind::Order);
    result_.difference = differenceAt(observation);
    return false;
  }

  [[nodiscard]] Difference differenceAt(const Observation& observation) const {
    Difference difference{observation.launch, observation.otherLaunch, observation.isOneLaunch,
                          observation,
                          likelyCause(original_, port_, observation, judging_.tolerances)};
    const bool isAtEnd =
        !observation.isOneLaunch && observation.moment == original_.launches.size();
    if (!isAtEnd || !pairing_.parts()) return difference;
    const auto next = [](const Record& record, std::optional<Index> launch) {
      return launch ? record.nameOf(*launch) : "no more of the kernels that both have";
    };
    difference.launch = pairing_.originalGoesOn;
    difference.portLaunch = pairing_.otherGoesOn;
    difference.cause = {"launches",
                        concat("here the original launches ", next(original_, difference.launch),
                               ", and the port ", next(port_, difference.portLaunch))};
    return difference;
  }

  [[nodiscard]] std::optional<Difference> differenceInEnding() const {
    const auto stopped = std::ranges::find(port_.launches, false, &Launch::hasFinished);
    if (stopped != port_.launches.end()) {
      Difference difference{.portLaunch = stopped - port_.launches.begin(),
                            .cause = {"stopped", "the port stops in this launch"}};
      for (const auto& [launch, portLaunch] : pairing_.launches) {
        if (portLaunch == difference.portLaunch) difference.launch = launch;
      }
      return difference;
    }
    const int status = original_.description->status;
    const int portStatus = port_.description->status;
    if (port_.hasExited && portStatus == status) return std::nullopt;
    return Difference{.cause = {"status", concat("the port ", port_.hasExited ? "ends" : "stops",
                                                 " in its host code with status ", portStatus,
                                                 ", and the original ends with status ", status)}};
  }

  const Record &original_, &port_;
  const Judging& judging_;
  const Variability& variability_;
  const Pairing pairing_;
  Comparison result_;
};

}  // namespace

void Variability::learn(const Record& original, const Record& again, Reason reason,
                        const Judging& judging) {
  bool hasVaried = false;
  observeInLockstep(
      original, again, pairUp(original, again), judging, [&](const Observation& seen) {
        if (seen.deviation.inexact == 0) return true;
        // If the host's values differ before any kernel's do, no schedule is to blame.
        if (!hasVaried && seen.differingInput && !seen.deviation.pattern.isPermutation)
          reason = Reason::Input;
        hasVaried = true;
        seen_[{kernelOf(original, seen), seen.allocation}].push_back(
            {seen.moment, reason, seen.deviation});
        return true;
      });
}

std::optional<Reason> Variability::explain(const Record& original,
                                           const Observation& observation) const {
  const auto found = seen_.find({kernelOf(original, observation), observation.allocation});
  if (found == seen_.end()) return std::nullopt;
  for (const Seen& seen : found->second) {
    if (seen.moment > observation.moment) continue;
    if (seen.reason == Reason::Input || covers(seen.deviation, observation.deviation))
      return seen.reason;
  }
  return std::nullopt;
}

Comparison compareRecords(const Record& original, const Record& port, const Judging& judging,
                          const Variability& variability) {
  return Judge(original, port, judging, variability).run();
}

}  // namespace hiplab::compare
