// compile_tables MAPPINGS_FOLDER OUTPUT_FOLDER LIBRARY...: turns the data files into constant C++
// tables, so that hipify-cpp builds nothing when it starts.

#include <algorithm>
#include <fstream>
#include <iostream>
#include <map>
#include <regex>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "hipify/mappings/mapping.h"

namespace {

using Row = std::vector<std::string>;

Row split(const std::string& text, char separator) {
  Row parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

std::vector<Row> readRows(const std::string& path, std::size_t columns) {
  std::ifstream file(path);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::vector<Row> rows;
  for (std::string line; std::getline(file, line);) {
    if (line.ends_with('\r')) line.pop_back();
    if (line.empty() || line.starts_with('#')) continue;
    rows.push_back(split(line, '\t'));
    rows.back().resize(columns);
  }
  return rows;
}

std::string literal(const std::string& text) { return text.empty() ? "nullptr" : '"' + text + '"'; }

// The known releases, and the bit of each.
class ReleaseList {
 public:
  explicit ReleaseList(const std::string& folder) {
    for (const Row& row : readRows(folder + "/tables/releases.tsv", 1)) names_.push_back(row[0]);
    if (names_.size() > 8) throw std::runtime_error("Releases has bits for only 8 releases");
  }

  // `list` is such as "-5.7 6.4 7.2".
  [[nodiscard]] std::string literalOf(const std::string& list) const {
    unsigned with = 0;
    unsigned without = 0;
    for (const std::string& word : split(list, ' ')) {
      const bool lacks = word.starts_with('-');
      const auto found = std::ranges::find(names_, word.substr(lacks));
      if (found == names_.end()) throw std::runtime_error(word + " is not in tables/releases.tsv");
      (lacks ? without : with) |= 1U << (found - names_.begin());
    }
    return '{' + std::to_string(with) + ',' + std::to_string(without) + '}';
  }

  void write(std::ostream& out) const {
    out << "constexpr RocmVersion kReleases[] = {";
    for (const std::string& name : names_) out << numberOf(name) << ',';
    out << "};\n";
  }

  static bool hasOnlyOlderThanUsual(const std::string& list) {
    return std::ranges::all_of(split(list, ' '), [](const std::string& word) {
      return word.starts_with('-') || numberOf(word) < hipify::kUsualRocm;
    });
  }

  static std::string inWords(const std::string& list) {
    std::string text;
    for (const std::string& word : split(list, ' ')) {
      if (!word.starts_with('-')) text += (text.empty() ? "" : " and ") + word;
    }
    return text;
  }

  static bool lacksUsual(const std::string& list) {
    return std::ranges::any_of(split(list, ' '), [](const std::string& word) {
      return word.starts_with('-') && numberOf(word.substr(1)) == hipify::kUsualRocm;
    });
  }

 private:
  static int numberOf(const std::string& name) {
    return 100 * std::stoi(name) + std::stoi(split(name, '.').at(1));
  }

  Row names_;
};

struct Treatment {
  std::string action;
  std::string argument;
  std::string reason;
  std::string releases;  // Empty for all.
  std::string members = " ";

  [[nodiscard]] bool isForOldReleases() const {
    return !releases.empty() && ReleaseList::hasOnlyOlderThanUsual(releases);
  }
};

// Gives each difference between CUDA and ROCm the first treatment that matches it.
class Treatments {
 public:
  explicit Treatments(const std::string& folder) {
    for (const Row& row : readRows(folder + "/curated/treatments.tsv", 6)) {
      if ((row[2] == "rule") != row[4].empty())
        throw std::runtime_error("treatments.tsv: " + row[0] + " needs either a rule or a reason");
      patterns_.push_back({std::regex(row[0]), std::regex(row[1]), row});
    }
    for (const Row& row : readRows(folder + "/declarations/differences.tsv", 5)) {
      const Treatment treatment = treatmentOf(row[0], row[1], row[4]);
      if (treatment.action.empty()) {
        throw std::runtime_error("nothing is done about the " + row[1] + " of " + row[0] +
                                 ": add a row to curated/treatments.tsv");
      }
      choose(row[0], treatment);
    }
  }

  // Those for the usual release come first.
  std::vector<Treatment> of(const std::string& name) {
    choose(name, treatmentOf(name, "behaviour", ""));
    std::vector<Treatment> all = chosen_[name];
    // An edit is made for every release, and leaves nothing to warn of.
    const auto edit =
        std::ranges::find_if(all, [](const Treatment& t) { return isEdit(t.action); });
    if (edit != all.end()) return {*edit};
    std::ranges::stable_sort(all, {}, &Treatment::isForOldReleases);
    return all;
  }

 private:
  struct Pattern {
    std::regex name;
    std::regex kind;
    Row row;
    std::map<std::string, bool> takesKind;
  };

  static bool isEdit(const std::string& action) { return action == "replace" || action == "cast"; }

  // Without an action if no row matches.
  Treatment treatmentOf(const std::string& name, const std::string& kind,
                        const std::string& releases) {
    const bool sparesUsual =
        ReleaseList::lacksUsual(releases) || Treatment{.releases = releases}.isForOldReleases();
    for (auto& [namePattern, kindPattern, row, takesKind] : patterns_) {
      if (!takesKind.contains(kind)) takesKind[kind] = std::regex_match(kind, kindPattern);
      std::smatch match;
      if (!takesKind[kind] || !std::regex_match(name, match, namePattern)) continue;
      // The rules were written for the usual release, and only that of enums reads the tables.
      if (sparesUsual && row[2] == "rule" && row[3] != "enum-value") break;
      return {row[2], match.format(row[3]), row[4],
              isEdit(row[2])        ? ""
              : kind == "behaviour" ? row[5]
                                    : releases};
    }
    if (!sparesUsual) return {};
    return {name.find('.') == std::string::npos ? "warn" : "member",
            "compare its declaration in that release's header, and adapt this",
            "is declared otherwise in ROCm " + ReleaseList::inWords(releases), releases};
  }

  void choose(const std::string& name, const Treatment& treatment) {
    if (treatment.action.empty() || treatment.action == "rule" || treatment.action == "harmless")
      return;
    // A program writes cuMemAdvise, which a macro turns into cuMemAdvise_v2.
    const std::string owner = name.substr(0, name.find('.'));
    for (const std::string& spelling : std::set{owner, owner.substr(0, owner.rfind("_v"))}) {
      std::vector<Treatment>& all = chosen_[spelling];
      auto same = std::ranges::find_if(all, [&](const Treatment& other) {
        return other.action == treatment.action &&
               (other.releases == treatment.releases || treatment.releases.empty());
      });
      if (same == all.end()) same = all.insert(same, treatment);
      if (treatment.releases.empty()) same->releases.clear();
      if (owner != name) same->members += name.substr(name.rfind('.') + 1) + " ";
    }
  }

  std::vector<Pattern> patterns_;
  std::map<std::string, std::vector<Treatment>> chosen_;
};

// A name's counterparts in some releases: each a name, its arguments and its releases.
struct Targets {
  Row hip = Row(3);
  Row roc = Row(3);
};

struct Entry {
  std::string cuda;
  std::string kind;
  std::string library;
  std::string advice;
  std::vector<Targets> targets;  // For the usual release first.
};

class Table {
 public:
  Table(const std::string& folder, const ReleaseList& releases)
      : treatments_(folder), releases_(releases) {
    for (const Row& row : readRows(folder + "/curated/advice.tsv", 5)) {
      advice_.emplace(row[0], advice_.size());
      adviceRows_ << '{' << literal(row[2]) << ',' << literal(row[4])
                  << ",Effort::" << (row[3].empty() ? "unrated" : row[3]) << "},\n";
    }
    for (const Row& row : readRows(folder + "/declarations/enums.tsv", 2)) {
      for (const std::string& name : split(row[0] + ' ' + row[1], ' ')) renumbered_.insert(name);
    }
  }

  void add(Entry entry) {
    const std::vector<Treatment> treatments = treatments_.of(entry.cuda);
    if (!treatments.empty() && treatments[0].action == "replace") {
      entry.targets = {Targets{.hip = {treatments[0].argument, "", ""}}};
      entry.advice.clear();
    }
    index(entry);

    // The first row has only what holds for the usual release, or for a later one.
    std::vector<std::string> pointers;
    if (!treatments.empty() && treatments[0].isForOldReleases()) pointers.emplace_back("nullptr");
    for (const Treatment& treatment : treatments) pointers.push_back(addTreatment(treatment));
    pointers.resize(std::max(pointers.size(), entry.targets.size()), "nullptr");
    entry.targets.resize(pointers.size());
    std::string variant = "nullptr";
    for (std::size_t i = pointers.size() - 1; i > 0; --i) {
      variantRows_ << rowOf(entry, entry.targets[i], pointers[i], variant);
      variant = "&kVariants[" + std::to_string(variantCount_++) + "]";
    }
    rows_ << rowOf(entry, entry.targets[0], pointers[0], variant);
  }

  void write(std::ostream& out) const {
    out << "const Advice kAdvice[] = {\n" << adviceRows_.str();
    out << "};\nconst Treatment kTreatments[] = {\n" << treatmentRows_.str();
    out << "};\nconst Mapping kVariants[" << variantCount_ << "] = {\n" << variantRows_.str();
    out << "};\nconst Mapping kRows[] = {\n" << rows_.str();
    out << "};\nconst std::uint32_t kSlots[] = {\n";
    for (const std::uint32_t slot : slots_) out << slot << "U,\n";
    out << "};\nconst std::uint16_t kRowsByHipName[] = {\n";
    for (const auto& [name, row] : rowsByHipName_) out << row << ",\n";
    out << "};\nconst NameFilter kFilter{{\n";
    for (const std::uint64_t word : filter_.words) out << word << "U,\n";
    out << "}};\n";
  }

 private:
  void index(const Entry& entry) {
    if (!names_.insert(entry.cuda).second) throw std::runtime_error(entry.cuda + " has two rows");
    filter_.add(entry.cuda);
    const std::uint32_t hash = hipify::hashName(entry.cuda);
    std::uint32_t slot = hash % hipify::kMappingSlots;
    while (slots_[slot] != 0) slot = (slot + 1) % hipify::kMappingSlots;
    slots_[slot] = (hash & 0xffff0000U) | names_.size();
    // The runtime's table comes after the driver's, and so wins.
    const std::string& hip = entry.targets[0].hip[0];
    if (!hip.empty() && hip != entry.cuda) rowsByHipName_[hip] = names_.size() - 1;
  }

  std::string addTreatment(const Treatment& treatment) {
    treatmentRows_ << "{Treatment::Action::" << treatment.action << ','
                   << literal(treatment.argument) << ',' << literal(treatment.reason) << ','
                   << literal(treatment.members) << ',' << releases_.literalOf(treatment.releases)
                   << "},\n";
    return "&kTreatments[" + std::to_string(treatmentCount_++) + "]";
  }

  // The arguments are "least-most", then "!" if their order differs.
  [[nodiscard]] std::string targetOf(const Row& columns) const {
    const Row counts = split(columns[1].empty() ? "0-0" : columns[1], '-');
    return '{' + literal(columns[0]) + ',' + counts.at(0) + ',' +
           std::to_string(std::stoi(counts.at(1))) +
           (columns[1].ends_with('!') ? ",true," : ",false,") + releases_.literalOf(columns[2]) +
           '}';
  }

  [[nodiscard]] std::string rowOf(const Entry& entry, const Targets& targets,
                                  const std::string& treatment, const std::string& variant) const {
    if (!entry.advice.empty() && !advice_.contains(entry.advice))
      throw std::runtime_error(entry.cuda + ": " + entry.advice + " is no key of advice.tsv");
    const std::string advice = entry.advice.empty()
                                   ? "nullptr"
                                   : "&kAdvice[" + std::to_string(advice_.at(entry.advice)) + "]";
    return '{' + literal(entry.cuda) + ',' + literal(entry.kind) + ',' + advice + ',' +
           targetOf(targets.hip) + ',' + targetOf(targets.roc) + ",Library::" + entry.library +
           (renumbered_.contains(entry.cuda) ? ",true," : ",false,") + treatment + ',' + variant +
           "},\n";
  }

  Treatments treatments_;
  const ReleaseList& releases_;
  std::map<std::string, std::size_t> advice_;
  std::set<std::string> names_;
  std::set<std::string> renumbered_;
  std::map<std::string, std::size_t> rowsByHipName_;
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(hipify::kMappingSlots);
  hipify::NameFilter filter_;
  std::ostringstream rows_;
  std::ostringstream adviceRows_;
  std::ostringstream treatmentRows_;
  std::ostringstream variantRows_;
  int treatmentCount_ = 0;
  int variantCount_ = 0;
};

std::vector<Entry> readNames(const std::string& folder, const std::string& library) {
  std::vector<Entry> entries;
  const std::string path = folder + "/tables/" + library + ".tsv";
  for (const Row& row : readRows(path, 9)) {
    if (entries.empty() || entries.back().cuda != row[0])
      entries.push_back({row[0], row[1], library, row[8]});
    entries.back().targets.push_back({{row[2], row[3], row[4]}, {row[5], row[6], row[7]}});
  }
  return entries;
}

std::vector<Entry> readHeaders(const std::string& folder) {
  std::vector<Entry> entries;
  for (const Row& row : readRows(folder + "/curated/headers.tsv", 6)) {
    const bool isLacking = row[2] == "-";
    std::vector<Targets> targets;
    if (isLacking || ReleaseList::lacksUsual(row[4])) targets.emplace_back();
    if (!isLacking) targets.push_back({{row[2], "", row[4]}, {row[3], "", row[4]}});
    for (const std::string& path : split(row[1], ' '))
      entries.push_back({path, "include", row[0], isLacking ? row[3] : row[5], targets});
  }
  return entries;
}

template <typename Content>
void writeFile(const std::string& path, const Content& content) {
  std::ofstream file(path);
  content.write(file);
  if (!file.flush()) throw std::runtime_error("cannot write " + path);
}

void compile(const std::string& folder, const std::string& output, const Row& libraries) {
  const ReleaseList releases(folder);
  Table table(folder, releases);
  for (const std::string& library : libraries) {
    for (const Entry& entry : readNames(folder, library)) table.add(entry);
  }
  for (const Entry& entry : readHeaders(folder)) table.add(entry);
  writeFile(output + "/releases.inc", releases);
  writeFile(output + "/tables.inc", table);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const Row arguments(argv, argv + argc);
    if (argc < 4) throw std::runtime_error("usage: compile_tables FOLDER OUTPUT LIBRARY...");
    compile(arguments[1], arguments[2], {arguments.begin() + 3, arguments.end()});
  } catch (const std::exception& error) {
    std::cerr << "compile_tables: error: " << error.what() << '\n';
    return 1;
  }
}
