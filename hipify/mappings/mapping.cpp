#include "hipify/mappings/mapping.h"

#include <algorithm>

namespace hipify {
namespace {

#include "hipify/mappings/tables.inc"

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
  }
  return {};
}

const Mapping* findMapping(std::string_view name, std::uint32_t hash) {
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

std::span<const Mapping> allMappings() { return kRows; }

const NameFilter& mappedNames() { return kFilter; }

const Mapping* findHipName(std::string_view name) {
  const auto* found = std::ranges::lower_bound(kRowsByHipName, name, {}, [](std::uint16_t row) {
    return std::string_view(kRows[row].hip.name);
  });
  const bool isThere = found != std::end(kRowsByHipName) && name == kRows[*found].hip.name;
  return isThere ? &kRows[*found] : nullptr;
}

}  // namespace hipify
