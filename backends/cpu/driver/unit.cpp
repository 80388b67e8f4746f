#include "backends/cpu/driver/unit.h"

#include <algorithm>
#include <cstdlib>
#include <ranges>

#include "backends/cpu/driver/options.h"

namespace hipcc_cpu {
namespace {

bool contains(const std::vector<std::string_view>& list, std::string_view item) {
  return std::ranges::find(list, item) != list.end();
}

// Hints for a GPU's compiler, about which the host compiler would warn.
bool isGpuPragma(std::string_view line) {
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"#pragma unroll", "#pragma nounroll", "#pragma nv_",
                                              "#pragma clang loop", "#pragma hd_warning"},
      [&](std::string_view start) { return line.starts_with(start); });
}

// The end of a raw string that opens in [begin, end) and runs past it; otherwise `end`.
std::size_t skipRawStrings(std::string_view text, std::size_t begin, std::size_t end) {
  constexpr std::size_t kMaxDelimiter = 16;
  for (std::size_t at = begin;
       (at = text.substr(0, end).find("R\"", at)) != std::string_view::npos;) {
    at += 2;
    const std::size_t open = text.find_first_of("( \"\\)\n", at);
    if (open == std::string_view::npos || text[open] != '(' || open - at > kMaxDelimiter) continue;
    const std::size_t close = text.find(')' + std::string(text.substr(at, open - at)) + '"', open);
    if (close != std::string_view::npos && close > end)
      end = std::min(text.find('\n', at = close), text.size());
  }
  return end;
}

}  // namespace

Unit::Unit(std::string preprocessed)
    : text_(std::move(preprocessed)), code_(withoutDirectives()), tokens_(code_) {
  for (std::size_t i = 0; i < markers_.size(); ++i) {
    const Range code = markers_[i].system ? Range{} : codeAfter(i);
    if (code.empty()) continue;
    if (!programCode_.empty() && programCode_.back().end == code.begin) {
      programCode_.back().end = code.end;
    } else {
      programCode_.push_back(code);
    }
  }
  findDeclarations(*this);
}

std::string Unit::withoutDirectives() {
  if (text_.size() > hipify::kMaxSourceBytes)
    refuse("the source is larger than 100 MB after preprocessing; split it");
  std::string code = text_;
  for (std::size_t begin = 0, end = 0; begin < text_.size(); begin = end + 1) {
    end = std::min(text_.find('\n', begin), text_.size());
    const std::string_view line = std::string_view(text_).substr(begin, end - begin);
    if (!line.starts_with('#')) {
      end = skipRawStrings(text_, begin, end);
      continue;
    }
    if (line.starts_with("# ")) readMarker(line, end + 1);
    std::fill_n(&code[begin], line.size(), ' ');
    if (isGpuPragma(line)) std::fill_n(&text_[begin], line.size(), ' ');
  }
  return code;
}

void Unit::readMarker(std::string_view line, std::uint32_t next) {
  const std::size_t open = line.find('"');
  const std::size_t close = line.rfind('"');
  if (open == close) return;
  const std::string_view file = line.substr(open + 1, close - open - 1);
  // A system header's macro gets the system flag too, so a file is judged by its first marker.
  const bool own = contains(programFiles_, file);
  const bool system =
      !own && (line.find('3', close) != std::string_view::npos || file.starts_with('<') ||
               file.find("/include/hipcpu/") != std::string_view::npos);
  if (!system && !own) programFiles_.push_back(file);
  if (system && line.substr(close).starts_with("\" 1")) systemFiles_.push_back(file);
  markers_.push_back(
      {next, {file, static_cast<int>(std::strtol(line.data() + 2, nullptr, 10))}, system});
}

Range Unit::codeAfter(std::size_t marker) const {
  const auto firstToken = [&](std::size_t i) -> Index {
    if (i == markers_.size()) return tokens_.size();
    const auto indices = std::views::iota(Index{0}, tokens_.size());
    return std::ranges::partition_point(
               indices, [&](Index token) { return tokens_.offset(token) < markers_[i].offset; }) -
           indices.begin();
  };
  return {firstToken(marker), firstToken(marker + 1)};
}

std::vector<Range> Unit::codeFrom(std::string_view part) const {
  std::vector<Range> ranges;
  for (std::size_t i = 0; i < markers_.size(); ++i) {
    if (markers_[i].place.file.find(part) != std::string_view::npos) ranges.push_back(codeAfter(i));
  }
  return ranges;
}

Place Unit::placeOf(Index token) const {
  const std::uint32_t offset = tokens_.offset(token);
  const auto after = std::ranges::upper_bound(markers_, offset, {}, &Marker::offset);
  if (after == markers_.begin()) return {};
  const Marker& marker = after[-1];
  return {marker.place.file, marker.place.line + static_cast<int>(std::count(
                                                     &text_[marker.offset], &text_[offset], '\n'))};
}

std::string Unit::markerFor(Index token) const {
  const Place place = placeOf(token);
  return "\n# " + std::to_string(place.line) + " \"" + std::string(place.file) + "\"\n";
}

std::string Unit::spell(Range range) const {
  std::string text;
  for (Index i = range.begin; i < range.end; ++i) (text += tokens_[i]) += ' ';
  return text;
}

bool Unit::has(Range range, std::string_view word) const {
  for (Index i = range.begin; i < range.end; ++i) {
    if (tokens_[i] == word) return true;
  }
  return false;
}

const Function* Unit::functionAround(Index token) const {
  const auto found = std::ranges::find_if(
      functions, [&](const Function& function) { return function.body.contains(token); });
  return found == functions.end() ? nullptr : &*found;
}

bool Unit::isConstexpr(const Function& function) const {
  Index start = function.head.begin;
  while (tokens_.isName(start - 1)) --start;
  return has({start, function.head.end}, "constexpr");
}

void Unit::refuseAt(Index token, const std::string& reason) const {
  const Place place = placeOf(token);
  throw Error(std::string(place.file) + ':' + std::to_string(place.line) + ": error: " + reason +
              '\n');
}

hipify::Edit Unit::before(Index token, std::string text) const {
  return {tokens_.offset(token), 0, std::move(text)};
}
hipify::Edit Unit::after(Index token, std::string text) const {
  return {tokens_.endOffset(token), 0, std::move(text)};
}

hipify::Edit Unit::replace(Index token, std::string text) const {
  return {tokens_.offset(token), static_cast<std::uint32_t>(tokens_[token].size()),
          std::move(text)};
}

hipify::Edit Unit::atStartOf(const Function& function, std::string text) const {
  // These may get a block around them, or have a pragma that must stay in front of them.
  const Index first = function.body.begin + 1;
  for (const char* word : {"if", "for", "while", "do", "switch", "{"}) {
    if (tokens_[first] == word) return after(function.body.begin, std::move(text));
  }
  return before(first, std::move(text));
}

void Unit::erase(Range range, Edits& edits) const {
  for (Index i = range.begin; i < range.end; ++i)
    edits.push_back(replace(i, std::string(tokens_[i].size(), ' ')));
}

}  // namespace hipcc_cpu
