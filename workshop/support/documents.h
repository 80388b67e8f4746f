#pragma once

#include <string>
#include <string_view>

// The contents of files that people hand in.
namespace hiplab {

/// 32 hexadecimal digits that tell contents apart.
std::string digest(std::string_view bytes);

/// UTF-8 without a byte order mark, from UTF-8, UTF-16 or Windows-1252: the three encodings in
/// which spreadsheets and Windows editors save.
std::string toUtf8(std::string_view bytes);
/// As `toUtf8`, with LF line endings.
std::string toPlainText(std::string_view bytes);

}  // namespace hiplab
