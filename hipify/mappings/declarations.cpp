#include "hipify/mappings/declarations.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

#include <algorithm>
#include <deque>

namespace hipify {
namespace {

constexpr llvm::StringRef kEnums =
#include "hipify/mappings/enums.inc"
    ;
constexpr llvm::StringRef kSignatures =
#include "hipify/mappings/signatures.inc"
    ;

struct Enums {
  std::deque<RenumberedEnum> all;
  llvm::StringMap<const RenumberedEnum*> byName;

  Enums() {
    llvm::StringRef previous;
    for (const llvm::StringRef line : llvm::split(kEnums, '\n')) {
      llvm::SmallVector<llvm::StringRef, 4> columns;
      line.split(columns, '\t');
      std::int64_t value = 0;
      if (columns.size() != 4 || columns[2].getAsInteger(10, value)) continue;
      if (std::exchange(previous, columns[0]) != columns[0]) {
        all.emplace_back();
        for (const llvm::StringRef name : llvm::split(columns[0], ' ')) {
          all.back().names.push_back(name);
          byName[name] = &all.back();
        }
      }
      all.back().enumerators.push_back({columns[1], value, columns[2] == columns[3]});
      byName[columns[1]] = &all.back();
    }
  }
};

}  // namespace

bool RenumberedEnum::keeps(std::int64_t value) const {
  const auto found = std::ranges::find(enumerators, value, &Enumerator::value);
  return found == enumerators.end() ? isStatus() : found->keepsValue;
}

bool RenumberedEnum::isStatus() const {
  return llvm::StringRef(enumerators[0].name).ends_with_insensitive("success");
}

const RenumberedEnum* findRenumberedEnum(std::string_view name) {
  static const Enums enums;
  return enums.byName.lookup(name);
}

std::string_view signaturesOf(std::string_view function) {
  static const llvm::StringMap<llvm::StringRef> table = [] {
    llvm::StringMap<llvm::StringRef> rows;
    for (const llvm::StringRef line : llvm::split(kSignatures, '\n')) rows.insert(line.split('\t'));
    return rows;
  }();
  return table.lookup(function);
}

}  // namespace hipify
