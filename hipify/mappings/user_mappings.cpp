#include "hipify/mappings/user_mappings.h"

#include <llvm/ADT/StringExtras.h>

#include <deque>
#include <map>

#include "hipify/mappings/mapping.h"
#include "hipify/source/failure.h"
#include "hipify/source/source.h"
#include "hipify/source/words.h"
#include "hipify/translate/rule.h"

namespace hipify {
namespace {

using Text = llvm::StringRef;

// A spreadsheet saves its columns with a tab, a comma or a semicolon between them.
constexpr Text kSeparators = " \t,;";
constexpr std::string_view kLayout =
    "write a CUDA name and its HIP name, or a name, a - and what to do instead";

bool isName(Text word) {
  return !word.empty() && !llvm::isDigit(word[0]) &&
         llvm::all_of(word, [](char c) { return llvm::isAlnum(c) || c == '_'; });
}

bool isQualifiedName(Text word) {
  word.consume_front("::");
  return llvm::all_of(llvm::split(word, "::"), isName);
}

bool isPath(Text word) {
  return word.find_first_not_of("./") != Text::npos && !word.starts_with("/") &&
         llvm::all_of(word, [](char c) { return llvm::isAlnum(c) || Text("_./+-").contains(c); });
}

// The rule for what a GPU lacks only warns, so a program can map such calls to its own.
bool setsOffRule(std::string_view name) {
  return std::ranges::any_of(allRules(), [&](const Rule* rule) {
    return rule->id != "gpu-feature" && isListed(name, concat(" ", rule->triggers, " "));
  });
}

// A rule builds on the renaming of a host function or a type, but writes device code itself.
bool clashesWithRule(const UserMapping& row) {
  const Mapping* known = findMapping(row.cuda);
  const bool isRenamedHostName =
      known && std::string_view(known->kind) != "device_function" && !row.hip.empty();
  return !isRenamedHostName && setsOffRule(row.cuda);
}

// Takes one line apart, and knows the column of each part.
class RowReader {
 public:
  RowReader(const std::string& path, std::uint32_t number, Text line)
      : path_(path), number_(number), line_(line), rest_(line) {}

  /// The next column, without a spreadsheet's quotes. Empty at the end, or at a comment.
  Text next() {
    rest_ = rest_.ltrim(kSeparators);
    column_ = line_.size() - rest_.size() + 1;
    if (rest_.starts_with("#") || rest_.starts_with("\"#")) rest_ = rest_.take_back(0);
    const Text word = rest_.take_until([](char c) { return kSeparators.contains(c); });
    rest_ = rest_.drop_front(word.size());
    return unquoted(word);
  }

  [[nodiscard]] Text remainder() const { return unquoted(rest_.trim(kSeparators)); }
  [[nodiscard]] std::string here() const { return place(path_, {number_, column_}); }

  [[noreturn]] void refuse(const std::string& cause, std::string_view remedy) const {
    throw Failure(here(), cause, std::string(remedy));
  }

 private:
  static Text unquoted(Text text) {
    const bool isQuoted = text.size() > 1 && text.front() == '"' && text.back() == '"';
    return isQuoted ? text.drop_front().drop_back() : text;
  }

  const std::string& path_;
  std::uint32_t number_;
  Text line_;
  Text rest_;
  std::uint32_t column_ = 1;
};

void checkSource(const RowReader& reader, const UserMapping& row) {
  if (row.isHeader() ? !isPath(row.cuda) : !isName(row.cuda)) {
    reader.refuse(quote(row.cuda) + " is neither a name nor a header's path",
                  "write one whole name, with no namespace or pattern, or a path without < and >");
  }
}

void readTarget(RowReader& reader, UserMapping& row) {
  const Text target = reader.next();
  if (target.empty()) reader.refuse(quote(row.cuda) + " has no second column", kLayout);
  if (target == "-") {
    row.advice = reader.remainder();
    if (row.advice.empty()) reader.refuse("there is no advice after the -", kLayout);
    return;
  }
  if (row.isHeader() ? !isPath(target) : !isQualifiedName(target)) {
    reader.refuse(quote(target) + (row.isHeader() ? " is no header's path" : " is no name"),
                  kLayout);
  }
  if (target.starts_with("hipify_"))
    reader.refuse("names that begin with hipify_ are the translator's own", "choose another");
  row.hip = target;
  if (const Text extra = reader.next(); !extra.empty())
    reader.refuse(quote(extra) + " is a column too many", "start a comment with #");
}

using RowsByName = std::map<std::string, std::size_t, std::less<>>;

// A second translation must change nothing.
void refuseChains(const std::vector<UserMapping>& rows, const RowsByName& numbers) {
  for (const UserMapping& row : rows) {
    if (row.hip.empty() || row.hip == row.cuda) continue;
    const auto own = numbers.find(row.hip);
    const Mapping* known = findMapping(row.hip);
    const bool isRenamed = own != numbers.end()
                               ? rows[own->second].hip != row.hip
                               : known && (!known->hip.name || row.hip != known->hip.name);
    if (isRenamed) {
      throw Failure(row.place, quote(row.hip) + " is itself a name to translate",
                    "write the name that the HIP code is to have");
    }
  }
}

// A row for one of CUDA's names keeps its kind and its library, which decide what to include.
Mapping mappingOf(const UserMapping& row, const Advice* advice) {
  const Mapping* known = findMapping(row.cuda);
  const Target target{row.hip.empty() ? nullptr : row.hip.c_str()};
  return {.cuda = row.cuda.c_str(),
          .kind = row.isHeader() ? "include"
                  : known        ? known->kind
                                 : "user",
          .advice = advice,
          .hip = target,
          .roc = target,
          .library = known && !row.isHeader() ? known->library : Library::user,
          .isRenumbered = known && known->isRenumbered && target.name};
}

}  // namespace

void parseUserMappings(const std::string& path, std::string_view text,
                       std::vector<UserMapping>& rows) {
  RowsByName numbers;
  for (const UserMapping& row : rows) numbers.emplace(row.cuda, numbers.size());
  const Lines lines(text);
  for (std::uint32_t number = 1; number <= lines.count(); ++number) {
    RowReader reader(path, number, lines[number]);
    UserMapping row{.cuda = reader.next().str(), .place = reader.here()};
    if (row.cuda.empty() && reader.remainder().empty()) continue;
    if (row.cuda == "format" && llvm::isDigit((reader.remainder() + " ").str()[0])) {
      if (const Text format = reader.next(); format != "1")
        reader.refuse(concat("this hipify-cpp reads format 1, not ", format), "use a newer one");
      continue;
    }
    const bool isHeading = Text(row.cuda).equals_insensitive("cuda") &&
                           reader.remainder().starts_with_insensitive("hip");
    if (isHeading) continue;
    checkSource(reader, row);
    readTarget(reader, row);
    if (clashesWithRule(row)) {
      throw Failure(row.place, "a rule sees to " + quote(row.cuda) + ", so this row cannot apply",
                    "remove the row, or keep the name with -whitelist");
    }
    const auto [earlier, isNew] = numbers.emplace(row.cuda, rows.size());
    if (isNew) {
      rows.push_back(std::move(row));
    } else if (const UserMapping& first = rows[earlier->second];
               first.hip != row.hip || first.advice != row.advice) {
      throw Failure(row.place, concat(quote(row.cuda), " has another row at ", first.place),
                    "remove one of them");
    }
  }
  refuseChains(rows, numbers);
}

void loadUserMappings(const std::vector<std::string>& paths) {
  if (paths.empty()) return;
  static std::vector<UserMapping> rows;
  static std::deque<Advice> advice;
  static std::vector<Mapping> mappings;
  for (const std::string& path : paths) parseUserMappings(path, readSourceText(path), rows);
  for (const UserMapping& row : rows) {
    const Advice* own =
        row.hip.empty() ? &advice.emplace_back(Advice{row.advice.c_str()}) : nullptr;
    mappings.push_back(mappingOf(row, own));
  }
  addMappings(mappings);
}

}  // namespace hipify
