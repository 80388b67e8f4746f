#include "backends/sim/semantics/table.h"

#include <string>
#include <unordered_map>

namespace hipsim {

struct Table::Entries : std::unordered_map<std::string, Operation> {};

namespace {

std::string expand(std::string_view pattern, const char* suffix) {
  std::string name(pattern);
  if (const std::size_t star = name.find('*'); star != std::string::npos)
    name.replace(star, 1, suffix);
  return name;
}

const Table::Entries* allOperations() {
  auto* entries = new Table::Entries;
  // Packed operations are made from those before them.
  for (const auto addFamily :
       {addScalarArithmetic, addControl, addIntegerArithmetic, addFloatArithmetic, addDivision,
        addConversions, addComparisons, addPacked, addCrossLane, addMatrix, addLds, addMemory}) {
    addFamily(Table(*entries));
  }
  return entries;
}

}  // namespace

Operation& Table::add(std::string_view name, const Operation& operation, Execute execute,
                      LaneFunction lanes) const {
  Operation& entry = entries_[expand(name, suffix_)] = operation;
  if (execute) entry.execute = execute;
  if (lanes) entry.lanes = lanes;
  return entry;
}

Operation& Table::alias(std::string_view name, std::string_view original) const {
  return add(name, entries_.at(expand(original, suffix_)));
}

const Operation* findOperation(std::string_view name) {
  static const Table::Entries* const entries = allOperations();
  const auto found = entries->find(std::string(name));
  return found == entries->end() ? nullptr : &found->second;
}

}  // namespace hipsim
