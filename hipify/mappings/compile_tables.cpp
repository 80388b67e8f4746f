// compile_tables MAPPINGS_FOLDER OUTPUT LIBRARY...: turns the data files into constant C++ tables,
// so that hipify-cpp builds nothing when it starts.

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

// `arguments` is "least-most", then "!" if their order differs.
std::string target(const std::string& name, const std::string& arguments) {
  const Row counts = split(arguments.empty() ? "0-0" : arguments, '-');
  return '{' + literal(name) + ',' + counts.at(0) + ',' + std::to_string(std::stoi(counts.at(1))) +
         (arguments.ends_with('!') ? ",true}" : ",false}");
}

// Gives each difference between CUDA and ROCm the first treatment that matches it.
class Treatments {
 public:
  explicit Treatments(const std::string& folder) {
    for (const Row& row : readRows(folder + "/curated/treatments.tsv", 5)) {
      if ((row[2] == "rule") != row[4].empty())
        throw std::runtime_error("treatments.tsv: " + row[0] + " needs either a rule or a reason");
      patterns_.push_back({std::regex(row[0]), std::regex(row[1]), row});
    }
    for (const Row& difference : readRows(folder + "/declarations/differences.tsv", 2)) {
      if (!treat(difference[0], difference[1])) {
        throw std::runtime_error("nothing is done about the " + difference[1] + " of " +
                                 difference[0] + ": add a row to curated/treatments.tsv");
      }
    }
  }

  // The action, the argument, the reason and the members; or nothing.
  Row of(const std::string& name) {
    treat(name, "behaviour");
    return chosen_.contains(name) ? chosen_.at(name) : Row();
  }

 private:
  struct Pattern {
    std::regex name;
    std::regex kind;
    Row row;
    std::map<std::string, bool> takesKind;
  };

  bool treat(const std::string& name, const std::string& kind) {
    for (auto& [namePattern, kindPattern, row, takesKind] : patterns_) {
      if (!takesKind.contains(kind)) takesKind[kind] = std::regex_match(kind, kindPattern);
      std::smatch match;
      if (!takesKind[kind] || !std::regex_match(name, match, namePattern)) continue;
      if (row[2] == "rule" || row[2] == "harmless") return true;
      // A program writes cuMemAdvise, which a macro turns into cuMemAdvise_v2.
      const std::string owner = name.substr(0, name.find('.'));
      for (const std::string& spelling : {owner, owner.substr(0, owner.rfind("_v"))}) {
        Row& chosen = chosen_.try_emplace(spelling, Row{row[2], match.format(row[3]), row[4], " "})
                          .first->second;
        if (owner != name) chosen[3] += name.substr(name.rfind('.') + 1) + " ";
      }
      return true;
    }
    return false;
  }

  std::vector<Pattern> patterns_;
  std::map<std::string, Row> chosen_;
};

class Table {
 public:
  explicit Table(const std::string& folder) : treatments_(folder) {
    for (const Row& row : readRows(folder + "/curated/advice.tsv", 3)) advice_[row[0]] = row[2];
    for (const Row& row : readRows(folder + "/declarations/enums.tsv", 2)) {
      for (const std::string& name : split(row[0] + ' ' + row[1], ' ')) renumbered_.insert(name);
    }
  }

  // `row` has the columns of tables/*.tsv.
  void add(const std::string& library, Row row) {
    if (!names_.insert(row[0]).second) throw std::runtime_error(row[0] + " has two rows");
    filter_.add(row[0]);
    const std::uint32_t hash = hipify::hashName(row[0]);
    std::uint32_t slot = hash % hipify::kMappingSlots;
    while (slots_[slot] != 0) slot = (slot + 1) % hipify::kMappingSlots;
    slots_[slot] = (hash & 0xffff0000U) | names_.size();
    // The runtime's table comes after the driver's, and so wins.
    if (!row[2].empty() && row[2] != row[0]) rowsByHipName_[row[2]] = names_.size() - 1;

    std::string treatment = "nullptr";
    if (const Row chosen = treatments_.of(row[0]); !chosen.empty()) {
      if (chosen[0] == "replace") row = {row[0], row[1], chosen[1], "", "", "", "5.2", ""};
      treatment = "&kTreatments[" + std::to_string(treatmentCount_++) + "]";
      treatmentRows_ << "{Treatment::Action::" << chosen[0] << ',' << literal(chosen[1]) << ','
                     << literal(chosen[2]) << ',' << literal(chosen[3]) << "},\n";
    }
    rows_ << '{' << literal(row[0]) << ',' << literal(row[1]) << ','
          << literal(row[7].empty() ? "" : advice_.at(row[7])) << ',' << target(row[2], row[3])
          << ',' << target(row[4], row[5]) << ",Library::" << library << ','
          << (row[6] == "5.2" ? "true," : "false,")
          << (renumbered_.contains(row[0]) ? "true," : "false,") << treatment << "},\n";
  }

  void write(std::ostream& out) const {
    out << "const Treatment kTreatments[] = {\n" << treatmentRows_.str();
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
  Treatments treatments_;
  std::map<std::string, std::string> advice_;
  std::set<std::string> names_;
  std::set<std::string> renumbered_;
  std::map<std::string, std::size_t> rowsByHipName_;
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(hipify::kMappingSlots);
  hipify::NameFilter filter_;
  std::ostringstream rows_;
  std::ostringstream treatmentRows_;
  int treatmentCount_ = 0;
};

void compile(const std::string& folder, const std::string& output, const Row& libraries) {
  Table table(folder);
  const std::string tables = folder + "/tables/";
  for (const std::string& library : libraries) {
    for (const Row& row : readRows(tables + library + ".tsv", 8)) table.add(library, row);
  }
  for (const Row& row : readRows(folder + "/curated/headers.tsv", 4)) {
    const bool lacking = row[2] == "-";
    for (const std::string& path : split(row[1], ' ')) {
      table.add(row[0], {path, "include", lacking ? "" : row[2], "", lacking ? "" : row[3], "",
                         "5.2", lacking ? row[3] : ""});
    }
  }
  std::ofstream file(output);
  table.write(file);
  if (!file.flush()) throw std::runtime_error("cannot write " + output);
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
