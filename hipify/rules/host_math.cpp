#include "hipify/supplied/supplied.h"
#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

Findings check(const File& file, Sites sites) {
  Findings found;
  for (const Index i : sites) {
    std::string_view name = file.tokens[i];
    if (!file.callAt(i) || file.unit.declares(name)) continue;
    const std::optional<Function> function = file.source.functionAt(i);
    if (function && function->isDeviceOnly()) continue;
    Hazard hazard{Range::of(i), concat("HIP has ", quote(name), " only on the device"),
                  "on the host, compute it with <cmath> or a library such as Boost.Math"};
    const bool isFloat = name.ends_with('f') && name != "normcdf";
    name.remove_suffix(isFloat ? 1 : 0);
    const std::string_view supplied = suppliedName(concat("hipify_", name));
    if (!supplied.empty()) {
      const std::string call = concat(supplied, isFloat ? "<float>" : "<double>");
      found.repair(std::move(hazard),
                   {.edits = {file.replacing(Range::of(i), call)}, .supplied = {supplied}},
                   "a version for both sides is supplied");
    } else {
      found.warn(std::move(hazard));
    }
  }
  return found;
}

}  // namespace

extern const Rule kHostMath{
    "host-math", "host code calls a math function that HIP has only on the device",
    "rsqrt rsqrtf rcbrt rcbrtf sinpi sinpif cospi cospif sincospi sincospif "
    "normcdf normcdff normcdfinv normcdfinvf erfinv erfinvf erfcinv erfcinvf "
    "erfcx erfcxf",
    check};

}  // namespace hipify::rules
