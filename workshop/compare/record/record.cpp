#include "workshop/compare/record/record.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/MemoryBuffer.h>

#include <algorithm>
#include <cstring>

#include "support/text.h"

namespace hiplab::compare {
namespace {

using record::Entry;

constexpr Size kLargestAllocation = Size{1} << 40;

std::string variableName(std::string_view symbol) {
  const std::string name = llvm::demangle(symbol.substr(0, symbol.find('.')));
  return printable(name.substr(name.rfind(':') + 1));
}

class Parser {
 public:
  Parser(const std::string& path, Record& record) : path_(path), record_(record) {}

  void parse(std::string_view file) {
    record::FileHeader header{};
    if (!take(file, header) || std::memcmp(header.magic, record::kMagic, sizeof header.magic) != 0)
      throw Error(path_, " is not a record. Make one with: hiplab record -o FILE -- PROGRAM");
    if (header.format != record::kFormat) {
      throw Error(path_, " is a record of format ", header.format,
                  ", and this hiplab reads format ", record::kFormat,
                  ". Use the hiplab that made it, or a later one.");
    }
    record_.fill = header.fill;
    record_.soundBytes = sizeof header;
    for (record::EntryHeader entry{}; take(file, entry);) {
      const std::size_t numberBytes = entry.numbers * sizeof(Size);
      if (file.size() < numberBytes + entry.textBytes) return;
      numbers_.resize(entry.numbers);
      for (Size& number : numbers_) take(file, number);
      text_ = file.substr(0, entry.textBytes);
      file.remove_prefix(entry.textBytes);
      add(entry.entry);
      record_.soundBytes += sizeof entry + numberBytes + entry.textBytes;
    }
  }

 private:
  template <typename T>
  static bool take(std::string_view& file, T& value) {
    if (file.size() < sizeof value) return false;
    file.remove_prefix(file.copy(reinterpret_cast<char*>(&value), sizeof value));
    return true;
  }

  void require(bool holds) const {
    if (!holds)
      throw Error(path_, " is damaged at byte ", record_.soundBytes, ". Record the program again.");
  }
  [[nodiscard]] Size number(std::size_t index, Size bound = ~Size{0}) const {
    require(index < numbers_.size() && numbers_[index] < bound);
    return numbers_[index];
  }
  [[nodiscard]] Launch& runningLaunch() const {
    require(!record_.launches.empty() && !record_.launches.back().hasFinished);
    return record_.launches.back();
  }
  [[nodiscard]] Index liveAllocation() const {
    const Index allocation = number(0, record_.allocations.size());
    require(isLive_[allocation]);
    return allocation;
  }

  void add(Entry entry) {
    require(!record_.description);
    switch (entry) {
      case Entry::Device:
        record_.device = printable(text_);
        return;
      case Entry::Module:
        record_.modules.emplace_back(text_);
        return;
      case Entry::Stack:
        return addStack();
      case Entry::Kernel:
        record_.kernels.push_back({static_cast<record::Step>(number(0, 3)),
                                   number(1, record_.stacks.size()), std::string(text_)});
        return;
      case Entry::Allocate:
        return addAllocation();
      case Entry::Change:
        return addChange();
      case Entry::Launch:
        return addLaunch();
      case Entry::Operand:
        if (const auto target = addresses_.locate(number(0)))
          runningLaunch().operands.push_back({*target, text_});
        return;
      case Entry::Finish:
        runningLaunch().hasFinished = true;
        record_.events.push_back({entry, record_.launches.size() - 1});
        return;
      case Entry::HostRead:
        record_.allocations[liveAllocation()].isReadByHost = true;
        return;
      case Entry::Free:
        return addFree();
      case Entry::Exit:
        record_.hasExited = true;
        return;
      case Entry::Description:
        record_.description = parseDescription(text_, concat(path_, " (its description)"));
        return require(record_.description->lines.size() == record_.stacks.size() &&
                       record_.description->kernels.size() == record_.kernels.size());
    }
    require(false);
  }

  void addStack() {
    std::vector<Frame>& frames = record_.stacks.emplace_back();
    for (std::size_t i = 0; i < numbers_.size(); i += 2)
      frames.push_back({number(i, record_.modules.size()), number(i + 1)});
  }

  void addAllocation() {
    const auto memory = static_cast<record::Memory>(number(0, 4));
    const Allocation allocation{memory,
                                number(1, record_.stacks.size()),
                                number(2, Size{1} << 62),
                                number(3, kLargestAllocation),
                                number(4),
                                number(5, kLargestAllocation),
                                number(6),
                                variableName(text_),
                                memory != record::Memory::Device};
    require(allocation.width != 0 && allocation.width <= allocation.pitch && allocation.rows != 0 &&
            allocation.rows <= kLargestAllocation / allocation.pitch && allocation.stride != 0);
    record_.events.push_back({Entry::Allocate, record_.allocations.size()});
    addresses_.add(record_.allocations.size(), allocation);
    record_.allocations.push_back(allocation);
    isLive_.push_back(true);
  }

  void addChange() {
    const Index allocation = liveAllocation();
    const Size bytes = record_.allocations[allocation].bytes();
    const Size offset = number(1, bytes);
    require(!text_.empty() && text_.size() <= bytes - offset);
    record_.events.push_back({Entry::Change, allocation, offset, text_});
  }

  void addFree() {
    const Index allocation = liveAllocation();
    addresses_.remove(record_.allocations[allocation]);
    isLive_[allocation] = false;
    record_.events.push_back({Entry::Free, allocation});
  }

  void addLaunch() {
    Launch launch{number(0, record_.kernels.size()),   number(1, record_.stacks.size()),
                  (number(2) & record::kSampled) != 0, (number(2) & record::kInGraph) != 0,
                  {number(3), number(4), number(5)},   {number(6), number(7), number(8)}};
    for (std::size_t i = 9; i < numbers_.size(); ++i) {
      std::string_view argument = text_.substr(0, number(i, text_.size() + 1));
      text_.remove_prefix(argument.size());
      launch.arguments.push_back(argument);
      for (Size word = 0, offset = 0; take(argument, word); offset += sizeof word) {
        if (const auto target = addresses_.locate(word))
          launch.pointers.push_back({launch.arguments.size() - 1, offset, *target});
      }
    }
    record_.events.push_back({Entry::Launch, record_.launches.size()});
    record_.launches.push_back(std::move(launch));
  }

  const std::string& path_;
  Record& record_;
  AddressMap addresses_;
  std::vector<bool> isLive_;
  // The entry at hand.
  std::vector<Size> numbers_;
  std::string_view text_;
};

}  // namespace

void AddressMap::add(Index number, const Allocation& allocation) {
  byAddress_.erase(byAddress_.lower_bound(allocation.address),
                   byAddress_.lower_bound(allocation.address + allocation.rows * allocation.pitch));
  byAddress_[allocation.address] = {number, allocation.width, allocation.rows, allocation.pitch};
}

std::optional<Location> AddressMap::locate(Size address) const {
  const auto after = byAddress_.upper_bound(address);
  if (after == byAddress_.begin()) return std::nullopt;
  const auto& [start, known] = *std::prev(after);
  const Size row = (address - start) / known.pitch;
  const Size column = (address - start) % known.pitch;
  if (row >= known.rows || column >= known.width) return std::nullopt;
  return Location{known.number, row * known.width + column};
}

bool Record::isComplete() const {
  return hasExited && std::ranges::all_of(launches, &Launch::hasFinished);
}

bool Record::isSampled() const {
  return !std::ranges::all_of(launches, &Launch::isSampled) ||
         std::ranges::any_of(allocations, [](const Allocation& each) { return each.stride > 1; });
}

const std::string& Record::nameOf(Index launch) const {
  return description->kernels[launches[launch].kernel].name;
}

bool isRecordFile(const std::string& path) {
  const auto file = llvm::MemoryBuffer::getFile(path, false, false);
  return file && (*file)->getBuffer().starts_with(record::kMagic);
}

Record readRawRecord(const std::string& path) {
  auto file = llvm::MemoryBuffer::getFile(path, false, false);
  if (!file) throw Error("cannot read ", path, ": ", file.getError().message());
  const std::string_view bytes = (*file)->getBuffer();
  Record record{std::move(*file)};
  Parser(path, record).parse(bytes);
  return record;
}

Record readRecord(const std::string& path) {
  Record record = readRawRecord(path);
  if (!record.description)
    throw Error(path, " is cut short at byte ", record.soundBytes, ". Copy it or record it again.");
  return record;
}

}  // namespace hiplab::compare
