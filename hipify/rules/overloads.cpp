#include "hipify/rules/overloads.h"

namespace hipify::rules {
namespace {

bool namesSignedLongLong(const Source& source) {
  const Tokens& tokens = source.tokens();
  return std::ranges::any_of(source.placesOf("long"), [&](Index i) {
    return tokens[i + 1] == "long" && tokens[i - 1] != "unsigned";
  });
}

}  // namespace

std::vector<std::string_view> overloadsFor(const File& file, std::string_view function) {
  const Unit& unit = file.unit;
  std::vector<std::string_view> sections;
  const auto supplyIf = [&](bool needed, std::string_view section) {
    if (needed) sections.push_back(section);
  };
  if (function.starts_with("cudaMem")) {
    supplyIf(unit.mentions({"cudaMemLocation", "cudaMemLocationTypeDevice"}),
             "hipify_memory_location");
  } else if (function.starts_with("atomicAdd")) {
    supplyIf(mayUseHalves(unit), "hipify_atomic_halves");
    supplyIf(unit.mentions({"float2", "float4"}), "hipify_atomic_vectors");
  } else if (function == "atomicCAS") {
    supplyIf(unit.mentions({"short", "ushort", "uint16_t"}), "hipify_atomic_short");
  } else if (function.starts_with("atomic")) {
    supplyIf(unit.any({"signed long long", namesSignedLongLong}),
             function.ends_with("_system") ? "hipify_atomic_signed_bits_system"
                                           : "hipify_atomic_signed_bits");
  } else if (function == "__ldg") {
    supplyIf(mayUseBfloat16(unit), "hipify_ldg_bfloat16");
    supplyIf(unit.mentions({"ushort4"}), "hipify_ldg_ushort4");
  } else {
    supplyIf(unit.mentions({"float", "float2", "template"}),
             function == "sincos" ? "hipify_sincos_float" : "hipify_sincospi_float");
  }
  return sections;
}

}  // namespace hipify::rules
