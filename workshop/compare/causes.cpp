#include "workshop/compare/causes.h"

#include <algorithm>

#include "support/text.h"

namespace hiplab::compare {
namespace {

std::string shapeOf(const Launch& launch) {
  const auto extent = [](const std::array<Size, 3>& size) {
    if (size[1] == 1 && size[2] == 1) return concat(size[0]);
    return concat('(', size[0], ", ", size[1], ", ", size[2], ')');
  };
  return concat("<<<", extent(launch.grid), ", ", extent(launch.block), ">>>");
}

// Vendors choose their own.
bool isPitch(const Record& record, const Launch& launch, std::string_view argument) {
  Size value = 0;
  argument.copy(reinterpret_cast<char*>(&value), sizeof value);
  return std::ranges::any_of(launch.pointers, [&](const PointerArgument& pointer) {
    const Allocation& allocation = record.allocations[pointer.target.allocation];
    return allocation.rows > 1 && allocation.pitch == value;
  });
}

Cause causeInLaunch(const Record& original, const Launch& first, const Launch& second) {
  if (first.grid != second.grid || first.block != second.block) {
    return {"launch-shape", concat("the original is launched with ", shapeOf(first),
                                   ", and the port with ", shapeOf(second))};
  }
  const std::vector<int>& parameters = original.description->kernels[first.kernel].parameters;
  if (parameters.size() != first.arguments.size() || parameters.size() != second.arguments.size())
    return {};
  for (Index i = 0; i < parameters.size(); ++i) {
    const std::vector<Field>& fields = original.description->types[parameters[i]].fields;
    const bool isNumber = fields.size() == 1 && fields[0].bytes == first.arguments[i].size() &&
                          fields[0].scalar != Scalar::Pointer;
    if (isNumber && first.arguments[i] != second.arguments[i] &&
        !isPitch(original, first, first.arguments[i]))
      return {"argument", concat("the host passes the port another value as argument ", i + 1)};
  }
  return {};
}

Cause causeInValues(const Deviation& deviation, const Tolerances& tolerances) {
  const Pattern& pattern = deviation.pattern;
  if (pattern.inEverySecondGroup) {
    return {"every-second-group",
            "only every second group of 32 elements differs: the code takes a wavefront to have 32 "
            "lanes, where it has 64"};
  }
  if (pattern.isTail) {
    return {"tail", concat("only the last ", counted(deviation.wrong, "value"),
                           pattern.otherWroteNone ? ", which the port does not write" : "",
                           ": look at the rounding of the grid's size, and at the index's guard")};
  }
  if (pattern.inEverySecondElement) {
    return {"every-second-element",
            "only every second element differs: if each is a warp's result, the code takes a "
            "wavefront to have 32 lanes"};
  }
  if (pattern.otherWroteNone) return {"unwritten", "the port does not write these values"};
  if (pattern.originalWroteNone)
    return {"overwritten", "the port writes values that the original leaves alone"};
  if (pattern.isPermutation) return {"order", "the port writes the same values in another order"};
  if (pattern.otherIsNotFinite) return {"not-finite", "the port computes NaN or infinity"};
  const Scalar scalar = deviation.first.field->scalar;
  const double slight = scalar == Scalar::Double ? 1e-5 : 5 * tolerances.of(scalar);
  if (deviation.largestIntegerError == 0 && deviation.largestError <= slight) {
    return {"rounding",
            "rounding: the errors are small. Look for a narrower type or a faster function, or "
            "allow them with --tolerance"};
  }
  return {};
}

}  // namespace

std::string describeAllocation(const Record& record, Index allocation) {
  const Allocation& recorded = record.allocations[allocation];
  if (!recorded.variable.empty()) return concat("the variable ", recorded.variable);
  const std::string& line = record.lineOf(recorded.stack);
  return concat("allocation ", allocation + 1, " (", recorded.bytes(), " bytes",
                line.empty() ? "" : ", ", line, ')');
}

Cause likelyCause(const Record& original, const Record& port, const Observation& observation,
                  const Tolerances& tolerances) {
  const Size bytes = original.allocations[observation.allocation].bytes();
  const Size portBytes = port.allocations[observation.otherAllocation].bytes();
  if (bytes != portBytes)
    return {"size", concat("the port allocates ", portBytes, " bytes in place of ", bytes)};
  if (observation.differingInput) {
    return {"input", concat("the host had already put other values into ",
                            describeAllocation(original, *observation.differingInput))};
  }
  Cause cause = causeInValues(observation.deviation, tolerances);
  if (!observation.isOneLaunch) return cause;
  Cause inLaunch = causeInLaunch(original, original.launches[*observation.launch],
                                 port.launches[*observation.otherLaunch]);
  if (cause.id.empty()) return inLaunch;
  if (!inLaunch.id.empty()) cause.text += concat("; ", inLaunch.text);
  return cause;
}

}  // namespace hiplab::compare
