#pragma once

#include <string>
#include <string_view>

// A user's text, made safe for each place that it is shown in.
namespace hipify {

/// Valid UTF-8: each byte that is not becomes the replacement character.
std::string asUtf8(std::string_view text);
/// With a `?` for each control character but the tab, so that it cannot steer a terminal.
std::string forTerminal(std::string_view text);
std::string forHtml(std::string_view text);
/// One field of a `;`-separated table, which a spreadsheet does not take for a formula.
std::string forCsv(std::string_view text);

}  // namespace hipify
