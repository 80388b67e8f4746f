#include "hipify/report/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/raw_ostream.h>

namespace hipify {

std::string asUtf8(std::string_view text) {
  return llvm::json::isUTF8(text) ? std::string(text) : llvm::json::fixUTF8(text);
}

std::string forTerminal(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if ((static_cast<unsigned char>(c) < ' ' && c != '\t') || c == '\x7f') c = '?';
  }
  return result;
}

std::string forHtml(std::string_view text) {
  std::string result;
  llvm::raw_string_ostream stream(result);
  llvm::printHTMLEscaped(asUtf8(forTerminal(text)), stream);
  return result;
}

std::string forCsv(std::string_view text) {
  std::string field = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  for (const char c : asUtf8(text)) field.append(c == '"' ? 2 : 1, c);
  return field.find_first_of(";,\"\r\n") == std::string::npos ? field : '"' + field + '"';
}

}  // namespace hipify
