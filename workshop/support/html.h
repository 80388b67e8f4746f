#pragma once

#include <map>
#include <string>
#include <string_view>

#include "support/text.h"

namespace hiplab {

/// Both `html` and `attributes` go in as they are: pass users' text through `escapeMarkup`.
inline std::string element(std::string_view tag, std::string_view html,
                           std::string_view attributes = "") {
  return concat('<', tag, attributes.empty() ? "" : " ", attributes, '>', html, "</", tag, '>');
}

/// Puts each part in place of its mark, `<!--NAME-->`. Escaped text cannot pass for a mark.
inline std::string filledIn(std::string page, const std::map<std::string, std::string>& parts) {
  for (const auto& [name, html] : parts) page = replaceAll(page, concat("<!--", name, "-->"), html);
  return page;
}

}  // namespace hiplab
