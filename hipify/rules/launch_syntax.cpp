#include <llvm/ADT/STLExtras.h>

#include "hipify/source/failure.h"
#include "hipify/tokens/launch.h"
#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

// A comma outside parentheses would split a macro's argument.
bool hasBareComma(const Tokens& tokens, Range range) {
  for (Index i = range.begin; i < range.end; ++i) {
    if (tokens.is(i, tok::comma)) return true;
    if (tokens.is(i, tok::l_paren)) i = tokens.partner(i);
  }
  return false;
}

// hipLaunchKernelGGL is a statement with a fixed number of leading arguments.
std::string_view whyNotMacro(const Tokens& tokens, const Launch& launch) {
  if (launch.kernel.empty() || launch.arguments.empty()) return "a macro supplies part of it";
  const Range whole{launch.kernel.begin, launch.arguments.end};
  if (launch.configuration.size() < 2 || launch.configuration.size() > 4 ||
      std::ranges::any_of(launch.configuration, &Range::empty) ||
      mentions(tokens, {launch.open.end, launch.close.begin}, {"__VA_ARGS__"})) {
    return "a macro supplies its configuration";
  }
  for (Index i = whole.begin; i < whole.end; ++i) {
    if (tokens.startsDirective(i)) return "it has a preprocessor directive inside";
  }
  const bool endsMacro = tokens.directiveAt(whole.begin).end == whole.end;
  const bool isStatement =
      (tokens.is(whole.end, tok::semi) || endsMacro) && tokens[whole.begin - 1] != "return" &&
      !tokens.is(whole.begin - 1, tok::comma, tok::equal, tok::ampamp, tok::pipepipe);
  return isStatement ? "" : "it is part of an expression";
}

// In `size<T>>>>` the first `>` is the template's.
std::string_view templateEndIn(const Tokens& tokens, Range chevrons) {
  const std::string_view text = tokens[chevrons];
  return std::string_view(">>>").substr(0, std::ranges::count(text, '>') - 3);
}

Fix toMacro(const File& file, const Launch& launch) {
  Fix fix{
      .references = {{"cudaLaunchKernel", "hipLaunchKernelGGL", "execution", Library::runtime, 1}}};
  const Tokens& tokens = file.tokens;
  const bool wrapsName = hasBareComma(tokens, launch.kernel);
  fix.edits.push_back(file.before(launch.kernel.begin, wrapsName
                                                           ? "hipLaunchKernelGGL(HIP_KERNEL_NAME("
                                                           : "hipLaunchKernelGGL("));
  if (wrapsName) fix.edits.push_back(file.after(launch.kernel.end - 1, ")"));
  fix.edits.push_back(file.replacing(launch.open, ", "));
  std::string rest(templateEndIn(tokens, launch.close));
  for (const Range part : launch.configuration) {
    if (!hasBareComma(tokens, part)) continue;
    llvm::append_range(fix.edits, file.wrapping(part, "(", ")"));
  }
  for (std::size_t given = launch.configuration.size(); given < 4; ++given) rest += ", 0";
  fix.edits.push_back(
      file.replacing(launch.close, launch.arguments.size() > 2 ? rest + "," : rest));
  const bool breaksLine =
      tokens.offset(launch.arguments.begin + 1) != tokens.endOffset(launch.arguments.begin);
  fix.edits.push_back(file.replacing(Range::of(launch.arguments.begin),
                                     launch.arguments.size() > 2 && !breaksLine ? " " : ""));
  return fix;
}

Fix toChevrons(const File& file, Index name) {
  Fix fix;
  const Tokens& tokens = file.tokens;
  const auto arguments = file.callAt(name);
  if (!arguments || arguments->size() < 5 || std::ranges::any_of(*arguments, &Range::empty))
    return fix;
  const std::vector<Range>& given = *arguments;
  Range kernel = given[0];
  if (tokens[kernel.begin] == "HIP_KERNEL_NAME" &&
      tokens.partner(kernel.begin + 1) == kernel.end - 1) {
    kernel = {kernel.begin + 2, kernel.end - 1};
  }
  // A kernel such as `*pointer` or `c ? a : b` needs parentheses.
  const bool isPlain =
      tokens.is(kernel.begin, tok::raw_identifier, tok::coloncolon, tok::l_paren) &&
      !contains(tokens[kernel], "?");
  std::size_t last = 4;
  while (last > 2 && tokens[given[last]] == "0") --last;
  fix.edits.push_back(
      {tokens.offset(name), tokens.offset(kernel.begin) - tokens.offset(name), isPlain ? "" : "("});
  fix.edits.push_back(file.between(kernel.end - 1, given[1].begin, isPlain ? "<<<" : ")<<<"));
  const Index first = given.size() > 5 ? given[5].begin : given[4].end;
  fix.edits.push_back(file.between(given[last].end - 1, first,
                                   tokens[given[last]].ends_with('>') ? " >>>(" : ">>>("));
  return fix;
}

void checkLaunch(const File& file, const Launch& launch, Findings& found) {
  const Tokens& tokens = file.tokens;
  if (launch.close.empty()) {
    // A macro may hold half a launch, and an unused branch may hold anything.
    if (tokens.inDirective(launch.open.begin) || file.source.isConditional(launch.open.begin))
      return;
    throw Failure(
        place(file.source.path(), file.source.lines().position(tokens.offset(launch.open.begin))),
        "unterminated kernel launch", "close its configuration with >>>");
  }
  if (!tokens.inDirective(launch.open.begin) || isCudaPath(file.source.path()))
    found.edit({.usesRuntimeAt = launch.open.begin});
  // nvcc makes a dim3 of a braced list here, and Clang does not.
  for (const Range part : launch.configuration) {
    if (tokens.is(part.begin, tok::l_brace))
      found.edit({{file.replacing(Range::of(part.begin), "dim3("),
                   file.replacing(Range::of(part.end - 1), ")")}});
  }
  if (file.options.launchSyntax == LaunchSyntax::hip) {
    const std::string_view obstacle = whyNotMacro(tokens, launch);
    if (obstacle.empty()) return found.edit(toMacro(file, launch));
    found.note(launch.open,
               concat("this launch keeps its <<<>>>, which HIP accepts, because ", obstacle));
  }
  // nvcc accepts the `<< <` that some editors write, and Clang does not.
  if (launch.open.size() > 1) found.edit({{file.replacing(launch.open, "<<<")}});
  if (launch.close.size() > 1) {
    const std::string_view rest = templateEndIn(tokens, launch.close);
    found.edit({{file.replacing(launch.close, concat(rest, rest.empty() ? "" : " ", ">>>"))}});
  }
}

Findings check(const File& file, Sites sites) {
  Findings found;
  for (const Index i : sites) {
    if (file.tokens.isName(i)) {
      if (file.options.launchSyntax == LaunchSyntax::cuda) found.edit(toChevrons(file, i));
    } else if (const std::optional<Launch> launch = launchAt(file.tokens, i)) {
      checkLaunch(file, *launch, found);
    }
  }
  return found;
}

}  // namespace

extern const Rule kLaunchSyntax{"launch-syntax",
                                "a launch is written with <<<>>> or with a macro",
                                "<<< hipLaunchKernelGGL",
                                check,
                                {},
                                true};

}  // namespace hipify::rules
