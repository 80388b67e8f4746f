#pragma once

#include <llvm/Support/JSON.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "support/text.h"

namespace hiplab {

namespace json = llvm::json;

/// Indented, with sorted keys and a final newline. Strings in `value` must be valid UTF-8:
/// pass anything from outside through `printable` or `toUtf8`.
std::string formatJson(const json::Value& value);
void printJson(const json::Value& value);
void writeJson(const std::string& path, const json::Value& value);
json::Array jsonArray(const Strings& strings);

/// An object in a JSON file. A missing or mistyped field throws an `Error` with file and line.
class JsonObject {
 public:
  static JsonObject read(const std::string& path);
  static JsonObject parse(std::string_view text, const std::string& path);

  /// Demands a "format" field no newer than `newest`.
  void requireFormat(int newest) const;
  /// Rejects other keys, since a misspelt one would go unnoticed.
  void allowOnly(const Strings& keys) const;

  [[nodiscard]] bool has(std::string_view key) const;
  [[nodiscard]] Strings keys() const;
  [[nodiscard]] std::string string(std::string_view key) const;
  [[nodiscard]] std::string string(std::string_view key, std::string_view fallback) const;
  [[nodiscard]] double number(std::string_view key) const;
  [[nodiscard]] double number(std::string_view key, double fallback) const;
  [[nodiscard]] bool boolean(std::string_view key, bool fallback = false) const;
  /// These three give an empty result for a missing key.
  [[nodiscard]] Strings strings(std::string_view key) const;
  [[nodiscard]] JsonObject object(std::string_view key) const;
  [[nodiscard]] std::vector<JsonObject> objects(std::string_view key) const;
  [[nodiscard]] const json::Object& raw() const { return *object_; }

  /// Throws "FILE:LINE: "KEY" PROBLEM".
  [[noreturn]] void fail(std::string_view key, std::string_view problem) const;

 private:
  struct Document;
  JsonObject(std::shared_ptr<const Document> document, const json::Object* object);
  [[nodiscard]] const json::Value& require(std::string_view key) const;

  std::shared_ptr<const Document> document_;
  const json::Object* object_;
};

}  // namespace hiplab
