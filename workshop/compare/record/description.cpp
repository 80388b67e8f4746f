#include "workshop/compare/record/description.h"

#include <algorithm>

#include "workshop/support/json.h"

namespace hiplab::compare {
namespace {

const Strings& scalarNames() {
  static const Strings kNames{"unknown",  "signed", "unsigned", "half",
                              "bfloat16", "float",  "double",   "pointer"};
  return kNames;
}

template <typename Map>
json::Object typesByName(const Map& types) {
  json::Object object;
  for (const auto& [name, type] : types) object[printable(name)] = type;
  return object;
}

json::Object toJson(const Type& type) {
  json::Array fields;
  for (const Field& field : type.fields) {
    fields.push_back(json::Object{{"scalar", scalarNames()[static_cast<int>(field.scalar)]},
                                  {"bytes", field.bytes},
                                  {"count", field.count},
                                  {"offset", field.offset},
                                  {"name", printable(field.name)},
                                  {"pointee", field.pointee}});
  }
  return json::Object{
      {"name", printable(type.name)}, {"bytes", type.bytes}, {"fields", std::move(fields)}};
}

Size sizeIn(const JsonObject& object, std::string_view key) {
  const double size = object.number(key);
  if (size < 0 || size > 1e12) object.fail(key, "is no size");
  return static_cast<Size>(size);
}

int typeIn(const JsonObject& object, std::string_view key, std::size_t types, int least = 0) {
  const double type = object.number(key);
  if (type < least || type >= static_cast<double>(types)) object.fail(key, "is no type");
  return static_cast<int>(type);
}

bool suits(Scalar scalar, Size bytes) {
  if (scalar == Scalar::Half || scalar == Scalar::Bfloat16) return bytes == 2;
  if (scalar == Scalar::Float) return bytes == 4;
  if (scalar == Scalar::Double || scalar == Scalar::Pointer) return bytes == 8;
  return bytes >= 1 && bytes <= 8;
}

Type typeFrom(const JsonObject& object, std::size_t types) {
  Type type{printable(object.string("name")), sizeIn(object, "bytes")};
  for (const JsonObject& member : object.objects("fields")) {
    const auto scalar = std::ranges::find(scalarNames(), member.string("scalar"));
    if (scalar == scalarNames().end()) member.fail("scalar", "is no kind of scalar");
    const Field& field = type.fields.emplace_back(
        Field{static_cast<Scalar>(scalar - scalarNames().begin()), sizeIn(member, "bytes"),
              sizeIn(member, "count"), sizeIn(member, "offset"), printable(member.string("name")),
              typeIn(member, "pointee", types, kNoType)});
    if (!suits(field.scalar, field.bytes) || field.offset + field.count * field.bytes > type.bytes)
      member.fail("bytes", "does not fit its type");
  }
  return type;
}

}  // namespace

std::string formatDescription(const Description& description) {
  json::Array kernels;
  for (const KernelDescription& kernel : description.kernels) {
    json::Array parameters;
    for (const int type : kernel.parameters) parameters.push_back(json::Object{{"type", type}});
    kernels.push_back(
        json::Object{{"name", printable(kernel.name)}, {"parameters", std::move(parameters)}});
  }
  json::Array types;
  for (const Type& type : description.types) types.push_back(toJson(type));
  return formatJson(json::Object{{"status", description.status},
                                 {"lines", jsonArray(description.lines)},
                                 {"kernels", std::move(kernels)},
                                 {"variables", typesByName(description.variables)},
                                 {"operands", typesByName(description.operands)},
                                 {"types", std::move(types)}});
}

Description parseDescription(std::string_view text, const std::string& path) {
  const JsonObject object = JsonObject::parse(text, path);
  Description description{static_cast<int>(std::min<Size>(sizeIn(object, "status"), 255))};
  for (const std::string& line : object.strings("lines"))
    description.lines.push_back(printable(line));
  const std::vector<JsonObject> types = object.objects("types");
  for (const JsonObject& type : types) description.types.push_back(typeFrom(type, types.size()));
  for (const JsonObject& kernel : object.objects("kernels")) {
    description.kernels.push_back({printable(kernel.string("name"))});
    for (const JsonObject& parameter : kernel.objects("parameters"))
      description.kernels.back().parameters.push_back(typeIn(parameter, "type", types.size()));
  }
  const auto readTypes = [&](std::string_view key, auto& map) {
    const JsonObject byName = object.object(key);
    for (const std::string& name : byName.keys()) map[name] = typeIn(byName, name, types.size());
  };
  readTypes("variables", description.variables);
  readTypes("operands", description.operands);
  return description;
}

}  // namespace hiplab::compare
