#include "workshop/support/json.h"

#include <llvm/Support/raw_ostream.h>

#include <algorithm>
#include <cstdio>

#include "support/files.h"
#include "workshop/support/console.h"
#include "workshop/support/documents.h"

namespace hiplab {
namespace {

/// LLVM's parser recurses, so a deep nest would overflow the stack.
bool nestsTooDeeply(std::string_view text) {
  constexpr int kDeepest = 200;
  int depth = 0;
  bool inString = false;
  for (std::size_t i = 0; i < text.size() && depth <= kDeepest; ++i) {
    if (text[i] == '"') inString = !inString;
    if (inString && text[i] == '\\') ++i;
    if (inString) continue;
    if (text[i] == '[' || text[i] == '{') ++depth;
    if (text[i] == ']' || text[i] == '}') --depth;
  }
  return depth > kDeepest;
}

}  // namespace

std::string formatJson(const json::Value& value) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  json::OStream(stream, 2).value(value);
  return text + '\n';
}

void printJson(const json::Value& value) { print(formatJson(value)); }

void writeJson(const std::string& path, const json::Value& value) {
  writeFile(path, formatJson(value));
}

json::Array jsonArray(const Strings& strings) {
  json::Array array;
  for (const std::string& string : strings) array.push_back(toUtf8(string));
  return array;
}

struct JsonObject::Document {
  std::string path;
  std::string text;
  json::Value root;
};

JsonObject::JsonObject(std::shared_ptr<const Document> document, const json::Object* object)
    : document_(std::move(document)), object_(object) {}

JsonObject JsonObject::read(const std::string& path) { return parse(readFile(path), path); }

JsonObject JsonObject::parse(std::string_view bytes, const std::string& path) {
  std::string text = toPlainText(bytes);
  if (nestsTooDeeply(text)) throw Error(path, ": the JSON is nested too deeply");
  llvm::Expected<json::Value> root = json::parse(text);
  if (!root) {
    // LLVM writes "[LINE:COLUMN, byte=N]: CAUSE".
    const std::string message = llvm::toString(root.takeError());
    const auto [place, cause] = llvm::StringRef(message).split("]: ");
    throw Error(path, ':', place.drop_front().split(':').first.str(),
                ": not valid JSON: ", cause.str(),
                ". Look for a missing quote, a comment or a stray comma.");
  }
  if (root->getAsObject() == nullptr) throw Error(path, ":1: expected a JSON object, { ... }");
  auto document = std::make_shared<Document>(Document{path, std::move(text), std::move(*root)});
  return {document, document->root.getAsObject()};
}

void JsonObject::fail(std::string_view key, std::string_view problem) const {
  const std::string_view text = document_->text;
  const std::size_t at = text.find(concat('"', key, '"'));
  const auto line =
      1 + (at == std::string::npos ? 0 : std::ranges::count(text.substr(0, at), '\n'));
  throw Error(document_->path, ':', line, ": \"", key, "\" ", problem);
}

void JsonObject::requireFormat(int newest) const {
  const double format = number("format");
  if (format < 1 || format > newest) {
    fail("format", concat("is ", format, ", but this release reads formats up to ", newest,
                          ". Use a newer release."));
  }
}

void JsonObject::allowOnly(const Strings& allowed) const {
  for (const std::string& key : keys()) {
    if (contains(allowed, key)) continue;
    const std::string hint = suggestion(key, allowed);
    fail(key, concat("is not a known field",
                     hint.empty() ? concat(". The fields are: ", join(allowed, ", ")) : hint));
  }
}

bool JsonObject::has(std::string_view key) const { return object_->get(key) != nullptr; }

Strings JsonObject::keys() const {
  Strings keys;
  for (const auto& field : *object_) keys.push_back(field.first.str());
  std::ranges::sort(keys);
  return keys;
}

const json::Value& JsonObject::require(std::string_view key) const {
  if (!has(key)) fail(key, "is missing; add it");
  return *object_->get(key);
}

std::string JsonObject::string(std::string_view key) const {
  const auto value = require(key).getAsString();
  if (!value) fail(key, "must be text in double quotes");
  return value->str();
}

std::string JsonObject::string(std::string_view key, std::string_view fallback) const {
  return has(key) ? string(key) : std::string(fallback);
}

double JsonObject::number(std::string_view key) const {
  const auto value = require(key).getAsNumber();
  if (!value) fail(key, "must be a number, without quotes");
  return *value;
}

double JsonObject::number(std::string_view key, double fallback) const {
  return has(key) ? number(key) : fallback;
}

bool JsonObject::boolean(std::string_view key, bool fallback) const {
  if (!has(key)) return fallback;
  const auto value = require(key).getAsBoolean();
  if (!value) fail(key, "must be true or false");
  return *value;
}

Strings JsonObject::strings(std::string_view key) const {
  if (!has(key)) return {};
  Strings strings;
  json::Path::Root root;
  if (!fromJSON(require(key), strings, root)) fail(key, R"(must be a list of texts: ["a", "b"])");
  return strings;
}

JsonObject JsonObject::object(std::string_view key) const {
  static const json::Object kEmpty;
  const json::Object* object = has(key) ? require(key).getAsObject() : &kEmpty;
  if (object == nullptr) fail(key, "must be an object, { ... }");
  return {document_, object};
}

std::vector<JsonObject> JsonObject::objects(std::string_view key) const {
  if (!has(key)) return {};
  const json::Array* array = require(key).getAsArray();
  if (array == nullptr) fail(key, "must be a list, [ ... ]");
  std::vector<JsonObject> objects;
  for (const json::Value& item : *array) {
    if (item.getAsObject() == nullptr) fail(key, "must hold objects, [{ ... }]");
    objects.push_back({document_, item.getAsObject()});
  }
  return objects;
}

}  // namespace hiplab
