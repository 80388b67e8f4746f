#include "workshop/compare/record/types.h"

#include "support/text.h"

namespace hiplab::compare {
namespace {

struct BuiltIn {
  std::string_view name;
  std::string_view vectorPrefix;
  Scalar scalar;
  Size bytes;
};

constexpr BuiltIn kBuiltIns[] = {{"bool", "", Scalar::Unsigned, 1},
                                 {"char", "char", Scalar::Signed, 1},
                                 {"signed char", "", Scalar::Signed, 1},
                                 {"unsigned char", "uchar", Scalar::Unsigned, 1},
                                 {"short", "short", Scalar::Signed, 2},
                                 {"unsigned short", "ushort", Scalar::Unsigned, 2},
                                 {"int", "int", Scalar::Signed, 4},
                                 {"unsigned", "", Scalar::Unsigned, 4},
                                 {"unsigned int", "uint", Scalar::Unsigned, 4},
                                 {"long", "long", Scalar::Signed, 8},
                                 {"unsigned long", "ulong", Scalar::Unsigned, 8},
                                 {"long long", "longlong", Scalar::Signed, 8},
                                 {"unsigned long long", "ulonglong", Scalar::Unsigned, 8},
                                 {"float", "float", Scalar::Float, 4},
                                 {"double", "double", Scalar::Double, 8},
                                 {"half", "", Scalar::Half, 2},
                                 {"_Float16", "", Scalar::Half, 2},
                                 {"__half", "__half", Scalar::Half, 2},
                                 {"__bf16", "", Scalar::Bfloat16, 2},
                                 {"hip_bfloat16", "", Scalar::Bfloat16, 2},
                                 {"__hip_bfloat16", "__hip_bfloat16", Scalar::Bfloat16, 2},
                                 {"__nv_bfloat16", "__nv_bfloat16", Scalar::Bfloat16, 2}};

Type vectorOf(const BuiltIn& element, Size count, std::string_view name) {
  Type type{std::string(name), count * element.bytes};
  for (Size i = 0; i < count; ++i)
    type.fields.push_back({element.scalar, element.bytes, 1, i * element.bytes, {'.', "xyzw"[i]}});
  return type;
}

std::string_view unqualified(std::string_view name) {
  for (const std::string_view word : {" const", " volatile", " restrict"}) {
    if (name.ends_with(word)) return unqualified(name.substr(0, name.size() - word.size()));
  }
  return name;
}

}  // namespace

Type builtInType(std::string_view name) {
  for (const BuiltIn& element : kBuiltIns) {
    if (name == element.name)
      return {std::string(name), element.bytes, {{element.scalar, element.bytes}}};
    if (name == concat("std::complex<", element.name, '>')) return vectorOf(element, 2, name);
    for (Size count = 1; count <= 4 && !element.vectorPrefix.empty(); ++count) {
      if (name == concat(element.vectorPrefix, count) ||
          name == concat("HIP_vector_type<", element.name, ", ", count, "u>"))
        return vectorOf(element, count, concat(element.vectorPrefix, count));
    }
  }
  return {std::string(name)};
}

int addTypeNamed(Types& types, std::string_view name) {
  name = unqualified(trim(name));
  Type type = builtInType(name);
  if (name.ends_with('*') || name.ends_with('&')) {
    const int pointee = addTypeNamed(types, name.substr(0, name.size() - 1));
    type = {std::string(name), 8, {{.scalar = Scalar::Pointer, .bytes = 8, .pointee = pointee}}};
  }
  types.push_back(std::move(type));
  return static_cast<int>(types.size()) - 1;
}

}  // namespace hiplab::compare
