#include "hipify/mappings/mapping.h"

#include <algorithm>
#include <map>
#include <vector>

namespace hipify {
namespace {

#include "hipify/mappings/tables.inc"

// The tables together with the user's rows.
struct Extended {
  std::map<std::string_view, const Mapping*> added;
  std::vector<Mapping> rows{std::begin(kRows), std::end(kRows)};
  NameFilter filter = kFilter;
};

const Extended* extended = nullptr;

}  // namespace

std::string_view apiName(Library library) {
  switch (library) {
    case Library::rtc:
      return "RTC API";
    case Library::complex:
      return "cuComplex API";
    case Library::driver:
      return "CUDA Driver API";
    case Library::runtime:
    case Library::device:
      return "CUDA RT API";
    case Library::blas:
      return "cuBLAS API";
    case Library::rand:
      return "cuRAND API";
    case Library::fft:
      return "cuFFT API";
    case Library::sparse:
      return "cuSPARSE API";
    case Library::solver:
      return "cuSOLVER API";
    case Library::dnn:
      return "cuDNN API";
    case Library::nccl:
      return "NCCL API";
    case Library::nvtx:
      return "NVTX API";
    case Library::cub:
      return "CUB API";
    case Library::thrust:
      return "Thrust API";
    case Library::tensor:
      return "cuTENSOR API";
    case Library::user:
      return "user-defined";
  }
  return {};
}

const Mapping* findMapping(std::string_view name, std::uint32_t hash) {
  if (extended) {
    const auto found = extended->added.find(name);
    if (found != extended->added.end()) return found->second;
  }
  for (std::uint32_t slot = hash % kMappingSlots; kSlots[slot] != 0;
       slot = (slot + 1) % kMappingSlots) {
    if (kSlots[slot] >> 16 != hash >> 16) continue;
    const Mapping& row = kRows[(kSlots[slot] & 0xffff) - 1];
    if (name == row.cuda) return &row;
  }
  return nullptr;
}

const Mapping* findHeader(std::string_view path) {
  for (std::size_t end = path.size(); end != 0; end = path.rfind('/', end - 2) + 1) {
    const Mapping* row = findMapping(path.substr(0, end));
    if (row && std::string_view(row->kind) == "include") return row;
    if (end < 2) break;
  }
  return nullptr;
}

std::span<const Mapping> allMappings() {
  if (extended) return extended->rows;
  return kRows;
}

const NameFilter& mappedNames() { return extended ? extended->filter : kFilter; }

const Mapping* findHipName(std::string_view name) {
  const auto* found = std::ranges::lower_bound(kRowsByHipName, name, {}, [](std::uint16_t row) {
    return std::string_view(kRows[row].hip.name);
  });
  const bool isThere = found != std::end(kRowsByHipName) && name == kRows[*found].hip.name;
  return isThere ? &kRows[*found] : nullptr;
}

void addMappings(std::span<const Mapping> rows) {
  static Extended tables;
  for (const Mapping& row : rows) {
    tables.added[row.cuda] = &row;
    tables.filter.add(row.cuda);
  }
  std::erase_if(tables.rows, [](const Mapping& row) { return tables.added.contains(row.cuda); });
  for (const auto& [name, row] : tables.added) tables.rows.push_back(*row);
  extended = &tables;
}

}  // namespace hipify
