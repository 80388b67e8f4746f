#include "workshop/grade/roster.h"

#include <algorithm>
#include <cctype>
#include <functional>

namespace hiplab {
namespace {

/// Lower case without accents, and a space for each run of punctuation.
std::string folded(std::string_view text) {
  // The base letters of U+00C0 to U+017F.
  constexpr std::string_view kBase =
      "aaaaaaaceeeeiiiidnooooo ouuuuytsaaaaaaaceeeeiiiidnooooo ouuuuyty"
      "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkklllllll"
      "lllnnnnnnnnnoooooooorrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs";
  static_assert(kBase.size() == 0x180 - 0xc0);
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    const bool twoBytes = (byte & 0xe0) == 0xc0 && i + 1 < text.size();
    const unsigned code = twoBytes ? ((byte & 0x1f) << 6) | (text[i + 1] & 0x3f) : 0;
    if (code >= 0x80 && code < 0x180) {
      result += code < 0xc0 ? ' ' : kBase[code - 0xc0];
      ++i;
    } else if (code >= 0x300 && code < 0x370) {
      ++i;  // macOS stores an accent as a character of its own.
    } else {
      result += byte >= 0x80 ? text[i] : std::isalnum(byte) != 0 ? std::tolower(byte) : ' ';
    }
  }
  return result;
}

Strings wordsOf(std::string_view text) {
  Strings words = split(folded(plainCell(text)), ' ');
  std::erase(words, "");
  return words;
}

std::string squeezed(std::string_view text) { return join(wordsOf(text), ""); }

/// "Jane van Doe" is also "vandoejane" and "doejanevan".
Strings nameKeys(const std::string& name) {
  Strings words = wordsOf(name);
  Strings keys;
  for (std::size_t i = 0; i < words.size(); ++i) {
    keys.push_back(join(words, ""));
    std::ranges::rotate(words, words.begin() + 1);
  }
  return keys;
}

enum class Role { kName, kFirst, kLast, kId, kEmail, kNone };

Role roleOf(const std::string& title) {
  static const std::map<Role, std::string_view> kTitles{
      {Role::kName, "name fullname student studentname attendee participant"},
      {Role::kFirst, "firstname givenname forename first"},
      {Role::kLast, "lastname surname familyname last"},
      {Role::kId,
       "id identifier idnumber studentid studentnumber sid userid sisuserid sisloginid "
       "login loginid username user netid"},
      {Role::kEmail, "email emailaddress mail"}};
  for (const auto& [role, titles] : kTitles) {
    if (contains(split(titles, ' '), squeezed(title))) return role;
  }
  return Role::kNone;
}

std::string trailingDigits(std::string_view cell) {
  return std::string(trim(cell).substr(trim(cell).find_last_not_of("0123456789") + 1));
}

/// Wide, and every row starts with the same word and a number, as "Participant 123" does.
bool looksLikeWorksheet(const Csv& csv) {
  constexpr std::size_t kFewestColumns = 6;
  const auto word = [](const CsvRow& row) {
    const std::string_view cell = trim(row.cells[0]);
    return cell.substr(0, cell.size() - trailingDigits(cell).size());
  };
  return csv.rows.size() > 1 && csv.rows[0].cells.size() >= kFewestColumns &&
         std::all_of(csv.rows.begin() + 1, csv.rows.end(), [&](const CsvRow& row) {
           return word(row).size() > 4 && word(row) == word(csv.rows[1]) &&
                  !trailingDigits(row.cells[0]).empty();
         });
}

/// A title above the table may well be "Name", so the row with the most known titles wins.
std::size_t findHeader(const Csv& csv, const std::string& path) {
  constexpr std::size_t kLatest = 20;
  std::size_t best = 0;
  std::ptrdiff_t bestCount = 0;
  for (std::size_t i = 0; i < std::min(kLatest, csv.rows.size()); ++i) {
    const auto count = std::ranges::count_if(
        csv.rows[i].cells, [](const auto& cell) { return roleOf(cell) != Role::kNone; });
    if (count > bestCount) {
      best = i;
      bestCount = count;
    }
  }
  if (bestCount == 0) {
    throw Error(path, ':', csv.rows.empty() ? 1 : csv.rows[0].line,
                ": no column is called Name, ID ",
                "or Email. Add such a header row, or use the sheet that Canvas or Moodle exports.");
  }
  return best;
}

Roster::Person personIn(const Roster& roster, const std::vector<Role>& roles, std::size_t row) {
  Roster::Person person{.row = row};
  std::map<Role, std::string> cells;
  for (std::size_t i = 0; i < roles.size(); ++i) {
    std::string cell = plainCell(roster.rows[row].cells[i]);
    // A spreadsheet may have taken an id for a number.
    if (cell.ends_with(".0") && parseNumber(cell)) cell.resize(cell.size() - 2);
    const Role role = roles[i] == Role::kNone && contains(cell, "@") ? Role::kEmail : roles[i];
    // Of several ids, the system's own is the one that its downloads use.
    const char* ownId = roster.kind == Roster::Kind::kMoodle ? "identifier" : "id";
    if (!cells.contains(role) || squeezed(roster.header[i]) == ownId) cells[role] = cell;
    if (role == Role::kId || role == Role::kEmail) {
      append(person.keys, {squeezed(cell), squeezed(cell.substr(0, cell.find('@')))});
    }
  }
  person.name = !cells[Role::kName].empty()
                    ? cells[Role::kName]
                    : std::string(trim(concat(cells[Role::kFirst], ' ', cells[Role::kLast])));
  person.id =
      roster.kind == Roster::Kind::kMoodle ? trailingDigits(cells[Role::kId]) : cells[Role::kId];
  person.email = cells[Role::kEmail];
  append(person.keys, nameKeys(person.name));
  std::erase(person.keys, "");
  return person;
}

/// A row of sums or means, as people add below a list. Somebody called Sum has an id or an address.
bool isSummary(const CsvRow& row, const Roster::Person& person) {
  static const Strings kSure = split(
      "total totals grandtotal subtotal average averages "
      "classaverage gesamt summe durchschnitt moyenne",
      ' ');
  static const Strings kLikely = split("sum mean median count minimum maximum", ' ');
  const auto first =
      std::ranges::find_if(row.cells, [](auto& cell) { return !trim(cell).empty(); });
  if (first == row.cells.end() || !person.email.empty()) return false;
  const std::string label = squeezed(first->substr(0, first->find_first_of(":(")));
  const bool hasId = !person.id.empty() && person.id != plainCell(*first);
  return contains(kSure, label) || (contains(kLikely, label) && !hasId);
}

/// A spreadsheet that takes 001003 for a number drops its zeros.
bool isSameId(std::string_view a, std::string_view b, bool exactly) {
  const auto number = [](std::string_view id) {
    const bool digits = id.find_first_not_of("0123456789") == std::string_view::npos;
    return digits ? id.substr(std::min(id.find_first_not_of('0'), id.size() - 1)) : id;
  };
  return !a.empty() && !b.empty() && (exactly ? a == b : number(a) == number(b));
}

/// Whether more of the sheet's marks are written as 7,5 than as 7.5; nothing if neither.
std::optional<bool> hasDecimalCommas(const Roster& roster, const std::vector<Role>& roles) {
  int votes = 0;
  for (const CsvRow& row : roster.rows) {
    for (std::size_t i = 0; i < roles.size(); ++i) {
      const std::optional<bool> comma = showsDecimalComma(plainCell(row.cells[i]));
      if (comma && roles[i] == Role::kNone) votes += *comma ? 1 : -1;
    }
  }
  return votes == 0 ? std::nullopt : std::optional(votes > 0);
}

void takeRows(Roster& roster, const Csv& csv, std::size_t headerRow) {
  roster.header = csv.rows[headerRow].cells;
  for (std::string& title : roster.header) title = trim(title);
  while (roster.header.size() > 1 && trim(roster.header.back()).empty()) roster.header.pop_back();
  for (std::size_t i = headerRow + 1; i < csv.rows.size(); ++i) {
    CsvRow row = csv.rows[i];
    if (row.cells == csv.rows[headerRow].cells) continue;
    while (row.cells.size() > roster.header.size() && trim(row.cells.back()).empty())
      row.cells.pop_back();
    if (row.cells.size() > roster.header.size()) {
      throw Error(roster.path, ':', row.line, ": this row has ", row.cells.size(),
                  " cells, but the header has ", roster.header.size(),
                  ". Put a name with a comma in double quotes.");
    }
    row.cells.resize(roster.header.size());
    roster.rows.push_back(std::move(row));
  }
}

}  // namespace

bool isAboutThePerson(const std::string& title) { return roleOf(title) != Role::kNone; }

Roster Roster::parse(std::string_view bytes, const std::string& path, bool fromMoodle) {
  const Csv csv = parseCsv(bytes, path);
  Roster roster{.path = path};
  const bool translated = fromMoodle && looksLikeWorksheet(csv);
  takeRows(roster, csv, translated ? 0 : findHeader(csv, path));
  if (translated || (roster.column("Identifier") && roster.column("Grade"))) {
    roster.kind = Kind::kMoodle;
  } else if (roster.column("ID") && roster.column("Section") &&
             (roster.column("Student") || roster.column("LastName"))) {
    roster.kind = Kind::kCanvas;
  }
  std::vector<Role> roles;
  for (const std::string& title : roster.header) roles.push_back(roleOf(title));
  if (translated && !roster.column("Identifier")) {
    roles[0] = Role::kId;
    roles[1] = Role::kName;
  }
  for (std::size_t row = 0; row < roster.rows.size(); ++row) {
    Person person = personIn(roster, roles, row);
    if (contains(person.keys, "pointspossible")) {
      roster.maximumRow = row;
    } else if (!person.keys.empty() && !isSummary(roster.rows[row], person) &&
               (roster.kind == Kind::kPlain || !person.id.empty())) {
      roster.people.push_back(std::move(person));
    }
  }
  // Where commas are decimal marks, spreadsheets separate cells with semicolons.
  if (roster.kind == Kind::kPlain) roster.separator = csv.separator;
  roster.decimalComma = hasDecimalCommas(roster, roles).value_or(roster.separator == ';');
  if (roster.people.empty()) throw Error(path, ": it has a header, but nobody is listed under it");
  return roster;
}

std::optional<std::size_t> Roster::column(std::string_view title) const {
  for (const bool exact : {true, false}) {
    for (std::size_t i = 0; i < header.size(); ++i) {
      const std::string own = plainCell(header[i]);
      const std::size_t open = own.rfind('(');
      const bool hasId =
          open != std::string::npos && parseNumber(own.substr(open + 1, own.size() - open - 2));
      if (wordsOf(!exact && hasId ? own.substr(0, open) : own) == wordsOf(title)) return i;
    }
  }
  return std::nullopt;
}

std::optional<Roster::Match> Roster::match(const Submission& submission) const {
  const std::string& downloadId =
      kind == Kind::kMoodle ? submission.moodleParticipant : submission.canvasId;
  using Test = std::function<bool(const Person&, bool exactly)>;
  const auto hasKey = [](const std::string& text) -> Test {
    return [key = squeezed(text)](const Person& person, bool exactly) {
      return std::ranges::any_of(person.keys,
                                 [&](auto& own) { return isSameId(own, key, exactly); });
    };
  };
  // An id from the same system settles the matter: a namesake is somebody else.
  const bool settled = kind != Kind::kPlain && !downloadId.empty();
  std::vector<Test> tests{[&](const Person& person, bool exactly) {
    return isSameId(person.id, downloadId, exactly) &&
           (settled || hasKey(submission.label)(person, exactly));
  }};
  if (!settled) {
    // A short number in a label is more likely that of a lab or a week.
    const auto idInLabel = [words = wordsOf(submission.label)](const Person& person, bool exactly) {
      return std::ranges::any_of(words, [&](const std::string& word) {
        return word.size() > 3 && isSameId(word, squeezed(person.id), exactly);
      });
    };
    tests.insert(tests.end(), {hasKey(submission.label), idInLabel, hasKey(submission.claimedId),
                               hasKey(submission.claimedName)});
  }
  int doubt = 0;
  for (const Test& test : tests) {
    for (const bool exactly : {true, false}) {
      const auto fits = [&](const Person& person) { return test(person, exactly); };
      if (std::ranges::count_if(people, fits) != 1) continue;
      const auto person = std::ranges::find_if(people, fits);
      return Match{static_cast<std::size_t>(person - people.begin()), doubt};
    }
    ++doubt;
  }
  return std::nullopt;
}

}  // namespace hiplab
