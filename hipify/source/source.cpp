#include "hipify/source/source.h"

#include <algorithm>
#include <utility>

#include "hipify/mappings/mapping.h"
#include "hipify/source/words.h"

namespace hipify {
namespace {

bool isDeclaredAt(const Tokens& tokens, Index i) {
  const bool endsTypedef = tokens.is(i - 1, tok::r_brace) && tokens.is(i + 1, tok::semi);
  return endsTypedef || isDeclaration(tokens, i);
}

}  // namespace

Source::Source(std::string path, std::string text)
    : path_(std::move(path)),
      text_(std::move(text)),
      tokens_(text_),
      conditionals_(findConditionals(tokens_)) {
  skipGuard();
  for (const Conditional& conditional : conditionals_) {
    const Index begin = conditional.branches[0].begin;
    if (begin >= firstToken_ && !isConditional(begin)) {
      outermostConditionals_.push_back({begin, conditional.end});
    }
  }
  for (const Range directive : tokens_.directives()) {
    const Index name = directive.begin + 2;
    if (directive.size() < 3 || tokens_[name - 1] != "include" ||
        !tokens_.is(name, tok::header_name, tok::string_literal)) {
      continue;
    }
    const std::string_view included = tokens_[name].substr(1, tokens_[name].size() - 2);
    includes_.push_back(
        {directive, included, tokens_.is(name, tok::string_literal), isConditional(name)});
  }
}

void Source::skipGuard() {
  const auto skipPragmaOnce = [this] {
    if (tokens_.startsDirective(firstToken_) && tokens_[firstToken_ + 2] == "once")
      firstToken_ += 3;
  };
  skipPragmaOnce();
  if (conditionals_.empty() || conditionals_[0].branches.size() != 1) return;
  const Range test = conditionals_[0].branches[0];
  const std::optional<Macro> guard = macroOf(tokens_, tokens_.directiveAt(test.end));
  const bool negated =
      tokens_[test.begin + 1] == "ifndef" || tokens_.is(test.begin + 2, tok::exclaim);
  const bool spansFile = conditionals_[0].end >= tokens_.directives().back().begin &&
                         tokens_.directives().back().end == tokens_.size();
  // `#ifndef N`, `#define N 64`, `#endif` gives a default; a guard has more inside.
  if (test.begin == firstToken_ && negated && guard &&
      hipify::mentions(tokens_, test, {tokens_[guard->name]}) &&
      (spansFile || guard->body.empty()) && guard->body.end < conditionals_[0].end) {
    firstToken_ = guard->body.end;
    skipPragmaOnce();
  }
}

bool Source::isConditional(Index i) const {
  const auto found = std::ranges::upper_bound(outermostConditionals_, i, {}, &Range::end);
  return found != outermostConditionals_.end() && found->contains(i);
}

std::optional<Branch> Source::branchAt(Index i) const {
  const auto lookUp = [this](Index at) { return std::prev(branchesFrom_.upper_bound(at))->second; };
  if (branchesFrom_.empty()) {
    branchesFrom_[0] = std::nullopt;
    for (const Conditional& conditional : conditionals_) {
      if (conditional.branches[0].begin < firstToken_) continue;
      const std::optional<Branch> outer = lookUp(conditional.branches[0].begin);
      for (std::size_t number = 0; number < conditional.branches.size(); ++number) {
        branchesFrom_[conditional.bodyOf(number).begin] = Branch{&conditional, number};
        branchesFrom_[conditional.bodyOf(number).end] = outer;
      }
    }
  }
  return lookUp(i);
}

const Lines& Source::lines() const { return lines_ ? *lines_ : lines_.emplace(text_); }

const std::vector<Function>& Source::functions() const {
  return functions_ ? *functions_ : functions_.emplace(findFunctions(tokens_));
}

std::optional<Function> Source::functionAt(Index i) const {
  if (const std::optional<Macro> macro = macroOf(tokens_, tokens_.directiveAt(i))) {
    return static_cast<const Function&>(*macro);
  }
  const auto found =
      std::ranges::upper_bound(functions(), i, {}, [](const Function& f) { return f.body.end; });
  if (found == functions().end() || !found->whole().contains(i)) return std::nullopt;
  return *found;
}

std::span<const Macro> Source::macrosNamed(std::string_view name) const {
  if (!macros_) {
    macros_.emplace();
    for (const Range directive : tokens_.directives()) {
      if (std::optional<Macro> macro = macroOf(tokens_, directive))
        (*macros_)[tokens_[macro->name]].push_back(std::move(*macro));
    }
  }
  const auto found = macros_->find(name);
  return found == macros_->end() ? std::span<const Macro>() : found->second;
}

const std::vector<Index>& Source::placesOf(std::string_view name) const {
  if (const auto known = places_.find(name); known != places_.end()) return known->second;
  std::vector<Index>& places = places_[std::string(name)];
  for (std::size_t at = 0; !name.empty() && (at = findText(text_, name, at)) != std::string::npos;
       at += name.size()) {
    if (const Index i = tokens_.tokenAt(at); tokens_[i] == name) places.push_back(i);
  }
  return places;
}

bool Source::declares(std::string_view name) const {
  if (findMapping(name)) return declaredCudaNames().contains(name);
  if (const auto known = declares_.find(name); known != declares_.end()) return known->second;
  return declares_[std::string(name)] =
             std::ranges::any_of(placesOf(name), [&](Index i) { return isDeclaredAt(tokens_, i); });
}

const std::set<std::string_view>& Source::declaredCudaNames() const {
  if (declaredCudaNames_) return *declaredCudaNames_;
  declaredCudaNames_.emplace();
  const NameFilter& filter = mappedNames();
  for (Index i = 0; i < tokens_.size(); ++i) {
    if (tokens_.isName(i) && filter.mayHave(tokens_[i]) && isDeclaredAt(tokens_, i) &&
        findMapping(tokens_[i]))
      declaredCudaNames_->insert(tokens_[i]);
  }
  return *declaredCudaNames_;
}

}  // namespace hipify
